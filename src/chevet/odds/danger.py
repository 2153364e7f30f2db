"""How deadly a toxin or a hazard is: for a range of characters or for one; and how to make it more so."""

from collections.abc import Callable
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.engine import play
from chevet.core.job import Job, part_of
from chevet.core.model.commands import Add, Aim, FieldValue
from chevet.core.model.pinned import Pinned
from chevet.core.model.state import Character, Table, World
from chevet.core.notation.clock import parse_seconds
from chevet.core.refusal import Refusal
from chevet.effects.model.definition import TOXINS, Save
from chevet.effects.ruleset import Ruleset
from chevet.odds.cache import Cache
from chevet.odds.case import Case
from chevet.odds.figures import Figures
from chevet.odds.prognosis import TOO_HEAVY, TOO_LONG, Prognosis

TOXIN_ORDEAL, ORDINARY_SLEEP = "30days", "8h"
# Past these, any save is sure to succeed or to fail.
_VIRULENCES = (-100, 100)
_SAME = 1e-9
# For one character. A list asks for some thirty dangers in a row, of which few are hard.
_EXACT_WORK, _SAMPLED_WORK = 400_000, 3_000_000


class Dangers(Struct, frozen=True):
    """`down[row][column]` is the chance of falling with `scores[row]` and `pv[column]`.

    `caught` is the same among those in whom it takes hold.
    """

    id: str
    duration: int
    stat: str
    scores: list[int]
    pv: list[int]
    down: list[list[float]]
    caught: list[list[float]]
    exact: bool


class Aimed(Struct, frozen=True):
    """`down` is the chance of falling at this virulence. No virulence gives one outside `reach`."""

    id: str
    virulence: int
    down: float
    wanted: float
    reach: list[float]
    duration: int
    stat: str
    score: int
    pv: int
    exact: bool


def ordeal(game: Ruleset, table: Table, word: str, duration: str | None = None) -> tuple[str, int]:
    """The peril that `word` names, and for how long to follow it."""
    definition = game.find_entry(word, table, "peril").value
    return definition.id, parse_seconds(duration or definition.ordeal or TOXIN_ORDEAL)


def _exposure(game: Ruleset, world: World, who: Character, id: str, seconds: int) -> Case:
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


def danger_to(game: Ruleset, world: World, who: Character, id: str, seconds: int) -> Job[Figures]:
    """Were he exposed now, and left untreated."""
    return _figures(case := _exposure(game, world, who, id, seconds), Cache([case]))


def _stat(game: Ruleset, table: Table, id: str) -> str:
    """The number that all of its saves roll, if they agree on one. Otherwise, the game's usual."""
    definition = game.catalogue(table)[id].value
    stats = {step.stat or game.resists_with for step in definition.steps() if isinstance(step, Save)}
    if definition.kind in TOXINS and definition.first_save:
        stats.add(game.resists_with)
    return stats.pop() if len(stats) == 1 and stats <= {*game.rules(table).numbers} else game.resists_with


def _ordinary(game: Ruleset, table: Table, score: int, pv: int, id: str, seconds: int) -> Case:
    """The exposure of someone who leads an ordinary life."""
    fields: dict[str, FieldValue] = {"pv": pv, _stat(game, table, id): score}
    fields |= {game.road.sleep: ORDINARY_SLEEP} if game.road.sleep else {}
    world = play(
        game,
        World(game.id, 0, table=Table(table.rules, table.homebrew, fields=table.fields)),
        Add(("X",), fields),
    ).world
    return _exposure(game, world, world.characters[0], id, seconds)


def danger_table(game: Ruleset, table: Table, word: str, duration: str | None = None) -> Job[Dangers]:
    (id, seconds), (scores, pvs) = ordeal(game, table, word, duration), game.danger_axes
    stat = _stat(game, table, id)
    cases = [_ordinary(game, table, score, pv, id, seconds) for score, pv in product(scores, pvs)]
    if game.catalogue(table)[id].value.kind in TOXINS:
        cases += [replace(case, commands=(replace(game.plain_apply("X", id), save=False),)) for case in cases]
    cache, cells = Cache(cases), list[Figures]()
    for case in cases:
        cells.append((yield from part_of(_figures(case, cache), len(cells), len(cases))))
    rows = [
        [cell.down for cell in cells[first : first + len(pvs)]] for first in range(0, len(cells), len(pvs))
    ]
    down, caught, exact = rows[: len(scores)], rows[-len(scores) :], all(cell.exact for cell in cells)
    return Dangers(id, seconds, stat, list(scores), list(pvs), down, caught, exact)


def aim(game: Ruleset, table: Table, query: Aim) -> Job[Aimed]:
    """By bisection. Of the virulences that do equally well, it takes the nearest to the present one."""
    if query.down is None:
        raise Refusal("missing-option", verb="aim", option=["chute", "down"])
    definition, (scores, pvs) = game.find_entry(query.id, table, "peril").value, game.danger_axes
    stat = _stat(game, table, definition.id)
    score, pv = scores[len(scores) // 2] if query.score is None else query.score, query.pv or pvs[1]
    wanted, seconds, known = (
        query.down / 100,
        parse_seconds(query.duration or definition.ordeal or TOXIN_ORDEAL),
        dict[int, Figures](),
    )

    def down(virulence: int) -> Job[float]:
        if virulence not in known:
            others = [entry for entry in table.homebrew if entry.value.id != definition.id]
            brewed = replace(table, homebrew=(*others, Pinned(replace(definition, virulence=virulence))))
            case = _ordinary(game, brewed, score, pv, definition.id, seconds)
            known[virulence] = yield from part_of(_figures(case, Cache([case])), min(len(known), 15), 16)
        return known[virulence].down

    def border(inside: int, outside: int, holds: Callable[[float], bool]) -> Job[tuple[int, int]]:
        while abs(outside - inside) > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if holds((yield from down(middle))) else (inside, middle)
        return inside, outside

    for virulence in (best := definition.virulence, *_VIRULENCES):
        yield from down(virulence)
    mildest, worst = min(known, key=lambda one: known[one].down), max(known, key=lambda one: known[one].down)
    if known[mildest].down < wanted < known[worst].down:
        yield from border(mildest, worst, lambda chance: chance < wanted)
    chance = min((figures.down for figures in known.values()), key=lambda chance: abs(chance - wanted))
    best = min(
        (one for one in known if abs(known[one].down - chance) < _SAME), key=lambda one: abs(one - best)
    )
    best, _ = yield from border(best, definition.virulence, lambda other: abs(other - chance) < _SAME)
    reach = [known[mildest].down, known[worst].down]
    return Aimed(definition.id, best, chance, wanted, reach, seconds, stat, score, pv, known[best].exact)
