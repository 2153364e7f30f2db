"""How a command is spelt and who runs it. The parser, completion, help and forms all read these tables."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.commands import Command

Kind = Literal[
    "who", "names", "name", "word", "integer", "integers", "number", "amount", "duration", "parts",
    "yes", "flag", "pairs", "text", "rest",
]  # fmt: skip


class Param(Struct, frozen=True):
    """A field of a command. It is positional unless it has `spellings`: English, then French."""

    field: str
    kind: Kind
    spellings: tuple[str, ...] = ()
    choices: str = ""  # a key of `Game.choices`
    low: int = -limits.STAT
    high: int = limits.STAT


def arg(field: str, kind: Kind, choices: str = "", **bounds: int) -> Param:
    return Param(field, kind, (), choices, **bounds)


def key(field: str, spellings: str, kind: Kind, choices: str = "", **bounds: int) -> Param:
    return Param(field, kind, tuple(spellings.split()), choices, **bounds)


def flag(field: str, spellings: str) -> Param:
    return key(field, spellings, "flag")


WHO = arg("who", "who")
BY = key("by", "by par", "name")
SECRET = flag("secret", "secret")


class Verb(Struct, frozen=True):
    """`whole(run, command)` runs once, then `each(run, actor, command)` for each living target.

    A verb with neither is a query or moves through the history, and the campaign answers it. One
    with no `french` has no line: it is only ever typed.
    """

    command: type[Command]
    french: str = ""
    params: tuple[Param, ...] = ()
    whole: Callable[[Any, Any], None] | None = None
    each: Callable[[Any, Any, Any], None] | None = None

    @property
    def name(self) -> str:
        return str(self.command.__struct_config__.tag)


class Field(Struct, frozen=True):
    """A field of a character's sheet, for `add` and `set`. Its other spellings are in the wording."""

    id: str
    kind: Literal["integer", "number", "gauge", "yes", "choice", "choices", "amount", "duration"]
    low: int = 0
    high: int = limits.STAT
    choices: tuple[str, ...] = ()


class HouseRule(Struct, frozen=True):
    """A setting of the campaign. `values` maps English to French; the first is the default."""

    id: str
    french: str
    values: Mapping[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.values))
