"""Brigandyne, as the core sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from chevet.core.model.body import Origin
from chevet.core.model.commands import Command
from chevet.core.model.state import Bearer, Character, Condition, Hazard, Table, Timer, World
from chevet.core.notation.text import Label
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.core.seam.portraits import Gauge, Modifier, Offer, Treatable
from chevet.core.verbs.fields import fill_gauge
from chevet.effects.model.checking import Vocabulary
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.model.traits import LISTS
from chevet.effects.ruleset import Reference, Ruleset, WhatIf, common_idle_rules, common_timers, end_effect
from chevet.effects.verbs.applying import read_zone
from chevet.games.brigandyne import outlook, reference
from chevet.games.brigandyne.rules import (
    checks,
    damage,
    drains,
    drink,
    handicaps,
    happened,
    hazards,
    healing,
    hits,
    remedies,
    rest,
    turns,
)
from chevet.games.brigandyne.rules import sheet as sheets
from chevet.games.brigandyne.rules.sheet import ARMOUR, SKILLS, Sheet
from chevet.games.brigandyne.rules.toxins import HOST
from chevet.games.brigandyne.verbs import HOUSE_RULES, VERBS
from chevet.journeys import travellers

_PLAIN_FIELDS = ("armour", "metal", "drinker", "lifestyle", "fear", "venom", *LISTS)
_CHOICES: dict[str, Iterable[str]] = {
    "skill": SKILLS,
    "save": SKILLS,
    "handicap": handicaps.HANDICAPS,
    "drink": drink.DRINKS,
    "item": remedies.ITEMS,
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
    damage_types = sheets.DAMAGE_TYPES
    bonuses = drink.DRINKS
    degrees = checks.DEGREES
    host = HOST
    vocabulary = Vocabulary(
        tuple(handicaps.CONDITIONS.rules), damage_types, HOST.stats, HOUSE_RULES, SKILLS, ("groin",),
        has_costs=True, numbers=(*SKILLS, *ARMOUR, "fear"), hazards=tuple(hazards.HAZARDS),
    )  # fmt: skip
    danger_axes = ("END", (25, 35, 45, 55, 65), (8, 12, 16, 20))
    timer_handlers: ClassVar = {
        **common_timers(HOST),
        Hazard: hazards.fire,
        sheets.Dawn: rest.dawn,
        sheets.Drain: drains.tick,
        sheets.Regeneration: damage.regeneration_tick,
        sheets.Ignoring: end_effect,
        sheets.Grip: end_effect,
        travellers.Traveller: end_effect,
        sheets.Coating: hits.coating_dries,
        sheets.Drinking: drink.sober_up,
    }
    idle_rules: ClassVar = {**common_idle_rules(HOST), sheets.Drain: drains.idle}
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

    def facts(self, character: Character[Sheet, Any]) -> dict[str, Any]:
        sheet = character.sheet
        drinking = next((effect for effect in character.effects if isinstance(effect, sheets.Drinking)), None)
        return {
            "damage_modifier": checks.total(handicaps.damage_terms(character)),
            "stats": {skill: handicaps.number(character, skill) for skill in SKILLS},
            "sf": sheet.sf,
            "sf_max": sheet.sf_max,
            **{field: handicaps.number(character, field) for field in (*ARMOUR, "fear")},
            "can_act": turns.can_act(character),
            "mood": drinking.mood if drinking else None,
        }

    def card_gauges(self, character: Character[Sheet, Any]) -> list[Gauge]:
        sheet = character.sheet
        armour = [Gauge(layer, points) for layer in ARMOUR if (points := handicaps.number(character, layer))]
        return [Gauge("sf", sheet.sf, sheet.sf_max), *armour]

    def treatable(self, character: Character[Sheet, Any]) -> list[Treatable]:
        return [
            Treatable(s.number, f"source.{s.origin[1]}", owed, s.treated)
            for s, owed in healing.owing_sources(character.body)
        ]

    def is_at_ease(self, character: Character[Sheet, Any], rules: Mapping[str, str]) -> bool:
        return len(character.timers) == 1 and not rest.dawn_heals(character, rules)

    def settle(self, actor: Actor[Sheet]) -> None:
        drains.match_conditions(actor)
        hazards.follow_grip(actor)
        rest.end_care_if_well(actor)
        travellers.follow(self, actor)

    def initiative(self, bearer: Bearer[Sheet]) -> int:
        return turns.initiative(bearer)

    def combat_changed(self, actor: Actor[Sheet]) -> None:
        turns.reset_turn(actor)
        if not actor.fighting:
            turns.stop_ignoring(actor)
            rest.after_fight(actor)
        damage.regenerate(actor)

    def open_turn(self, actor: Actor[Sheet]) -> None:
        turns.reset_turn(actor)
        turns.roll_tests_to_act(actor)

    def meet(self, newcomers: Sequence[str]) -> Command:
        return turns.Meet(tuple(newcomers))

    def check_options(self, run: Run, id: str, command: Any) -> None:
        hazards.check_options(run, id, command)

    def toxin_options(self, run: Run, command: Any) -> dict[str, Any]:
        return {"zone": read_zone(run, command.zone)}

    def start_hazard(
        self, run: Run, actor: LiveActor[Sheet], hazard: Hazard, command: Any, is_new: bool
    ) -> None:
        hazards.start(run, actor, hazard, command, is_new)

    def end_hazard(self, actor: Actor[Sheet], hazard: Hazard) -> None:
        hazards.stop(actor, hazard)

    def give_condition(self, actor: Actor[Sheet], id: str, duration: str | None, origin: Origin) -> None:
        if id in sheets.DRUNK_STAGES and duration is None:
            drink.impose_stage(actor, id)
            return
        super().give_condition(actor, id, duration, origin)
        if id == "paralyse" and actor.find(Condition, id):
            actor.say(happened.MaySpeak(), "book:paralyse")

    def poison_swallowed(self, actor: Actor[Sheet]) -> None:
        actor.say(happened.FatalDose(), "book:toxins")

    def remove_condition(self, run: Run, actor: LiveActor[Sheet], id: str) -> None:
        if id == "enflamme" and actor.find(Condition, id):
            turns.put_out_flames(run, actor)
        drink.end_stage(actor, id)
        super().remove_condition(run, actor, id)

    def help_for(self, fallen: Character[Sheet, Any], party: Iterable[Character[Sheet, Any]]) -> list[Offer]:
        return remedies.help_for(fallen, party)

    def offers(
        self, character: Character[Sheet, Any], rules: Mapping[str, str], his_turn: bool
    ) -> list[Offer]:
        return turns.offers(character, rules, his_turn) + super().offers(character, rules, his_turn)

    def notes(self, character: Character[Sheet, Any]) -> list[Modifier]:
        return outlook.notes(character) + super().notes(character)

    def foresee(
        self, character: Character[Sheet, Any], effect: Any, timer: Timer, rules: Mapping[str, str]
    ) -> str:
        return super().foresee(character, effect, timer, rules) or outlook.foresee(character, effect, rules)

    def what_ifs(self, character: Character[Sheet, Any], world: World) -> list[WhatIf]:
        return outlook.what_ifs(character, world)

    def take_held(self, actor: Actor[Sheet]) -> None:
        remedies.take_held(actor)

    def unused_remedy(self, character: Character[Sheet, Any]) -> Label | None:
        return remedies.unused(character)

    def body_classes(
        self, bearers: Collection[Bearer[Sheet]], rules: Mapping[str, str], to_come: Sequence[Command]
    ) -> BodyClasses:
        return outlook.body_classes(self, bearers, rules, to_come)

    def abilities(self, sheet: Sheet) -> dict[str, int]:
        return dict(zip(SKILLS, sheet.skills, strict=True))

    def reference(self) -> Reference:
        return reference.build()

    def choices(self, source: str, table: Table) -> list[str]:
        return list(_CHOICES[source]) if source in _CHOICES else super().choices(source, table)


GAME = Brigandyne()
