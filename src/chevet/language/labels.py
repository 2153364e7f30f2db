"""The words on the screen's buttons and tags, typed in place of a verb: « tour suivant », « sonné Aubin »."""

import re
import tomllib
from functools import cache
from itertools import islice
from pathlib import Path

from chevet.core.model.state import Table
from chevet.core.notation.text import fold
from chevet.core.seam.game import Game
from chevet.language.tokens import without_comment

_LONGEST = 6  # words in a label
_EVERY = re.compile(r"\s*(?:chaque\s+)?tou(?:te)?s\s+les\s+(?=(?P<number>[0-9])?)", re.IGNORECASE)


@cache
def labels(game: Game) -> dict[str, str]:
    """Each with the start of the line that it stands for."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    own = {start: words for start, words in listed.items() if start.split()[0] in game.verb_by_word}
    return {fold(label): start for start, words in own.items() for label in words}


def spelt_out(game: Game, line: str) -> str:
    """The line with a verb in the place of the label that it begins with, if it does."""
    if every := _EVERY.match(line):
        return f"chaque {'dans ' if every['number'] else ''}{line[every.end() :]}"
    known = labels(game)
    for end in _word_ends(line):
        if start := known.get(fold(line[:end])):
            return start.replace("{}", without_comment(line[end:])) if "{}" in start else start + line[end:]
    return line


def leading_affliction(game: Game, line: str) -> tuple[str, int] | None:
    """The condition, hazard or toxin of the book that a line begins with, and where its name ends."""
    ids = {fold(word): id for id in game.choices("effect", Table()) for word in game.spellings(id)}
    return next(((id, end) for end in _word_ends(line) if (id := ids.get(fold(line[:end])))), None)


def _word_ends(line: str) -> list[int]:
    """The furthest first."""
    return [word.end() for word in islice(re.finditer(r"\S+", line), _LONGEST)][::-1]
