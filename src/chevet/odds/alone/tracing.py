"""Running the rules of one step once, to write their trace.

Timers that are not due are hidden, as the body is, since the twentieth hour of a poison goes like the first.
A rule that reads one of them, or the hour, forks there too.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from chevet.core.model.body import NO_ORIGIN, Body, Wound, is_down, release
from chevet.core.model.commands import Command
from chevet.core.model.state import Timer
from chevet.core.notation.dice import Pool, chance_between
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor, Face
from chevet.core.seam.rules import Rules
from chevet.odds.alone.bodies import Bodies, Memo
from chevet.odds.alone.states import STAND_IN
from chevet.odds.alone.traces import Attempt, Change, Fork, Question, Reading, Roll, Trace
from chevet.odds.dice import Die, DieCache

T = TypeVar("T")
# What a `Reading` reads, if not a hidden timer.
HOUR = "hour"


def _reading(operation: Callable[[int, int], int]) -> Callable[["Hidden", int], int]:
    return lambda due, other: operation(due.actor.read(due.timer), other)


class Hidden(int):
    """A timer's due time. It compares as far in the future; arithmetic reads its true value, and forks."""

    actor: "TracedActor"
    timer: Timer

    __add__ = __radd__ = _reading(operator.add)
    __sub__, __rsub__ = _reading(operator.sub), _reading(lambda due, other: other - due)
    __mul__, __floordiv__, __mod__ = map(_reading, (operator.mul, operator.floordiv, operator.mod))


def _chance_of(body: Body, dice: Pool, need_of: Callable[..., tuple[int, int]], base: int) -> float:
    low, high = need_of(body, base)
    return chance_between(dice, low, high)


class TracedActor(Actor):
    """Replays a step as far as a child that its trace lacks, then records one path from there to a leaf."""

    name = STAND_IN

    def __init__(self, rules: Rules, bodies: Bodies, dice: DieCache, read: Callable[[Any], int]) -> None:
        self.rules, self._bodies, self._dice, self._read = rules, bodies, dice, read
        # As its own attributes, these are quicker to read than the class's.
        self._now, self.fight, self.telling, self.turn_timers = 0, NO_ORIGIN, False, ()
        self._hidden: dict[tuple[int, ...], Timer] = {}

    def hide(self, timer: Timer) -> Timer:
        hidden = self._hidden.get(which := (timer.stage, timer.slot, timer.tag, timer.pace))
        if hidden is None:
            due = Hidden(1 << 60)
            hidden = self._hidden[which] = timer.at(due)
            due.actor, due.timer = self, hidden
        return hidden

    def begin(self, fork: Fork, way: Any, body: int) -> None:
        """Get ready to replay the step up to `fork`, then take `way`. `body` is one that goes that way."""
        status, self.timers = self._start = fork.start
        self.sheet, self.effects, self.calls = status.sheet, status.effects, status.calls
        self._body, self.path, self.died_at = body, (*fork.path, way), None
        self._again = [*self.path[:0:-1]]  # the ways still to be taken again, the next one last
        self._written: list[Any] = []  # the tables of changes, and forks

    def end(self, trace: Trace) -> Trace:
        """Chain all that was recorded since `begin`, with this trace as its tail."""
        for part in self._written[::-1]:
            if type(part) is Memo:
                trace = Change(part, trace)
            else:
                part.ways[self.path[len(part.path)]], trace = trace, part
        return trace

    def _fork(self, kind: Callable[..., Fork], detail: Any, way: T) -> T:
        self._written.append(kind(self._start, self.path, {}, detail))
        self.path += (way,)
        return way

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        return dice[0] + (self._again.pop() if self._again else self._throw(self._dice.faces(dice)))

    def _throw(self, die: Die) -> int:
        return self._fork(Roll, die, die.possible[0][0])

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        return None, not (self._again.pop() if self._again else self._throw(self._dice.check(dice, need)))

    def attempt(
        self,
        dice: Pool,
        need_of: Callable[[Body, int], tuple[int, int]],
        base: int,
        what: str,
        cause: Label,
        need_hidden: bool = False,
    ) -> tuple[Face, bool]:
        if self._again:
            return None, not self._again.pop()
        table = self._bodies.table(_chance_of, (dice, need_of, base))
        return None, not self._fork(Attempt, table, 0 if self._bodies.ask(self._body, table) else 1)

    def grade(
        self,
        dice: Pool,
        need: tuple[int, int],
        grader: Callable[[int], str],
        what: str,
        cause: Label = "",
        need_hidden: bool = False,
    ) -> tuple[Face, str]:
        die = self._dice.graded(dice, grader)
        return None, grader(die.values[self._again.pop() if self._again else self._throw(die)])

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        if self._again or (operation is release and not self._bodies.classes.holds_wounds):
            return
        if args and type(args[0]) is Wound:
            args = self._bodies.plain(args[0]), *args[1:]
        self._written.append(table := self._bodies.table(operation, args, changes=True))
        after = table.known.get(self._body)
        self._body = self._bodies.change(self._body, table) if after is None else after

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        answer: T
        if self._again:
            answer = self._again.pop()
        else:
            table = self._bodies.table(question, args)
            answer = self._fork(Question, table, self._bodies.ask(self._body, table))
        return answer

    def just_fell(self) -> bool:
        return not self._start[0].background.was_down and self.ask(is_down)

    def then(self, task: Command) -> None:
        self.calls += (task,)

    def time_of_day(self) -> int:
        return self.read(HOUR)

    def read(self, what: Any) -> int:
        return int(self._again.pop() if self._again else self._fork(Reading, what, self._read(what)))
