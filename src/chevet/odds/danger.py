"""How deadly a toxin or a hazard is: for a range of characters, or for one."""

from typing import Any

from chevet.core.engine import play
from chevet.core.model.commands import Add
from chevet.core.model.state import Table, World
from chevet.core.notation.clock import parse_seconds
from chevet.effects.ruleset import Ruleset
from chevet.odds.prognosis import BUDGET, prognose
from chevet.odds.tally import Case

TOXIN_ORDEAL = "30days"
_SUBJECT = "X"


def ordeal(game: Ruleset[Any], id: str, duration: str | None = None) -> int:
    return parse_seconds(duration or game.hazards.get(id, TOXIN_ORDEAL))


def danger_to(
    game: Ruleset[Any], world: World, who: str, id: str, seconds: int, work: float
) -> dict[str, Any]:
    """The prognosis of `who`, were he exposed now and left untreated."""
    return prognose(Case(game, world, who, world.now + seconds, (game.plain_apply(who, id),)), work)


def danger_table(game: Ruleset[Any], table: Table, word: str, duration: str | None = None) -> dict[str, Any]:
    """`down[row][column]` is the chance of falling with `scores[row]` and `pv[column]`."""
    id = game.identify(word, game.catalogue(table).values(), game.hazards, "peril")
    (stat, scores, pvs), seconds = game.danger_axes, ordeal(game, id, duration)
    empty = World(game.id, 0, table=Table(table.rules, table.homebrew))
    cells = [
        [
            danger_to(
                game,
                play(game, empty, Add((_SUBJECT,), {"pv": pv, stat: score})).world,
                _SUBJECT,
                id,
                seconds,
                BUDGET / len(scores) / len(pvs),
            )
            for pv in pvs
        ]
        for score in scores
    ]
    return {
        "id": id,
        "duration": seconds,
        "stat": stat,
        "scores": list(scores),
        "pv": list(pvs),
        "down": [[cell["down"] for cell in row] for row in cells],
        "exact": all(cell["exact"] for row in cells for cell in row),
    }
