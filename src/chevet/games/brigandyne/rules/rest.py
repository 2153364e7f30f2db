"""What comes at dawn: the night's rest, by lifestyle, and a doctor's point."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.happened import Healed
from chevet.core.model.state import DAILY, RECOVERY, TICK, Bearer, Character, Hazard
from chevet.core.notation.clock import DAWN, DAY
from chevet.core.seam.actor import Actor
from chevet.effects.model.definition import Affliction
from chevet.games.brigandyne.rules import happened
from chevet.games.brigandyne.rules.sheet import Dawn, Drain, Sheet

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
    if actor.just_fell():
        return
    sheet, toxic_rest = actor.sheet, actor.rules["toxic-rest"]
    if sheet.lifestyle in REST and _can_rest(actor):
        gain, nights = REST[sheet.lifestyle]
        if nights == 1 or _night_completes(actor, nights):
            actor.change(body.heal, gain, rest_heals, toxic_rest)
            actor.say_pv(Healed(f"rest.{sheet.lifestyle}"), "book:rest")
    if sheet.in_care:
        actor.change(body.heal, 1, doctor_heals, toxic_rest)
        actor.say_pv(Healed("cause.doctor"), "book:doctor")


def _can_rest(bearer: Bearer[Sheet]) -> bool:
    """Not while he burns, bleeds or chokes."""
    return not any(
        type(e) is Drain or (type(e) is Hazard and e.id in ("asphyxie", "incendie")) for e in bearer.effects
    )


def _night_completes(actor: Actor[Sheet], nights: int) -> bool:
    if not actor.ask(body.can_heal, rest_heals, actor.rules["toxic-rest"]):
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
    rests = sheet.lifestyle in REST and body.can_heal(character.body, rest_heals, toxic_rest)
    return (rests and _can_rest(character)) or (
        sheet.in_care and body.can_heal(character.body, doctor_heals, toxic_rest)
    )
