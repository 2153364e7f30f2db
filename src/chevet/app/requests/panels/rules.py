"""The answers of the rules panel and of the house rules panel."""

from msgspec import Struct
from msgspec.structs import asdict

from chevet.app.request import Request, Visit
from chevet.core.model.state import Table
from chevet.core.model.syntax import HouseRule
from chevet.core.notation.text import fold
from chevet.views.reference import topics
from chevet.wording.words import Words


class RulePage(Struct):
    """A topic, with the other names that a search should know it by."""

    id: str
    kind: str
    title: str
    lines: list[str]
    source: str
    danger: bool
    names: list[str]


class HouseRuleSetting(Struct):
    """Each of `values` comes with its label."""

    id: str
    title: str
    about: str
    default: str
    values: list[tuple[str, str]]


def setting_label(rule: HouseRule, value: str, words: Words) -> str:
    return words.name(f"rule.{rule.id}.{value}")


class ReadRules(Request, tag="rules"):
    def answer(self, visit: Visit) -> list[RulePage]:
        campaign, words = visit.campaign, visit.words
        game, world = campaign.game, campaign.world()
        entries = game.catalogue(world.table)

        def names(id: str) -> list[str]:
            return [id, *entries[id].value.names] if id in entries else game.spellings(id)

        # Sections keep their order of reading.
        found = topics(game, world.table, words, world.characters)
        found.sort(key=lambda t: "" if t.kind == "section" else fold(t.title))
        return [RulePage(**asdict(topic), names=names(topic.id)) for topic in found]


class ReadHouseRules(Request, tag="house-rules"):
    def answer(self, visit: Visit) -> list[HouseRuleSetting]:
        campaign, words = visit.campaign, visit.words

        def in_order(rule: HouseRule) -> list[str]:
            return sorted(rule.values, key=int) if all(map(str.isdigit, rule.values)) else list(rule.values)

        about = {
            topic.id: topic.lines[0]
            for topic in topics(campaign.game, Table(), words)
            if topic.kind == "house-rule"
        }
        return [
            HouseRuleSetting(
                rule.id,
                words.name(f"rule.{rule.id}"),
                about[rule.id],
                rule.default,
                [(value, setting_label(rule, value, words)) for value in in_order(rule)],
            )
            for rule in campaign.game.house_rules
        ]
