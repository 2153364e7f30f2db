"""One run of a task of the engine, on characters who may be in any of several states.

The engine sees each as a `Blank`. Whatever it reads of one, and each die, goes to a `Reader`, so no tie
between characters can pass unnoticed.
"""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.commands import Rename
from chevet.core.model.plans import AgendaEntry
from chevet.core.model.state import Character, Roll, Table, World
from chevet.core.notation.dice import Pool
from chevet.core.notation.text import Label
from chevet.core.play import agenda
from chevet.core.play.chance import Chance, DiceSource, TableDice
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run, Task
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Face
from chevet.core.seam.rules import Rules
from chevet.effects.model.commands import Recovered
from chevet.odds.alone.instants import Agenda
from chevet.odds.alone.states import State
from chevet.odds.cache import Cache
from chevet.odds.dice import Die
from chevet.odds.together.tasks import encode, handle, of_entry

T = TypeVar("T")
Question = tuple[Callable[..., Any], tuple[Any, ...]]  # a function of a character, and its other arguments
Roster = tuple[tuple[str, str], ...]  # ids and names
# The answer to a question that depends on his name or on his timers.
PERSONAL = object()
_RUN_COST, _CHARACTER_COST, _QUESTION_COST, _ACTOR_COST = 60, 0.2, 1.5, 60
# Only a command changes these, so they can be read of someone for whom no time has passed.
_TIMELESS = ("npc", "offstage", "isolated", "manual", "model")


class Inexpressible(Exception):
    """Only plain play can follow this."""


class NotFollowed(Exception):
    """A rule looked at characters for whom no time has passed."""

    def __init__(self, *ids: str) -> None:
        self.ids = ids


class WasRead(Exception):
    pass


class Unseen:
    """Stands for a value, to find out whether it is used."""

    def _read(self, *_: Any) -> NoReturn:
        raise WasRead

    __getattr__ = __getitem__ = __iter__ = __len__ = __bool__ = __eq__ = __hash__ = __str__ = _read


UNSEEN: Any = Unseen()


def answer_for_anyone(state: State, question: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    anyone = replace(replace(state, timers=()).character(UNSEEN, UNSEEN, 0), timers=UNSEEN)
    try:
        hash(answer := question(anyone, *args))
    except (WasRead, Refusal):
        return PERSONAL
    return answer


class Reader(Chance):
    """Decides how the characters stand and how the dice fall, in one trial."""

    cache: Cache

    @abstractmethod
    def roll(self, die: Die) -> Any: ...

    @abstractmethod
    def state(self, id: str) -> State: ...

    @abstractmethod
    def answer(self, id: str, question: Question, is_timeless: bool) -> Any:
        """As `answer_for_anyone` gives it."""

    def personal_answer(self, id: str, ask: Callable[[State], T]) -> T:
        return ask(self.state(id))

    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int:
        return int(self.roll(self.cache.dice.graded(roll.dice, grader)))


@cache
def _field(name: str) -> Question:
    return attrgetter(name), ()


class Blank:
    """A proxy for a character. Each attribute that the engine reads becomes a question to the trial."""

    def __init__(self, id: str, name: str, boards: "Boards") -> None:
        self.id, self.name, self._boards = id, name, boards

    def ask(self, question: Callable[..., Any], *args: Any) -> Any:
        return self._boards.trial.ask(self, (question, args), False)

    def __getattr__(self, name: str) -> Any:
        return self._boards.trial.ask(self, _field(name), name in self._boards.timeless)


class Board(Struct, eq=False):
    """The table, and who is at it. Equal ones are interned."""

    number: int
    table: Table
    rules: Rules
    roster: Roster
    blanks: tuple[Character, ...]
    context: int  # the same for boards that differ only by their agenda and their stocks


class Boards:
    trial: "Trial"  # the one under way

    def __init__(self, cache: Cache, agenda: Agenda) -> None:
        self.cache, self.agenda, self.all = cache, agenda, list[Board]()
        self.timeless = {*_TIMELESS, *(() if cache.can_kill else ("dead",))}
        self.contexts = array("i")  # of each
        self._known: dict[object, Board] = {}
        self._blanks: dict[Roster, tuple[Any, ...]] = {}
        self._woken: dict[Board, tuple[Board, list[Task]]] = {}

    def first(self, world: World) -> Board:
        # Nothing stops the clock, so a reminder does nothing.
        entries = tuple([entry for entry in world.table.agenda if entry.commands])
        roster = tuple([(character.id, character.name) for character in world.characters])
        return self.get(replace(world.table, queue=(), agenda=entries), roster)

    def get(self, table: Table, roster: Roster) -> Board:
        if (board := self._known.get(key := (encode(table), roster))) is None:
            if roster not in self._blanks:
                self._blanks[roster] = tuple([Blank(id, name, self) for id, name in roster])
            contexts = self.cache.contexts
            context = contexts.setdefault(
                (encode(replace(table, agenda=(), stocks={})), roster), len(contexts)
            )
            board = self._known[key] = Board(
                len(self.all), table, self.cache.game.rules(table), roster, self._blanks[roster], context
            )
            self.all.append(board)
            self.contexts.append(context)
        return board

    def keep_only(self, numbers: list[int]) -> None:
        """Forget all other boards. These are numbered afresh, in this order."""
        kept, self.all, self.contexts = [self.all[number] for number in numbers], [], array("i")
        self._known, self._woken = {}, {}
        for board in kept:
            self.get(board.table, board.roster)

    def first_entry(self, board: Board) -> tuple[Board, list[Task]]:
        """Take the first entry off the agenda: the board that is left, and the entry's tasks."""
        if board not in self._woken:
            self.cache.budget.spent += _RUN_COST
            run = Run(self.cache.game, World(self.cache.game.id, 0, 0, board.table), TableDice())
            entry: AgendaEntry = agenda.take_first(run)
            self._woken[board] = self.get(run.table, board.roster), of_entry(self.cache.game, entry)
        return self._woken[board]


class _QuietActor(LiveActor):
    telling = False
    reader: Reader

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        return None, self.reader.roll(self.reader.cache.dice.check(dice, need))

    def _tell_conditions(self) -> None:
        pass


class Trial(Run):
    telling = False

    def __init__(self, boards: Boards, board: Board, now: int, reader: Reader, entry: int = 0) -> None:
        game = boards.cache.game
        super().__init__(game, World(game.id, 0, now, board.table, board.blanks), reader)
        self._boards, self._board, self._reader, self.entry = boards, board, reader, entry
        self.shown: dict[str, State] = {}  # by id: those whom it has taken as actors
        self._asked = 0
        boards.trial = self

    def play(self, task: Task) -> list[Task]:
        """Give the tasks that follow from it."""
        if isinstance(task.command, Rename):
            raise Inexpressible
        if task.who is not None and task.who not in self.characters:  # dismissed since
            return []
        self.tasks = [task]
        try:
            self.step(handle)
        finally:
            looks = _CHARACTER_COST * len(self.characters) + _QUESTION_COST * self._asked
            self._boards.cache.budget.spend(_RUN_COST + looks + _ACTOR_COST * len(self.shown))
        return [task for task in reversed(self.tasks) if self._boards.agenda.is_heeded(task.command)]

    def board(self) -> Board:
        board, roster = self._board, self._board.roster
        if self.table.added != board.table.added or len(self.characters) != len(roster):
            roster = tuple([(character.id, name) for name, character in self.characters.items()])
        return (
            board
            if self.table is board.table and roster is board.roster
            else self._boards.get(self.table, roster)
        )

    def changes(self) -> Iterator[tuple[str, State]]:
        """The id and the new state of each character whom it has changed or added."""
        touched = self.shown or self.table.added != self._board.table.added
        for character in self.characters.values() if touched else ():
            if not isinstance(character, Blank) and (state := self.state_of(character)) != self.shown.get(
                character.id
            ):
                yield character.id, state

    def state_of(self, character: Character) -> State:
        before = was.status.background if (was := self.shown.get(character.id)) else None
        calls = [
            t.command for t in self.tasks if type(t.command) is Recovered and t.command.name == character.name
        ]
        background = before and reduce(self._boards.agenda.remember, calls, before)
        return self._boards.cache.statuses.state_of(character, self.now, background)

    def ask(self, blank: Blank, question: Question, is_timeless: bool) -> Any:
        self._asked += 1
        # Through the run, a question may read anything.
        answer = PERSONAL if self in question[1] else self._reader.answer(blank.id, question, is_timeless)
        if answer is not PERSONAL:
            return answer
        return self._reader.personal_answer(
            blank.id, lambda state: question[0](state.character(blank.id, blank.name, self.now), *question[1])
        )

    def actor(self, name: str) -> LiveActor:
        if name not in self.actors:
            if isinstance(blank := cast(object, self.characters[name]), Blank):
                state = self.shown[blank.id] = self._reader.state(blank.id)
                self.characters[name] = state.character(blank.id, name, self.now)
            self.actors[name] = actor = _QuietActor(self, self.characters[name])
            actor.reader = self._reader
        return self.actors[name]

    def stop(self, why: str, who: str = "", *, only_news: bool = False, **about: Any) -> None:
        pass
