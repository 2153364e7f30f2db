"""Fatigue, its roll, and exhaustion."""

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.state import Condition
from chevet.core.notation.text import Label
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.effects.play import interpreter
from chevet.effects.play.standing import is_listed, listed
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import checks, happened
from chevet.games.guerre_astrale.rules.sheet import EXHAUSTED, FATIGUE, FROM_WEATHER, Waiting

MOST_BEFORE_EXHAUSTION = 10
CAUSES = ("combat-long", "deplacement", "escalade", "nage", "climat", "toxine", "creature", "magie")


def exhaust(actor: Actor, rule: str) -> None:
    if not actor.find(Condition, EXHAUSTED) and EXHAUSTED not in listed(actor, "spared"):
        actor.add(Condition(id=EXHAUSTED))
        actor.say(happened.Exhausted(EXHAUSTED), rule)
        interpreter.follow(actor)


def follow_sparing(actor: Actor) -> None:
    """Exhaustion catches up with him when he ceases to be spared it."""
    is_spared = is_listed(actor, "spared", EXHAUSTED)
    if is_spared != (actor.find(Waiting) or Waiting()).exhaustion:
        actor.note(Waiting, exhaustion=is_spared)
        if not is_spared and actor.ask(is_above, MOST_BEFORE_EXHAUSTION):
            exhaust(actor, "book:fatigue")


def gain(before: Body, points: int, from_weather: bool = False) -> Body:
    fatigue = min(limits.AMOUNT, max(0, before.count(FATIGUE) + points))
    of_weather = min(fatigue, max(0, before.count(FROM_WEATHER) + points * from_weather))
    return body.with_count(body.with_count(before, FATIGUE, fatigue), FROM_WEATHER, of_weather)


def rest_off(tired: Body, is_exposed: bool) -> Body:
    """One point goes. The weather's stays for as long as he is exposed, and goes first once he is not."""
    if tired.count(FATIGUE) <= (tired.count(FROM_WEATHER) if is_exposed else 0):
        return tired
    return gain(tired, -1, from_weather=not is_exposed)


def is_above(patient: Body, level: int) -> bool:
    return bool(patient.count(FATIGUE) > level)


def change_fatigue(actor: Actor, points: int, *, from_weather: bool = False) -> None:
    actor.change(gain, points, from_weather)
    if points > 0 and not actor.find(Condition, EXHAUSTED) and actor.ask(is_above, MOST_BEFORE_EXHAUSTION):
        exhaust(actor, "book:fatigue")


def tire(actor: Actor, points: int, cause: Label, rule: str, *, from_weather: bool = False) -> None:
    if actor.telling:
        before = actor.ask(body.count, FATIGUE)
        if (after := actor.ask(gain, points).count(FATIGUE)) != before:
            actor.say(happened.Fatigue(change=after - before, fatigue=after, cause=cause), rule)
    change_fatigue(actor, points, from_weather=from_weather)


def lift_exhaustion(actor: Actor) -> None:
    """Rest or warmth ends it, once Fatigue is low enough."""
    exhaustion = actor.every(Condition, EXHAUSTED)
    if exhaustion and not actor.ask(is_above, MOST_BEFORE_EXHAUSTION):
        for condition in exhaustion:
            actor.drop(condition)
        interpreter.follow(actor)


def strain(run: Run, actor: LiveActor, command: commands.Strain) -> None:
    cause = run.game.pick(command.cause, CAUSES, "value") if command.cause is not None else ""
    what = "strain-from" if cause else "strain"
    success, total = checks.robustesse(actor, command.difficulty, what, cause, "book:fatigue")
    if not success:
        tire(actor, 1, cause, "book:fatigue")
        if run.rules["exhaustion"] == "as-written":
            exhaust(actor, "house:exhaustion")
    run.report(actor.name, success=success, total=total)
