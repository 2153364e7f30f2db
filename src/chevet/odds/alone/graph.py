"""Every state that a character can reach before the horizon, and the chances between them.

A node is a body in a place. Its edges are a row of outcomes, which it shares with the same body in any
place that begins with the same step. Only `matrix` spells the edges out.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping
from operator import attrgetter

from msgspec import Struct

from chevet.core.model.state import DAILY
from chevet.core.notation.clock import time_of_day
from chevet.odds.alone.bodies import BODY_BITS, BODY_MASK
from chevet.odds.alone.chain import FOREVER, MOST_STATES, Chain, Situation
from chevet.odds.alone.tally import BodyShares
from chevet.odds.alone.traces import Outcomes
from chevet.odds.budget import OverBudget, Tied, Work

# Bounds memory, whatever the effort asked for. A node weighs as much as its edges and two more.
MOST_EDGES = 2_000_000
# The most bodies between two looks at the budget.
_AT_ONCE = 64
_PACE = attrgetter("pace")
_PLACE_COST, _BATCH_COST, _EDGE_COST, _OUTCOME_COST = 4, 3, 0.25, 0.5


class Place(Struct, eq=False):
    """A situation, at one hour if a rule reads the hour."""

    number: int
    situation: Situation
    hour: int | None  # when it is due, if a daily timer fixes that
    rows: dict[int, Outcomes] = {}  # of its nodes, by body
    leads: dict[int, tuple["Place", int]] = {}  # by the number of an end: where to, after what wait


class Graph:
    """Bodies that are down get no node, and nor do states that are not due before the horizon."""

    def __init__(self, chain: Chain, horizon: int) -> None:
        self._chain, self.horizon, self.keeps_hour = chain, horizon, chain.instants.reads_hour
        self.places: dict[object, Place] = {}
        self.entries: list[tuple[int, Place, BodyShares]] = []  # each with its time due
        self._size = 0
        self._met: dict[int, dict[Place, list[int]]] = {}  # bodies, by time due
        self._times: list[int] = []

    def explore(self, waiting: Mapping[int, Mapping[Situation, BodyShares]]) -> Work[None]:
        """In order of time, so that a node is expanded as early as it can be reached."""
        for due, layer in waiting.items():
            for situation, weights in layer.items() if due <= self.horizon else ():
                self.entries.append((due, place := self._place(situation, due), weights))
                self._met_at(due)[place] += weights
        chain, times = self._chain, self._times
        while times and (now := heapq.heappop(times)) <= self.horizon:
            for place, bodies in self._met.pop(now).items():
                for some in (bodies,) if len(bodies) <= _AT_ONCE else _in_parts(bodies):
                    self._expand(now, place, some)
                    if chain.budget.ends_slice():
                        if self._size > MOST_EDGES or chain.size() > MOST_STATES:
                            raise OverBudget
                        if not self.is_sound():
                            return
                        yield

    def is_sound(self) -> bool:
        return self.keeps_hour == self._chain.instants.reads_hour

    def _place(self, situation: Situation, due: int) -> Place:
        key = (situation, time_of_day(due)) if self.keeps_hour else situation
        if (place := self.places.get(key)) is None:
            self._chain.budget.spent += _PLACE_COST
            hour = time_of_day(due) if DAILY in map(_PACE, situation.timers) else None
            place = self.places[key] = Place(len(self.places), situation, hour)
            if situation.status.calls:
                raise Tied
        return place

    def _met_at(self, due: int) -> dict[Place, list[int]]:
        if due not in self._met:
            self._met[due] = defaultdict(list)
            heapq.heappush(self._times, due)
        return self._met[due]

    def _expand(self, now: int, place: Place, bodies: list[int]) -> None:
        """Work out the outcomes of the bodies that are new in this place, and queue where they lead."""
        chain, situation, rows, size = self._chain, place.situation, place.rows, 0
        step, instants = situation.step or chain.open(situation), chain.instants
        instants.now, instants.true_timers = now, situation.true_timers
        outcomes: Outcomes = {}
        for body in bodies:
            if body in rows:
                continue
            if situation.idle and (end := chain.skip(situation, step, situation.idle, body, FOREVER)):
                row = rows[body] = {end.key + body: 1.0}
            else:
                row = rows[body] = step.chances.get(body) or instants.chances(step, body)
            outcomes |= row
            size += 2 + len(row)
        self._size += size
        chain.budget.spent += _BATCH_COST + _EDGE_COST * size + _OUTCOME_COST * len(outcomes)
        leads, fallen = place.leads, chain.bodies.fallen
        for outcome in outcomes:
            target, wait = leads.get(outcome >> BODY_BITS) or self._lead(now, place, outcome >> BODY_BITS)
            body = outcome & BODY_MASK
            if body not in target.rows and body not in fallen:
                (self._met.get(now + wait) or self._met_at(now + wait))[target].append(body)

    def _lead(self, now: int, place: Place, end: int) -> tuple[Place, int]:
        situation, wait = place.situation.leads.get(end) or self._chain.lead(place.situation, end)
        lead = place.leads[end] = self._place(situation, now + wait), wait
        return lead


def _in_parts(bodies: list[int]) -> list[list[int]]:
    return [bodies[first : first + _AT_ONCE] for first in range(0, len(bodies), _AT_ONCE)]


def explore(chain: Chain, waiting: Mapping[int, Mapping[Situation, BodyShares]], horizon: int) -> Work[Graph]:
    """Build the graph. If a rule turns out to read the hour, build it again with a place for each hour."""
    while True:
        yield from (graph := Graph(chain, horizon)).explore(waiting)
        if graph.is_sound():
            return graph
