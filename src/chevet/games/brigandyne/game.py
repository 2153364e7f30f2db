"""Brigandyne, as the rest of Chevet sees it."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.state import Character, HasEffects, World, find
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.core.seam.card import CardLines, Treatable
from chevet.core.seam.game import Timing
from chevet.core.seam.rules import Rules
from chevet.effects.model.definition import PV_MAX
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.ruleset import Check, Harm, Reference, WhatIf
from chevet.games.brigandyne import outlook, reference
from chevet.games.brigandyne.rules import (
    applying,
    checks,
    damage,
    drink,
    healing,
    hits,
    remedies,
    rest,
    scores,
    sheet,
    turns,
)
from chevet.games.brigandyne.verbs import HOUSE_RULES, VERBS
from chevet.games.standard import TIMINGS, StandardGame


class Brigandyne(StandardGame):
    id = "brigandyne"
    folder = Path(__file__).parent
    fields = sheet.FIELDS
    house_rules = HOUSE_RULES
    verbs = VERBS
    damage_types = sheet.DAMAGE_TYPES
    toxic_damage = "toxique"
    other_losses = damage.PRIVATIONS
    needs: ClassVar = {"food": "faim", "water": "soif"}
    resists_with = "END"
    dodges_with = "MOU"
    passive_stats = ("END", "VOL")
    pays_with = "sf"
    has_edges = True
    degrees = checks.DEGREES
    unrolled_failure: ClassVar = {"target": 0, "degree": checks.FAILURE}
    bonuses = drink.DRINKS
    danger_axes = ((25, 35, 45, 55, 65), (8, 12, 16, 20))
    word_lists: ClassVar = {
        "drink": drink.DRINKS,
        "item": remedies.ITEMS,
        "harm": healing.DOCTOR_HARMS,
        "aid-conditions": healing.AID_CONDITIONS,
        "zone": sheet.ZONES,
        "hazard-option": applying.HAZARD_OPTIONS,
        "doubles": ("groin",),
        "mark": ("blind", "disheartened"),
        "to-act": sheet.SKILLS,
    }
    timings: ClassVar = {
        **TIMINGS,
        sheet.Dawn: Timing(rest.dawn, rest.idle, rest.coming),
        sheet.Regeneration: Timing(damage.regeneration_tick, coming="regeneration"),
        sheet.Coating: Timing(hits.coating_dries, coming="coating"),
        sheet.Drinking: Timing(drink.sober_up, coming=outlook.sobering),
        **dict.fromkeys((sheet.Ignoring, sheet.Grip, sheet.Pouch, sheet.Fears, sheet.Turn), Timing()),
    }

    def derive(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return sheet.derive(given)

    def assign(self, actor: Actor, values: Mapping[str, Any], *, pv_lost: bool = False) -> None:
        actor.update(values)
        actor.change(damage.end_regeneration)
        rest.start_dawns(actor)

    def check(self, actor: Actor, check: Check) -> dict[str, Any]:
        return checks.check(actor, check)

    def protection(self, character: HasEffects, harm: Harm) -> list[Term]:
        return damage.protection(character, harm)

    def suffer(self, actor: Actor, harm: Harm) -> int:
        return damage.suffer(actor, harm)

    def adjust(self, actor: Actor, field: str, change: int, cause: Label, rule: str) -> None:
        super().adjust(actor, field, change, cause, rule)
        if field == PV_MAX:
            actor.change(damage.end_regeneration)

    def hazards_changed(self, actor: Actor) -> None:
        damage.regenerate(actor)

    def settle(self, actor: Actor) -> None:
        super().settle(actor)
        applying.follow_grip(actor)
        rest.end_care_if_well(actor)

    def initiative(self, character: HasEffects) -> int:
        return turns.initiative(character)

    def combat_changed(self, actor: Actor) -> None:
        turns.reset_turn(actor)
        if not actor.fighting:
            turns.stop_ignoring(actor)
            rest.after_fight(actor)
        damage.regenerate(actor)

    def open_turn(self, actor: Actor) -> None:
        turns.reset_turn(actor)
        turns.roll_tests_to_act(actor)

    def meet(self, newcomers: Sequence[str]) -> Command:
        return turns.Meet(tuple(newcomers))

    def facts(self, character: Character) -> dict[str, Any]:
        facts, drinking = super().facts(character), find(character, sheet.Drinking)
        return {
            **{key: facts[key] for key in ("damage_modifier", "sf", "sf_max")},
            "stats": {skill: scores.number(character, skill) for skill in sheet.SKILLS},
            **{field: scores.number(character, field) for field in (*sheet.ARMOUR, "fear")},
            "can_act": turns.can_act(character),
            "mood": drinking.mood if drinking else None,
        }

    def card(
        self, character: Character, rules: Rules, his_turn: bool, others: Sequence[Character]
    ) -> CardLines:
        return CardLines(
            notes=outlook.notes(character, rules),
            offers=turns.offers(character, his_turn) + remedies.help_for(character, others),
            treatable=[
                Treatable(source.number, f"source.{source.origin[1]}", owed, source.treated)
                for source, owed in healing.owing_sources(character.body)
            ],
        )

    def what_ifs(self, character: Character, world: World) -> list[WhatIf]:
        return outlook.what_ifs(character, world)

    def take_held(self, actor: Actor) -> None:
        remedies.take_held(actor)

    def unused_remedy(self, character: Character) -> Label | None:
        return remedies.unused(character)

    def remedy_at_hand(self, character: Character) -> Command | None:
        return remedies.taking(character)

    def body_classes(
        self, characters: Collection[HasEffects], rules: Rules, to_come: Sequence[Command]
    ) -> BodyClasses:
        return outlook.body_classes(characters, rules, to_come)

    def reference(self) -> Reference:
        return reference.build()


GAME = Brigandyne()
