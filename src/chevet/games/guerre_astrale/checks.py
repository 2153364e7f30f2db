"""The 2d10 roll: characteristic minus Fatigue, strictly above the difficulty."""

from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.events import Term
from chevet.core.model.state import Character
from chevet.core.notation.dice import chance_between
from chevet.core.notation.text import Label
from chevet.core.play.actor import Actor
from chevet.games.guerre_astrale.sheet import Sheet

DICE = (2, 10)
LOWEST, HIGHEST = 2, 20
STANDARD = 10


def _needed(roller: Body, when_fresh: int) -> int:
    """The lowest sum that succeeds. All hopeless rolls give one answer, and so do all certain ones."""
    return max(LOWEST, min(HIGHEST + 1, when_fresh + roller.fatigue))


def roll(
    actor: Actor[Sheet], terms: list[Term], difficulty: int, what: str, cause: Label, rule: str
) -> tuple[bool, int | None]:
    """Whether it succeeds, and the total if a die was rolled."""
    bonus = sum([term[0] for term in terms])
    needed = actor.ask(_needed, difficulty - bonus + 1)
    if actor.telling and (fatigue := actor.ask(body.fatigue)):
        terms, bonus = [*terms, (-fatigue, "field.fatigue", False)], bonus - fatigue
    if LOWEST < needed <= HIGHEST:
        face, success = actor.check(DICE, (needed, HIGHEST), what, cause)
        name = "roll-told" if face is None else "roll"
    else:
        face, success = None, needed <= LOWEST
        name = "roll-certain" if success else "roll-hopeless"
    total = None if face is None else face + bonus
    if actor.telling:
        actor.say(
            name, rule, what=what, cause=cause, face=face, terms=terms, total=total, difficulty=difficulty,
            outcome="success" if success else "failure",
        )  # fmt: skip
    return success, total


def robustesse(
    actor: Actor[Sheet], difficulty: int, what: str, cause: Label, rule: str
) -> tuple[bool, int | None]:
    return roll(actor, [(actor.sheet.robustesse, "field.robustesse", False)], difficulty, what, cause, rule)


def robustesse_chance(character: Character[Sheet, Any], difficulty: int) -> float:
    return chance_between(DICE, difficulty - character.sheet.robustesse + character.body.fatigue + 1, HIGHEST)
