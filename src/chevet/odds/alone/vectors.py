"""The long haul: when the same situations keep coming back, probability flows through them as vectors."""

import heapq
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK
from chevet.odds.alone.chain import Chain
from chevet.odds.alone.graph import Graph
from chevet.odds.alone.matrix import Matrix, Vector
from chevet.odds.alone.tally import Tally, Walked
from chevet.odds.budget import SLICE, Work
from chevet.odds.shares import NEGLIGIBLE

_INSTANT_COST, _EDGE_COST, _LAYOUT_COST = 5, 0.005, 0.12


class Flow:
    """Fills in the rest of `walked`."""

    def __init__(self, graph: Graph, chain: Chain, walked: Walked) -> None:
        self._chain, self._walked = chain, walked
        self._matrix = matrix = Matrix(graph, chain.bodies, [end.bearing for end in chain.instants.ends])
        chain.budget.spend(_LAYOUT_COST * len(matrix.sources))
        self._passed = np.zeros(len(matrix.keys))  # all the mass that has left each node
        self._stopped = np.zeros(len(matrix.keys))  # and that which never will
        self._moves = [
            (m, self._passed[m.span], _INSTANT_COST + len(m.reached) + _EDGE_COST * (len(m.targets) + m.size))
            for m in matrix.moves()
        ]
        self._gains: list[Vector] = []  # the change of the tally, up to each point
        self._due: dict[tuple[int, int], NDArray[Any]] = {}  # by time and kind
        for time, place, crowd in graph.entries:
            span = matrix.spans[kind := matrix.kind_of[place]]
            ranks = matrix.find([place.number << BODY_BITS | body for body in crowd]) - span.start
            self._due.setdefault((time, kind), np.zeros(span.stop - span.start))[ranks] = list(crowd.values())

    def run(self, tally: Tally, points: Sequence[int]) -> Work[None]:
        """From the present `tally`, through the `points` that are left. The last is the horizon."""
        while self._play(points):
            self._stop([key for key, mass in self._due.items() if mass.sum() < NEGLIGIBLE])
            if self._chain.budget.ends_slice():
                yield
        self._stop(list(self._due))
        self._walked.tallies += (np.array(self._gains) + tally).tolist()
        self._note_ends()

    def _stop(self, keys: list[tuple[int, int]]) -> None:
        for key in keys:
            self._stopped[self._moves[key[1]][0].span] += self._due.pop(key)

    def _play(self, points: Sequence[int]) -> bool:
        """Play instants for a slice of work. False once the last point is passed."""
        moves, due, fit_changes = self._moves, self._due, self._walked.fit_changes
        queue, spent = sorted(due), 0.0
        for point in points[len(self._gains) :]:
            while queue and queue[0][0] <= point:
                now, kind = key = heapq.heappop(queue)
                mass, (move, passed, cost) = due.pop(key), moves[kind]
                passed += mass
                weights = mass[move.sources]
                weights *= move.chances
                moved = np.bincount(move.targets, weights, move.size)
                if recovered := moved.item(0):
                    fit_changes[now] += recovered
                for other, wait, cells in move.reached:
                    if (key := (now + wait, other)) in due:
                        due[key] += moved[cells]
                    else:
                        due[key] = moved[cells]
                        heapq.heappush(queue, key)
                if (spent := spent + cost) > SLICE:
                    self._chain.budget.spend(spent)
                    return True
            self._gains.append(self._matrix.changes.dot(self._passed))
        self._chain.budget.spent += spent
        return False

    def _note_ends(self) -> None:
        """What takes a final edge is settled once, from all the mass that has passed."""
        matrix, walked = self._matrix, self._walked
        keys = np.concatenate((matrix.keys, matrix.target_keys))
        ended = np.concatenate((self._stopped, self._passed[matrix.sources] * matrix.chances * matrix.is_final))
        for bearing, chance in zip(matrix.bearings, np.bincount(keys >> BODY_BITS, ended).tolist(), strict=False):
            walked.bearings[bearing] += chance
        by_body = np.bincount(keys & BODY_MASK, ended).tolist()
        for body, chance in zip(self._chain.bodies.all, by_body, strict=False):
            if chance:
                walked.bodies[body] += chance
