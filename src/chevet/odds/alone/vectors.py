"""The long haul: when the same situations keep coming back, probability flows through them as vectors."""

import heapq
from collections.abc import Sequence
from itertools import chain as chained
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chevet.odds.alone.chain import Chain
from chevet.odds.alone.graph import Edges, Graph
from chevet.odds.alone.snapshots import Bearing
from chevet.odds.alone.tally import FIT, Crowd, Tally, Walked
from chevet.odds.budget import Work
from chevet.odds.shares import NEGLIGIBLE

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]
_INSTANT_COST, _EDGE_COST = 8, 0.008


def _indices(numbers: list[int]) -> Indices:
    return np.fromiter(numbers, np.intp, len(numbers))


def _tallies(graph: Graph, chain: Chain) -> Vector:
    """A row for each figure, and a column for each node."""
    nodes = _indices(list(chained.from_iterable(map(dict.values, graph.places.values()))))
    bodies = _indices(list(chained.from_iterable(graph.places.values())))
    bearings = [place[0].bearing for place in graph.places]
    traits = np.array([(bool(b.is_out), bool(b.was_out), b.is_clear) for b in bearings])
    is_out, was_out, is_clear = traits.repeat(list(map(len, graph.places.values())), axis=0).T
    figures = np.array(chain.bodies.figures)[:, bodies]
    is_whole = np.zeros(len(chain.bodies.all), bool)
    is_whole[list(chain.bodies.fit)] = True
    down = figures[0] <= 0
    rows = (down, down | is_out, down | was_out, is_clear & ~down, is_clear & is_whole[bodies], *figures)
    tallies = np.empty((len(rows), graph.size))
    tallies[:, nodes] = rows
    return tallies


class _Layout:
    """Nodes by kind, all those of one kind being due together. The last kind never moves."""

    def __init__(self, graph: Graph) -> None:
        self.waits = [wait for wait, _ in graph.edges]
        self.sources = [_indices(edges.sources) for edges in graph.edges.values()]
        self.kinds = np.full(graph.size, len(self.waits))
        for kind, sources in enumerate(self.sources):
            self.kinds[sources] = kind
        order, self.sizes = np.argsort(self.kinds, kind="stable"), np.bincount(self.kinds)
        ends = self.sizes.cumsum()
        self.nodes = [
            order[end - size : end] for size, end in zip(self.sizes.tolist(), ends.tolist(), strict=True)
        ]
        self.ranks = np.empty_like(order)  # of each node among its kind
        self.ranks[order] = np.arange(graph.size) - (ends - self.sizes).repeat(self.sizes)


class _Move:
    """What an instant does to the nodes of one kind."""

    def __init__(self, layout: _Layout, kind: int, edges: Edges, tallies: Vector) -> None:
        sources, targets, size = layout.sources[kind], _indices(edges.targets), len(layout.nodes[kind])
        ranks, chances, kinds = layout.ranks[sources], np.array(edges.chances), layout.kinds[targets]
        # For each node, the expected change of the tally; then 1, which totals the mass in the same product.
        expected = [np.bincount(ranks, row[targets] * chances, size) for row in tallies]
        self.changes = np.array([*(expected - tallies[:, layout.nodes[kind]]), np.ones(size)])
        # What ends is settled once, at the horizon, from all the mass that has passed.
        ends = kinds == len(layout.waits)
        self.passed, self._ending = np.zeros(size), (ranks[ends], targets[ends], chances[ends])
        # What goes on lands in one vector, with a slice for each kind reached.
        self.reached: list[tuple[int, int, slice]] = []
        starts, self.size = np.zeros(len(layout.waits), np.intp), 0
        for other in np.bincount(kinds := kinds[~ends]).nonzero()[0].tolist():
            starts[other], part = self.size, slice(self.size, self.size + len(layout.nodes[other]))
            self.reached.append((other, layout.waits[other], part))
            self.size = part.stop
        self.sources, self.chances = ranks[~ends], chances[~ends]
        self.targets = starts[kinds] + layout.ranks[targets[~ends]]
        self.cost = _INSTANT_COST + len(self.reached) + _EDGE_COST * (len(self.targets) + self.size)

    def settle(self, settled: Vector) -> None:
        sources, targets, chances = self._ending
        np.add.at(settled, targets, self.passed[sources] * chances)


def flow(
    graph: Graph, chain: Chain, horizon: int, points: Sequence[int], tally: Tally, walked: Walked
) -> Work[list[tuple[Bearing, Crowd]]]:
    """Fill in the rest of `walked` from the present `tally`, and give how he stands at the horizon."""
    budget, layout, tallies = chain.budget, _Layout(graph), _tallies(graph, chain)
    moves = [_Move(layout, kind, edges, tallies) for kind, edges in enumerate(graph.edges.values())]
    settled = np.zeros(graph.size)
    due: dict[tuple[int, int], NDArray[Any]] = {}
    for time, (nodes, shares) in graph.entries.items():
        settled[nodes] = shares
        if (kind := int(layout.kinds[nodes].min())) < len(moves):
            due[time, kind] = settled[layout.nodes[kind]]
            settled[layout.nodes[kind]] = 0
    queue, times, changes = sorted(due), [], [np.array([*tally, 0.0])]
    while queue:
        now, kind = key = heapq.heappop(queue)
        mass, move = due.pop(key), moves[kind]
        change = move.changes.dot(mass)
        if now > horizon or change[-1] < NEGLIGIBLE:
            settled[layout.nodes[kind]] += mass
            continue
        times.append(now)
        changes.append(change)
        move.passed += mass
        moved = np.bincount(move.targets, mass[move.sources] * move.chances, move.size)
        for other, wait, part in move.reached:
            if (key := (now + wait, other)) in due:
                due[key] += moved[part]
            else:
                due[key] = moved[part]
                heapq.heappush(queue, key)
        budget.spend(move.cost)
        if budget.ends_slice():
            yield
    for move in moves:
        move.settle(settled)
    _note(np.array(changes)[:, :-1], times, points, walked)
    return _ends(graph, settled)


def _note(changes: Vector, times: list[int], points: Sequence[int], walked: Walked) -> None:
    rows = np.searchsorted(times, points[len(walked.tallies) :], "right")
    walked.tallies += changes.cumsum(axis=0)[rows].tolist()
    for time, gain in zip(times, changes[1:, FIT].tolist(), strict=True):
        if gain:
            walked.fit_changes[time] += gain


def _ends(graph: Graph, settled: Vector) -> list[tuple[Bearing, Crowd]]:
    masses, ends = settled.tolist(), []
    for place, nodes in graph.places.items():
        shares = list(map(masses.__getitem__, nodes.values()))
        ends.append((place[0].bearing, dict(compress(zip(nodes, shares, strict=True), shares))))
    return ends
