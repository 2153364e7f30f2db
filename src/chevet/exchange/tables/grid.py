"""A sheet's cells, whatever file they come from."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from chevet.core.refusal import Refusal
from chevet.exchange.tables.cells import Cell, is_blank

MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 500_000
ROWS_BEFORE_HEADER = 50

# A row, with the number under which its author sees it.
Row = tuple[int, Sequence[Cell]]
# A row's number, and a column's. Both count from 1.
Address = tuple[int, int]


class Grid(Struct, frozen=True):
    """`covered` gives, for each cell within a merged one, where that one begins."""

    rows: list[Row]
    covered: dict[Address, Address] = {}
    is_turned: bool = False

    def filled_rows(self) -> Iterator[Row]:
        return (row for row in self.rows if any(cell != "" and not is_blank(cell) for cell in row[1]))

    def turned(self) -> "Grid":
        """Its columns as rows."""
        cells = dict(self.filled_rows())
        if max(cells, default=0) > MOST_COLUMNS:
            raise too_large()
        rows = (cells.get(number, ()) for number in range(1, max(cells, default=0) + 1))
        covered = {(column, row): (left, top) for (row, column), (top, left) in self.covered.items()}
        return Grid(list(enumerate(zip_longest(*rows, fillvalue=""), 1)), covered, is_turned=True)


def too_large() -> Refusal:
    return Refusal("table-too-large", rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)


def column_letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
