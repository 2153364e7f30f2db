"""Rows from CSV, TSV or pasted cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from chevet.core.refusal import Refusal
from chevet.exchange.cells import Cell
from chevet.exchange.report import at_row

MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 500_000
ROWS_BEFORE_HEADER = 50
_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'\s*"?sep ?=(.)"?[;,\t ]*(?=\n)', re.IGNORECASE)
_HEAD = 100_000

# A row, with the number under which its author sees it.
Row = tuple[int, Sequence[Cell]]


def too_large() -> Refusal:
    return Refusal("table-too-large", rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)


def read_rows(text: str, score: Callable[[Sequence[Cell]], int]) -> list[Row] | None:
    """The rows, cut at the separator that gives the best header; None if none gives one."""
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators = declared[1].strip('"') + separators
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    head = [line for line in text[:_HEAD].split("\n") if line.strip(_SEPARATORS + " ")][:ROWS_BEFORE_HEADER]
    scores = {separator: max(map(score, _loosely(head, separator)), default=0) for separator in separators}
    separator = max(scores, key=scores.__getitem__)
    if not scores[separator]:
        return None
    if text.count("\n") > MOST_ROWS or text.count(separator) > MOST_CELLS:
        raise too_large()
    return list(_rows(text, separator))


def _loosely(lines: list[str], separator: str) -> Iterator[list[str]]:
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
        yield list(islice(row, MOST_COLUMNS))


def _rows(text: str, separator: str) -> Iterator[Row]:
    # People pad after a closing quote, which a strict reader would refuse.
    text = re.sub(f'"[ \xa0]++(?={re.escape(separator)}|\n|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=True
    )
    number = 1
    try:
        for row in reader:
            if len(row) > MOST_COLUMNS:
                raise too_large()
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise at_row(number, Refusal("cell-quotes")) from None
