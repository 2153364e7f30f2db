"""Finding a table's header, on one row or two, and what each of its columns means."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Literal, NamedTuple

from msgspec import Struct

from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.exchange.tables.cells import Cell, is_blank, text_of
from chevet.exchange.tables.grid import ROWS_BEFORE_HEADER, Grid, Row
from chevet.games.importing import importer_of
from chevet.wording.words import LANGUAGES, Words

Half = Literal["", "current", "maximum"]  # of a gauge


class Column(NamedTuple):
    field: Field
    half: Half = ""


NAME = Column(Field("name", "choice"))
_NAMES = ("nom", "noms", "name", "names", "personnage", "personnages", "perso", "character")
_LONG_NAMES = ("nom-du-personnage", "nom-personnage", "nom-du-pj", "character-name")
_MAXIMUM = ("max", "maxi", "maximum", "maximums", "maximal", "maximale", "maximaux", "total", "totaux")
_CURRENT = ("actuel", "actuels", "actuelle", "act", "restant", "restants", "restante", "current", "left")
_UNITS = ("m", "c", "h", "points", "pts", "total", "valeur", "score", "value")
_LONGEST_HEADING = 60


def halves_of(word: str) -> dict[str, Half]:
    """The headings of a gauge that takes two columns."""
    return {
        heading: "current" if extra in _CURRENT else "maximum"
        for extra in (*_CURRENT, *_MAXIMUM)
        for heading in (f"{word}-{extra}", f"{extra}-{word}", word + extra, extra + word)
    }


class Header(Struct, frozen=True):
    titles: list[str]
    meanings: list[Column | None]

    def size(self) -> int:
        """How many fields it names; none without a column of names."""
        return len(set(self.meanings) - {None, NAME}) if NAME in self.meanings else 0

    def columns(self) -> dict[Column, int]:
        columns: dict[Column, int] = {}
        for index, column in enumerate(self.meanings):
            # Beside "PV restants", "PV" is the maximum.
            if column and not column.half and Column(column.field, "current") in self.meanings:
                column = Column(column.field, "maximum")
            if column in columns:
                raise Refusal("column-twice", first=self.titles[columns[column]], second=self.titles[index])
            if column:
                columns[column] = index
        return columns


class Headings:
    """The words that a game's tables may have over their columns."""

    def __init__(self, game: Game, own_fields: tuple[Field, ...]) -> None:
        self.known = dict.fromkeys(_NAMES + _LONG_NAMES, NAME)
        spellings = game.rules(Table(fields=own_fields)).spellings
        fields = {field.id: field for _, field in spellings}
        shown = [(id, [Words(language, game).name(f"field.{id}") for language in LANGUAGES]) for id in fields]
        others = (*shown, ("pv", ["PdV"]), *importer_of(game).headings.items())
        for spelling, field in spellings + [(word, fields[id]) for id, words in others for word in words]:
            word = slug(spelling)
            self.known.setdefault(word, Column(field))
            if field.kind == "gauge":
                self.known |= {heading: Column(field, half) for heading, half in halves_of(word).items()}
        self.known |= {slug(field.id): Column(field) for field in own_fields}

    def meaning(self, cell: Cell) -> Column | None:
        if not isinstance(cell, str) or not cell or len(cell := cell.strip()) > _LONGEST_HEADING:
            return None
        if known := self.known.get(slug(cell)):
            return known
        # "Endurance (END)" and "Mouvement (m)", but not "Force (bonus)".
        before, _, within = cell.partition("(")
        known = self.known.get(slug(before))
        return known if slug(within) in _UNITS or self.known.get(slug(within)) == known else None

    def scan(self, rows: Sequence[Row]) -> Iterator[tuple[Row, Header | None]]:
        """Each row, with the header that it opens, if any. A header's second row is left out."""
        meanings = [[self.meaning(cell) for cell in cells] for _, cells in rows]
        index = 0
        while index < len(rows):
            row, header = rows[index], None
            if any(NAME in found for found in meanings[index : index + 2]):
                header = self._over_two_rows(rows[index : index + 2], meanings[index : index + 2])
                index += header is not None
                header = header or Header(list(map(_title, row[1])), meanings[index])
            yield row, header if header and header.size() else None
            index += 1

    def _over_two_rows(self, rows: Sequence[Row], meanings: list[list[Column | None]]) -> Header | None:
        if len(rows) < 2 or rows[0][0] + 1 != rows[1][0]:
            return None
        (_, upper), (_, lower) = rows
        is_named_below, titles, joined, group, helps = NAME in meanings[1], [], [], "", False
        for top, bottom in zip_longest(map(_title, upper), map(_title, lower), fillvalue=""):
            # A heading that spans several columns stands in the first.
            group = top or group
            title = f"{group} ({bottom})" if group and bottom else top or bottom
            meaning = self.meaning(title) or self.meaning(bottom)
            if self.meaning(top) == NAME and meaning != NAME:
                return None
            helps |= bool(meaning) and (meaning != self.meaning(bottom) if is_named_below else bool(bottom))
            titles.append(bottom if is_named_below and bottom and not self.meaning(title) else title)
            joined.append(meaning)
        header = Header(titles, joined)
        return header if helps and header.size() else None

    def size(self, grid: Grid) -> int:
        """Of the best header near the top."""
        rows = list(islice(grid.filled_rows(), ROWS_BEFORE_HEADER))
        return max((header.size() for _, header in self.scan(rows) if header), default=0)

    def sizes(self, grid: Grid) -> tuple[int, int]:
        """With one character a row, and with one a column."""
        rows = islice(grid.filled_rows(), ROWS_BEFORE_HEADER)
        return self.size(grid), self.size(Grid(list(enumerate((cells for _, cells in rows), 1))).turned())


def _title(cell: Cell) -> str:
    return "" if is_blank(cell) else text_of(cell)
