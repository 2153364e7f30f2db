"""The `rest` command, and what rests and timed moves share: one at a time, and neither in a fight."""

from chevet.core.model.state import EFFECT, END, RECOVERY, TICK
from chevet.core.notation.clock import TURN, parse_span
from chevet.core.play.run import Run
from chevet.core.play.timeline import RunClock, begin_skip, skip
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import marching, rest
from chevet.games.guerre_astrale.rules.sheet import March, Pursuit, Rest


def _pursuit(actor: Actor) -> Pursuit | None:
    return actor.find(Rest) or actor.find(March)


def give_up(actor: Actor) -> None:
    rest.break_off(actor)
    if march := actor.find(March):
        marching.end(actor, march)


def interrupt(actor: Actor) -> None:
    if (pursuit := _pursuit(actor)) and not pursuit.meanwhile:
        give_up(actor)


def follow_fight(actor: Actor) -> None:
    """What goes on `meanwhile` waits while he fights."""
    pursuit = _pursuit(actor)
    if pursuit is None or actor.fighting == (pursuit.paused_at is not None):
        return
    if not pursuit.meanwhile:
        give_up(actor)
    elif pursuit.paused_at is None:
        pursuit = marching.count_distance(actor, pursuit) if isinstance(pursuit, March) else pursuit
        actor.edit(pursuit, paused_at=actor.seconds_left(pursuit, END))
        actor.cancel(pursuit)
    else:
        actor.edit(pursuit, paused_at=None)
        actor.schedule(pursuit, END, pursuit.paused_at, RECOVERY if isinstance(pursuit, Rest) else EFFECT)
        if pursuit.id == marching.SPRINT:
            actor.schedule(pursuit, TICK, TURN)
    rest.follow_rests(actor)


def check_rest(run: Run, command: commands.Rest) -> None:
    if not any(
        text is not None and parse_span(text).amount.highest > 0 for text in (command.sleep, command.idle)
    ):
        raise Refusal("rest-form")


def call_rest(run: Run, command: commands.Rest) -> None:
    sleep, idle = (
        run.seconds(parse_span(text)) if text is not None else 0 for text in (command.sleep, command.idle)
    )
    if not sleep + idle:
        raise Refusal("rest-form")
    if not command.meanwhile:
        begin_skip(run)
    for name in run.living(command.who):
        run.then(rest.LieDown(name, sleep, idle, command.meanwhile))
    if not command.meanwhile:
        skip(run, RunClock(run.now + sleep + idle))


def lie_down(run: Run, task: rest.LieDown) -> None:
    actor = run.actor(task.name)
    give_up(actor)
    rest.begin(actor, task)
    follow_fight(actor)
