"""Tasks that change one character: all their outcomes, listed once for anyone in the same state."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from chevet.core.model.commands import Who
from chevet.core.model.state import Character, Roll
from chevet.core.model.who import GROUPS, STATES, named_by, split_names
from chevet.core.notation.text import fold
from chevet.core.play.chance import DiceSource
from chevet.core.play.run import Task
from chevet.core.refusal import Refusal
from chevet.odds.alone.states import STAND_IN, State
from chevet.odds.budget import Work
from chevet.odds.dice import Die
from chevet.odds.together.tasks import Each, Refused, encode, renamed
from chevet.odds.together.trial import (
    PERSONAL,
    UNSEEN,
    Blank,
    Board,
    Boards,
    Question,
    Reader,
    Trial,
    WasRead,
)

# A state, with the tasks that are left to the table.
Outcome = tuple[State, tuple[Task, ...]]
_MOST_RUNS, MOST_HELPERS = 2_000, 2
_STATE_WORDS = {word for words in STATES for word in words}


class NotSolo(Exception):
    """The task reads the agenda or many characters, changes another, or rolls a die that all share."""


class NewHelper(Exception):
    """The task reads one more character than was known, so its outcomes depend on his state too."""


class _WithStandIn(dict[str, Any]):
    """The stand-in is found by his name, but is in no list: the one he stands for already is."""

    def __iter__(self) -> Iterator[str]:
        return (name for name in super().__iter__() if name != STAND_IN)

    def values(self) -> Any:
        return [self[name] for name in self]


class _EveryRoll(Reader):
    """Each run takes one way through the dice, and leaves the others in `waiting`."""

    def __init__(self, solo: "Solo", states: Mapping[str, State]) -> None:
        self._solo, self._states, self.cache = solo, states, solo.boards.cache
        self.waiting: list[tuple[tuple[int, ...], float]] = [((), 1.0)]

    def begin(self) -> None:
        self._picks, self.chance = self.waiting.pop()
        self._depth = 0

    def roll(self, die: Die) -> Any:
        if self._depth == len(self._picks):
            *others, first = [((*self._picks, way), self.chance * chance) for way, chance in die.possible]
            self.waiting += others
            self._picks, self.chance = first
        self._depth += 1
        return die.values[self._picks[self._depth - 1]]

    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int:
        if not roll.who:
            raise NotSolo
        return super().draw(cup, roll, grader)

    def state(self, id: str) -> State:
        if id in self._states:
            return self._states[id]
        if len(self._solo.helpers) == MOST_HELPERS:
            raise NotSolo
        self._solo.helpers.append(id)
        raise NewHelper

    def answer(self, id: str, question: Question, is_timeless: bool) -> Any:
        return PERSONAL


class Solo:
    """One `Each`, on the boards of one context."""

    def __init__(self, boards: Boards, board: Board, each: Each) -> None:
        self.boards, self._each, self._names = boards, each, dict(board.roster)
        self._board = replace(board, table=replace(board.table, agenda=UNSEEN, stocks=UNSEEN))
        self.key = encode(each.template), each.passes_over, board.context, boards.agenda
        # The ids of the others whom it reads, such as a doctor; and its outcomes so far.
        self.helpers: list[str]
        self.helpers, self._known = boards.cache.listed.setdefault(self.key, ([], {}))

    def outcomes(self, id: str, state: State, helpers: Mapping[str, State], hour: int) -> Work[Die | None]:
        """Of the task and of all that follows for him alone. None if he is passed over.

        `hour` is the present, less whole days.
        """
        id = id if id in helpers else STAND_IN
        if (key := (id, state, hour, *helpers.values())) not in self._known:
            self._known[key] = yield from self._list(id, state, helpers, hour)
        die: Die | None = self._known[key]
        return die

    def _list(self, id: str, state: State, helpers: Mapping[str, State], hour: int) -> Work[Die | None]:
        """Task by task, merging equal outcomes, so that five drinks add up and do not multiply."""
        first = self._each.template if id == STAND_IN else renamed(self._each.template, self._names[id])
        layer, done = _Merged(), _Merged()
        layer.add(state, (first,), 1.0)
        while layer.chances:
            before, layer = layer, _Merged()
            for (was, (task, *rest)), chance in before.items():
                try:
                    steps = yield from self._step(id, {**helpers, id: was}, task, hour)
                except (NotSolo, WasRead):
                    if task is first:
                        raise NotSolo from None
                    done.add(was, (task, *rest), chance)
                    continue
                for (after, followers), share in steps.items():
                    is_refused = bool(followers) and type(followers[0].command) is Refused
                    if is_refused and task is first and self._each.passes_over:
                        return None
                    tasks = followers if is_refused else (*followers, *rest)
                    (layer if tasks and not is_refused else done).add(after, tasks, chance * share)
        return Die(*zip(*done.items(), strict=True))

    def _step(self, id: str, states: Mapping[str, State], task: Task, hour: int) -> Work["_Merged"]:
        if (key := (encode(task), id, hour, *states.values())) in self._known:
            known: _Merged = self._known[key]
            return known
        name, reader, found = self._names.get(id, STAND_IN), _EveryRoll(self, states), _Merged()
        if task.who not in (None, name):
            raise NotSolo
        for _ in range(_MOST_RUNS):
            reader.begin()
            found.add(*self._run(reader, id, name, task, hour), reader.chance)
            if self.boards.cache.budget.ends_slice():
                yield
            if not reader.waiting:
                self._known[key] = found
                return found
        raise NotSolo

    def _run(self, reader: _EveryRoll, id: str, name: str, task: Task, hour: int) -> Outcome:
        trial = Trial(self.boards, self._board, hour, reader)
        trial.characters = _WithStandIn(trial.characters | {name: Blank(id, name, self.boards)})
        try:
            followers = trial.play(task)
        except Refusal as refusal:
            return reader.state(id), (Task(Refused(refusal.code, refusal.params)),)
        if trial.table is not self._board.table:
            raise NotSolo
        for other in trial.shown.keys() - {id}:
            was = trial.shown[other].character(other, self._names[other], hour)
            if trial.characters[was.name] != was:
                raise NotSolo
        return trial.state_of(trial.characters[name]) if id in trial.shown else reader.state(id), tuple(
            followers
        )


class _Merged:
    """Outcomes with their chances. Tasks cannot be hashed, so they go by their encoding."""

    def __init__(self) -> None:
        self.chances: dict[tuple[State, bytes], float] = defaultdict(float)
        self._tasks: dict[bytes, tuple[Task, ...]] = {}

    def add(self, state: State, tasks: tuple[Task, ...], chance: float) -> None:
        self._tasks[key := encode(tasks)] = tasks
        self.chances[state, key] += chance

    def items(self) -> list[tuple[Outcome, float]]:
        return [((state, self._tasks[key]), chance) for (state, key), chance in self.chances.items()]


def groups_of(character: Character) -> tuple[bool, ...]:
    """All that a WHO can ask about him."""
    return character.offstage, *[test(character) for test in dict.fromkeys(GROUPS.values())]


def changes_with_time(who: Who) -> bool:
    return any(
        part.strip() in _STATE_WORDS for word in split_names(who) for part in re.split("[-/]", fold(word))
    )


def named(boards: Boards, board: Board, who: Who, groups: tuple[bool, ...], state: State) -> dict[str, None]:
    """The ids that a WHO names among those in this state, whose `groups_of` is given.

    Whether it names someone depends on nobody else, so it is asked of a table where all are in that state.
    """
    if (key := (who, board.context, groups)) not in boards.cache.listed:
        characters = {name: state.character(id, name, 0) for id, name in board.roster}
        try:
            names = named_by(who, characters, board.table)
        except Refusal:
            raise NotSolo from None
        boards.cache.listed[key] = dict.fromkeys([characters[name].id for name in names])
    ids: dict[str, None] = boards.cache.listed[key]
    return ids
