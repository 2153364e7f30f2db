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
from chevet.odds.cache import Cache
from chevet.odds.case import Case
from chevet.odds.figures import Figures
from chevet.odds.prognosis import TOO_HEAVY, TOO_LONG, Prognosis

TOXIN_ORDEAL = "30days"
# For one character. A list asks for some thirty dangers in a row, of which few are hard.
_EXACT_WORK, _SAMPLED_WORK = 400_000, 3_000_000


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


def _exposure(game: Ruleset[Any], world: World, who: AnyCharacter, id: str, seconds: int) -> Case:
    return Case(game, world, (who.id,), world.now + seconds, (game.plain_apply(who.name, id),))


def _figures(case: Case, cache: Cache) -> Job[Figures]:
    prognosis = Prognosis(case, cache)
    yield from prognosis.try_exact(_EXACT_WORK)
    limit = cache.budget.spent + _SAMPLED_WORK
    try:
        while not (prognosis.is_final and prognosis.answer):
            yield from prognosis.sample(limit - cache.budget.spent)
    except Refusal as refusal:
        raise Refusal("danger-too-long") if refusal.code in (TOO_LONG, TOO_HEAVY) else refusal from None
    return prognosis.answer.each[0]


def danger_to(game: Ruleset[Any], world: World, who: AnyCharacter, id: str, seconds: int) -> Job[Figures]:
    """Were he exposed now, and left untreated."""
    return _figures(case := _exposure(game, world, who, id, seconds), Cache([case]))


def danger_table(game: Ruleset[Any], table: Table, word: str, duration: str | None = None) -> Job[Dangers]:
    (id, seconds), (stat, scores, pvs) = ordeal(game, table, word, duration), game.danger_axes
    empty = World(game.id, 0, table=Table(table.rules, table.homebrew))
    worlds = [
        play(game, empty, Add(("X",), {"pv": pv, stat: score})).world for score, pv in product(scores, pvs)
    ]
    cases = [_exposure(game, world, world.characters[0], id, seconds) for world in worlds]
    cache, cells = Cache(cases), list[Figures]()
    for case in cases:
        cells.append((yield from part_of(_figures(case, cache), len(cells), len(cases))))
    rows = [
        [cell.down for cell in cells[first : first + len(pvs)]] for first in range(0, len(cells), len(pvs))
    ]
    return Dangers(id, seconds, stat, list(scores), list(pvs), rows, all(cell.exact for cell in cells))
