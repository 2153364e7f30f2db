"""A record, read as the figures of an answer. Their names are the keys of the result of `odds`."""

import math
from collections import defaultdict
from itertools import accumulate
from operator import attrgetter
from typing import Any

from msgspec import Struct

from chevet.core.model.state import AnyCharacter
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.tally import CHANCES
from chevet.odds.case import Case, Curves, Record, SubjectRecord

_Z95 = 1.96
_NOISE = 1e-10
# A float this large has no fraction, so adding it rounds, and sooner than `round` does.
_ROUNDER = 1.5 * 2**52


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
    out_by: dict[str, float]  # the chance that each condition is the first to put him out of action
    lasting: dict[str, float]  # the chance that each field has been lowered for good
    mean: dict[str, float]
    curves: dict[str, list[Any]]
    distribution: dict[str, list[list[Any]]]
    full_health: FullHealth
    samples: int | None = None
    interval: dict[str, list[float]] | None = None


class GroupFigures(Struct, frozen=True):
    any_down: float
    any_out: float  # at some time
    all_fit: float  # of those who stand now
    mean_down: float
    curves: dict[str, list[Any]]


class Answer(Struct, frozen=True):
    """One plan's figures. `group` is None for a single subject."""

    each: list[Figures]
    group: GroupFigures | None


def read(case: Case, record: Record) -> Answer:
    characters = {character.id: character for character in case.world.characters}
    times = [point - case.world.now for point in record.points]
    each = [
        _figures(case, characters[id], subject, times, record.plays)
        for id, subject in record.subjects.items()
    ]
    if len(each) == 1:
        return Answer(each, None)
    curves = dict(zip(("any_down", "any_out", "all_fit"), _columns(record.group, record.plays), strict=True))
    curves["mean_down"] = list(map(math.fsum, zip(*(one.curves["down"] for one in each), strict=True)))
    ends = {name: curve[-1] for name, curve in curves.items()}
    return Answer(each, GroupFigures(**ends, curves={"time": times, **curves}))


def _columns(curves: Curves, plays: int | None) -> list[list[float]]:
    """Without the rounding noise of the sums, so that a certainty reads 1."""
    columns: list[list[float]] = []
    scale, last = 1e12 / (plays or 1), None
    for column in zip(*curves.rows, strict=True):
        if not any(column):
            rounded = [0.0] * len(column)
        elif column != last:  # with no condition to stop him, `out` is `down`
            rounded = [(value * scale + _ROUNDER - _ROUNDER) / 1e12 for value in column]
        columns.append(rounded.copy())
        last = column
    return columns


def _figures(
    case: Case, character: AnyCharacter, subject: SubjectRecord, times: list[int], plays: int | None
) -> Figures:
    names, total = ["pv", *case.game.burdens], plays or 1
    curves = dict(zip((*CHANCES, *names), _columns(subject.tallies, plays), strict=True))
    chances = {name: curves[name][-1] for name in CHANCES}
    return Figures(
        character.name,
        plays is None,
        times[-1],
        **chances,
        out_by=_first_stops(subject, total),
        lasting=_lasting_losses(case.game, character, subject, total),
        mean={name: curves[name][-1] for name in names},
        curves={"time": times, **curves},
        distribution={name: _distribution(subject, name, total) for name in names},
        full_health=_full_health(subject, case.world.now, total),
        samples=plays,
        interval={name: wilson(chance, plays) for name, chance in chances.items()} if plays else None,
    )


def _distribution(subject: SubjectRecord, name: str, total: int) -> list[list[Any]]:
    weights: dict[int, float] = defaultdict(float)
    for value, weight in zip(map(attrgetter(name), subject.bodies), subject.bodies.values(), strict=True):
        weights[value if value > 0 else 0] += weight
    return [[value, weights[value] / total] for value in sorted(weights)]


def _first_stops(subject: SubjectRecord, total: int) -> dict[str, float]:
    stops: dict[str, float] = defaultdict(float)
    for status, weight in subject.statuses.items():
        if status.was_out and weight:
            stops[status.was_out] += weight / total
    return {condition: round(chance, 12) for condition, chance in stops.items()}


def _lasting_losses(
    game: Ruleset[Any], character: AnyCharacter, subject: SubjectRecord, total: int
) -> dict[str, float]:
    losses: dict[str, float] = defaultdict(float)
    for status, weight in subject.statuses.items():
        if status.sheet is not character.sheet and weight:
            before = game.abilities(character.sheet)
            for field in [
                field for field, score in game.abilities(status.sheet).items() if score < before[field]
            ]:
                losses[field] += weight / total
    if withered := sum(
        [weight for body, weight in subject.bodies.items() if body.pv_max < character.body.pv_max]
    ):
        losses["pv-max"] = withered / total
    return {field: round(chance, 12) for field, chance in losses.items()}


def _full_health(subject: SubjectRecord, start: int, total: int) -> FullHealth:
    times = sorted(subject.fit_changes)
    fit = list(accumulate(map(subject.fit_changes.__getitem__, times)))

    def first_at(chance: float) -> int | None:
        level = (chance - _NOISE) * total
        return next((time - start for time, size in zip(times, fit, strict=True) if size >= level), None)

    median = first_at(0.5)
    return FullHealth(median, None if median is None else first_at(0.9))


def wilson(share: float, plays: int) -> list[float]:
    """The 95% Wilson score interval, which stays honest when the share is 0 or 1."""
    pull = _Z95**2 / plays
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4) / (1 + pull)
    return [max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))]
