"""A timed move as it goes on: its distance, a sprint's rolls, and how it ends."""

from chevet.core.model import body
from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.state import END, TICK, Character, HasEffects
from chevet.core.notation.clock import TURN
from chevet.core.notation.numbers import tidy
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.effects.play.standing import number, standing
from chevet.games.guerre_astrale.rules import checks, fatigue, happened, haste, rest
from chevet.games.guerre_astrale.rules.sheet import EXHAUSTED, March, Row
from chevet.journeys.travellers import TRAVELLED, travel

RULE = "book:movement"
SPRINT = "sprint"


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


def pace_of(character: HasEffects, row: Row) -> int | float:
    """The distance a turn."""
    return tidy(max(0, max(0, number(character, "move")) * row[0] + number(character, "vitesse") * row[1]))


def is_exhausted(character: HasEffects) -> bool:
    return EXHAUSTED in standing(character).conditions


def _has_dropped(actor: Actor) -> bool:
    return actor.ask(body.is_down) or bool(standing(actor).helpless)


def tell_distance(actor: Actor, row: Row, distance: float, seconds: int) -> None:
    pace, move, (times, times_speed) = pace_of(actor, row), number(actor, "move"), row
    if distance == tidy(pace * seconds / TURN):
        speed: list[Term] = []
        if times_speed:
            speed.append((number(actor, "vitesse") * times_speed, f"term.speed-{times_speed}", False))
        if short := tidy(pace - move * times - sum(term[0] for term in speed)):
            speed.append((short, "term.raised", False))  # type: ignore[arg-type]
        effects = [*standing(actor).terms("move"), *(standing(actor).terms("vitesse") if times_speed else ())]
        figures = distance, seconds, pace, move, tidy(times), speed
        actor.say(happened.MovedUnder(*figures, effects) if effects else happened.Moved(*figures), RULE)
    else:
        actor.say(happened.MovedAlong(distance=distance, seconds=seconds), RULE)
    if not move:
        actor.say(happened.NoMove(), RULE)


def keeps_sprinting(actor: Actor) -> bool:
    if not (holds := checks.robustesse(actor, checks.STANDARD, "sprint", "cause.sprint", RULE)[0]):
        fatigue.tire(actor, 1, "cause.sprint", RULE)
    return holds


def begin(actor: Actor, march: March) -> None:
    march = actor.add(march)
    actor.schedule(march, END, march.left)
    if march.is_haste:
        haste.cancel_break(actor)
    rest.follow_rests(actor)
    if march.id == SPRINT:
        _sprint_a_turn(actor, march)


def _sprint_a_turn(actor: Actor, march: March) -> None:
    if keeps_sprinting(actor):
        actor.schedule(march, TICK, TURN)
    elif (march := count_distance(actor, march)).left > TURN:
        actor.cancel(march)
        actor.schedule(actor.edit(march, left=TURN), END, TURN)


def travelled(walker: Character) -> int | float:
    distance: int | float = walker.body.count(TRAVELLED)
    return distance


def count_distance(actor: Actor, march: March) -> March:
    """Bring `travelled` up to the present."""
    left = march.left if march.paused_at is not None else actor.seconds_left(march, END) or 0
    if left == march.left:
        return march
    distance = march.pace * (march.left - left) / TURN
    actor.change(travel, distance)
    return actor.edit(
        march, left=left, seconds=march.seconds + march.left - left, covered=tidy(march.covered + distance)
    )


def end(actor: Actor, march: March) -> None:
    march = count_distance(actor, march)
    hurried = haste.counted(actor)
    actor.drop(march)
    if march.seconds:
        tell_distance(actor, march.row, march.covered, march.seconds)
    if march.is_haste:
        haste.begin_break(actor, hurried)
    rest.follow_rests(actor)
    if _has_dropped(actor) or is_exhausted(actor):
        actor.then(BreakOff(actor.name, march.party))


def fire(actor: Actor, march: March, tags: list[int]) -> None:
    if END in tags:
        end(actor, march)
    else:
        _sprint_a_turn(actor, march)


def follow(actor: Actor) -> None:
    """After each step: count the distance, then end the move or change its pace if he has changed."""
    march = actor.find(March)
    if march is None:
        return
    march = count_distance(actor, march)
    # A sprinter whom a failed roll exhausts still finishes that turn.
    is_last_turn = march.id == SPRINT and march.left <= TURN
    if actor.died_at is not None or _has_dropped(actor) or (is_exhausted(actor) and not is_last_turn):
        end(actor, march)
    elif (pace := pace_of(actor, march.row)) != march.own_pace:
        actor.edit(march, own_pace=pace)
        if march.party_pace is not None:
            actor.then(Regroup(march.party))


def _marches_with(walker: Character, party: int) -> bool:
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
