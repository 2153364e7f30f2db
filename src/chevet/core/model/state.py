"""The immutable state of a campaign. Its field names are the stored format."""

from collections.abc import Callable
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import Struct

from chevet.core.model.body import NO_ORIGIN, Body, Origin
from chevet.core.model.pinned import Pinned
from chevet.core.model.plans import AgendaEntry, Need, Stop, Stored
from chevet.core.model.sheet import Field, Sheet
from chevet.core.notation.clock import TURN
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label

T = TypeVar("T")
E = TypeVar("E", bound="Ongoing")

# Stages of one instant.
EFFECT, RECOVERY, EXPIRY = 0, 1, 2
# In combat, an expiry that also waits for another fighter's turn: see `Lingering`.
LATE_EXPIRY = 3
# Paces: plain seconds, turns (the bearer's own in combat), or an hour of the day.
CLOCK, TURNS, DAILY = 0, 1, 2
# The tags that most effects need; an effect may define others.
TICK, END = 0, -1


class Timer(Struct, frozen=True, order=True, array_like=True):
    """Sorting timers gives the order in which they fire."""

    due: int
    stage: int
    slot: int  # of its effect
    tag: int  # which of that effect's timers it is
    pace: int

    def at(self, due: int) -> "Timer":
        return Timer(due, self.stage, self.slot, self.tag, self.pace)


class Ongoing(
    Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True, tag_field="type", tag=str.lower
):
    """Anything that runs on a character. `slot` rises in the order applied."""

    id: str
    slot: int = 0
    origin: Origin = NO_ORIGIN

    # True if it changes with each second that passes, and must be settled whenever the clock stops.
    continuous: ClassVar[bool] = False
    # True if what befalls its bearer may change someone else, through `Actor.then`.
    ties: ClassVar[bool] = False

    @property
    def is_public(self) -> bool:
        """Whether its bearer's player may know of it. A kind that says nothing is the GM's secret."""
        return False

    @property
    def kind(self) -> str:
        """The kind of its definition, such as `poison`, if it has one."""
        return ""

    @property
    def news(self) -> str:
        """`gained` or `lost`, if `advance until` stops when a hero gains or loses this condition."""
        return ""

    @property
    def poisons(self) -> tuple[Pinned[Any], ...]:
        """The toxins that it adds to its bearer's blows."""
        return ()

    @property
    def label(self) -> Label:
        return self.id

    @property
    def sickens(self) -> bool:
        return False

    @property
    def holds(self) -> tuple[str, ...]:
        """The conditions that it keeps in place."""
        return ()

    @property
    def added_pv(self) -> int:
        """What it adds to its bearer's maximum of PV."""
        return 0

    @property
    def lifts(self) -> tuple[str, ...]:
        """The conditions that have no effect while it runs."""
        return ()


class Public(Ongoing, frozen=True, kw_only=True):
    """A kind that its bearer's player always knows of."""

    @property
    def is_public(self) -> bool:
        return True


class Condition(Public, frozen=True, kw_only=True):
    """One giving of a condition, with its own duration. The condition runs while anything holds it."""

    @property
    def holds(self) -> tuple[str, ...]:
        return (self.id,)

    refers: ClassVar = {"id": "homebrew"}


class Remark(Struct, frozen=True, omit_defaults=True):
    """A note of the GM's, on a card."""

    text: str
    public: bool = False


class Character(Struct, frozen=True, omit_defaults=True):
    id: str  # outlives a change of name, and is never given to anyone else
    name: str
    sheet: Sheet
    body: Body
    effects: tuple[Ongoing, ...] = ()
    timers: tuple[Timer, ...] = ()
    turn_timers: tuple[Timer, ...] = ()  # in combat; `due` counts the bearer's turns
    fight: Origin = NO_ORIGIN
    npc: bool = False
    manual: bool = False
    died_at: int | None = None
    fell_at: int | None = None
    origins: int = 0  # how many sources of wounds he has had, to number the next
    # Secret rolls have their own counter, so that they never shift the dice that players see.
    draws: int = 0
    secret_draws: int = 0
    turn_at: int | None = None  # when his last turn began
    offstage: bool = False
    isolated: bool = False
    model: str = ""  # the name of the model that he was copied from
    remarks: tuple[Remark, ...] = ()

    @property
    def dead(self) -> bool:
        return self.died_at is not None

    @property
    def fighting(self) -> bool:
        return self.fight != NO_ORIGIN

    @property
    def down(self) -> bool:
        return self.body.pv <= 0

    def seconds_left(self, effect: Ongoing, tag: int, now: int) -> int | None:
        return seconds_left(self.timers, self.turn_timers, effect.slot, tag, now)

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        """Call `question` on him. Read this way, the prognosis splits its futures only by the answer."""
        return question(self, *args)


class HasEffects(Protocol):
    """A `Character` or an `Actor`, for a rule that only reads."""

    @property
    def sheet(self) -> Sheet: ...

    @property
    def effects(self) -> tuple[Ongoing, ...]: ...


def find(character: HasEffects, kind: type[E]) -> E | None:
    for effect in character.effects:
        if type(effect) is kind:
            return effect
    return None


def conditions(character: HasEffects) -> dict[str, Ongoing]:
    return {effect.id: effect for effect in character.effects if effect.kind == "condition"}


def known_pv(body: Body, effects: tuple[Ongoing, ...]) -> tuple[int, int]:
    """His PV and their maximum, as players know them."""
    if not any(effect.added_pv for effect in effects if not effect.is_public):
        return body.pv, body.pv_max
    maximum = max(1, body.pv_max - body.max_shift + sum(e.added_pv for e in effects if e.is_public))
    return min(body.pv, maximum), maximum


def seconds_left(
    timers: tuple[Timer, ...], turn_timers: tuple[Timer, ...], slot: int, tag: int, now: int
) -> int | None:
    """Until that timer is due. A turn to come counts 10 seconds."""
    for some, origin, unit in ((timers, now, 1), (turn_timers, 0, TURN)):
        for timer in some:
            if timer.slot == slot and timer.tag == tag:
                return int((timer.due - origin) * unit)
    return None


class Fight(Struct, frozen=True):
    order: tuple[str, ...]
    turn: str
    round: int = 1
    played: tuple[str, ...] = ()  # those whose turn has begun in this round


class Lingering(Struct, frozen=True):
    """Effects given in a fighter's turn, which last until his turn of a later round begins."""

    giver: str
    round: int
    effects: tuple[tuple[str, int], ...]  # each by its bearer's name and its slot


class Table(Struct, frozen=True, omit_defaults=True):
    """What belongs to the whole table and to no character."""

    rules: tuple[tuple[str, str], ...] = ()
    homebrew: tuple[Pinned[Any], ...] = ()
    combat: Fight | None = None
    lingering: tuple[Lingering, ...] = ()
    queue: tuple[int, ...] = ()  # the real dice that the GM has typed ahead
    remainder: int = 0  # the seconds that `resume` would play, of a skip that was stopped
    added: int = 0  # characters, ever
    draws: int = 0
    secret_draws: int = 0
    entries: int = 0  # of the agenda, ever
    agenda: tuple[AgendaEntry, ...] = ()  # in the order in which they come due
    teams: dict[str, tuple[str, ...]] = {}
    # The rations of each counted supply, by team, in the order stocked. One lasts one person a day.
    stocks: dict[str, dict[str, int]] = {}
    supplies: tuple[Need, ...] = ()
    models: dict[str, dict[str, str]] = {}  # each one's fields, as `add` takes them
    # By model: the commands that give a new copy its effects and notes. They name the copy `@`.
    traits: dict[str, tuple[Stored, ...]] = {}
    prepared: dict[str, tuple[Stored, ...]] = {}
    fields: tuple[Field, ...] = ()  # the GM's own
    # The ids of the numbers that he wants on the cards, and on the NPCs' rows. None is the game's choice.
    on_cards: tuple[str, ...] | None = None
    on_rows: tuple[str, ...] | None = None
    pins: tuple[str, ...] = ()  # the buttons that he keeps in his top bar
    recent_effects: tuple[Stored, ...] = ()  # the latest first
    stops: tuple[Stop, ...] = ()  # why the clock stands where it does, until it moves on

    def __hash__(self) -> int:
        return hash((self.rules, self.combat, self.queue, self.remainder, self.added, self.entries))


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


class Shown(Struct, frozen=True):
    """The table as it stood at an earlier point of a command."""

    now: int
    table: Table
    characters: tuple[Character, ...]


class Pending(Struct, frozen=True):
    """A command that waits for a real die. An answer runs its first task again."""

    question: Roll
    position: int  # of the question among the rolls of that task
    answers: dict[int, int | str]
    tasks: list[Any]
    result: dict[str, Any]
    shown: Shown | None = None  # as players last saw it, while the die is a secret
    replay: list[Any] = []  # the rolls that a correction has yet to give back
    # An entry of the agenda is all or nothing: the world shows how far it got, and it starts again from here.
    restart: Shown | None = None


class World(Struct, frozen=True):
    game: str
    seed: int
    now: int = 0
    table: Table = Table()
    characters: tuple[Character, ...] = ()
    pending: Pending | None = None
