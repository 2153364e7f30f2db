"""Every state that a character can reach before the horizon, and the chances between them."""

import heapq
from collections.abc import Mapping
from itertools import chain as chained
from itertools import filterfalse

from chevet.core.model.state import DAILY
from chevet.core.notation.clock import time_of_day
from chevet.odds.alone.chain import FOREVER, Chain, Situation
from chevet.odds.alone.tally import Crowd
from chevet.odds.budget import OverBudget, Work
from chevet.odds.shares import Probabilities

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
        self.edges: dict[tuple[int, int], Edges] = {}
        self.entries: dict[int, tuple[list[int], list[float]]] = {}  # by time due: nodes, and their shares
        self.size = self._edge_count = 0
        self.has_calls = False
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
                yield from self._expand(now, place, bodies)

    def is_sound(self) -> bool:
        return not self.has_calls and self.keeps_hour == self._chain.reads_hour

    def _nodes(self, situation: Situation, wait: int, due: int, bodies: list[int]) -> list[int]:
        place = situation, wait, time_of_day(due) if self.keeps_hour else None
        nodes = self.places.get(place)
        if nodes is None:
            nodes = self.places[place] = {}
            self.has_calls |= bool(situation.bearing.calls)
        if new := list(dict.fromkeys(filterfalse(nodes.__contains__, bodies))):
            nodes.update(zip(new, range(self.size, self.size + len(new)), strict=True))
            self.size += len(new)
            if due <= self._horizon:
                if due not in self._unexplored:
                    self._unexplored[due] = {}
                    heapq.heappush(self._times, due)
                self._unexplored[due].setdefault(place, []).extend(new)
        return list(map(nodes.__getitem__, bodies))

    def _expand(self, now: int, place: Place, bodies: list[int]) -> Work[None]:
        chain, (situation, wait, _) = self._chain, place
        bodies = list(filterfalse(chain.bodies.fallen.__contains__, bodies))
        if not bodies:
            return
        skipped, batch = chain.skip(situation, (bodies, bodies, [1.0] * len(bodies)), FOREVER)
        # Those whom nothing will ever wake are final.
        skipped = [(later, part) for later, part in skipped if later[1] < FOREVER // 2]
        if not skipped and not batch[0]:
            return
        played = chain.play(situation, time_of_day(now), batch, _EXACT) if batch[0] else ()
        # A daily timer tells the hour, and nodes of different hours are never due together.
        rhythm = wait, next((timer[0] for timer in situation.timers if timer[4] == DAILY and wait >= 0), 0)
        edges, node_of = self.edges.setdefault(rhythm, Edges()), self.places[place].__getitem__
        for (target, delay), (before, after, chances) in chained(skipped, played):
            edges.sources += map(node_of, before)
            edges.targets += self._nodes(target, delay, now + delay, after)
            edges.chances += chances
            self._edge_count += len(chances)
            if chain.budget.ends_slice():
                yield
        if self._edge_count > MOST_EDGES:
            raise OverBudget


def explore(
    chain: Chain, waiting: Mapping[int, Mapping[Situation, Crowd]], horizon: int
) -> Work[Graph | None]:
    """None if he may come to affect others, which needs the table."""
    while True:
        yield from (graph := Graph(chain, horizon)).explore(waiting)
        if graph.has_calls or graph.is_sound():
            return None if graph.has_calls else graph
