"""A graph as arrays: its nodes, its edges, and what one instant does to the nodes of a kind."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain as chained

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK, Bodies
from chevet.odds.alone.graph import Graph, Place
from chevet.odds.alone.snapshots import Bearing
from chevet.odds.alone.tally import FIT, PV

Vector = NDArray[np.float64]
Indices = NDArray[np.int64]
# From the nodes of a kind to those of another, after a wait.
Route = tuple[int, int, int]


def _integers(numbers: Iterable[int]) -> Indices:
    return np.fromiter(numbers, np.int64)


def _kinds(graph: Graph) -> list[list[Place]]:
    """Places that are played together. Those of different kinds are seldom due together."""
    places = graph.places.values()
    waits = {target: wait for place in places for target, wait in place.leads.values()}
    kinds = defaultdict(list)
    for place in places:
        if place.rows:
            kinds[-waits.get(place, 0) - 1 if place.hour is None else place.hour].append(place)
    return list(kinds.values())


class Move(Struct):
    """The edges from the nodes of one kind to other nodes. Its targets are cells of one vector."""

    span: slice  # of its nodes
    sources: Indices
    targets: Indices
    chances: Vector
    size: int
    reached: list[tuple[int, int, slice]]  # each kind reached, the wait, and its cells


class Matrix:
    """Nodes are numbered kind by kind, and edges come in the order of their sources."""

    def __init__(self, graph: Graph, bodies: Bodies, ends: list[Bearing]) -> None:
        self.spans: list[slice] = []
        self.kind_of: dict[Place, int] = {}
        node_keys: list[int] = []  # a place's number, shifted by BODY_BITS, plus a body
        node_rows: list[int] = []
        for kind, places in enumerate(_kinds(graph)):
            first = len(node_keys)
            for place in places:
                self.kind_of[place] = kind
                node_keys += map((place.number << BODY_BITS).__add__, place.rows)
                node_rows += place.rows.values()
            self.spans.append(slice(first, len(node_keys)))
        self.keys, rows = _integers(node_keys), _integers(node_rows)
        self._order = self.keys.argsort()
        self._sorted = self.keys[self._order]
        self.bearings = [place.situation.bearing for place in graph.places.values()]
        lengths = _integers(map(len, graph.rows))
        outcomes = _integers(chained.from_iterable(graph.rows))
        chances = np.fromiter(chained.from_iterable(map(dict.values, graph.rows)), np.float64)
        # For each node, the expected change of the tally: that of its row, less its own.
        ends_first = np.concatenate((outcomes, self.keys + (len(ends) << BODY_BITS)))
        tallies, row_ends = _tallies(ends_first, ends + self.bearings, bodies), lengths.cumsum()
        expected = np.add.reduceat(tallies[:, : len(outcomes)] * chances, row_ends - lengths, axis=1)
        self.changes = expected.take(rows, axis=1) - tallies[:, len(outcomes) :]
        # Each edge is one of the outcomes, from one of the nodes.
        degrees = lengths[rows]
        self.sources = np.arange(len(rows)).repeat(degrees)
        cells = (row_ends[rows] - degrees.cumsum()).repeat(degrees) + np.arange(len(self.sources))
        self.chances = chances[cells]
        self._follow_leads(graph, outcomes[cells])

    def find(self, keys: Indices | list[int]) -> Indices:
        """The number of each node. What is no node gets some other's."""
        return self._order.take(self._sorted.searchsorted(keys), mode="clip")

    def _follow_leads(self, graph: Graph, outcomes: Indices) -> None:
        # Route 0 leads to no node, or past the horizon.
        self._routes: dict[Route, int] = {}
        leads: list[int] = []
        longest, kind_of = graph.horizon - min([entry[0] for entry in graph.entries]), self.kind_of
        for place in graph.places.values():
            for end, (target, wait) in sorted(place.leads.items()):
                route = 0
                if target.rows and wait <= longest:
                    route = self._routes.setdefault((kind_of[place], kind_of[target], wait), len(self._routes) + 1)
                leads += place.number << 32 | end, target.number << BODY_BITS, route
        asked, places, routes = _integers(leads).reshape(-1, 3).T.copy()
        taken = asked.searchsorted((self.keys >> BODY_BITS << 32)[self.sources] | outcomes >> BODY_BITS)
        self.target_keys = places[taken] | outcomes & BODY_MASK
        self._targets = self.find(self.target_keys)
        self._route_of = routes[taken] * (self.keys[self._targets] == self.target_keys)
        self.is_final = self._route_of == 0

    def moves(self) -> list[Move]:
        [going] = self._route_of.nonzero()
        sources, routes, chances = self.sources[going], self._route_of[going], self.chances[going]
        # The first cell gathers the change of FIT, whose every moment matters.
        sizes, reached = [1] * len(self.spans), [list[tuple[int, int, slice]]() for _ in self.spans]
        shifts, counts = [0] * (len(self._routes) + 1), np.bincount(routes).tolist()
        for (kind, other, wait), route in self._routes.items():
            if route < len(counts) and counts[route]:
                span = self.spans[other]
                cells = slice(sizes[kind], sizes[kind] + span.stop - span.start)
                reached[kind].append((other, wait, cells))
                shifts[route], sizes[kind] = cells.start - span.start, cells.stop
        targets = self._targets[going] + _integers(shifts)[routes]
        moves, first = [], 0
        for kind, span in enumerate(self.spans):
            own = slice(first, first := int(sources.searchsorted(span.stop)))
            edges = [sources[own] - span.start, targets[own], chances[own]]
            if len(recovering := (recoveries := self.changes[FIT, span]).nonzero()[0]):
                more = recovering, 0 * recovering, recoveries[recovering]
                edges = [np.concatenate(pair) for pair in zip(edges, more, strict=True)]
            moves.append(Move(span, *edges, sizes[kind], reached[kind]))
        return moves


def _tallies(keys: Indices, bearings: list[Bearing], bodies: Bodies) -> Vector:
    """A column for each bearing and body: what the body is enough for, plus what takes the bearing too."""
    figures = bodies.figures()
    own, joint = np.zeros((PV + len(figures), len(bodies.all))), np.zeros((FIT, len(bodies.all)))
    own[PV:] = figures
    own[:3] = own[PV] == 0
    joint[:3] = 1 - own[0]
    joint[3, list(bodies.fit)] = 1
    traits = np.array([(bool(b.is_out), bool(b.was_out), b.is_clear, b.is_clear) for b in bearings], float)
    tallies = own.take(numbers := keys & BODY_MASK, axis=1)
    tallies[1:PV] += joint.take(numbers, axis=1) * traits.T.take(keys >> BODY_BITS, axis=1)
    return tallies
