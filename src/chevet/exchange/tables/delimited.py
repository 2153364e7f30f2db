"""A grid from CSV, TSV or pasted cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import partial

from chevet.core.refusal import Refusal
from chevet.exchange.tables.grid import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    ROWS_BEFORE_HEADER,
    Grid,
    Row,
    too_large,
)
from chevet.games.importing import at_line

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'\s*"?sep ?=(.)"?[;,\t ]*(?=\n)', re.IGNORECASE)
_HEAD = 100_000


def read_grid(text: str, score: Callable[[Grid], int]) -> Grid | None:
    """Cut at the separator that gives the best header; None if none gives one."""
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators = declared[1].strip('"') + separators
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    head = [line for line in text[:_HEAD].split("\n") if line.strip(_SEPARATORS + " ")][:ROWS_BEFORE_HEADER]
    scores = {separator: score(_loosely(head, separator)) for separator in separators}
    separator = max(scores, key=scores.__getitem__)
    if not scores[separator]:
        return None
    if text.count("\n") > MOST_ROWS or text.count(separator) > MOST_CELLS:
        raise too_large()
    return Grid(list(_rows(text, separator)))


def _loosely(lines: list[str], separator: str) -> Grid:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    # A lone column of words is a list, not a table.
    return Grid(list(enumerate((row[:MOST_COLUMNS] for row in rows if len(row) > 1), 1)))


def _rows(text: str, separator: str) -> Iterator[Row]:
    # A strict reader refuses padding after a closing quote, and a cell that only opens with a quoted word.
    stop = re.escape(separator) + "\n"
    quoted = rf'(?P<quoted>"(?:[^"]++|"")*+")[ \xa0]*+(?![^{stop}])'
    text = re.sub(rf'(?<![^{stop}]) *+(?:{quoted}|(?P<bare>"[^"{stop}]*+"[^{stop}]++))', _requoted, text)
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    rows, number = reader(io.StringIO(text)), 1
    try:
        for row in rows:
            if len(row) > MOST_COLUMNS:
                raise too_large()
            yield number, row
            number = rows.line_num + 1
    except csv.Error:
        raise at_line(number, Refusal("cell-quotes")) from None


def _requoted(match: re.Match[str]) -> str:
    return match["quoted"] or '"' + match["bare"].replace('"', '""') + '"'
