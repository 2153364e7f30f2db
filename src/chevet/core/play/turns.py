"""Whose turn it is, and per-turn timers that move between the clock and their bearer's turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from chevet.core.model import happened
from chevet.core.model.commands import Command, Next
from chevet.core.model.state import EXPIRY, LATE_EXPIRY, Character, Fight, Lingering, Ongoing
from chevet.core.notation.clock import TURN
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.play.timeline import RunClock
from chevet.core.refusal import Refusal

RULE = "ruling:combat"
# At each stage of a turn, a due timer fires if its own stage is below this one.
_FIRES_BEFORE = {"tick": EXPIRY, "end": LATE_EXPIRY, "leave": LATE_EXPIRY + 1}


class TurnStep(Command, frozen=True, tag="turn-step"):
    """A stage of a turn: `begin`, `tick` (until nothing is due, then the tests), `end` or `leave`."""

    stage: str
    name: str

    outlives_homebrew = True


class EndTurn(Command, frozen=True, tag="end-turn"):
    round: int = 0  # turns go on by themselves until this round
    unless_down: bool = False
    place: int = 0  # while they do, all before this place in the order have played


class PassTurn(Command, frozen=True, tag="pass-turn"):
    round: int = 0
    place: int = 0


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
        run.then(PassTurn(task.round, task.place))


def pass_turn(run: Run, task: PassTurn) -> None:
    """Only the first of a run of turns looks at everybody, so that a round is linear in fighters."""
    if not (fight := run.table.combat):  # the agenda has ended it, between two rounds
        return
    if not task.place:
        for character in _living(run, fight):
            for effect in character.effects:
                if effect.lifts:  # a condition is ignored only until the turn passes
                    run.actor(character.name).drop(effect)
    places = range(task.place, len(fight.order))
    place = next((place for place in places if _has_to_play(run, fight, fight.order[place])), None)
    if place is None:
        if first := next(_living(run, fight), None):
            run.change_table(combat=replace(fight, turn=first.name, round=fight.round + 1, played=()))
            run.then(RunClock(run.now + TURN, stop_on_fall=False))
            run.then(PassTurn(task.round))
        return
    fighter = run.characters[fight.order[place]]
    run.change_table(combat=replace(fight, turn=fighter.name))
    _stop_lingering(run, fight, place)
    run.then(TurnStep("begin", fighter.name))
    if fight.round < task.round or (
        run.rules["fallen-npcs"] == "skipped"
        and _is_fallen_npc(fighter)
        and (task.place or not all(map(_is_fallen_npc, _living(run, fight))))
    ):
        run.then(EndTurn(task.round, unless_down=not fighter.down, place=place + 1))


def _living(run: Run, fight: Fight) -> Iterator[Character]:
    return (run.characters[name] for name in fight.order if not run.characters[name].dead)


def _has_to_play(run: Run, fight: Fight, name: str) -> bool:
    return not run.characters[name].dead and name not in fight.played


def cover_whole_rounds(run: Run, actor: LiveActor, effect: Ongoing) -> None:
    """An effect of N turns, given in another fighter's turn, also waits for the Nth next turn of that one."""
    fight = run.table.combat
    turns = next((t.due for t in actor.turn_timers if (t.stage, t.slot) == (EXPIRY, effect.slot)), None)
    if not (fight and fight.played and turns) or fight.turn == actor.name:
        return
    _restage(actor, effect.slot, EXPIRY, LATE_EXPIRY)
    # An effect that has ended since may have had the same slot.
    own = actor.name, effect.slot
    groups = {(g.giver, g.round): tuple(e for e in g.effects if e != own) for g in run.table.lingering}
    groups[fight.turn, fight.round + turns] = (*groups.get((fight.turn, fight.round + turns), ()), own)
    run.change_table(lingering=tuple(Lingering(*key, effects) for key, effects in groups.items() if effects))


def _stop_lingering(run: Run, fight: Fight, place: int) -> None:
    """Before the turn at this place. The turn of a giver who has died comes where it would have."""
    for group in run.table.lingering:
        if group.round < fight.round or (
            group.round == fight.round and group.giver not in fight.order[place + 1 :]
        ):
            run.change_table(lingering=tuple(other for other in run.table.lingering if other is not group))
            for name, slot in group.effects:
                if name in run.characters and _restage(run.actor(name), slot, LATE_EXPIRY, EXPIRY):
                    run.then(TurnStep("end", name))


def _restage(actor: LiveActor, slot: int, old: int, new: int) -> bool:
    before = actor.turn_timers
    restaged = (replace(t, stage=new) if (t.stage, t.slot) == (old, slot) else t for t in before)
    actor.turn_timers = tuple(sorted(restaged))
    return actor.turn_timers != before


def _is_fallen_npc(character: Character) -> bool:
    return character.npc and character.down


def turn_step(run: Run, task: TurnStep) -> None:
    if task.name not in run.characters or not run.characters[task.name].fighting:
        return
    actor = run.actor(task.name)
    if task.stage == "begin":
        _begin(run, actor)
    elif any((t.due, t.stage) < (0, _FIRES_BEFORE[task.stage]) for t in actor.turn_timers[:1]):
        run.game.fire(actor, turn_timers=True)
        run.then(task)
    elif task.stage == "tick":
        run.game.open_turn(actor)
    elif task.stage == "leave":
        actor.leave_fight()


def _begin(run: Run, actor: LiveActor) -> None:
    fight = running_fight(run)
    if actor.name not in fight.played:
        run.change_table(combat=replace(fight, played=(*fight.played, actor.name)))
    # A combat that starts as another ends gives him his turn again, but not its ticks.
    if actor.turn_at != run.now:
        actor.turn_timers = tuple(
            sorted(
                t.at(max(0, t.due - 1) if t.stage == LATE_EXPIRY else t.due - 1) for t in actor.turn_timers
            )
        )
    actor.turn_at = run.now
    actor.say(happened.Turn(fight.round), RULE)
    run.then(TurnStep("tick", actor.name))
