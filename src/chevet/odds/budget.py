"""Work is counted, not timed, so that a question always gets the same answer. A unit is about 1 µs."""

from collections.abc import Callable, Generator
from typing import TypeVar

from chevet.core.job import Job

T = TypeVar("T")

# It yields at the end of each slice.
Work = Generator[None, None, T]
SLICE = 3_000


def as_job(work: Generator[object, None, T], progress: Callable[[], float] = float) -> Job[T]:
    """Turn work into a job that reports `progress()` after each slice, 0 by default."""
    try:
        while True:
            next(work)
            yield progress()
    except StopIteration as done:
        result: T = done.value
        return result


class OverBudget(Exception):
    pass


class Tied(Exception):
    """The characters are not independent, so they cannot be worked out one by one."""


class Budget:
    def __init__(self) -> None:
        self.spent = self.limit = self._slice_began = 0.0

    def allow(self, units: float) -> None:
        """Allow this much more work, counted from now."""
        self.limit = self.spent + units

    @property
    def left(self) -> float:
        return self.limit - self.spent

    def spend(self, units: float) -> None:
        if self.spent + units > self.limit:
            raise OverBudget
        self.spent += units

    def ends_slice(self) -> bool:
        """Whether it is time to yield. If so, work added straight to `spent` is checked against the limit."""
        if self.spent - self._slice_began < SLICE:
            return False
        self._slice_began = self.spent
        self.spend(0)
        return True
