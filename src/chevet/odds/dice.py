"""Dice as lists of outcomes with their chances."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

from chevet.core.notation.dice import Pool, chance_between, sum_weights
from chevet.odds.budget import Budget, OverBudget

# Less than this no longer moves. Over the longest horizon, all of it together stays far below 1e-9.
NEGLIGIBLE = 1e-17
_WAY_COST = 0.5
# The sums of a larger pool would take long enough to hold up the screen. Plain play rolls it instead.
_MOST_FOR_A_POOL = 100_000


class Die:
    """The outcomes of a roll that a rule tells apart, each with its chance."""

    __slots__ = ("chances", "cost", "possible", "values")

    def __init__(self, values: Sequence[Any], chances: Sequence[float]) -> None:
        self.values, self.chances = values, chances
        self.possible = list(compress(enumerate(chances), chances))
        self.cost = _WAY_COST * len(self.possible)  # of taking one body every way


class DieCache:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[object, Die] = {}

    def faces(self, pool: Pool) -> Die:
        if pool not in self._known:
            if (cost := pool[0] ** 2 * pool[1] / 4) > _MOST_FOR_A_POOL:
                raise OverBudget
            self._budget.spend(cost)
            self._known[pool] = Die(range(pool[0], pool[0] * pool[1] + 1), sum_weights(pool))
        return self._known[pool]

    def graded(self, pool: Pool, grader: Callable[[int], object] | None) -> Die:
        """One face stands for all those that `grader` treats alike."""
        die = self.faces(pool)
        if grader is None:
            return die
        classes: dict[object, tuple[int, float]] = {}
        for face, chance in zip(die.values, die.chances, strict=True):
            first, so_far = classes.get(grade := grader(face), (face, 0.0))
            classes[grade] = first, so_far + chance
        return Die(*zip(*classes.values(), strict=True))

    def check(self, pool: Pool, need: tuple[int, int]) -> Die:
        """Success, then failure."""
        return Die((True, False), (chance := chance_between(pool, *need), 1 - chance))
