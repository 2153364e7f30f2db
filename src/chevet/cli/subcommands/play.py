"""`chevet play`: one line after another, from a prompt or from a pipe."""

import re
import sys
from collections.abc import Iterator

from chevet.cli.output.party import show_some, show_state
from chevet.cli.output.rules import show_rules
from chevet.cli.output.story import Narrator
from chevet.cli.output.terminal import REFUSED, Terminal
from chevet.cli.output.verbs import show_verbs
from chevet.cli.subcommands.do import ask_pending, has_new_dice, obey, show_dice
from chevet.cli.subcommands.log import show_found, show_log
from chevet.cli.subcommands.prompt_words import MEANINGS, PROMPT_WORDS, meaning_of
from chevet.cli.subcommands.sources import piped_lines, warn_of_guess
from chevet.core.engine import ANSWER_WORDS
from chevet.core.notation.text import nearest, slug
from chevet.core.refusal import Refusal
from chevet.exchange.decoding import decode_text, readings
from chevet.language.scene import read_scene
from chevet.language.tokens import scan
from chevet.open_campaign import OpenCampaign
from chevet.views.viewer import GM

_DICE_SHOWN = 4
_COMMANDS_IN_THE_LOG = 10
_DETAIL = re.compile(r"(?P<who>.*?)(?:(?:^| )(?:(?:jour|day) )?(?P<day>[0-9]{1,9}))?", re.IGNORECASE)


class Session:
    def __init__(self, terminal: Terminal, campaign: OpenCampaign, encoding: str | None = None) -> None:
        self.terminal, self.campaign, self.encoding = terminal, campaign, encoding
        self.is_typed = sys.stdin.isatty() and terminal.out.is_terminal
        self.is_over = self.has_guessed = self._knows_how_to_correct = False

    def run(self) -> int:
        """A refused line does not end the session, but from a pipe it sets the exit status."""
        status = 0
        for text in self._typed() if self.is_typed else piped_lines(self.encoding):
            try:
                self._take(text if isinstance(text, str) else self._decode(text))
            except Refusal as refusal:
                self.terminal.refuse(refusal)
                status = 0 if self.is_typed else REFUSED
            except KeyboardInterrupt:
                if not self.is_typed:
                    raise
                self.terminal.warn(self.terminal.say("play.interrupted"))
            sys.stdout.flush()
            if self.is_over:
                break
        return status

    def _decode(self, line: bytes) -> str:
        if self.encoding is None and not self.has_guessed and (doubts := readings(line)):
            warn_of_guess(self.terminal, doubts)
            self.has_guessed = True
        return decode_text(line, "", self.encoding)

    def _typed(self) -> Iterator[str]:
        from chevet.cli.subcommands.prompt import typed_lines

        self._show_party()
        self.terminal.line()
        self.terminal.line((self.terminal.say("play.welcome"), "dim"))
        return typed_lines(self.terminal, self.campaign)

    def _take(self, text: str) -> None:
        """Several pasted lines stop at the first refusal, and a stat block stays with its `define`."""
        for line in [line for _, line in read_scene(text).lines] if "\n" in text.strip() else [text.strip()]:
            first, _, rest = " ".join(line.split()).partition(" ")
            if meaning := meaning_of(first):
                self._use_word(meaning, rest)
            else:
                self._play(f"answer {line}" if self._is_answer(line) else line)

    def _is_answer(self, line: str) -> bool:
        if re.fullmatch(r"[-+−]?\d+", line):
            return True
        words = [word for id, french in ANSWER_WORDS.items() for word in (id, *french)]
        words += [word for id in self.campaign.game.degrees for word in self.campaign.game.spellings(id)]
        return slug(line) in map(slug, words)

    def _play(self, line: str) -> None:
        narrator = Narrator(self.terminal, GM, now=self.campaign.file.world.now)
        try:
            done = obey(narrator, self.campaign, line)
        except Refusal as refusal:
            raise _with_prompt_words(refusal) from None
        narrator.mention_detail("summed-up.play")
        if has_new_dice(done) and not self.campaign.file.world.pending:
            self._show_dice(_DICE_SHOWN)
        if done.command:
            ask_pending(self.terminal, self.campaign, "question.play")

    def _use_word(self, meaning: str, rest: str) -> None:
        if rest and meaning not in ("help", "rules", "detail", "show", "log"):
            raise Refusal("extra-word", word=rest, verb=self._spell(meaning))
        match meaning:
            case "show" if rest:
                who = ",".join(token.text for token in scan(rest))
                show_some(self.terminal, self.campaign.game, self.campaign.world(), None, who)
            case "show":
                self._show_party()
            case "log" if rest:
                show_found(self.terminal, self.campaign, rest)
            case "log":
                show_log(self.terminal, self.campaign, last=_COMMANDS_IN_THE_LOG)
            case "detail":
                self._show_detail(rest)
            case "rolls":
                if not self._show_dice(None):
                    raise Refusal("nothing-to-correct")
            case "rules":
                show_rules(self.terminal, [self.campaign.world()], rest)
            case "help":
                self._show_help(rest)
            case "quit":
                self.is_over = True

    def _spell(self, meaning: str) -> str:
        return next(
            words[self.terminal.words.language == "fr"] for words in PROMPT_WORDS if words[0] == meaning
        )

    def _show_party(self) -> None:
        show_state(self.terminal, self.campaign.game, self.campaign.world(), None, how="question.play")

    def _show_detail(self, asked: str) -> None:
        """Every roll of the last command; or the recent story of a day, of a character, or of both."""
        found = _DETAIL.fullmatch(asked)
        assert found
        who, day = found["who"].strip('"«»“” ') or None, int(found["day"]) if found["day"] else None
        last, detail = (_COMMANDS_IN_THE_LOG, bool(who and day)) if asked else (1, True)
        show_log(self.terminal, self.campaign, detail=detail, who=who, day=day, last=last)

    def _show_dice(self, most: int | None) -> bool:
        with self.campaign.reading() as file:
            rolled = file.rolled()
        show_dice(self.terminal, rolled, most, how=most is None or not self._knows_how_to_correct)
        self._knows_how_to_correct |= bool(rolled)
        return bool(rolled)

    def _show_help(self, word: str) -> None:
        terminal, meaning = self.terminal, meaning_of(word)
        if not meaning:
            show_verbs(terminal, self.campaign.world().table, word)
        if not word:
            terminal.heading(terminal.say("play.title"))
        if meaning or not word:
            shown = [meaning] if meaning else [words[0] for words in PROMPT_WORDS]
            terminal.columns([((self._spell(m), "cyan"), terminal.say(f"play.word.{m}")) for m in shown])


def _with_prompt_words(refusal: Refusal) -> Refusal:
    """The parser suggests verbs, but the mistyped word may have been one of the prompt's."""
    params = refusal.params
    if params.get("what") != "a.verb":
        return refusal
    near = nearest(params["word"], {word: word for word in (*params.get("near", ()), *MEANINGS)})
    if not near:
        return Refusal("not-a-verb", word=params["word"])
    return Refusal("unknown-word", word=params["word"], what="a.verb", near=near, pairs=params.get("pairs"))
