"""Where each state leads at its next instant, worked out when first needed."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.model.state import DAILY
from chevet.core.notation.clock import DAY, time_of_day
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.play import actions
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.bodies import Answers, Bodies
from chevet.odds.alone.snapshots import UNHURT, Bearing, Bearings, Timers, shifted
from chevet.odds.alone.tally import Crowd
from chevet.odds.alone.tracing import END, HOUR, QUESTION, ROLL, STEP, TEST, End, Hidden, Trace, TracedActor
from chevet.odds.budget import Budget
from chevet.odds.shares import EXACT, DieCache, Share, Shares

# The wait of a character who has no timer.
FOREVER = 1 << 61
# Bounds memory, whatever the effort asked for.
MOST_STATES = 200_000
_STEP_COST, _SITUATION_COST, _FORK_COST, _OUTCOME_COST = 40, 12, 1.5, 0.5

# What an instant leaves, the body that it leaves, and the share that goes that way.
Outcome = tuple[End, int, Share]


class Situation:
    """All of a character but his body, at his next instant."""

    __slots__ = ("bearing", "idle", "leads", "may_idle", "outcomes", "root", "timers", "true_timers")

    # These are set when it is first due.
    true_timers: dict[Any, Any]
    idle: Answers
    outcomes: dict[int, list[Outcome]]  # by body; shared by all the situations that have its root
    leads: dict[object, "Next"]

    def __init__(self, bearing: Bearing, timers: Timers) -> None:
        self.bearing, self.timers = bearing, timers
        self.root: Trace | None = None
        self.may_idle = True  # until it is known that even an unhurt body would not

    def hour_mark(self) -> int:
        """When a daily timer is next due: situations that differ by it are never due together."""
        return next((timer[0] for timer in self.timers if timer[4] == DAILY), 0)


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
        self._setting, self._bearings = setting, bearings
        self._actor = TracedActor(rules, self.bodies, dice)
        self._situations: dict[tuple[Bearing, Timers], Situation] = {}
        self._roots: dict[tuple[Bearing, Timers], Trace] = {}
        self._ends: dict[tuple[Bearing, Timers], End] = {}
        self._outcomes: dict[int, dict[int, list[Outcome]]] = defaultdict(dict)

    def size(self) -> int:
        return len(self._situations) + len(self.bodies.all)

    def next(self, bearing: Bearing, timers: Timers) -> Next:
        wait = timers[0][0] if timers else FOREVER
        situation = self._situations.get(key := (bearing, shifted(timers, -wait)))
        if situation is None:
            situation = self._situations[key] = Situation(*key)
        return situation, wait

    def lead(self, situation: Situation, end: End) -> Next:
        """Give back the timers that were hidden from the rules."""
        found = situation.leads.get(end)
        if found is None:
            self.budget.spent += _SITUATION_COST / 2
            true = situation.true_timers
            timers = tuple(sorted([true[t[1:]] if type(t[0]) is Hidden else t for t in end.timers]))
            found = situation.leads[end] = self.next(end.bearing, timers)
        return found

    def _open(self, situation: Situation) -> None:
        self.budget.spent += _SITUATION_COST
        bearing, timers = situation.bearing, situation.timers
        situation.true_timers = {timer[1:]: timer for timer in timers}
        situation.root = root = self._root(bearing, self._actor.hide(timers))
        situation.outcomes, situation.leads, situation.may_idle = self._outcomes[id(root)], {}, False
        first = self.game.idle_period(bearing, UNHURT, timers[0], self.rules)
        if first or self.game.is_at_ease(bearing.stand_in(UNHURT, timers), self.rules):
            # What is idle does not depend on when it is due.
            undated = tuple([(0, *timer[1:]) for timer in timers])
            situation.may_idle = True
            situation.idle = self.bodies.table(Answers, self._idleness, (bearing, undated))

    def _root(self, bearing: Bearing, timers: Timers) -> Trace:
        root = self._roots.get(start := (bearing, timers))
        return self._roots.setdefault(start, Trace(start)) if root is None else root

    def _idleness(self, body: Body, bearing: Bearing, timers: Timers) -> tuple[int, ...] | None:
        """The period of each timer that can change nothing, or 0; none at all if he is at ease."""
        if self.game.is_at_ease(bearing.stand_in(body, timers), self.rules):
            return ()
        periods = tuple([self.game.idle_period(bearing, body, timer, self.rules) for timer in timers])
        return periods if periods[0] else None

    def skip(self, situation: Situation, body: int, most: int) -> Next | None:
        """Jump idle timers as the clock does, by `most` seconds at most. None if the instant matters."""
        if situation.root is None:
            self._open(situation)
        if not situation.may_idle or (periods := situation.idle[body]) is None:
            return None
        if (periods, most) not in situation.leads:
            situation.leads[periods, most] = self._after_idling(situation, periods, most)
        later = situation.leads[periods, most]
        return later if later[1] else None

    def _after_idling(self, situation: Situation, periods: tuple[int, ...], most: int) -> Next:
        if not periods:
            return situation, most // DAY * DAY
        self.budget.spent += _SITUATION_COST
        timers = list(zip(situation.timers, periods, strict=True))
        moment = min([most, *(timer[0] for timer, period in timers if not period)])
        jumped = [
            (t[0] - (t[0] - moment) // period * period, *t[1:]) if period and t[0] < moment else t
            for t, period in timers
        ]
        return self.next(situation.bearing, tuple(sorted(jumped)))

    def play(
        self, situation: Situation, crowd: Crowd, now: int, most: int, shares: Shares
    ) -> list[tuple[Next, Crowd]]:
        """Where a crowd goes from its instant. Those who are idle wait `most` seconds at most."""
        if situation.root is None:
            self._open(situation)
        ended: dict[End, Crowd] = defaultdict(dict)
        skipped: dict[Next, Crowd] = defaultdict(dict)
        may_idle, known, exact, count = situation.may_idle, situation.outcomes, shares.exact, 0
        for body, share in crowd.items():
            if may_idle and (later := self.skip(situation, body, most)):
                skipped[later][body] = share
                continue
            outcomes = known.get(body)
            if exact:
                outcomes = outcomes or self.outcomes(situation, body, now, 1.0, EXACT)
            elif outcomes and len(outcomes) == 1:
                outcomes = [(outcomes[0][0], outcomes[0][1], 1)]
            else:
                # Plays take only the ways that their dice lead to, which in a tangle are few of many.
                outcomes, share = self.outcomes(situation, body, now, share, shares), 1
            count += len(outcomes)
            for end, after, part in outcomes:
                arrived = ended[end]
                arrived[after] = arrived.get(after, 0) + share * part
        self.budget.spend(_OUTCOME_COST * (count + len(crowd)))
        return [*skipped.items(), *[(self.lead(situation, end), arrived) for end, arrived in ended.items()]]

    def outcomes(
        self, situation: Situation, body: int, now: int, share: Share, shares: Shares
    ) -> list[Outcome]:
        """`skip` comes first. They are kept, as chances, if they hold for any situation with this root."""
        assert situation.root is not None
        waiting, outcomes, cost = [(situation.root, body, share)], list[Outcome](), 0.0
        entered, holds_for_all = body, True
        while waiting:
            trace, body, share = waiting.pop()
            while True:
                if not trace.fork:
                    self._run_step(trace, body, situation, now)
                for changes in trace.changes:
                    body = changes[body]
                if (fork := trace.fork) is END:
                    outcomes.append((trace.detail, body, share))
                    break
                if fork is STEP:
                    trace = trace.detail
                elif fork is QUESTION:
                    trace = trace[trace.detail[body]]
                elif fork is ROLL or fork is TEST:
                    die = trace.detail if fork is ROLL else trace.detail[body]
                    if len(die.possible) == 1:
                        trace = trace[die.possible[0][0]]
                        continue
                    cost, holds_for_all = cost + shares.roll_cost, holds_for_all and shares.exact
                    for way, part in shares.divide(share, die):
                        waiting.append((trace[way], body, part))
                    break
                else:
                    holds_for_all, self.reads_hour = False, self.reads_hour or fork is HOUR
                    trace = trace[
                        time_of_day(now) if fork is HOUR else situation.true_timers[trace.detail][0]
                    ]
        self.budget.spent += cost + _FORK_COST * len(outcomes)
        if holds_for_all:
            situation.outcomes[entered] = outcomes if shares.exact else [(*outcomes[0][:2], 1.0)]
        return outcomes

    def _run_step(self, trace: Trace, body: int, situation: Situation, now: int) -> None:
        actor, bearing = self._actor, trace.start[0]
        self.budget.spend(_STEP_COST)
        actor.begin(trace, body, situation.true_timers, now)
        self.game.fire(actor)
        goes_on = actor.timers and actor.timers[0][0] <= 0
        if self._setting.act and not goes_on:
            actions.take_all_offered(self.game.host, actor)
            self.game.settle(actor)
        if actor.calls or actor.sheet is not bearing.sheet or actor.effects is not bearing.effects:
            calls = tuple([c for c in actor.calls if self._setting.has_agenda or not c.for_the_agenda])
            bearing = self._bearings[actor.sheet, actor.effects, bearing.was_out, calls]
        if goes_on:
            actor.end(STEP, self._root(bearing, actor.timers))
        else:
            actor.end(
                END, self._ends.get(key := (bearing, actor.timers)) or self._ends.setdefault(key, End(*key))
            )
