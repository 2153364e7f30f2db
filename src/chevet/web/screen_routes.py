"""What the GM's screen asks for beside its live view. None of it changes the campaign."""

from collections.abc import Iterable
from typing import Any

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import Struct

from chevet.core.play.run import find_name
from chevet.core.verbs.fields import all_fields, written_fields
from chevet.language.completion import complete
from chevet.open_campaign import OpenCampaign
from chevet.web.screen_preview import Preview, preview
from chevet.web.screen_story import Chapter, StoryLine, chapters_before, day_details
from chevet.wording.words import Words

# A list asks for some thirty dangers in a row, so each gets a small share of a prognosis's work.
DANGERS_TO_A_BUDGET = 12


class Option(Struct, frozen=True):
    id: str
    label: str
    kind: str = ""


class SheetField(Struct, frozen=True):
    id: str
    label: str
    kind: str
    choices: list[Option]


class Options(Struct, frozen=True):
    """All that the forms offer. `choices` is by the name that the verbs give each list."""

    verbs: list[str]
    choices: dict[str, list[Option]]
    effects: list[Option]
    fields: list[SheetField]


class Sheet(Struct, frozen=True):
    name: str
    initiative: int
    fields: dict[str, str]


# These lists are `effects`, or are of no use to a form.
_NOT_CHOICES = ("", "effect", "peril", "toxin", "poison", "homebrew", "field", "house-rule")


@get("/screen/options", sync_to_thread=True)
def options(campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words]) -> Options:
    game, table = campaign.game, campaign.world().table

    def named(ids: Iterable[str], kind: str = "") -> list[Option]:
        return [Option(id, words.name(id), kind) for id in ids]

    sources = {param.choices for verb in game.verbs for param in verb.params}.difference(_NOT_CHOICES)
    definitions = [entry.value for entry in game.catalogue(table).values()]
    return Options(
        [verb.name for verb in game.verbs],
        {source: named(game.choices(source, table)) for source in sorted(sources)}
        | {"degree": named(game.degrees)},
        named(game.vocabulary.conditions, "condition")
        + named(game.hazards, "hazard")
        + [Option(toxin.id, words.name(toxin.label), toxin.kind) for toxin in definitions],
        [
            SheetField(field.id, words.name(f"field.{field.id}"), field.kind, named(field.choices))
            for field in all_fields(game)
        ],
    )


@get("/screen/sheets", sync_to_thread=True)
def sheets(campaign: NamedDependency[OpenCampaign]) -> list[Sheet]:
    game = campaign.game
    return [
        Sheet(c.name, game.initiative(c.sheet), written_fields(game, c)) for c in campaign.world().characters
    ]


@get("/screen/story", sync_to_thread=True)
def story(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], before: FromQuery[int]
) -> list[Chapter]:
    return chapters_before(campaign, words, before)


@get("/screen/details", sync_to_thread=True)
def details(
    campaign: NamedDependency[OpenCampaign],
    words: NamedDependency[Words],
    chapter: FromQuery[int],
    line: FromQuery[int],
) -> list[StoryLine]:
    return day_details(campaign, words, chapter, line)


@get("/screen/preview", sync_to_thread=True)
def foresee(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], command: FromQuery[str]
) -> Preview:
    return preview(campaign, words, command)


@get("/screen/complete", sync_to_thread=True)
def completions(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], line: FromQuery[str] = ""
) -> dict[str, Any]:
    start, found = complete(campaign.game, campaign.world(), line, words.language)
    return {"kept": line[:start], "words": found}


@get("/screen/danger", sync_to_thread=True)
def danger(
    campaign: NamedDependency[OpenCampaign],
    words: NamedDependency[Words],
    who: FromQuery[str],
    peril: FromQuery[str],
) -> dict[str, Any]:
    """The chance that `who` falls to 0 PV if exposed now and left untreated."""
    # Imported here because NumPy would slow the server's start.
    from chevet.odds.danger import danger_to, ordeal
    from chevet.odds.prognosis import BUDGET

    game, world = campaign.game, campaign.world()
    name = find_name(who, (character.name for character in world.characters))
    id = game.identify(peril, game.catalogue(world.table).values(), game.hazards, "peril")
    seconds = ordeal(game, id)
    figures = danger_to(game, world, name, id, seconds, BUDGET / DANGERS_TO_A_BUDGET)
    return {"down": figures["down"], "exact": figures["exact"], "within": words.duration(seconds)}


ROUTES = [options, sheets, story, details, foresee, completions, danger]
