"""Taking bodies through the steps of one instant, whose traces are written when first needed."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from chevet.core.model.state import Timer
from chevet.core.notation.clock import time_of_day
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.play import actions
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK, Bodies
from chevet.odds.alone.states import Status, Statuses, Timers
from chevet.odds.alone.tally import BodyShares
from chevet.odds.alone.traces import End, Fork, Outcomes, Step, Trace
from chevet.odds.alone.tracing import HOUR, TracedActor
from chevet.odds.budget import OverBudget
from chevet.odds.shares import DieCache, Plays

# One body seldom comes to a step twice, until its paths are many.
_SHORTCUTS = 16
_RUN_COST, _FORK_COST, _BODY_COST, _CHANCES_COST = 20, 4, 1, 2


class Setting(Struct, frozen=True):
    """All that an instant depends on, beside the character."""

    house_rules: tuple[tuple[str, str], ...]
    classes: BodyClasses
    act: bool
    has_agenda: bool


class Instants:
    def __init__(
        self,
        game: Ruleset[Any],
        rules: Mapping[str, str],
        setting: Setting,
        bodies: Bodies,
        statuses: Statuses,
        dice: DieCache,
    ) -> None:
        self._game, self._setting, self.bodies, self._statuses = game, setting, bodies, statuses
        self.budget = bodies.budget
        self.actor = TracedActor(rules, bodies, dice, self.read)
        self.reads_hour = False
        self.ends: list[End] = []
        self._steps: list[Step] = []
        self._known_ends: dict[tuple[Status, Timers], End] = {}
        self._known_steps: dict[tuple[Status, Timers], Step] = {}
        # Of the instant under way.
        self.outcomes: Outcomes = {}
        self.next_steps: Outcomes = {}
        self.shortcuts = 0
        self.plays: Plays | None = None
        self._has_read = False  # the hour or a hidden timer
        self.now = 0
        self.true_timers: Mapping[Timer, Timer] = {}

    def step(self, status: Status, timers: Timers) -> Step:
        step = self._known_steps.get(start := (status, timers))
        if step is None:
            step = self._known_steps[start] = Step(start, (), {}, len(self._steps) << BODY_BITS)
            self._steps.append(step)
        return step

    def end(self, status: Status, timers: Timers) -> End:
        end = self._known_ends.get(key := (status, timers))
        if end is None:
            end = self._known_ends[key] = End(status, timers, len(self.ends) << BODY_BITS)
            self.ends.append(end)
        return end

    def begin(self, plays: Plays | None) -> None:
        self.plays, self.outcomes, self.next_steps, self.shortcuts = plays, {}, {}, 0

    def take(self, step: Step, weights: BodyShares) -> Outcomes:
        """Where the plays of these bodies go."""
        budget = self.budget
        budget.spent += _BODY_COST * len(weights)
        for body, share in weights.items():
            (step.ways.get(None) or self.write(step, None, body)).follow(body, share, self)
            if budget.spent > budget.limit:
                raise OverBudget
        if self.next_steps:
            self._take_next_steps()
        return self.outcomes

    def chances(self, step: Step, body: int) -> Outcomes:
        """Where one body goes. The step keeps it, unless a rule read what sets this situation apart."""
        self.outcomes, self.shortcuts, self._has_read = {}, _SHORTCUTS, False
        (step.ways.get(None) or self.write(step, None, body)).follow(body, 1.0, self)
        if self.next_steps:
            self._take_next_steps()
        self.budget.spent += _CHANCES_COST
        if self.budget.spent > self.budget.limit:
            raise OverBudget
        if not self._has_read:
            step.chances[body] = self.outcomes
        return self.outcomes

    def _take_next_steps(self) -> None:
        budget = self.budget
        while gathered := self.next_steps:
            self.next_steps = {}
            budget.spent += _BODY_COST * len(gathered)
            for key, share in gathered.items():
                step, body = self._steps[key >> BODY_BITS], key & BODY_MASK
                (step.ways.get(None) or self.write(step, None, body)).follow(body, share, self)
                if budget.spent > budget.limit:
                    raise OverBudget

    def read(self, what: Any) -> int:
        self._has_read = True
        if what is HOUR:
            self.reads_hour = True
            return time_of_day(self.now)
        return self.true_timers[what][0]

    def write(self, fork: Fork, way: Any, body: int) -> Trace:
        actor, status = self.actor, fork.start[0]
        actor.begin(fork, way, body)
        self._game.fire(actor)
        self.budget.spend(_RUN_COST + _FORK_COST * len(actor.path))
        goes_on = actor.timers and actor.timers[0][0] <= 0
        if self._setting.act and not goes_on:
            actions.take_all_offered(self._game.host, actor)
            self._game.settle(actor)
        calls = actor.calls
        if calls and not self._setting.has_agenda:
            calls = tuple([call for call in calls if not call.for_the_agenda])
        if calls or actor.effects is not status.effects or actor.sheet is not status.sheet:
            status = self._statuses[actor.sheet, actor.effects, status.was_out, calls]
        last = self.step(status, actor.timers) if goes_on else self.end(status, actor.timers)
        fork.ways[way] = trace = actor.end(last)
        return trace
