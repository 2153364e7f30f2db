"""A pack's fields, from their TOML tables and back."""

from typing import Any

from chevet.core import limits
from chevet.core.model.sheet import Field
from chevet.core.notation.numbers import parse_yes
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import write_field
from chevet.effects.model.commands import DeclareField
from chevet.effects.model.reading import table_of_level
from chevet.effects.verbs.declaring import kind_of
from chevet.exchange.packs.preparation import named

FIELDS = ("field", "fields", "champ", "champs")
# Each key, with its French and the types that it takes.
_KEYS: dict[str, tuple[tuple[str, ...], tuple[type, ...]]] = {
    "kind": (("sorte", "type"), (str,)),
    "default": (("defaut",), (str, int)),
    "secret": ((), (bool, str)),
    "levels": (("paliers",), (list,)),
}
_SPELLINGS = {word: key for key, (french, _) in _KEYS.items() for word in (key, *french)}


def read_fields(tables: list[Any]) -> list[DeclareField]:
    if len(tables) > limits.FIELDS:
        raise Refusal("too-many-fields", limit=limits.FIELDS)
    return [_read_field(*named(FIELDS[0], table)) for table in tables]


def _read_field(name: str, table: dict[str, Any]) -> DeclareField:
    def mistake(key: str, code: str, **params: Any) -> Refusal:
        return Refusal("bad-entry", entry=name, key=key, problem=Refusal(code, **params))

    given: dict[str, Any] = {}
    for written, value in table.items():
        if not (key := _SPELLINGS.get(slug(written))):
            raise mistake(written, "unknown-key")
        if key in given:
            raise mistake(written, "given-twice", name=key)
        if type(value) not in (types := _KEYS[key][1]):
            raise mistake(
                written, "wrong-type", expected=f"type.{'array' if key == 'levels' else types[0].__name__}"
            )
        given[key] = value
    if "kind" not in given:
        raise mistake("kind", "missing-key")
    for place, level in enumerate(levels := given.get("levels", ()), 1):
        if not isinstance(level, dict):
            raise mistake(f"levels[{place}]", "not-a-table")
    secret = parse_yes(str(given.get("secret", False)))
    return DeclareField(name, given["kind"], given.get("default"), secret, tuple(levels))


def field_table(field: Field) -> dict[str, Any]:
    default = write_field(field, field.default) if field.kind == "gauge" else field.default
    others = {"default": default, "secret": field.secret, "levels": list(map(table_of_level, field.levels))}
    return {"name": field.id, "kind": kind_of(field)} | {key: value for key, value in others.items() if value}
