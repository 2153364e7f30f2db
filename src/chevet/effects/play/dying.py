"""Who is beyond a night's rest, because something is still taking his PV."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from chevet.core.model.state import Bearer, Hazard
from chevet.core.notation.clock import TURN, parse_span
from chevet.effects.model.definition import Affliction, Damage, walk
from chevet.effects.model.traits import GivenEffect
from chevet.effects.play.course import applies
from chevet.effects.play.host import EffectRules
from chevet.effects.play.standing import period_of


class Loss(Struct, frozen=True):
    """PV that go again and again. An immunity to `kind` stops it."""

    kind: str | None
    each_turn: bool


def is_dying(
    host: EffectRules,
    bearer: Bearer[Any],
    rules: Mapping[str, str],
    hazards: Mapping[str, Loss],
    *,
    down: bool,
) -> bool:
    """He loses PV every turn, or he is down and a hazard or a toxin still takes them."""
    return any(
        (down or loss.each_turn) and loss.kind not in host.conditions.listed(bearer, "immune")
        for loss in _losses(host, bearer, rules, hazards)
    )


def _losses(
    host: EffectRules, bearer: Bearer[Any], rules: Mapping[str, str], hazards: Mapping[str, Loss]
) -> Iterator[Loss]:
    held = host.conditions.standing(bearer).conditions
    changes = [item for id in held for item in host.conditions.rules[id].recurring]
    for effect in bearer.effects:
        if type(effect) is Hazard and effect.id in hazards:
            yield hazards[effect.id]
        elif type(effect) is Affliction:
            yield from _of_toxin(host, effect, rules)
        elif type(effect) is GivenEffect:
            changes += effect.recurring
    for item in changes:
        if item.to == "pv" and item.sign < 0 and period_of(item.every) == TURN:
            yield Loss(item.type, each_turn=True)


def _of_toxin(host: EffectRules, affliction: Affliction, rules: Mapping[str, str]) -> Iterator[Loss]:
    for trigger in affliction.current.triggers:
        if trigger.when is None and applies(trigger, rules):
            span = parse_span(trigger.every) if trigger.every else None
            each_turn = span is not None and span.amount.highest * span.unit <= TURN
            for step in walk(trigger.steps):
                if type(step) is Damage:
                    yield Loss(step.type or host.toxic_damage, each_turn)
