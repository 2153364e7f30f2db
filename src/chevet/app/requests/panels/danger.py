"""How deadly a toxin or a hazard is."""

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.job import Job
from chevet.core.model.commands import Aim
from chevet.core.model.state import Table
from chevet.core.model.who import find_name
from chevet.core.notation.clock import TURN
from chevet.effects.ruleset import Ruleset
from chevet.odds.danger import aim, danger_table, danger_to, ordeal
from chevet.views.prognosis.dangers import (
    SceneDanger,
    aim_headline,
    is_reached,
    ordinary_life,
    scene_danger,
    stat_name,
)
from chevet.views.prognosis.horizons import longest_course
from chevet.wording.words import Words


class DangerTo(Struct):
    down: float
    exact: bool
    within: str


class DangerTable(Struct):
    """`down[row][column]` is the chance of falling with `scores[row]` and `pv[column]`.

    `caught` is the same among those in whom it takes hold.
    """

    stat: str
    scores: list[int]
    pv: list[int]
    down: list[list[float]]
    caught: list[list[float]]
    exact: bool
    seconds: int
    within: str
    assumption: str


class AimedBrew(Struct):
    """`down` is the chance of falling at this virulence. `text` says so, or says what can be reached."""

    virulence: int
    down: float
    reached: bool
    text: str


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


class ReadSceneDanger(Request, tag="scene-danger"):
    """The chance that a prepared scene fells a hero. Its `@` is `who`, or else the party."""

    name: str
    who: tuple[str, ...] = ()

    def answer(self, visit: Visit) -> Job[SceneDanger]:
        return scene_danger(visit.campaign.game, visit.campaign.world(), self.name, self.who, visit.words)


def danger_in_words(
    game: Ruleset, table: Table, id: str, duration: str | None, words: Words
) -> Job[DangerTable]:
    found = yield from danger_table(game, table, id, duration)
    stat, within = stat_name(found.stat, words), words.duration(found.duration)
    figures = found.scores, found.pv, found.down, found.caught, found.exact
    return DangerTable(stat, *figures, found.duration, within, ordinary_life(game, words))


def aim_in_words(game: Ruleset, table: Table, query: Aim, words: Words) -> Job[AimedBrew]:
    found = yield from aim(game, table, query)
    return AimedBrew(found.virulence, found.down, is_reached(found), aim_headline(found, words))
