"""A share of the future, held in one of two ways: as a probability, or as a set of simulated plays.

Both add and subtract alike, so one calculation gives exact answers with the first and sampled ones with
the second.
"""

import random
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, compress
from math import comb
from typing import Any

from chevet.core.notation.dice import Pool, chance_between, sum_weights
from chevet.odds.budget import Budget

# A float for `Probabilities`, an int for `Plays`.
Share = Any
# Less than this no longer moves. Over the longest horizon, all of it together stays far below 1e-9.
NEGLIGIBLE = 1e-17
_WAY_COST = 0.5


class Die:
    """The outcomes of a roll that a rule tells apart, each with its chance."""

    __slots__ = ("chances", "cost", "possible", "totals", "values")

    def __init__(self, values: Sequence[Any], chances: Sequence[float]) -> None:
        self.values, self.chances, self.totals = values, chances, list(accumulate(chances))
        self.possible = list(compress(enumerate(chances), chances))
        self.cost = _WAY_COST * len(self.possible)  # of taking one body every way


class DieCache:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[object, Die] = {}

    def faces(self, pool: Pool) -> Die:
        if pool not in self._known:
            self._budget.spend(pool[0] ** 2 * pool[1] / 4)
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

    def hits(self, pickers: int, among: int, count: int, watched: int) -> Die:
        """How many of `watched` places are picked, when each picker takes `count` out of `among`."""
        if (key := (pickers, among, count, watched)) not in self._known:
            # The chance that `size` given places are all missed; then inclusion and exclusion.
            missed = [
                Fraction(comb(among - size, count), comb(among, count)) ** pickers
                for size in range(watched + 1)
            ]
            chances = [
                comb(watched, hit)
                * sum((-1) ** k * comb(hit, k) * missed[watched - hit + k] for k in range(hit + 1))
                for hit in range(watched + 1)
            ]
            self._known[key] = Die(range(watched + 1), list(map(float, chances)))
        return self._known[key]

    def check(self, pool: Pool, need: tuple[int, int]) -> Die:
        return either(chance_between(pool, *need))


@lru_cache(maxsize=256)
def either(chance: float) -> Die:
    """Success, then failure."""
    return Die((True, False), (chance, 1 - chance))


class Shares(ABC):
    everything: Share
    exact: bool
    roll_cost: float  # the work of dividing one body's share

    @abstractmethod
    def sizes(self, shares: Iterable[Share]) -> Iterable[float]:
        """Probabilities, or counts of plays."""

    @abstractmethod
    def size(self, share: Share) -> float: ...

    @abstractmethod
    def both(self, one: Share, other: Share) -> Share:
        """Where two things hold, each of another character."""

    @abstractmethod
    def divide(self, share: Share, die: Die) -> Iterable[tuple[int, Share]]:
        """Each outcome that comes up, by its position, with its part."""

    def aside(self, number: int) -> "Shares":
        """With dice of its own, which fall the same way each time that it is asked for by this number."""
        return self


class Probabilities(Shares):
    everything, exact, roll_cost = 1.0, True, 1

    def sizes(self, shares: Iterable[float]) -> Iterable[float]:
        return shares

    def size(self, share: float) -> float:
        return share

    def both(self, one: float, other: float) -> float:
        return one * other

    def divide(self, share: float, die: Die) -> Iterable[tuple[int, float]]:
        return (
            die.possible if share == 1 else [(position, share * chance) for position, chance in die.possible]
        )


EXACT = Probabilities()


class Plays(Shares):
    """One bit a play: a thousand that stand alike cost little more than one."""

    exact, roll_cost = False, 4

    def __init__(self, count: int, seed: int) -> None:
        self.everything = (1 << count) - 1
        self._count, self._seed, self._random = count, seed, random.Random(seed)

    def aside(self, number: int) -> "Plays":
        return Plays(self._count, (self._seed + 1 << 32) + number)

    def sizes(self, shares: Iterable[int]) -> Iterable[float]:
        return map(int.bit_count, shares)

    def size(self, share: int) -> float:
        return share.bit_count()

    def both(self, one: int, other: int) -> int:
        return one & other

    def _take(self, undecided: int, chance: float) -> int:
        """A coin settles half the plays left, for or against as the chance's next binary digit says."""
        taken = 0
        while undecided and 0 < chance < 1:
            heads = undecided & self._random.getrandbits(self._count)
            undecided ^= heads
            chance *= 2
            if chance >= 1:
                taken, chance = taken | heads, chance - 1
        return taken | undecided if chance >= 1 else taken

    def divide(self, share: int, die: Die) -> Iterable[tuple[int, int]]:
        parts: dict[int, int] = {}
        last = len(die.chances) - 1
        if share.bit_count() > 3 * last:
            for position, chance in enumerate(die.chances[:last]):
                left = die.totals[last] - die.totals[position] + chance
                if share and (part := self._take(share, chance / left)):
                    parts[position], share = part, share ^ part
            return (parts | {last: share} if share else parts).items()
        while share:
            play = 1 << share.bit_length() - 1
            position = bisect(die.totals, self._random.random(), hi=last)
            parts[position], share = parts.get(position, 0) | play, share ^ play
        return parts.items()
