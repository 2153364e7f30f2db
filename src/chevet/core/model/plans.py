"""What the GM has set up ahead of play (the agenda, the supplies of his teams), and what stops the clock."""

from typing import Any, ClassVar

from msgspec import Struct

# A typed command as JSON data. `load_command` gives it its class again.
Stored = dict[str, Any]
# The number of the entry that serves the noon meal. It goes after the GM's own, and is never listed.
MEAL = 10**9


class Halted(Struct, frozen=True, omit_defaults=True):
    """How a traveller stays behind. In a shelter with no `temperature`, he has his own."""

    sheltered: bool = False
    temperature: float | None = None


class Log(Struct, frozen=True, omit_defaults=True):
    """What the story will tell of a day's march."""

    began: int
    done: float  # the distance covered when it began
    why: str = ""  # why they are not walking, if they are not
    awaited: tuple[str, ...] = ()
    spent: dict[str, int] = {}  # seconds, on the march and on each reason to wait


class JourneyState(Struct, frozen=True, omit_defaults=True):
    """The state of a journey, as it was at `since`. Characters are ids."""

    who: tuple[str, ...]
    start: int  # a time of day
    leaves: int  # the moment of the first march
    since: int
    doing: str = ""  # within the day's hours: marching, waiting or halted
    speed: float = 0  # metres a second
    done: float = 0
    days: int = 0
    hours_end: int = 0  # when the latest day's march ends
    is_counted: bool = False  # that day is among `days`
    has_left: bool = False
    sky: float | None = None
    sky_until: int = 0
    halted: dict[str, Halted] = {}
    moved: tuple[str, ...] = ()  # those who have just entered or left a shelter
    log: Log | None = None


class AgendaEntry(Struct, frozen=True, omit_defaults=True):
    """Commands to play when due or, with none, a reminder."""

    number: int
    due: int
    commands: tuple[Stored, ...] = ()
    text: str = ""
    period: int = 0
    by_its_verb: bool = False  # its one command is not played again: that verb's `recur` is
    last: int | None = None  # it is never due later than this
    trip: JourneyState | None = None  # for a journey, whose plan is its one command
    memory: dict[str, float] = {}  # what its verb carries from one day to the next, mostly by character id


class Need(Struct, frozen=True, omit_defaults=True):
    """A supply that the GM has declared, or `food` or `water` with the lack that he has given it."""

    name: str
    lack: str = ""  # the hazard of whoever goes without

    refers: ClassVar = {"lack": "homebrew"}


class Stop(Struct, frozen=True, omit_defaults=True):
    """A reason for the clock to stop. Its phrase is `stop.WHY`, or with `about`, `stop.WHY.about`."""

    why: str
    who: str = ""
    only_news: bool = False  # only `advance until` heeds it
    about: dict[str, Any] = {}  # plain data, for its phrase and its ways out
