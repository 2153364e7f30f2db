"""The 2d10 roll: characteristic minus Fatigue, strictly above the difficulty."""

from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.events import Term, has_secret
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.effects.model.definition import TESTS
from chevet.effects.play.standing import number_terms, standing
from chevet.effects.ruleset import Check
from chevet.games.guerre_astrale.rules import happened
from chevet.games.guerre_astrale.rules.sheet import FATIGUE, LIGHT_MALUS

DICE = (2, 10)
LOWEST, HIGHEST = 2, 20
STANDARD = 10


def _need(roller: Body, when_fresh: int) -> tuple[int, int]:
    return max(LOWEST, when_fresh + roller.count(FATIGUE)), HIGHEST


def roll(
    actor: Actor, terms: list[Term], difficulty: int, what: str, cause: Label, rule: str
) -> tuple[bool, int | None]:
    """Whether it succeeds, and the total if a die was rolled."""
    terms = [*terms, *standing(actor).terms(TESTS)]
    bonus = sum([term[0] for term in terms])
    face, success = actor.attempt(DICE, _need, difficulty - bonus + 1, what, cause, has_secret(terms))
    if not actor.telling:
        return success, None
    if fatigue := actor.ask(body.count, FATIGUE):
        terms, bonus = [*terms, (-fatigue, "field.fatigue", False)], bonus - fatigue
    if LOWEST < difficulty - bonus + 1 <= HIGHEST:
        kind: type[happened.Tested] = happened.RollTold if face is None else happened.Roll
    else:
        kind = happened.RollCertain if success else happened.RollHopeless
    total = None if face is None else face + bonus
    actor.say(kind(what, cause, face, terms, total, difficulty, "success" if success else "failure"), rule)
    return success, total


def check(actor: Actor, check: Check) -> dict[str, Any]:
    stat, light = check.stat, actor.sheet["light"]
    terms: list[Term] = [(stat, "", False)] if isinstance(stat, int) else number_terms(actor, stat)
    if check.test and check.test.sight and LIGHT_MALUS[light]:
        terms.append((LIGHT_MALUS[light], light, False))
    difficulty = STANDARD if check.difficulty is None else check.difficulty
    success, total = roll(actor, terms, difficulty, check.what, check.cause, check.rule)
    return {"success": success, "total": total}


def robustesse(actor: Actor, difficulty: int, what: str, cause: Label, rule: str) -> tuple[bool, int | None]:
    return roll(actor, number_terms(actor, "robustesse"), difficulty, what, cause, rule)
