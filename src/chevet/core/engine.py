"""Playing a command on a world: to its end, or to a question for a person."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.model.events import Event
from chevet.core.model.state import Pending, Roll, Shown, World
from chevet.core.notation.dice import Pool, dice_text
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import fold, pick
from chevet.core.play.chance import ROLL_FOR_ME, Chance, LoadedDice, Pause, Rolled, TableDice, read_face
from chevet.core.play.dispatch import handle
from chevet.core.play.kept import load_command
from chevet.core.play.live import FAILURE, SUCCESS
from chevet.core.play.run import Run, Task
from chevet.core.play.timeline import RunClock, bring_up_to_date
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game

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


def play(
    game: Game, world: World, command: Command, *, strict: bool = False, replay: Sequence[Rolled] = ()
) -> Played:
    dice = TableDice(strict=strict, replay=replay)
    run = Run(game, world, dice, [Task(command)])
    if queued := [rolled.queued for rolled in replay if rolled.queued]:
        # Those dice go back to the rolls that took them, whatever else the correction changes.
        queue = world.table.queue
        run.change_table(queue=queue[max(0, len(queue) - min(queued) + 1) :])
    played = _finish(run, dice, world)
    if played.world.pending:
        _rehearse(game, played.world, played.world.pending)
    return played


def answer(game: Game, world: World, written: int | str, *, strict: bool = False) -> Played:
    pending = world.pending
    if pending is None:
        raise Refusal("no-question")
    value = read_answer(game, pending.question, written)
    replay = msgspec.convert(pending.replay, list[Rolled])
    if value == ROLL_THE_REST:
        dice = TableDice(automatic=True, answers=pending.answers, replay=replay)
    else:
        dice = TableDice(strict=strict, answers={**pending.answers, pending.position: value}, replay=replay)
    return _finish(_resume(game, world, pending, dice), dice, world)


def read_answer(game: Game, roll: Roll, written: int | str) -> int | str:
    if isinstance(written, int) or fold(written).lstrip("+-")[:1].isdigit():
        return _read_faces(roll.dice, str(written).split())
    spellings = [(word, id) for id, words in ANSWER_WORDS.items() for word in (id, *words)]
    value = pick(
        written,
        spellings + [(word, id) for id in game.degrees for word in game.spellings(id)],
        "answer",
        bilingual=True,
    )
    if roll.need is None and value not in (ROLL_THE_REST, ROLL_FOR_ME):
        raise Refusal("number-needed", low=roll.dice[0], high=roll.dice[0] * roll.dice[1])
    return value


def _read_faces(dice: Pool, words: list[str]) -> int:
    """The sum of the dice, given as such or as one face for each."""
    count, faces = dice
    if len(words) not in (1, count):
        raise Refusal("faces-or-sum", word=" ".join(words), dice=dice_text(dice), count=count)
    each = dice if len(words) == 1 else (1, faces)
    # A pair of percentile dice shows 100 as 00.
    return sum(
        read_face(each, 100 if word == "00" and each == (1, 100) else parse_integer(word)) for word in words
    )


def _resume(game: Game, world: World, pending: Pending, dice: Chance) -> Run:
    if start := pending.restart:
        world = replace(world, table=start.table, characters=start.characters)
    run = Run(game, world, dice, [Task(load_command(game, command), who) for command, who in pending.tasks])
    run.result = pending.result
    return run


def _finish(run: Run, dice: TableDice, before: World) -> Played:
    try:
        while run.tasks:
            run.step(handle)
    except Pause as pause:
        bring_up_to_date(run)
        run.commit()
        tasks = [[msgspec.to_builtins(task.command), task.who] for task in reversed(run.tasks)]
        shown, events = None, run.events
        if pause.roll.secret or _is_unseen(run.halfway or run.world(), pause.roll.who):
            # Even the clock would tell players that something is being rolled.
            shown = before.pending.shown if before.pending else None
            shown = shown or Shown(before.now, before.table, before.characters)
            events = [replace(event, held=True) for event in events]
        replay = msgspec.json.decode(msgspec.json.encode(dice.still_to_replay))
        pending = Pending(pause.roll, pause.position, dice.answers, tasks, run.result, shown, replay)
        world = run.world()
        if run.halfway:
            pending = replace(pending, restart=Shown(world.now, world.table, world.characters))
            world = _up_to_date(Run(run.game, run.halfway, TableDice(automatic=True)))
        return Played(replace(world, pending=pending), events, dice.all_rolled, {})
    return Played(run.world(), run.events, dice.rolled, run.result)


def _up_to_date(run: Run) -> World:
    run.skipping = True
    bring_up_to_date(run)
    run.commit()
    return run.world()


def _is_unseen(world: World, name: str) -> bool:
    return bool(name) and not any(c.name == name and not c.offstage for c in world.characters)


def _rehearse(game: Game, world: World, pending: Pending) -> None:
    """Refuse now what would be refused however the dice fall, before anyone rolls one for nothing."""

    def play_out(dice: Chance) -> None:
        run = _resume(game, world, pending, dice)
        while run.tasks and not isinstance(run.tasks[-1].command, RunClock):
            run.step(handle)

    try:
        play_out(LoadedDice(highest=False))
    except Refusal:
        play_out(LoadedDice(highest=True))
