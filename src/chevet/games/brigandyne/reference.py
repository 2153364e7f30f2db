"""What reference.toml quotes of the rules' own constants and tables."""

from chevet.core.model.body import Body
from chevet.core.model.state import Character, Condition
from chevet.core.notation.clock import TURN, parse_seconds
from chevet.core.seam.portraits import Modifier
from chevet.effects.play.describing import describe
from chevet.effects.ruleset import Reference
from chevet.games.brigandyne.rules import (
    checks,
    damage,
    drink,
    handicaps,
    hazards,
    healing,
    hits,
    remedies,
    rest,
    turns,
)
from chevet.games.brigandyne.rules.sheet import new_sheet

_FIGURES = {
    "edge": checks.EDGE,
    "edge_cap": checks.EDGE_CAP,
    "usual_turns": parse_seconds(handicaps.CONDITIONS.rules["sonne"].duration or "") // TURN,
    "ignore_cost": turns.IGNORE_COST,
    "asphyxia_damage": hazards.ASPHYXIA_DAMAGE,
    "asphyxia_malus": hazards.ASPHYXIA_MALUS_A_MINUTE,
    "hunger": hazards.PRIVATION_DAMAGE["faim"],
    "thirst": hazards.PRIVATION_DAMAGE["soif"],
    "starving_day": hazards.PRIVATION_TICK["faim"],
    "parched_day": hazards.PRIVATION_TICK["soif"],
    "storey": hits.STOREY,
    "coating_doses": hits.COATING_DOSES,
    "sobering": drink.SOBERING,
    "stupor": drink.SHORTEST_STUPOR,
    "fake_up_to": remedies.FAKE_UP_TO,
    "remedy_bonuses": [f"+{bonus}" for bonus in remedies.REMEDY_BONUSES if bonus],
    "mild": "price.mild",
    "grave": "price.grave",
}


def _row(phrase: str, source: str = "", **params: object) -> Modifier:
    return Modifier(phrase, source, params)


def _condition(id: str) -> list[Modifier]:
    """What the card of someone who has only this condition would say."""
    bearer = Character("", "", new_sheet({})[0], Body(1, 1), (Condition(id=id),))
    rows = [row for source in handicaps.standing(bearer).sources for row in describe(source)]
    if id in handicaps.HANDICAPS:
        rows.append(_row("usual-duration"))
    return rows


def _damage_type(rules: damage.DamageType) -> list[Modifier]:
    rows = [_row("-".join(("stopped-by", *rules.stopped_by)))]
    rows += [_row("when-even", rules.when_even)] if rules.when_even else []
    rows += [_row("regenerates")] if rules.regenerates else []
    return rows + ([_row("corrodes")] if rules.corrodes else [])


def build() -> Reference:
    rows = {id: _condition(id) for id in handicaps.CONDITIONS.rules}
    rows |= {id: _damage_type(rules) for id, rules in damage.TYPES.items()}
    rows["falls"] = [_row("landing", degree, points=points) for degree, points in hits.FALL_REDUCTION.items()]
    rows["drink"] = [
        *(_row("strength", id, score=score) for id, score in drink.DRINKS.items()),
        *(_row("carried", degree, edge=edge) for degree, edge in drink.CARRIED_EDGE.items()),
    ]
    rows["moods"] = [_row("mood", f"mood.{n}", face=n, manner=f"manner.{n}") for n in range(1, 11)]
    rows["first-aid"] = [
        _row("aid-conditions", names=list(healing.AID_CONDITIONS)),
        *(_row("aid-bonus", degree, bonus=bonus) for degree, bonus in healing.AID_BONUS.items() if bonus),
    ]
    rows["rest"] = [
        _row("nightly" if nights == 1 else "every-nights", id, gain=gain, nights=nights)
        for id, (gain, nights) in rest.REST.items()
    ]
    return Reference(_FIGURES, rows)
