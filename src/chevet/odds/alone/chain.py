"""Where each state leads at its next instant, worked out when first needed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.model.state import DAILY
from chevet.core.notation.clock import DAY
from chevet.effects import actions
from chevet.effects.likeness import BodyClasses
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.bodies import Answers, Bodies
from chevet.odds.alone.snapshots import UNHURT, Bearing, Bearings, Timers, shifted
from chevet.odds.alone.tracing import END, HOUR, QUESTION, ROLL, STEP, TEST, Hidden, State, Trace, TracedActor
from chevet.odds.budget import Budget, OverBudget
from chevet.odds.shares import Batch, DieCache, Shares, select

# The wait of a character who has no timer.
FOREVER = 1 << 61
_STEP_COST, _SITUATION_COST, _FORK_COST, _BODY_COST = 40, 12, 2.5, 0.25
_MOST_AT_ONCE = 1_000
# Bounds memory, whatever the effort asked for.
MOST_STATES = 200_000


class Situation:
    """All of a character but his body, at his next instant."""

    __slots__ = ("bearing", "hour_mark", "idle", "leads", "root", "timers", "true_timers")

    def __init__(self, bearing: Bearing, timers: Timers) -> None:
        self.bearing, self.timers = bearing, timers
        self.root: Trace | None = None
        self.hour_mark = (
            0  # when a daily timer is next due: situations that differ by it are never due together
        )
        self.true_timers: dict[Any, Any] = {}
        self.idle: Answers | None = None  # None if even an unhurt body would not be
        self.leads: dict[Any, Next] = {}


# A situation, and the wait until its instant.
Next = tuple[Situation, int]


class Setting(Struct, frozen=True):
    """All that an instant depends on, beside the character."""

    house_rules: tuple[tuple[str, str], ...]
    classes: BodyClasses
    act: bool
    has_agenda: bool


class Chain:
    def __init__(
        self,
        game: Ruleset[Any],
        rules: Mapping[str, str],
        setting: Setting,
        bearings: Bearings,
        dice: DieCache,
        budget: Budget,
    ) -> None:
        self.game, self.rules, self.budget = game, rules, budget
        self.bodies = Bodies(setting.classes, game.burdens, budget)
        self.reads_hour = False
        self.situations: dict[State, Situation] = {}
        self._setting, self._bearings = setting, bearings
        self._actor = TracedActor(rules, self.bodies, dice)
        self._roots: dict[State, Trace] = {}
        self._ends: dict[State, State] = {}

    def size(self) -> int:
        return len(self.situations) + len(self.bodies.all)

    def next(self, bearing: Bearing, timers: Timers) -> Next:
        wait = timers[0][0] if timers else FOREVER
        situation = self.situations.get(key := (bearing, shifted(timers, -wait)))
        if situation is None:
            situation = self.situations[key] = Situation(*key)
        return situation, wait

    def _open(self, situation: Situation) -> None:
        self.budget.spend(_SITUATION_COST)
        bearing, timers = situation.bearing, situation.timers
        situation.true_timers = {timer[1:]: timer for timer in timers}
        situation.root = self._root((bearing, self._actor.hide(timers)))
        situation.hour_mark = next((timer[0] for timer in timers if timer[4] == DAILY), 0)
        first = self.game.idle_period(bearing, UNHURT, timers[0], self.rules)
        if first or self.game.is_at_ease(bearing.stand_in(UNHURT, timers), self.rules):
            # What is idle does not depend on when it is due.
            table, undated = self.bodies.table, tuple([(0, *timer[1:]) for timer in timers])
            situation.idle = table(Answers, self._idleness, (bearing, undated))

    def _root(self, start: State) -> Trace:
        return self._roots.get(start) or self._roots.setdefault(start, Trace(start))

    def _idleness(self, body: Body, bearing: Bearing, timers: Timers) -> tuple[int, ...] | None:
        """The period of each timer that can change nothing, or 0; none at all if he is at ease."""
        if self.game.is_at_ease(bearing.stand_in(body, timers), self.rules):
            return ()
        periods = tuple([self.game.idle_period(bearing, body, timer, self.rules) for timer in timers])
        return periods if periods[0] else None

    def skip(self, situation: Situation, batch: Batch, most: int) -> tuple[list[tuple[Next, Batch]], Batch]:
        """Jump idle timers as the clock does, by `most` seconds at most. The other bodies are to `play`."""
        if situation.root is None:
            self._open(situation)
        if situation.idle is None:
            return [], batch
        skipped = []
        rest: Batch = [], [], []
        for periods, part in _sort_by(list(map(situation.idle.__getitem__, batch[1])), batch):
            if periods is not None and (later := self._after_idling(situation, periods, most))[1]:
                skipped.append((later, part))
            else:
                rest = rest[0] + part[0], rest[1] + part[1], rest[2] + part[2]
        return skipped, rest

    def _after_idling(self, situation: Situation, periods: tuple[int, ...], most: int) -> Next:
        if not periods:
            return situation, most // DAY * DAY
        self.budget.spend(_SITUATION_COST)
        timers = list(zip(situation.timers, periods, strict=True))
        moment = min([most, *(timer[0] for timer, period in timers if not period)])
        jumped = [
            (t[0] - (t[0] - moment) // period * period, *t[1:]) if period and t[0] < moment else t
            for t, period in timers
        ]
        return self.next(situation.bearing, tuple(sorted(jumped)))

    def play(
        self, situation: Situation, hour: int, batch: Batch, shares: Shares
    ) -> Iterator[tuple[Next, Batch]]:
        """Where the instant leads, with the bodies that go there. `skip` comes first."""
        assert situation.root
        waiting, ended, cost = [(situation.root, batch)], dict[int, tuple[State, Batch]](), 0.0
        while waiting:
            trace, batch = waiting.pop()
            cost += _FORK_COST + _BODY_COST * len(batch[0])
            if not trace.fork:
                self._run_step(trace, batch[1][0], situation, hour)
                cost += _STEP_COST
            for changes in trace.changes:
                batch = batch[0], [*map(changes.__getitem__, batch[1])], batch[2]
            fork, detail = trace.fork, trace.detail
            if fork is STEP:
                waiting.append((detail, batch))
            elif fork is not END:
                for way, part in self._ways(fork, detail, batch, situation, hour, shares):
                    waiting.append((trace.following.get(way) or trace.follow(way), part))
            elif (same := ended.get(id(detail))) is None:
                ended[id(detail)] = detail, batch
            else:
                ended[id(detail)] = (
                    detail,
                    (same[1][0] + batch[0], same[1][1] + batch[1], same[1][2] + batch[2]),
                )
            if not waiting or cost > _MOST_AT_ONCE:
                self.budget.spend(cost)
                if self.size() > MOST_STATES:
                    raise OverBudget
                for key, (end, arrived) in ended.items():
                    yield situation.leads.get(key) or self._lead(situation, end), arrived
                ended, cost = {}, 0

    def _ways(
        self, fork: str, detail: Any, batch: Batch, situation: Situation, hour: int, shares: Shares
    ) -> Iterable[tuple[Any, Batch]]:
        if fork is ROLL or fork is TEST:
            self.budget.spent += shares.roll_cost * len(batch[0])
        if fork is ROLL:
            return shares.divide_batch(batch, detail)
        if fork is TEST:
            return shares.test_batch(batch, map(detail.__getitem__, batch[1]))
        if fork is QUESTION:
            return _sort_by([*map(detail.__getitem__, batch[1])], batch)
        self.reads_hour |= fork is HOUR
        return [(hour if fork is HOUR else situation.true_timers[detail][0], batch)]

    def _run_step(self, trace: Trace, body: int, situation: Situation, hour: int) -> None:
        actor, bearing = self._actor, trace.start[0]
        actor.begin(trace, body, situation.true_timers, hour)
        self.game.fire(actor)
        goes_on = actor.timers and actor.timers[0][0] <= 0
        if self._setting.act and not goes_on:
            actions.take_all_offered(self.game.host, actor)
            self.game.settle(actor)
        if actor.calls or actor.sheet is not bearing.sheet or actor.effects is not bearing.effects:
            calls = tuple(
                [call for call in actor.calls if self._setting.has_agenda or not call.for_the_agenda]
            )
            bearing = self._bearings[actor.sheet, actor.effects, bearing.was_out, calls]
        end = bearing, actor.timers
        if goes_on:
            actor.end(STEP, self._root(end))
        else:
            actor.end(END, self._ends.setdefault(end, end))

    def _lead(self, situation: Situation, end: State) -> Next:
        self.budget.spend(_SITUATION_COST / 2)
        true = situation.true_timers
        timers = tuple(sorted([true[t[1:]] if type(t[0]) is Hidden else t for t in end[1]]))
        found = situation.leads[id(end)] = self.next(end[0], timers)
        return found


def _sort_by(answers: list[Any], batch: Batch) -> list[tuple[Any, Batch]]:
    kinds = dict.fromkeys(answers)
    if len(kinds) == 1:
        return [(answers[0], batch)]
    return [(kind, select(batch, [answer == kind for answer in answers])) for kind in kinds]
