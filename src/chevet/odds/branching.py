"""Two ways to answer a rule's dice: every outcome in turn, or one at random. Both spend a work budget."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from chevet.core.model.state import Roll
from chevet.core.notation.dice import Pool, sum_weights
from chevet.core.notation.text import Label
from chevet.core.play.actor import Actor, Face
from chevet.core.play.chance import Chance, DiceSource

Options = list[tuple[Any, float]]


class OverBudget(Exception):
    pass


class Budget:
    """Work is counted, not timed, so that a question always gets the same answer. A unit is about 1 µs."""

    def __init__(self, units: float, on_spend: Callable[[float], None] | None = None) -> None:
        self.left = units
        self._on_spend, self._told_at = on_spend, units

    def spend(self, units: float) -> None:
        if units > self.left:
            raise OverBudget
        self.left -= units
        if self._on_spend and self._told_at - self.left > 20_000:
            self._on_spend(self._told_at - self.left)
            self._told_at = self.left


class Brancher(Chance, ABC):
    """Run a step, read `weight`, and run it again while `again()` is true."""

    weight = 1.0

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    @abstractmethod
    def face(self, dice: Pool, grader: Callable[[int], object] | None = None) -> int: ...

    def succeeds(self, dice: Pool, need: tuple[int, int]) -> bool:
        return need[0] <= self.face(dice) <= need[1]

    def again(self) -> bool:
        return False

    def start_over(self) -> None:
        """Forget a step that was cut short."""

    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int:
        return self.face(roll.dice, grader)


class RandomBranch(Brancher):
    def __init__(self, budget: Budget, seed: int) -> None:
        super().__init__(budget)
        self._random = random.Random(seed).random

    def face(self, dice: Pool, grader: Callable[[int], object] | None = None) -> int:
        count, faces = dice
        self.budget.spend(count / 4)
        return count + sum([int(self._random() * faces) for _ in range(count)])


class EveryBranch(Brancher):
    """Depth-first over a step's rolls: each run follows the last one's trail, but for its last choice."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._trail: list[list[Any]] = []
        self._depth = 0
        self._faces: dict[Pool, Options] = {}
        self._checks: dict[tuple[Pool, tuple[int, int]], Options] = {}

    def _all_faces(self, dice: Pool) -> Options:
        if dice not in self._faces:
            self.budget.spend(dice[0] ** 2 * dice[1] / 4)
            self._faces[dice] = list(enumerate(sum_weights(dice), dice[0]))
        return self._faces[dice]

    def _choose(self, options: Options) -> Any:
        if self._depth == len(self._trail):
            self._trail.append([0, options])
        value, chance = options[self._trail[self._depth][0]]
        self._depth += 1
        self.weight *= chance
        return value

    def face(self, dice: Pool, grader: Callable[[int], object] | None = None) -> int:
        if self._depth < len(self._trail):
            return int(self._choose(self._trail[self._depth][1]))
        options = self._all_faces(dice)
        if grader:
            classes: dict[object, tuple[int, float]] = {}
            for face, chance in options:
                first, so_far = classes.get(grade := grader(face), (face, 0.0))
                classes[grade] = first, so_far + chance
            options = list(classes.values())
        return int(self._choose(options))

    def succeeds(self, dice: Pool, need: tuple[int, int]) -> bool:
        options = self._checks.get((dice, need))
        if options is None:
            chance = sum(
                [weight for _, weight in self._all_faces(dice)[need[0] - dice[0] : need[1] - dice[0] + 1]]
            )
            options = self._checks[dice, need] = [(True, chance), (False, 1 - chance)]
        return bool(self._choose(options))

    def start_over(self) -> None:
        self._trail, self._depth, self.weight = [], 0, 1.0

    def again(self) -> bool:
        trail = self._trail
        del trail[self._depth :]
        self._depth, self.weight = 0, 1.0
        while trail:
            trail[-1][0] += 1
            if trail[-1][0] < len(trail[-1][1]):
                return True
            trail.pop()
        return False


class BranchingActor(Actor[Any], ABC):
    """An actor whose dice come from a brancher, and whose events nobody keeps."""

    brancher: Brancher

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        return self.brancher.face(dice)

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        return None, self.brancher.succeeds(dice, need)

    def grade(
        self, dice: Pool, need: tuple[int, int], grader: Callable[[int], str], what: str, cause: Label = ""
    ) -> tuple[Face, str]:
        return None, grader(self.brancher.face(dice, grader))
