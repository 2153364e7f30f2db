"""Brigandyne, as the core sees it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar

from chevet.core.model.body import Origin
from chevet.core.model.state import Bearer, Character, Condition, Hazard, Table, Timer
from chevet.core.notation.clock import Span
from chevet.core.play.actor import Actor
from chevet.core.play.game import Gauge, Modifier, Offer, Treatable, WoundClasses
from chevet.core.play.run import Run
from chevet.core.verbs.fields import fill_gauge
from chevet.effects.checking import Vocabulary
from chevet.effects.commands import Apply
from chevet.effects.course import timers_of
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import Reference, Ruleset, WhatIf, end_effect
from chevet.games.brigandyne import (
    checks,
    damage,
    drink,
    handicaps,
    hazards,
    healing,
    hits,
    outlook,
    reference,
    rest,
    turns,
)
from chevet.games.brigandyne import sheet as sheets
from chevet.games.brigandyne.sheet import SKILLS, Sheet
from chevet.games.brigandyne.toxins import HOST
from chevet.games.brigandyne.verbs import HOUSE_RULES, VERBS

_PLAIN_FIELDS = ("armour", "metal", "drinker", "lifestyle")
_CHOICES: dict[str, Iterable[str]] = {
    "skill": SKILLS,
    "handicap": handicaps.HANDICAPS,
    "drink": drink.DRINKS,
    "item": healing.ITEMS,
    "harm": healing.DOCTOR_HARMS,
    "aid-conditions": healing.AID_CONDITIONS,
}


class Brigandyne(Ruleset[Sheet]):
    id = "brigandyne"
    folder = Path(__file__).parent
    sheet_type = Sheet
    fields = sheets.FIELDS
    house_rules = HOUSE_RULES
    verbs = VERBS
    damage_types = tuple(damage.TYPES)
    degrees = checks.DEGREES
    host = HOST
    vocabulary = Vocabulary(
        handicaps.CONDITIONS, damage_types, HOST.stats, HOUSE_RULES, SKILLS, ("groin",), True
    )
    danger_axes = ("END", (25, 35, 45, 55, 65), (8, 12, 16, 20))
    timer_handlers: ClassVar = {
        Affliction: timers_of(HOST),
        Condition: end_effect,
        Hazard: hazards.fire,
        sheets.Dawn: rest.dawn,
        sheets.Drain: damage.drain_tick,
        sheets.Regeneration: damage.regeneration_tick,
        sheets.Ignoring: end_effect,
        sheets.Coating: hits.coating_dries,
        sheets.Drinking: drink.sober_up,
    }
    task_handlers: ClassVar = {drink.Dose: drink.take_dose}
    hazards: ClassVar = {id: rules.ordeal for id, rules in hazards.HAZARDS.items()}

    def create(self, name: str, values: dict[str, Any]) -> tuple[Sheet, int]:
        return sheets.new_sheet(values)

    def assign(self, actor: Actor[Sheet], values: dict[str, Any]) -> None:
        actor.update(
            skills=actor.sheet.with_skills(values), **{f: values[f] for f in _PLAIN_FIELDS if f in values}
        )
        if "sf" in values:
            sf, sf_max = fill_gauge("sf", values["sf"], actor.sheet.sf_max)
            actor.update(sf=sf, sf_max=sf_max)
        actor.change(damage.end_regeneration)
        rest.start_dawns(actor)

    def field_values(self, character: Character[Sheet, Any]) -> dict[str, Any]:
        sheet = character.sheet
        plain = {field: getattr(sheet, field) for field in _PLAIN_FIELDS}
        return dict(zip(SKILLS, sheet.skills, strict=True)) | plain | {"sf": (sheet.sf, sheet.sf_max)}

    def conditions(self, bearer: Bearer[Sheet]) -> set[str]:
        return set(handicaps.sources(bearer))

    def facts(self, character: Character[Sheet, Any]) -> dict[str, Any]:
        sheet = character.sheet
        drinking = next((effect for effect in character.effects if isinstance(effect, sheets.Drinking)), None)
        return {
            "damage_modifier": checks.total(handicaps.damage_terms(character)),
            "stats": dict(zip(SKILLS, sheet.skills, strict=True)),
            "sf": sheet.sf,
            "sf_max": sheet.sf_max,
            "armour": sheet.armour,
            "metal": sheet.metal,
            "can_act": turns.can_act(character),
            "mood": drinking.mood if drinking else None,
        }

    def card_gauges(self, character: Character[Sheet, Any]) -> list[Gauge]:
        sheet = character.sheet
        armour = [
            Gauge(layer, getattr(sheet, layer)) for layer in ("armour", "metal") if getattr(sheet, layer)
        ]
        return [Gauge("sf", sheet.sf, sheet.sf_max), *armour]

    def treatable(self, character: Character[Sheet, Any]) -> list[Treatable]:
        return [
            Treatable(s.number, f"source.{s.origin[1]}", owed, s.treated)
            for s, owed in healing.owing_sources(character.body)
        ]

    def is_at_ease(self, character: Character[Sheet, Any], rules: Mapping[str, str]) -> bool:
        return len(character.timers) == 1 and not rest.dawn_heals(character, rules)

    def settle(self, actor: Actor[Sheet]) -> None:
        damage.match_drains(actor)
        rest.end_care_if_well(actor)

    def initiative(self, sheet: Sheet) -> int:
        return turns.initiative(sheet)

    def combat_changed(self, actor: Actor[Sheet]) -> None:
        turns.reset_turn(actor)
        if not actor.fighting:
            turns.stop_ignoring(actor)
        damage.regenerate(actor)

    def open_turn(self, actor: Actor[Sheet]) -> None:
        turns.reset_turn(actor)
        turns.roll_tests_to_act(actor)

    def turn_ended(self, actor: Actor[Sheet]) -> None:
        turns.stop_ignoring(actor)

    def start_hazard(
        self, run: Run, actor: Actor[Sheet], hazard: Hazard, command: Apply, is_new: bool
    ) -> None:
        hazards.start(run, actor, hazard, command, is_new)

    def end_hazard(self, actor: Actor[Sheet], hazard: Hazard) -> None:
        hazards.stop(actor, hazard)

    def condition_span(self, id: str) -> Span | None:
        return damage.condition_span(id)

    def give_condition(self, actor: Actor[Sheet], id: str, span: Span | None, origin: Origin) -> None:
        super().give_condition(actor, id, span, origin)
        if id == "paralyse":
            actor.say("may-speak", "book:paralyse")

    def poison_swallowed(self, actor: Actor[Sheet]) -> None:
        actor.say("fatal-dose", "book:toxins")

    def remove_condition(self, actor: Actor[Sheet], id: str) -> None:
        if id == "enflamme" and actor.find(Condition, id):
            turns.put_out_flames(actor)
        drink.end_stage(actor, id)
        super().remove_condition(actor, id)

    def modifiers(self, character: Character[Sheet, Any], rules: Mapping[str, str]) -> list[Modifier]:
        return handicaps.modifiers(character, rules)

    def offers(
        self, character: Character[Sheet, Any], rules: Mapping[str, str], his_turn: bool
    ) -> list[Offer]:
        return turns.offers(character, rules, his_turn) + super().offers(character, rules, his_turn)

    def notes(self, character: Character[Sheet, Any]) -> list[Modifier]:
        return outlook.notes(character)

    def foresee(
        self, character: Character[Sheet, Any], effect: Any, timer: Timer, rules: Mapping[str, str]
    ) -> str:
        return super().foresee(character, effect, timer, rules) or outlook.foresee(character, effect, rules)

    def what_ifs(
        self, character: Character[Sheet, Any], party: Iterable[Character[Sheet, Any]]
    ) -> list[WhatIf]:
        return outlook.what_ifs(character, party)

    def wound_classes(self, bearers: Iterable[Bearer[Sheet]], rules: Mapping[str, str]) -> WoundClasses:
        return rest.wound_classes(bearers, rules)

    def reference(self) -> Reference:
        return reference.build()

    def choices(self, source: str, table: Table) -> list[str]:
        return list(_CHOICES[source]) if source in _CHOICES else super().choices(source, table)


GAME = Brigandyne()
