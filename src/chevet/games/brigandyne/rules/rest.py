"""What comes at dawn: the night's rest, by lifestyle, and a doctor's point."""

from chevet.core.model import body
from chevet.core.model.body import Body, Wound
from chevet.core.model.happened import Healed
from chevet.core.model.state import DAILY, RECOVERY, TICK, Character, HasEffects
from chevet.core.notation.clock import DAWN, DAY
from chevet.core.seam.actor import Actor
from chevet.core.seam.rules import Rules
from chevet.effects.model.course import courses
from chevet.effects.model.definition import TOXINS
from chevet.effects.play import steps
from chevet.effects.play.standing import standing
from chevet.games.brigandyne.rules import happened
from chevet.games.brigandyne.rules.sheet import Dawn, dawn_of

# PV gained, and every how many nights.
REST = {"miserable": (1, 7), "pauvre": (1, 2), "ordinaire": (1, 1), "aise": (2, 1)}


def rest_heals(wound: Wound, toxic_rest: str) -> bool:
    if toxic_rest == "never" and wound.kind == "toxique":
        return False
    return not wound.held_by or toxic_rest == "always"


def doctor_heals(wound: Wound, toxic_rest: str) -> bool:
    return not wound.beyond_medicine if wound.kind == "toxique" else rest_heals(wound, toxic_rest)


def start_dawns(actor: Actor) -> None:
    if not actor.find(Dawn):
        actor.schedule_at(actor.add(Dawn()), TICK, DAWN, RECOVERY)


def dawn(actor: Actor, effect: Dawn, tags: list[int]) -> None:
    actor.schedule(effect, TICK, DAY, RECOVERY, DAILY)
    if actor.fighting:
        actor.edit(effect, is_owed=True)
    else:
        _heal_the_night(actor)


def after_fight(actor: Actor) -> None:
    if dawn_of(actor).is_owed:
        actor.edit(dawn_of(actor), is_owed=False)
        if not actor.dead:
            _heal_the_night(actor)
            end_care_if_well(actor)


def _heal_the_night(actor: Actor) -> None:
    if actor.just_fell() or steps.is_dying(actor, actor.rules, down=actor.ask(body.is_down)):
        return
    lifestyle, toxic_rest = actor.sheet["lifestyle"], actor.rules["toxic-rest"]
    if lifestyle in REST:
        gain, nights = REST[lifestyle]
        if nights == 1 or _night_completes(actor, nights):
            if not standing(actor).is_restless:
                actor.change(body.heal, gain, rest_heals, toxic_rest)
                actor.say_pv(Healed(f"rest.{lifestyle}"), "book:rest")
            if _regains_sf(actor, actor.rules):
                steps.move_field(actor, "sf", 1, f"rest.{lifestyle}", "house:sf-rest")
    if dawn_of(actor).in_care:
        actor.change(body.heal, 1, doctor_heals, toxic_rest)
        actor.say_pv(Healed("cause.doctor"), "book:doctor")


def _regains_sf(character: HasEffects, rules: Rules) -> bool:
    return rules["sf-rest"] == "yes" and bool(character.sheet["sf"].value < character.sheet["sf"].maximum)


def _night_completes(actor: Actor, nights: int) -> bool:
    heals = not standing(actor).is_restless and actor.ask(
        body.can_heal, rest_heals, actor.rules["toxic-rest"]
    )
    if not (heals or _regains_sf(actor, actor.rules)):
        return False
    slept = dawn_of(actor).nights + 1
    actor.edit(dawn_of(actor), nights=slept if slept < nights else 0)
    return slept >= nights


def end_care_if_well(actor: Actor) -> None:
    if (
        dawn_of(actor).in_care
        and all(a.is_unnoticed for a in courses(actor, *TOXINS))
        and actor.ask(body.is_whole)
    ):
        actor.edit(dawn_of(actor), in_care=False)
        actor.say(happened.CareEnded(), "book:doctor")


def idle(character: HasEffects, patient: Body, effect: Dawn, tag: int, rules: Rules) -> int:
    """A day, if a dawn would change nothing."""
    toxic_rest = rules["toxic-rest"]
    rests = character.sheet["lifestyle"] in REST and (
        _regains_sf(character, rules)
        or (not standing(character).is_restless and body.can_heal(patient, rest_heals, toxic_rest))
    )
    is_treated = effect.in_care and body.can_heal(patient, doctor_heals, toxic_rest)
    return 0 if (rests or is_treated) and not steps.is_dying(character, rules, down=patient.pv <= 0) else DAY


def coming(character: Character, effect: Dawn, tag: int, rules: Rules) -> str:
    return "" if idle(character, character.body, effect, tag, rules) else "rest"
