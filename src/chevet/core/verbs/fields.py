"""Reading the fields of `add` and `set`."""

import re
from collections.abc import Mapping
from typing import Any

from chevet.core import limits
from chevet.core.model.commands import FieldValue
from chevet.core.model.state import AnyCharacter
from chevet.core.model.syntax import Field
from chevet.core.notation.clock import parse_seconds
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.numbers import check_range, parse_integer, parse_number, parse_yes
from chevet.core.notation.text import fold, pick
from chevet.core.play.game import Game
from chevet.core.refusal import Refusal

# A current value, and the maximum if one was given.
Reading = tuple[int, int | None]

COMMON_SPELLINGS = {
    "pv": ("hp", "vitalité", "points de vie", "hit points"),
    "dead": ("mort", "morte"),
    "rolls": ("jets",),
    "npc": ("pnj",),
}
_NONE = {"", "none", "aucun", "aucune", "non", "no", "-"}


def all_fields(game: Game[Any]) -> list[Field]:
    return [
        Field("pv", "gauge", game.lowest_pv, limits.PV),
        *game.fields,
        Field("rolls", "choice", choices=("auto", "manual")),
        Field("npc", "yes"),
        Field("dead", "yes"),
    ]


def field_spellings(game: Game[Any]) -> list[tuple[str, Field]]:
    """Every accepted spelling; the ids come first, so that they win."""
    fields = all_fields(game)
    return [(field.id, field) for field in fields] + [
        (spelling, field)
        for field in fields
        for spelling in (
            *COMMON_SPELLINGS.get(field.id, ()),
            *game.spellings(f"field.{field.id}")[1:],
            *game.spellings(field.id),
        )
    ]


def parse_fields(game: Game[Any], written: Mapping[str, FieldValue]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    spellings = field_spellings(game)
    for name, text in written.items():
        field = pick(name, spellings, "field")
        if field.id in values:
            raise Refusal("given-twice", name=field.id)
        values[field.id] = parse_field(game, field, str(text))
    return values


def parse_field(game: Game[Any], field: Field, text: str) -> Any:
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
            manual = fold(text) in ("manuel", "manuels") and "manual" in field.choices
            return "manual" if manual else game.pick(text, field.choices, "value")
        case "choices":
            words = [] if fold(text) in _NONE else [word for word in re.split("[,;]", text) if word.strip()]
            return tuple(sorted({game.pick(word, field.choices, "value") for word in words}))
        case "amount":
            return parse_amount(text).text
        case "duration":
            seconds = 0 if fold(text) in _NONE | {"0"} else parse_seconds(text)
            if seconds > field.high:
                raise Refusal("field-too-long", name=field.id, seconds=field.high)
            return seconds


def fill_gauge(name: str, gauge: Reading, maximum: int) -> tuple[int, int]:
    """A gauge's new value and maximum. One that had no maximum takes the value as its own."""
    current, given = gauge
    top = given if given is not None else maximum or max(current, 0)
    if current > top:
        raise Refusal("above-maximum", name=name, value=current, maximum=top)
    return current, top


def written_fields(game: Game[Any], character: AnyCharacter) -> dict[str, str]:
    """Every field of a character, written so that `add` reads it back unchanged."""
    values = {
        "pv": (character.body.pv, character.body.pv_max),
        **game.field_values(character),
        "rolls": "manual" if character.manual else "auto",
        "npc": character.npc,
        "dead": character.dead,
    }
    return {field.id: _write(field, values[field.id]) for field in all_fields(game)}


def _write(field: Field, value: Any) -> str:
    match field.kind:
        case "gauge":
            return f"{value[0]}/{value[1]}"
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
