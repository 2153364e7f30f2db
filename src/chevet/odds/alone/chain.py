"""Where each state leads at its next instant, worked out when first needed."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.notation.clock import DAY
from chevet.effects import actions
from chevet.effects.likeness import BodyClasses
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.bodies import Answers, Bodies
from chevet.odds.alone.snapshots import UNHURT, Bearing, Bearings, Timers, shifted
from chevet.odds.alone.tracing import END, HOUR, QUESTION, ROLL, TEST, Hidden, Trace, TracedActor
from chevet.odds.budget import Budget
from chevet.odds.shares import Batch, DieCache, Shares, select

# The wait of a character who has no timer.
FOREVER = 1 << 61
_STEP_COST, _SITUATION_COST, _FORK_COST = 16, 12, 2.5


class Situation:
    """All of a character but his body, at his next instant."""

    __slots__ = ("bearing", "hidden", "idle", "leads", "root", "timers", "true_timers")

    def __init__(self, bearing: Bearing, timers: Timers) -> None:
        self.bearing, self.timers = bearing, timers
        self.root: Trace | None = None
        self.hidden: Timers = ()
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
        self.situations: dict[tuple[Bearing, Timers], Situation] = {}
        self._setting, self._bearings = setting, bearings
        self._actor = TracedActor(rules, self.bodies, dice)
        self._roots: dict[tuple[Bearing, Timers], Trace] = {}
        self._ends: dict[tuple[Bearing, Timers], tuple[Bearing, Timers]] = {}

    def next(self, bearing: Bearing, timers: Timers) -> Next:
        wait = timers[0][0] if timers else FOREVER
        situation = self.situations.get(key := (bearing, shifted(timers, -wait)))
        if situation is None:
            situation = self.situations[key] = Situation(*key)
        return situation, wait

    def _open(self, situation: Situation) -> None:
        self.budget.spend(_SITUATION_COST)
        bearing, timers = situation.bearing, situation.timers
        situation.hidden = self._actor.hide(timers)
        situation.true_timers = {timer[1:]: timer for timer in timers}
        situation.root = self._roots.get(key := (bearing, situation.hidden)) or self._roots.setdefault(
            key, Trace()
        )
        first = self.game.idle_period(bearing, UNHURT, timers[0], self.rules)
        if first or self.game.is_at_ease(bearing.stand_in(UNHURT, timers), self.rules):
            # What is idle does not depend on when it is due.
            table, undated = self.bodies.table, tuple([(0, *timer[1:]) for timer in timers])
            situation.idle = table(Answers, self._idleness, (bearing, undated))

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
        """Each outcome of the instant, with the bodies that meet it. `skip` comes first."""
        assert situation.root
        waiting = [(situation.root, batch)]
        while waiting:
            trace, batch = waiting.pop()
            self.budget.spend(_FORK_COST + shares.cost * len(batch[0]))
            if not trace.fork:
                self._run_rules(situation, hour, batch[0][0], trace.picks)
            for changes in trace.changes:
                batch = batch[0], list(map(changes.__getitem__, batch[1])), batch[2]
            fork, detail = trace.fork, trace.detail
            if fork is END:
                yield situation.leads.get(id(detail)) or self._lead(situation, detail), batch
                continue
            if fork is ROLL:
                ways = shares.divide_batch(batch, detail)
            elif fork is TEST:
                ways = shares.test_batch(batch, map(detail.__getitem__, batch[1]))
            elif fork is QUESTION:
                ways = _sort_by(list(map(detail.__getitem__, batch[1])), batch)
            elif fork is HOUR:
                ways, self.reads_hour = [(hour, batch)], True
            else:
                ways = [(situation.true_timers[detail][0], batch)]
            for way, part in ways:
                following = trace.following.get(way)
                if following is None:
                    picks = (*trace.picks, way) if fork is ROLL or fork is TEST else trace.picks
                    following = trace.following[way] = Trace(picks)
                waiting.append((following, part))

    def _run_rules(self, situation: Situation, hour: int, body: int, picks: tuple[int, ...]) -> None:
        actor, bearing, steps = self._actor, situation.bearing, 1
        assert situation.root
        actor.begin(situation.root, bearing, situation.hidden, situation.true_timers, hour, body, picks)
        while actor.timers and actor.timers[0][0] <= 0:
            self.game.fire(actor)
            steps += 1
        if self._setting.act:
            actions.take_all_offered(self.game.host, actor)
            self.game.settle(actor)
        calls = tuple([call for call in actor.calls if self._setting.has_agenda or not call.for_the_agenda])
        if calls or actor.sheet is not bearing.sheet or actor.effects is not bearing.effects:
            bearing = self._bearings[actor.sheet, actor.effects, bearing.was_out, calls]
        end = bearing, actor.timers
        trace = actor.trace
        trace.changes, trace.fork, trace.detail = actor.changes, END, self._ends.setdefault(end, end)
        self.budget.spend(steps * (_STEP_COST + len(bearing.effects)))

    def _lead(self, situation: Situation, end: tuple[Bearing, Timers]) -> Next:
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
