"""Who is on which journey, who is waited for, and at what pace they go."""

from collections.abc import Iterator, Mapping, Sequence

from chevet.core.model.plans import AgendaEntry, JourneyState
from chevet.core.model.state import Character, Table
from chevet.core.model.who import PARTY, split_names
from chevet.core.notation.clock import TURN
from chevet.effects.ruleset import Ruleset
from chevet.journeys import plan as plans
from chevet.journeys.commands import Journey
from chevet.journeys.travellers import Orders, fitness

Characters = Mapping[str, Character]


def under_way(table: Table) -> list[tuple[AgendaEntry, JourneyState]]:
    """The running journeys, in the order in which they set out."""
    found = [(entry, entry.trip) for entry in table.agenda if entry.trip]
    return sorted(found, key=lambda pair: pair[0].number)


def journey_of(table: Table) -> dict[str, int]:
    """Each traveller's journey number, by id. Someone on several is with the latest, until it ends."""
    return {id: entry.number for entry, trip in under_way(table) for id in trip.who}


def members(trip: JourneyState, characters: Characters) -> list[Character]:
    by_id = {character.id: character for character in characters.values()}
    return [by_id[id] for id in trip.who if id in by_id]


def present(number: int, trip: JourneyState, characters: Characters, table: Table) -> list[Character]:
    """Its members who are on no later journey, the dead included."""
    away = {id for entry, other in under_way(table) if entry.number > number for id in other.who}
    return [character for character in members(trip, characters) if character.id not in away]


def marchers(trip: JourneyState, company: Sequence[Character]) -> list[Character]:
    return [character for character in company if not character.dead and character.id not in trip.halted]


def team_of(plan: Journey, table: Table) -> str | None:
    """The team whose journey it is, as `stock` names it."""
    word, *others = split_names(plan.who) or [""]
    return word if not others and (word in table.teams or word == PARTY) else None


def enrolled(trip: JourneyState, plan: Journey, characters: Characters, table: Table) -> tuple[str, ...]:
    """The ids of its members now. A team's journey follows the team, and the party's takes in new heroes."""
    team, ids = team_of(plan, table), [character.id for character in members(trip, characters)]
    if team == PARTY:
        heroes = (c.id for c in characters.values() if not (c.npc or c.offstage or c.dead))
        return tuple(dict.fromkeys([*ids, *heroes]))
    return tuple([characters[name].id for name in table.teams[team]] if team else ids)


def marching_orders(game: Ruleset, number: int, plan: Journey) -> Orders:
    gait = "" if plan.daily else plans.gait(game, plan)
    return Orders(number, awaited=True, gait=gait, difficult=bool(gait and plan.difficult))


def fitnesses(
    game: Ruleset, plan: Journey, walkers: Sequence[Character]
) -> Iterator[tuple[Character, str, float]]:
    """Each with his hindrance and his pace. Nobody is waited for when they are carried."""
    orders = marching_orders(game, 0, plan)
    for walker in () if plan.carried else walkers:
        hindrance, pace = walker.ask(fitness, game, orders)
        yield walker, hindrance, pace


def a_day(game: Ruleset, plan: Journey, paces: Sequence[float]) -> float | None:
    """The distance of a full day's march, if there is a way to know it."""
    if plan.daily:
        return float(plan.daily)
    if plan.carried or not game.road.gaits:
        return None
    return min(paces, default=0) * plans.seconds(plan) / TURN


def usual_day(game: Ruleset, plan: Journey, walkers: Sequence[Character]) -> float | None:
    """The distance of a full day's march, once all of them can walk."""
    orders = marching_orders(game, 0, plan)
    return a_day(game, plan, [walker.ask(_pace, game, orders) for walker in walkers if orders.gait])


def _pace(character: Character, game: Ruleset, orders: Orders) -> float:
    return game.road.pace(character, orders.gait, orders.difficult)
