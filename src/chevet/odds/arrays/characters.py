"""The characters of all the rows: reading them, and taking them from node to node."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from chevet.core.model.commands import Who
from chevet.core.notation.clock import DAY
from chevet.core.play.run import Task
from chevet.core.seam.rules import Rules
from chevet.odds.alone.chain import FOREVER
from chevet.odds.alone.states import State
from chevet.odds.arrays.nodes import Answers, Indices, Mask, Nodes, Times, distinct
from chevet.odds.arrays.rows import MAY_RISE, STANDING, Rows
from chevet.odds.budget import Work
from chevet.odds.case import Case
from chevet.odds.together import solo
from chevet.odds.together.solo import Solo
from chevet.odds.together.trial import Board, Boards, NotFollowed, Question, answer_for_anyone

CALL_COST, CELL_COST = 60, 0.1
# Where a step was cut short: the rows, the column at which each stopped, the tasks left there,
# and the row that each was split from.
Cut = tuple[Indices, Indices, Indices, Indices]


class Characters:
    def __init__(self, case: Case, nodes: Nodes, boards: Boards, rows: Rows, followed: set[str]) -> None:
        """Time passes only for the `followed`. If a rule looks at another, `NotFollowed` is raised."""
        self._case, self.nodes, self.boards, self.rows, self._followed = case, nodes, boards, rows, followed
        self.budget, self.ids, self.columns = nodes.cache.budget, list[str](), dict[str, int]()
        world, everyone = case.world, np.arange(len(rows.now))
        self.strangers = {character.id for character in world.characters} - followed
        self.add([character.id for character in world.characters])
        rows.now[:] = world.now
        for column, character in enumerate(world.characters):
            rows.cells.fell[:, column] = MAY_RISE if character.down else STANDING
            self.put(
                everyone,
                character.id,
                nodes.cache.statuses.state_of(character, world.now),
                nodes.cache.game.rules(world.table),
            )
            if character.id in self.strangers:
                rows.cells.due[:, column] = FOREVER

    def add(self, ids: Sequence[str]) -> None:
        self.columns |= {id: column for column, id in enumerate(ids, len(self.ids))}
        self.ids += ids
        self.rows.add_columns(len(ids))

    def need(self, ids: Iterable[str]) -> None:
        if missing := self.strangers.intersection(ids):
            raise NotFollowed(*missing)

    def among(self, columns: Indices, ids: Iterable[str]) -> Mask:
        marked = np.zeros(len(self.ids), bool)
        marked[[self.columns[id] for id in ids]] = True
        return marked[columns]

    def answers(self, question: Question) -> Answers:
        return self.nodes.ask(question, partial(answer_for_anyone, question=question[0], args=question[1]))

    def waits(self, rows: Indices, columns: Indices | int) -> Times:
        due = self.rows.cells.due[rows, columns]
        return np.where(due < FOREVER, due - self.rows.now[rows], 0)

    def place(self, id: str, state: State, rules: Rules) -> tuple[int, int]:
        return self.nodes.place(state, rules, self._case.act and id in self._case.subjects)

    def put(self, rows: Indices, id: str, state: State, rules: Rules) -> None:
        if id not in self.columns:
            self.add([id])
        node, wait = self.place(id, state, rules)
        self._write(
            rows * len(self.ids) + self.columns[id], np.full(len(rows), node), self.rows.now[rows] + wait
        )

    def _write(self, flat: Indices, nodes: Indices, due: Times) -> None:
        cells = self.rows.cells
        cells.nodes.reshape(-1)[flat], cells.due.reshape(-1)[flat] = nodes, np.minimum(due, FOREVER)
        if len(down := np.asarray(self.nodes.down)[nodes].nonzero()[0]):
            fresh = down[cells.fell.reshape(-1)[flat[down]] == STANDING]
            cells.fell.reshape(-1)[flat[fresh]] = nodes[fresh]

    def counted(self, columns: Sequence[int]) -> Indices:
        """The fallen are counted as they fell."""
        fell = self.rows.cells.fell[:, columns]
        return np.where(fell >= 0, fell, self.rows.cells.nodes[:, columns])

    def step(self, rows: Indices, columns: Indices, dice: Indices, since: Times, stops: Mask | bool) -> Cut:
        """Roll a die for each cell, a row's cells in the order given.

        A row goes no further than its first cell that leaves tasks to the table, or that is among `stops`.
        """
        transitions = self.nodes.transitions
        self.budget.spend(CALL_COST + CELL_COST * len(rows) + self.rows.is_exact * len(self.rows.now) / 4)
        stops, given = np.broadcast_to(stops, len(rows)), rows
        rows, sources, faces = self.rows.draw(rows, transitions, dice)
        if self.rows.is_exact:
            columns, since, stops = columns[sources], since[sources], stops[sources]
        followers = np.asarray(transitions.followers)[faces]
        stopped = np.flatnonzero(stops | (followers > 0))
        if len(stopped):
            stopped = stopped[np.unique(rows[stopped], return_index=True)[1]]
        cut = rows[stopped], columns[stopped], followers[stopped], given[sources[stopped]]
        if len(stopped):
            last = np.full(len(self.rows.now), len(rows))
            last[rows[stopped]] = stopped
            kept = np.arange(len(rows)) <= last[rows]
            rows, columns, since, faces = rows[kept], columns[kept], since[kept], faces[kept]
        due = since + np.asarray(transitions.waits)[faces]
        self._write(rows * len(self.ids) + columns, np.asarray(transitions.nodes)[faces], due)
        return cut

    def named(self, rows: Indices, board: Board, who: Who) -> tuple[list[str], Mask]:
        """The ids that a WHO names in some row, and in which."""
        if solo.changes_with_time(who):
            self.need(dict(board.roster))
        answers = self.answers((solo.groups_of, ()))
        groups, lists = answers.of(self.rows.cells.nodes[rows]), {}
        for group in np.bincount(groups.ravel()).nonzero()[0].tolist():
            lists[group] = solo.named(self.boards, board, who, answers.values[group], answers.examples[group])
        ids = list(dict.fromkeys([id for found in lists.values() for id in found]))
        belongs = np.zeros((len(answers.values), len(ids)), bool)
        for group, found in lists.items():
            belongs[group] = [id in found for id in ids]
        self.budget.spend(CALL_COST + CELL_COST * groups.size / 4 + len(ids))
        return ids, belongs[groups[:, [self.columns[id] for id in ids]], np.arange(len(ids))]

    def dice_of(self, job: Solo, rules: Rules, rows: Indices, columns: Indices) -> Work[Indices]:
        """The die of a task for each of these cells, or -1 for someone whom it passes over."""
        cells, found, helpers = self.rows.cells, [], list(job.helpers)
        self.need(helpers)
        places: list[Indices | int] = [columns, *[self.columns[id] for id in helpers]]
        both = [part for place in places for part in (cells.nodes[rows, place], self.waits(rows, place))]
        keys, which = distinct(
            np.where(self.among(columns, helpers), columns, -1), self.rows.now[rows] % DAY, *both
        )
        self.budget.spend(CALL_COST + CELL_COST * len(rows) + len(keys))
        for key in keys:
            if (die := self.nodes.dice.get((job.key, key))) is None:
                own, hour, node, *_ = key
                state, *others = map(self.nodes.state, key[2::2], key[3::2])
                id, act = self.ids[own] if own >= 0 else "", self.nodes.acts(node)
                listed = yield from job.outcomes(id, state, dict(zip(helpers, others, strict=True)), hour)
                if listed:
                    targets = [
                        (*self.nodes.place(after, rules, act), tasks) for after, tasks in listed.values
                    ]
                die = self.nodes.add_die((job.key, key), targets, listed.chances) if listed else -1
                self.nodes.dice[job.key, key] = die
                if self.budget.ends_slice():
                    yield
            found.append(die)
        return np.array(found, np.intp)[which]

    def tasks(self, followers: int) -> Sequence[Task]:
        return self.nodes.transitions.tasks[followers]
