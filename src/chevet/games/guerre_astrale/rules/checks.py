"""The 2d10 roll: characteristic minus Fatigue, strictly above the difficulty."""

from typing import Any

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.events import Term, has_secret
from chevet.core.model.state import Character
from chevet.core.notation.dice import chance_between
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import Label, fold
from chevet.core.seam.actor import Actor
from chevet.core.seam.game import Game
from chevet.effects.model.traits import TESTS
from chevet.games.guerre_astrale.rules import happened
from chevet.games.guerre_astrale.rules.sheet import STATS, Sheet, number, number_terms, standing

DICE = (2, 10)
LOWEST, HIGHEST = 2, 20
STANDARD = 10


def _need(roller: Body, when_fresh: int) -> tuple[int, int]:
    return max(LOWEST, when_fresh + roller.fatigue), HIGHEST


def roll(
    actor: Actor[Sheet], terms: list[Term], difficulty: int, what: str, cause: Label, rule: str
) -> tuple[bool, int | None]:
    """Whether it succeeds, and the total if a die was rolled."""
    terms = [*terms, *standing(actor).terms(TESTS)]
    bonus = sum([term[0] for term in terms])
    face, success = actor.attempt(DICE, _need, difficulty - bonus + 1, what, cause, has_secret(terms))
    if not actor.telling:
        return success, None
    if fatigue := actor.ask(body.fatigue):
        terms, bonus = [*terms, (-fatigue, "field.fatigue", False)], bonus - fatigue
    if LOWEST < difficulty - bonus + 1 <= HIGHEST:
        kind: type[happened.Tested] = happened.RollTold if face is None else happened.Roll
    else:
        kind = happened.RollCertain if success else happened.RollHopeless
    total = None if face is None else face + bonus
    actor.say(kind(what, cause, face, terms, total, difficulty, "success" if success else "failure"), rule)
    return success, total


def read_stat(game: Game[Any], written: int | str) -> str | int:
    """A characteristic of the sheet, or the score of one that it lacks."""
    if not fold(str(written)).lstrip("+-")[:1].isdigit():
        return game.pick(str(written), STATS, "stat")
    check_range("test", score := parse_integer(str(written)), -limits.STAT, limits.STAT)
    return score


def stat_terms(actor: Actor[Sheet], stat: str | int) -> list[Term]:
    return [(stat, "", False)] if isinstance(stat, int) else number_terms(actor, stat)


def robustesse(
    actor: Actor[Sheet], difficulty: int, what: str, cause: Label, rule: str
) -> tuple[bool, int | None]:
    return roll(actor, number_terms(actor, "robustesse"), difficulty, what, cause, rule)


def robustesse_chance(character: Character[Sheet, Any], difficulty: int) -> float:
    bonus = number(character, "robustesse") + standing(character).total(TESTS)
    return chance_between(DICE, difficulty - bonus + character.body.fatigue + 1, HIGHEST)
