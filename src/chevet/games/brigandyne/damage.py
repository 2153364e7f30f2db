"""The damage types: armour, what an even total sets off, bleeding, burning and regeneration."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model import body
from chevet.core.model.body import Body, Origin, Wound
from chevet.core.model.events import Term
from chevet.core.model.state import RECOVERY, TICK, TURNS, Hazard
from chevet.core.notation.clock import MINUTE, TURN, Span, turns
from chevet.core.notation.text import Label
from chevet.core.play.actor import Actor, tell_loss
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import give_condition
from chevet.games.brigandyne import handicaps
from chevet.games.brigandyne.sheet import Drain, Regeneration, Sheet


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
DEFAULT_DURATION = turns(3)


def condition_span(condition: str) -> Span | None:
    return None if condition == "enflamme" else DEFAULT_DURATION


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


def strike(
    actor: Actor[Sheet],
    wound: Wound,
    terms: list[Term],
    cause: Label,
    rule: str,
    *,
    through_armour: bool = False,
    groin: bool = False,
    is_hit: bool = False,
) -> None:
    """One part of a hit. `terms` explain `wound.amount`, which is before armour."""
    kind, raw = TYPES[wound.kind], wound.amount
    through = raw
    for layer in () if through_armour else kind.stopped_by:
        if points := getattr(actor.sheet, layer):
            through -= points
            terms = [*terms, (-points, f"term.{layer}", False)]
    through = max(0, through)
    if raw and not through and wound.kind == "normal" and actor.rules["minimum-damage"] == "1":
        through, rule = 1, "house:minimum-damage"
    if groin and through and (sore := _sore_from(actor)):
        terms = [*terms, (through, sore.entry.value.label, sore.secret)]
        through *= 2
    suffer(
        actor, wound if through == raw else replace(wound, amount=through), cause, rule, terms, is_hit=is_hit
    )
    judged = raw if actor.rules["parity"] == "before-armour" else through
    if kind.when_even and judged and judged % 2 == 0:
        give_condition(
            actor, kind.when_even, condition_span(kind.when_even), wound.origin, "book:damage", cause
        )


def _sore_from(actor: Actor[Sheet]) -> Affliction | None:
    return next((a for a in actor.every(Affliction) if "groin" in a.current.doubles), None)


def corrode(actor: Actor[Sheet], cause: Label) -> None:
    layer = "metal" if actor.sheet.metal else "armour"
    if before := getattr(actor.sheet, layer):
        actor.update(**{layer: before - 1})
        actor.say(
            "corroded", "book:damage", layer=f"term.{layer}", before=before, after=before - 1, cause=cause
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
    actor.say_pv("healed", "book:damage", cause="cause.regeneration")
    if actor.ask(body.can_heal, of_kind, effect.id):
        actor.schedule(effect, TICK, MINUTE, RECOVERY)
    else:
        actor.drop(effect)


def match_drains(actor: Actor[Sheet]) -> None:
    """Keep one drain for each of bleeding and burning, as long as the condition lasts."""
    sources: dict[str, Origin] = handicaps.sources(actor)
    running = {effect.id: effect for effect in actor.effects if type(effect) is Drain}
    for condition in handicaps.DRAINS:
        if condition not in sources:
            if condition in running:
                actor.drop(running[condition])
        elif condition not in running:
            actor.schedule(actor.add(Drain(id=condition, origin=sources[condition])), TICK, TURN, pace=TURNS)


def drain_tick(actor: Actor[Sheet], drain: Drain, tags: list[int]) -> None:
    if drain.id in handicaps.in_force(actor):
        origin = handicaps.sources(actor)[drain.id]
        suffer(actor, Wound(handicaps.DRAINS[drain.id], 1, origin), drain.id, f"book:{drain.id}")
    actor.schedule(drain, TICK, TURN, pace=TURNS)
