"""How deadly a toxin or a hazard is."""

from typing import Any

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.job import Job
from chevet.core.model.state import Table
from chevet.core.model.who import find_name
from chevet.core.notation.clock import TURN
from chevet.effects.ruleset import Ruleset
from chevet.odds.danger import danger_table, danger_to, ordeal
from chevet.views.prognosis.horizons import longest_course
from chevet.wording.words import Words


class DangerTo(Struct):
    down: float
    exact: bool
    within: str


class DangerTable(Struct):
    """`down[row][column]` is the chance of falling with `scores[row]` and `pv[column]`."""

    stat: str
    scores: list[int]
    pv: list[int]
    down: list[list[float]]
    exact: bool
    seconds: int
    within: str


class ReadDanger(Request, tag="danger"):
    """The chance that `who` falls to 0 PV if exposed now and left untreated."""

    who: str
    peril: str

    def answer(self, visit: Visit) -> Job[DangerTo]:
        game, world = visit.campaign.game, visit.campaign.world()
        characters = {character.name: character for character in world.characters}
        id, seconds = ordeal(game, world.table, self.peril)
        entry = game.catalogue(world.table).get(id)
        # What befalls him once it is over is not its doing, and may be long to work out.
        if entry and (course := longest_course(entry.value)) is not None:
            seconds = min(seconds, max(course, TURN))
        figures = yield from danger_to(game, world, characters[find_name(self.who, characters)], id, seconds)
        return DangerTo(figures.down, figures.exact, visit.words.duration(seconds))


class ReadDangerTable(Request, tag="danger-table"):
    id: str
    duration: str | None = None

    def answer(self, visit: Visit) -> Job[DangerTable]:
        campaign = visit.campaign
        return danger_in_words(campaign.game, campaign.world().table, self.id, self.duration, visit.words)


def danger_in_words(
    game: Ruleset[Any], table: Table, id: str, duration: str | None, words: Words
) -> Job[DangerTable]:
    found = yield from danger_table(game, table, id, duration)
    stat = found.stat if found.stat.isupper() else words.name(found.stat)
    within = words.duration(found.duration)
    return DangerTable(stat, found.scores, found.pv, found.down, found.exact, found.duration, within)
