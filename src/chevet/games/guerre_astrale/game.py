"""Guerre Astrale, as the rest of Chevet sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.state import END, Character, World
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.core.seam.game import Timing
from chevet.effects.model.definition import Definition
from chevet.effects.play import interpreter
from chevet.effects.play.harm import suffer
from chevet.effects.ruleset import Harm, WhatIf
from chevet.games.guerre_astrale import outlook
from chevet.games.guerre_astrale.reference import REFERENCE
from chevet.games.guerre_astrale.rules import (
    checks,
    exposure,
    fatigue,
    happened,
    haste,
    marching,
    movement,
    pursuits,
    rest,
    sheet,
)
from chevet.games.guerre_astrale.rules.road import ROAD
from chevet.games.guerre_astrale.rules.sheet import FATIGUE
from chevet.games.guerre_astrale.stat_blocks import read_stat_block
from chevet.games.guerre_astrale.verbs import HOUSE_RULES, VERBS
from chevet.games.standard import TIMINGS, StandardGame
from chevet.journeys import travellers


class GuerreAstrale(StandardGame):
    id = "guerre-astrale"
    folder = Path(__file__).parent
    fields = sheet.FIELDS
    house_rules = HOUSE_RULES
    verbs = VERBS
    damage_types = sheet.DAMAGE_TYPES
    toxic_damage = "poison"
    lowest_pv = -limits.PV  # PV go below 0, but no lower than a sheet can be written
    # It has no such hazards, but someone spared them takes no ration.
    needs: ClassVar = {"food": "faim", "water": "soif"}
    resists_with = "robustesse"
    dodges_with = "vitesse"
    passive_stats = ("robustesse",)
    unrolled_failure: ClassVar = {"total": None}
    road = ROAD
    burdens = (FATIGUE,)
    weakens_hits = FATIGUE
    danger_axes = ((0, 2, 4, 6, 8), (10, 20, 30, 40))
    reference = REFERENCE
    word_lists: ClassVar = {"gait": movement.GAITS, "strain": fatigue.CAUSES}
    timings: ClassVar = {
        **TIMINGS,
        sheet.Exposure: Timing(exposure.hourly_roll, coming="weather"),
        sheet.Rest: Timing(rest.rest_ends, coming="rest-end"),
        sheet.Routine: Timing(rest.routine_turns, coming=rest.coming),
        sheet.Blocks: Timing(rest.block_ends, rest.idle_blocks),
        sheet.March: Timing(
            marching.fire, coming=lambda _, march, tag, rules: "march-end" if tag == END else ""
        ),
        sheet.Haste: Timing(haste.fire),
        sheet.Waiting: Timing(),
    }

    check = staticmethod(checks.check)
    is_at_ease = staticmethod(rest.is_at_ease)
    interrupt = staticmethod(pursuits.interrupt)
    after_skip = staticmethod(rest.plan_review)
    card = staticmethod(outlook.card)
    body_classes = staticmethod(outlook.body_classes)

    def read_entry(self, id: str, table: dict[str, Any]) -> Definition:
        if "block" in table:
            table = msgspec.to_builtins(read_stat_block(id, table.pop("block"))) | table
        return super().read_entry(id, table)

    def assign(self, actor: Actor, values: Mapping[str, Any], *, pv_lost: bool = False) -> None:
        plain = {"stabilised": False, **values} if pv_lost else dict(values)
        tiredness, sleep = plain.pop(FATIGUE, None), plain.pop("sleep", actor.sheet["sleep"])
        if travellers.TRAVELLED in plain:
            actor.change(body.with_count, travellers.TRAVELLED, plain.pop(travellers.TRAVELLED))
        if "temperature" in plain:
            travellers.overrule_weather(actor)
        actor.update(plain)
        exposure.follow_temperature(actor)
        rest.set_routine(actor, sleep)
        if tiredness is not None:
            fatigue.change_fatigue(actor, tiredness - actor.ask(body.count, FATIGUE))

    def suffer(self, actor: Actor, harm: Harm) -> int:
        disease = harm.course if harm.course and harm.course.kind == "disease" else None
        lost = suffer(actor, harm, held_by=disease.slot if disease else 0)
        if lost and actor.sheet["stabilised"]:
            actor.update({"stabilised": False})
            actor.say(happened.Unstable(), "ruling:rest")
        return lost

    def adjust(self, actor: Actor, field: str, change: int, cause: Label, rule: str) -> None:
        if field == FATIGUE:
            fatigue.tire(actor, change, cause, rule)
        else:
            super().adjust(actor, field, change, cause, rule)

    def settle(self, actor: Actor) -> None:
        interpreter.follow(actor)
        exposure.follow_temperature(actor)
        fatigue.follow_sparing(actor)
        marching.follow(actor)
        travellers.follow(self, actor)

    def combat_changed(self, actor: Actor) -> None:
        pursuits.follow_fight(actor)
        rest.heal_night_owed(actor)

    def facts(self, character: Character) -> dict[str, Any]:
        return super().facts(character) | {id: character.sheet[id] for id in ("stabilised", "light")}

    def what_ifs(self, character: Character, world: World) -> list[WhatIf]:
        return outlook.what_ifs(self, character, world)


GAME = GuerreAstrale()
