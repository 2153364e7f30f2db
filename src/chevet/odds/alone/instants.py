"""Taking bodies through the steps of one instant, whose traces are written when first needed."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.model.state import Timer
from chevet.core.notation.clock import time_of_day
from chevet.core.seam.rules import Rules
from chevet.effects.model.commands import Recovered
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.play import actions
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK, Bodies
from chevet.odds.alone.states import Background, Status, Statuses, Timers, lifeless
from chevet.odds.alone.traces import End, Fork, Outcomes, Step, Trace
from chevet.odds.alone.tracing import HOUR, TracedActor
from chevet.odds.budget import OverBudget
from chevet.odds.dice import DieCache

_RUN_COST, _FORK_COST, _BODY_COST, _CHANCES_COST = 20, 4, 1, 2


class Agenda(Struct, frozen=True):
    """What may yet be on the agenda."""

    has_entries: bool
    epidemics: frozenset[str]

    def is_heeded(self, call: Command) -> bool:
        return type(call) is not Recovered and (self.has_entries or not call.for_the_agenda)

    def remember(self, background: Background, call: Command) -> Background:
        """Note a recovery on the character. Noted on the agenda, as in play, it would split every future."""
        if type(call) is Recovered and call.id in self.epidemics:
            return replace(background, had=background.had | {call.id})
        return background


class Setting(Struct, frozen=True):
    """All that an instant depends on, beside the character."""

    rules: Rules
    classes: BodyClasses
    act: bool
    agenda: Agenda
    can_kill: bool


class Instants:
    def __init__(
        self,
        game: Ruleset,
        rules: Rules,
        setting: Setting,
        bodies: Bodies,
        statuses: Statuses,
        dice: DieCache,
    ) -> None:
        self._game, self.setting, self.bodies, self._statuses = game, setting, bodies, statuses
        self.budget = bodies.budget
        self.actor = TracedActor(rules, bodies, dice, self.read)
        self.reads_hour = self.has_read_hour = False  # the caller clears the second, to watch one instant
        self.ends: list[End] = []
        self._steps: list[Step] = []
        self._known_ends: dict[tuple[Status, Timers], End] = {}
        self._known_steps: dict[tuple[Status, Timers], Step] = {}
        # Of the instant under way.
        self.outcomes: Outcomes = {}
        self.next_steps: Outcomes = {}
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

    def chances(self, step: Step, body: int) -> Outcomes:
        """The outcomes of one body. They are cached on the step, unless a rule read the hour or a timer."""
        self.outcomes, self.next_steps, self._has_read = {}, {step.key + body: 1.0}, False
        budget = self.budget
        while gathered := self.next_steps:
            self.next_steps = {}
            budget.spent += _CHANCES_COST + _BODY_COST * len(gathered)
            for key, share in gathered.items():
                next_step, moved = self._steps[key >> BODY_BITS], key & BODY_MASK
                (next_step.ways.get(None) or self.write(next_step, None, moved)).follow(moved, share, self)
                if budget.spent > budget.limit:
                    raise OverBudget
        if not self._has_read:
            step.chances[body] = self.outcomes
        return self.outcomes

    def read(self, what: Any) -> int:
        self._has_read = True
        if what is HOUR:
            self.reads_hour = self.has_read_hour = True
            return time_of_day(self.now)
        return self.true_timers[what].due

    def write(self, fork: Fork, way: Any, body: int) -> Trace:
        actor, status = self.actor, fork.start[0]
        actor.begin(fork, way, body)
        self._game.fire(actor)
        self.budget.spend(_RUN_COST + _FORK_COST * len(actor.path))
        background, agenda = status.background, self.setting.agenda
        if actor.died_at is not None:
            background, actor.timers = replace(background, flags=replace(background.flags, died_at=0)), ()
            actor.change(lifeless)
        goes_on = actor.timers and actor.timers[0].due <= 0
        if background.was_down and not goes_on:
            background = replace(background, was_down=False)
        if self.setting.act and not goes_on:
            actions.take_all_offered(actor)
        if calls := actor.calls:
            background, calls = (
                reduce(agenda.remember, calls, background),
                tuple(filter(agenda.is_heeded, calls)),
            )
        if (
            calls
            or background is not status.background
            or actor.effects is not status.effects
            or actor.sheet is not status.sheet
        ):
            status = self._statuses.get(actor.sheet, actor.effects, background, calls)
        last = self.step(status, actor.timers) if goes_on else self.end(status, actor.timers)
        fork.ways[way] = trace = actor.end(last)
        return trace
