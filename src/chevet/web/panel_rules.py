"""The answers of the rules panel and of the house rules panel."""

from typing import Any

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec.structs import asdict

from chevet.core.model.state import Table
from chevet.core.model.syntax import HouseRule
from chevet.core.notation.text import fold
from chevet.effects.ruleset import Ruleset
from chevet.open_campaign import OpenCampaign
from chevet.views.reference import topics
from chevet.wording.words import Words


def setting_label(rule: HouseRule, value: str, words: Words) -> str:
    return words.name(f"rule.{rule.id}.{value}")


def danger_in_words(
    game: Ruleset[Any], table: Table, id: str, duration: str | None, words: Words
) -> dict[str, Any]:
    # Imported here so that the server starts without waiting for NumPy.
    from chevet.odds.danger import danger_table

    figures = danger_table(game, table, id, duration)
    stat = figures["stat"]
    return figures | {
        "stat": stat if stat.isupper() else words.name(stat),
        "within": words.duration(figures["duration"]),
    }


@get("/panels/rules", sync_to_thread=True)
def reference(campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words]) -> list[dict[str, Any]]:
    """Each topic, with the other names that a search should know it by."""
    game, world = campaign.game, campaign.world()
    toxins = {id: entry.value for id, entry in game.catalogue(world.table).items()}

    def names(id: str) -> list[str]:
        toxin = toxins.get(id)
        return [id, *toxin.aliases, toxin.label.fr, toxin.label.en] if toxin else game.spellings(id)

    # Sections keep their order of reading.
    found = topics(game, world.table, words, world.characters)
    found.sort(key=lambda t: "" if t.kind == "section" else fold(t.title))
    return [asdict(topic) | {"names": names(topic.id)} for topic in found]


@get("/panels/danger", sync_to_thread=True)
def danger(
    campaign: NamedDependency[OpenCampaign],
    words: NamedDependency[Words],
    id: FromQuery[str],
    duration: FromQuery[str | None] = None,
) -> dict[str, Any]:
    return danger_in_words(campaign.game, campaign.world().table, id, duration, words)


@get("/panels/house-rules", sync_to_thread=True)
def house_rules(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words]
) -> list[dict[str, Any]]:
    def in_order(rule: HouseRule) -> list[str]:
        return sorted(rule.values, key=int) if all(map(str.isdigit, rule.values)) else list(rule.values)

    about = {
        topic.id: topic.lines[0]
        for topic in topics(campaign.game, Table(), words)
        if topic.kind == "house-rule"
    }
    return [
        {
            "id": rule.id,
            "title": words.name(f"rule.{rule.id}"),
            "about": about[rule.id],
            "default": rule.default,
            "values": [(value, setting_label(rule, value, words)) for value in in_order(rule)],
        }
        for rule in campaign.game.house_rules
    ]
