"""Losing PV: protection, then resistance, then temporary PV, then the wound."""

from collections.abc import Callable

from msgspec.structs import replace

from chevet.core.model import body, happened
from chevet.core.model.body import Body, Wound
from chevet.core.model.events import Term, total
from chevet.core.notation.numbers import halve
from chevet.core.seam.actor import Actor
from chevet.effects.model.course import Course
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import Harm, game_of


def protected(actor: Actor, harm: Harm) -> list[Term]:
    """The sum of its parts, each less his protection. A part that comes to less than 0 counts as 0."""
    armour = game_of(actor).protection(actor, harm) if harm.meets_armour else []
    if len(harm.parts) == 1:
        return [*harm.parts[0], *armour]
    terms: list[Term] = []
    for part in harm.parts:
        terms += (through := [*part, *armour])
        if total(through) < 0:
            terms.append((-total(through), "term.floor", False))
    return terms


def resisted(actor: Actor, harm: Harm, amount: int) -> list[Term]:
    """What his resistance, vulnerability or immunity adds to this much damage."""
    kind, sheet, his = harm.kind, actor.sheet, standing(actor)
    if not harm.is_typed:
        return []
    resistant = kind in sheet["resistant"] or kind in his.lists["resistant"]
    vulnerable = kind in sheet["vulnerable"] or kind in his.lists["vulnerable"]
    if kind in sheet["immune"] or kind in his.lists["immune"]:
        through, name = 0, "immune"
    elif resistant == vulnerable:
        return []
    else:
        through, name = (_half(actor, harm, amount), "resistant") if resistant else (2 * amount, "vulnerable")
    if through == amount:
        return []
    if kind in sheet[name]:
        return [(through - amount, f"term.{name}", False)]
    source = next(source for source in his.sources if kind in getattr(source.phase, name))
    return [(through - amount, source.label, source.secret)]


def _half(actor: Actor, harm: Harm, amount: int) -> int:
    """What rounding drops from a tick goes to the next, or a resistance would stop a loss of 1 for good."""
    if not (harm.is_tick and harm.course):
        return halve(amount, actor.rules["rounding"])
    amount += actor.latest(harm.course).carries_half
    half = halve(amount, actor.rules["rounding"])
    actor.edit(harm.course, carries_half=2 * half < amount)
    return half


def wound(
    actor: Actor,
    harm: Harm,
    terms: list[Term],
    taken: Wound,
    operation: Callable[[Body, Wound, int], Body] = body.hurt_down_to,
) -> int:
    """Take the PV of `taken`, which `terms` explain, and give how many no temporary PV stood in for."""
    amount = taken.amount
    for shield in actor.effects:
        if type(shield) is Course and shield.absorbs and (points := min(amount, shield.absorbs)):
            actor.edit(shield, absorbs=shield.absorbs - points)
            terms, amount = [*terms, (-points, shield.label, shield.secret)], amount - points
    is_whole = amount == taken.amount
    actor.change(operation, taken if is_whole else replace(taken, amount=amount), game_of(actor).lowest_pv)
    if actor.telling:
        # A bare number is no sum to show. A hit is told even if it took no PV.
        shown = terms if len(terms) > 1 or (terms and terms[0][1]) else ()
        told = (happened.Hit if harm.is_hit else happened.Hurt)(kind=harm.kind, cause=harm.cause, terms=shown)
        actor.say_pv(told, harm.rule, always=harm.is_hit or not is_whole)
    return amount


def suffer(actor: Actor, harm: Harm, held_by: int = 0) -> int:
    """All the way from the harm to a plain wound."""
    terms = protected(actor, harm)
    through = max(0, total(terms))
    resistance = resisted(actor, harm, through)
    taken = Wound(harm.kind, through + total(resistance), held_by=held_by)
    return wound(actor, harm, terms + resistance, taken)
