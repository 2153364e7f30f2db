"""The prognosis's own tasks, which it puts among the engine's."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from chevet.core.model.commands import Combat, Command, Who
from chevet.core.model.plans import AgendaEntry
from chevet.core.play import agenda, dispatch, kept
from chevet.core.play.dispatch import Cue
from chevet.core.play.run import Run, Task
from chevet.core.play.timeline import RunClock
from chevet.effects.model.commands import Epidemic
from chevet.effects.play import actions
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.states import STAND_IN
from chevet.odds.case import Case

T = TypeVar("T")
# The number of any command that is not the plan's: being refused is then no mistake.
UNPLANNED = -1
# A key for what holds dictionaries, and so cannot be hashed.
encode = msgspec.msgpack.Encoder(enc_hook=hash).encode


class Begin(Command, frozen=True):
    """The start of a command. If it is refused, the state goes back to this point."""

    entry: int  # the number of the agenda's, if it comes from there


class End(Command, frozen=True):
    number: int
    entry: int


class Refused(Command, frozen=True):
    code: str
    params: dict[str, Any]


class PlanOver(Command, frozen=True):
    pass


class TakeOffers(Command, frozen=True):
    pass


class Meetings(Command, frozen=True):
    """An evening of an epidemic. `over_it` has the ids of those who had it before the question."""

    epidemic: Epidemic
    over_it: tuple[str, ...]


class Each(Command, frozen=True):
    """One task for several characters, written for STAND_IN. It is worked out once for each state."""

    template: Task
    names: tuple[str, ...] = ()
    # In place of `names`: a command's WHO, and that command, should it prove to tie its targets.
    who: Who = ()
    whole: Command | None = None
    passes_over: bool = False  # those for whom the command is refused are left as they are

    def one_by_one(self) -> list[Task]:
        if self.whole:
            return [Task(self.whole)]
        task = Task(Cue((self.template.command,), True)) if self.passes_over else self.template
        return [renamed(task, name) for name in self.names]


def renamed(value: T, name: str) -> T:
    """With this name wherever STAND_IN is."""
    found: object = value
    if isinstance(value, Struct):
        found = replace(value, **renamed(asdict(value), name))
    elif isinstance(value, dict):
        found = {renamed(key, name): renamed(item, name) for key, item in value.items()}
    elif isinstance(value, tuple | list):
        found = type(value)([renamed(item, name) for item in value])
    return cast(T, name if found == STAND_IN else found)


def gathered(game: Ruleset, tasks: Iterable[Task]) -> list[Task]:
    """Join consecutive tasks that differ only by their character into one `Each`."""
    found: list[Task] = []
    for task in tasks:
        command: Any = task.command
        is_named = type(command) not in game.verb_of and "name" in command.__struct_fields__
        if (name := command.name if is_named else task.who) is None:
            found.append(task)
            continue
        template = Task(replace(command, name=STAND_IN) if is_named else command, STAND_IN)
        last = found[-1].command if found else None
        if isinstance(last, Each) and last.template == template and name not in last.names:
            found[-1] = Task(replace(last, names=(*last.names, name)))
        else:
            found.append(Task(Each(template, (name,))))
    return found


def whole_command(game: Ruleset, command: Command, number: int = UNPLANNED, entry: int = 0) -> list[Task]:
    parts = [Cue((part,)) for part in command.commands] if isinstance(command, Cue) else [command]
    tasks = gathered(game, [Task(_by_target(game, part, is_alone=len(parts) == 1)) for part in parts])
    return [Task(Begin(entry)), *tasks, Task(End(number, entry))]


def _by_target(game: Ruleset, part: Command, *, is_alone: bool) -> Command:
    """Target by target, so that `heal wounded 1` does not depend on the whole list of the wounded.

    Among others, a command that fits nobody would undo them all, so it then needs that list.
    """
    command: Any = part.commands[0] if isinstance(part, Cue) else part
    verb = game.verb_of.get(type(command))
    if verb and verb.each and (is_alone or not verb.fits):
        return Each(Task(replace(command, who=(STAND_IN,))), (), command.who, part, is_alone)
    return part


def of_entry(game: Ruleset, entry: AgendaEntry) -> list[Task]:
    commands = kept.load(game, entry.commands)
    if entry.by_its_verb and isinstance(commands[0], Epidemic):
        return whole_command(game, Meetings(commands[0], tuple(entry.memory)))
    command = agenda.PlayEntry(entry) if entry.by_its_verb else Cue(commands)
    return whole_command(game, command, entry=entry.number)


def of_plan(case: Case) -> list[Task]:
    """A running combat is played on the clock. The last clock stops only when the last point is counted."""
    commands = [*[Combat("end")] * bool(case.world.table.combat), *case.commands]
    tasks = [task for number, one in enumerate(commands) for task in whole_command(case.game, one, number)]
    return [*tasks, Task(PlanOver()), Task(RunClock(case.horizon + 1))]


def after_plan(case: Case, names: Sequence[str], *, in_combat: bool) -> list[Task]:
    offers = [Task(Each(Task(TakeOffers(), STAND_IN), tuple(names)))]
    return whole_command(case.game, Combat("end")) * in_combat + offers * case.act


def handle(run: Run, task: Task) -> None:
    if type(task.command) is not TakeOffers:
        dispatch.handle(run, task)
    elif (actor := run.actor(task.who or "")).died_at is None:
        actions.take_all_offered(actor)
