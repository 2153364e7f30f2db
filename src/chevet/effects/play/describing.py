"""Traits in words: what a card, the story and the rules say of a condition, a phase or an effect."""

from collections.abc import Iterable

from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN
from chevet.core.notation.text import Label
from chevet.core.seam.portraits import Modifier
from chevet.effects.model.traits import DAMAGE, LISTS, TESTS, ConditionRules, Recurring
from chevet.effects.play.standing import TraitSource, period_of

Phrase = tuple[str, dict[str, object]]
_PERIODS = {TURN: "-turn", MINUTE: "-minute", HOUR: "-hour", DAY: "-day"}


def describe(source: TraitSource) -> list[Modifier]:
    traits = source.traits
    found: list[Phrase] = [
        (
            f"modifier.bonus-{bonus.to}" if bonus.to in (TESTS, DAMAGE) else "modifier.bonus",
            {"amount": bonus.amount, "field": f"field.{bonus.to}"},
        )
        for bonus in traits.bonuses
    ]
    found += [
        (
            "modifier.edge" + ("-sight" if edge.sight else "") + ("" if edge.skills else "-all"),
            {"edge": edge.edge, "skills": list(edge.skills)},
        )
        for edge in traits.edges
    ]
    found += [(f"modifier.{kind}", {}) for kind in traits.doubles]
    found += [
        ("modifier.list", {"field": f"field.{name}", "ids": list(getattr(traits, name))})
        for name in LISTS
        if getattr(traits, name)
    ]
    modifiers = [Modifier(phrase, source.label, params, source.secret) for phrase, params in found]
    if isinstance(traits, ConditionRules):
        marks = {"blind": traits.blinds, "disheartened": traits.disheartens, "cannot-act": traits.cannot_act}
        modifiers += [Modifier(f"modifier.{mark}", source.label) for mark, holds in marks.items() if holds]
        if traits.test_to_act:
            modifiers.append(Modifier("modifier.test-to-act", source.label, {"skill": traits.test_to_act}))
        modifiers += describe_recurring(traits.recurring, source.label)
    return modifiers


def describe_recurring(recurring: Iterable[Recurring], label: Label, secret: bool = False) -> list[Modifier]:
    found = []
    for item in recurring:
        amount, seconds = (
            ("+" if item.sign > 0 else "−") + _bracketed(str(item.amount)),
            period_of(item.every),
        )
        params = {"amount": amount, "field": f"field.{item.to}", "seconds": seconds}
        found.append(Modifier("modifier.recurring" + _PERIODS.get(seconds, ""), label, params, secret))
        found += (
            [Modifier("modifier.except", label, {"ids": list(item.leaves)}, secret)] if item.leaves else []
        )
    return found


def _bracketed(amount: str) -> str:
    return f"({amount})" if "+" in amount or "-" in amount else amount
