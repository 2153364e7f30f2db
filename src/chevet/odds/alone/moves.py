"""What one instant does to the nodes of a kind.

A turn is a time and a kind in one integer: the time, times the number of kinds, plus the kind.
"""

from typing import NamedTuple

import numpy as np

from chevet.odds.alone.matrix import FINAL, Indices, Matrix, Vector
from chevet.odds.alone.tally import FIT

_INSTANT_COST, _EDGE_COST = 4, 0.005


class Move(NamedTuple):
    """Its targets are the cells of one vector. The first gathers the change of FIT, which is timed."""

    sources: Indices
    targets: Indices
    chances: Vector
    size: int
    reached: list[tuple[int, slice]]  # for each route: how many turns it takes, and its cells
    span: slice  # of its nodes
    cost: float


def moves_along(matrix: Matrix) -> list[Move]:
    """One for each kind."""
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
