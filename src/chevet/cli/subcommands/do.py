"""One command, typed by the GM, and all that he needs to see of it."""

import re
from contextlib import closing
from pathlib import Path

from chevet.cli.output.figures import progress_of
from chevet.cli.output.party import show_question
from chevet.cli.output.story import Narrator
from chevet.cli.output.terminal import Terminal
from chevet.cli.output.verbs import show_verbs
from chevet.core.model.commands import Redo, Undo
from chevet.core.notation.text import slug
from chevet.core.play.chance import Rolled
from chevet.core.refusal import Refusal
from chevet.language.parser import find_verb
from chevet.language.tokens import quote
from chevet.open_campaign import Done, OpenCampaign
from chevet.views.board import question, rolled_label
from chevet.views.queries import Query
from chevet.views.viewer import GM

_KEY = re.compile(r"[\w'’-]+=")
_IS_QUOTED = re.compile(r'(?:["“”][^"“”]*["“”]|«[^»]*»|[^\s"“”«»])+')


def _join_words(campaign: OpenCampaign, words: list[str]) -> str:
    """The line that the words stand for, with the quotes that the shell took off."""
    first, *others = words
    if (
        others
        and len(first.split()) == 1
        and any(p.kind == "rest" for p in find_verb(campaign.game, first).params)
    ):
        return " ".join([first, _requote(others[0]), *others[1:]])
    return " ".join([first, *map(_requote, others)])


def _requote(word: str) -> str:
    key = found[0] if (found := _KEY.match(word)) else ""
    value = word.removeprefix(key)
    has_bare_space = re.search(r"\s", value) and not _IS_QUOTED.fullmatch(value)
    return key + quote(value) if has_bare_space or not word or word.startswith("#") else word


def obey(narrator: Narrator, campaign: OpenCampaign, line: str) -> Done:
    terminal, command, began = narrator.terminal, campaign.read(line), campaign.world().now
    with progress_of(terminal, command) as progress:
        done = campaign.do(command or line, terminal.words.language, progress=progress)
    narrator.report(done, began, campaign.file.world)
    return done


def has_new_dice(done: Done) -> bool:
    return not isinstance(done.command, Query | Undo | Redo | None)


def show_dice(terminal: Terminal, rolled: list[Rolled], most: int | None = None, *, how: bool = True) -> None:
    """Under the numbers that `correct` takes."""
    rows = [((f"{n}.", "dim"), (rolled_label(die, terminal.words), "dim")) for n, die in enumerate(rolled, 1)]
    shown = rows[-most:] if most else rows
    if shown and how:
        key = "dice.all" if len(shown) == len(rows) else "dice.last"
        terminal.line((terminal.say(key, count=len(rows)), "dim"), margin="  ")
    terminal.columns(shown, indent="    ")


def ask_pending(terminal: Terminal, campaign: OpenCampaign, how: str) -> None:
    if pending := campaign.file.world.pending:
        show_question(terminal, question(pending.question, terminal.words, GM), how)


def do_words(terminal: Terminal, path: Path, words: list[str], *, detail: bool) -> None:
    with closing(OpenCampaign.open(path)) as campaign:
        terminal.words = campaign.words(terminal.words.language)
        _do(terminal, campaign, words, detail)


def _do(terminal: Terminal, campaign: OpenCampaign, words: list[str], detail: bool) -> None:
    asked, _, verb = " ".join(words).partition(" ")
    if slug(asked) in ("help", "aide"):
        show_verbs(terminal, campaign.world().table, verb)
        return
    narrator = Narrator(terminal, GM, detail=detail, now=campaign.file.world.now)
    done = obey(narrator, campaign, _join_words(campaign, words))
    if done.command is None:
        raise Refusal("argument-required", what="words", command="do")
    narrator.mention_detail("summed-up.log")
    if detail and has_new_dice(done):
        with campaign.reading() as file:
            rolled = file.rolled()
        show_dice(terminal, rolled)
    ask_pending(terminal, campaign, "question.how")
