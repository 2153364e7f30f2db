"""Cold and heat: an hourly roll outside the safe band. The extremes are in hazards.toml."""

import math

from chevet.core.model import body
from chevet.core.model.events import has_secret
from chevet.core.model.state import TICK
from chevet.core.notation.clock import HOUR
from chevet.core.seam.actor import Actor
from chevet.effects.play.standing import number, standing
from chevet.games.guerre_astrale.rules import checks, fatigue
from chevet.games.guerre_astrale.rules.sheet import FROM_WEATHER, Exposure

COLDEST_SAFE, HOTTEST_SAFE = -15, 45
BASE_DIFFICULTY = 2
_RULE = "book:temperature"


def force(temperature: float) -> float:
    """The Force du Froid or de la Chaleur; 0 in the safe band."""
    return max(COLDEST_SAFE - temperature, temperature - HOTTEST_SAFE, 0)


def difficulty(temperature: float) -> int:
    return BASE_DIFFICULTY + math.floor(force(temperature))


def cause_of(temperature: float) -> str:
    return "cause.cold" if temperature < COLDEST_SAFE else "cause.heat"


def follow_temperature(actor: Actor) -> None:
    exposure, exposed = actor.find(Exposure), force(number(actor, "temperature")) > 0
    if not (exposed or exposure):
        return
    secret = has_secret(standing(actor).terms("temperature"))
    if exposed and not exposure:
        actor.schedule(actor.add(Exposure(id="exposure", secret=secret)), TICK, HOUR)
    elif exposed and exposure and exposure.secret != secret:
        actor.edit(exposure, secret=secret)
    elif exposure and not exposed:
        actor.drop(exposure)
        if actor.rules["warmth"] == "instant":
            cause = "" if secret or exposure.secret else "cause.shelter"
            points = actor.ask(body.count, FROM_WEATHER)
            fatigue.tire(actor, -points, cause, "house:warmth", from_weather=True)
            fatigue.lift_exhaustion(actor)


def hourly_roll(actor: Actor, exposure: Exposure, tags: list[int]) -> None:
    temperature = number(actor, "temperature")
    cause, actor.secret = cause_of(temperature), exposure.secret
    if not checks.robustesse(actor, difficulty(temperature), "save", cause, _RULE)[0]:
        fatigue.tire(actor, 1, cause, _RULE, from_weather=True)
    actor.secret = False
    actor.schedule(exposure, TICK, HOUR)
