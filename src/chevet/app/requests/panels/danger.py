"""How deadly a toxin or a hazard is. `odds` is imported late, since NumPy would slow the start."""

from typing import Any

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.model.state import Table
from chevet.core.play.who import find_name
from chevet.effects.ruleset import Ruleset
from chevet.wording.words import Words

# A list asks for some thirty dangers in a row, so each gets a small share of a prognosis's work.
DANGERS_TO_A_BUDGET = 12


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
    within: str


class ReadDanger(Request, tag="danger"):
    """The chance that `who` falls to 0 PV if exposed now and left untreated."""

    who: str
    peril: str

    slow = True

    def answer(self, visit: Visit) -> DangerTo:
        from chevet.odds.danger import danger_to, ordeal
        from chevet.odds.prognosis import BUDGET

        game, world = visit.campaign.game, visit.campaign.world()
        name = find_name(self.who, (character.name for character in world.characters))
        id = game.identify(self.peril, game.catalogue(world.table).values(), game.hazards, "peril")
        seconds = ordeal(game, id)
        figures = danger_to(game, world, name, id, seconds, BUDGET / DANGERS_TO_A_BUDGET)
        return DangerTo(figures["down"], figures["exact"], visit.words.duration(seconds))


class ReadDangerTable(Request, tag="danger-table"):
    id: str
    duration: str | None = None

    slow = True

    def answer(self, visit: Visit) -> DangerTable:
        campaign = visit.campaign
        return danger_in_words(campaign.game, campaign.world().table, self.id, self.duration, visit.words)


def danger_in_words(
    game: Ruleset[Any], table: Table, id: str, duration: str | None, words: Words
) -> DangerTable:
    from chevet.odds.danger import danger_table

    figures = danger_table(game, table, id, duration)
    stat = figures["stat"] if figures["stat"].isupper() else words.name(figures["stat"])
    within = words.duration(figures["duration"])
    return DangerTable(stat, figures["scores"], figures["pv"], figures["down"], figures["exact"], within)
