"""Brigandyne's conditions, and a character's numbers with all that his effects add."""

from pathlib import Path

from chevet.core.model.events import Term
from chevet.core.model.state import Bearer
from chevet.effects.model.traits import DAMAGE
from chevet.effects.play.standing import Conditions
from chevet.games.brigandyne.rules.sheet import Sheet

CONDITIONS = Conditions(Path(__file__).parents[1] / "conditions.toml")
HANDICAPS = tuple(id for id, rules in CONDITIONS.rules.items() if rules.handicap)
standing = CONDITIONS.standing


def number(bearer: Bearer[Sheet], field: str) -> int:
    """A skill or a layer of armour, which nothing takes below 0."""
    return max(0, int(standing(bearer).total(field, bearer.sheet.base(field))))


def number_terms(bearer: Bearer[Sheet], field: str, label: str) -> list[Term]:
    terms: list[Term] = [(bearer.sheet.base(field), label, False), *standing(bearer).terms(field)]
    if len(terms) > 1 and (total := sum([term[0] for term in terms])) < 0:
        terms.append((-total, "term.floor", False))
    return terms


def tens(bearer: Bearer[Sheet], skill: str) -> int:
    """The starred skill of the book: *END*, *FOR*…"""
    return number(bearer, skill) // 10


def damage_terms(bearer: Bearer[Sheet]) -> list[Term]:
    return list(standing(bearer).terms(DAMAGE))
