"""An entry from the plain data of a TOML table, and back."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple

from chevet.core import limits
from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import Level
from chevet.core.notation.text import is_printable, nearest, slug
from chevet.core.refusal import Refusal
from chevet.effects.model.definition import Bonus, Definition, Edge, Phase, Row, Step, Trigger

MOST_PARTS = 2_000
DEEPEST = 24
_KEYS = {
    slug(name): name
    for kind in (Definition, Phase, Trigger, Edge, Bonus, Row, *Step.__args__)
    for name in kind.__struct_encode_fields__
}
# A condition has these on the entry itself.
_PHASE_KEYS = set(Phase.__struct_encode_fields__) - {"id", "then", "latent", "duration", "symptoms"}
_LEVEL_KEYS = _PHASE_KEYS - {"triggers", "absorbs"} | {"symptoms"}


class _Bounds(msgspec.Struct, omit_defaults=True, rename={"low": "from", "high": "to"}):
    low: int | None = None
    high: int | None = None


def with_one_phase(table: Mapping[str, Any]) -> dict[str, Any]:
    """A condition as it is stored. Any other entry is left as it is."""
    if table.get("kind") != "condition" or "phases" in table:
        return dict(table)
    phase = {key: value for key, value in table.items() if key in _PHASE_KEYS}
    return {key: value for key, value in table.items() if key not in phase} | {"phases": [phase]}


def table_of(definition: Definition) -> dict[str, Any]:
    """What a pack says of an entry."""
    table: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(definition))
    if definition.kind == "condition":
        table |= table.pop("phases")[0]
    return {key: value for key, value in table.items() if key not in ("id", "book")}


def parse_definition(id: str, raw: Any) -> Definition:
    """Its shape is checked here, and what it names in `checking`."""
    if not isinstance(raw, Mapping):
        raise Refusal("bad-entry", entry=id, key=id, problem=Refusal("not-a-table"))
    if not slug(id) or len(id) > limits.NAME_LENGTH or not is_printable(id):
        raise Refusal("bad-id", word=id, limit=limits.NAME_LENGTH)
    _check_size(id, raw)
    try:
        return msgspec.convert({"name": id, **with_one_phase(raw), "id": slug(id)}, Definition)
    except msgspec.ValidationError as error:
        message = str(error)
        raise _explain(id, message if "phases" in raw else message.replace("$.phases[0]", "$")) from None


def parse_levels(name: str, tables: Sequence[Mapping[str, Any]]) -> tuple[Level, ...]:
    """Those of the field of that name. Each has `from`, `to`, and the keys of a phase that say what holds."""
    if len(tables) > limits.LEVELS:
        raise Refusal("too-many-levels", name=name, limit=limits.LEVELS)
    _check_size(name, tables)
    try:
        bounds = msgspec.convert({"levels": tables}, dict[str, list[_Bounds]])["levels"]
        kept = [{key: value for key, value in one.items() if key not in ("from", "to")} for one in tables]
        phases = msgspec.convert({"levels": kept}, dict[str, list[Phase]])["levels"]
    except msgspec.ValidationError as error:
        raise _explain(name, str(error).replace("$[...]", "$.levels")) from None
    levels = []
    for place, (table, (low, high), phase) in enumerate(
        zip(kept, map(astuple, bounds), phases, strict=True), 1
    ):
        for key in table.keys() - _LEVEL_KEYS:
            raise Refusal(
                "bad-entry", entry=name, key=f"levels[{place}].{key}", problem=Refusal("unknown-key")
            )
        if low is not None and high is not None and low > high:
            raise Refusal(
                "bad-entry", entry=name, key=f"levels[{place}].to", problem=Refusal("level-reversed")
            )
        levels.append(Level(Pinned(Definition(f"level.{place}", "level", name, (phase,))), low, high))
    return tuple(levels)


def table_of_level(level: Level) -> dict[str, Any]:
    """What a pack says of it."""
    bounds = _Bounds(level.low, level.high)
    return {**msgspec.to_builtins(bounds), **table_of(level.entry.value)["phases"][0]}


def _check_size(id: str, raw: Any) -> None:
    level, parts = [raw], 0
    for _ in range(DEEPEST):
        nested = [item for item in level if isinstance(item, Mapping | list | tuple)]
        level = [inner for item in nested for inner in (item.values() if isinstance(item, Mapping) else item)]
        parts += len(level)
        if parts > MOST_PARTS:
            break
        for text in level:
            if isinstance(text, str) and (len(text) > limits.TEXT_LENGTH or not is_printable(text)):
                raise Refusal("bad-entry-text", entry=id, word=text, limit=limits.TEXT_LENGTH)
    if level:
        raise Refusal("entry-too-large", entry=id)


def _explain(id: str, message: str) -> Refusal:
    """Turn msgspec's English message into a refusal."""
    text, _, path = message.partition(" - at `$")
    path = re.sub(r"\[(\d+)\]", lambda match: f"[{int(match[1]) + 1}]", path.strip("`."))
    named = re.search(r"field `(.*)`", text)
    key = ".".join(filter(None, [path, named[1] if named else ""]))
    if named and "unknown" in text:
        # A key that is right elsewhere is no advice here. An entry's `type` is its `kind`.
        near = (
            ["kind"] if key == "type" else [other for other in nearest(named[1], _KEYS) if other != named[1]]
        )
        problem = Refusal("unknown-key-near", near=near) if near else Refusal("unknown-key")
    elif named:
        problem = Refusal("missing-key")
    elif expected := re.match(r"Expected `(\w+)", text):
        problem = Refusal("wrong-type", expected=f"type.{expected[1]}")
    else:
        problem = Refusal("wrong-value", word=text.rpartition(" value ")[2].strip("'"))
    return Refusal("bad-entry", entry=id, key=key, problem=problem)
