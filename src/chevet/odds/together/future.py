"""From the present to the horizon: the plan's commands, the agenda, and the clock between them."""

import heapq
from collections import defaultdict
from itertools import count, filterfalse

from msgspec.structs import replace

from chevet.core.model.commands import Combat, Command
from chevet.core.model.who import HIM
from chevet.core.notation.clock import DAY
from chevet.core.play.run import Task
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal
from chevet.odds.alone.states import Distribution, State
from chevet.odds.budget import OverBudget, Work
from chevet.odds.case import Case, Record
from chevet.odds.shares import Shares
from chevet.odds.together.branches import Branch, Savepoint, distribution_of, join, narrow
from chevet.odds.together.cache import Cache
from chevet.odds.together.clock import Clock, until_of
from chevet.odds.together.steps import MOST_BRANCHES, encode
from chevet.odds.together.tasks import UNPLANNED, Begin, Calls, End, PlanOver, TakeOffers, whole_command
from chevet.odds.together.trial import Needed

_TASK_COST = 5
_FEW_BRANCHES = 2


class Future:
    """One calculation: exact, or one round of plays."""

    def __init__(self, case: Case, shares: Shares, cache: Cache, followed: set[str]) -> None:
        """Only the `followed` feel time pass. Whoever else proves to matter is added, and `Needed` raised."""
        self._case, self._shares, self._cache, self._followed = case, shares, cache, followed
        self.record, self.now = Record(case), case.world.now
        self._clock = Clock(case, shares, cache, followed, self.record)
        self._marked = self.now, cache.budget.spent
        self._waiting: dict[tuple[int, int], list[Branch]] = {}
        self._order: list[tuple[int, int]] = []
        self._refused: dict[int, Refusal] = {}
        self._accepted: set[int] = set()

    def unfold(self) -> Work[None]:
        self._put(self._present())
        while self._order:
            branches = self._take_next()
            try:
                yield from self._advance_all(branches)
            except Needed as needed:
                names = {task.who for task in branches[0].tasks}
                self._followed |= {needed.id, *(c.id for c in self._case.world.characters if c.name in names)}
                raise
        # A command that only some outcomes allow is skipped in the others. One that none allows is a mistake.
        for number, refusal in self._refused.items():
            if number not in self._accepted and number != UNPLANNED:
                raise refusal

    def _advance_all(self, branches: list[Branch]) -> Work[None]:
        budget, groups = self._cache.budget, _at_the_clock(branches, self._shares)
        if self._shares.exact and groups:
            self._look_ahead(len(groups))
        for group in groups:
            for branch in (yield from self._clock.run(group)):
                self._put(branch)
        for branch in filterfalse(_waits, branches):
            yield from self._advance(branch)
            budget.spend(_TASK_COST)
            if budget.ends_slice():
                yield

    def _look_ahead(self, branches: int) -> None:
        """Branches seldom grow fewer, so give up at once if the last day's work cannot be kept up."""
        budget = self._cache.budget
        if self.now >= self._marked[0] + DAY:
            (then, spent), self._marked = self._marked, (self.now, budget.spent)
            rate = (budget.spent - spent) / (self.now - then)
            if branches > _FEW_BRANCHES and rate * (self._case.horizon - self.now) > budget.left:
                raise OverBudget

    def _present(self) -> Branch:
        case, blanks, steps = self._case, self._cache.blanks, self._cache.steps
        world, everything = case.world, self._shares.everything
        to_come = self._clock.to_come(world.table, in_plan=True)
        steps.counts_origins = case.game.body_classes((), case.game.rules(world.table), to_come).keeps_sources
        steps.tied = set()
        # A running combat is played on the clock.
        commands: list[Command] = [Combat("end")] if world.table.combat else []
        tasks = [task for pair in enumerate([*commands, *case.commands]) for task in whole_command(*pair)]
        tasks.append(Task(PlanOver()))
        return Branch(
            replace(
                world,
                table=replace(world.table, queue=()),
                characters=blanks.roster(tuple([blanks.blank(c, c.origins) for c in world.characters])),
                pending=None,
            ),
            {c.id: {blanks.state(c, world.now, ""): everything} for c in world.characters},
            tuple(tasks),
            everything,
        )

    def _put(self, branch: Branch) -> None:
        """Those with the most to do go first, so that the others wait and may be joined by them."""
        if _waits(branch) and until_of(branch) > self._case.horizon:
            self._accepted.add(_end_of(branch.tasks)[0])
            branch = replace(branch, tasks=(Task(RunClock(self._case.horizon)),))
        key = branch.world.now, -len(branch.tasks)
        if key not in self._waiting:
            self._waiting[key] = []
            heapq.heappush(self._order, key)
        self._waiting[key].append(branch)

    def _take_next(self) -> list[Branch]:
        self.now, _ = key = heapq.heappop(self._order)
        branches = self._waiting.pop(key)
        if len(branches) > 1:
            self._cache.budget.spend(len(branches) * (_TASK_COST + 2 * len(branches[0].states)))
            alike = defaultdict(list)
            for b in branches:
                alike[encode((b.tasks, b.world.table)), id(b.world.characters), id(b.saved)].append(b)
            branches = [
                b for group in alike.values() for b in (join(group, self._shares) if group[1:] else group)
            ]
        if self._shares.exact and len(branches) > MOST_BRANCHES:
            raise OverBudget
        return branches

    def _advance(self, branch: Branch) -> Work[None]:
        command, rest = branch.tasks[0].command, branch.tasks[1:]
        if type(command) is Begin:
            self._put(
                replace(branch, tasks=rest, saved=Savepoint(branch.world, branch.states, command.entry))
            )
        elif type(command) is End:
            self._accepted.add(command.number)
            self._put(replace(branch, tasks=rest, saved=None))
        elif type(command) is PlanOver:
            self._put(self._after_the_plan(branch))
        elif type(command) is Calls:
            self._pass_on_calls(branch, command.id)
        else:
            steps, from_agenda = self._cache.steps, branch.saved and branch.saved.entry
            in_plan = type(branch.tasks[-1].command) is PlanOver and not from_agenda
            steps.may_rise = self._clock.first_fallen if in_plan else ()
            for after, refusal in (yield from steps.take(branch, self._shares)):
                self._put(self._give_up(after, refusal) if refusal else after)

    def _after_the_plan(self, branch: Branch) -> Branch:
        case, world = self._case, branch.world
        if world.table.combat:
            return replace(branch, tasks=(*whole_command(UNPLANNED, Combat("end")), *branch.tasks))
        offers = [Task(TakeOffers(), c.name) for c in world.characters if case.act and c.id in case.subjects]
        # Nothing stops the clock, so a reminder does nothing.
        table = replace(world.table, agenda=tuple([entry for entry in world.table.agenda if entry.commands]))
        return replace(
            branch, world=replace(world, table=table), tasks=(*offers, Task(RunClock(case.horizon)))
        )

    def _pass_on_calls(self, branch: Branch, who: str) -> None:
        name = next(blank.name for blank in branch.world.characters if blank.id == who)
        parts: dict[tuple[Command, ...], tuple[Distribution, Distribution]] = defaultdict(
            lambda: ({}, defaultdict(int))
        )
        for state, share in distribution_of(branch, who, self._shares).items():
            before, after = parts[state.status.calls]
            before[state] = share
            silent = self._cache.statuses.without_calls(state.status)
            after[State(silent, state.timers, state.body)] += share
        for calls, (before, after) in parts.items():
            own = [replace(call, name=name) if getattr(call, "name", None) == HIM else call for call in calls]
            tasks = [task for call in own for task in whole_command(UNPLANNED, call)]
            self._put(
                replace(narrow(branch, who, before, after, self._shares), tasks=(*tasks, *branch.tasks[1:]))
            )

    def _give_up(self, branch: Branch, refusal: Refusal) -> Branch:
        """A refused command changes nothing, unless it has already run the clock."""
        number, rest = _end_of(branch.tasks)
        self._refused.setdefault(number, refusal)
        saved = branch.saved or Savepoint(branch.world, branch.states, 0)
        if any(c.id in branch.states and c.id not in saved.states for c in saved.world.characters):
            raise OverBudget
        return Branch(saved.world, saved.states, rest, branch.share)


def _waits(branch: Branch) -> bool:
    return type(branch.tasks[0].command) is RunClock


def _at_the_clock(branches: list[Branch], shares: Shares) -> list[list[Branch]]:
    """In groups that can walk as one."""
    groups = defaultdict(list)
    for branch in filter(_waits, branches):
        world = branch.world
        alike = id(branch) if shares.exact else (id(world.characters), world.table.rules, *branch.states)
        groups[alike].append(branch)
    return list(groups.values())


def _end_of(tasks: tuple[Task, ...]) -> tuple[int, tuple[Task, ...]]:
    """The number of the command under way, and the tasks that follow it."""
    position, end = next((at, t.command) for at, t in zip(count(1), tasks) if type(t.command) is End)
    return end.number, tasks[position:]
