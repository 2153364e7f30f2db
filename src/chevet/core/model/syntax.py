"""How a command is spelt and who runs it. The parser, completion, help and forms all read these tables."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.commands import Command

Kind = Literal[
    "who", "names", "name", "word", "integer", "integers", "number", "amount", "duration", "parts",
    "yes", "flag", "pairs", "text", "texts", "rest", "sentence", "when", "commands", "words", "changes",
    "rows",
]  # fmt: skip
# Where a command can be kept for later: in a prepared scene or a test's consequence, or in the agenda.
Place = Literal["scene", "agenda"]


class Param(Struct, frozen=True):
    """A field of a command. It is positional unless it has `spellings`: English, then French."""

    field: str
    kind: Kind
    spellings: tuple[str, ...] = ()
    choices: str = ""  # a key of `Game.choices`; for `commands`, their `Place`
    low: int = -limits.STAT
    high: int = limits.STAT
    is_closed: bool = True  # false if `choices` are only suggestions
    read: Callable[[str], Any] | None = None  # from a line, in place of its kind's own reading

    @property
    def is_positional(self) -> bool:
        return not self.spellings and self.kind not in ("pairs", "rows")


def arg(field: str, kind: Kind, choices: str = "", **bounds: Any) -> Param:
    return Param(field, kind, (), choices, **bounds)


def key(field: str, spellings: str, kind: Kind, choices: str = "", **bounds: Any) -> Param:
    return Param(field, kind, tuple(spellings.split()), choices, **bounds)


def flag(field: str, spellings: str) -> Param:
    return key(field, spellings, "flag")


WHO = arg("who", "who")
BY = key("by", "by par", "name")
SECRET = flag("secret", "secret")
FOR = key("duration", "for pendant", "duration")


class Verb(Struct, frozen=True):
    """`whole(run, command)` runs once, then `each(run, actor, command)` for each living target.

    `whole` may return the command to give to `each`. A verb with neither is a query or moves through the
    history, and the campaign answers it. One with no `french` has no line: it is only ever typed.
    """

    command: type[Command]
    french: str = ""
    params: tuple[Param, ...] = ()
    whole: Callable[[Any, Any], Any] | None = None
    each: Callable[[Any, Any, Any], object] | None = None
    # `check(run, command)` refuses what would be wrong at any time, so a kept command is checked when kept.
    check: Callable[[Any, Any], object] | None = None
    # `fits(run, character, command)` refuses a target as he is now. Among several, he is passed over.
    fits: Callable[[Any, Any, Any], object] | None = None
    # `on_model(run, name, command)`, for a verb whose WHO may name a model.
    on_model: Callable[[Any, str, Any], None] | None = None
    # `recur(run, entry, command)`, for a verb that puts itself on the agenda: what it does when due.
    recur: Callable[[Any, Any, Any], None] | None = None
    # `cancelled(run, entry, command)`, for such a verb: what it winds up once its entry is dropped.
    cancelled: Callable[[Any, Any, Any], None] | None = None
    # The steps that it breaks into, with their handlers. They are stored while a question waits.
    tasks: Mapping[type[Command], Callable[[Any, Any], None]] = {}
    kept_in: tuple[Place, ...] = ("scene", "agenda")
    runs_clock: Callable[[Any], bool] | None = None
    reaches_the_dead: bool = False

    @property
    def name(self) -> str:
        return str(self.command.__struct_config__.tag)


class HouseRule(Struct, frozen=True):
    """A setting of the campaign. `values` maps English to French; the first is the default."""

    id: str
    french: str
    values: Mapping[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.values))
