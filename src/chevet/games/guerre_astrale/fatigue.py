"""Fatigue, its roll, and exhaustion."""

from chevet.core import limits
from chevet.core.model.state import Condition
from chevet.core.notation.text import Label
from chevet.core.play.actor import Actor
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.games.guerre_astrale import checks, commands
from chevet.games.guerre_astrale.sheet import EXHAUSTED, Sheet

MOST_BEFORE_EXHAUSTION = 10
CAUSES = ("combat-long", "deplacement", "escalade", "nage", "climat", "toxine", "creature", "magie")


def exhaust(actor: Actor[Sheet], rule: str) -> None:
    if not actor.find(Condition, EXHAUSTED):
        actor.add(Condition(id=EXHAUSTED))
        actor.say("exhausted", rule, condition=EXHAUSTED)


def set_fatigue(actor: Actor[Sheet], fatigue: int) -> None:
    rose = fatigue > actor.sheet.fatigue
    actor.update(fatigue=fatigue)
    if rose and fatigue > MOST_BEFORE_EXHAUSTION:
        exhaust(actor, "book:fatigue")


def tire(actor: Actor[Sheet], points: int, cause: Label, rule: str) -> None:
    before = actor.sheet.fatigue
    after = min(limits.AMOUNT, max(0, before + points))
    if after != before:
        actor.say("fatigue", rule, change=after - before, fatigue=after, cause=cause)
        set_fatigue(actor, after)


def strain(run: Run, actor: LiveActor[Sheet], command: commands.Strain) -> None:
    cause = run.game.pick(command.cause, CAUSES, "value") if command.cause is not None else ""
    what = "strain-from" if cause else "strain"
    success, total = checks.robustesse(actor, command.difficulty, what, cause, "book:fatigue")
    if not success:
        tire(actor, 1, cause, "book:fatigue")
        if run.rules["exhaustion"] == "as-written":
            exhaust(actor, "house:exhaustion")
    run.report(actor.name, success=success, total=total)
