"""Guerre Astrale, as the core sees it."""

import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from chevet.core.model import body
from chevet.core.model.commands import Command
from chevet.core.model.state import END, Bearer, Character, Condition, Hazard, Table, Timer, World
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.core.seam.portraits import Gauge, Modifier, Offer
from chevet.core.verbs.fields import fill_gauge
from chevet.effects.model.checking import Vocabulary
from chevet.effects.model.commands import Apply, Remove
from chevet.effects.model.definition import Definition
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.model.traits import DAMAGE
from chevet.effects.ruleset import Reference, Ruleset, WhatIf, common_idle_rules, common_timers, end_effect
from chevet.games.guerre_astrale import outlook, reference
from chevet.games.guerre_astrale.rules import (
    exposure,
    fatigue,
    marching,
    movement,
    nights,
    pursuits,
    rest,
)
from chevet.games.guerre_astrale.rules import sheet as sheets
from chevet.games.guerre_astrale.rules.damage import HOST
from chevet.games.guerre_astrale.rules.road import ROAD
from chevet.games.guerre_astrale.rules.sheet import DAMAGE_TYPES, EXHAUSTED, LIGHT_MALUS, Sheet
from chevet.games.guerre_astrale.stat_blocks import read_stat_block
from chevet.games.guerre_astrale.verbs import HOUSE_RULES, VERBS
from chevet.journeys import travellers

_GAUGES = ("pc", "pm")
_ROUTINE_TIMERS = 2  # bedtime and morning
_NUMBERS = (*sheets.STATS, "move", "temperature")
_CHOICES = {"stat": sheets.STATS, "save": sheets.STATS, "gait": movement.GAITS, "strain": fatigue.CAUSES}


class GuerreAstrale(Ruleset[Sheet]):
    id = "guerre-astrale"
    folder = Path(__file__).parent
    sheet_type = Sheet
    fields = sheets.FIELDS
    house_rules = HOUSE_RULES
    verbs = VERBS
    damage_types = DAMAGE_TYPES
    lowest_pv = HOST.lowest_pv
    host = HOST
    road = ROAD
    hazards: ClassVar = dict.fromkeys(exposure.EXTREMES, "1min")
    vocabulary = Vocabulary(
        (EXHAUSTED,), DAMAGE_TYPES, HOST.stats, HOUSE_RULES, numbers=_NUMBERS, hazards=tuple(hazards)
    )
    burdens = ("fatigue",)
    danger_axes = ("robustesse", (0, 2, 4, 6, 8), (10, 20, 30, 40))
    timer_handlers: ClassVar = {
        **common_timers(HOST),
        Hazard: exposure.extreme_tick,
        sheets.Exposure: exposure.hourly_roll,
        sheets.Rest: rest.rest_ends,
        sheets.Routine: rest.routine_turns,
        sheets.Blocks: rest.block_ends,
        sheets.March: marching.fire,
        sheets.Haste: end_effect,
        travellers.Traveller: end_effect,
    }
    idle_rules: ClassVar = {**common_idle_rules(HOST), sheets.Blocks: rest.idle_blocks}

    def load_catalogue(self) -> Iterable[Definition]:
        for id, table in tomllib.loads((self.folder / "toxins.toml").read_text(encoding="utf-8")).items():
            yield msgspec.convert(
                msgspec.to_builtins(read_stat_block(id, table.pop("block"))) | table, Definition
            )

    def create(self, name: str, values: dict[str, Any]) -> tuple[Sheet, int]:
        if "pv" not in values:
            raise Refusal("pv-required", who=name)
        return Sheet(), 0

    def assign(self, actor: Actor[Sheet], values: dict[str, Any]) -> None:
        plain = dict(values)
        if plain.pop("pv_lost", False):
            plain.setdefault("stabilised", False)
        for gauge in _GAUGES:
            if gauge in plain:
                plain[gauge], plain[f"{gauge}_max"] = fill_gauge(
                    gauge, plain[gauge], getattr(actor.sheet, f"{gauge}_max")
                )
        tiredness, sleep = plain.pop("fatigue", None), plain.pop("sleep", actor.sheet.sleep)
        if "travelled" in plain:
            actor.change(body.set_travelled, plain.pop("travelled"))
        if "temperature" in plain:
            travellers.overrule_weather(actor)
        actor.update(**plain)
        exposure.follow_temperature(actor)
        rest.set_routine(actor, sleep)
        if tiredness is not None:
            fatigue.change_fatigue(actor, tiredness - actor.ask(body.fatigue))

    def field_values(self, character: Character[Sheet, Any]) -> dict[str, Any]:
        sheet = character.sheet
        gauges = {gauge: (getattr(sheet, gauge), getattr(sheet, f"{gauge}_max")) for gauge in _GAUGES}
        return (
            msgspec.structs.asdict(sheet)
            | gauges
            | {"fatigue": character.body.fatigue, "travelled": character.body.travelled}
        )

    def facts(self, character: Character[Sheet, Any]) -> dict[str, Any]:
        sheet, patient = character.sheet, character.body
        return {
            "damage_modifier": sheets.standing(character).total(DAMAGE, -patient.fatigue),
            "fatigue": patient.fatigue,
            "travelled": patient.travelled,
            **{
                name: getattr(sheet, name) for name in ("pc", "pc_max", "pm", "pm_max", "stabilised", "light")
            },
            **{name: sheets.number(character, name) for name in _NUMBERS},
        }

    def card_gauges(self, character: Character[Sheet, Any]) -> list[Gauge]:
        sheet = character.sheet
        pools = [Gauge(gauge, getattr(sheet, gauge), getattr(sheet, f"{gauge}_max")) for gauge in _GAUGES]
        temperature = sheets.number(character, "temperature")
        weather = [Gauge("temperature", temperature)] if temperature != outlook.MILD_WEATHER else []
        return [Gauge("fatigue", character.body.fatigue), *(pool for pool in pools if pool.maximum), *weather]

    def is_at_ease(self, character: Character[Sheet, Any], rules: Mapping[str, str]) -> bool:
        if len(character.timers) > _ROUTINE_TIMERS:
            return False
        slots = {timer[2] for timer in character.timers}
        for effect in character.effects:
            if effect.slot in slots and type(effect) is not sheets.Routine:
                return False
        return not rest.night_helps(character, rules)

    def settle(self, actor: Actor[Sheet]) -> None:
        exposure.follow_temperature(actor)
        fatigue.follow_sparing(actor)
        marching.follow(actor)
        travellers.follow(self, actor)

    def interrupt(self, actor: Actor[Sheet]) -> None:
        pursuits.interrupt(actor)

    def after_skip(self, now: int, characters: Iterable[Character[Sheet, Any]]) -> Command:
        return nights.plan_review(now, characters)

    def combat_changed(self, actor: Actor[Sheet]) -> None:
        pursuits.follow_fight(actor)
        rest.heal_night_owed(actor)

    def start_hazard(
        self, run: Run, actor: LiveActor[Sheet], hazard: Hazard, command: Apply, is_new: bool
    ) -> None:
        if is_new:
            exposure.arm_extreme(actor, hazard)

    def modifiers(self, character: Character[Sheet, Any], rules: Mapping[str, str]) -> list[Modifier]:
        sheet, found = character.sheet, []
        if tiredness := character.body.fatigue:
            found.append(Modifier("modifier.fatigue", "field.fatigue", {"malus": -tiredness}))
        if LIGHT_MALUS[sheet.light]:
            found.append(Modifier("modifier.light", sheet.light, {"malus": LIGHT_MALUS[sheet.light]}))
        return found + super().modifiers(character, rules)

    def notes(self, character: Character[Sheet, Any]) -> list[Modifier]:
        sheet, found = character.sheet, []
        if exposure.force(temperature := sheets.number(character, "temperature")):
            params = {"temperature": temperature, "difficulty": exposure.difficulty(temperature)}
            found.append(Modifier("note.exposed", exposure.cause_of(temperature), params))
        if character.body.pv < 0:
            found.append(Modifier("note.stabilised" if sheet.stabilised else "note.unstable", ""))
        if character.body.travelled:
            found.append(Modifier("note.travelled", "", {"distance": character.body.travelled}))
        if sheet.sleep:
            found.append(Modifier("note.sleep", "", {"seconds": sheet.sleep}))
        return found + super().notes(character)

    def offers(
        self, character: Character[Sheet, Any], rules: Mapping[str, str], his_turn: bool
    ) -> list[Offer]:
        offers = super().offers(character, rules, his_turn)
        if character.body.pv > 0 and any(type(effect) is Condition for effect in character.effects):
            offers.append(Offer("offer.get-up", Remove((character.name,), EXHAUSTED)))
        return offers

    def foresee(
        self, character: Character[Sheet, Any], effect: Any, timer: Timer, rules: Mapping[str, str]
    ) -> str:
        if isinstance(effect, sheets.Routine):
            return "night" if timer[3] == rest.MORNING and rest.night_helps(character, rules) else ""
        own: dict[type, str] = {sheets.Exposure: "weather", sheets.Rest: "rest-end"}
        if isinstance(effect, sheets.March):
            return "march-end" if timer[3] == END else ""
        return own.get(type(effect)) or super().foresee(character, effect, timer, rules)

    def what_ifs(self, character: Character[Sheet, Any], world: World) -> list[WhatIf]:
        return outlook.what_ifs(self, character, world)

    def body_classes(
        self, bearers: Collection[Bearer[Sheet]], rules: Mapping[str, str], to_come: Sequence[Command]
    ) -> BodyClasses:
        return outlook.body_classes(self, bearers, rules, to_come)

    def abilities(self, sheet: Sheet) -> dict[str, int]:
        return {stat: getattr(sheet, stat) for stat in sheets.STATS}

    def reference(self) -> Reference:
        return reference.build()

    def choices(self, source: str, table: Table) -> list[str]:
        return list(_CHOICES[source]) if source in _CHOICES else super().choices(source, table)


GAME = GuerreAstrale()
