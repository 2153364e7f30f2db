"""The GM's own roll, and the table whose row it picks."""

import re
from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct

from chevet.core.model import happened
from chevet.core.model.commands import Command, RollDice
from chevet.core.notation.dice import Amount, parse_amount
from chevet.core.notation.text import fold, verbatim
from chevet.core.play import kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import consequences, vetting

_TOTAL = "-?[0-9]{1,7}"
_RANGE = re.compile(rf"(?P<low>{_TOTAL})(?:(?:-|\.\.)(?P<high>{_TOTAL})|(?P<or_more>\+))?")


class Row(Struct, frozen=True):
    low: int
    high: int
    written: str


def read_dice(run: Run, command: RollDice) -> tuple[Amount, list[Row]]:
    dice = parse_amount(command.dice)
    if not dice.rolls:
        raise Refusal("no-dice", word=str(command.dice))
    rows = sorted((_read_row(written, dice) for written in command.rows), key=lambda row: row.low)
    for one, other in pairwise(rows):
        if other.low <= one.high:
            raise Refusal("rows-overlap", one=one.written, other=other.written, total=other.low)
    return dice, rows


def in_order(rows: Iterable[str]) -> list[str]:
    """By their first totals. A script's JSON lists the single totals before the ranges."""
    return sorted(rows, key=lambda row: _total(match["low"]) if (match := _RANGE.match(fold(row))) else 0)


def _total(written: str) -> int:
    """A pair of percentile dice shows 100 as 00."""
    return 100 if written == "00" else int(written)


def _read_row(written: str, dice: Amount) -> Row:
    if not (match := _RANGE.fullmatch(fold(written))):
        raise Refusal("bad-row", word=written)
    low, high = _total(match["low"]), _total(match["high"] or match["low"])
    if low > high:
        raise Refusal("bad-row", word=written)
    high = max(high, dice.highest) if match["or_more"] else high
    if high < dice.lowest or low > dice.highest:
        raise Refusal("row-out-of-reach", word=written, dice=dice.text, low=dice.lowest, high=dice.highest)
    return Row(low, high, written)


def roll(run: Run, command: RollDice) -> None:
    dice, rows = read_dice(run, command)
    _check_rows(run, command)

    def row_of(total: int) -> str | None:
        return next((row.written for row in rows if row.low <= total <= row.high), None)

    total = run.total(dice, "roll", secret=True, grader=row_of)
    row = row_of(total)
    kind = happened.RolledNoRow if rows and row is None else happened.Rolled
    run.say(kind(dice=dice.text, total=total, text=command.text and verbatim(command.text)), "gm")
    run.result = {"total": total}
    if row is not None:
        consequences.follow(run, kept.held(command.rows[row]))


def _check_rows(run: Run, command: RollDice) -> None:
    """A slip in a table is refused before its die, whichever row it is in."""
    for row in command.rows.values():
        commands: tuple[Command, ...] = kept.held(row)
        vetting.check_row(run, commands)
        vetting.require_sound(run, commands, with_at=False)
