"""What spreadsheets do to a cell, and how to keep them from it."""

import re
from datetime import date, time, timedelta

from chevet.core.limits import TEXT_LENGTH
from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.verbs.fields import parse_field

Cell = str | int | float | date | time | timedelta

_MONTH = (
    r"(?:janv?|january|janvier|f[e]?[bv]r?|february|fevrier|mar[s]?|march|a[pv]r(?:il)?|ma[iy]|juin|june?"
    r"|juil(?:let)?|july?|aout?|aug(?:ust)?|sept?|septemb(?:re|er)|oct|octob(?:re|er)|nov|novemb(?:re|er)"
    r"|dec|decemb(?:re|er))"
)
_DATE = re.compile(rf"(?:\d+\W+)?{_MONTH}\W+\d+|\d+\W+{_MONTH}\.?|\d+([-/.])\d+\1\d+(?:[ t][\d:]+)?")
# Formulas, errors, truth values, and all that is made of digits, signs, months and "am".
_CONVERTED = re.compile(
    rf"[-=+@'#].*|true|false|vrai|faux|(?=.*\d)(?:[\W\d]|(?<![a-z])(?:{_MONTH}|[ap]m?|e)(?![a-z]))+"
)
_BLANK = re.compile(":?-*:?|n/a")
_TOTALS = {"total", "totaux", "totals", "sous-total", "subtotal", "somme", "sum", "moyenne", "average"}
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)? ?(?:%|/ ?\d+)?")
# What a formula or a box shows in a row that waits to be filled in.
_NOUGHT = re.compile(r"[0\W]*|false|faux|non?|#[a-z/0]+[!?]?")
_BOXES = {**dict.fromkeys("☑☒✓✔✅", "yes"), **dict.fromkeys("☐□⬜", "no")}
_BETWEEN_ITEMS = re.compile(r"\s*+(?:[,;/|+&\n]|(?<=\s)(?:et|and)(?=\s))\s*+", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d+)?e[-+]\d\d")


def guard(text: str) -> str:
    """Text that a spreadsheet would compute or convert, or an import skip, gets an apostrophe in front."""
    return f"'{text}" if _CONVERTED.fullmatch(fold(text)) or is_blank(text) or is_total(text) else text


def text_of(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").rstrip(".")
    # Enough to tell that it is too long.
    text = " ".join(str(cell).strip()[: 2 * TEXT_LENGTH].split())
    return text[1:] if text.startswith("'") and guard(text[1:]) == text else text


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_BLANK.fullmatch(fold(cell.strip()[:20])))


def is_total(cell: Cell) -> bool:
    return isinstance(cell, str) and fold(cell.strip()[:20]).rstrip(" :") in _TOTALS


def is_number(cell: Cell) -> bool:
    return bool(_NUMBER.fullmatch(text_of(cell)))


def is_dice(text: str) -> bool:
    return bool(re.search(r"[dD]\d", text))


def is_nought(cell: Cell) -> bool:
    text = text_of(cell)
    return is_blank(cell) or (_BOXES.get(text[:1]) != "yes" and bool(_NOUGHT.fullmatch(fold(text))))


def read_cell(game: Game, field: Field, cell: Cell) -> str:
    """The cell written as `add` reads it."""
    if field.kind == "duration" and isinstance(cell, time):
        cell = timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second)
    if field.kind == "duration" and isinstance(cell, timedelta):
        cell = f"{round(cell.total_seconds())}s"
    if field.kind == "choices" and isinstance(cell, str):
        cell = ",".join(filter(None, _BETWEEN_ITEMS.split(cell[: 2 * TEXT_LENGTH])))
    text = text_of(cell)
    if len(text) > TEXT_LENGTH:
        raise Refusal("line-too-long", limit=TEXT_LENGTH)
    if field.kind == "text":
        return str(parse_field(game, field, text, Table()))
    plain = fold(text)
    if isinstance(cell, date | time | timedelta) or _DATE.fullmatch(plain):
        raise Refusal("cell-date", word=text)
    if plain.startswith(("#", "=")):
        raise Refusal("cell-formula", word=text)
    if _SCIENTIFIC.fullmatch(plain):
        text = plain = text_of(float(plain.replace(",", ".")))
    if field.kind in ("integer", "gauge", "number") and re.search(r"\d (?!\d{3}(?!\d))\d", plain):
        raise Refusal("not-a-number", word=text)
    if field.kind in ("integer", "gauge") and re.search(r"(?<!\d)[1-9]\d{0,2}[.,]\d{3}(?!\d)", plain):
        raise Refusal("cell-thousands", word=text)
    if field.kind in ("integer", "gauge", "number"):
        # A cell holds one value, so its spaces only part thousands.
        text = re.sub(r"(?<=\d)\s(?=\d)", "", text)
    if field.kind == "duration":
        text = re.sub(r"^(\d+):(\d\d)(?::00)?$", r"\1h\2", text)
    if field.kind == "duration" and re.fullmatch(r"[0-9]{1,2}(?:[.,][0-9]{1,2})?", text):
        text = f"{round(float(text.replace(',', '.')) * 60)}min" if text.strip("0.,") else "0"
    if field.kind == "yes":
        text = _BOXES.get(text.rstrip("\ufe0f"), text)
    # What names homebrew, or is rolled, is checked with the whole sheet.
    if not field.source and not (field.id == "pv" and field.kind == "gauge" and is_dice(text)):
        parse_field(game, field, text, Table())
    return text
