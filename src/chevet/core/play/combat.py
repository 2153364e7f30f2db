"""Turn order, and per-turn timers that move between the clock and their bearer's turns."""

from typing import Any

from msgspec.structs import replace

from chevet.core.model import commands
from chevet.core.model.body import NO_ORIGIN
from chevet.core.model.commands import Command, Next
from chevet.core.model.state import EXPIRY, TURNS, Fight
from chevet.core.notation.clock import TURN
from chevet.core.notation.text import pick
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run, find_name
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal

ACTIONS = {"start": "debut", "end": "fin", "join": "rejoint", "leave": "quitte", "order": "ordre"}
_RULE = "ruling:combat"


class TurnStep(Command, frozen=True, tag="turn-step"):
    """A stage of a turn: `begin`, `tick` (until nothing is due, then the tests), `end` or `leave`."""

    stage: str
    name: str


def propose_order(run: Run, names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: -run.game.initiative(run.characters[name].sheet))


def combat(run: Run, command: commands.Combat) -> None:
    action = pick(
        command.action, [(word, en) for en, fr in ACTIONS.items() for word in (en, fr)], "combat-action"
    )
    running = run.table.combat
    if action == "start":
        _start(run, command)
    elif running is None:
        raise Refusal("no-combat")
    elif action == "end":
        run.change_table(combat=None)
        run.say("combat-ended", _RULE)
        for name in running.order:
            run.then(TurnStep("leave", name))
    elif action == "leave":
        names = run.targets(command.who)
        if not set(names) & set(running.order):
            raise Refusal("not-in-combat", who=names[0])
        withdraw(run, names)
    elif action == "join":
        _join(run, running, command)
    else:
        first = [name for name in run.targets(command.who) if name in running.order]
        if not first:
            raise Refusal("not-in-combat", who=run.targets(command.who)[0])
        order = tuple(dict.fromkeys([*first, *running.order]))
        run.change_table(combat=replace(running, order=order))
        run.say("combat-order", _RULE, order=list(order))


def _start(run: Run, command: commands.Combat) -> None:
    if run.table.combat:
        raise Refusal("combat-running")
    names = run.living(command.who or "all")
    if not names:
        raise Refusal("nobody")
    if command.initiative or not command.who:
        names = propose_order(run, names)
    run.change_table(combat=Fight(tuple(names), names[0]))
    run.say("combat-started", _RULE, order=names)
    for name in names:
        enter(run, run.actor(name))
    run.then(TurnStep("begin", names[0]))


def _join(run: Run, running: Fight, command: commands.Combat) -> None:
    names = [name for name in run.living(command.who) if name not in running.order]
    if not names:
        raise Refusal("already-in-combat")
    place = running.order.index(find_name(command.after, running.order)) + 1 if command.after else None
    order = running.order[:place] + tuple(names) + (running.order[place:] if place else ())
    run.change_table(combat=replace(running, order=order))
    for name in names:
        run.actor(name).say("combat-joined", _RULE)
        enter(run, run.actor(name))


def withdraw(run: Run, names: list[str]) -> None:
    """Take characters out of the running combat, if they are in it."""
    running = run.table.combat
    leaving = [name for name in names if running and name in running.order]
    if running is None or not leaving:
        return
    for name in leaving:
        run.actor(name).say("combat-left", _RULE)
        run.then(TurnStep("leave", name))
    staying = replace(running, order=tuple(name for name in running.order if name not in leaving))
    if all(run.characters[name].dead for name in staying.order):
        run.change_table(combat=None)
        run.say("combat-ended", _RULE)
    elif running.turn in leaving:
        _pass_turn(run, staying, running.order)
    else:
        run.change_table(combat=staying)


def next_turn(run: Run, command: Next) -> None:
    running = run.table.combat
    if running is None:
        raise Refusal("no-combat")
    run.then(TurnStep("end", running.turn))
    _pass_turn(run, running, running.order)


def _pass_turn(run: Run, running: Fight, old_order: tuple[str, ...]) -> None:
    able = [name for name in running.order if not run.characters[name].dead]
    if not able:
        raise Refusal("all-dead")
    for name in able:
        run.game.turn_ended(run.actor(name))
    done = set(old_order[: old_order.index(running.turn) + 1])
    later = [name for name in able if name not in done]
    if not later:
        run.then(RunClock(run.now + TURN, stop_on_fall=False))
    run.then(TurnStep("begin", (later or able)[0]))
    run.change_table(combat=replace(running, turn=(later or able)[0], round=running.round + (not later)))


def turn_step(run: Run, task: TurnStep) -> None:
    if task.name not in run.characters or not run.characters[task.name].fighting:
        return
    actor = run.actor(task.name)
    if task.stage == "begin":
        actor.turn_timers = tuple(
            (due - 1, stage, slot, tag, pace) for due, stage, slot, tag, pace in actor.turn_timers
        )
        actor.say("turn", _RULE, round=run.table.combat.round if run.table.combat else 1)
        run.then(TurnStep("tick", task.name))
    elif actor.turn_timers and actor.turn_timers[0][:2] < (0, EXPIRY + (task.stage != "tick")):
        run.game.fire(actor, turn_timers=True)
        run.then(task)
    elif task.stage == "tick":
        run.game.open_turn(actor)
    elif task.stage == "leave":
        leave(run, actor)


def enter(run: Run, actor: LiveActor[Any]) -> None:
    actor.fight = actor.new_origin("combat")
    actor.turn_timers = tuple(
        sorted((-((run.now - t[0]) // TURN), t[1], t[2], t[3], TURNS) for t in actor.timers if t[4] == TURNS)
    )
    actor.timers = tuple(timer for timer in actor.timers if timer[4] != TURNS)
    run.game.combat_changed(actor)


def leave(run: Run, actor: LiveActor[Any]) -> None:
    on_the_clock = [(run.now + t[0] * TURN, t[1], t[2], t[3], TURNS) for t in actor.turn_timers]
    actor.fight, actor.turn_timers = NO_ORIGIN, ()
    actor.timers = tuple(sorted((*actor.timers, *on_the_clock)))
    run.game.combat_changed(actor)
