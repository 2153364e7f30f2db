"""Futures as the rows of arrays, with a column for each character.

In `Plays` a row is one play, and a die is drawn for it. In `Branches` a row has a probability, and a die
splits it into one row for each face. All else is the same for both.
"""

import random
from abc import ABC, abstractmethod

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from chevet.odds.alone.chain import FOREVER
from chevet.odds.arrays.nodes import Floats, Indices, Mask, Times, Transitions
from chevet.odds.budget import OverBudget
from chevet.odds.dice import NEGLIGIBLE, Die

# Values of `Cells.fell`: he has not fallen; he was down at the start, and the plan may yet get him up.
STANDING, MAY_RISE = -1, -2
# Of all the rows together. With more, one operation would take long enough to hold up the screen.
MOST_CELLS = 50_000
_MOST_BRANCHES = 5_000


class Cells(Struct):
    nodes: Indices
    due: Times  # of his next instant
    fell: Indices  # the node that he is counted as, once he has fallen or left
    board: Indices  # by row alone


class Rows(ABC):
    """`draw`, `roll` and `toss` return the resulting rows, the index of each one's source, and its face."""

    is_exact: bool

    def __init__(self, count: int) -> None:
        nodes = np.zeros((count, 0), np.intp)
        self.cells = Cells(nodes, nodes.astype(np.int64), nodes, np.zeros(count, np.intp))
        self.saved = self.cells  # what a refused command goes back to, unless its `board` is -1
        self.weights = np.ones(count)
        self.now, self.clock = np.zeros(count, np.int64), np.zeros(count, np.intp)

    def add_columns(self, count: int) -> None:
        def wider(cells: Cells) -> Cells:
            more = np.zeros((len(self.now), count), np.intp)
            nodes, fell = np.hstack((cells.nodes, more)), np.hstack((cells.fell, more + STANDING))
            return Cells(
                nodes,
                np.hstack((cells.due, np.full(more.shape, FOREVER, np.int64))),
                fell,
                cells.board.copy(),
            )

        self.cells, self.saved = wider(self.cells), wider(self.saved)

    def copy(self, rows: Indices, source: Cells, target: Cells) -> None:
        for old, new in zip(astuple(source), astuple(target), strict=True):
            new[rows] = old[rows]

    @abstractmethod
    def draw(
        self, rows: Indices, transitions: Transitions, dice: Indices
    ) -> tuple[Indices, Indices, Indices]:
        """A die for each. The face is a position in `transitions`."""

    @abstractmethod
    def roll(self, rows: Indices, die: Die) -> tuple[Indices, Indices, Indices]: ...

    @abstractmethod
    def toss(self, rows: Indices, chances: Floats) -> tuple[Indices, Indices | slice, Mask]: ...

    def merge(self) -> None:  # noqa: B027
        """Called when all the rows wait for the clock."""


class Plays(Rows):
    is_exact = False

    def __init__(self, count: int, seed: int) -> None:
        super().__init__(count)
        # NumPy's own numbers may change with its version, and the one-file page leaves its generator out.
        self._random = random.Random(seed)

    def _uniform(self, count: int) -> Floats:
        return np.frombuffer(self._random.randbytes(4 * count), "<u4").astype(np.float64) / 2.0**32

    def draw(
        self, rows: Indices, transitions: Transitions, dice: Indices
    ) -> tuple[Indices, Indices, Indices]:
        faces, uncertain = (
            np.asarray(transitions.first)[dice],
            np.flatnonzero(np.asarray(transitions.count)[dice] > 1),
        )
        # Kept under 1 by a margin, so that no rounding reaches the next die.
        drawn = dice[uncertain] + self._uniform(len(uncertain)) * (1 - 1e-9)
        faces[uncertain] = np.asarray(transitions.bounds).searchsorted(drawn, "right")
        return rows, np.arange(len(rows)), faces

    def roll(self, rows: Indices, die: Die) -> tuple[Indices, Indices, Indices]:
        ways, chances = np.array(die.possible).T
        faces = ways[chances[:-1].cumsum().searchsorted(self._uniform(len(rows)), "right")]
        return rows, np.arange(len(rows)), faces.astype(np.intp)

    def toss(self, rows: Indices, chances: Floats) -> tuple[Indices, Indices | slice, Mask]:
        return rows, slice(None), self._uniform(len(rows)) < chances


class Branches(Rows):
    """Rows that split at each die. One call must not list a row twice, since the first would split it."""

    is_exact = True

    def __init__(self) -> None:
        super().__init__(1)

    def draw(
        self, rows: Indices, transitions: Transitions, dice: Indices
    ) -> tuple[Indices, Indices, Indices]:
        counts = np.asarray(transitions.count)[dice]
        sources = self._sources(counts)
        faces = (np.asarray(transitions.first)[dice] - counts.cumsum() + counts)[sources] + np.arange(
            len(sources)
        )
        return self._split(rows[sources], np.asarray(transitions.chances)[faces]), sources, faces

    def roll(self, rows: Indices, die: Die) -> tuple[Indices, Indices, Indices]:
        sources = self._sources(np.full(len(rows), len(die.possible), np.intp))
        faces, chances = np.tile(np.array(die.possible).T, len(rows))
        return self._split(rows[sources], chances), sources, faces.astype(np.intp)

    def toss(self, rows: Indices, chances: Floats) -> tuple[Indices, Indices | slice, Mask]:
        both = np.stack((chances, 1 - chances), axis=1)
        sources, sides = np.nonzero(both > 0)
        return self._split(rows[sources], both[sources, sides]), sources, sides == 0

    def _sources(self, counts: Indices) -> Indices:
        if counts.sum() > _MOST_BRANCHES:
            raise OverBudget
        return np.arange(len(counts)).repeat(counts)

    def _split(self, rows: Indices, chances: Floats) -> Indices:
        """A row that is repeated keeps its place the first time, and is copied to a new one after that."""
        count, again = len(self.now), np.flatnonzero(rows[1:] == rows[:-1]) + 1
        if count + len(again) > min(_MOST_BRANCHES, MOST_CELLS // self.cells.nodes.shape[1]):
            raise OverBudget
        if len(again):
            self._keep(np.concatenate((np.arange(count), rows[again])))
            rows[again] = count + np.arange(len(again))
        self.weights[rows] *= chances
        return rows

    def _keep(self, rows: Indices) -> None:
        self.cells, self.saved = (
            Cells(*[array[rows] for array in astuple(one)]) for one in (self.cells, self.saved)
        )
        self.weights, self.now, self.clock = self.weights[rows], self.now[rows], self.clock[rows]

    def merge(self) -> None:
        whole = np.column_stack((*astuple(self.cells), self.clock))
        keys = whole.view(f"V{whole.itemsize * whole.shape[1]}").ravel()
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        weights = np.bincount(which, self.weights)
        self._keep(first[weights >= NEGLIGIBLE])
        self.weights = weights[weights >= NEGLIGIBLE].astype(np.float64)
