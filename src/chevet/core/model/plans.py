"""What the GM has set up ahead of play (the agenda, the supplies of his teams), and what stops the clock."""

from typing import Any

from msgspec import Struct

# A typed command as JSON data. `load_command` gives it its class again.
Stored = dict[str, Any]
# The number of the entry that serves the noon meal. It goes after the GM's own, and is never listed.
MEAL = 10**9


class AgendaEntry(Struct, frozen=True, omit_defaults=True):
    """Commands to play when due or, with none, a reminder."""

    number: int
    due: int
    commands: tuple[Stored, ...] = ()
    text: str = ""
    period: int = 0
    by_its_verb: bool = False  # its one command is not played again: that verb's `recur` is
    last: int | None = None  # it is never due later than this
    lead: int = 0  # the first of several entries that stand and fall together, such as a journey's
    memory: dict[str, float] = {}  # what its verb carries from one day to the next, mostly by character id


class Rations(Struct, frozen=True, omit_defaults=True):
    """Days of one person's needs. None is not counted."""

    food: int | None = None
    water: int | None = None


class Stop(Struct, frozen=True, omit_defaults=True):
    """A reason for the clock to stop. Its phrase is `stop.WHY`, or with `about`, `stop.WHY.about`."""

    why: str
    who: str = ""
    only_news: bool = False  # only `advance until` heeds it
    about: dict[str, Any] = {}  # plain data, for its phrase and its ways out
