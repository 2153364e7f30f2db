"""Fatigue, its roll, and exhaustion."""

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.state import Condition
from chevet.core.notation.text import Label
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import checks, happened
from chevet.games.guerre_astrale.rules.sheet import CONDITIONS, EXHAUSTED, Sheet

MOST_BEFORE_EXHAUSTION = 10
CAUSES = ("combat-long", "deplacement", "escalade", "nage", "climat", "toxine", "creature", "magie")


def exhaust(actor: Actor[Sheet], rule: str) -> None:
    if not actor.find(Condition, EXHAUSTED) and EXHAUSTED not in CONDITIONS.listed(actor, "spared"):
        actor.add(Condition(id=EXHAUSTED))
        actor.say(happened.Exhausted(EXHAUSTED), rule)


def follow_sparing(actor: Actor[Sheet]) -> None:
    """Exhaustion catches up with him when he ceases to be spared it."""
    is_spared = EXHAUSTED in CONDITIONS.listed(actor, "spared")
    if is_spared != actor.sheet.was_spared:
        actor.update(was_spared=is_spared)
        if not is_spared and actor.ask(is_above, MOST_BEFORE_EXHAUSTION):
            exhaust(actor, "book:fatigue")


def gain(before: Body, points: int, from_weather: bool = False) -> Body:
    fatigue = min(limits.AMOUNT, max(0, before.fatigue + points))
    of_weather = min(fatigue, max(0, before.from_weather + points * from_weather))
    return replace(before, fatigue=fatigue, from_weather=of_weather)


def rest_off(tired: Body, is_exposed: bool) -> Body:
    """One point goes. The weather's stays for as long as he is exposed, and goes first once he is not."""
    if tired.fatigue <= (tired.from_weather if is_exposed else 0):
        return tired
    return gain(tired, -1, from_weather=not is_exposed)


def is_above(patient: Body, level: int) -> bool:
    return patient.fatigue > level


def change_fatigue(actor: Actor[Sheet], points: int, *, from_weather: bool = False) -> None:
    actor.change(gain, points, from_weather)
    if points > 0 and not actor.find(Condition, EXHAUSTED) and actor.ask(is_above, MOST_BEFORE_EXHAUSTION):
        exhaust(actor, "book:fatigue")


def tire(actor: Actor[Sheet], points: int, cause: Label, rule: str, *, from_weather: bool = False) -> None:
    if actor.telling:
        before = actor.ask(body.fatigue)
        if (after := actor.ask(gain, points).fatigue) != before:
            actor.say(happened.Fatigue(change=after - before, fatigue=after, cause=cause), rule)
    change_fatigue(actor, points, from_weather=from_weather)


def lift_exhaustion(actor: Actor[Sheet]) -> None:
    """Rest or warmth ends it, once Fatigue is low enough."""
    exhaustion = actor.every(Condition, EXHAUSTED)
    if exhaustion and not actor.ask(is_above, MOST_BEFORE_EXHAUSTION):
        for condition in exhaustion:
            actor.drop(condition)


def strain(run: Run, actor: LiveActor[Sheet], command: commands.Strain) -> None:
    cause = run.game.pick(command.cause, CAUSES, "value") if command.cause is not None else ""
    what = "strain-from" if cause else "strain"
    success, total = checks.robustesse(actor, command.difficulty, what, cause, "book:fatigue")
    if not success:
        tire(actor, 1, cause, "book:fatigue")
        if run.rules["exhaustion"] == "as-written":
            exhaust(actor, "house:exhaustion")
    run.report(actor.name, success=success, total=total)
