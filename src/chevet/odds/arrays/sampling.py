"""Playing a case a thousand times, in batches; or following all its branches, if they are few."""

import numpy as np

from chevet.core.job import Job
from chevet.core.notation.clock import HOUR
from chevet.core.play import kept
from chevet.odds.arrays.characters import Characters
from chevet.odds.arrays.future import Future
from chevet.odds.arrays.nodes import MOST_NODES, Nodes
from chevet.odds.arrays.plain import PlainPlay
from chevet.odds.arrays.rows import MOST_CELLS, Branches, Plays
from chevet.odds.arrays.totals import Totals
from chevet.odds.budget import OverBudget
from chevet.odds.cache import Cache
from chevet.odds.case import FIRST_PLAYS, Case, Record
from chevet.odds.together.trial import Boards, Inexpressible, NotFollowed

# After this much work, what goes on turn by turn is given up if it could not be finished at that pace.
_PROBE = 300_000
# A case goes on turn by turn once it has had more instants than one fight, plus so many for each hour.
_BURST, _HOURLY = 250, 20
_RESTARTS = 3


class Sampler:
    def __init__(self, case: Case, cache: Cache) -> None:
        self._case, self._cache, self._followed = case, cache, case.followed()
        self._to_come = kept.foreseeable(case.game, case.world.table, case.commands)
        self._agenda = cache.agenda(case.world.table, self._to_come)
        self._nodes, self._totals = Nodes(cache, self._to_come, self._agenda), Totals(case)
        self._size, self._is_plain, self._restarts = FIRST_PLAYS, False, 0
        self.plays = 0
        self.reached = 0  # the most seconds that a batch has covered

    def exact(self) -> Job[Record]:
        totals = yield from self._run(None)
        totals.check_plan()
        return totals.record(is_exact=True)

    def record(self) -> Record:
        return self._totals.record(is_exact=False)

    def batch(self, wanted: int) -> Job[None]:
        """Some more of the `wanted` plays. Their number depends on the case alone, and so does the answer."""
        size, known = min(self._size, wanted - self.plays), len(self._nodes.all)
        try:
            totals = yield from (
                self._play_plainly(size, wanted) if self._is_plain else self._run(size, wanted)
            )
        except (Inexpressible, OverBudget, RecursionError):
            if self._is_plain:
                raise OverBudget from None
            self._is_plain, self._size = True, FIRST_PLAYS
            self._nodes = Nodes(self._cache, self._to_come, self._agenda)
            return (yield from self.batch(wanted))
        self._totals.add(totals)
        self.plays += size
        if self.plays == wanted:
            self._totals.check_plan()
        room = size * (MOST_NODES // 2) // max(1, len(self._nodes.all) - known)
        self._size = max(FIRST_PLAYS, min(room, MOST_CELLS // len(self._case.world.characters)))
        if len(self._nodes.all) > MOST_NODES // 2:
            has_calls, self._nodes = self._nodes.has_calls, Nodes(self._cache, self._to_come, self._agenda)
            self._nodes.has_calls = has_calls

    def _run(self, size: int | None, wanted: int = 0) -> Job[Totals]:
        case, budget = self._case, self._cache.budget
        while True:
            rows, began = Branches() if size is None else Plays(size, self.plays), budget.spent
            characters = Characters(
                case, self._nodes, Boards(self._cache, self._agenda), rows, self._followed
            )
            future = Future(case, characters, totals := Totals(case))
            try:
                for _ in future.run():
                    seconds = future.now - case.world.now
                    self.reached = max(self.reached, seconds * bool(size))
                    done = (size or 0) * seconds / max(1, case.seconds)
                    if size and not self.plays and future.instants > _BURST + _HOURLY * seconds / HOUR:
                        # Later batches are larger, so each of their plays costs less.
                        self._look_ahead(budget.spent - began, 4 * done / wanted)
                    yield (self.plays + done) / (wanted or 1)
                return totals
            except NotFollowed as needed:
                self._restarts += 1
                self._followed.update(needed.ids if self._restarts < _RESTARTS else characters.ids)

    def _look_ahead(self, spent: float, share: float) -> None:
        """Give up early if, at `spent` for this share of the work, the budget will not last."""
        if spent > _PROBE and spent > share * self._cache.budget.left:
            raise OverBudget

    def _play_plainly(self, size: int, wanted: int) -> Job[Totals]:
        case, budget, plays, began = self._case, self._cache.budget, [], self._cache.budget.spent
        totals = Totals(case)
        for number in range(size):
            plays.append(play := PlainPlay(case, self._nodes, totals, self.plays + number))
            for _ in play.play():
                done = number + (play.now - case.world.now) / max(1, case.seconds)
                self._look_ahead(budget.spent - began, done / (wanted - self.plays))
                self.reached = max(self.reached, int(done * case.seconds / FIRST_PLAYS))
                yield (self.plays + done) / wanted
        counted = np.array([play.counted for play in plays], np.intp)
        for place in range(counted.shape[1]):
            totals.count(place, self._nodes, counted[:, place], counted[:, place], np.ones(size))
            yield (self.plays + size) / wanted
        return totals
