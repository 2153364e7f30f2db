"""`journey`, `halt` and `depart`: how they are spelt, and what they do to a journey's state."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Command, Set, Team, Who
from chevet.core.model.happened import PassedOver
from chevet.core.model.plans import AgendaEntry, Halted, JourneyState
from chevet.core.model.state import Character
from chevet.core.model.syntax import WHO, Verb, arg, flag, key
from chevet.core.model.who import PARTY, match_name, split_names
from chevet.core.notation.clock import DAY, next_at, time_of_day, write_hour
from chevet.core.notation.text import fold, unknown
from chevet.core.notation.when import parse_time_of_day
from chevet.core.play import agenda, kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.road import Road
from chevet.core.verbs import teams
from chevet.effects.model.commands import Stock
from chevet.effects.ruleset import ruleset
from chevet.journeys import company, happened, marching, travellers
from chevet.journeys import plan as plans
from chevet.journeys.commands import Depart, Halt, Journey
from chevet.journeys.marching import RULE


class Review(Command, frozen=True):
    number: int


def review(run: Run, task: Review) -> None:
    if entry := agenda.find(run.table, task.number):
        marching.review(run, entry, plans.of(run.game, entry))


def _is_new(command: Journey) -> bool:
    return command.distance is not None or command.days is not None


def check(run: Run, command: Journey) -> None:
    plan = plans.understood(run, command)
    if _is_new(command):
        plans.check_whole(run, plan)
    elif not plans.given_keys(command):
        raise Refusal("journey-end")


def journey(run: Run, command: Journey) -> None:
    if _is_new(command):
        _set_out(run, command)
        return
    found = list(_by_journey(run, command.who, Refusal("journey-end")))
    if found[1:] and any(value is not None for value in (command.name, command.food, command.water)):
        raise Refusal("several-journeys")
    for entry, trip, _ in found:
        _change(run, entry, trip, command)


def _set_out(run: Run, command: Journey) -> None:
    names, number = run.living(command.who), run.table.entries + 1
    if not names:
        raise Refusal("is-dead", who=run.targets(command.who)[0])
    plan, party = plans.understood(run, command), [run.characters[name] for name in names]
    _check_pace(run, plan, party, 0)
    start = time_of_day(run.now) if command.start is None else parse_time_of_day(command.start)
    ids = tuple([character.id for character in party])
    trip = JourneyState(ids, start, next_at(start, run.now - 1), run.now)
    for entry, other in _leave_other_journeys(run, set(ids)):
        if command.day is None and command.night is None:  # scouts are under the same sky
            left = plans.of(run.game, entry)
            plan = replace(plan, day=left.day, night=left.night)
            trip = replace(trip, sky=other.sky, sky_until=other.sky_until)
    plan = replace(plan, who=_provide(run, command, command.who, names, number), start=write_hour(start))
    if company.team_of(plan, run.table) in run.table.teams:
        trip = replace(trip, who=company.enrolled(trip, plan, run.characters, run.table))
    agenda.add(run, run.now, [plan], period=DAY, by_its_verb=True, trip=trip)
    run.say(happened.JourneyPlanned(number=number, due=trip.leaves, names=names), RULE)
    run.then(Review(number))


def _check_pace(run: Run, plan: Journey, walkers: list[Character], done: float) -> None:
    game = ruleset(run)
    for walker in walkers:
        if company.usual_day(game, plan, [walker]) == 0:
            raise Refusal("journey-no-move", who=walker.name)
    a_day = company.usual_day(game, plan, walkers)
    if a_day and plan.distance and not plan.days and (plan.distance - done) / a_day > limits.JOURNEY_DAYS:
        raise Refusal("journey-too-slow", distance=plan.distance, a_day=a_day, limit=limits.JOURNEY_DAYS)


def _leave_other_journeys(run: Run, ids: set[str]) -> list[tuple[AgendaEntry, JourneyState]]:
    """A journey that takes all the travellers of another replaces it."""
    shared = [(entry, trip) for entry, trip in company.under_way(run.table) if not ids.isdisjoint(trip.who)]
    for entry, trip in shared:
        if all(member.dead or member.id in ids for member in company.members(trip, run.characters)):
            marching.wind_up(run, entry, plans.of(run.game, entry), handed_over=ids)
            run.say(happened.JourneyReplaced(entry.number), RULE)
        else:
            run.then(agenda.Rouse(entry.number))
    return shared


def _provide(run: Run, command: Journey, who: Who, names: list[str], number: int) -> tuple[str, ...]:
    """Set their sleep and their stock, and give the WHO of the plan: a team, made now if they need one."""
    word, *others = split_names(who)
    team = None
    if not others and not match_name(word, run.characters):
        team = PARTY if fold(word) in (PARTY, "groupe") else match_name(word, run.table.teams)
    given = {"food": command.food, "water": command.water}
    supplies = {need: plans.rations(count, len(names)) for need, count in given.items() if count is not None}
    if command.name is not None or (supplies and not team):
        name = command.name or f"Voyage {number}"
        teams.team(run, Team(name, tuple(names)))
        team = match_name(name, run.table.teams) or list(run.table.teams)[-1]
    if team and supplies:
        run.then(Stock(team, dict(supplies)))
    if command.sleep is not None:
        run.then(Set(tuple(names), {run.game.road.sleep: command.sleep}))
    return (team,) if team else tuple(names)


def _change(run: Run, entry: AgendaEntry, trip: JourneyState, command: Journey) -> None:
    before = plans.of(run.game, entry)
    plan, trip = plans.understood(run, command, before), marching.counted(trip, before, run.now)
    plans.check_whole(run, plan)
    present = company.present(entry.number, trip, run.characters, run.table)
    _check_pace(run, plan, company.marchers(trip, present), trip.done)
    if command.start is not None and write_hour(start := parse_time_of_day(command.start)) != before.start:
        leaves = next_at(start, run.now - 1) if run.now < trip.leaves else trip.leaves
        trip = replace(trip, start=start, leaves=leaves)
    if (plan.day, plan.night) != (before.day, before.night):
        trip = replace(trip, sky_until=0)
    names = [member.name for member in company.members(trip, run.characters) if not member.dead]
    who = _provide(run, command, before.who, names, entry.number)
    plan = replace(plan, who=who, start=write_hour(trip.start))
    agenda.put(run, replace(entry, commands=kept.store([plan]), trip=trip))
    run.say(happened.JourneyChanged(number=entry.number, lines=kept.store([command])), RULE)
    run.then(Review(entry.number))


def _by_journey(
    run: Run, who: Who, if_nobody: Refusal | None = None
) -> Iterator[tuple[AgendaEntry, JourneyState, list[Character]]]:
    """The journeys that these are on, each with its share of them. The story says who is on none."""
    numbers, named = company.journey_of(run.table), [run.characters[name] for name in run.living(who)]
    if not named:
        raise Refusal("is-dead", who=run.targets(who)[0])
    if strangers := [character.name for character in named if character.id not in numbers]:
        problem = Refusal("not-travelling", who=strangers[0])
        if len(strangers) == len(named):
            raise if_nobody or problem
        run.say(PassedOver(names=strangers, problem=problem.plain()), RULE)
    for entry, trip in company.under_way(run.table):
        if own := [character for character in named if numbers.get(character.id) == entry.number]:
            yield entry, trip, own


def check_halt(run: Run, command: Halt) -> None:
    if command.temperature is not None and not run.game.road.weather:
        raise unknown("temperature", "option", {})


def halt(run: Run, command: Halt) -> None:
    stay = Halted(command.sheltered or command.temperature is not None, command.temperature)
    for entry, trip, own in _by_journey(run, command.who):
        ids = tuple([character.id for character in own])
        # Whoever only stops where he is keeps a temperature that the GM has given him.
        moved = [id for id in ids if stay.sheltered or trip.halted.get(id, stay).sheltered]
        trip = replace(trip, halted=trip.halted | dict.fromkeys(ids, stay), moved=tuple(moved))
        _go_on(
            run,
            replace(entry, trip=trip),
            happened.TakeShelter if stay.sheltered else happened.StayBehind,
            own,
        )


def depart(run: Run, command: Depart) -> None:
    found = list(_by_journey(run, command.who))
    if not any(character.id in trip.halted for _, trip, own in found for character in own):
        raise Refusal("not-halted", who=found[0][2][0].name)
    for entry, trip, own in found:
        if leaving := [character for character in own if character.id in trip.halted]:
            ids = dict.fromkeys(character.id for character in leaving)
            halted = {id: stay for id, stay in trip.halted.items() if id not in ids}
            trip = replace(trip, halted=halted, moved=tuple(ids))
            _go_on(run, replace(entry, trip=trip), happened.Rejoin, leaving)


def _go_on(run: Run, entry: AgendaEntry, told: type[happened.OfTravellers], who: list[Character]) -> None:
    agenda.put(run, entry)
    run.say(told([character.name for character in who]), RULE)
    run.then(Review(entry.number))


def journey_verbs(road: Road) -> tuple[Verb, ...]:
    """With only the keys that mean something in the game."""
    degrees: dict[str, Any] = {"low": plans.COLDEST, "high": plans.HOTTEST}
    # Their own check refuses distances, in words that suit any unit.
    any_length: dict[str, Any] = {"low": -limits.DISTANCE, "high": 10**20}
    supply: dict[str, Any] = {"low": 0, "high": limits.AMOUNT, "read": plans.read_supply}
    paces = (arg("gait", "word", "gait"), flag("difficult", "difficult difficile"))
    weather = (
        key("day", "day jour", "number", read=plans.read_weather, **degrees),
        key("night", "night nuit", "number", read=plans.read_weather, **degrees),
    )
    shelter = (key("temperature", "temperature temperature", "number", read=plans.read_degrees, **degrees),)
    params = (
        WHO,
        *(paces[:1] if road.gaits else ()),
        key("distance", "distance distance", "number", read=plans.read_distance, **any_length),
        key("days", "days jours", "integer", low=1, high=limits.JOURNEY_DAYS),
        key("daily", "daily par-jour", "number", read=plans.read_daily, **any_length),
        key("hours", "hours marche heures", "duration"),
        key("start", "start depart", "word"),
        *(paces[1:] if road.gaits else ()),
        flag("carried", "carried portes porte"),
        *(weather if road.weather else ()),
        key("hazard", "hazard danger", "words", "hazard"),
        key("ambient", "ambient milieu", "words", "hazard"),
        *([key("sleep", "sleep sommeil", "duration")] if road.sleep else ()),
        key("name", "name nom", "word"),
        key("food", "food vivres", "number", **supply),
        key("water", "water eau", "number", **supply),
    )
    return (
        Verb(
            Journey,
            "voyage",
            params,
            journey,
            check=check,
            recur=marching.review,
            cancelled=marching.wind_up,
            tasks={
                Review: review,
                travellers.Obey: travellers.obey,
                travellers.BearAgain: travellers.bear_again,
            },
            kept_in=("scene",),
        ),
        Verb(
            Halt,
            "halte",
            (WHO, flag("sheltered", "sheltered abri"), *(shelter if road.weather else ())),
            halt,
            check=check_halt,
        ),
        Verb(Depart, "repars", (WHO,), depart),
    )
