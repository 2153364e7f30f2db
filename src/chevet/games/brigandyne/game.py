"""Brigandyne, as the rest of Chevet sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from chevet.core.model.commands import Command
from chevet.core.model.state import Character, find
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.core.seam.game import Timing
from chevet.effects.model.definition import PV_MAX
from chevet.games.brigandyne import outlook
from chevet.games.brigandyne.reference import REFERENCE
from chevet.games.brigandyne.rules import (
    applying,
    checks,
    damage,
    drink,
    healing,
    hits,
    remedies,
    rest,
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
    reference = REFERENCE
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

    derive = staticmethod(sheet.derive)
    check = staticmethod(checks.check)
    protection = staticmethod(damage.protection)
    suffer = staticmethod(damage.suffer)
    hazards_changed = staticmethod(damage.regenerate)
    initiative = staticmethod(turns.initiative)
    card = staticmethod(outlook.card)
    what_ifs = staticmethod(outlook.what_ifs)
    take_held = staticmethod(remedies.take_held)
    remedy_at_hand = staticmethod(remedies.at_hand)
    body_classes = staticmethod(outlook.body_classes)

    def assign(self, actor: Actor, values: Mapping[str, Any], *, pv_lost: bool = False) -> None:
        actor.update(values)
        actor.change(damage.end_regeneration)
        rest.start_dawns(actor)

    def adjust(self, actor: Actor, field: str, change: int, cause: Label, rule: str) -> None:
        super().adjust(actor, field, change, cause, rule)
        if field == PV_MAX:
            actor.change(damage.end_regeneration)

    def settle(self, actor: Actor) -> None:
        super().settle(actor)
        applying.follow_grip(actor)
        rest.end_care_if_well(actor)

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
            "stats": {skill: sheet.score(character, skill) for skill in sheet.SKILLS},
            **{field: sheet.score(character, field) for field in (*sheet.ARMOUR, "fear")},
            "can_act": turns.can_act(character),
            "mood": drinking.mood if drinking else None,
        }


GAME = Brigandyne()
