"""Running the rules of one step once, for all the states that they treat alike.

A rule reaches the body only through `change` and `ask`, so a run leaves a trace: the operations applied,
and a fork at each die and each question. Any other body can follow it without the rule running again.
Timers that are not due are hidden as well, since the twentieth hour of a poison goes like the first. A rule
that reads one of them, or the hour, forks there too.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from chevet.core.model.body import Body, Wound
from chevet.core.model.commands import Command
from chevet.core.model.who import HIM
from chevet.core.notation import clock
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor, Face
from chevet.odds.alone.bodies import Answers, Bodies, Changes
from chevet.odds.alone.snapshots import Bearing, Timers
from chevet.odds.shares import Die, DieCache

T = TypeVar("T")

# What ends a stretch of trace, and what its `detail` then is.
END = "end"  # an `End`
STEP = "step"  # the trace of the instant's next step
ROLL = "roll"  # a `Die`
TEST = "test"  # each body's own `Die`
QUESTION = "question"  # each body's answer
HOUR = "hour"
TIMER = "timer"  # which one


class End:
    """What an instant leaves. Equal ones are one object."""

    __slots__ = ("bearing", "timers")

    def __init__(self, bearing: Bearing, timers: Timers) -> None:
        self.bearing, self.timers = bearing, timers


class Trace(dict[Any, "Trace"]):
    """Operations on the body, up to a fork or to the end of a step. It maps each way to what follows."""

    __slots__ = ("changes", "detail", "fork", "start", "ways")

    changes: Sequence[Answers]
    detail: Any

    def __init__(self, start: tuple[Bearing, Timers], ways: tuple[Any, ...] = ()) -> None:
        self.start, self.ways = start, ways  # where the step began, and the way taken at each fork since
        self.fork = ""  # until the rules have run this far

    def __missing__(self, way: Any) -> "Trace":
        following = self[way] = Trace(self.start, (*self.ways, way))
        return following


def _reading(operation: Callable[[int, int], int]) -> Callable[["Hidden", int], int]:
    return lambda due, other: operation(due.actor.read_timer(due.which), other)


class Hidden(int):
    """When a timer is due: far off as long as it is only compared, and its true value in a sum."""

    actor: "TracedActor"
    which: tuple[int, ...]

    __add__ = __radd__ = _reading(operator.add)
    __sub__, __rsub__ = _reading(operator.sub), _reading(lambda due, other: other - due)
    __mul__, __floordiv__, __mod__ = map(_reading, (operator.mul, operator.floordiv, operator.mod))


def _die_for(
    body: Body, dice: DieCache, pool: Pool, need_of: Callable[..., tuple[int, int]], base: int
) -> Die:
    return dice.check(pool, need_of(body, base))


class TracedActor(Actor[Any]):
    """Goes through a step again as far as a trace that is missing, then writes one way on to the end."""

    name = HIM

    def __init__(self, rules: Mapping[str, str], bodies: Bodies, dice: DieCache) -> None:
        self.rules, self._bodies, self._dice = rules, bodies, dice
        self._hidden: dict[tuple[int, ...], Hidden] = {}

    def hide(self, timers: Timers) -> Timers:
        """The timers, with those that are not due hidden."""
        return tuple(sorted([(self._hide(t[1:]), *t[1:]) if t[0] else t for t in timers]))

    def _hide(self, which: tuple[int, ...]) -> Hidden:
        if which not in self._hidden:
            due = self._hidden[which] = Hidden(1 << 60)
            due.actor, due.which = self, which
        return self._hidden[which]

    def begin(self, trace: Trace, body: int, true_timers: Mapping[Any, Any], now: int) -> None:
        """`body` is one that has come as far as `trace`."""
        bearing, self.timers = trace.start
        self.sheet, self.effects, self.calls = bearing.sheet, bearing.effects, bearing.calls
        self._trace, self._body, self._true_timers, self._now = trace, body, true_timers, now
        self._ways = [*reversed(trace.ways)]  # those still to be taken again
        self._changes: list[Answers] = []

    def end(self, fork: str, detail: Any) -> None:
        trace = self._trace
        trace.changes, trace.fork, trace.detail, self._changes = self._changes, fork, detail, []

    def _fork(self, fork: str, detail: Any, way: T) -> T:
        self.end(fork, detail)
        self._trace = self._trace[way]
        return way

    def _roll(self, die: Die) -> Any:
        return die.values[self._ways.pop() if self._ways else self._fork(ROLL, die, 0)]

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        return int(self._roll(self._dice.faces(dice)))

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        return None, self._roll(self._dice.check(dice, need))

    def attempt(
        self, dice: Pool, need_of: Callable[[Body, int], tuple[int, int]], base: int, what: str, cause: Label
    ) -> tuple[Face, bool]:
        if self._ways:
            return None, not self._ways.pop()
        each = self._bodies.table(Answers, _die_for, (self._dice, dice, need_of, base))
        return None, not self._fork(TEST, each, int(not each[self._body].chances[0]))

    def grade(
        self, dice: Pool, need: tuple[int, int], grader: Callable[[int], str], what: str, cause: Label = ""
    ) -> tuple[Face, str]:
        return None, grader(self._roll(self._dice.graded(dice, grader)))

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        if self._ways:
            return
        if args and type(args[0]) is Wound:
            args = self._bodies.plain(args[0]), *args[1:]
        self._changes.append(changes := self._bodies.table(Changes, operation, args))
        self._body = changes[self._body]

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        answer: T
        if self._ways:
            answer = self._ways.pop()
        else:
            answers = self._bodies.table(Answers, question, args)
            answer = self._fork(QUESTION, answers, answers[self._body])
        return answer

    def then(self, task: Command) -> None:
        self.calls += (task,)

    def time_of_day(self) -> int:
        return int(self._ways.pop() if self._ways else self._fork(HOUR, None, clock.time_of_day(self._now)))

    def read_timer(self, which: tuple[int, ...]) -> int:
        return int(self._ways.pop() if self._ways else self._fork(TIMER, which, self._true_timers[which][0]))
