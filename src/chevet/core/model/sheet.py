"""A character's sheet: the fields that a game or its GM declares, and a value for each."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.pinned import Pinned

Kind = Literal["integer", "number", "gauge", "text", "yes", "choice", "choices", "amount", "duration"]
NUMBERS: tuple[Kind, ...] = ("integer", "number")
# As JSON gives it. A list of two numbers is a gauge.
StoredValue = bool | int | float | str | tuple[int | str, ...]


class Gauge(NamedTuple):
    value: int
    maximum: int


class Level(Struct, frozen=True, omit_defaults=True):
    """An entry that holds while its field's value lies between `low` and `high`."""

    entry: Pinned[Any]
    low: int | None = None
    high: int | None = None

    def holds_at(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


class Field(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The id of a GM's own field is its name. The other spellings of a game's are in the wording."""

    id: str
    kind: Kind
    low: int = 0
    high: int = limits.STAT
    default: StoredValue = 0
    choices: tuple[str, ...] = ()
    source: str = ""  # a key of `Game.choices`, where they depend on the campaign
    tested: bool = False  # a skill or a characteristic
    shown: bool = False  # on the cards, while it has something to say
    passing: bool = False  # it belongs to the moment: no effect adds to it, and no copy inherits it
    in_body: bool = False  # rules change it at every turn, so it is kept beside the PV: see `body`
    secret: bool = False
    levels: tuple[Level, ...] = ()

    refers: ClassVar = {"id": "field"}


# How a character takes part. They are read and set like the fields of his sheet.
TABLE_FIELDS = (
    Field("rolls", "choice", default="auto", choices=("auto", "manual"), passing=True),
    *(Field(id, "yes", default=False, passing=True) for id in ("npc", "offstage", "isolated", "dead")),
)


def gauge_field(id: str, **options: Any) -> Field:
    return Field(id, "gauge", default=(0, 0), **options)


class Sheet(dict[str, Any]):
    """The value of each field, by id. It is never changed in place, so that it can be a key."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def with_values(self, values: Mapping[str, Any]) -> "Sheet":
        return (
            Sheet({**self, **values}) if any(self.get(id) != value for id, value in values.items()) else self
        )

    def current(self, id: str) -> Any:
        """A number, or the present value of a gauge."""
        value = self[id]
        return value.value if type(value) is Gauge else value


def read_sheet(stored: Mapping[str, StoredValue]) -> Sheet:
    return Sheet({id: _read_value(value) for id, value in stored.items()})


def _read_value(value: Any) -> Any:
    return Gauge(*value) if isinstance(value, tuple) and value and isinstance(value[0], int) else value
