"""What a step of the rules does, as a tree that any body can follow without the rules running again.

A rule reaches the body only through `change` and `ask`, so a run leaves a trace: the operations applied,
and a fork at each die and each question.
"""

from typing import Any, Protocol

from msgspec import Struct

from chevet.odds.alone.bodies import Bodies, Table
from chevet.odds.alone.snapshots import Bearing, Timers
from chevet.odds.budget import Budget
from chevet.odds.shares import Die, Plays, Share, either

# The share of each body at each leaf. A key is the leaf's number, shifted by BODY_BITS, plus the body's.
Outcomes = dict[int, Share]
_DIVIDE_COST, _PART_COST = 1, 2.5


class Trip(Protocol):
    """Bodies on their way through one instant."""

    bodies: Bodies
    budget: Budget
    plays: Plays | None  # None if shares are probabilities
    outcomes: Outcomes
    next_steps: Outcomes
    shortcuts: int  # how many more bodies may take a step without waiting for the others

    def write(self, fork: "Fork", way: Any, body: int) -> "Trace":
        """Run the rules along a way that no body has taken yet."""

    def read(self, what: Any) -> int: ...


class Trace(Struct, eq=False):
    def follow(self, body: int, share: Share, trip: Trip) -> None:
        raise NotImplementedError


class End(Trace):
    """What an instant leaves. Equal ones are one object."""

    bearing: Bearing
    timers: Timers
    key: int

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        outcomes, key = trip.outcomes, self.key + body
        outcomes[key] = outcomes[key] + share if key in outcomes else share


class Change(Trace):
    table: Table
    then: Trace

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        known = self.table.known
        self.then.follow(known[body] if body in known else trip.bodies.change(body, self.table), share, trip)


class Fork(Trace):
    start: tuple[Bearing, Timers]  # of its step
    path: tuple[Any, ...]  # the way taken at each fork since
    ways: dict[Any, Trace]


class Step(Fork):
    """Its one way is None. Bodies gather here before they take it, or twelve dice would make 6¹² paths."""

    key: int
    chances: dict[int, Outcomes] = {}  # by body, for any situation that begins with it

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        if trip.shortcuts:
            trip.shortcuts -= 1
            (self.ways.get(None) or trip.write(self, None, body)).follow(body, share, trip)
        else:
            gathered, key = trip.next_steps, self.key + body
            gathered[key] = gathered[key] + share if key in gathered else share


class Question(Fork):
    table: Table

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        known = self.table.known
        way = known[body] if body in known else trip.bodies.ask(body, self.table)
        (self.ways.get(way) or trip.write(self, way, body)).follow(body, share, trip)


class Reading(Fork):
    """Of the hour, or of a timer that is not due."""

    what: Any

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        way = trip.read(self.what)
        (self.ways.get(way) or trip.write(self, way, body)).follow(body, share, trip)


class Throw(Fork):
    """Its ways are the positions of a die's outcomes."""

    def _divide(self, die: Die, body: int, share: Share, trip: Trip, plays: Plays) -> None:
        """Plays take only the ways that their dice lead to, which in a tangle are few of many."""
        if len(die.possible) == 1:
            parts: Any = [(die.possible[0][0], share)]
        else:
            parts = plays.divide(share, die)
            trip.budget.spent += _DIVIDE_COST + _PART_COST * len(parts)
        for way, part in parts:
            (self.ways.get(way) or trip.write(self, way, body)).follow(body, part, trip)


class Roll(Throw):
    die: Die
    every_way: list[tuple[Trace, float]] | None = None

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        if trip.plays:
            self._divide(self.die, body, share, trip, trip.plays)
            return
        trip.budget.spent += self.die.cost
        for trace, chance in self.every_way or self._write_every_way(body, trip):
            trace.follow(body, share * chance, trip)

    def _write_every_way(self, body: int, trip: Trip) -> list[tuple[Trace, float]]:
        self.every_way = [
            (self.ways.get(way) or trip.write(self, way, body), chance) for way, chance in self.die.possible
        ]
        return self.every_way


class Attempt(Throw):
    """A check whose need depends on the body. `table` gives each one's chance, and way 0 is success."""

    table: Table

    def follow(self, body: int, share: Share, trip: Trip) -> None:
        chance = trip.bodies.ask(body, self.table)
        if trip.plays:
            self._divide(either(chance), body, share, trip, trip.plays)
            return
        if chance:
            (self.ways.get(0) or trip.write(self, 0, body)).follow(body, share * chance, trip)
        if chance < 1:
            (self.ways.get(1) or trip.write(self, 1, body)).follow(body, share * (1 - chance), trip)
