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
from chevet.odds.alone.snapshots import Snapshot, Spread
from chevet.odds.alone.tally import Stretch, Walked
from chevet.odds.alone.walk import Walk
from chevet.odds.budget import Work
from chevet.odds.case import Case, Record
from chevet.odds.shares import Shares
from chevet.odds.together.branches import Branch, join, spread_of
from chevet.odds.together.memory import Memory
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
    def __init__(
        self, case: Case, shares: Shares, memory: Memory, followed: set[str], record: Record
    ) -> None:
        self._case, self._shares, self._memory, self._record = case, shares, memory, record
        self._left_behind = {character.id for character in case.world.characters} - followed
        # Only the plan can get up those who are down at the start.
        self.first_fallen = {character.id for character in case.world.characters if character.down}
        self._to_come: dict[bytes, Sequence[Command]] = {}
        self._none_due: dict[str, Spread] = {}
        self._walk_count = 0
        self._stretch: object = None
        self._walks: dict[object, Walked] = {}  # in that stretch: characters who stand alike share one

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
        self._memory.budget.spend(_BRANCH_COST * len(branches))
        is_last = not in_plan and stop == until < due
        if stop == now and not is_last and not any(map(self._has_timers_due, branches)):
            return [self._wake(branch, []) for branch in branches]
        [pooled] = join(branches, self._shares) if branches[1:] else branches
        lists = [self.to_come(b.world.table, in_plan) for b in branches if in_plan or due <= until]
        to_come = [command for commands in {id(own): own for own in lists}.values() for command in commands]
        walks = yield from self._walk_all(pooled, Stretch(now, stop, is_last), in_plan, to_come)
        stretch = min((walked.stretch for walked in walks.values()), key=lambda stretch: stretch.end)
        self._record.note(walks, self._shares, pooled.share, stretch)
        if stretch.is_last:
            return []
        living = {blank.id for blank in pooled.world.characters if not blank.dead}
        followed = [(id, spread) for id, spread in pooled.cast.items() if id not in self._left_behind]
        cast = {id: walks[id].end if id in living else spread for id, spread in followed}
        calling = {id: sum([share for s, share in cast[id].items() if s.bearing.calls]) for id in walks}
        later = []
        for branch in branches:
            calls = [
                Task(Calls(id)) for id, share in calling.items() if self._shares.both(share, branch.share)
            ]
            later.append(
                self._wake(
                    Branch(replace(branch.world, now=stretch.end), cast, branch.tasks, branch.share), calls
                )
            )
        return later

    def _has_timers_due(self, branch: Branch) -> bool:
        for id, spread in branch.cast.items():
            if self._none_due.get(id) is not spread:
                if any(snapshot.timers and snapshot.timers[0][0] <= 0 for snapshot in spread):
                    return True
                self._none_due[id] = spread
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
        self, branch: Branch, stretch: Stretch, in_plan: bool, to_come: Sequence[Command]
    ) -> Work[dict[str, Walked]]:
        """If one of them stops early, those who went further walk again, with the same dice."""
        game, world, case, walks = self._case.game, branch.world, self._case, dict[str, Walked]()
        blanks, rules = {blank.id: blank for blank in world.characters}, game.rules(world.table)
        walkers = [
            id for id in branch.cast if id in case.subjects or self._is_followed(branch, blanks.get(id))
        ]
        self._walk_count += len(walkers)
        stretches = dict.fromkeys(walkers, stretch)
        while late := [id for id in walkers if id not in walks or walks[id].stretch != stretches[id]]:
            for id in late:
                spread = spread_of(branch, id, self._shares)
                spread = spread if _lives(blanks.get(id)) else _stilled(spread, blanks.get(id))
                classes = game.body_classes({snapshot.bearing for snapshot in spread}, rules, to_come)
                setting = Setting(world.table.rules, classes, case.act and id in case.subjects, bool(to_come))
                may_rise, place = in_plan and id in self.first_fallen, walkers.index(id)
                # One who takes much of the work leaves too little for the others: better to know at once.
                is_rationed = self._shares.exact and stretch.is_last and len(walkers) - place > 2
                with self._memory.budget.at_most(_MOST_FOR_ONE if is_rationed else 1):
                    walked = yield from self._walk(spread, setting, stretches[id], may_rise, place)
                walks[id] = walked
                if walked.stretch.end < stretches[id].end or walked.changes_others:
                    # Those who come after him in an instant that changes them have yet to be played.
                    cut = replace(walked.stretch, plays_end=not walked.changes_others)
                    for position, other in enumerate(walkers):
                        if position > place or cut.end < stretches[other].end or stretches[other].is_last:
                            stretches[other] = cut if position > place else walked.stretch
                    stretches[id] = walked.stretch
        return walks

    def _is_followed(self, branch: Branch, blank: AnyCharacter | None) -> bool:
        if blank is None or blank.dead:
            return False
        if blank.id not in self._left_behind:
            return True
        if any(effect.ties for snapshot in branch.cast[blank.id] for effect in snapshot.bearing.effects):
            raise Needed(blank.id)
        return False

    def _walk(
        self, spread: Spread, setting: Setting, stretch: Stretch, may_rise: bool, place: int
    ) -> Work[Walked]:
        if self._stretch != stretch or not self._shares.exact:
            self._stretch, self._walks = stretch, {}
        self._memory.budget.spend(_WALK_COST)
        if (key := (frozenset(spread.items()), setting, may_rise)) not in self._walks:
            points, shares = self._record.points, self._shares.aside(self._walk_count - place)
            walk = Walk(self._memory.chain(setting), shares, stretch, may_rise=may_rise)
            self._walks[key] = yield from walk.run(spread, points[bisect_left(points, stretch.start) :])
        return self._walks[key]


def _lives(blank: AnyCharacter | None) -> bool:
    return blank is not None and not blank.dead


def _stilled(spread: Spread, blank: AnyCharacter | None) -> Spread:
    """Someone dismissed counts as he left, and someone dead as down."""
    still: Spread = {}
    for snapshot, share in spread.items():
        counted = Snapshot(snapshot.bearing, (), replace(snapshot.body, pv=0) if blank else snapshot.body)
        still[counted] = still.get(counted, 0) + share
    return still
