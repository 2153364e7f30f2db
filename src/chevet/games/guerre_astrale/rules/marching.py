"""A timed move as it goes on: its distance, a sprint's rolls, the hour of haste, and how it ends."""

from chevet.core.model import body
from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.state import END, TICK, AnyCharacter, Bearer
from chevet.core.notation.clock import MINUTE, TURN
from chevet.core.notation.numbers import tidy
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor, seconds_left
from chevet.games.guerre_astrale.rules import checks, fatigue, happened, rest
from chevet.games.guerre_astrale.rules.sheet import (
    EXHAUSTED,
    Haste,
    March,
    Row,
    Sheet,
    number,
    standing,
)

RULE = "book:movement"
SPRINT = "sprint"
HASTE_BREAK = 20 * MINUTE


class BreakOff(Command, frozen=True, tag="break-off"):
    """One of a party has dropped, so the move ends for all."""

    name: str
    party: int


class FallOut(Command, frozen=True, tag="fall-out"):
    """His part of a `BreakOff`."""

    name: str


class Regroup(Command, frozen=True):
    """The pace of one of a party that keeps together has changed."""

    party: int


def pace_of(bearer: Bearer[Sheet], row: Row) -> int | float:
    """The distance a turn."""
    return tidy(max(0, max(0, number(bearer, "move")) * row[0] + number(bearer, "vitesse") * row[1]))


def is_exhausted(bearer: Bearer[Sheet]) -> bool:
    return EXHAUSTED in standing(bearer).conditions


def hurried_for(bearer: Bearer[Sheet]) -> int:
    """The seconds that count toward his hour of haste."""
    return sum(e.seconds for e in bearer.effects if type(e) is Haste or (type(e) is March and e.is_haste))


def tell_distance(actor: Actor[Sheet], row: Row, distance: float, seconds: int) -> None:
    pace, move, (times, times_speed) = pace_of(actor, row), number(actor, "move"), row
    if distance == tidy(pace * seconds / TURN):
        speed: list[Term] = (
            [(number(actor, "vitesse") * times_speed, f"term.speed-{times_speed}", False)]
            if times_speed
            else []
        )
        if short := tidy(pace - move * times - sum(term[0] for term in speed)):
            speed.append((short, "term.raised", False))  # type: ignore[arg-type]
        effects = [*standing(actor).terms("move"), *(standing(actor).terms("vitesse") if times_speed else ())]
        figures = distance, seconds, pace, move, tidy(times), speed
        actor.say(happened.MovedUnder(*figures, effects) if effects else happened.Moved(*figures), RULE)
    else:
        actor.say(happened.MovedAlong(distance=distance, seconds=seconds), RULE)
    if not move:
        actor.say(happened.NoMove(), RULE)


def keeps_sprinting(actor: Actor[Sheet]) -> bool:
    if not (holds := checks.robustesse(actor, checks.STANDARD, "sprint", "cause.sprint", RULE)[0]):
        fatigue.tire(actor, 1, "cause.sprint", RULE)
    return holds


def begin(actor: Actor[Sheet], march: March) -> None:
    march = actor.add(march)
    actor.schedule(march, END, march.left)
    if march.is_haste and (haste := actor.find(Haste)):
        actor.cancel(haste)
    rest.follow_rests(actor)
    if march.id == SPRINT:
        _sprint_a_turn(actor, march)


def _sprint_a_turn(actor: Actor[Sheet], march: March) -> None:
    if keeps_sprinting(actor):
        actor.schedule(march, TICK, TURN)
    elif (march := count_distance(actor, march)).left > TURN:
        actor.cancel(march)
        actor.schedule(actor.edit(march, left=TURN), END, TURN)


def travelled(walker: AnyCharacter) -> int | float:
    return walker.body.travelled


def count_distance(actor: Actor[Sheet], march: March) -> March:
    """Bring `travelled` up to the present."""
    left = march.left if march.paused_at is not None else seconds_left(actor, actor.now, march, END) or 0
    if left == march.left:
        return march
    distance = march.pace * (march.left - left) / TURN
    actor.change(body.travel, distance)
    return actor.edit(
        march, left=left, seconds=march.seconds + march.left - left, covered=tidy(march.covered + distance)
    )


def end(actor: Actor[Sheet], march: March) -> None:
    march = count_distance(actor, march)
    hurried = hurried_for(actor)
    actor.drop(march)
    if march.seconds:
        tell_distance(actor, march.row, march.covered, march.seconds)
    if march.is_haste:
        haste = actor.find(Haste) or actor.add(Haste(id="haste", seconds=0))
        actor.schedule(actor.edit(haste, seconds=hurried), END, HASTE_BREAK)
    rest.follow_rests(actor)
    if actor.ask(body.is_down) or is_exhausted(actor):
        actor.then(BreakOff(actor.name, march.party))


def fire(actor: Actor[Sheet], march: March, tags: list[int]) -> None:
    if END in tags:
        end(actor, march)
    else:
        _sprint_a_turn(actor, march)


def follow(actor: Actor[Sheet]) -> None:
    """After each step: count the distance, then end the move or change its pace if he has changed."""
    march = actor.find(March)
    if march is None:
        return
    march = count_distance(actor, march)
    # A sprinter whom a failed roll exhausts still finishes that turn.
    is_last_turn = march.id == SPRINT and march.left <= TURN
    if actor.died_at is not None or actor.ask(body.is_down) or (is_exhausted(actor) and not is_last_turn):
        end(actor, march)
    elif (pace := pace_of(actor, march.row)) != march.own_pace:
        actor.edit(march, own_pace=pace)
        if march.party_pace is not None:
            actor.then(Regroup(march.party))


def _marches_with(walker: AnyCharacter, party: int) -> bool:
    return any(type(effect) is March and effect.party == party for effect in walker.effects)


def _party(run: Run, party: int) -> list[str]:
    return [name for name, character in run.characters.items() if character.ask(_marches_with, party)]


def break_off(run: Run, task: BreakOff) -> None:
    run.stop("march", task.name)
    if (others := _party(run, task.party)) and run.telling:
        run.actor(task.name).say(happened.MarchHalted(), RULE)
    for name in others:
        run.then(FallOut(name), name)


def fall_out(run: Run, task: FallOut) -> None:
    if march := (actor := run.actor(task.name)).find(March):
        end(actor, march)


def regroup(run: Run, task: Regroup) -> None:
    party = [(actor, actor.every(March)[0]) for actor in map(run.actor, _party(run, task.party))]
    for actor, march in party:
        actor.edit(count_distance(actor, march), party_pace=min(other.own_pace for _, other in party))
