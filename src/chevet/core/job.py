"""Slow work cut into slices, so that whoever runs it may do other things between two, or drop it."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

# It yields its progress, from 0 to 1, and returns its result.
Job = Generator[float, None, T]
Progress = Callable[[float], None]


class Estimate(float):
    """Progress that also carries the view as it stands so far, for a screen to show until the last comes."""

    view: object


def finish(job: Job[T], progress: Progress | None = None) -> T:
    while True:
        try:
            share = next(job)
        except StopIteration as done:
            result: T = done.value
            return result
        if progress:
            progress(share)


def part_of(job: Job[T], number: int, count: int) -> Job[T]:
    """One of `count` jobs in a row, with its progress as a share of them all."""
    while True:
        try:
            share = next(job)
        except StopIteration as done:
            result: T = done.value
            return result
        yield (number + share) / count
