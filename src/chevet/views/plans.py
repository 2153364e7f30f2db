"""What the GM has set up, in words: teams, stocks, journeys, the agenda and his preparation."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.plans import AgendaEntry, Stored
from chevet.core.model.state import Table, World
from chevet.core.model.who import census
from chevet.core.notation.text import fold
from chevet.core.play import kept
from chevet.effects.model.commands import Epidemic
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs import stocks
from chevet.views import journeys
from chevet.views.sentences import Step, sentence, sentences, step, who_in_words
from chevet.wording.words import Words


class TeamRow(Struct, frozen=True):
    name: str
    members: tuple[str, ...]
    total: int
    dead: int
    wounded: int
    fallen: int
    sick: int


class StockRow(Struct, frozen=True):
    """One counted need. `days` is how many more noons will serve everyone; None if nobody draws on it."""

    team: str  # as `stock` takes it
    label: str
    need: str
    count: int
    days: int | None
    text: str
    has_lack: bool  # running out of it brings a hazard


class Plans(Struct, frozen=True):
    teams: list[TeamRow]
    stocks: list[StockRow]
    journeys: list[journeys.JourneyRow]


class ModelRow(Struct, frozen=True):
    name: str
    fields: dict[str, str]
    traits: list[Step]  # the effects and notes that its copies begin with


class SceneRow(Struct, frozen=True):
    name: str
    steps: list[Step]
    needs_who: bool


class RecentEffect(Struct, frozen=True):
    """`command` gives it again, once `who` is set."""

    name: str
    text: str
    command: dict[str, Any]


class Preparation(Struct, frozen=True):
    models: list[ModelRow]
    scenes: list[SceneRow]
    effects: list[RecentEffect]


def plans(game: Ruleset, world: World, words: Words) -> Plans:
    table, characters = world.table, {character.name: character for character in world.characters}
    teams = [
        TeamRow(name, team, **census(characters[member] for member in team))
        for name, team in table.teams.items()
    ]
    rows = []
    for team, need, eaters in stocks.eaters(game, characters, table):
        count = table.stocks[team][need]
        days = count // len(eaters) if eaters else None
        text = words.say(
            "stock.empty" if not count else "stock" if days is None else "stock.days",
            need=stocks.need_label(need),
            count=count,
            days=days,
        )
        # A game may name a hazard that only the GM can write.
        has_lack = game.supplies(table)[need] in game.rules(table).entries
        rows.append(StockRow(team, words.name(stocks.team_label(team)), need, count, days, text, has_lack))
    return Plans(teams, rows, journeys.rows(game, world, words))


def describe(game: Ruleset, world: World, entry: AgendaEntry, words: Words) -> tuple[str, str]:
    """An entry's kind, and its text."""
    if not entry.commands:
        return "reminder", _with_period(entry.text, entry, words)
    if entry.trip:
        return "journey", journeys.coming(game, world, entry, words)
    if isinstance(epidemic := kept.load_command(game, entry.commands[0]), Epidemic):
        known = game.catalogue(world.table).get(epidemic.id)
        cause = known.value.label if known else epidemic.id
        return "epidemic", words.say(
            "entry.epidemic", cause=cause, names=[who_in_words(entry.commands[0]["among"], words)]
        )
    return "command", _with_period(sentences(entry.commands, words), entry, words)


def _with_period(text: str, entry: AgendaEntry, words: Words) -> str:
    return words.say("entry.repeats", lines=text, seconds=entry.period) if entry.period else text


def steps(commands: Iterable[Stored], words: Words) -> list[Step]:
    return [step(command, words) for command in commands]


def _trait(game: Ruleset, stored: Stored, words: Words) -> Step:
    """It need not say whom it is for."""
    return replace(step(stored, words), text=sentence(kept.load_command(game, stored), words, is_held=True))


def preparation(game: Ruleset, table: Table, words: Words) -> Preparation:
    return Preparation(
        [
            ModelRow(
                name, table.models[name], [_trait(game, one, words) for one in table.traits.get(name, ())]
            )
            for name in sorted(table.models, key=fold)
        ],
        [
            SceneRow(
                name,
                steps(table.prepared[name], words),
                kept.uses_at(game, kept.load(game, table.prepared[name])),
            )
            for name in sorted(table.prepared, key=fold)
        ],
        [
            RecentEffect(
                stored["name"], sentence(kept.load_command(game, stored), words, is_held=True), stored
            )
            for stored in table.recent_effects
        ],
    )
