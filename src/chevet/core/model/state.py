"""The immutable state of a campaign. Its field names are the stored format."""

from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from chevet.core.model.body import NO_ORIGIN, Body, Origin
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
E = TypeVar("E")
T = TypeVar("T")

# (due, stage, slot, tag, pace). Sorting timers gives the order in which they fire.
Timer = tuple[int, int, int, int, int]
# Stages of one instant.
EFFECT, RECOVERY, EXPIRY = 0, 1, 2
# Paces: plain seconds, turns (the bearer's own in combat), or an hour of the day.
CLOCK, TURNS, DAILY = 0, 1, 2
# The tags that most effects need; an effect may define others.
TICK, END = 0, -1


class Pinned(Generic[T]):
    """A large shared value, such as a poison's definition: cheap to hash, and stored once."""

    __slots__ = ("_hash", "value")

    def __init__(self, value: T) -> None:
        self.value = value
        self._hash = hash(value)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pinned) and self.value == other.value


class Ongoing(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    """Anything that runs on a character. `slot` rises in the order applied."""

    id: str
    slot: int = 0
    origin: Origin = NO_ORIGIN


class Condition(Ongoing, frozen=True, kw_only=True):
    """A condition that no affliction or hazard holds in place."""


class Hazard(Ongoing, frozen=True, kw_only=True):
    ticks: int = 0
    extra_damage: int = 0


class Character(Struct, Generic[S, E], frozen=True, omit_defaults=True):
    id: str  # outlives a change of name, and is never given to anyone else
    name: str
    sheet: S
    body: Body
    effects: tuple[E, ...] = ()
    timers: tuple[Timer, ...] = ()
    turn_timers: tuple[Timer, ...] = ()  # in combat; `due` counts the bearer's turns
    fight: Origin = NO_ORIGIN
    npc: bool = False
    manual: bool = False
    died_at: int | None = None
    fell_at: int | None = None
    origins: int = 0
    # Secret rolls have their own counter, so that they never shift the dice that players see.
    draws: int = 0
    secret_draws: int = 0

    @property
    def dead(self) -> bool:
        return self.died_at is not None

    @property
    def fighting(self) -> bool:
        return self.fight != NO_ORIGIN


AnyCharacter = Character[Any, Any]


class Bearer(Protocol[S_co]):
    """What a rule that only reads needs: a `Character` or an `Actor`."""

    @property
    def sheet(self) -> S_co: ...

    @property
    def effects(self) -> tuple[Any, ...]: ...


class Fight(Struct, frozen=True):
    order: tuple[str, ...]
    turn: str
    round: int = 1


class Table(Struct, frozen=True, omit_defaults=True):
    """What belongs to the whole table and to no character."""

    rules: tuple[tuple[str, str], ...] = ()
    homebrew: tuple[Pinned[Any], ...] = ()
    combat: Fight | None = None
    queue: tuple[int, ...] = ()
    remainder: int = 0
    added: int = 0  # characters, ever
    draws: int = 0


class Roll(Struct, frozen=True, omit_defaults=True):
    """A roll that a rule asks for. `need` is the range of sums that succeed, for a test."""

    who: str
    dice: Pool
    what: str
    cause: Label = ""
    need: tuple[int, int] | None = None
    by_gm: bool = False
    secret: bool = False
    need_hidden: bool = False


class Shown(Struct, Generic[T], frozen=True):
    """The table as players last saw it."""

    now: int
    table: Table
    characters: tuple[T, ...]


class Pending(Struct, Generic[T], frozen=True):
    """A command that waits for a real die. An answer runs its first task again."""

    question: Roll
    position: int  # of the question among the rolls of that task
    answers: dict[int, int | str]
    tasks: list[Any]
    result: dict[str, Any]
    shown: Shown[T] | None = None  # while the die is a secret


class World(Struct, frozen=True):
    game: str
    seed: int
    now: int = 0
    table: Table = Table()
    characters: tuple[AnyCharacter, ...] = ()
    pending: Pending[AnyCharacter] | None = None
