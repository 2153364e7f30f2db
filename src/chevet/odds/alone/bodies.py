"""Bodies by number, and the rules' operations on them as tables that fill themselves."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from chevet.core.model.body import Body, Wound
from chevet.effects.likeness import BodyClasses
from chevet.odds.budget import Budget

_CALL_COST = 4


class Bodies:
    """Numbers each body, once merged with those that will heal alike."""

    def __init__(
        self, classes: BodyClasses, burdens: Callable[[Body], dict[str, int]], budget: Budget
    ) -> None:
        self.all: list[Body] = []
        self.fallen: set[int] = set()
        self.fit: set[int] = set()
        # For each body: its PV, the fallen counting as 0, then each of the game's burdens.
        self.figures: list[list[int]] = [[] for _ in ("pv", *burdens(Body(1, 1)))]
        self.budget, self._classes, self._burdens = budget, classes, burdens
        self._numbers: dict[Body, int] = {}
        self._plain: dict[Wound, tuple[Wound, int, bool]] = {}
        self._ranks: dict[Wound, int] = {}
        self._tables: dict[object, Any] = {}

    def number(self, body: Body) -> int:
        number = self._numbers.get(body)
        if number is None:
            merged = self._classes.plain_body(body)
            if not self._classes.keeps_sources:
                merged = replace(merged, wounds=self._merge(body.wounds), sources=(), source_count=0)
            number = self._numbers[body] = self._numbers.setdefault(merged, len(self.all))
            if number == len(self.all):
                self._add(merged, number)
        return number

    def _add(self, body: Body, number: int) -> None:
        self.all.append(body)
        burdens = self._burdens(body).values()
        for column, figure in zip(self.figures, (max(0, body.pv), *burdens), strict=True):
            column.append(figure)
        if body.pv <= 0:
            self.fallen.add(number)
        elif not body.wounds and not any(burdens):
            self.fit.add(number)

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

    def table(self, kind: type["Answers"], function: Callable[..., Any], args: tuple[Any, ...]) -> "Answers":
        found: Answers | None = self._tables.get(key := (kind, function, args))
        if found is None:
            found = self._tables[key] = kind(self, function, args)
        return found


class Answers(dict[int, Any]):
    """What a question gives for each body."""

    __slots__ = ("args", "bodies", "function")

    def __init__(self, bodies: Bodies, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        self.bodies, self.function, self.args = bodies, function, args

    def __missing__(self, number: int) -> Any:
        self.bodies.budget.spend(_CALL_COST / 2)
        answer = self[number] = self.function(self.bodies.all[number], *self.args)
        return answer


class Changes(Answers):
    """What an operation makes of each body."""

    __slots__ = ()

    def __missing__(self, number: int) -> int:
        bodies = self.bodies
        body = bodies.all[number]
        bodies.budget.spend(_CALL_COST + len(body.wounds))
        after = self[number] = bodies.number(self.function(body, *self.args))
        return after
