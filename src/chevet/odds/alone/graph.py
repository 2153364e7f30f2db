"""Every state that a character can reach before the horizon, and the chances between them."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from chevet.core.notation.clock import time_of_day
from chevet.odds.alone.chain import FOREVER, MOST_STATES, Chain, Situation
from chevet.odds.alone.tally import Crowd
from chevet.odds.alone.tracing import End
from chevet.odds.budget import OverBudget, Work
from chevet.odds.shares import EXACT

# Bounds memory, whatever the effort asked for.
MOST_NODES = 600_000
_PLACE_COST, _NODE_COST, _EDGE_COST = 4, 1.5, 0.5


class Place:
    """A situation with the wait before its instant, at one hour if a rule reads the hour."""

    __slots__ = ("kind", "leads", "nodes", "number", "situation", "wait")

    def __init__(self, number: int, situation: Situation, wait: int, hour_mark: int) -> None:
        self.number, self.situation, self.wait = number, situation, wait
        self.kind = wait, hour_mark  # places of different kinds are seldom due together
        self.nodes: dict[int, int] = {}  # by body
        self.leads: dict[End, Place] = {}


class Graph:
    """A node is a body in a place. One that no edge leaves is final, or is not due before the horizon."""

    def __init__(self, chain: Chain, horizon: int) -> None:
        self._chain, self._horizon, self.keeps_hour = chain, horizon, chain.reads_hour
        self.places: dict[object, Place] = {}
        self.nodes: list[int] = []  # a place's number and a body for each, end to end
        self.edges: dict[tuple[int, int], list[float]] = defaultdict(list)  # by kind: source, target, chance
        self.entries: dict[int, tuple[list[int], list[float]]] = {}  # by time due: nodes, and their shares
        self.has_calls = False
        self._times: list[int] = []
        self._unexplored: dict[int, list[tuple[Place, int, int]]] = {}

    def explore(self, waiting: Mapping[int, Mapping[Situation, Crowd]]) -> Work[None]:
        """In order of time, so that a node is met as early as it can be."""
        for due, layer in waiting.items():
            nodes, shares = self.entries[due] = [], []
            for situation, crowd in layer.items():
                # A wait of their own, which no edge leads to, since they are due only once.
                place = self._place(situation, -1 - due, due)
                nodes += [self._add(place, body, due) for body in crowd]
                shares += crowd.values()
        budget, fallen = self._chain.budget, self._chain.bodies.fallen
        while self._times and self.is_sound():
            now = heapq.heappop(self._times)
            for place, body, node in self._unexplored.pop(now):
                if body not in fallen:
                    edges = self._expand(now, place, body, node)
                    budget.spent += _NODE_COST + _EDGE_COST * edges
                    if budget.ends_slice():
                        yield
            if len(self.nodes) > 2 * MOST_NODES or self._chain.size() > MOST_STATES:
                raise OverBudget

    def is_sound(self) -> bool:
        return not self.has_calls and self.keeps_hour == self._chain.reads_hour

    def _place(self, situation: Situation, wait: int, due: int) -> Place:
        key = situation, wait, time_of_day(due) if self.keeps_hour else None
        if (place := self.places.get(key)) is None:
            self._chain.budget.spent += _PLACE_COST
            hour_mark = situation.hour_mark() if wait >= 0 else 0
            place = self.places[key] = Place(len(self.places), situation, wait, hour_mark)
            self.has_calls |= bool(situation.bearing.calls)
        return place

    def _add(self, place: Place, body: int, due: int) -> int:
        node = place.nodes[body] = len(self.nodes) // 2
        self.nodes += place.number, body
        if due <= self._horizon:
            if due not in self._unexplored:
                self._unexplored[due] = []
                heapq.heappush(self._times, due)
            self._unexplored[due].append((place, body, node))
        return node

    def _expand(self, now: int, place: Place, body: int, node: int) -> int:
        """Give the number of its edges."""
        chain, situation, leads = self._chain, place.situation, place.leads
        if situation.may_idle and (later := chain.skip(situation, body, FOREVER)):
            # One whom nothing will ever wake is final.
            if later[1] < FOREVER // 2:
                woken, due = self._place(*later, now + later[1]), now + later[1]
                reached = woken.nodes[body] if body in woken.nodes else self._add(woken, body, due)
                self.edges[place.kind] += node, reached, 1
            return 1
        edges = self.edges[place.kind]
        outcomes = situation.outcomes.get(body) or chain.outcomes(situation, body, now, 1.0, EXACT)
        for end, after, chance in outcomes:
            if (target := leads.get(end)) is None:
                following, wait = chain.lead(situation, end)
                target = leads[end] = self._place(following, wait, now + wait)
            found = target.nodes.get(after)
            edges += node, self._add(target, after, now + target.wait) if found is None else found, chance
        return len(outcomes)


def explore(
    chain: Chain, waiting: Mapping[int, Mapping[Situation, Crowd]], horizon: int
) -> Work[Graph | None]:
    """None if he may come to affect others, which needs the table."""
    while True:
        yield from (graph := Graph(chain, horizon)).explore(waiting)
        if graph.has_calls or graph.is_sound():
            return None if graph.has_calls else graph
