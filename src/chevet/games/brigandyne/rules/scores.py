"""A character's skills and armour with all that his effects add. Nothing takes them below 0."""

from chevet.core.model.events import Term, total
from chevet.core.model.state import HasEffects
from chevet.effects.play import standing


def number(character: HasEffects, field: str) -> int:
    return max(0, int(standing.number(character, field)))


def number_terms(character: HasEffects, field: str, label: str) -> list[Term]:
    terms = standing.number_terms(character, field, label)
    return [*terms, (-total(terms), "term.floor", False)] if len(terms) > 1 and total(terms) < 0 else terms


def tens(character: HasEffects, skill: str) -> int:
    """The starred skill of the book: *END*, *FOR*…"""
    return number(character, skill) // 10
