"""Work is counted, not timed, so that a question always gets the same answer. A unit is about 1 µs."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# It yields at the end of each slice.
Work = Generator[None, None, T]
SLICE = 3_000


class OverBudget(Exception):
    pass


class Budget:
    def __init__(self) -> None:
        self.spent = self._allowed = self.limit = self._slice_began = 0.0

    def allow(self, units: float) -> None:
        """From now on."""
        self._allowed, self.limit = units, self.spent + units

    @property
    def left(self) -> float:
        return self.limit - self.spent

    @contextmanager
    def at_most(self, share: float) -> Iterator[None]:
        """Of what is left."""
        limit, self.limit = self.limit, self.spent + self.left * share
        try:
            yield
        finally:
            self.limit = limit

    def used(self) -> float:
        """The share of what was last allowed."""
        return min(1.0, 1 - self.left / self._allowed) if self._allowed else 1.0

    def spend(self, units: float) -> None:
        if self.spent + units > self.limit:
            raise OverBudget
        self.spent += units

    def ends_slice(self) -> bool:
        """Work that was added to `spent` without a check is checked now."""
        if self.spent - self._slice_began < SLICE:
            return False
        self._slice_began = self.spent
        self.spend(0)
        return True
