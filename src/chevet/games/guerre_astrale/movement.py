"""The movement table, and sprints."""

from chevet.core.model.commands import Command
from chevet.core.notation.clock import HOUR, TURN, parse_span
from chevet.core.notation.numbers import tidy
from chevet.core.play.run import Run
from chevet.core.play.timeline import RunClock, begin_skip
from chevet.core.refusal import Refusal
from chevet.games.guerre_astrale import checks, commands, fatigue

GAITS = ("normal", "hate", "sprint")
LONGEST_HASTE = HOUR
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
_RULE = "book:movement"

Row = tuple[float, int]


class Stride(Command, frozen=True):
    """One turn of a sprint, for those still running."""

    names: tuple[str, ...]
    row: Row
    began: int
    until: int | None  # None: one turn, and the clock stays


class Arrive(Command, frozen=True):
    names: tuple[str, ...]
    row: Row
    began: int | None


def move(run: Run, command: commands.Move) -> None:
    gait, in_combat = (
        run.game.pick(command.gait, GAITS, "gait"),
        command.combat or run.table.combat is not None,
    )
    row = ROWS.get((in_combat, "normal" if in_combat and gait == "hate" else gait, command.difficult))
    if row is None:
        raise Refusal("no-sprint-here")
    names, until = tuple(run.living(command.who)), None
    if command.duration is not None:
        span = parse_span(command.duration)
        if gait == "hate" and span.amount.highest * span.unit > LONGEST_HASTE:
            raise Refusal("haste-too-long")
        until = run.now + run.seconds(span)
        begin_skip(run)
    if gait == "sprint":
        run.then(Stride(names, row, run.now, until))
        return
    if until is not None:
        run.then(RunClock(until))
    run.then(Arrive(names, row, None if until is None else run.now))


def stride(run: Run, task: Stride) -> None:
    began = None if task.until is None else task.began
    someone_fell = run.now > task.began and any(c.fell_at == run.now for c in run.characters.values())
    if task.until is not None and (run.now >= task.until or someone_fell or not task.names):
        run.then(Arrive(task.names, task.row, began))
        return
    spent = []
    for name in task.names:
        actor = run.actor(name)
        if not checks.robustesse(actor, checks.STANDARD, "sprint", "cause.sprint", _RULE)[0]:
            fatigue.tire(actor, 1, "cause.sprint", _RULE)
            spent.append(name)
    if task.until is None:
        run.then(Arrive(task.names, task.row, None))
        return
    run.then(RunClock(min(run.now + TURN, task.until), keep_rest=False))
    run.then(Arrive(tuple(spent), task.row, began))
    run.then(
        Stride(tuple(name for name in task.names if name not in spent), task.row, task.began, task.until)
    )


def arrive(run: Run, task: Arrive) -> None:
    seconds = TURN if task.began is None else run.now - task.began
    times_move, times_speed = task.row
    for name in task.names:
        actor = run.actor(name)
        sheet = actor.sheet
        a_turn = max(0, sheet.move * times_move + sheet.vitesse * times_speed)
        distance = tidy(a_turn * seconds / TURN)
        actor.say(
            "moved",
            _RULE,
            distance=distance,
            seconds=seconds,
            a_turn=tidy(a_turn),
            move=sheet.move,
            times=tidy(times_move),
            speed=[(sheet.vitesse * times_speed, f"term.speed-{times_speed}", False)] if times_speed else [],
        )
        if not sheet.move:
            actor.say("no-move", _RULE)
        run.report(name, distance=distance)
