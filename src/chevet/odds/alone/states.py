"""A character as the prognosis holds him: with no name and no absolute time, so that days repeat."""

from typing import Any

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import AnyCharacter, Character, Timer
from chevet.effects.model.definition import Affliction
from chevet.effects.ruleset import Ruleset
from chevet.odds.shares import Share

Timers = tuple[Timer, ...]
UNHURT = Body(1, 1)


class Status(Struct, eq=False):
    """A sheet with its effects. Equal ones are interned, so they hash and compare by identity."""

    sheet: Any
    effects: tuple[Any, ...]
    was_out: str  # the first condition to have put him out of action since the question was asked
    calls: tuple[Command, ...]  # the tasks that his last instant queued with `Actor.then`
    is_out: str = ""
    is_clear: bool = True

    def stand_in(self, body: Body, timers: Timers) -> AnyCharacter:
        return Character("", "", self.sheet, body, self.effects, timers)


_StatusKey = tuple[Any, tuple[Any, ...], str, tuple[Command, ...]]


class Statuses(dict[_StatusKey, Status]):
    def __init__(self, game: Ruleset[Any]) -> None:
        self._game = game

    def without_calls(self, status: Status) -> Status:
        return self[status.sheet, status.effects, status.was_out, ()] if status.calls else status

    def __missing__(self, key: _StatusKey) -> Status:
        status = Status(*key)
        status.is_out = self._game.out_by(status)
        status.is_clear = Affliction not in map(type, status.effects)
        if status.is_out and not status.was_out:
            status.was_out = status.is_out
            status = self.setdefault((status.sheet, status.effects, status.is_out, status.calls), status)
        self[key] = status
        return status


class State(Struct, frozen=True, cache_hash=True):
    status: Status
    timers: Timers  # counted from now
    body: Body


# The share of each state that one character may be in.
Distribution = dict[State, Share]


def shifted(timers: Timers, seconds: int) -> Timers:
    if not seconds:
        return timers
    return tuple([(due + seconds, stage, slot, tag, pace) for due, stage, slot, tag, pace in timers])
