"""A task for several, run on many rows at once: they part only where it can tell them apart."""

from typing import Any

from chevet.odds.alone.states import State
from chevet.odds.arrays.characters import CELL_COST, Characters
from chevet.odds.arrays.nodes import Indices, grouped
from chevet.odds.dice import Die
from chevet.odds.together.trial import Question, Reader

_LOOK_COST, _SPLIT_COST = 20, 40


class RowReader(Reader):
    """Each trial follows the first of its rows. Those that go another way wait for a trial of their own."""

    def __init__(self, characters: Characters, rows: Indices) -> None:
        self._characters, self.cache = characters, characters.nodes.cache
        self.waiting: list[tuple[Indices, tuple[int, ...]]] = [(rows, ())]  # with the faces rolled so far

    def begin(self) -> None:
        (self.rows, self._faces), self._depth = self.waiting.pop(), 0
        # For each question, by column: the answer in the first row, and whether another row has another.
        self._seen: dict[Question, tuple[list[Any], list[bool]]] = {}

    def _part(self, rows: Indices, *columns: Any, is_die: bool = False) -> tuple[int, ...]:
        self.cache.budget.spent += _SPLIT_COST
        first = rows[0]
        for key, some in grouped(rows, *columns):
            faces = (*self._faces, *key) if is_die else self._faces
            if some[0] == first:
                kept = key, some, faces
            else:
                self.waiting.append((some, faces))
        key, self.rows, self._faces = kept
        return key

    def roll(self, die: Die) -> Any:
        if self._depth == len(self._faces):
            rows, _, faces = self._characters.rows.roll(self.rows, die)
            self._part(rows, faces, is_die=True)
        self._depth += 1
        return die.values[self._faces[self._depth - 1]]

    def state(self, id: str) -> State:
        characters = self._characters
        characters.need([id])
        column = characters.columns[id]
        nodes = characters.rows.cells.nodes[self.rows, column]
        return characters.nodes.state(*self._part(self.rows, nodes, characters.waits(self.rows, column)))

    def answer(self, id: str, question: Question, is_timeless: bool) -> Any:
        characters = self._characters
        if characters.strangers and not is_timeless:
            characters.need([id])
        column, (values, varies) = characters.columns[id], self._seen.get(question) or self._look(question)
        if varies[column] and len(self.rows) > 1:
            self._part(
                self.rows, characters.answers(question).of(characters.rows.cells.nodes[self.rows, column])
            )
            varies[column] = False
        return values[column]

    def _look(self, question: Question) -> tuple[list[Any], list[bool]]:
        """Answer for every character at once, since a task that asks one usually asks them all."""
        answers = self._characters.answers(question)
        found = answers.of(self._characters.rows.cells.nodes[self.rows])
        self.cache.budget.spent += _LOOK_COST + CELL_COST * found.size / 10
        varies = (found != found[0]).any(axis=0).tolist()
        seen = self._seen[question] = list(map(answers.values.__getitem__, found[0].tolist())), varies
        return seen
