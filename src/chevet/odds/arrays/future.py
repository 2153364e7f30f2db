"""From the present to the horizon, in all the rows: the plan, the agenda, and the clock between them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.play.dispatch import Cue
from chevet.core.play.run import Task
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal
from chevet.effects.model.commands import Epidemic
from chevet.odds.alone.chain import FOREVER
from chevet.odds.alone.states import STAND_IN
from chevet.odds.arrays import meetings
from chevet.odds.arrays.characters import CALL_COST, CELL_COST, Characters
from chevet.odds.arrays.nodes import Indices, Mask, grouped
from chevet.odds.arrays.reading import RowReader
from chevet.odds.arrays.rows import MAY_RISE, STANDING
from chevet.odds.arrays.totals import Totals
from chevet.odds.budget import Work
from chevet.odds.case import Case
from chevet.odds.together import tasks
from chevet.odds.together.solo import NewHelper, NotSolo, Solo
from chevet.odds.together.tasks import Begin, Each, End, Meetings, PlanOver, Refused
from chevet.odds.together.trial import Board, Inexpressible, NotFollowed, Trial

_TASK_COST = 25
# Past this many that no row uses, boards and stacks are forgotten: each day makes new ones.
_MOST_STALE = 2_000


class Stack(Struct, eq=False):
    """The tasks that some rows have left to do. Equal ones are interned, so those rows can go on together."""

    task: Task
    rest: "Stack"
    depth: int
    number: int
    entry: int  # of the agenda, if the command under way comes from there


class Future:
    def __init__(self, case: Case, characters: Characters, totals: Totals) -> None:
        self._case, self._characters, self._totals = case, characters, totals
        self._rows, self._boards, self._budget = characters.rows, characters.boards, characters.budget
        self._stacks: dict[tuple[bytes, int], Stack] = {}
        self._numbers = count()
        self._clocks: dict[Stack, int] = {}  # numbered, for `Rows.clock`
        # The rows that have tasks to play, by the depth of their stack.
        self._waiting: dict[int, dict[Stack, list[Indices]]] = defaultdict(lambda: defaultdict(list))
        # Once a timer may leave a task to the table, nobody may run ahead of the others in his row.
        self._in_step = characters.nodes.has_calls or self._rows.is_exact
        self.now, self.instants = case.world.now, 0

    def run(self) -> Work[None]:
        everyone, points = np.arange(len(self._rows.now)), self._case.points()
        self._rows.cells.board[:] = self._boards.first(self._case.world).number
        self._put(everyone, tasks.of_plan(self._case), Stack(Task(PlanOver()), None, 0, -1, 0))  # type: ignore[arg-type]
        for place, point in enumerate(points):
            while self._waiting or (yield from self._run_clock(point)):
                yield from self._play_tasks()
            characters, columns = (
                self._characters,
                [self._characters.columns[id] for id in self._case.subjects],
            )
            played = self._rows.cells.nodes[:, columns]
            self._totals.count(
                place, characters.nodes, characters.counted(columns), played, self._rows.weights
            )
            yield

    def _put(self, rows: Indices, followers: Sequence[Task], stack: Stack) -> None:
        for task in reversed(followers):
            if (known := self._stacks.get(key := (tasks.encode(task), stack.number))) is None:
                entry = task.command.entry if type(task.command) is End else stack.entry
                known = self._stacks[key] = Stack(task, stack, stack.depth + 1, next(self._numbers), entry)
            stack = known
        if len(rows):
            self._waiting[stack.depth][stack].append(rows)

    def _play_tasks(self) -> Work[None]:
        """Those with the most to do go first, so that the others wait and may be joined by them."""
        while self._waiting:
            for stack, parts in self._waiting.pop(max(self._waiting)).items():
                yield from self._play(np.concatenate(parts), stack)
                self._budget.spend(_TASK_COST)
                if self._budget.ends_slice():
                    yield

    def _play(self, rows: Indices, stack: Stack) -> Work[None]:
        command, every = stack.task.command, self._rows
        if type(command) is RunClock:
            every.clock[rows], every.saved.board[rows] = self._clocks.setdefault(stack, len(self._clocks)), -1
            if command.until > self._case.horizon and stack.rest.depth:
                self._totals.accepted.add(_end_of(stack)[0].number)
        elif type(command) is Begin:
            every.copy(rows, every.cells, every.saved)
            self._put(rows, (), stack.rest)
        elif type(command) is End:
            self._totals.accepted.add(command.number)
            self._put(rows, (), stack.rest)
        elif type(command) is Refused:
            self._go_back(rows, stack, Refusal(command.code, **command.params))
        elif isinstance(command, Each | Meetings | PlanOver):
            boards = self._boards.all
            for _, some in grouped(rows, np.asarray(self._boards.contexts)[every.cells.board[rows]]):
                board = boards[every.cells.board[some[0]]]
                if isinstance(command, PlanOver):
                    self._end_plan(some, board, stack)
                elif isinstance(command, Meetings):
                    yield from self._mingle(some, board, command, stack)
                else:
                    yield from self._play_each(some, board, command, stack)
        else:
            for (number, now), some in grouped(rows, every.cells.board[rows], every.now[rows]):
                yield from self._play_for_all(some, self._boards.all[number], now, stack)

    def _go_back(self, rows: Indices, stack: Stack, refusal: Refusal) -> None:
        """A refused command changes nothing, unless it has already run the clock."""
        every, (end, rest) = self._rows, _end_of(stack)
        self._totals.refused.setdefault(end.number, refusal)
        every.copy(rows[every.saved.board[rows] >= 0], every.saved, every.cells)
        self._put(rows, (), rest)

    def _end_plan(self, rows: Indices, board: Board, stack: Stack) -> None:
        cells, down = self._rows.cells, np.asarray(self._characters.nodes.down)[self._rows.cells.nodes[rows]]
        fell = np.where(down, cells.nodes[rows], STANDING)
        cells.fell[rows] = np.where(cells.fell[rows] == MAY_RISE, fell, cells.fell[rows])
        names = [name for id, name in board.roster if id in self._case.subjects]
        self._put(rows, tasks.after_plan(self._case, names, in_combat=bool(board.table.combat)), stack.rest)

    def _play_for_all(self, rows: Indices, board: Board, now: int, stack: Stack) -> Work[None]:
        reader = RowReader(self._characters, rows)
        while reader.waiting:
            reader.begin()
            trial = Trial(self._boards, board, now, reader, stack.entry)
            try:
                followers = trial.play(stack.task)
            except Refusal as refusal:
                self._go_back(reader.rows, stack, refusal)
            else:
                after = trial.board()
                for id, state in trial.changes():
                    self._characters.put(reader.rows, id, state, after.rules)
                if after is not board:
                    self._change_board(reader.rows, board, after, stack.task)
                self._put(reader.rows, tasks.gathered(self._case.game, followers), stack.rest)
            if self._budget.ends_slice():
                yield

    def _change_board(self, rows: Indices, before: Board, after: Board, task: Task) -> None:
        characters, cells = self._characters, self._rows.cells
        cells.board[rows] = after.number
        for id in (
            dict(before.roster).keys() - dict(after.roster) if after.roster is not before.roster else ()
        ):
            column = characters.columns[id]
            cells.fell[rows, column], cells.due[rows, column] = characters.counted([column])[rows, 0], FOREVER
        if isinstance(task.command, Epidemic) and after.table.entries > before.table.entries:
            # Those who got over it before this epidemic began would pass for immune.
            had = characters.nodes.ask(Epidemic, lambda state: bool(state.status.background.had))
            if had.holds(cells.nodes[rows]).any():
                raise Inexpressible
        for id, _ in after.roster if after.rules is not before.rules else ():
            if id not in characters.strangers:
                column = characters.columns[id]
                for key, some in grouped(rows, cells.nodes[rows, column], characters.waits(rows, column)):
                    characters.put(some, id, characters.nodes.state(*key), after.rules)

    def _mingle(self, rows: Indices, board: Board, task: Meetings, stack: Stack) -> Work[None]:
        exposure = self._case.game.plain_apply(STAND_IN, task.epidemic.id, secret=task.epidemic.secret)
        try:
            rows, ids, met = meetings.exposed(self._characters, rows, board, task)
            each = Each(Task(exposure, STAND_IN))
            yield from self._apply(rows, board, each, ids, met, stack.rest)
        except NotSolo:
            raise Inexpressible from None

    def _play_each(self, rows: Indices, board: Board, each: Each, stack: Stack) -> Work[None]:
        try:
            if each.whole:
                ids, mask = self._characters.named(rows, board, each.who)
            else:
                by_name = {name: id for id, name in board.roster}
                ids = [by_name[name] for name in each.names if name in by_name]
                mask = np.ones((len(rows), len(ids)), bool)
            yield from self._apply(rows, board, each, ids, mask, stack.rest)
        except NotSolo:
            self._put(rows, each.one_by_one(), stack.rest)

    def _apply(
        self, rows: Indices, board: Board, each: Each, ids: list[str], mask: Mask, rest: Stack
    ) -> Work[None]:
        """Play the task on those of `ids` whom the mask marks in each row."""
        characters, job, dice = self._characters, Solo(self._boards, board, each), None
        characters.need([ids[place] for place in np.flatnonzero(mask.any(axis=0)).tolist()])
        columns, (at, places) = np.array([characters.columns[id] for id in ids], np.intp), mask.nonzero()
        while dice is None and len(at):
            try:
                dice = yield from characters.dice_of(job, board.rules, rows[at], columns[places])
            except NewHelper:
                continue
        if dice is None or dice.max() < 0:
            if each.whole and type(each.whole) is not Cue:
                raise NotSolo  # so that it is refused in its own words
            return self._put(rows, (), rest)
        chosen = np.flatnonzero(dice >= 0)
        if self._rows.is_exact:
            chosen = chosen[np.unique(at[chosen], return_index=True)[1]]
        at, targets, known = at[chosen], columns[places[chosen]], len(self._rows.now)
        # A helper who is also a target may change, and with him the outcomes for those who come after.
        stops = self._rows.is_exact or characters.among(targets, job.helpers)
        cut = characters.step(rows[at], targets, dice[chosen], self._rows.now[rows[at]], stops)
        position = np.full(known, -1, np.intp)
        position[rows] = np.arange(len(rows))
        names, left = dict(board.roster), defaultdict[tuple[int, int, bytes], list[int]](list)
        for row, column, followers, source in zip(*[part.tolist() for part in cut], strict=True):
            left[column, followers, mask[position[source]].tobytes()].append(row)
        position[cut[3]] = -1
        self._put(rows[position[rows] >= 0], (), rest)
        self._budget.spend(len(cut[0]) + _TASK_COST * len(left))
        for (column, followers, marks), some in left.items():
            place = ids.index(id := characters.ids[column]) + 1
            others = [names[other] for other, mark in zip(ids[place:], marks[place:], strict=True) if mark]
            own = tasks.gathered(self._case.game, tasks.renamed(characters.tasks(followers), names[id]))
            later = [Task(replace(each, names=tuple(others), who=(), whole=None))] * bool(others)
            self._put(np.array(some, np.intp), [*own, *later], rest)
        return None

    def _run_clock(self, point: int) -> Work[bool]:
        """Run until some row has tasks to play. False if `point` is reached first."""
        every, clocks, boards = self._rows, list(self._clocks), self._boards.all
        every.merge()
        cells = every.cells
        numbers, which = np.unique(cells.board, return_inverse=True)
        due = np.array(
            [self._case.next_entry(boards[number].table) for number in numbers.tolist()], np.int64
        )[which]
        until = np.array([_until(clock) for clock in clocks], np.int64)[every.clock]
        self._budget.spend(2 * CALL_COST + len(numbers) + CELL_COST * cells.due.size / 20)
        if len(boards) > len(numbers) + _MOST_STALE:
            self._boards.keep_only(numbers.tolist())
            boards, cells.board[:], self._stacks = self._boards.all, which, {}
        ends = np.minimum(due, until)
        if ends.min() > self._case.horizon and not (
            self._characters.nodes.has_calls or self._boards.cache.can_kill
        ):
            cells.due[cells.fell >= 0] = FOREVER  # nobody will look at the fallen again
        self.now = stop = min(point, int(ends.min()))
        if (yield from (self._instants_in_step if self._in_step else self._instants)(stop)):
            return True
        ready = np.flatnonzero(ends <= stop)
        every.now[ready] = stop
        for (number, clock, has_entry), rows in (
            grouped(ready, cells.board[ready], every.clock[ready], due[ready] <= stop) if len(ready) else ()
        ):
            if has_entry:
                board, followers = self._boards.first_entry(boards[number])
                cells.board[rows] = board.number
                self._put(rows, followers, clocks[clock])
            else:
                self._put(rows, (), clocks[clock].rest)
        return bool(len(ready))

    def _instants(self, stop: int) -> Work[bool]:
        """Each character goes at his own pace."""
        characters, cells = self._characters, self._rows.cells
        flat = np.flatnonzero(cells.due <= stop)
        while len(flat):
            due = cells.due.reshape(-1)[flat]
            self.now, self.instants = int(due.min()), self.instants + 1
            dice = yield from characters.nodes.next_instant(cells.nodes.reshape(-1)[flat], due, stop)
            if characters.nodes.has_calls:
                raise NotFollowed  # to start again, in step
            characters.step(*np.divmod(flat, len(characters.ids)), dice, due, stops=False)
            flat = flat[cells.due.reshape(-1)[flat] <= stop]
            if self._budget.ends_slice():
                yield
        return False

    def _instants_in_step(self, stop: int) -> Work[bool]:
        """Each row plays its earliest instant, until it has tasks to play. True if there is more to do."""
        characters, every, clocks = self._characters, self._rows, list(self._clocks)
        rows = np.arange(len(every.now))
        while len(rows := rows[(first := (due := every.cells.due[rows]).min(axis=1)) <= stop]):
            due, first = due[first <= stop], first[first <= stop]
            at, columns = (
                (np.arange(len(rows)), due.argmin(axis=1))
                if every.is_exact
                else (due == first[:, None]).nonzero()
            )
            every.now[rows], self.now, self.instants = first, int(first.min()), self.instants + 1
            self._budget.spend(CALL_COST + CELL_COST * due.size / 10)
            dice = yield from characters.nodes.next_instant(
                every.cells.nodes[rows[at], columns], first[at], stop
            )
            cut, columns, followers, _ = characters.step(rows[at], columns, dice, first[at], stops=False)
            keys = (columns, followers, every.clock[cut], every.cells.board[cut])
            for (column, number, clock, board), some in grouped(cut, *keys) if len(cut) else ():
                name = dict(self._boards.all[board].roster)[characters.ids[column]]
                calls = tasks.renamed(characters.tasks(number), name)
                self._put(
                    some,
                    [t for call in calls for t in tasks.whole_command(self._case.game, call.command)],
                    clocks[clock],
                )
            if every.is_exact:
                return True
            rows = np.setdiff1d(rows, cut, assume_unique=True) if len(cut) else rows
            if self._budget.ends_slice():
                yield
        return bool(self._waiting)


def _until(clock: Stack) -> int:
    assert isinstance(clock.task.command, RunClock)
    return clock.task.command.until


def _end_of(stack: Stack) -> tuple[End, Stack]:
    """The `End` task of the command under way, and the tasks that follow it."""
    while not isinstance(end := stack.task.command, End):
        stack = stack.rest
    return end, stack.rest
