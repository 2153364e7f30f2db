"""A record, read as the figures of an answer. Their names are the keys of the result of `odds`."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, compress
from typing import Any, TypeVar

from msgspec import Struct

from chevet.core.model.state import Character
from chevet.core.play.timeline import CROWD
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.tally import CHANCES, DEAD, DOWN, EVER_OUT, FIT, History
from chevet.odds.budget import Work
from chevet.odds.case import COUNTED, Case, Record

T = TypeVar("T")
_Z95 = 1.96
_NOISE = 1e-10


class FullHealth(Struct, frozen=True):
    """The seconds until the chance of being fit first reaches 50% and 90%."""

    median: int | None
    p90: int | None


class Figures(Struct, frozen=True):
    who: str
    exact: bool
    duration: int
    down: float
    out: float
    ever_out: float
    clear: float
    fit: float
    sick: float
    dead: float
    out_by: dict[str, float]  # the chance that each condition is the first to put him out of action
    lasting: dict[str, float]  # the chance that each field has been lowered for good
    mean: dict[str, float]
    curves: dict[str, list[Any]]
    distribution: dict[str, list[list[Any]]]
    full_health: FullHealth
    samples: int | None = None
    interval: dict[str, list[float]] | None = None


class Band(Struct, frozen=True):
    """A count at each point: its mean, and the bounds that it keeps within nine times in ten."""

    mean: list[float]
    low: list[int]
    high: list[int]


class GroupFigures(Struct, frozen=True):
    any_down: float
    any_out: float  # at some time
    any_dead: float
    all_fit: float  # of those who stand now
    mean_down: float
    curves: dict[str, list[Any]]
    counts: dict[str, Band] | None  # for a crowd: how many are down, sick and dead


class Answer(Struct, frozen=True):
    """One plan's figures. `group` is None for a single subject."""

    each: list[Figures]
    group: GroupFigures | None


def read(case: Case, record: Record) -> Work[Answer]:
    characters, each = {character.id: character for character in case.world.characters}, []
    times = [point - case.world.now for point in case.points()]
    for id, history in zip(case.subjects, record.histories, strict=True):
        each.append(_figures(case, characters[id], history, times, record.plays))
        yield
    if len(each) == 1:
        return Answer(each, None)
    rows = record.group or _of_independents(case, record.histories)
    curves = dict(zip(("any_down", "any_out", "any_dead", "all_fit"), _columns(rows), strict=True))
    curves["mean_down"] = _total(each, "down")
    ends, crowd = {name: curve[-1] for name, curve in curves.items()}, None
    if len(each) > CROWD:
        counts = record.counts or [_counts([one.curves[name] for one in each]) for name in COUNTED]
        crowd = {name: _band(_total(each, name), rows) for name, rows in zip(COUNTED, counts, strict=True)}
    return Answer(each, GroupFigures(**ends, curves={"time": times, **curves}, counts=crowd))


def _columns(rows: list[list[float]]) -> list[list[float]]:
    """Without the rounding noise of the sums, so that a certainty reads 1."""
    return [
        [round(value * 1e12) / 1e12 for value in column] if any(column) else [0.0] * len(column)
        for column in zip(*rows, strict=True)
    ]


def _total(each: list[Figures], name: str) -> list[float]:
    return [
        round(math.fsum(chances), 12) for chances in zip(*(one.curves[name] for one in each), strict=True)
    ]


def _of_independents(case: Case, histories: list[History]) -> list[list[float]]:
    standing = case.must_recover()
    return [
        [
            *(1 - math.prod([1 - tally[column] for tally in tallies]) for column in (DOWN, EVER_OUT, DEAD)),
            math.prod([tally[FIT] for tally in compress(tallies, standing)]),
        ]
        for tallies in zip(*(history.tallies for history in histories), strict=True)
    ]


def _counts(curves: list[list[float]]) -> list[list[float]]:
    """At each point, the chance of each count of independent characters, given the curve of each."""
    import numpy as np

    counts = np.eye(1, len(curves) + 1).repeat(len(curves[0]), axis=0)
    for chances in np.array(curves):
        counts += (np.roll(counts, 1, axis=1) - counts) * chances[:, None]
    return list(counts.tolist())


def _band(mean: list[float], counts: list[list[float]]) -> Band:
    totals = [list(accumulate(chances)) for chances in counts]
    low, high = ([bisect_left(row, level - _NOISE) for row in totals] for level in (0.05, 0.95))
    return Band(mean, low, high)


def _figures(
    case: Case, character: Character, history: History, times: list[int], plays: int | None
) -> Figures:
    names = ["pv", *case.game.burdens]
    curves = dict(zip((*CHANCES, *names), _columns(history.tallies), strict=True))
    chances = {name: curves[name][-1] for name in CHANCES}
    return Figures(
        character.name,
        plays is None,
        times[-1],
        **chances,
        out_by=_summed(
            (status.background.was_out, w)
            for status, w in history.statuses.items()
            if status.background.was_out
        ),
        lasting=_summed(_lasting_losses(case.game, character, history)),
        mean={name: curves[name][-1] for name in names},
        curves={"time": times, **curves},
        distribution={name: _distribution(history, name) for name in names},
        full_health=_full_health(history, case.world.now),
        samples=plays,
        interval={name: wilson(chance, plays) for name, chance in chances.items()} if plays else None,
    )


def _summed(weights: Iterable[tuple[T, float]]) -> dict[T, float]:
    sums: dict[T, float] = defaultdict(float)
    for key, weight in weights:
        sums[key] += weight
    return {key: round(chance, 12) for key, chance in sums.items() if chance}


def _distribution(history: History, name: str) -> list[list[Any]]:
    chances = _summed(
        (max(0, body.pv if name == "pv" else body.count(name)), weight)
        for body, weight in history.bodies.items()
    )
    return [[value, chances[value]] for value in sorted(chances)]


def _lasting_losses(game: Ruleset, character: Character, history: History) -> Iterator[tuple[str, float]]:
    before = {field.id: character.sheet[field.id] for field in game.fields if field.tested}
    for status, weight in history.statuses.items():
        if status.sheet != character.sheet:
            yield from ((field, weight) for field in before if status.sheet[field] < before[field])
    yield from (("pv-max", w) for body, w in history.bodies.items() if body.pv_max < character.body.pv_max)


def _full_health(history: History, start: int) -> FullHealth:
    times = sorted(history.fit_changes)
    fit = list(accumulate(map(history.fit_changes.__getitem__, times)))

    def first_at(chance: float) -> int | None:
        return next(
            (time - start for time, size in zip(times, fit, strict=True) if size >= chance - _NOISE), None
        )

    return FullHealth(first_at(0.5), first_at(0.9))


def wilson(share: float, plays: int) -> list[float]:
    """The 95% Wilson score interval, which stays honest when the share is 0 or 1."""
    pull = _Z95**2 / plays
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4) / (1 + pull)
    return [max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))]
