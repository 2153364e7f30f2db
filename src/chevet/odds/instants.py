"""Every outcome of one instant, worked out once for all the situations that differ only in timers not due.

The twentieth hour of a poison goes like the first: only its expiry is nearer. So the rules run with those
timers set to `LATER`. A rule that computes with one is caught in the act, and runs on the true timers.
"""

from typing import Any, NoReturn

from msgspec import Struct

from chevet.core.model.state import Timer
from chevet.odds.tally import Case
from chevet.odds.tracing import Instruction, TracedActor

_STEP_COST = 16
Timers = tuple[Timer, ...]
# A sheet, effects and timers, and the ways that lead there: their chance, and what they do to the body.
Outcome = tuple[tuple[Any, tuple[Any, ...], Timers], list[tuple[float, list[Instruction]]]]


class Situation(Struct, frozen=True, gc=False):
    """All of a character but his body. The timers count from the next one due."""

    sheet: Any
    effects: tuple[Any, ...]
    timers: Timers
    hour: int | None


class _TimerWasRead(Exception):
    pass


class _Later(int):
    def _refuse(self, other: int) -> NoReturn:
        raise _TimerWasRead

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __floordiv__ = __mod__ = _refuse


LATER = _Later(1 << 60)


class Tracer:
    def __init__(self, case: Case, actor: TracedActor) -> None:
        self.case, self.actor = case, actor
        # For each blurred situation, one table for each set of answers about the body.
        self._tables: dict[Situation, list[list[Outcome]]] = {}
        self._read: set[Situation] = set()

    def outcomes(self, situation: Situation, position: int, body: int) -> list[Outcome]:
        """The table at `position`. If there is none yet, it is traced on `body`."""
        timers = tuple(sorted([(LATER, *timer[1:]) if timer[0] else timer for timer in situation.timers]))
        blurred = Situation(situation.sheet, situation.effects, timers, situation.hour)
        tables = self._tables.setdefault(blurred, [])
        if position >= len(tables):
            if self._read and blurred in self._read:
                return self._trace(situation, body)
            try:
                tables.append(self._trace(blurred, body))
            except _TimerWasRead:
                self._read.add(blurred)
                self.actor.brancher.start_over()
                return self._trace(situation, body)
        true = {timer[1:]: timer for timer in situation.timers}
        return [
            ((sheet, effects, tuple(sorted([true[t[1:]] if t[0] is LATER else t for t in timers]))), paths)
            for (sheet, effects, timers), paths in tables[position]
        ]

    def _trace(self, situation: Situation, body: int) -> list[Outcome]:
        actor, brancher = self.actor, self.actor.brancher
        actor.hour = situation.hour
        outcomes: dict[Any, list[tuple[float, list[Instruction]]]] = {}
        while True:
            actor.sheet, actor.effects, actor.timers = situation.sheet, situation.effects, situation.timers
            actor.body, actor.program = body, []
            brancher.budget.spend((_STEP_COST + len(actor.effects)) * (self.case.play_instant(actor) + 1))
            paths = outcomes.setdefault((actor.sheet, actor.effects, actor.timers), [])
            paths.append((brancher.weight, actor.program))
            if not brancher.again():
                return list(outcomes.items())
