"""Why the clock has stopped, and what the GM can do about it. The ways out follow the table as it is now."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.commands import Cancel, Resume, Set
from chevet.core.model.plans import Stop
from chevet.core.model.state import Character, World
from chevet.core.play import agenda
from chevet.core.seam.card import Offer
from chevet.effects.model.commands import Remove, Stock
from chevet.effects.model.course import courses
from chevet.effects.model.definition import WRITTEN
from chevet.effects.play import actions
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs import stocks
from chevet.journeys.marching import HELD_UP
from chevet.journeys.progress import ways_on
from chevet.wording.words import Words

# Beyond this many, each one's own card has his ways out.
_MOST_HELPED = 3
_DAYS_STOCKED = 7


class Choice(Struct, frozen=True):
    """A ready command, under the words of its button."""

    label: str
    command: dict[str, Any]
    chance: float | None = None


class Cause(Struct, frozen=True):
    why: str
    names: list[str]
    text: str
    ways: list[Choice]


class Stopped(Struct, frozen=True):
    """`resume` is there if a skip was cut short and can go on."""

    causes: list[Cause]
    resume: Choice | None


def choice(offer: Offer, words: Words) -> Choice:
    return Choice(words.say(offer.phrase, **offer.params), msgspec.to_builtins(offer.command), offer.chance)


def stopped(game: Ruleset, world: World, words: Words) -> Stopped | None:
    table = world.table
    causes = [_cause(game, world, stop, names, words) for stop, names in _grouped(table.stops)]
    # A march that nobody holds up any more has no way out, and needs none.
    causes = [cause for cause in causes if cause.ways or cause.why != HELD_UP]
    resume = Offer("way.resume", Resume(), {"seconds": table.remainder})
    can_resume = table.remainder and not table.combat
    return Stopped(causes, choice(resume, words) if can_resume else None) if causes or can_resume else None


def _grouped(stops: tuple[Stop, ...]) -> list[tuple[Stop, list[str]]]:
    """The same thing, to several, is one cause."""
    groups: dict[tuple[str, str], tuple[Stop, dict[str, None]]] = {}
    for stop in stops:
        groups.setdefault((stop.why, repr(stop.about)), (stop, {}))[1][stop.who] = None
    return [(stop, [name for name in names if name]) for stop, names in groups.values()]


def _cause(game: Ruleset, world: World, stop: Stop, names: list[str], words: Words) -> Cause:
    about = stop.about | ({"team": stocks.team_label(stop.about["team"])} if "team" in stop.about else {})
    about |= stocks.told_as_lacking(stop.about["need"]) if stop.why == "stock" else {}
    text = words.say(f"stop.{stop.why}" + ".about" * bool(about), **{**about, "names": names})
    if stop.why == HELD_UP and set(names) <= {one.who for one in world.table.stops if one.why == "fall"}:
        text = words.say("stop.held-up.by-the-fall")
    ways = list[Choice]()
    if stop.why == "stock":
        ways += [choice(way, words) for way in _for_a_stock(game, world, **stop.about)]
    elif stop.why == "unplayable":
        ways += [choice(way, words) for way in _for_homebrew(world, names, stop.about["id"])]
    elif stop.why == HELD_UP:
        ways += [choice(way, words) for way in ways_on(game, world, stop.about["number"])]
    elif stop.why == "refused" and agenda.find(world.table, stop.about["number"]):
        ways.append(choice(Offer("way.cancel", Cancel(stop.about["number"])), words))
    elif stop.why in ("fall", "news", "half", "drops") and len(names) <= _MOST_HELPED:
        ways += [
            replace(way, label=words.say("way.for", who=character.name, way=way.label))
            for character in world.characters
            if character.name in names and not character.dead
            for way in (choice(offer, words) for offer in _for_someone(game, world, character))
        ]
    return Cause(stop.why, names, text, ways)


def _for_a_stock(game: Ruleset, world: World, team: str, need: str) -> Iterator[Offer]:
    characters = {character.name: character for character in world.characters}
    for owner, counted, eaters in stocks.eaters(game, characters, world.table):
        if (owner, counted) == (team, need) and world.table.stocks[team][need] < len(eaters):
            for days in (1, _DAYS_STOCKED):
                count = days * len(eaters)
                yield Offer("way.stock", Stock(team, {f"{need}+": count}), {"count": count, "days": days})
            yield Offer("way.uncount", Stock(team, {need: "none"}))


def _for_homebrew(world: World, names: list[str], id: str) -> Iterator[Offer]:
    bearers = {
        character.name: course.label
        for character in world.characters
        if character.name in names and not character.dead
        for course in courses(character, *WRITTEN)
        if course.id == id
    }
    if bearers:
        yield Offer("way.remove", Remove(tuple(bearers), id), {"cause": next(iter(bearers.values()))})


def _for_someone(game: Ruleset, world: World, character: Character) -> Iterator[Offer]:
    who = (character.name,)
    rules, others = game.rules(world.table), world.characters if character.down else ()
    yield from actions.offers(character, rules)
    for hazard in courses(character, "hazard"):
        yield Offer("way.end", Remove(who, hazard.id), {"cause": hazard.label})
    yield from game.card(character, rules, False, others).offers
    if character.down:
        yield Offer("way.dead", Set(who, {"dead": True}))
