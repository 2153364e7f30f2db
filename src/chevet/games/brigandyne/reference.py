"""What reference.toml quotes of the rules' own constants and tables."""

from chevet.core.seam.card import Modifier
from chevet.effects.ruleset import Reference
from chevet.games.brigandyne.rules import checks, damage, drink, healing, hits, remedies, rest, turns

_FIGURES = {
    "edge": checks.EDGE,
    "edge_cap": checks.EDGE_CAP,
    "ignore_cost": turns.IGNORE_COST,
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


def _damage_type(rules: damage.DamageType) -> list[Modifier]:
    rows = [_row("-".join(("stopped-by", *rules.stopped_by)))]
    rows += [_row("when-even", rules.when_even)] if rules.when_even else []
    rows += [_row("regenerates")] if rules.regenerates else []
    return rows + ([_row("corrodes")] if rules.corrodes else [])


def _build() -> Reference:
    rows = {id: _damage_type(rules) for id, rules in damage.TYPES.items()}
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


REFERENCE = _build()
