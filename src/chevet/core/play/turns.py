"""Whose turn it is, and per-turn timers that move between the clock and their bearer's turns."""

from typing import Any

from msgspec.structs import replace

from chevet.core.model import happened
from chevet.core.model.body import NO_ORIGIN
from chevet.core.model.commands import Command, Next
from chevet.core.model.state import EXPIRY, TURNS, AnyCharacter, Fight
from chevet.core.notation.clock import TURN
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal

RULE = "ruling:combat"


class TurnStep(Command, frozen=True, tag="turn-step"):
    """A stage of a turn: `begin`, `tick` (until nothing is due, then the tests), `end` or `leave`."""

    stage: str
    name: str


class EndTurn(Command, frozen=True, tag="end-turn"):
    round: int = 0  # turns go on by themselves until this round
    unless_down: bool = False


class PassTurn(Command, frozen=True, tag="pass-turn"):
    round: int = 0


def running_fight(run: Run) -> Fight:
    if run.table.combat is None:
        raise Refusal("no-combat")
    return run.table.combat


def next_turn(run: Run, command: Next) -> None:
    fight = running_fight(run)
    if all(run.characters[name].dead for name in fight.order):
        raise Refusal("all-dead")
    run.then(EndTurn(fight.round + 1 if command.round else 0))


def end_turn(run: Run, task: EndTurn) -> None:
    name = running_fight(run).turn
    if not (task.unless_down and run.characters[name].down):
        run.then(TurnStep("end", name))
        run.then(PassTurn(task.round))


def pass_turn(run: Run, task: PassTurn) -> None:
    fight = run.table.combat
    living = [run.characters[name] for name in fight.order if not run.characters[name].dead] if fight else []
    if not fight or not living:  # the agenda saw to that, between two rounds
        return
    for character in living:
        for effect in character.effects:
            if effect.lifts:  # for one turn, whosever it is
                run.actor(character.name).drop(effect)
    played = set(fight.played)
    fighter = next((character for character in living if character.name not in played), None)
    if fighter is None:
        run.change_table(combat=replace(fight, turn=living[0].name, round=fight.round + 1, played=()))
        run.then(RunClock(run.now + TURN, stop_on_fall=False))
        run.then(task)
        return
    run.change_table(combat=replace(fight, turn=fighter.name))
    run.then(TurnStep("begin", fighter.name))
    passed_over = run.rules["fallen-npcs"] == "skipped" and _is_fallen_npc(fighter)
    if fight.round < task.round or (passed_over and not all(map(_is_fallen_npc, living))):
        run.then(EndTurn(task.round, unless_down=not fighter.down))


def _is_fallen_npc(character: AnyCharacter) -> bool:
    return character.npc and character.down


def turn_step(run: Run, task: TurnStep) -> None:
    if task.name not in run.characters or not run.characters[task.name].fighting:
        return
    actor = run.actor(task.name)
    if task.stage == "begin":
        _begin(run, actor)
    elif actor.turn_timers and actor.turn_timers[0][:2] < (0, EXPIRY + (task.stage != "tick")):
        run.game.fire(actor, turn_timers=True)
        run.then(task)
    elif task.stage == "tick":
        run.game.open_turn(actor)
    elif task.stage == "leave":
        leave(run, actor)


def _begin(run: Run, actor: LiveActor[Any]) -> None:
    fight = running_fight(run)
    run.change_table(combat=replace(fight, played=tuple(dict.fromkeys((*fight.played, actor.name)))))
    # A combat that starts as another ends gives him his turn again, but not its ticks.
    if actor.turn_at != run.now:
        actor.turn_timers = tuple(
            (due - 1, stage, slot, tag, pace) for due, stage, slot, tag, pace in actor.turn_timers
        )
    actor.turn_at = run.now
    actor.say(happened.Turn(fight.round), RULE)
    run.then(TurnStep("tick", actor.name))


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
