"""The movement table, and the `move` command."""

import zlib

from chevet.core.model.commands import Command
from chevet.core.model.state import Character
from chevet.core.notation.clock import TURN, parse_span
from chevet.core.notation.numbers import tidy
from chevet.core.play.run import Run
from chevet.core.play.timeline import RunClock, begin_skip, skip
from chevet.core.refusal import Refusal
from chevet.effects.play.standing import standing
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import haste, marching, pursuits
from chevet.games.guerre_astrale.rules.marching import SPRINT
from chevet.games.guerre_astrale.rules.sheet import March, Row

GAITS = ("normal", haste.GAIT, SPRINT)
# (in combat, gait, difficult ground): the multipliers of Mouvement and of Vitesse.
ROWS = {
    (False, "normal", True): (0.5, 0),
    (False, "normal", False): (1, 0),
    (False, "hate", True): (1, 0),
    (False, "hate", False): (2, 1),
    (False, "sprint", False): (4, 2),
    (True, "normal", True): (1, 0),
    (True, "normal", False): (2, 1),
    (True, "sprint", True): (2, 0),
    (True, "sprint", False): (4, 2),
}


class Stride(Command, frozen=True):
    """These set off, from `began` to `until`. With no `until` it is one turn, and the clock stays."""

    names: tuple[str, ...]
    row: Row
    began: int
    until: int | None
    gait: str = SPRINT
    together: bool = False
    meanwhile: bool = False
    is_haste: bool = False


class SetOff(Command, frozen=True, tag="set-off"):
    name: str
    march: March


class Arrive(Command, frozen=True):
    """Tell how far these went since `began`, or in one turn."""

    names: tuple[str, ...]
    row: Row
    began: int | None
    together: bool = False


class ReportMove(Command, frozen=True, tag="report-move"):
    travelled: dict[str, int | float]  # by each, before the move


def find_row(gait: str, difficult: bool, in_combat: bool) -> Row:
    row = ROWS.get((in_combat, "normal" if in_combat and gait == "hate" else gait, difficult))
    if row is None:
        raise Refusal("no-sprint-here")
    return row


def check_move(run: Run, command: commands.Move) -> None:
    if command.meanwhile and command.duration is None:
        raise Refusal("missing-option", verb="move", option=["pendant", "for"])
    if command.duration is None:
        return
    span, gait = parse_span(command.duration), run.game.pick(command.gait, GAITS, "gait")
    find_row(gait, command.difficult, command.combat)
    if gait == "hate" and span.amount.highest * span.unit > haste.LONGEST:
        raise Refusal("haste-too-long")


def runs_clock(command: commands.Move) -> bool:
    return command.duration is not None and not command.meanwhile


def _hindrance(character: Character) -> Refusal | None:
    if character.down or marching.is_exhausted(character):
        return Refusal("is-down" if character.down else "too-tired", who=character.name)
    if condition := standing(character).helpless:
        return Refusal("is-helpless", who=character.name, cause=condition)
    return None


def _lack_of_breath(character: Character, seconds: int, now: int) -> Refusal | None:
    if (left := haste.seconds_left(character, now)) < seconds:
        return Refusal("haste-spent", who=character.name, seconds=left, pause=haste.BREAK)
    return None


def move(run: Run, command: commands.Move) -> None:
    gait, names = run.game.pick(command.gait, GAITS, "gait"), tuple(run.living(command.who))
    # A timed move waits for the end of a running fight.
    in_combat = command.combat or (run.table.combat is not None and command.duration is None)
    row, is_haste = find_row(gait, command.difficult, in_combat), gait != "normal" and not in_combat
    seconds = None if command.duration is None else run.seconds(parse_span(command.duration))
    for name in names:
        walker, lasting = run.characters[name], TURN if seconds is None else seconds
        if problem := walker.ask(_hindrance) or (is_haste and walker.ask(_lack_of_breath, lasting, run.now)):
            raise problem
    if runs_clock(command):
        begin_skip(run)
    until = None if seconds is None else run.now + seconds
    run.then(Stride(names, row, run.now, until, gait, command.together, command.meanwhile, is_haste))


def _slowest(run: Run, names: tuple[str, ...], row: Row) -> int | float:
    return min((run.characters[name].ask(marching.pace_of, row) for name in names), default=0)


def stride(run: Run, task: Stride) -> None:
    if task.until is None or task.until <= run.now:
        for name in task.names if task.gait == SPRINT and task.until is None else ():
            marching.keeps_sprinting(run.actor(name))
        run.then(Arrive(task.names, task.row, None if task.until is None else task.began, task.together))
        return
    party = zlib.crc32(",".join(run.characters[name].id for name in task.names).encode())
    party_pace = _slowest(run, task.names, task.row) if task.together else None
    for name in task.names:
        march = March(
            id=task.gait,
            row=task.row,
            party=party,
            left=task.until - run.now,
            own_pace=run.characters[name].ask(marching.pace_of, task.row),
            party_pace=party_pace,
            meanwhile=task.meanwhile,
            is_haste=task.is_haste,
        )
        run.then(SetOff(name, march), name)
    if not task.meanwhile:
        is_sprint = task.gait == SPRINT
        skip(run, RunClock(task.until, keep_rest=not is_sprint, while_borne=SPRINT if is_sprint else ""))
        run.then(ReportMove({name: run.characters[name].ask(marching.travelled) for name in task.names}))


def set_off(run: Run, task: SetOff) -> None:
    actor = run.actor(task.name)
    pursuits.give_up(actor)
    marching.begin(actor, task.march)
    pursuits.follow_fight(actor)


def arrive(run: Run, task: Arrive) -> None:
    seconds = TURN if task.began is None else run.now - task.began
    for name in task.names:
        pace = _slowest(run, task.names if task.together else (name,), task.row)
        marching.tell_distance(run.actor(name), task.row, distance := tidy(pace * seconds / TURN), seconds)
        run.report(name, distance=distance)


def report(run: Run, task: ReportMove) -> None:
    for name, before in task.travelled.items():
        if name in run.characters:
            run.report(name, distance=tidy(max(0, run.characters[name].ask(marching.travelled) - before)))
            if not run.table.remainder:
                pursuits.interrupt(run.actor(name))
