"""Gains and losses that come back each period, from a condition or from a GM's effect."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Body, Origin, Wound
from chevet.core.model.events import amount_term
from chevet.core.model.state import CLOCK, END, TURNS, Bearer, Ongoing
from chevet.core.notation.clock import parse_span
from chevet.core.notation.dice import parse_amount
from chevet.core.seam.actor import Actor
from chevet.effects.model import happened
from chevet.effects.model.traits import GivenEffect, Recurring
from chevet.effects.play.host import EffectRules
from chevet.effects.play.standing import period_of

RULE = "ruling:effects"


def arm(actor: Actor[Any], effect: Ongoing, tag: int, item: Recurring) -> None:
    actor.schedule(
        effect, tag, period_of(item.every), pace=TURNS if parse_span(item.every).in_turns else CLOCK
    )


def _heals(wound: Wound, leaves: tuple[str, ...]) -> bool:
    return wound.kind not in leaves


def _can_move_body(patient: Body, item: Recurring, lowest_pv: int) -> bool:
    if item.to == "fatigue":
        return item.sign > 0 or patient.fatigue > 0
    if item.sign < 0:
        return patient.pv > lowest_pv
    return patient.pv > 0 and body.can_heal(patient, _heals, item.leaves)


def _is_of_the_body(item: Recurring) -> bool:
    return item.to in ("pv", "fatigue")


def _can_move_gauge(sheet: Any, item: Recurring) -> bool:
    return bool(getattr(sheet, item.to) != (getattr(sheet, f"{item.to}_max") if item.sign > 0 else 0))


def idle_period(host: EffectRules, bearer: Bearer[Any], patient: Body, item: Recurring) -> int:
    can_move = (
        _can_move_body(patient, item, host.lowest_pv)
        if _is_of_the_body(item)
        else _can_move_gauge(bearer.sheet, item)
    )
    return 0 if can_move else period_of(item.every)


def tick(
    host: EffectRules, actor: Actor[Any], effect: Ongoing, item: Recurring, origin: Origin, rule: str
) -> None:
    """Nothing is rolled for a change that cannot happen."""
    cause = effect.label
    if not (
        actor.ask(_can_move_body, item, host.lowest_pv)
        if _is_of_the_body(item)
        else _can_move_gauge(actor.sheet, item)
    ):
        return
    amount, is_healing = parse_amount(item.amount), item.to == "pv" and item.sign > 0
    what = "healing" if is_healing else "damage" if item.to == "pv" else "effect"
    total = max(0, actor.total(amount, what, cause, own=is_healing))
    if item.to != "pv":
        host.move_gauge(actor, item.to, item.sign * total, cause, rule)
    elif is_healing:
        actor.change(body.heal, total, _heals, item.leaves)
        actor.say_pv(happened.Regained(cause=cause, amount=[amount.text, total]), rule)
    else:
        terms = [
            amount_term(amount, total),
            *(host.conditions.resisted(actor, item.type, total, effect) if item.type else ()),
        ]
        wound = Wound(item.type or host.ordinary_damage, sum([term[0] for term in terms]), origin)
        host.lose(actor, wound, terms, cause, rule)


def fire(host: EffectRules, actor: Actor[Any], effect: GivenEffect, tags: list[int]) -> None:
    was_secret, actor.secret = actor.secret, effect.secret
    for tag in tags:
        if tag == END:
            actor.drop(effect)
            actor.say(happened.EffectEnded(effect.label), RULE)
        else:
            tick(host, actor, effect, effect.recurring[tag], effect.origin, RULE)
            arm(actor, effect, tag, effect.recurring[tag])
    actor.secret = was_secret


def idle_effect(
    host: EffectRules,
    bearer: Bearer[Any],
    patient: Body,
    effect: GivenEffect,
    tag: int,
    rules: Mapping[str, str],
) -> int:
    return 0 if tag == END else idle_period(host, bearer, patient, effect.recurring[tag])
