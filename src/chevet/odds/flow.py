"""Letting probability flow through the graph, one instant at a time."""

import heapq
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chevet.odds.branching import Budget
from chevet.odds.graph import FOREVER, Graph
from chevet.odds.tally import Record

Vector = NDArray[np.float64]
# Less than this no longer moves. Over the longest horizon, all of it together stays far below 1e-9.
NEGLIGIBLE = 1e-17
_INSTANT_COST, _EDGE_COST = 25, 0.012


def _indices(nodes: list[int]) -> NDArray[np.intp]:
    return np.fromiter(nodes, np.intp, len(nodes))


def flow(graph: Graph, record: Record, budget: Budget) -> None:
    """Nodes are sorted by their wait, so that all those due together are one slice of a vector."""
    unsorted_waits = np.fromiter(graph.waits, np.int64, len(graph.waits))
    order = np.argsort(unsorted_waits, kind="stable")
    count = len(order)
    position = np.empty_like(order)
    position[order] = np.arange(count)
    tallies = np.fromiter(chain.from_iterable(graph.tallies), np.float64).reshape(count, -1)[order]
    waits = sorted(set(graph.waits))
    bounds = np.searchsorted(unsorted_waits[order], waits)
    slices = dict(zip(waits, map(slice, bounds.tolist(), [*bounds[1:].tolist(), count]), strict=True))
    steps = {
        wait: (
            position[_indices(edges.sources)] - slices[wait].start,
            position[_indices(edges.targets)],
            np.array(edges.chances).repeat(edges.lengths),
        )
        for wait, edges in graph.edges.items()
    }
    horizon, settled = graph.case.horizon, np.zeros(count)
    due: dict[tuple[int, int], Vector] = {}
    queue: list[tuple[int, int]] = []

    def arrive(now: int, mass: Any) -> None:
        for wait, total in zip(waits, np.add.reduceat(mass, bounds).tolist(), strict=True):
            if not total:
                continue
            part, key = slices[wait], (now + wait, wait)
            if wait == FOREVER or now + wait > horizon or total < NEGLIGIBLE:
                settled[part] += mass[part]
            elif key in due:
                due[key] += mass[part]
            else:
                due[key] = mass[part].copy()
                heapq.heappush(queue, key)

    entering: dict[int, Vector] = {}
    for now, weight, node in graph.entries:
        if now not in entering:
            entering[now] = np.zeros(count)
        entering[now][position[node]] += weight
    for now, mass in entering.items():
        arrive(now, mass)
    while queue:
        now, wait = key = heapq.heappop(queue)
        mass, (sources, targets, chances) = due.pop(key), steps[wait]
        budget.spend(_INSTANT_COST + len(waits) / 4 + _EDGE_COST * (len(sources) + count))
        moved = np.bincount(targets, mass[sources] * chances, count)
        record.times.append(now)
        record.changes.append(moved.dot(tallies) - mass.dot(tallies[slices[wait]]))
        arrive(now, moved)
    reached = np.flatnonzero(settled)
    for node, weight in zip(order[reached].tolist(), settled[reached].tolist(), strict=True):
        record.finals[graph.tallies[node]] += weight
