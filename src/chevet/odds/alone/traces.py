"""What a step of the rules does, as a tree that any body can follow without the rules running again.

A rule reaches the body only through `change` and `ask`, so a run leaves a trace: the operations applied,
and a fork at each die and each question.
"""

from typing import Any, Protocol

from msgspec import Struct

from chevet.odds.alone.bodies import Bodies, Memo
from chevet.odds.alone.states import Status, Timers
from chevet.odds.budget import Budget
from chevet.odds.dice import Die

# The share of each body at each leaf. A key is the leaf's number, shifted by BODY_BITS, plus the body's.
Outcomes = dict[int, float]


class Traversal(Protocol):
    """What a trace needs in order to carry bodies through one instant."""

    bodies: Bodies
    budget: Budget
    outcomes: Outcomes
    next_steps: Outcomes

    def write(self, fork: "Fork", way: Any, body: int) -> "Trace":
        """Run the rules along a way that no body has taken yet."""

    def read(self, what: Any) -> int: ...


class Trace(Struct, eq=False):
    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        raise NotImplementedError


class End(Trace):
    """A leaf: the status and the timers that an instant leaves. Equal ones are interned."""

    status: Status
    timers: Timers
    key: int

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        outcomes, key = traversal.outcomes, self.key + body
        outcomes[key] = outcomes[key] + share if key in outcomes else share


class Change(Trace):
    table: Memo
    then: Trace

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        known = self.table.known
        self.then.follow(
            known[body] if body in known else traversal.bodies.change(body, self.table), share, traversal
        )


class Fork(Trace):
    start: tuple[Status, Timers]  # of its step
    path: tuple[Any, ...]  # the way taken at each fork since
    ways: dict[Any, Trace]


class Step(Fork):
    """The start of one timer's step. It has a single child, under the key None.

    Equal bodies are merged here before they go on. Otherwise twelve dice in a row would make 6¹² paths.
    """

    key: int
    chances: dict[int, Outcomes] = {}  # by body, for any situation that begins with it

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        gathered, key = traversal.next_steps, self.key + body
        gathered[key] = gathered[key] + share if key in gathered else share


class Question(Fork):
    table: Memo

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        known = self.table.known
        way = known[body] if body in known else traversal.bodies.ask(body, self.table)
        (self.ways.get(way) or traversal.write(self, way, body)).follow(body, share, traversal)


class Reading(Fork):
    """A rule read the hour, or a timer that is not due. There is a child for each value read."""

    what: Any

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        way = traversal.read(self.what)
        (self.ways.get(way) or traversal.write(self, way, body)).follow(body, share, traversal)


class Roll(Fork):
    """A die. There is a child for each of its outcomes, by position."""

    die: Die
    every_way: list[tuple[Trace, float]] | None = None

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        traversal.budget.spent += self.die.cost
        for trace, chance in self.every_way or self._write_every_way(body, traversal):
            trace.follow(body, share * chance, traversal)

    def _write_every_way(self, body: int, traversal: Traversal) -> list[tuple[Trace, float]]:
        self.every_way = [
            (self.ways.get(way) or traversal.write(self, way, body), chance)
            for way, chance in self.die.possible
        ]
        return self.every_way


class Attempt(Fork):
    """A check whose need depends on the body. `table` gives each one's chance, and way 0 is success."""

    table: Memo

    def follow(self, body: int, share: float, traversal: Traversal) -> None:
        chance = traversal.bodies.ask(body, self.table)
        if chance:
            (self.ways.get(0) or traversal.write(self, 0, body)).follow(body, share * chance, traversal)
        if chance < 1:
            (self.ways.get(1) or traversal.write(self, 1, body)).follow(body, share * (1 - chance), traversal)
