"""The damage types: armour, what an even total sets off, bleeding, burning and regeneration."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model import body
from chevet.core.model.body import Body, Wound
from chevet.core.model.events import Term
from chevet.core.model.happened import Healed
from chevet.core.model.state import RECOVERY, TICK, Hazard, Ongoing
from chevet.core.notation.clock import MINUTE
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor, tell_loss
from chevet.games.brigandyne.rules import handicaps, happened
from chevet.games.brigandyne.rules.checks import total
from chevet.games.brigandyne.rules.handicaps import CONDITIONS
from chevet.games.brigandyne.rules.sheet import Regeneration, Sheet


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
REGENERATING = tuple(kind for kind, rules in TYPES.items() if rules.regenerates)


def lose(before: Body, wound: Wound) -> Body:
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


def wither(before: Body, amount: int) -> Body:
    """Lower the maximum and the current PV for good."""
    pv, pv_max = max(0, before.pv - amount), max(0, before.pv_max - amount)
    return end_regeneration(body.overrule(before, pv, pv_max, "normal", body.NO_ORIGIN))


def of_kind(wound: Wound, kind: str) -> bool:
    return wound.kind == kind


def suffer(
    actor: Actor[Sheet],
    wound: Wound,
    cause: Label,
    rule: str,
    terms: Sequence[Term] = (),
    *,
    is_hit: bool = False,
) -> None:
    """Lose PV that nothing reduces."""
    if wound.kind in REGENERATING and can_regenerate(actor, wound.kind):
        # A timer left over from wounds healed in another way must not bring the first point early.
        regenerate(actor)
    actor.change(lose, wound)
    tell_loss(actor, wound.kind, terms, cause, rule, is_hit=is_hit)
    if wound.kind in REGENERATING and can_regenerate(actor, wound.kind):
        regenerate(actor)


def suffer_typed(
    actor: Actor[Sheet],
    wound: Wound,
    terms: Sequence[Term],
    cause: Label,
    rule: str,
    tick_of: Ongoing | None = None,
) -> None:
    """Lose PV that armour does not stop, though a resistance may. What is no tick is told as a hit."""
    if resisted := CONDITIONS.resisted(actor, wound.kind, wound.amount, tick_of):
        terms, wound = [*terms, *resisted], replace(wound, amount=wound.amount + resisted[0][0])
    suffer(actor, wound, cause, rule, terms, is_hit=tick_of is None)


def armour_terms(actor: Actor[Sheet], kind: str, pierce: int = 0) -> list[Term]:
    terms = [
        (-points, label, secret)
        for layer in TYPES[kind].stopped_by
        for points, label, secret in handicaps.number_terms(actor, layer, f"term.{layer}")
        if points
    ]
    if pierced := min(pierce, -total(terms)):
        terms.append((pierced, "term.pierced", False))
    return terms


def strike(
    actor: Actor[Sheet],
    wound: Wound,
    terms: list[Term],
    cause: Label,
    rule: str,
    *,
    tick_of: Ongoing | None = None,
    groin: bool = False,
    is_hit: bool = False,
) -> None:
    """All of one type that a hit or a tick deals. `wound.amount` is before armour; `terms` are after."""
    through = max(0, total(terms))
    if wound.amount and not through and wound.kind == "normal" and actor.rules["minimum-damage"] == "1":
        through, rule = 1, "house:minimum-damage"
    resisted = CONDITIONS.resisted(actor, wound.kind, through, tick_of)
    terms, lost = [*terms, *resisted], through + total(resisted)
    sore = [s for s in handicaps.standing(actor).sources if "groin" in s.traits.doubles] if groin else []
    if sore and lost:
        terms.append((lost, sore[0].label, sore[0].secret))
        lost *= 2
    condition = TYPES[wound.kind].when_even
    is_even = (wound.amount if actor.rules["parity"] == "before-armour" else through) % 2 == 0
    sets_off = condition and is_even and lost and not actor.ask(body.is_down)
    suffer(actor, replace(wound, amount=lost), cause, rule, terms, is_hit=is_hit)
    if sets_off:
        CONDITIONS.give(
            actor, condition, CONDITIONS.usual_span(condition), wound.origin, "book:damage", cause
        )


def corrode(actor: Actor[Sheet], cause: Label) -> None:
    layer = "metal" if actor.sheet.metal else "armour"
    if before := getattr(actor.sheet, layer):
        actor.update(**{layer: before - 1})
        actor.say(
            happened.Corroded(layer=f"term.{layer}", before=before, after=before - 1, cause=cause),
            "book:damage",
        )


def can_regenerate(actor: Actor[Sheet], kind: str) -> bool:
    return not actor.find(Hazard, "asphyxie") if kind == "asphyxiant" else not actor.fighting


def regenerate(actor: Actor[Sheet]) -> None:
    """Start or stop each type's regeneration, as his wounds and his situation now stand."""
    for kind in REGENERATING:
        running = actor.find(Regeneration, kind)
        wanted = can_regenerate(actor, kind) and actor.ask(body.can_heal, of_kind, kind)
        if wanted and not running:
            actor.schedule(actor.add(Regeneration(id=kind)), TICK, MINUTE, RECOVERY)
        elif running and not wanted:
            actor.drop(running)


def regeneration_tick(actor: Actor[Sheet], effect: Regeneration, tags: list[int]) -> None:
    actor.change(body.heal, 1, of_kind, effect.id)
    actor.say_pv(Healed("cause.regeneration"), "book:damage")
    if actor.ask(body.can_heal, of_kind, effect.id):
        actor.schedule(effect, TICK, MINUTE, RECOVERY)
    else:
        actor.drop(effect)
