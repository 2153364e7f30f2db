"""A journey under way, as the GM reads it: one row, with what he can do from there."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.plans import AgendaEntry
from chevet.core.model.state import World
from chevet.core.model.who import PARTY
from chevet.core.play import agenda
from chevet.core.seam.card import Offer
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs.stocks import team_label
from chevet.journeys import company, plan
from chevet.journeys.commands import Depart, Halt, Journey
from chevet.journeys.progress import Progress, next_step, progress
from chevet.views.stops import Choice, choice
from chevet.wording.words import Words


class JourneyRow(Struct, frozen=True, kw_only=True):
    """`command` is the plan, as a `journey` that changes nothing. A `distance` or `days` starts afresh."""

    number: int
    label: str
    team: str | None
    progress: Progress
    text: str  # how far they are
    status: str
    arrival: str
    stocks: list[str]  # the `team` of each stock that they draw on
    command: dict[str, Any]
    seconds_a_day: int
    seconds_asleep: int
    actions: list[Choice]


def rows(game: Ruleset, world: World, words: Words) -> list[JourneyRow]:
    return [_row(game, world, one, words) for one in progress(game, world)]


def _row(game: Ruleset, world: World, one: Progress, words: Words) -> JourneyRow:
    table, entry = world.table, agenda.find(world.table, one.number)
    assert entry
    planned, names = plan.of(game, entry), set(one.who)
    members = table.teams | {PARTY: tuple([c.name for c in world.characters if not (c.npc or c.offstage)])}
    change = replace(
        planned, who=tuple(one.who), distance=None, days=None, hours=planned.hours or plan.USUAL_HOURS
    )
    return JourneyRow(
        number=one.number,
        label=_label(world, planned, one.who, words),
        team=company.team_of(planned, table),
        progress=one,
        text=_how_far(one, words),
        status=_status(one, words),
        arrival=""
        if one.seconds_left is None
        else words.say("journey.arrival", at=world.now + one.seconds_left),
        stocks=[team for team in table.stocks if not names.isdisjoint(members[team])],
        command=msgspec.to_builtins(change),
        seconds_a_day=plan.seconds(planned),
        seconds_asleep=plan.seconds_asleep(game, table, planned),
        actions=[choice(offer, words) for offer in _actions(one)],
    )


def _label(world: World, planned: Journey, names: list[str], words: Words) -> str:
    team = company.team_of(planned, world.table)
    return words.name(team_label(team)) if team else words.few(names) or words.say("journey.nobody")


def _how_far(one: Progress, words: Words) -> str:
    if one.distance:
        return words.say(
            "journey.distance", done=one.done, distance=one.distance, left=one.distance - one.done
        )
    return words.say(
        "journey.days" if one.done else "journey.only-days", done=one.done, day=one.day, days=one.days
    )


def _status(one: Progress, words: Words) -> str:
    if one.status == "waiting":
        status = words.say(f"journey.why.{one.why}", names=one.awaited)
    elif one.status == "halted":
        kind = "away" if not one.who else "sheltered" if one.sheltered == one.who else "halted"
        return words.say(f"journey.status.{kind}")
    else:
        status = words.say(f"journey.status.{one.status}")
    return words.say("journey.without", status=status, names=one.halted) if one.halted else status


def _actions(one: Progress) -> list[Offer]:
    halted, sheltered, offers = set(one.halted), set(one.sheltered), []
    if halted:
        phrase = "way.depart" if one.status == "halted" else "way.rejoin"
        offers.append(Offer(phrase, Depart(tuple(one.halted)), {"names": one.halted}))
    if walkers := tuple([name for name in one.who if name not in halted]):
        offers.append(Offer("way.halt", Halt(walkers)))
    if outdoors := tuple([name for name in one.who if name not in sheltered]):
        offers.append(Offer("way.shelter", Halt(outdoors, sheltered=True)))
    return offers


def coming(game: Ruleset, world: World, entry: AgendaEntry, words: Words) -> str:
    assert entry.trip
    characters = {character.name: character for character in world.characters}
    names = [c.name for c in company.present(entry.number, entry.trip, characters, world.table) if not c.dead]
    label = _label(world, plan.of(game, entry), names, words)
    return words.say(f"journey.next.{next_step(world, entry)}", label=label)
