"""Time passing, up to the next moment at which characters may affect each other."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.model.state import AnyCharacter, Table
from chevet.core.notation.clock import MINUTE
from chevet.core.play import agenda, kept
from chevet.core.play.chance import TableDice
from chevet.core.play.run import Run, Task
from chevet.core.play.timeline import RunClock
from chevet.odds.alone.instants import Setting
from chevet.odds.alone.states import Distribution, State
from chevet.odds.alone.tally import Interval, WalkResult
from chevet.odds.alone.walk import Walk
from chevet.odds.budget import Work
from chevet.odds.case import Case, Record
from chevet.odds.shares import Shares
from chevet.odds.together.branches import Branch, distribution_of, join
from chevet.odds.together.cache import Cache
from chevet.odds.together.steps import encode
from chevet.odds.together.tasks import UNPLANNED, Calls, whole_command
from chevet.odds.together.trial import Needed

_WALK_COST, _BRANCH_COST = 40, 15
_MOST_FOR_ONE = 0.4


def until_of(branch: Branch) -> int:
    clock = branch.tasks[0].command
    assert isinstance(clock, RunClock)
    return clock.until


class Clock:
    def __init__(self, case: Case, shares: Shares, cache: Cache, followed: set[str], record: Record) -> None:
        self._case, self._shares, self._cache, self._record = case, shares, cache, record
        self._left_behind = {character.id for character in case.world.characters} - followed
        # Only the plan can get up those who are down at the start.
        self.first_fallen = {character.id for character in case.world.characters if character.down}
        self._to_come: dict[bytes, Sequence[Command]] = {}
        self._none_due: dict[str, Distribution] = {}
        self._walk_count = 0
        self._interval: object = None
        self._walks: dict[object, WalkResult] = {}  # in that interval: characters who stand alike share one

    def to_come(self, table: Table, in_plan: bool) -> Sequence[Command]:
        """Every command that may yet be played."""
        key = encode(([entry.commands for entry in table.agenda], in_plan))
        if key not in self._to_come:
            self._to_come[key] = kept.foreseeable(
                self._case.game, table, self._case.commands if in_plan else ()
            )
        return self._to_come[key]

    def run(self, branches: list[Branch]) -> Work[list[Branch]]:
        """Branches of plays walk as one, whatever their agendas. None comes back from the horizon."""
        now, in_plan, until = branches[0].world.now, len(branches[0].tasks) > 1, min(map(until_of, branches))
        due = min((b.world.table.agenda[0].due for b in branches if b.world.table.agenda), default=until + 1)
        stop = min(until, due)
        if not self._shares.exact:
            # All the plays advance together, so that if work runs out we know how far it went.
            stop = min(stop, now + max(20 * MINUTE, (now - self._case.world.now) // 2))
        self._cache.budget.spend(_BRANCH_COST * len(branches))
        is_last = not in_plan and stop == until < due
        if stop == now and not is_last and not any(map(self._has_timers_due, branches)):
            return [self._wake(branch, []) for branch in branches]
        [pooled] = join(branches, self._shares) if branches[1:] else branches
        lists = [self.to_come(b.world.table, in_plan) for b in branches if in_plan or due <= until]
        to_come = [command for commands in {id(own): own for own in lists}.values() for command in commands]
        walks = yield from self._walk_all(pooled, Interval(now, stop, is_last), in_plan, to_come)
        interval = min((result.interval for result in walks.values()), key=lambda interval: interval.end)
        self._record.note(walks, self._shares, pooled.share, interval)
        if interval.is_last:
            return []
        living = {blank.id for blank in pooled.world.characters if not blank.dead}
        followed = [
            (id, distribution) for id, distribution in pooled.states.items() if id not in self._left_behind
        ]
        states = {id: walks[id].end if id in living else distribution for id, distribution in followed}
        calling = {id: sum([share for s, share in states[id].items() if s.status.calls]) for id in walks}
        later = []
        for branch in branches:
            calls = [
                Task(Calls(id)) for id, share in calling.items() if self._shares.both(share, branch.share)
            ]
            later.append(
                self._wake(
                    Branch(replace(branch.world, now=interval.end), states, branch.tasks, branch.share), calls
                )
            )
        return later

    def _has_timers_due(self, branch: Branch) -> bool:
        for id, distribution in branch.states.items():
            if self._none_due.get(id) is not distribution:
                if any(state.timers and state.timers[0][0] <= 0 for state in distribution):
                    return True
                self._none_due[id] = distribution
        return False

    def _wake(self, branch: Branch, calls: list[Task]) -> Branch:
        """At one instant, the characters' timers and their calls go first; then the agenda."""
        world = branch.world
        if calls:
            return replace(branch, tasks=(*calls, *branch.tasks))
        if world.table.agenda and world.table.agenda[0].due <= world.now:
            run = Run(self._case.game, world, TableDice())
            entry = agenda.take_first(run)
            tasks = whole_command(UNPLANNED, agenda.PlayEntry(entry), entry.number)
            return replace(branch, world=replace(world, table=run.table), tasks=(*tasks, *branch.tasks))
        is_over = len(branch.tasks) > 1 and until_of(branch) <= world.now
        return replace(branch, tasks=branch.tasks[1:]) if is_over else branch

    def _walk_all(
        self, branch: Branch, interval: Interval, in_plan: bool, to_come: Sequence[Command]
    ) -> Work[dict[str, WalkResult]]:
        """If one of them stops early, those who went further walk again, with the same dice."""
        game, world, case, walks = self._case.game, branch.world, self._case, dict[str, WalkResult]()
        blanks, rules = {blank.id: blank for blank in world.characters}, game.rules(world.table)
        walkers = [
            id for id in branch.states if id in case.subjects or self._is_followed(branch, blanks.get(id))
        ]
        self._walk_count += len(walkers)
        intervals = dict.fromkeys(walkers, interval)
        while late := [id for id in walkers if id not in walks or walks[id].interval != intervals[id]]:
            for id in late:
                distribution = distribution_of(branch, id, self._shares)
                distribution = (
                    distribution if _lives(blanks.get(id)) else _frozen(distribution, blanks.get(id))
                )
                classes = game.body_classes({state.status for state in distribution}, rules, to_come)
                setting = Setting(world.table.rules, classes, case.act and id in case.subjects, bool(to_come))
                may_rise, place = in_plan and id in self.first_fallen, walkers.index(id)
                # One who takes much of the work leaves too little for the others: better to know at once.
                is_rationed = self._shares.exact and interval.is_last and len(walkers) - place > 2
                with self._cache.budget.at_most(_MOST_FOR_ONE if is_rationed else 1):
                    result = yield from self._walk(distribution, setting, intervals[id], may_rise, place)
                walks[id] = result
                if result.interval.end < intervals[id].end or result.changes_others:
                    # Those who come after him in an instant that changes them have yet to be played.
                    cut = replace(result.interval, plays_end=not result.changes_others)
                    for position, other in enumerate(walkers):
                        if position > place or cut.end < intervals[other].end or intervals[other].is_last:
                            intervals[other] = cut if position > place else result.interval
                    intervals[id] = result.interval
        return walks

    def _is_followed(self, branch: Branch, blank: AnyCharacter | None) -> bool:
        if blank is None or blank.dead:
            return False
        if blank.id not in self._left_behind:
            return True
        if any(effect.ties for state in branch.states[blank.id] for effect in state.status.effects):
            raise Needed(blank.id)
        return False

    def _walk(
        self, distribution: Distribution, setting: Setting, interval: Interval, may_rise: bool, place: int
    ) -> Work[WalkResult]:
        if self._interval != interval or not self._shares.exact:
            self._interval, self._walks = interval, {}
        self._cache.budget.spend(_WALK_COST)
        if (key := (frozenset(distribution.items()), setting, may_rise)) not in self._walks:
            points, shares = self._record.points, self._shares.aside(self._walk_count - place)
            walk = Walk(self._cache.chain(setting), shares, interval, may_rise=may_rise)
            self._walks[key] = yield from walk.run(
                distribution, points[bisect_left(points, interval.start) :]
            )
        return self._walks[key]


def _lives(blank: AnyCharacter | None) -> bool:
    return blank is not None and not blank.dead


def _frozen(distribution: Distribution, blank: AnyCharacter | None) -> Distribution:
    """Someone dismissed counts as he left, and someone dead as down."""
    still: Distribution = {}
    for state, share in distribution.items():
        counted = State(state.status, (), replace(state.body, pv=0) if blank else state.body)
        still[counted] = still.get(counted, 0) + share
    return still
