"""How deadly a toxin or a hazard is: for a range of characters, or for one."""

from itertools import product
from typing import Any

from msgspec import Struct

from chevet.core.engine import play
from chevet.core.job import Job, part_of
from chevet.core.model.commands import Add
from chevet.core.model.state import AnyCharacter, Table, World
from chevet.core.notation.clock import parse_seconds
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.odds.case import Case
from chevet.odds.figures import Figures
from chevet.odds.plans import WORK
from chevet.odds.prognosis import TOO_HEAVY, TOO_LONG, Prognosis
from chevet.odds.together.cache import Cache

TOXIN_ORDEAL = "30days"
# A list asks for some thirty dangers in a row, of which few are hard.
_BADGE_WORK = WORK / 2


class Dangers(Struct, frozen=True):
    """`down[row][column]` is the chance of falling with `scores[row]` and `pv[column]`."""

    id: str
    duration: int
    stat: str
    scores: list[int]
    pv: list[int]
    down: list[list[float]]
    exact: bool


def ordeal(game: Ruleset[Any], table: Table, word: str, duration: str | None = None) -> tuple[str, int]:
    """The peril that `word` names, and for how long to follow it."""
    id = game.identify(word, game.catalogue(table).values(), game.hazards, "peril")
    return id, parse_seconds(duration or game.hazards.get(id, TOXIN_ORDEAL))


def _exposed(
    cache: Cache, world: World, who: AnyCharacter, id: str, seconds: int, work: float
) -> Job[Figures]:
    case = Case(cache.game, world, (who.id,), world.now + seconds, (cache.game.plain_apply(who.name, id),))
    try:
        return (yield from Prognosis(case, cache).answer(work / 2, work / 2)).each[0]
    except Refusal as refusal:
        raise Refusal("danger-too-long") if refusal.code in (TOO_LONG, TOO_HEAVY) else refusal from None


def danger_to(game: Ruleset[Any], world: World, who: AnyCharacter, id: str, seconds: int) -> Job[Figures]:
    """Were he exposed now, and left untreated."""
    return _exposed(Cache(game), world, who, id, seconds, _BADGE_WORK)


def danger_table(game: Ruleset[Any], table: Table, word: str, duration: str | None = None) -> Job[Dangers]:
    (id, seconds), (stat, scores, pvs) = ordeal(game, table, word, duration), game.danger_axes
    empty, cache = World(game.id, 0, table=Table(table.rules, table.homebrew)), Cache(game)
    cells: list[Figures] = []
    for score, pv in product(scores, pvs):
        world = play(game, empty, Add(("X",), {"pv": pv, stat: score})).world
        job = _exposed(
            cache, world, world.characters[0], id, seconds, min(WORK / 3, WORK - cache.budget.spent)
        )
        cells.append((yield from part_of(job, len(cells), len(scores) * len(pvs))))
    rows = [
        [cell.down for cell in cells[first : first + len(pvs)]] for first in range(0, len(cells), len(pvs))
    ]
    return Dangers(id, seconds, stat, list(scores), list(pvs), rows, all(cell.exact for cell in cells))
