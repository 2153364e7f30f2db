"""Characters from rows of cells: finding the header, and what each column means."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from chevet.core import limits
from chevet.core.model.syntax import Field
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import slug
from chevet.core.play.game import Game
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import field_spellings
from chevet.exchange.cells import Cell, is_blank, is_total, read_cell, text_of
from chevet.exchange.delimited import ROWS_BEFORE_HEADER, Row
from chevet.exchange.report import Draft, Note, at_row, listed
from chevet.wording.words import Words

# A field, and whether the column holds its maximum.
Column = tuple[Field, bool]
_NAME: Column = Field("name", "choice"), False
_NAMES = ("nom", "noms", "name", "names", "personnage", "perso", "character")
_LONG_NAMES = ("nom-du-personnage", "nom-personnage", "nom-du-pj", "character-name")
_MAXIMUM = ("max", "maxi", "maximum", "maximale", "total", "totaux")
_CURRENT = ("actuel", "actuels", "actuelle", "restants", "current")
_UNITS = ("m", "c", "points", "pts")
_LONGEST_HEADING = 60
_MOST_NOTES = 20


class Tables:
    """Reads the tables of one file. `notes` gathers what was left out."""

    def __init__(self, game: Game[Any], words: Words) -> None:
        self.game, self.words = game, words
        self.notes: list[Note] = []
        self.meanings = _meanings(game)

    def meaning(self, cell: Cell) -> Column | None:
        if not isinstance(cell, str) or not cell or len(cell := cell.strip()) > _LONGEST_HEADING:
            return None
        if known := self.meanings.get(slug(cell)):
            return known
        # "Endurance (END)" and "Mouvement (m)", but not "Force (bonus)".
        before, _, within = cell.partition("(")
        known = self.meanings.get(slug(before))
        return known if slug(within) in _UNITS or self.meanings.get(slug(within)) == known else None

    def score(self, cells: Sequence[Cell]) -> int:
        """How many fields this row names, if it is a header."""
        found = {self.meaning(cell) for cell in cells} - {None}
        return len(found) - 1 if _NAME in found else 0

    def has_header(self, rows: list[Row]) -> bool:
        return any(self.score(cells) for _, cells in islice(filter(_is_filled, rows), ROWS_BEFORE_HEADER))

    def read(self, rows: list[Row], sheet: str = "") -> list[Draft]:
        """A later header starts another table."""
        drafts: list[Draft] = []
        header: Sequence[Cell] = ()
        columns: dict[Column, int] = {}
        skipped = []
        for number, cells in filter(_is_filled, rows):
            try:
                if self.score(cells):
                    header, columns = cells, self.columns(cells)
                elif columns and (draft := self.character(header, columns, cells)):
                    draft.sheet, draft.row = sheet, number
                    drafts.append(draft)
                else:
                    first = next(filter(None, map(text_of, cells)), "")
                    skipped.append(f"{number} ({first[:40]})")
            except Refusal as problem:
                raise at_row(number, problem) from None
            if len(drafts) > limits.CHARACTERS:
                raise Refusal("too-many-characters", limit=limits.CHARACTERS)
        if skipped:
            self.ignore("rows", items=listed(skipped))
        return drafts

    def ignore(self, phrase: str, **params: Any) -> None:
        note = Note("", "ignored", self.words.say(f"exchange.ignored.{phrase}", **params))
        if note not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(note)

    def columns(self, header: Sequence[Cell]) -> dict[Column, int]:
        columns: dict[Column, int] = {}
        strangers = []
        for index, cell in enumerate(header):
            if (column := self.meaning(cell)) in columns:
                raise Refusal("column-twice", first=text_of(header[columns[column]]), second=text_of(cell))
            if column:
                columns[column] = index
            elif not is_blank(cell):
                strangers.append(text_of(cell))
        if strangers:
            self.ignore("columns", items=listed(strangers))
        return columns

    def character(
        self, header: Sequence[Cell], columns: dict[Column, int], cells: Sequence[Cell]
    ) -> Draft | None:
        """None for a subtitle, a footer or a total."""
        given = {c: cells[i] for c, i in columns.items() if i < len(cells) and not is_blank(cells[i])}
        name = given.pop(_NAME, "")
        if not given or is_total(name or cells[0]):
            return None
        if any(not is_blank(cell) for cell in cells[len(header) :]):
            raise Refusal("row-too-long")
        if name == "":
            raise Refusal("row-without-name")
        if not isinstance(name, str | int | float):
            raise Refusal("cell-date", word=text_of(name))
        draft, maxima = Draft(text_of(name)), {}
        for column, cell in given.items():
            field, is_maximum = column
            try:
                if is_maximum:
                    maxima[field.id] = read_cell(self.game, Field(field.id, "integer", 0, field.high), cell)
                else:
                    draft.fields[field.id] = read_cell(self.game, field, cell)
            except Refusal as problem:
                raise Refusal("in-column", column=text_of(header[columns[column]]), problem=problem) from None
        for id, maximum in maxima.items():
            current, slash, own = draft.fields.get(id, maximum).partition("/")
            if slash and parse_integer(own) != parse_integer(maximum):
                raise Refusal("two-maxima", word=draft.fields[id], maximum=maximum)
            draft.fields[id] = f"{current}/{maximum}"
        unnamed = (cell for index, cell in enumerate(cells[: len(header)]) if is_blank(header[index]))
        if strays := [text_of(cell) for cell in unnamed if cell != "" and not is_blank(cell)]:
            draft.remarks.append(("ignored", self.words.say("exchange.ignored.cells", items=listed(strays))))
        return draft


def _is_filled(row: Row) -> bool:
    return any(cell != "" and not is_blank(cell) for cell in row[1])


def _meanings(game: Game[Any]) -> dict[str, Column]:
    meanings = dict.fromkeys(_NAMES + _LONG_NAMES, _NAME)
    for spelling, field in field_spellings(game):
        word = slug(spelling)
        meanings.setdefault(word, (field, False))
        if field.kind == "gauge":
            for extras, is_maximum in ((_CURRENT, False), (_MAXIMUM, True)):
                for extra in extras:
                    for heading in (f"{word}-{extra}", f"{extra}-{word}", word + extra, extra + word):
                        meanings[heading] = field, is_maximum
    return meanings
