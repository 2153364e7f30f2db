"""Writing to the terminal. Text is only ever passed as `Text`, so none of it is read as markup."""

import codecs
import io
import json
import re
import sys
import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.wording.words import Words

REFUSED = 2
# Plain text, or text and its style.
Span = str | tuple[str, str] | Text

_GAP = "  "
_NARROWEST_COLUMN = 24
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_UNBREAKABLE = re.compile(r"(?<=«) | (?=[»:;?!%·]|PV\b)|(?<=→) ")
_PLAIN_SIGNS = {
    **dict(zip("▁▂▃▄▅▆▇█░·", "_.-:=+*#..", strict=True)),
    **dict(zip("’“”«»−–—×▸•≈", '\'""""---x>*~', strict=True)),
    **{"→": "->", "≤": "<=", "≥": ">=", "±": "+/-", "œ": "oe", "Œ": "OE"},
}


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = (
        _PLAIN_SIGNS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        for letter in error.object[error.start : error.end]
    )
    return "".join(letter or "?" for letter in letters), error.end


def tolerate_any_encoding() -> None:
    """On a console that lacks a sign or an accent, write the nearest thing that it has."""
    codecs.register_error("chevet-nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="chevet-nearest")


def assemble(*spans: Span) -> Text:
    text = Text.assemble(*spans)
    text.plain = _CONTROLS.sub("\ufffd", text.plain)
    return text


class Terminal:
    """Long lines are folded on a screen, and left whole in a file or a pipe."""

    def __init__(self, words: Words) -> None:
        self.words, self.language_was_asked = words, False
        self.out, self.errors = Console(soft_wrap=True), Console(soft_wrap=True, stderr=True)

    def learn(self, game: Game) -> None:
        """Speak with a game's vocabulary from now on."""
        self.words = Words(self.words.language, game)

    def say(self, key: str, /, **params: Any) -> str:
        return self.words.say(f"cli.{key}", **params)

    def line(self, *spans: Span, margin: Span = "") -> None:
        """`margin` starts the first row, and the others are indented as far."""
        _write(self.out, assemble(margin), assemble(*spans))

    def heading(self, text: str) -> None:
        self.line()
        self.line((text, "bold"))

    def columns(self, rows: Sequence[Sequence[Span]], *, indent: str = _GAP, right: bool = False) -> None:
        """A table with no borders. Its last column folds; with `right`, all but the first hold figures."""
        table = [[assemble(cell) for cell in row] for row in rows]
        widths = [max(cell.cell_len for cell in column) for column in zip(*table, strict=True)]
        for row in table:
            for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
                cell.align("right" if right and index else "left", width)
            self.line(row[-1], margin=assemble(indent, *(cell + _GAP for cell in row[:-1])))

    def json(self, value: Any) -> None:
        print(json.dumps(value, indent=2, ensure_ascii=not self.out.encoding.startswith("utf")))

    def refuse(self, refusal: Refusal) -> None:
        _write(self.errors, Text(), assemble((self.words.explain(refusal), "red")))

    def warn(self, text: str) -> None:
        _write(self.errors, Text(), assemble((text, "yellow")))


def _write(console: Console, margin: Text, text: Text) -> None:
    if not console.is_terminal:
        console.file.write(f"{margin.plain}{text.plain}".rstrip() + "\n")
        return
    text.rstrip()
    indent = min(cell_len(margin.plain), max(0, console.width - _NARROWEST_COLUMN))
    # Rich would also break at no-break spaces.
    glued = _UNBREAKABLE.sub("\xa0", text.plain)
    rows = textwrap.wrap(glued, max(1, console.width - indent), break_on_hyphens=False)
    starts = accumulate(
        pairwise(rows), lambda start, pair: glued.index(pair[1], start + len(pair[0])), initial=0
    )
    for number, row in enumerate(text.divide(list(starts)[1:])):
        row.rstrip()
        console.print(assemble(" " * indent if number else margin, row))
