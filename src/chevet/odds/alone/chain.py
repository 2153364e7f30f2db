"""One character's Markov chain: the transitions of each state, worked out when first needed."""

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.body import Body, heal
from chevet.core.model.state import EFFECT, TURNS, Timer
from chevet.core.notation.clock import DAY
from chevet.core.seam.rules import Rules
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK, Bodies, Memo
from chevet.odds.alone.instants import Instants, Setting
from chevet.odds.alone.states import UNHURT, Status, Statuses, Timers, shifted
from chevet.odds.alone.tally import BodyShares
from chevet.odds.alone.traces import End, Outcomes, Step
from chevet.odds.budget import Budget
from chevet.odds.dice import DieCache

# The wait of a character who has no timer.
FOREVER = 1 << 61
# Bounds memory, whatever the effort asked for.
MOST_STATES = 200_000
# The fallen are followed down to these PV. Otherwise whoever bleeds would have a new state at each turn.
LOWEST_PV = -50
_SITUATION_COST, _BODY_COST, _EDGE_COST = 9, 0.6, 0.25


class Situation(Struct, eq=False):
    """All of a character but his body, at his next instant."""

    status: Status
    timers: Timers
    # These are set when it is first due.
    step: Step | None = None
    idle: Memo | None = None  # None if even an unhurt body would have something to do
    true_timers: dict[Timer, Timer] = {}
    leads: dict[int, "Next"] = {}  # by the number of an end


# A situation, and the wait until its instant.
Next = tuple[Situation, int]


class Chain:
    def __init__(
        self,
        game: Ruleset,
        rules: Rules,
        setting: Setting,
        statuses: Statuses,
        dice: DieCache,
        budget: Budget,
    ) -> None:
        self.game, self.rules, self.budget = game, rules, budget
        self.bodies = Bodies(setting.classes, game.burdens, budget)
        self.instants = Instants(game, rules, setting, self.bodies, statuses, dice)
        self._statuses = statuses
        self._skips: dict[object, End | None] = {}
        self._situations: dict[tuple[Status, Timers], Situation] = {}

    def size(self) -> int:
        return len(self._situations) + len(self.bodies.all)

    def next(self, status: Status, timers: Timers) -> Next:
        wait = timers[0].due if timers and not status.is_dead else FOREVER
        situation = self._situations.get(key := (status, shifted(timers, 0 if wait == FOREVER else -wait)))
        return situation or self._situations.setdefault(key, Situation(*key)), wait

    def fallen(self, situation: Situation, wait: int, body: int) -> tuple[Situation, int, int]:
        """Keep the states of someone who is down few: floor his PV, and drop spent per-turn timers."""
        status, timers, excess = situation.status, situation.timers, LOWEST_PV - self.bodies.all[body].pv
        if body not in self.bodies.fallen or status.is_dead:
            return situation, wait, body
        if excess > 0:
            body = self.bodies.number(heal(self.bodies.all[body], excess))
        status = self._statuses.get(status.sheet, status.effects, replace(status.background, was_down=True))
        if (
            timers
            and timers[0].pace == TURNS
            and (excess > 0 or self._is_spent(self.next(status, timers)[0], body))
        ):
            timers = tuple([t for t in timers if t.pace != TURNS or t.stage != EFFECT])
        return *self.next(status, shifted(timers, wait)), body

    def _is_spent(self, situation: Situation, body: int) -> bool:
        """Whether this instant surely leaves him as he is. Its counters are ignored unless he may die."""
        was, can_kill = situation.status, self.instants.setting.can_kill
        for outcome in self.play(situation, {body: 1.0}, 0, 0):
            now = self.instants.ends[outcome >> BODY_BITS].status
            is_alike = now.effects == was.effects if can_kill else len(now.effects) == len(was.effects)
            if (
                outcome & BODY_MASK != body
                or now.sheet != was.sheet
                or now.calls
                or now.is_dead
                or not is_alike
            ):
                return False
        return True

    def lead(self, situation: Situation, end_number: int) -> Next:
        """The situation that follows an end, once the timers that were hidden from the rules are put back."""
        self.budget.spent += _SITUATION_COST / 2
        end = self.instants.ends[end_number]
        timers = tuple(sorted(map(situation.true_timers.get, end.timers, end.timers)))
        found = situation.leads[end_number] = self.next(end.status, timers)
        return found

    def open(self, situation: Situation) -> Step:
        self.budget.spent += _SITUATION_COST
        status, timers, shown = situation.status, situation.timers, []
        for timer in timers:
            if timer.due:
                situation.true_timers[hidden := self.instants.actor.hide(timer)] = timer
            shown.append(hidden if timer.due else timer)
        shown.sort()
        step = situation.step = self.instants.step(status, tuple(shown))
        first = self.game.idle_period(status, UNHURT, timers[0], self.rules)
        if first or self.game.is_at_ease(status.stand_in(UNHURT, timers), self.rules):
            # What is idle does not depend on when it is due.
            undated = tuple([timer.at(0) for timer in timers])
            situation.idle = self.bodies.table(self._idleness, (status, undated))
        return step

    def _idleness(self, body: Body, status: Status, timers: Timers) -> tuple[int, ...] | None:
        """Each timer's idle period, or 0. Empty if he is at ease; None if the first timer is not idle."""
        if self.game.is_at_ease(status.stand_in(body, timers), self.rules):
            return ()
        periods = (self.game.idle_period(status, body, timer, self.rules) for timer in timers)
        return (first, *periods) if (first := next(periods)) else None

    def skip(self, situation: Situation, step: Step, idle: Memo, body: int, most: int) -> End | None:
        """Jump idle timers as the clock does, by `most` seconds at most. None if the instant matters."""
        if (periods := self.bodies.ask(body, idle)) is None:
            return None
        if (key := (situation, periods, most)) not in self._skips:
            self.budget.spent += _SITUATION_COST
            timers = _jumped(situation.timers, periods, most)
            self._skips[key] = self.instants.end(step.start[0], timers) if timers[0].due else None
        return self._skips[key]

    def play(self, situation: Situation, weights: BodyShares, now: int, most: int) -> Outcomes:
        """What its instant makes of these bodies. Those who are idle wait `most` seconds at most."""
        step, instants = situation.step or self.open(situation), self.instants
        instants.now, instants.true_timers = now, situation.true_timers
        outcomes: Outcomes = {}
        if situation.idle:
            self.budget.spent += _BODY_COST * len(weights)
            for body in [*weights]:
                if end := self.skip(situation, step, situation.idle, body, most):
                    outcomes[end.key + body] = weights.pop(body)
        edges = 0
        for body, share in weights.items():
            chances = step.chances.get(body) or instants.chances(step, body)
            for key, chance in chances.items():
                outcomes[key] = outcomes[key] + share * chance if key in outcomes else share * chance
            edges += len(chances)
        self.budget.spend(_BODY_COST * len(weights) + _EDGE_COST * edges)
        return outcomes


def _jumped(timers: Timers, periods: tuple[int, ...], most: int) -> Timers:
    if not periods:
        return shifted(timers, most // DAY * DAY)
    paced = list(zip(timers, periods, strict=True))
    moment = min([most, *(timer.due for timer, period in paced if not period)])
    jumped = [
        t.at(t.due - (t.due - moment) // period * period) if period and t.due < moment else t
        for t, period in paced
    ]
    return tuple(sorted(jumped))
