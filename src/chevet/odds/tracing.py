"""Running the rules once for all the bodies that they treat alike.

A rule reaches PV only through `change` and `ask`. One run therefore leaves a program: the operations
applied, and the answers relied on. It holds for any other body that gives the same answers, so the rule
need not run again for each amount of PV. A rule that reads the exact PV is simply traced for each.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from chevet.core.model.body import Body, Wound
from chevet.core.play.game import WoundClasses
from chevet.odds.branching import Brancher, BranchingActor, Budget

T = TypeVar("T")

# The number of a body for which a program's answers do not hold.
MISMATCH = -1
_OPERATION_COST = 7


class ClockWasRead(Exception):
    """A rule asked for the time of day, which the states being merged did not keep."""


class Bodies:
    """Numbers each body, once merged with those that will heal alike."""

    def __init__(self, classes: WoundClasses, budget: Budget) -> None:
        self.all: list[Body] = []
        self.budget = budget
        self._classes = classes
        self._numbers: dict[Body, int] = {}
        self._plain: dict[Wound, tuple[Wound, int, bool]] = {}
        self._ranks: dict[Wound, int] = {}
        self._instructions: dict[object, Instruction] = {}

    def number(self, body: Body) -> int:
        number = self._numbers.get(body)
        if number is None:
            merged = replace(body, wounds=self._merge(body.wounds), sources=(), source_count=0)
            number = self._numbers[body] = self._numbers.setdefault(merged, len(self.all))
            if number == len(self.all):
                self.all.append(merged)
        return number

    def _classify(self, wound: Wound) -> tuple[Wound, int, bool]:
        plain = self._classes.plain(wound)
        rank = self._ranks.setdefault(replace(plain, amount=0), len(self._ranks))
        self._plain[wound] = found = plain, rank, self._classes.ordered(plain)
        return found

    def _merge(self, wounds: tuple[Wound, ...]) -> tuple[Wound, ...]:
        merged: list[Wound] = []
        ranks: list[int] = []
        fixed = 0  # no wound may move before this position
        for wound in wounds:
            plain, rank, ordered = self._plain.get(wound) or self._classify(wound)
            place = len(ranks)
            while not ordered and place > fixed and ranks[place - 1] > rank:
                place -= 1
            if place and ranks[place - 1] == rank:
                merged[place - 1] = replace(plain, amount=plain.amount + merged[place - 1].amount)
            else:
                merged.insert(place, plain)
                ranks.insert(place, rank)
            if ordered:
                fixed = len(ranks)
        return tuple(merged)

    def instruction(
        self, function: Callable[..., Any], args: tuple[Any, ...], answer: tuple[Any, ...] = ()
    ) -> "Instruction":
        key = function, args, answer
        found = self._instructions.get(key)
        if found is None:
            found = self._instructions[key] = Instruction(self, function, args, answer)
        return found


class Instruction(dict[int, int]):
    """An operation, or with `answer` a question, as a map between bodies that fills itself on demand."""

    __slots__ = ("answer", "args", "bodies", "function")

    def __init__(
        self, bodies: Bodies, function: Callable[..., Any], args: tuple[Any, ...], answer: tuple[Any, ...]
    ) -> None:
        self.bodies, self.function, self.args, self.answer = bodies, function, args, answer
        self[MISMATCH] = MISMATCH

    def __missing__(self, number: int) -> int:
        bodies = self.bodies
        body = bodies.all[number]
        bodies.budget.spend(_OPERATION_COST + len(body.wounds))
        result = self.function(body, *self.args)
        if self.answer:
            self[number] = after = number if result == self.answer[0] else MISMATCH
        else:
            self[number] = after = bodies.number(result)
        return after


class TracedActor(BranchingActor):
    def __init__(self, name: str, rules: Mapping[str, str], brancher: Brancher, bodies: Bodies) -> None:
        self.name, self.rules, self.brancher, self.bodies = name, rules, brancher, bodies
        self.body = 0
        self.hour: int | None = None
        self.program: list[Instruction] = []

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        instruction = self.bodies.instruction(operation, args)
        self.program.append(instruction)
        self.body = instruction[self.body]

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        answer = question(self.bodies.all[self.body], *args)
        self.program.append(self.bodies.instruction(question, args, (answer,)))
        return answer

    def time_of_day(self) -> int:
        if self.hour is None:
            raise ClockWasRead
        return self.hour
