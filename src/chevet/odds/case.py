"""One question to work out, and the record that its answer is read from."""

from bisect import bisect_left
from collections import defaultdict
from functools import reduce
from itertools import compress
from operator import add
from typing import Any

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import World
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, YEAR
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.states import Status
from chevet.odds.alone.tally import DOWN, EVER_OUT, FIT, PV, Interval, WalkResult
from chevet.odds.shares import Share, Shares

MOST_POINTS = 60
_STEPS = (
    TURN,
    MINUTE,
    5 * MINUTE,
    20 * MINUTE,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    DAY,
    7 * DAY,
    30 * DAY,
    YEAR,
    2 * YEAR,
)


class Case(Struct, frozen=True):
    """How the `subjects` (ids) fare from `world` to the moment `horizon`, after `commands`."""

    game: Ruleset[Any]
    world: World
    subjects: tuple[str, ...]
    horizon: int
    commands: tuple[Command, ...] = ()
    act: bool = False

    def points(self) -> list[int]:
        """The moments of its curves."""
        step = next(step for step in _STEPS if self.horizon - self.world.now <= step * MOST_POINTS)
        return [*range(self.world.now, self.horizon, step), self.horizon]


class Curves:
    """Rows of figures, one for each point, summed over all that leads there."""

    def __init__(self, points: int) -> None:
        self.rows: list[list[float]] = [[]] * points

    def add(self, first: int, rows: list[list[float]]) -> None:
        span = slice(first, first + len(rows))
        if any(before := self.rows[span]):
            rows = [list(map(add, old, new)) if old else new for old, new in zip(before, rows, strict=True)]
        self.rows[span] = rows


class SubjectRecord:
    """What is recorded of one subject."""

    def __init__(self, points: int) -> None:
        self.tallies = Curves(points)
        self.fit_changes: dict[int, float] = defaultdict(float)
        self.statuses: dict[Status, float] = defaultdict(float)  # at the horizon, as are the bodies
        self.bodies: dict[Body, float] = defaultdict(float)

    def add(self, other: "SubjectRecord | WalkResult", weight: float) -> None:
        """All but the tallies."""
        pairs: Any = (
            (self.fit_changes, other.fit_changes),
            (self.statuses, other.statuses),
            (self.bodies, other.bodies),
        )
        for mine, theirs in pairs:
            if weight == 1 and not mine:
                mine.update(theirs)
                continue
            for key, value in theirs.items():
                mine[key] += weight * value


class Record:
    """In probabilities if `plays` is None, and otherwise in counts of plays."""

    def __init__(self, case: Case) -> None:
        self.points = case.points()
        self.plays: int | None = None
        self.subjects = {id: SubjectRecord(len(self.points)) for id in case.subjects}
        # Someone is down; someone has been out of action; all who stood at the start are fit.
        self.group = Curves(len(self.points))
        standing = {character.id for character in case.world.characters if not character.down}
        self._standing = [id in standing or standing.isdisjoint(case.subjects) for id in case.subjects]

    def note(self, walks: dict[str, WalkResult], shares: Shares, share: Share, interval: Interval) -> None:
        """An interval of time, in a part of the future."""
        weight, whole = (share, 1.0) if shares.exact else (1, share)
        first = bisect_left(self.points, interval.start)
        for id, subject in self.subjects.items():
            rows = walks[id].tallies
            if weight != 1 or not shares.exact:
                rows = [[weight * figure for figure in (*shares.sizes(row[:PV]), *row[PV:])] for row in rows]
            subject.tallies.add(first, rows)
            subject.add(walks[id], weight)
        if len(self.subjects) > 1:
            rows = []
            for tallies in zip(*(walks[id].tallies for id in self.subjects), strict=True):
                none = [
                    reduce(shares.both, [whole - tally[column] for tally in tallies])
                    for column in (DOWN, EVER_OUT)
                ]
                all_fit = reduce(
                    shares.both, [tally[FIT] for tally in compress(tallies, self._standing)], whole
                )
                rows.append(
                    [weight * size for size in shares.sizes((whole - none[0], whole - none[1], all_fit))]
                )
            self.group.add(first, rows)

    def absorb(self, other: "Record", plays: int) -> None:
        self.plays = (self.plays or 0) + plays
        self.group.add(0, other.group.rows)
        for mine, theirs in zip(self.subjects.values(), other.subjects.values(), strict=True):
            mine.tallies.add(0, theirs.tallies.rows)
            mine.add(theirs, 1)
