"""How a journey stands now, for the GM, and what he can do when it is held up."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from chevet.core.model.plans import AgendaEntry, JourneyState
from chevet.core.model.state import Character, Condition, World
from chevet.core.seam.card import Offer
from chevet.effects.model.commands import Remove
from chevet.effects.ruleset import Ruleset
from chevet.journeys import company, marching
from chevet.journeys import plan as plans
from chevet.journeys.commands import Halt
from chevet.journeys.travellers import UNFORESEEN

Status = Literal["marching", "waiting", "camped", "halted"]


class Progress(Struct, frozen=True, kw_only=True):
    """It ends at `distance`, or after `days` of march. Distances are in metres."""

    number: int  # as `cancel` takes it
    who: list[str]
    halted: list[str]  # those of `who` who stay behind
    sheltered: list[str]  # those of `halted` who are in shelter
    status: Status
    why: str  # what holds them up within their hours
    awaited: list[str]
    done: int | float
    distance: int | float | None
    a_day: int | float | None
    day: int  # of march: the one under way, or else the last
    days: int | None
    seconds_left: int | None  # if nothing holds them up from now; None if they would never get there


def progress(game: Ruleset, world: World) -> list[Progress]:
    characters = {character.name: character for character in world.characters}
    return [_progress(game, world, characters, *journey) for journey in company.under_way(world.table)]


def _progress(
    game: Ruleset, world: World, characters: company.Characters, entry: AgendaEntry, trip: JourneyState
) -> Progress:
    plan = plans.of(game, entry)
    trip = marching.counted(trip, plan, world.now)
    living = [c for c in company.present(entry.number, trip, characters, world.table) if not c.dead]
    walkers = company.marchers(trip, living)
    a_day = company.usual_day(game, plan, walkers or living)
    arrival = plans.arrival(trip, plan, a_day, world.now) if walkers else None
    is_marching, awaited = trip.doing == marching.MARCHING, set(trip.log.awaited if trip.log else ())
    return Progress(
        number=entry.number,
        who=[character.name for character in living],
        halted=[character.name for character in living if character.id in trip.halted],
        sheltered=[c.name for c in living if c.id in trip.halted and trip.halted[c.id].sheltered],
        status="halted"
        if not walkers
        else "marching"
        if is_marching
        else "waiting"
        if trip.doing
        else "camped",
        why=trip.log.why if trip.log else "",
        awaited=[character.name for character in living if character.id in awaited],
        done=marching.metres(trip.done),
        distance=plan.distance and marching.metres(plan.distance),
        a_day=a_day and marching.metres(a_day),
        day=trip.days + (is_marching and not trip.is_counted),
        days=plan.days,
        seconds_left=None if arrival is None else arrival - world.now,
    )


def next_step(world: World, entry: AgendaEntry) -> str:
    """What its entry is due for: a `journey.next.…` phrase."""
    assert entry.trip
    trip = entry.trip
    if entry.due == (trip.hours_end if trip.doing else plans.next_start(trip, world.now)):
        return "end" if trip.doing else "start"
    if entry.due == trip.since:  # as a file of an older format leaves it
        return "review"
    return "weather" if entry.due == trip.sky_until else "arrival"


def ways_on(game: Ruleset, world: World, number: int) -> Iterator[Offer]:
    """Each deals with all who hold the march up, so that none leads back to the same stop."""
    characters = {character.name: character for character in world.characters}
    for entry, trip in company.under_way(world.table):
        if entry.number != number:
            continue
        walkers = company.marchers(trip, company.present(number, trip, characters, world.table))
        fitnesses = company.fitnesses(game, plans.of(game, entry), walkers)
        stuck = [walker for walker, hindrance, _ in fitnesses if hindrance in UNFORESEEN]
        if not (names := tuple([walker.name for walker in stuck])):
            return
        yield Offer("way.shelter", Halt(tuple([walker.name for walker in walkers]), sheltered=True))
        if len(stuck) < len(walkers):
            yield Offer("way.leave", Halt(names), {"names": names})
        if all(_can_force_himself_up(game, walker) for walker in stuck):
            yield Offer("way.force", Remove(names, game.road.exhaustion), {"names": names})


def _can_force_himself_up(game: Ruleset, character: Character) -> bool:
    holders = [effect for effect in character.effects if game.road.exhaustion in effect.holds]
    return not character.down and bool(holders) and all(type(effect) is Condition for effect in holders)
