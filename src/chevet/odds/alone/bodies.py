"""Bodies by number, and the rules' operations on them as tables that fill as they are needed."""

from bisect import bisect
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.body import Body, Wound
from chevet.effects.model.likeness import BodyClasses
from chevet.odds.budget import Budget, OverBudget

# A body's number fits in this many bits, so that a pair with another number is one integer.
BODY_BITS = 18
BODY_MASK = (1 << BODY_BITS) - 1
_QUESTION_COST, _CHANGE_COST, _MERGE_COST = 1.5, 3, 3


class Memo(Struct, eq=False):
    """The results of one function so far, by body number: an answer, or the number of the changed body."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    known: dict[int, Any]


class Bodies:
    """Numbers each body, once merged with those that will heal alike."""

    def __init__(self, classes: BodyClasses, burdens: tuple[str, ...], budget: Budget) -> None:
        self.all: list[Body] = []
        self.fallen: set[int] = set()
        self.fit: set[int] = set()
        self.budget, self.classes, self._burdens = budget, classes, burdens
        self._figures: list[list[int]] = [[] for _ in ("pv", *burdens)]
        self._numbers: dict[Body, int] = {}
        self._plain: dict[Wound, tuple[Wound, int, bool]] = {}
        self._ranks: dict[Wound, int] = {}
        self._tables: dict[object, Memo] = {}

    def table(self, function: Callable[..., Any], args: tuple[Any, ...], *, changes: bool = False) -> Memo:
        table = self._tables.get(key := (function, args, changes))
        return table or self._tables.setdefault(key, Memo(function, args, {}))

    def ask(self, number: int, table: Memo) -> Any:
        if number in table.known:
            return table.known[number]
        self.budget.spent += _QUESTION_COST
        answer = table.known[number] = table.function(self.all[number], *table.args)
        return answer

    def change(self, number: int, table: Memo) -> int:
        self.budget.spent += _CHANGE_COST
        body = self.all[number]
        changed = table.function(body, *table.args)
        after = number if changed is body else self._numbers.get(changed)
        if after is None:
            after = self._add(changed, body.wounds)
        table.known[number] = after
        return after

    def number(self, body: Body) -> int:
        number = self._numbers.get(body)
        return self._add(body, ()) if number is None else number

    def _add(self, body: Body, plain_wounds: tuple[Wound, ...]) -> int:
        """Merge a body not seen before, and number it. `plain_wounds` are known to be merged already."""
        plain = self.classes.plain_body(body)
        self.budget.spent += _MERGE_COST + len(wounds := plain.wounds)
        if not self.classes.keeps_sources and (wounds is not plain_wounds or plain.source_count):
            plain = replace(plain, wounds=self._merge(wounds), sources=(), source_count=0)
        if (count := len(self.all)) > BODY_MASK:
            raise OverBudget
        if (number := self._numbers.setdefault(plain, count)) == count:
            self.all.append(plain)
            if plain.pv <= 0:
                self.fallen.add(number)
            elif not wounds and not any(map(plain.count, self._burdens)):
                self.fit.add(number)
        return number

    def figures(self) -> list[list[int]]:
        """For each body: its PV, the fallen counting as 0; then each of the game's burdens."""
        if len(self._figures[0]) < len(self.all):
            new = self.all[len(self._figures[0]) :]
            self._figures[0] += [body.pv if body.pv > 0 else 0 for body in new]
            for position, name in enumerate(self._burdens, 1):
                self._figures[position] += [body.count(name) for body in new]
        return self._figures

    def plain(self, wound: Wound) -> Wound:
        return wound if self.classes.keeps_sources else (self._plain.get(wound) or self._classify(wound))[0]

    def _classify(self, wound: Wound) -> tuple[Wound, int, bool]:
        plain = self.classes.plain(wound)
        rank = self._ranks.setdefault(replace(plain, amount=0), len(self._ranks))
        self._plain[wound] = found = plain, rank, self.classes.ordered(plain)
        return found

    def _merge(self, wounds: tuple[Wound, ...]) -> tuple[Wound, ...]:
        if len(wounds) == 1:
            return (self.plain(wounds[0]),)
        merged: list[Wound] = []
        ranks: list[int] = []
        fixed = 0  # no wound may move before this position
        for wound in wounds:
            plain, rank, ordered = self._plain.get(wound) or self._classify(wound)
            place = len(ranks) if ordered else bisect(ranks, rank, fixed)
            if place and ranks[place - 1] == rank:
                merged[place - 1] = replace(plain, amount=plain.amount + merged[place - 1].amount)
            else:
                merged.insert(place, plain)
                ranks.insert(place, rank)
            if ordered:
                fixed = len(ranks)
        return tuple(merged)
