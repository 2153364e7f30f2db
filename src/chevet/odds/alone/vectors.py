"""Long horizons: when the same situations keep coming back, probability flows through them as vectors.

A `turn` here is a time and a kind of node in one integer: the time, times the number of kinds, plus the kind.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np

from chevet.odds.alone.bodies import BODY_BITS
from chevet.odds.alone.chain import Chain
from chevet.odds.alone.graph import Graph
from chevet.odds.alone.matrix import FINAL, Indices, Matrix, Vector, split
from chevet.odds.alone.tally import FIT, History, Tally
from chevet.odds.budget import SLICE, Work
from chevet.odds.dice import NEGLIGIBLE

_INSTANT_COST, _EDGE_COST = 4, 0.005


class Move(NamedTuple):
    """What one instant does to the nodes of one kind.

    Its targets are the cells of one vector. Cell 0 gathers those who become fit, to time their recovery.
    """

    sources: Indices
    targets: Indices
    chances: Vector
    size: int
    reached: list[tuple[int, slice]]  # for each route: how many turns it takes, and its cells
    span: slice  # of its nodes
    cost: float


def _moves_along(matrix: Matrix) -> list[Move]:
    """The move of each kind of node."""
    [edges] = (matrix.route_of != FINAL).nonzero()
    sources, routes, chances = matrix.sources[edges], matrix.route_of[edges], matrix.chances[edges]
    kinds, counts = len(matrix.spans), np.bincount(routes, minlength=len(matrix.routes) + 1).tolist()
    reached: list[list[tuple[int, slice]]] = [[] for _ in range(kinds)]
    sizes, shifts = [1] * kinds, np.zeros(len(counts), np.intp)
    for (kind, other, wait), route in matrix.routes.items():
        if counts[route]:
            span = matrix.spans[other]
            cells = slice(sizes[kind], sizes[kind] + span.stop - span.start)
            reached[kind].append((wait * kinds + other - kind, cells))
            shifts[route], sizes[kind] = cells.start - span.start, cells.stop
    targets, moves, first = matrix.targets[edges] + shifts[routes], [], 0
    for kind, span in enumerate(matrix.spans):
        own = slice(first, first := int(sources.searchsorted(span.stop)))
        columns = [sources[own] - span.start, targets[own], chances[own]]
        recoveries = matrix.changes[FIT, span]
        if len(recovering := recoveries.nonzero()[0]):
            more = recovering, 0 * recovering, recoveries[recovering]
            columns = [np.concatenate(pair) for pair in zip(columns, more, strict=True)]
        cost = _INSTANT_COST + len(reached[kind]) + _EDGE_COST * (len(columns[0]) + sizes[kind])
        moves.append(Move(columns[0], columns[1], columns[2], sizes[kind], reached[kind], span, cost))
    return moves


class Flow:
    """Moves probability through the graph up to the horizon, and fills in the rest of `history`."""

    def __init__(self, graph: Graph, chain: Chain, history: History) -> None:
        self._chain, self._history = chain, history
        self._matrix = matrix = Matrix(graph, chain.bodies, [end.status for end in chain.instants.ends])
        self._moves = _moves_along(matrix)
        self._passed = np.zeros(len(matrix.keys))  # all the mass that has left each node
        self._gains: list[Vector] = []  # the change of the tally, up to each point
        self._due: dict[int, Vector] = {}  # by turn
        keys = [place.number << BODY_BITS | body for _, place, weights in graph.entries for body in weights]
        nodes = iter(matrix.find(keys).tolist())
        for time, place, weights in graph.entries:
            span = matrix.spans[kind := matrix.kind_of[place]]
            mass = self._due.setdefault(time * len(matrix.spans) + kind, np.zeros(span.stop - span.start))
            for share in weights.values():
                mass[next(nodes) - span.start] = share

    def run(self, tally: Tally, points: Sequence[int]) -> Work[None]:
        """From the present `tally`, through the `points` that are left. The last is the horizon."""
        while self._play(points):
            self._due = {turn: mass for turn, mass in self._due.items() if mass.sum() >= NEGLIGIBLE}
            yield
        self._history.tallies += (np.array(self._gains) + tally).tolist()
        self._note_ends()

    def _play(self, points: Sequence[int]) -> bool:
        """Play instants for one slice of work. False once the last point is passed."""
        moves, kinds, due, fit_changes = self._moves, len(self._moves), self._due, self._history.fit_changes
        queue, passed, spent = sorted(due), [self._passed[move.span] for move in moves], 0.0
        for point in points[len(self._gains) :]:
            too_late = (point + 1) * kinds
            while queue and queue[0] < too_late:
                mass = due.pop(turn := heappop(queue))
                sources, targets, chances, size, reached, _, cost = moves[kind := turn % kinds]
                passed[kind] += mass
                moved: Any = np.bincount(targets, mass[sources] * chances, size)
                if recovered := moved.item(0):
                    fit_changes[turn // kinds] += recovered
                for turns, cells in reached:
                    if (later := turn + turns) in due:
                        due[later] += moved[cells]
                    else:
                        due[later] = moved[cells]
                        heappush(queue, later)
                if (spent := spent + cost) > SLICE:
                    self._chain.budget.spend(spent)
                    return True
            self._gains.append(self._matrix.changes.dot(self._passed))
        self._chain.budget.spent += spent
        return False

    def _waiting(self) -> Vector:
        """The mass at each node."""
        waiting = np.zeros(len(self._passed))
        for turn, mass in self._due.items():
            waiting[self._moves[turn % len(self._moves)].span] += mass
        return waiting

    def _note_ends(self) -> None:
        """What takes a final edge is settled once, from all the mass that has passed."""
        matrix, history = self._matrix, self._history
        flowed = self._passed[matrix.sources] * matrix.chances * (matrix.route_of == FINAL)
        places, bodies = split(np.concatenate((matrix.keys, matrix.target_keys)))
        ended = np.concatenate((self._waiting(), flowed))
        by_place = np.bincount(places, ended).tolist()
        for status, chance in zip(matrix.statuses, by_place, strict=False):
            history.statuses[status] += chance
        by_body = np.bincount(bodies, ended).tolist()
        for body, chance in zip(self._chain.bodies.all, by_body, strict=False):
            if chance:
                history.bodies[body] += chance
