"""Characters from a grid of cells, one a row or one a column."""

from collections.abc import Callable, Sequence
from functools import partial

from chevet.core import limits
from chevet.core.model.sheet import Field
from chevet.core.notation.numbers import parse_integer
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.exchange.tables.cells import Cell, is_blank, is_nought, is_number, is_total, read_cell, text_of
from chevet.exchange.tables.grid import Grid, column_letters
from chevet.exchange.tables.headings import NAME, Column, Header, Headings
from chevet.games.importing import Draft, Found, Remark, at_line, listed

_MOST_REMARKS = 20


class Tables:
    """Reads the tables of one file into `found`."""

    def __init__(self, game: Game, own_fields: tuple[Field, ...]) -> None:
        self.game, self.headings, self.found = game, Headings(game, own_fields), Found()

    def score(self, grid: Grid) -> int:
        return max(self.headings.sizes(grid))

    def read(self, grid: Grid, sheet: str = "") -> None:
        """A later header starts another table."""
        upright, turned = self.headings.sizes(grid)
        grid = grid.turned() if turned > upright else grid
        table, skipped = None, []
        for (number, cells), header in self.headings.scan(list(grid.filled_rows())):
            locate = partial(_locate, sheet, number, grid.is_turned)
            try:
                if header:
                    table = _Table(self.game, grid, header)
                    self.ignore("unknown-rows" if grid.is_turned else "columns", table.strangers())
                elif table and (draft := table.character(number, cells, locate)):
                    self.found.drafts.append(draft)
                    for title, cell in table.strange_cells(cells):
                        self.found.strangers.setdefault(title, []).extend([] if is_blank(cell) else [cell])
                elif not all(map(is_nought, cells)):
                    first = next(filter(None, map(text_of, cells)), "")
                    skipped.append(f"{column_letters(number) if grid.is_turned else number} ({first[:40]})")
            except Refusal as problem:
                raise locate(problem) from None
            if len(self.found.drafts) > limits.CHARACTERS:
                raise Refusal("too-many-characters", limit=limits.CHARACTERS)
        self.ignore("unread-columns" if grid.is_turned else "rows", skipped)

    def ignore(self, phrase: str, items: list[str]) -> None:
        remark, remarks = Remark("ignored", phrase, {"items": listed(items)}), self.found.remarks
        if items and remark not in remarks and len(remarks) < _MOST_REMARKS:
            remarks.append(remark)


def _locate(sheet: str, number: int, is_turned: bool, problem: Refusal) -> Refusal:
    if is_turned:
        problem = Refusal("at-column", column=column_letters(number), problem=problem)
    else:
        problem = at_line(number, problem)
    return Refusal("in-sheet", sheet=sheet, problem=problem) if sheet else problem


class _Table:
    """The rows under one header."""

    def __init__(self, game: Game, grid: Grid, header: Header) -> None:
        self.game, self.grid, self.titles, self.columns = game, grid, header.titles, header.columns()
        self.cells = dict(grid.rows)
        self.others = [index for index, meaning in enumerate(header.meanings) if not meaning]

    def strangers(self) -> list[str]:
        return [self.titles[index] for index in self.others if self.titles[index]]

    def strange_cells(self, cells: Sequence[Cell]) -> list[tuple[str, Cell]]:
        return [(self.titles[i], cells[i] if i < len(cells) else "") for i in self.others if self.titles[i]]

    def character(
        self, number: int, cells: Sequence[Cell], locate: Callable[[Refusal], Refusal]
    ) -> Draft | None:
        """None for a subtitle, a footer, a total or a row that waits to be filled in."""
        given = {c: cells[i] for c, i in self.columns.items() if i < len(cells) and not is_blank(cells[i])}
        name = given.pop(NAME, "")
        if is_total(name or cells[0]) or (name in ("", 0) and all(map(is_nought, given.values()))):
            return None
        given = self.merged_into(number) | given
        if not given:
            return None
        if any(not is_blank(cell) for cell in cells[len(self.titles) :]):
            raise Refusal("row-too-long")
        if name == "":
            raise Refusal("row-without-name")
        if not isinstance(name, str | int | float):
            raise Refusal("cell-date", word=text_of(name))
        draft = Draft(text_of(name), locate=locate)
        self.fill(draft, given)
        others = [
            (self.titles[i], cells[i]) for i in self.others if i < len(cells) and not is_blank(cells[i])
        ]
        if strays := [text_of(cell) for title, cell in others if not title]:
            draft.remarks.append(Remark("ignored", "cells", {"items": listed(strays)}))
        draft.unread_numbers = [title or "?" for title, cell in others if is_number(cell)]
        return draft

    def merged_into(self, number: int) -> dict[Column, Cell]:
        """A merged cell counts wherever it reaches, unless it is a name or a subtitle."""
        fields = {index + 1: column for column, index in self.columns.items() if column != NAME}
        values = {}
        for place, column in fields.items():
            top, left = self.grid.covered.get((number, place), (0, 0))
            origin = self.cells.get(top, ())[left - 1 : left]
            if left in fields and origin and not is_blank(origin[0]):
                values[column] = origin[0]
        return values

    def fill(self, draft: Draft, given: dict[Column, Cell]) -> None:
        maxima = {}
        for column, cell in given.items():
            field, half = column
            try:
                if half == "maximum":
                    maxima[field.id] = read_cell(self.game, Field(field.id, "integer", 0, field.high), cell)
                else:
                    draft.fields[field.id] = read_cell(self.game, field, cell)
            except Refusal as problem:
                code = "in-row" if self.grid.is_turned else "in-column"
                raise Refusal(code, heading=self.titles[self.columns[column]], problem=problem) from None
            if half == "current" and "/" not in draft.fields[field.id]:
                draft.halves[field.id] = half
        for id, maximum in maxima.items():
            current, slash, own = draft.fields.get(id, maximum).partition("/")
            if slash and parse_integer(own) != parse_integer(maximum):
                raise Refusal("two-maxima", word=draft.fields[id], maximum=maximum)
            if id in draft.fields:
                draft.halves.pop(id, None)
            else:
                draft.halves[id] = "maximum"
            draft.fields[id] = f"{current}/{maximum}"
