"""Courses in words: what a card, the story and the rules say of them, and of their timers."""

from typing import Any

from chevet.core.model.state import END, Character
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, parse_span
from chevet.core.seam.card import CardLines, Modifier
from chevet.core.seam.rules import Rules
from chevet.effects.model import definition as data
from chevet.effects.model.course import LIMIT, REMEDY_SAVE, Course, applies
from chevet.effects.model.definition import DAMAGE, LISTS, PERILS, PV_MAX, TESTS, Definition, Phase, Trigger
from chevet.effects.play import actions, steps
from chevet.effects.play.standing import standing

Phrase = tuple[str, dict[str, object]]
_PERIODS = {TURN: "-turn", MINUTE: "-minute", HOUR: "-hour", DAY: "-day"}


def describe_phase(phase: Phase) -> list[Phrase]:
    """What holds while it lasts, but for its conditions."""
    found: list[Phrase] = [
        (
            f"modifier.bonus-{bonus.to}" if bonus.to in (TESTS, DAMAGE) else "modifier.bonus",
            {"amount": bonus.amount, "field": f"field.{bonus.to}"},
        )
        for bonus in phase.bonuses
    ]
    found += [
        (
            "modifier.edge" + ("-sight" if edge.sight else "") + ("" if edge.skills else "-all"),
            {"edge": edge.edge, "skills": list(edge.skills)},
        )
        for edge in phase.edges
    ]
    found += [(f"modifier.{kind}", {}) for kind in phase.doubles]
    found += [
        ("modifier.list", {"field": f"field.{name}", "ids": list(ids)})
        for name in LISTS
        if (ids := getattr(phase, name))
    ]
    found += [("modifier.absorbs", {"amount": phase.absorbs})] if phase.absorbs else []
    return found + ([("modifier.restless", {})] if phase.restless else [])


def describe_condition(condition: Definition) -> list[Phrase]:
    found: list[Phrase] = [(f"modifier.{mark}", {}) for mark in condition.marks]
    found += [("modifier.cannot-act", {})] if condition.out or condition.loses_turn else []
    return found + (
        [("modifier.test-to-act", {"skill": condition.test_to_act})] if condition.test_to_act else []
    )


def describe(definition: Definition, phase: Phase) -> list[Phrase]:
    """What a card says. The triggers of a hazard or a toxin are among the things to come instead."""
    found = describe_phase(phase) + describe_condition(definition)
    if definition.kind in PERILS:
        return found
    found += [phrase for trigger in phase.triggers for phrase in _describe_recurring(trigger)]
    if definition.kind == "effect":
        types = {step.type for step in definition.steps() if isinstance(step, data.Damage) and step.type}
        found += [("modifier.typed", {"kind": kind}) for kind in types]
    return found


def _describe_recurring(trigger: Trigger) -> list[Phrase]:
    span, found = parse_span(trigger.every) if trigger.every else None, list[Phrase]()
    if span is None or span.amount.rolls:
        return found
    seconds = span.amount.constant * span.unit
    for step in trigger.steps:
        if isinstance(step, data.Damage | data.Heal | data.Adjust):
            field, amount = step.stat if isinstance(step, data.Adjust) else "pv", _signed(step)
            params = {"amount": amount, "field": f"field.{field}", "seconds": seconds}
            found.append(("modifier.recurring" + _PERIODS.get(seconds, ""), params))
        if isinstance(step, data.Damage) and step.type:
            phrase, params = found.pop()
            found.append(
                ("modifier.recurring-typed", params | {"how": phrase.partition(".")[2], "type": step.type})
            )
        if isinstance(step, data.Heal) and step.leaves:
            found.append(("modifier.except", {"ids": list(step.leaves)}))
    return found


def _signed(step: data.Damage | data.Heal | data.Adjust) -> str:
    amount = str(step.amount)
    if isinstance(step, data.Adjust) and amount.startswith("-"):
        return f"−{amount[1:]}"
    amount = f"({amount})" if "+" in amount or "-" in amount else amount
    return ("−" if isinstance(step, data.Damage) else "+") + amount


def _tells_a_secret(params: dict[str, Any], rules: Rules) -> bool:
    """It names a secret field, of which the rules that players know have no trace."""
    named = [*params.get("skills", ()), params.get("skill"), params.get("field", "").removeprefix("field.")]
    known = {*rules.fields, TESTS, DAMAGE, PV_MAX} - rules.secret_fields
    return any(id and id not in known for id in named)


def card(character: Character, rules: Rules) -> CardLines:
    """What his courses and his lists put on his card, in any game."""
    modifiers = [
        Modifier(phrase, source.label, params, source.secret or _tells_a_secret(params, rules))
        for source in standing(character).sources
        for phrase, params in describe(source.definition, source.phase)
        if phrase != "modifier.absorbs"
    ]
    lists = {name: character.sheet[name] for name in LISTS}
    lists["venom"] = [character.sheet["venom"]] if character.sheet["venom"] else []
    notes = [
        Modifier("modifier.list", "", {"field": f"field.{name}", "ids": list(ids)})
        for name, ids in lists.items()
        if ids
    ]
    return CardLines(modifiers, notes, actions.offers(character, rules))


def coming(character: Character, course: Course, tag: int, rules: Rules) -> str:
    """The `coming.…` phrase for one of its timers, or "" if it is of no interest."""
    if tag == END:
        return (
            "onset"
            if course.current.latent
            else "end"
            if course.definition.ends_with(course.phase)
            else "phase"
        )
    if tag in (LIMIT, REMEDY_SAVE):
        return "end" if tag == LIMIT else "remedy-save"
    trigger = course.current.triggers[tag]
    if not applies(trigger, rules) or steps.idle_period(character, character.body, course, tag, rules):
        return ""
    return (
        "offer" if trigger.when == "action" else "save" if isinstance(trigger.steps[0], data.Save) else "tick"
    )
