"""What reference.toml quotes of the rules' own constants and tables."""

from chevet.core.seam.card import Modifier
from chevet.effects.ruleset import Reference
from chevet.games.guerre_astrale.rules import checks, exposure, fatigue, haste, movement, rest
from chevet.games.guerre_astrale.rules.sheet import LIGHT_MALUS

_FIGURES = {
    "standard": checks.STANDARD,
    "most_fatigue": fatigue.MOST_BEFORE_EXHAUSTION,
    "causes": list(fatigue.CAUSES),
    "block": rest.BLOCK,
    "least_sleep": rest.LEAST_SLEEP,
    "least_rest": rest.LEAST_REST,
    "longest_haste": haste.LONGEST,
    "coldest": exposure.COLDEST_SAFE,
    "hottest": exposure.HOTTEST_SAFE,
    "base_difficulty": exposure.BASE_DIFFICULTY,
}

_LIGHT = [Modifier("light", id, {"malus": malus}) for id, malus in LIGHT_MALUS.items()]
_MOVEMENT = [
    Modifier(
        "gait" + ("-combat" if in_combat else "") + ("-difficult" if difficult else ""),
        gait,
        {"times": times, "speed": f"term.speed-{speed}" if speed else ""},
    )
    for (in_combat, gait, difficult), (times, speed) in movement.ROWS.items()
]
REFERENCE = Reference(_FIGURES, {"light": _LIGHT, "movement": _MOVEMENT})
