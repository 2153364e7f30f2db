"""Every state that a character can reach before the horizon, and the chances between them."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain as chained
from itertools import count, filterfalse, islice

from chevet.core.notation.clock import time_of_day
from chevet.odds.alone.chain import FOREVER, Chain, Next, Situation
from chevet.odds.alone.tally import Crowd
from chevet.odds.budget import OverBudget, Work
from chevet.odds.shares import Batch, Probabilities

# Bounds memory, whatever the effort asked for.
MOST_EDGES = 3_000_000
_EXACT = Probabilities()
# A situation, the wait before its instant, and the hour of that instant if a rule reads it.
Place = tuple[Situation, int, int | None]


class Edges:
    """The edges out of the nodes that share a wait and an hour."""

    def __init__(self) -> None:
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.chances: list[float] = []


class Graph:
    """A node is a body in a place. One that no edge leaves is final, or is not due before the horizon."""

    def __init__(self, chain: Chain, horizon: int) -> None:
        self._chain, self._horizon, self.keeps_hour = chain, horizon, chain.reads_hour
        self.places: dict[Place, dict[int, int]] = {}  # for each body, its node
        self.edges: dict[tuple[int, int], Edges] = defaultdict(Edges)
        self.entries: dict[int, tuple[list[int], list[float]]] = {}  # by time due: nodes, and their shares
        self.size = self._edge_count = 0
        self.has_calls = False
        self._numbers = count()
        self._times: list[int] = []
        self._unexplored: dict[int, dict[Place, list[int]]] = {}

    def explore(self, waiting: Mapping[int, Mapping[Situation, Crowd]]) -> Work[None]:
        """In order of time, so that a node is met as early as it can be."""
        for due, layer in waiting.items():
            nodes, shares = self.entries[due] = [], []
            for situation, crowd in layer.items():
                # A wait of their own, which no edge leads to, since they are due only once.
                nodes += self._nodes(situation, -1 - due, due, list(crowd))
                shares += crowd.values()
        while self._times and self.is_sound():
            now = heapq.heappop(self._times)
            for place, bodies in self._unexplored.pop(now).items():
                edges, node_of = None, self.places[place].__getitem__
                for (target, delay), (before, after, chances) in self._outcomes(now, place[0], bodies):
                    edges = edges or self.edges[place[1], place[0].hour_mark if place[1] >= 0 else 0]
                    edges.sources += map(node_of, before)
                    edges.targets += self._nodes(target, delay, now + delay, after)
                    edges.chances += chances
                    self._edge_count += len(chances)
                    if self._chain.budget.ends_slice():
                        yield
            if self._edge_count > MOST_EDGES:
                raise OverBudget

    def is_sound(self) -> bool:
        return not self.has_calls and self.keeps_hour == self._chain.reads_hour

    def _nodes(self, situation: Situation, wait: int, due: int, bodies: list[int]) -> list[int]:
        place = situation, wait, time_of_day(due) if self.keeps_hour else None
        nodes = self.places.get(place)
        if nodes is None:
            nodes = self.places[place] = defaultdict(self._numbers.__next__)
            self.has_calls |= bool(situation.bearing.calls)
        known, found = len(nodes), list(map(nodes.__getitem__, bodies))
        if new := len(nodes) - known:
            self.size += new
            if due <= self._horizon:
                if due not in self._unexplored:
                    self._unexplored[due] = defaultdict(list)
                    heapq.heappush(self._times, due)
                self._unexplored[due][place] += islice(reversed(nodes), new)
        return found

    def _outcomes(self, now: int, situation: Situation, bodies: list[int]) -> Iterable[tuple[Next, Batch]]:
        chain = self._chain
        bodies = [*filterfalse(chain.bodies.fallen.__contains__, bodies)]
        if not bodies:
            return ()
        skipped, batch = chain.skip(situation, (bodies, bodies, [1.0] * len(bodies)), FOREVER)
        played = chain.play(situation, time_of_day(now), batch, _EXACT) if batch[0] else ()
        # Those whom nothing will ever wake are final.
        return chained([pair for pair in skipped if pair[0][1] < FOREVER // 2], played) if skipped else played


def explore(
    chain: Chain, waiting: Mapping[int, Mapping[Situation, Crowd]], horizon: int
) -> Work[Graph | None]:
    """None if he may come to affect others, which needs the table."""
    while True:
        yield from (graph := Graph(chain, horizon)).explore(waiting)
        if graph.has_calls or graph.is_sound():
            return None if graph.has_calls else graph
