"""A graph as arrays: its nodes, its edges, and what each node does to the tally."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain as chained
from itertools import count

import numpy as np
from numpy.typing import NDArray

from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK, Bodies
from chevet.odds.alone.graph import Graph, Place
from chevet.odds.alone.states import Status
from chevet.odds.alone.tally import CLEAR, DEAD, DOWN, FIT, OUT, PV
from chevet.odds.alone.traces import Outcomes

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]
# Two numbers in one. They would not fit an index in the browser, where that has 32 bits.
Keys = NDArray[np.int64]
# From the nodes of a kind to those of another, after a wait.
Route = tuple[int, int, int]
# The route of an edge that leads to no node, or past the horizon.
FINAL = 0


class Matrix:
    """Nodes are numbered kind by kind, and edges come in the order of their sources."""

    def __init__(self, graph: Graph, bodies: Bodies, ends: list[Status]) -> None:
        self.statuses = [place.situation.status for place in graph.places.values()]
        self.spans: list[slice] = []
        self.kind_of: dict[Place, int] = {}
        self.routes: dict[Route, int] = {}
        distinct, rows = _numbered(self._number_nodes(graph))
        # The outcomes of all the rows, end to end.
        lengths, outcomes = _indices(map(len, distinct)), _keys(chained.from_iterable(distinct))
        chances = np.fromiter(chained.from_iterable(map(dict.values, distinct)), np.float64)
        row_ends, degrees = lengths.cumsum(), lengths[rows]
        # For each node, the expected change of the tally: that of its row, less its own.
        keys = np.concatenate((outcomes, self.keys + (len(ends) << BODY_BITS)))
        tallies = _tallies(keys, ends + self.statuses, bodies)
        expected = np.add.reduceat(tallies[:, : len(outcomes)] * chances, row_ends - lengths, axis=1)
        self.changes = expected.take(rows, axis=1) - tallies[:, len(outcomes) :]
        # An edge is one of those outcomes, from one of the nodes.
        self.sources = np.arange(len(rows)).repeat(degrees)
        positions = (row_ends[rows] - degrees.cumsum()).repeat(degrees) + np.arange(len(self.sources))
        self.chances = chances[positions]
        self._follow_leads(graph, outcomes[positions])

    def find(self, keys: Keys | list[int]) -> Indices:
        """The node number of each key. An unknown key gets a wrong number, so the caller must check."""
        return self._order.take(self._sorted.searchsorted(keys), mode="clip")

    def _number_nodes(self, graph: Graph) -> list[Outcomes]:
        """Number the nodes, and return the outcomes of each in that order."""
        bodies: list[int] = []
        rows: list[Outcomes] = []
        for kind, places in enumerate(_kinds(graph)):
            first = len(bodies)
            for place in places:
                self.kind_of[place] = kind
                bodies += place.rows
                rows += place.rows.values()
            self.spans.append(slice(first, len(bodies)))
        # A node's key is its place's number, shifted by BODY_BITS, plus its body.
        shifted = _keys([place.number << BODY_BITS for place in self.kind_of])
        self.keys = shifted.repeat([len(place.rows) for place in self.kind_of]) + _keys(bodies)
        self._order = self.keys.argsort()
        self._sorted = self.keys[self._order]
        return rows

    def _follow_leads(self, graph: Graph, outcomes: Keys) -> None:
        leads: list[int] = []
        longest = graph.horizon - min([due for due, _, _ in graph.entries])
        for place in graph.places.values():
            for end, (target, wait) in sorted(place.leads.items()):
                number = FINAL
                if target.rows and wait <= longest:
                    route = self.kind_of[place], self.kind_of[target], wait
                    number = self.routes.setdefault(route, len(self.routes) + 1)
                leads += place.number << 32 | end, target.number << BODY_BITS, number
        asked, places, routes = _keys(leads).reshape(-1, 3).T.copy()
        taken = asked.searchsorted((self.keys >> BODY_BITS << 32)[self.sources] | outcomes >> BODY_BITS)
        self.target_keys = places[taken] | outcomes & BODY_MASK
        self.targets = self.find(self.target_keys)
        self.route_of = routes.astype(np.intp)[taken] * (self.keys[self.targets] == self.target_keys)


def split(keys: Keys) -> tuple[Indices, Indices]:
    """Unpack each key into its place or status number, and its body number."""
    return (keys >> BODY_BITS).astype(np.intp, copy=False), (keys & BODY_MASK).astype(np.intp, copy=False)


def _numbered(rows: list[Outcomes]) -> tuple[list[Outcomes], Indices]:
    """The distinct rows, and the index among them of each row given."""
    distinct = dict(zip(addresses := list(map(id, rows)), rows, strict=True))
    numbers = dict(zip(distinct, count(), strict=False))
    return list(distinct.values()), _indices(map(numbers.__getitem__, addresses))


def _keys(numbers: Iterable[int]) -> Keys:
    return np.fromiter(numbers, np.int64)


def _indices(numbers: Iterable[int]) -> Indices:
    return np.fromiter(numbers, np.intp)


def _kinds(graph: Graph) -> Iterable[list[Place]]:
    """Places that are played together: those due at one hour or, failing that, reached by one wait."""
    places = graph.places.values()
    waits = {target: wait for place in places for target, wait in place.leads.values()}
    kinds: dict[object, list[Place]] = defaultdict(list)
    for place in places:
        if place.rows:
            kinds[place.hour, place.hour is None and waits.get(place)].append(place)
    return kinds.values()


def _tallies(keys: Keys, statuses: list[Status], bodies: Bodies) -> Vector:
    """The tally of each key, as a column. `own` depends on the body alone, `joint` on the status too."""
    figures = bodies.figures()
    own, joint = np.zeros((PV + len(figures), len(bodies.all))), np.zeros((PV, len(bodies.all)))
    own[PV:] = figures
    own[:CLEAR] = joint[DEAD] = own[PV] == 0
    joint[OUT:DEAD] = 1 - own[DOWN]
    joint[FIT] *= np.isin(np.arange(len(bodies.all)), list(bodies.fit))
    traits = np.array(
        [
            (0, s.is_out, bool(s.background.was_out), s.is_clear, s.is_clear, s.is_sick, s.is_dead)
            for s in statuses
        ],
        float,
    )
    status, body = split(keys)
    tallies = own.take(body, axis=1)
    tallies[:PV] += joint.take(body, axis=1) * traits.T.take(status, axis=1)
    return tallies
