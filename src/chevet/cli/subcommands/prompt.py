"""The line editor of `chevet play`."""

from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from chevet.cli.output.terminal import Terminal
from chevet.cli.subcommands.prompt_words import PROMPT_WORDS, meaning_of
from chevet.core.model.commands import Batch
from chevet.core.notation.dice import dice_text
from chevet.core.notation.text import slug
from chevet.language.completion import complete
from chevet.language.writer import write_line
from chevet.open_campaign import OpenCampaign
from chevet.views.board import clock
from chevet.views.reference import topics
from chevet.wording.words import Words

_REMEMBERED = 200


class LineCompleter(Completer):
    """It reads the world as of the last prompt, so a keystroke never waits for the file."""

    def __init__(self, campaign: OpenCampaign, words: Words) -> None:
        self.campaign, self.words = campaign, words

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        line = document.current_line_before_cursor.lstrip()
        game, world, language = self.campaign.game, self.campaign.file.world, self.words.language
        first, space, rest = line.partition(" ")
        meaning = meaning_of(first) if space else None
        if meaning == "rules":
            titles = [topic.title for topic in topics(game, world.table, self.words, world.characters)]
            return [Completion(title, -len(rest)) for title in titles if slug(rest) in slug(title)]
        # `census` takes a WHO and nothing else.
        line = {"help": rest, "show": f"census {rest}", "detail": f"census {rest}"}.get(meaning or "", line)
        start, words = complete(game, world, line, language)
        if " " not in line:
            own = [spellings[language == "fr"] for spellings in PROMPT_WORDS]
            words += [word for word in own if word.startswith(slug(line))]
        return [Completion(word, start - len(line)) for word in words]


def past_lines(campaign: OpenCampaign, language: str) -> list[str]:
    """The journal is the history, so it follows the campaign and needs no file of its own."""
    with campaign.reading() as file:
        commands = [file.command(number) for number in range(max(1, file.head - _REMEMBERED), file.head + 1)]
    return [
        write_line(campaign.game, command, language)
        for command in commands
        if command and not isinstance(command, Batch) and campaign.game.verb_of[type(command)].french
    ]


def typed_lines(terminal: Terminal, campaign: OpenCampaign) -> Iterator[str]:
    words = terminal.words
    editor: PromptSession[str] = PromptSession(
        history=InMemoryHistory(past_lines(campaign, words.language)),
        completer=LineCompleter(campaign, words),
        complete_while_typing=False,
    )
    while True:
        world = campaign.file.world
        place = clock(world, words) + (f" · {world.table.combat.turn}" if world.table.combat else "")
        if world.pending:
            place = f"{world.pending.question.who} {dice_text(world.pending.question.dice)}".strip()
        try:
            yield editor.prompt([("ansiyellow bold" if world.pending else "ansicyan", f"{place} > ")])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
