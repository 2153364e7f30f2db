"""Reading the fields of `add` and `set`."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.commands import FieldValue
from chevet.core.model.sheet import Field, Gauge
from chevet.core.model.state import Character, Table
from chevet.core.notation.clock import parse_seconds
from chevet.core.notation.dice import Amount, parse_amount, parse_positive
from chevet.core.notation.numbers import check_range, parse_integer, parse_number, parse_yes, tidy
from chevet.core.notation.text import fold, is_printable
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules

# A current value, and the maximum if one was given.
Reading = tuple[int, int | None]

# In an effect: `COM+10`, `pv-1d4/1h`.
CHANGE = re.compile(
    r"(?P<to>.*?[\w)]) ?(?P<sign>[+-]) ?(?P<amount>(?:[0-9(]|d[0-9])[^/]*)(?:/(?P<every>.*))?"
)

_NONE = {"", "none", "aucun", "aucune", "non", "no", "-"}
_LISTS, _NUMBERS = ("choices",), ("integer", "number", "gauge")


class Shift(Struct, frozen=True):
    """A relative change: `pv-=1d6`, `resistant+=feu`."""

    sign: int
    by: Amount | float | tuple[str, ...]


def split_key(key: str) -> tuple[str, int]:
    """A key without the sign of `+=` or `-=`, and that sign as 1 or -1, or 0 if it has none."""
    sign = {"+": 1, "-": -1}.get(fold(key[-1:]), 0)
    return key[:-1].strip() if sign else key, sign


def parse_fields(
    game: Game, written: Mapping[str, FieldValue], table: Table, *, relative: bool = False
) -> dict[str, Any]:
    """The fields by id. A relative change is a `Shift`; `pv` given as dice is an `Amount`."""
    values: dict[str, Any] = {}
    for key, value in written.items():
        (name, sign), text = split_key(key), str(value)
        field = game.rules(table).find_field(name)
        if field.id in values:
            raise Refusal("given-twice", name=field.id)
        if sign and not relative:
            raise Refusal("not-relative", name=name)
        if sign:
            values[field.id] = _parse_shift(game, field, sign, text, table)
        elif text.lstrip().startswith("+") and (
            field.kind == "gauge" or (field.kind in _NUMBERS and field.low >= 0)
        ):
            raise Refusal("plus-or-value", name=name, word=text.strip("+ "))
        elif field.kind in _LISTS and (signed := re.search(r"(?:^|[,;]) ?([-+]) ?(\w[^,;]*)", fold(text))):
            raise Refusal("signed-list", name=name, sign=signed[1], word=signed[2])
        elif field.id == "pv" and not relative and "d" in fold(text):
            values["pv"] = parse_positive(text)
            check_range("field.pv", values["pv"].highest, 1, field.high)
        else:
            values[field.id] = parse_field(game, field, text, table)
    return values


def _parse_shift(game: Game, field: Field, sign: int, text: str, table: Table) -> Shift:
    if field.kind in _LISTS:
        return Shift(sign, parse_field(game, field, text, table))
    if field.kind not in _NUMBERS:
        raise Refusal("not-relative", name=field.id)
    if field.kind == "number" and "d" not in fold(text):
        return Shift(sign, parse_number(text, "°c?|m"))
    return Shift(sign, parse_amount(text))


def shifted(field: Field, value: Any, by: Any, sign: int) -> Any:
    """A field's value after a relative change, within its bounds."""
    if field.kind in _LISTS:
        return tuple(sorted({*value, *by} if sign > 0 else {*value} - {*by}))
    if field.kind == "gauge":
        return max(field.low, min(value[1], value[0] + sign * by)), value[1]
    return tidy(max(field.low, min(field.high, value + sign * by)))


def parse_field(game: Game, field: Field, text: str, table: Table) -> Any:
    match field.kind:
        case "integer" | "number":
            number = parse_integer(text) if field.kind == "integer" else parse_number(text, "°c?|m")
            check_range(f"field.{field.id}", number, field.low, field.high)
            return number
        case "gauge":
            current, slash, maximum = text.partition("/")
            gauge = parse_integer(current), parse_integer(maximum) if slash else None
            check_range(f"field.{field.id}", gauge[0], field.low, field.high)
            check_range(f"field.{field.id}", gauge[1] or 0, 0, field.high)
            return gauge
        case "yes":
            return parse_yes(text)
        case "choice":
            return "" if field.source and fold(text) in _NONE else _choose(game, field, text, table)
        case "choices":
            words = [] if fold(text) in _NONE else [word for word in re.split("[,;]", text) if word.strip()]
            return tuple(sorted({_choose(game, field, word, table) for word in words}))
        case "text":
            line = " ".join(text.split())
            if len(line) > limits.FIELD_TEXT or not is_printable(line):
                raise Refusal("bad-field-text", name=f"field.{field.id}", limit=limits.FIELD_TEXT)
            return line
        case "amount":
            return parse_amount(text).text
        case "duration":
            seconds = 0 if fold(text) in _NONE | {"0"} else parse_seconds(text)
            if seconds > field.high:
                raise Refusal("field-too-long", name=f"field.{field.id}", seconds=field.high)
            return seconds


def _choose(game: Game, field: Field, word: str, table: Table) -> str:
    return game.choose(field.source, word, table) if field.source else game.pick(word, field.choices, "value")


def fill_gauge(name: str, gauge: Reading, maximum: int) -> Gauge:
    """A gauge's new value and maximum. One that had no maximum takes the value as its own."""
    current, given = gauge
    top = given if given is not None else maximum or max(current, 0)
    if current > top:
        raise Refusal("above-maximum", name=name, value=current, maximum=top)
    return Gauge(current, top)


def as_new(field: Field, maximum: int) -> Gauge:
    """A gauge with this maximum as a newcomer has it: full, unless it is one that fills up, as from 0/10."""
    first, usual = field.default if isinstance(field.default, tuple) else (0, 0)
    return Gauge(maximum if first == usual else min(int(first), maximum), maximum)


def field_values(rules: Rules, character: Character) -> dict[str, Any]:
    """Every field of a character, without what his effects add."""
    patient = character.body
    own_maximum = patient.pv_max - patient.max_shift
    return {
        "pv": Gauge(min(patient.pv, own_maximum), own_maximum),
        **character.sheet,
        **{field.id: patient.count(field.id) for field in rules.sheet_fields if field.in_body},
        "rolls": "manual" if character.manual else "auto",
        "npc": character.npc,
        "offstage": character.offstage,
        "isolated": character.isolated,
        "dead": character.dead,
    }


def written_fields(rules: Rules, character: Character) -> dict[str, str]:
    """Every field of a character, written so that `add` reads it back unchanged."""
    values = field_values(rules, character)
    return {id: write_field(field, values[id]) for id, field in rules.fields.items()}


def write_field(field: Field, value: Any) -> str:
    match field.kind:
        case "gauge" if isinstance(value, Amount):
            return value.text
        case "gauge":
            return str(value[0]) if value[1] is None else f"{value[0]}/{value[1]}"
        case "choice":
            return str(value or "none")
        case "number":
            return f"{value:.6f}".rstrip("0").rstrip(".")
        case "yes":
            return "yes" if value else "no"
        case "choices":
            return ",".join(value) or "none"
        case "duration":
            unit, name = next(pair for pair in ((3600, "h"), (60, "min"), (1, "s")) if value % pair[0] == 0)
            return f"{value // unit}{name}" if value else "none"
    return str(value)
