"""The damage types: armour, what an even total sets off, bleeding, burning and regeneration."""

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model import body
from chevet.core.model.body import Body, Origin, Wound
from chevet.core.model.events import Term, total
from chevet.core.model.happened import Healed
from chevet.core.model.state import RECOVERY, TICK, HasEffects
from chevet.core.notation.clock import MINUTE, parse_span
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.effects.model.definition import PERILS, TOXINS
from chevet.effects.play import interpreter, steps
from chevet.effects.play.harm import protected, resisted, wound
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import Harm
from chevet.games.brigandyne.rules import happened
from chevet.games.brigandyne.rules.sheet import Regeneration, score_terms


class DamageType(Struct, frozen=True):
    stopped_by: tuple[str, ...] = ("armour", "metal")
    when_even: str = ""
    regenerates: bool = False
    corrodes: bool = False


TYPES = {
    "normal": DamageType(),
    "acide": DamageType(corrodes=True),
    "asphyxiant": DamageType((), regenerates=True),
    "chute": DamageType(()),
    "electrique": DamageType(("armour",), "sonne"),
    "feu": DamageType(when_even="enflamme"),
    "froid": DamageType(when_even="ralenti"),
    "psychique": DamageType((), "confus", regenerates=True),
    "temporaire": DamageType(regenerates=True),
    "toxique": DamageType(()),
}
# What hunger and thirst take. No hit deals it.
PRIVATIONS = ("faim", "soif")
_PRIVATION = DamageType(())
REGENERATING = tuple(kind for kind, rules in TYPES.items() if rules.regenerates)


def _lose(before: Body, wound: Wound, lowest_pv: int) -> Body:
    """PV stop at 0, and there nothing regenerates any more."""
    if wound.amount < before.pv:
        return body.hurt(before, wound)
    return end_regeneration(body.hurt(before, replace(wound, amount=before.pv)))


def end_regeneration(before: Body) -> Body:
    if before.pv > 0:
        return before
    wounds = tuple(
        replace(wound, kind="normal") if wound.kind in REGENERATING else wound for wound in before.wounds
    )
    return replace(before, wounds=wounds)


def of_kind(wound: Wound, kind: str) -> bool:
    return wound.kind == kind


def protection(character: HasEffects, harm: Harm) -> list[Term]:
    hit = harm.hit
    if hit and (hit.ignore_armour or (hit.continuous and harm.kind == "feu")):
        return []
    terms = [
        (-points, label, secret)
        for layer in TYPES.get(harm.kind, _PRIVATION).stopped_by
        for points, label, secret in score_terms(character, layer, f"term.{layer}")
        if points
    ]
    if hit and (pierced := min(hit.pierce, -total(terms))):
        terms.append((pierced, "term.pierced", False))
    return terms


def suffer(actor: Actor, harm: Harm) -> int:
    terms = protected(actor, harm)
    raw = through = max(0, total(terms))
    if harm.meets_armour:
        raw = sum([max(0, total(part)) for part in harm.parts])
    if raw and not through and harm.kind == "normal" and actor.rules["minimum-damage"] == "1":
        through, harm = 1, replace(harm, rule="house:minimum-damage")
    amount = through
    if resistance := resisted(actor, harm, through):
        terms, amount = terms + resistance, through + total(resistance)
    if harm.hit and harm.hit.groin and amount:
        for sore in [source for source in standing(actor).sources if "groin" in source.phase.doubles][:1]:
            terms, amount = [*terms, (amount, sore.label, sore.secret)], 2 * amount
    condition = _set_off(actor, harm, raw if actor.rules["parity"] == "before-armour" else through)
    lost = _wound(actor, harm, terms, amount)
    if condition and lost:
        span = parse_span(usual) if (usual := actor.rules.entries[condition].value.duration) else None
        interpreter.give(actor, condition, span, harm.origin, "book:damage", harm.cause)
    return lost


def _set_off(actor: Actor, harm: Harm, amount: int) -> str:
    """The condition that an even total brings. What a condition or an effect takes sets off nothing."""
    condition = TYPES.get(harm.kind, _PRIVATION).when_even
    if not condition or amount % 2 or (harm.course and harm.course.kind not in PERILS):
        return ""
    return "" if actor.ask(body.is_down) else condition


def _wound(actor: Actor, harm: Harm, terms: list[Term], amount: int) -> int:
    taken, course = Wound(harm.kind, amount, harm.origin), harm.course
    if course and course.slot and course.kind in PERILS and harm.kind in ("toxique", *PRIVATIONS):
        is_curable = harm.kind in PRIVATIONS or (course.kind in TOXINS and course.definition.remedy)
        taken = Wound(harm.kind, amount, harm.origin, course.slot, not is_curable)
    regenerates = harm.kind in REGENERATING and can_regenerate(actor, harm.kind)
    if regenerates:
        # A timer left over from wounds healed in another way must not bring the first point early.
        regenerate(actor)
    lost = wound(actor, harm, terms, taken, _lose)
    if regenerates:
        regenerate(actor)
    return lost


def botch(actor: Actor, origin: Origin, cause: Label, rule: str) -> None:
    """A healer's mistake costs 1 PV, which nothing reduces."""
    suffer(actor, Harm("normal", [[(1, "", False)]], origin, cause, rule, is_typed=False))


def corrode(actor: Actor) -> None:
    layer = "metal" if actor.sheet["metal"] else "armour"
    if before := actor.sheet[layer]:
        actor.update({layer: before - 1})
        actor.say(
            happened.Corroded(layer=f"term.{layer}", before=before, after=before - 1, cause=""),
            "book:damage",
        )


def can_regenerate(actor: Actor, kind: str) -> bool:
    if kind != "asphyxiant":
        return not actor.fighting
    losses = steps.recurring_losses(actor, actor.rules)
    return not any(course.kind == "hazard" and step.type == kind for course, _, step in losses)


def regenerate(actor: Actor) -> None:
    """Start or stop each type's regeneration, as his wounds and his situation now stand."""
    for kind in REGENERATING:
        running = actor.find(Regeneration, kind)
        wanted = can_regenerate(actor, kind) and actor.ask(body.can_heal, of_kind, kind)
        if wanted and not running:
            actor.schedule(actor.add(Regeneration(id=kind)), TICK, MINUTE, RECOVERY)
        elif running and not wanted:
            actor.drop(running)


def regeneration_tick(actor: Actor, effect: Regeneration, tags: list[int]) -> None:
    actor.change(body.heal, 1, of_kind, effect.id)
    actor.say_pv(Healed("cause.regeneration"), "book:damage")
    if actor.ask(body.can_heal, of_kind, effect.id):
        actor.schedule(effect, TICK, MINUTE, RECOVERY)
    else:
        actor.drop(effect)
