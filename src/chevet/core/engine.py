"""Playing a command on a world: to its end, or to a question for a person."""

import operator
from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.commands import Batch, Command
from chevet.core.model.events import Event
from chevet.core.model.state import Pending, Roll, Shown, World
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import fold, pick
from chevet.core.play.chance import ROLL_FOR_ME, Pause, Rolled, TableDice, check_face
from chevet.core.play.game import Game
from chevet.core.play.live import FAILURE, SUCCESS
from chevet.core.play.run import Run, Task
from chevet.core.play.timeline import RunClock, catch_up
from chevet.core.refusal import Refusal
from chevet.core.verbs.common import COMMON_TASKS

ROLL_THE_REST = "auto"
ANSWER_WORDS = {
    SUCCESS: ("reussite", "succes", "reussi"),
    FAILURE: ("echec", "rate"),
    ROLL_THE_REST: (),
    ROLL_FOR_ME: ("lance",),
}


class Played(Struct, frozen=True):
    world: World
    events: list[Event]
    rolled: list[Rolled]
    result: dict[str, Any]


def handle(run: Run, task: Task) -> None:
    command, game = task.command, run.game
    kind = type(command)
    if handler := COMMON_TASKS.get(kind) or game.task_handlers.get(kind):
        handler(run, command)
        return
    verb = game.verb_of[kind]
    if task.who is not None and verb.each:
        verb.each(run, run.actor(task.who), command)
        for actor in run.actors.values():
            game.settle(actor)
        return
    if verb.whole:
        verb.whole(run, command)
    if verb.each:
        for name in run.targets(command.who):  # type: ignore[attr-defined]
            if run.characters[name].dead:
                run.actor(name).say("skipped", "ruling:time")
            else:
                run.then(command, name)


def play(
    game: Game[Any], world: World, command: Command, *, strict: bool = False, replay: Sequence[Rolled] = ()
) -> Played:
    dice = TableDice(strict=strict, replay=replay)
    played = _finish(Run(game, world, dice, [Task(command)]), dice, world)
    if played.world.pending:
        _rehearse(game, played.world, played.world.pending)
    return played


def answer(game: Game[Any], world: World, written: int | str, *, strict: bool = False) -> Played:
    pending = world.pending
    if pending is None:
        raise Refusal("no-question")
    value = read_answer(game, pending.question, written)
    if value == ROLL_THE_REST:
        dice = TableDice(automatic=True, answers=pending.answers)
    else:
        dice = TableDice(strict=strict, answers={**pending.answers, pending.position: value})
    return _finish(_resume(game, world, pending, dice), dice, world)


def read_answer(game: Game[Any], roll: Roll, written: int | str) -> int | str:
    if isinstance(written, int) or fold(written).lstrip("+-")[:1].isdigit():
        number = written if isinstance(written, int) else parse_integer(written)
        # A pair of percentile dice shows 100 as 00.
        number = 100 if written == "00" and roll.dice == (1, 100) else number
        check_face(roll.dice, number)
        return number
    spellings = [(word, id) for id, words in ANSWER_WORDS.items() for word in (id, *words)]
    value = pick(
        written, spellings + [(word, id) for id in game.degrees for word in game.spellings(id)], "answer"
    )
    if roll.need is None and value not in (ROLL_THE_REST, ROLL_FOR_ME):
        raise Refusal("number-needed", low=roll.dice[0], high=roll.dice[0] * roll.dice[1])
    return value


@cache
def _command_types(game: Game[Any]) -> Any:
    return reduce(operator.or_, [*game.verb_of, *COMMON_TASKS, *game.task_handlers])


def load_command(game: Game[Any], stored: Any) -> Command:
    """A command or a task, from the plain data that `msgspec.to_builtins` gave."""
    command: Command = msgspec.convert(stored, _command_types(game))
    return (
        Batch(tuple(load_command(game, part) for part in command.commands))
        if isinstance(command, Batch)
        else command
    )


def _resume(game: Game[Any], world: World, pending: Pending[Any], dice: TableDice) -> Run:
    run = Run(game, world, dice, [Task(load_command(game, command), who) for command, who in pending.tasks])
    run.result = pending.result
    return run


def _finish(run: Run, dice: TableDice, before: World) -> Played:
    try:
        while run.tasks:
            run.step(handle)
    except Pause as pause:
        catch_up(run)
        run.commit()
        tasks = [[msgspec.to_builtins(task.command), task.who] for task in reversed(run.tasks)]
        shown, events = None, run.events
        if pause.roll.secret:
            # Even the clock would tell players that something is being rolled.
            shown = before.pending.shown if before.pending else None
            shown = shown or Shown(before.now, before.table, before.characters)
            events = [replace(event, held=True) for event in events]
        pending = Pending(pause.roll, pause.position, dice.answers, tasks, run.result, shown)
        return Played(replace(run.world(), pending=pending), events, dice.all_rolled, {})
    return Played(run.world(), run.events, dice.rolled, run.result)


def _rehearse(game: Game[Any], world: World, pending: Pending[Any]) -> None:
    """Refuse now what would be refused for a later target, before anyone rolls a die for nothing."""
    run = _resume(game, world, pending, TableDice(automatic=True, answers=pending.answers))
    while run.tasks and not isinstance(run.tasks[-1].command, RunClock):
        run.step(handle)
