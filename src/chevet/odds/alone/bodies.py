"""Bodies by number, and the rules' operations on them as tables that fill themselves."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from chevet.core.model.body import Body, Wound
from chevet.effects.model.likeness import BodyClasses
from chevet.odds.budget import Budget

_QUESTION_COST, _CHANGE_COST, _MERGE_COST = 2, 4, 6


class Bodies:
    """Numbers each body, once merged with those that will heal alike."""

    def __init__(self, classes: BodyClasses, burdens: tuple[str, ...], budget: Budget) -> None:
        self.all: list[Body] = []
        self.numbers: dict[Body, int] = {}
        self.fallen: set[int] = set()
        self.fit: set[int] = set()
        self.budget, self._classes, self._burdens = budget, classes, burdens
        self._figures: list[list[int]] = [[] for _ in ("pv", *burdens)]
        self._plain: dict[Wound, tuple[Wound, int, bool]] = {}
        self._ranks: dict[Wound, int] = {}
        self._tables: dict[object, Any] = {}

    def figures(self) -> list[list[int]]:
        """For each body: its PV, the fallen counting as 0; then each of the game's burdens."""
        pvs, *others = self._figures
        if new := self.all[len(pvs) :]:
            pvs += [body.pv if body.pv > 0 else 0 for body in new]
            for column, name in zip(others, self._burdens, strict=True):
                column += map(attrgetter(name), new)
        return self._figures

    def number(self, body: Body) -> int:
        number = self.numbers.get(body)
        return self.merge(body) if number is None else number

    def merge(self, body: Body) -> int:
        """The number of a body that is not known as it stands."""
        self.budget.spent += _MERGE_COST
        body = self._classes.plain_body(body)
        if not self._classes.keeps_sources:
            wounds = self._merge(body.wounds)
            if body.source_count or wounds != body.wounds:
                body = replace(body, wounds=wounds, sources=(), source_count=0)
        number = self.numbers.setdefault(body, len(self.all))
        if number == len(self.all):
            self.all.append(body)
            if body.pv <= 0:
                self.fallen.add(number)
            elif not body.wounds and not any(getattr(body, name) for name in self._burdens):
                self.fit.add(number)
        return number

    def plain(self, wound: Wound) -> Wound:
        return wound if self._classes.keeps_sources else (self._plain.get(wound) or self._classify(wound))[0]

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
        self.bodies.budget.spent += _QUESTION_COST
        answer = self[number] = self.function(self.bodies.all[number], *self.args)
        return answer


class Changes(Answers):
    """What an operation makes of each body."""

    __slots__ = ()

    def __missing__(self, number: int) -> int:
        bodies = self.bodies
        body = bodies.all[number]
        changed = self.function(body, *self.args)
        bodies.budget.spent += _CHANGE_COST + len(body.wounds)
        after = number if changed is body else bodies.numbers.get(changed)
        self[number] = after = bodies.merge(changed) if after is None else after
        return after
