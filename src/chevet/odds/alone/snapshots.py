"""A character as the prognosis holds him: with no name and no absolute time, so that days repeat."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import AnyCharacter, Character, Hazard, Timer
from chevet.effects.model.definition import Affliction
from chevet.effects.ruleset import Ruleset
from chevet.odds.shares import Share

Timers = tuple[Timer, ...]
UNHURT = Body(1, 1)


class Bearing(Struct, eq=False):
    """A sheet with its effects. Equal ones are one object, which is quick to hash."""

    sheet: Any
    effects: tuple[Any, ...]
    was_out: str  # the first condition to have stopped him since the question
    calls: tuple[Command, ...]  # the tasks that his last instant left to the table
    is_out: str = ""
    is_clear: bool = True

    def stand_in(self, body: Body, timers: Timers) -> AnyCharacter:
        return Character("", "", self.sheet, body, self.effects, timers)


_BearingKey = tuple[Any, tuple[Any, ...], str, tuple[Command, ...]]


class Bearings(dict[_BearingKey, Bearing]):
    def __init__(self, game: Ruleset[Any]) -> None:
        self._game = game

    def silent(self, bearing: Bearing) -> Bearing:
        """Once its calls have been passed on."""
        return self[bearing.sheet, bearing.effects, bearing.was_out, ()] if bearing.calls else bearing

    def with_spare_ticks(self, bearing: Bearing, ticks: Mapping[int, int], sign: int) -> Bearing:
        """With that many more, or fewer, for the hazard in each slot. They change nothing else."""
        effects = tuple([
            replace(e, ticks=e.ticks + sign * ticks[e.slot]) if e.slot in ticks and type(e) is Hazard else e
            for e in bearing.effects
        ])  # fmt: skip
        key = bearing.sheet, effects, bearing.was_out, bearing.calls
        return self.setdefault(key, replace(bearing, effects=effects))

    def __missing__(self, key: _BearingKey) -> Bearing:
        bearing = Bearing(*key)
        bearing.is_out = self._game.out_by(bearing)
        bearing.is_clear = Affliction not in map(type, bearing.effects)
        if bearing.is_out and not bearing.was_out:
            bearing.was_out = bearing.is_out
            bearing = self.setdefault(
                (bearing.sheet, bearing.effects, bearing.is_out, bearing.calls), bearing
            )
        self[key] = bearing
        return bearing


class Snapshot(Struct, frozen=True, cache_hash=True):
    bearing: Bearing
    timers: Timers  # counted from now
    body: Body


# All the ways in which one character may stand.
Spread = dict[Snapshot, Share]


def shifted(timers: Timers, seconds: int) -> Timers:
    if not seconds:
        return timers
    return tuple([(due + seconds, stage, slot, tag, pace) for due, stage, slot, tag, pace in timers])
