"""What comes at dawn: the night's rest, by lifestyle, and a doctor's point."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.happened import Healed
from chevet.core.model.state import DAILY, RECOVERY, TICK, Bearer, Character
from chevet.core.notation.clock import DAWN, DAY
from chevet.core.seam.actor import Actor
from chevet.effects.model.definition import Affliction
from chevet.effects.play.dying import is_dying
from chevet.games.brigandyne.rules import happened, hazards
from chevet.games.brigandyne.rules.sheet import Dawn, Sheet
from chevet.games.brigandyne.rules.toxins import HOST

# PV gained, and every how many nights.
REST = {"miserable": (1, 7), "pauvre": (1, 2), "ordinaire": (1, 1), "aise": (2, 1)}


def rest_heals(wound: Wound, toxic_rest: str) -> bool:
    if toxic_rest == "never" and wound.kind == "toxique":
        return False
    return not wound.held_by or toxic_rest == "always"


def doctor_heals(wound: Wound, toxic_rest: str) -> bool:
    return not wound.beyond_medicine if wound.kind == "toxique" else rest_heals(wound, toxic_rest)


def start_dawns(actor: Actor[Sheet]) -> None:
    if not actor.find(Dawn):
        actor.schedule_at(actor.add(Dawn(id="dawn")), TICK, DAWN, RECOVERY)


def dawn(actor: Actor[Sheet], effect: Dawn, tags: list[int]) -> None:
    actor.schedule(effect, TICK, DAY, RECOVERY, DAILY)
    if actor.fighting:
        actor.update(night_owed=True)
    else:
        _heal_the_night(actor)


def after_fight(actor: Actor[Sheet]) -> None:
    if actor.sheet.night_owed:
        actor.update(night_owed=False)
        if actor.died_at is None:
            _heal_the_night(actor)
            end_care_if_well(actor)


def _heal_the_night(actor: Actor[Sheet]) -> None:
    if actor.just_fell() or _is_dying(actor, actor.rules, down=actor.ask(body.is_down)):
        return
    sheet, toxic_rest = actor.sheet, actor.rules["toxic-rest"]
    if sheet.lifestyle in REST:
        gain, nights = REST[sheet.lifestyle]
        if nights == 1 or _night_completes(actor, nights):
            actor.change(body.heal, gain, rest_heals, toxic_rest)
            actor.say_pv(Healed(f"rest.{sheet.lifestyle}"), "book:rest")
            if _regains_sf(sheet, actor.rules):
                HOST.move_gauge(actor, "sf", 1, f"rest.{sheet.lifestyle}", "house:sf-rest")
    if sheet.in_care:
        actor.change(body.heal, 1, doctor_heals, toxic_rest)
        actor.say_pv(Healed("cause.doctor"), "book:doctor")


def _is_dying(bearer: Bearer[Sheet], rules: Mapping[str, str], *, down: bool) -> bool:
    return is_dying(HOST, bearer, rules, hazards.losses(bearer, rules), down=down)


def _regains_sf(sheet: Sheet, rules: Mapping[str, str]) -> bool:
    return rules["sf-rest"] == "yes" and sheet.sf < sheet.sf_max


def _night_completes(actor: Actor[Sheet], nights: int) -> bool:
    if not (
        _regains_sf(actor.sheet, actor.rules)
        or actor.ask(body.can_heal, rest_heals, actor.rules["toxic-rest"])
    ):
        return False
    slept = actor.sheet.nights + 1
    actor.update(nights=slept if slept < nights else 0)
    return slept >= nights


def end_care_if_well(actor: Actor[Sheet]) -> None:
    if (
        actor.sheet.in_care
        and all(a.is_unnoticed for a in actor.every(Affliction))
        and actor.ask(body.is_whole)
    ):
        actor.update(in_care=False)
        actor.say(happened.CareEnded(), "book:doctor")


def dawn_heals(character: Character[Sheet, Any], rules: Mapping[str, str]) -> bool:
    sheet, toxic_rest = character.sheet, rules["toxic-rest"]
    rests = sheet.lifestyle in REST and (
        _regains_sf(sheet, rules) or body.can_heal(character.body, rest_heals, toxic_rest)
    )
    is_treated = sheet.in_care and body.can_heal(character.body, doctor_heals, toxic_rest)
    return (rests or is_treated) and not _is_dying(character, rules, down=character.down)
