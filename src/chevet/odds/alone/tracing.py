"""Running the rules of one instant once, for all the states that they treat alike.

A rule reaches the body only through `change` and `ask`, so a run leaves a trace: the operations applied,
and a fork at each die and each question. Any other body can follow it without the rule running again.
Timers that are not due are hidden as well, since the twentieth hour of a poison goes like the first. A rule
that reads one of them, or the hour, forks there too.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label
from chevet.core.play.actor import Actor, Face
from chevet.core.play.who import HIM
from chevet.odds.alone.bodies import Answers, Bodies, Changes
from chevet.odds.alone.snapshots import Bearing, Timers
from chevet.odds.shares import DieCache

T = TypeVar("T")

# What ends a stretch of trace, and what its `detail` then is.
END = "end"  # the bearing and the timers that the instant leaves
ROLL = "roll"  # a `Die`
TEST = "test"  # each body's chance of success
QUESTION = "question"  # each body's answer
HOUR = "hour"
TIMER = "timer"  # which one


class Trace:
    """Operations on the body, up to a fork or to the end. `picks` are the dice that lead here."""

    __slots__ = ("changes", "detail", "following", "fork", "picks")

    def __init__(self, picks: tuple[int, ...] = ()) -> None:
        self.picks = picks
        self.changes: Sequence[Answers] = ()
        self.fork = ""  # until the rules have run this far
        self.detail: Any = None
        self.following: dict[Any, Trace] = {}


def _reading(operation: Callable[[int, int], int]) -> Callable[["Hidden", int], int]:
    return lambda due, other: operation(due.actor.read_timer(due.which), other)


class Hidden(int):
    """When a timer is due: far off as long as it is only compared, and its true value in a sum."""

    actor: "TracedActor"
    which: tuple[int, ...]

    __add__ = __radd__ = _reading(operator.add)
    __sub__, __rsub__ = _reading(operator.sub), _reading(lambda due, other: other - due)
    __mul__, __floordiv__, __mod__ = map(_reading, (operator.mul, operator.floordiv, operator.mod))


def _chance(
    body: Body, dice: DieCache, pool: Pool, need_of: Callable[..., tuple[int, int]], base: int
) -> float:
    return dice.chance(pool, need_of(body, base))


class TracedActor(Actor[Any]):
    """Follows a trace as far as it goes, and writes the rest."""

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

    def begin(
        self,
        root: Trace,
        bearing: Bearing,
        timers: Timers,
        true_timers: Mapping[Any, Any],
        hour: int,
        body: int,
        picks: tuple[int, ...],
    ) -> None:
        self.trace, self.sheet, self.effects, self.timers = root, bearing.sheet, bearing.effects, timers
        self.calls: tuple[Command, ...] = ()
        self.changes: list[Answers] = []  # since the last fork
        self._true_timers, self._hour, self._body, self._picks = true_timers, hour, body, picks

    def _fork(self, fork: str, detail: Any, way: Any, picks: tuple[int, ...] | None = None) -> None:
        trace = self.trace
        trace.changes, trace.fork, trace.detail, self.changes = self.changes, fork, detail, []
        following = trace.following.get(way)
        if following is None:
            following = trace.following[way] = Trace(picks or trace.picks)
        self.trace = following

    def _pick(self, fork: str, detail: Any, by_default: int = 0) -> int:
        picked = self.trace.picks
        position = self._picks[len(picked)] if len(picked) < len(self._picks) else by_default
        self._fork(fork, detail, position, (*picked, position))
        return position

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        return dice[0] + self._pick(ROLL, self._dice.faces(dice))

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        return None, not self._pick(ROLL, self._dice.check(dice, need))

    def attempt(
        self, dice: Pool, need_of: Callable[[Body, int], tuple[int, int]], base: int, what: str, cause: Label
    ) -> tuple[Face, bool]:
        chances = self._bodies.table(Answers, _chance, (self._dice, dice, need_of, base))
        return None, not self._pick(TEST, chances, int(not chances[self._body]))

    def grade(
        self, dice: Pool, need: tuple[int, int], grader: Callable[[int], str], what: str, cause: Label = ""
    ) -> tuple[Face, str]:
        die = self._dice.graded(dice, grader)
        return None, grader(die.values[self._pick(ROLL, die)])

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        changes = self._bodies.table(Changes, operation, args)
        self.changes.append(changes)
        self._body = changes[self._body]

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        answers = self._bodies.table(Answers, question, args)
        answer: T = answers[self._body]
        self._fork(QUESTION, answers, answer)
        return answer

    def then(self, task: Command) -> None:
        self.calls += (task,)

    def time_of_day(self) -> int:
        self._fork(HOUR, None, self._hour)
        return self._hour

    def read_timer(self, which: tuple[int, ...]) -> int:
        due: int = self._true_timers[which][0]
        self._fork(TIMER, which, due)
        return due
