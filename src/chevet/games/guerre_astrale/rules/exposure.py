"""Cold and heat: an hourly roll outside the safe band, and plain damage at the extremes."""

import math

from chevet.core.model.body import Body
from chevet.core.model.events import has_secret
from chevet.core.model.state import END, TICK, TURNS, Hazard
from chevet.core.notation.clock import HOUR, TURN
from chevet.core.seam.actor import Actor
from chevet.effects.model.happened import HazardEnded
from chevet.effects.play.dying import Loss
from chevet.games.guerre_astrale.rules import checks, damage, fatigue
from chevet.games.guerre_astrale.rules.sheet import Exposure, Sheet, number, standing

COLDEST_SAFE, HOTTEST_SAFE = -15, 45
BASE_DIFFICULTY = 2
EXTREMES = {"chaleur-extreme": "feu", "froid-extreme": "froid"}
LOSSES = {id: Loss(kind, each_turn=True) for id, kind in EXTREMES.items()}
_RULE = "book:temperature"


def force(temperature: float) -> float:
    """The Force du Froid or de la Chaleur; 0 in the safe band."""
    return max(COLDEST_SAFE - temperature, temperature - HOTTEST_SAFE, 0)


def difficulty(temperature: float) -> int:
    return BASE_DIFFICULTY + math.floor(force(temperature))


def cause_of(temperature: float) -> str:
    return "cause.cold" if temperature < COLDEST_SAFE else "cause.heat"


def _from_weather(exposed: Body) -> int:
    return exposed.from_weather


def follow_temperature(actor: Actor[Sheet]) -> None:
    exposure, exposed = actor.find(Exposure), force(number(actor, "temperature")) > 0
    secret = has_secret(standing(actor).terms("temperature"))
    if exposed and not exposure:
        actor.schedule(actor.add(Exposure(id="exposure", secret=secret)), TICK, HOUR)
    elif exposed and exposure and exposure.secret != secret:
        actor.edit(exposure, secret=secret)
    elif exposure and not exposed:
        actor.drop(exposure)
        if actor.rules["warmth"] == "instant":
            cause = "" if secret or exposure.secret else "cause.shelter"
            fatigue.tire(actor, -actor.ask(_from_weather), cause, "house:warmth", from_weather=True)
            fatigue.lift_exhaustion(actor)


def hourly_roll(actor: Actor[Sheet], exposure: Exposure, tags: list[int]) -> None:
    temperature = number(actor, "temperature")
    cause, actor.secret = cause_of(temperature), exposure.secret
    if not checks.robustesse(actor, difficulty(temperature), "save", cause, _RULE)[0]:
        fatigue.tire(actor, 1, cause, _RULE, from_weather=True)
    actor.secret = False
    actor.schedule(exposure, TICK, HOUR)


def arm_extreme(actor: Actor[Sheet], hazard: Hazard) -> None:
    actor.schedule(hazard, TICK, TURN, pace=TURNS)


def extreme_tick(actor: Actor[Sheet], hazard: Hazard, tags: list[int]) -> None:
    if END in tags:
        actor.drop(hazard)
        actor.say(HazardEnded(hazard.id), f"book:{hazard.id}")
        return
    rolled = actor.roll((1, 6), "damage", hazard.id)
    damage.strike(
        actor, EXTREMES[hazard.id], [(rolled, "=1d6", False)], hazard.id, f"book:{hazard.id}", tick_of=hazard
    )
    arm_extreme(actor, hazard)
