"""The sums over all the rows that an answer is read from."""

import numpy as np

from chevet.core.refusal import Refusal
from chevet.odds.alone.tally import DEAD, DOWN, EVER_OUT, FIT, PV, History
from chevet.odds.arrays.nodes import Floats, Indices, Nodes
from chevet.odds.case import COUNTED, Case, Record
from chevet.odds.together.tasks import UNPLANNED

_POINT_COST, _CELL_COST, _END_COST = 100, 0.1, 2


class Totals:
    def __init__(self, case: Case) -> None:
        self._case, self._points, self._standing = case, case.points(), np.array(case.must_recover())
        points, subjects = len(self._points), len(case.subjects)
        self._tallies = np.zeros((points, subjects, PV + 1 + len(case.game.burdens)))
        self._group, self._counts = np.zeros((points, 4)), np.zeros((len(COUNTED), points, subjects + 1))
        self._ends = [History() for _ in case.subjects]
        self.weight = 0.0
        # The plan's commands, by their place in it.
        self.accepted, self.refused = {UNPLANNED}, dict[int, Refusal]()

    def count(self, place: int, nodes: Nodes, counted: Indices, played: Indices, weights: Floats) -> None:
        """Add the rows to point number `place`. In `counted`, the fallen have the node at which they fell."""
        nodes.cache.budget.spend(_POINT_COST + _CELL_COST * counted.size)
        tallies = nodes.tallies(counted)
        tallies[..., DEAD] = nodes.ask(DEAD, lambda state: state.status.is_dead).holds(played)
        self._tallies[place] += np.einsum("r,rsf->sf", weights, tallies)
        sums = np.einsum("rsf->rf", tallies).astype(np.intp)
        all_fit = tallies[:, self._standing, FIT].all(axis=1)
        self._group[place] += [*(weights @ (sums[:, [DOWN, EVER_OUT, DEAD]] > 0)), weights[all_fit].sum()]
        for counts, column in zip(self._counts, COUNTED.values(), strict=True):
            counts[place] += np.bincount(sums[:, column], weights, counts.shape[1])
        if place == len(self._points) - 1:
            self.weight += float(weights.sum())
            for end, column in zip(self._ends, counted.T, strict=True):
                found, which = np.unique(column, return_inverse=True)
                nodes.cache.budget.spent += _END_COST * len(found)
                for node, weight in zip(found.tolist(), np.bincount(which, weights).tolist(), strict=True):
                    state = nodes.state(node, 0)
                    end.statuses[state.status] += weight
                    end.bodies[state.body] += weight

    def add(self, other: "Totals") -> None:
        self._tallies += other._tallies
        self._group += other._group
        self._counts += other._counts
        self.weight += other.weight
        self.accepted, self.refused = self.accepted | other.accepted, other.refused | self.refused
        for mine, theirs in zip(self._ends, other._ends, strict=True):
            for status, weight in theirs.statuses.items():
                mine.statuses[status] += weight
            for body, weight in theirs.bodies.items():
                mine.bodies[body] += weight

    def check_plan(self) -> None:
        """A command that some outcomes allow is skipped in the others. One that none allows is refused."""
        for number in sorted(self.refused.keys() - self.accepted):
            raise self.refused[number]

    def record(self, *, is_exact: bool) -> Record:
        """Full health is timed only to the points of the curves."""
        histories, scale = [History() for _ in self._ends], 1 / self.weight
        for history, end, tallies in zip(
            histories, self._ends, self._tallies.swapaxes(0, 1) * scale, strict=True
        ):
            history.tallies = tallies.tolist()
            history.fit_changes = dict(
                zip(self._points, np.diff(tallies[:, FIT], prepend=0).tolist(), strict=True)
            )
            history.statuses = {status: weight * scale for status, weight in end.statuses.items()}
            history.bodies = {body: weight * scale for body, weight in end.bodies.items()}
        plays = None if is_exact else round(self.weight)
        return Record(histories, plays, (self._group * scale).tolist(), (self._counts * scale).tolist())
