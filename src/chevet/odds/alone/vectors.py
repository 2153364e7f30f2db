"""The long haul: when the same situations keep coming back, probability flows through them as vectors."""

import heapq
from collections.abc import Sequence
from itertools import chain as chained
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chevet.odds.alone.chain import Chain
from chevet.odds.alone.graph import Graph
from chevet.odds.alone.tally import FIT, Tally, Walked
from chevet.odds.budget import SLICE, Work
from chevet.odds.shares import NEGLIGIBLE

Vector = NDArray[np.float64]
Due = dict[tuple[int, int], NDArray[Any]]  # by time and kind
Indices = NDArray[np.intp]
_MOVE_COST, _INSTANT_COST, _EDGE_COST = 80, 6, 0.011


class _Nodes:
    """What each node is: its body, its bearing, and its tally as a column."""

    def __init__(self, graph: Graph, chain: Chain) -> None:
        self._bodies, self._bearings = (
            chain.bodies,
            [place.situation.bearing for place in graph.places.values()],
        )
        self._place, self._body = np.fromiter(graph.nodes, np.intp, len(graph.nodes)).reshape(-1, 2).T
        traits = np.array([(bool(b.is_out), bool(b.was_out), b.is_clear) for b in self._bearings]).T
        is_out, was_out, is_clear = traits.take(self._place, axis=1)
        figures = np.array(chain.bodies.figures()).take(self._body, axis=1)
        is_whole = np.zeros(len(chain.bodies.all), bool)
        is_whole[list(chain.bodies.fit)] = True
        down = figures[0] <= 0
        states = down, down | is_out, down | was_out, is_clear & ~down, is_clear & is_whole[self._body]
        self.tallies = np.array([*states, *figures], np.float64)

    def note_ends(self, settled: Vector, walked: Walked) -> None:
        for bearing, chance in zip(self._bearings, np.bincount(self._place, settled).tolist(), strict=True):
            walked.bearings[bearing] += chance
        for body, chance in zip(self._bodies.all, np.bincount(self._body, settled).tolist(), strict=False):
            if chance:
                walked.bodies[body] += chance


class _Layout:
    """Nodes by kind, all those of one kind being due together. The last kind never moves."""

    def __init__(self, graph: Graph) -> None:
        self.waits = [wait for wait, _ in graph.edges]
        self.edges: list[tuple[Indices, Indices, Vector]] = []  # for each kind: sources, targets and chances
        self.kinds = np.full(size := len(graph.nodes) // 2, len(self.waits))
        for kind, flat in enumerate(graph.edges.values()):
            sources, targets, chances = np.fromiter(flat, np.float64, len(flat)).reshape(-1, 3).T
            self.edges.append((sources.astype(np.intp), targets.astype(np.intp), chances))
            self.kinds[self.edges[-1][0]] = kind
        order, self.sizes = np.argsort(self.kinds, kind="stable"), np.bincount(self.kinds)
        ends = self.sizes.cumsum()
        self.nodes = [
            order[end - count : end] for count, end in zip(self.sizes.tolist(), ends.tolist(), strict=True)
        ]
        self.ranks = np.empty_like(order)  # of each node among its kind
        self.ranks[order] = np.arange(size) - (ends - self.sizes).repeat(self.sizes)


class _Move:
    """What an instant does to the nodes of one kind."""

    def __init__(self, layout: _Layout, kind: int, tallies: Vector) -> None:
        (sources, targets, chances), size = layout.edges[kind], len(layout.nodes[kind])
        ranks, kinds = layout.ranks[sources], layout.kinds[targets]
        # For each node, the expected change of the tally.
        cells = (ranks + size * np.arange(len(tallies))[:, None]).ravel()
        expected = np.bincount(cells, (tallies.take(targets, axis=1) * chances).ravel(), size * len(tallies))
        self._changes = expected.reshape(-1, size) - tallies[:, layout.nodes[kind]]
        self.times: list[int] = []
        self.masses: list[Vector] = []
        # What ends is settled once, at the horizon, from all the mass that has passed.
        ends = kinds == len(layout.waits)
        self._passed, self._ending = np.zeros(size), (ranks[ends], targets[ends], chances[ends])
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

    def take_gains(self) -> tuple[list[int], Vector]:
        """The instants played since it was last asked, and the change of the tally at each."""
        times, masses, self.times, self.masses = self.times, np.array(self.masses), [], []
        self._passed += masses.sum(axis=0)
        # Not `@`, which wakes a pool of threads that costs more than it saves.
        return times, np.einsum("ij,kj->ik", masses, self._changes)

    def settle(self, settled: Vector) -> None:
        sources, targets, chances = self._ending
        np.add.at(settled, targets, self._passed[sources] * chances)


def flow(
    graph: Graph, chain: Chain, horizon: int, points: Sequence[int], tally: Tally, walked: Walked
) -> Work[None]:
    """Fill in the rest of `walked` from the present `tally`."""
    budget, layout, described = chain.budget, _Layout(graph), _Nodes(graph, chain)
    moves: list[_Move] = []
    for kind, (sources, *_) in enumerate(layout.edges):
        moves.append(_Move(layout, kind, described.tallies))
        budget.spend(_MOVE_COST + len(sources) / 4)
        if budget.ends_slice():
            yield
    settled = np.zeros(len(layout.kinds))
    due: Due = {}
    for time, (nodes, shares) in graph.entries.items():
        settled[nodes] = shares
        if (kind := int(layout.kinds[nodes].min())) < len(moves):
            due[time, kind] = settled[layout.nodes[kind]]
            settled[layout.nodes[kind]] = 0
    queue, gains = sorted(due), []
    while queue and queue[0][0] <= horizon:
        budget.spend(_run(moves, due, queue, horizon))
        gains += [move.take_gains() for move in moves if move.times]
        for key in [key for key in queue if due[key].sum() < NEGLIGIBLE]:
            settled[layout.nodes[key[1]]] += due.pop(key)
        queue = sorted(due)
        if budget.ends_slice():
            yield
    for (_, kind), mass in due.items():
        settled[layout.nodes[kind]] += mass
    for move in moves:
        move.settle(settled)
    _note(tally, gains, points, walked)
    described.note_ends(settled, walked)


def _run(moves: list[_Move], due: Due, queue: list[tuple[int, int]], horizon: int) -> float:
    """Play instants for a slice of work, and give its cost."""
    cost = 0.0
    while queue and queue[0][0] <= horizon and cost < SLICE:
        now, kind = key = heapq.heappop(queue)
        mass, move = due.pop(key), moves[kind]
        move.times.append(now)
        move.masses.append(mass)
        moved = np.bincount(move.targets, mass.take(move.sources) * move.chances, move.size)
        for other, wait, part in move.reached:
            if (key := (now + wait, other)) in due:
                due[key] += moved[part]
            else:
                due[key] = moved[part]
                heapq.heappush(queue, key)
        cost += move.cost
    return cost


def _note(tally: Tally, gains: list[tuple[list[int], Vector]], points: Sequence[int], walked: Walked) -> None:
    times = np.array([-1, *chained.from_iterable(times for times, _ in gains)], np.int64)
    order = times.argsort(kind="stable")
    times, changes = times[order], np.concatenate([[tally], *(changes for _, changes in gains)])[order]
    rows = times.searchsorted(points[len(walked.tallies) :], "right") - 1
    walked.tallies += changes.cumsum(axis=0)[rows].tolist()
    moments = changes[:, FIT].nonzero()[0]
    for time, gain in zip(times[moments].tolist(), changes[moments, FIT].tolist(), strict=True):
        if time >= 0:
            walked.fit_changes[time] += gain
