"""The rule: they walk between `start` and `start` + `hours`, whenever all of them can.

A journey is one entry of the agenda. It is due at its next dawn, dusk, start, end or arrival, and at once
when a traveller changes. Each time, `review` counts what is past and works out afresh what holds from now.
"""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.plans import AgendaEntry, JourneyState, Log
from chevet.core.model.state import Character
from chevet.core.model.who import split_names
from chevet.core.notation.clock import DAWN, DAY, DUSK, next_at, time_of_day
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.numbers import tidy
from chevet.core.play import agenda
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import ruleset
from chevet.journeys import company, happened
from chevet.journeys import plan as plans
from chevet.journeys.commands import Journey
from chevet.journeys.travellers import ORDERED, UNFORESEEN, Leg, Obey, Orders

RULE = "ruling:journeys"
# What they do within the day's hours. Outside them it is "".
MARCHING, WAITING, HALTED = "marching", "waiting", "halted"
HELD_UP = "held-up"


def counted(trip: JourneyState, plan: Journey, now: int) -> JourneyState:
    """Add the time and the distance since the last review."""
    seconds = now - trip.since
    if not seconds or not trip.doing:
        return replace(trip, since=now)
    done, log = trip.done, trip.log
    if trip.doing == MARCHING:
        done = round(min(plan.distance or limits.DISTANCE, done + trip.speed * seconds), 9)
        trip = replace(trip, days=trip.days + (not trip.is_counted), is_counted=True)
    if log:
        why = log.why or trip.doing
        log = replace(log, spent=log.spent | {why: log.spent.get(why, 0) + seconds})
    return replace(trip, since=now, done=done, log=log)


def metres(distance: float) -> int | float:
    return tidy(round(distance, 3))


def review(run: Run, entry: AgendaEntry, plan: Journey) -> None:
    assert entry.trip
    trip = _enrol(run, entry.number, counted(entry.trip, plan, run.now), plan)
    present = company.present(entry.number, trip, run.characters, run.table)
    walkers, marched = company.marchers(trip, present), plans.seconds(plan)
    if all(member.dead for member in company.members(trip, run.characters)):
        wind_up(run, replace(entry, trip=trip), plan)
        run.say(happened.JourneyDeserted(entry.number), RULE)
        return
    began = plans.hours_began(trip, marched, run.now)
    is_new_day = began is not None and began >= trip.hours_end
    is_day_over = bool(trip.doing) and (began is None or is_new_day)
    if _has_arrived(trip, plan, began is None or is_new_day):
        _arrive(run, replace(entry, trip=trip), plan, present)
        return
    if is_day_over:
        _tell_the_day(run, entry.number, trip, walkers or present)
        trip = replace(trip, doing="", speed=0, log=None)
    trip = _update_weather(run, trip, plan, present)
    if began is not None:
        trip = replace(trip, hours_end=began + marched, is_counted=trip.is_counted and not is_new_day)
        trip = _walk_or_wait(run, entry.number, trip, plan, present)
    camp = (trip.start, marched) if is_day_over and plan.sleep and not plan.carried else None
    _give_orders(run, entry.number, trip, plan, present, is_new_day=is_new_day, camp=camp)
    _schedule_review(run, entry, trip, plan)
    if is_new_day and run.work > limits.STEPS / 20:
        _refuse_if_too_long(run, trip, plan, len(present))


def _enrol(run: Run, number: int, trip: JourneyState, plan: Journey) -> JourneyState:
    ids = company.enrolled(trip, plan, run.characters, run.table)
    if ids == trip.who:
        return trip
    before, now = set(trip.who), set(ids)
    leaving = [c for c in company.present(number, trip, run.characters, run.table) if c.id not in now]
    if joining := [c.name for c in run.characters.values() if c.id in now and c.id not in before]:
        run.say(happened.JoinJourney(joining), RULE)
    if leaving:
        run.say(happened.LeaveJourney([character.name for character in leaving]), RULE)
    _release(run, number, leaving)
    rouse_others(run, number, now - before)
    return replace(trip, who=ids, halted={id: shelter for id, shelter in trip.halted.items() if id in now})


def rouse_others(run: Run, number: int, ids: set[str]) -> None:
    """Have the other journeys of these travellers reviewed, since they have just left or rejoined them."""
    for entry, trip in company.under_way(run.table):
        if entry.number != number and not ids.isdisjoint(trip.who):
            run.then(agenda.Rouse(entry.number))


def _release(run: Run, number: int, characters: Sequence[Character]) -> None:
    others = {id for entry, trip in company.under_way(run.table) if entry.number != number for id in trip.who}
    for character in characters:
        if character.id not in others:
            run.then(Obey(character.name, None), character.name)
    rouse_others(run, number, {character.id for character in characters})


def _has_arrived(trip: JourneyState, plan: Journey, is_day_over: bool) -> bool:
    if plan.distance and not plans.time_to_cover(plan.distance - trip.done, trip.speed or 1):
        return True
    return is_day_over and plan.days is not None and trip.days >= plan.days


def wind_up(run: Run, entry: AgendaEntry, plan: Journey, handed_over: Container[str] = ()) -> None:
    """End a journey, for any reason: tell the day's march, and free its travellers from their orders."""
    assert entry.trip
    trip = counted(entry.trip, plan, run.now)
    present = company.present(entry.number, trip, run.characters, run.table)
    _tell_the_day(run, entry.number, trip, company.marchers(trip, present) or present)
    agenda.drop(run, entry)
    _release(run, entry.number, [character for character in present if character.id not in handed_over])


def _arrive(run: Run, entry: AgendaEntry, plan: Journey, present: Sequence[Character]) -> None:
    assert entry.trip
    trip = entry.trip
    wind_up(run, entry, plan)
    living = [character for character in present if not character.dead]
    names = [character.name for character in company.marchers(trip, living) or living]
    seen, arrived, distance = run.on_stage(names), set(names), metres(trip.done)
    kind = happened.JourneyEnded if not seen else happened.Arrived if distance else happened.ArrivedAfter
    run.say(kind(names=seen or names, distance=distance, days=trip.days), RULE)
    if behind := [character.name for character in living if character.name not in arrived]:
        run.say(happened.NeverArrived(behind), RULE)
    run.stop("arrival")


def _tell_the_day(run: Run, number: int, trip: JourneyState, walkers: Sequence[Character]) -> None:
    if not (trip.log and trip.log.spent):
        return
    log, distance = trip.log, metres(trip.done - trip.log.done)
    seconds = log.spent.get(MARCHING, 0)
    kind = happened.MarchedNot if not seconds else happened.MarchedFar if distance else happened.MarchedLong
    lost = [
        [f"journey.lost.{why}", {"seconds": spent}] for why, spent in log.spent.items() if why != MARCHING
    ]
    names = _names(walkers) if company.under_way(run.table)[1:] else []
    run.say(kind(number, names, log.began, trip.days, 1, distance, seconds, lost), RULE)


def _names(characters: Sequence[Character]) -> list[str]:
    return [character.name for character in characters]


def _update_weather(
    run: Run, trip: JourneyState, plan: Journey, present: Sequence[Character]
) -> JourneyState:
    if not plans.has_weather(plan):
        return replace(trip, sky=None, sky_until=0)
    if run.now < trip.sky_until:
        return trip
    is_day = DAWN <= time_of_day(run.now) < DUSK
    sky = plan.day if is_day else plan.night
    if isinstance(sky, str):
        dice, sky = sky, run.total(parse_amount(sky), "weather")
        run.say(
            happened.Weather(
                names=_names(present) if company.under_way(run.table)[1:] else [], temperature=sky, dice=dice
            ),
            RULE,
        )
    return replace(trip, sky=sky, sky_until=next_at(DUSK if is_day else DAWN, run.now))


def _walk_or_wait(
    run: Run, number: int, trip: JourneyState, plan: Journey, present: Sequence[Character]
) -> JourneyState:
    game, walkers = ruleset(run), company.marchers(trip, present)
    hindered: dict[str, list[Character]] = {}
    paces = []
    for walker, hindrance, pace in company.fitnesses(game, plan, walkers):
        paces.append(pace)
        if hindrance:
            hindered.setdefault(hindrance, []).append(walker)
            if not run.telling:
                break
    doing = HALTED if not walkers else WAITING if hindered else MARCHING
    # A prognosis counts distance only if it ends the journey: each distance would be one more future.
    a_day = company.a_day(game, plan, paces) if doing == MARCHING and (run.telling or plan.distance) else None
    after = replace(trip, doing=doing, speed=(a_day or 0) / plans.seconds(plan))
    if not run.telling:
        return after
    why = next((why for why in (*ORDERED, *UNFORESEEN) if why in hindered), "")
    if not walkers:
        why = HALTED if any(not character.dead for character in present) else "away"
    log = trip.log or Log(run.now, trip.done)
    awaited = hindered.get(why, [])
    after = replace(after, log=replace(log, why=why, awaited=tuple([walker.id for walker in awaited])))
    if why in UNFORESEEN and (why != log.why or not {w.id for w in awaited} <= set(log.awaited)):
        run.say(happened.MarchHeldUp(why=why, names=_names(awaited)), RULE)
        for walker in awaited if log.why not in UNFORESEEN else ():
            run.stop(HELD_UP, walker.name, number=number, cause=why)
    elif why and why != log.why:
        run.say(happened.MarchWaits(why=why, names=_names(awaited)), RULE)
    return _tell_the_march(run, trip, after, plan, walkers) if doing == MARCHING else after


def _tell_the_march(
    run: Run, was: JourneyState, trip: JourneyState, plan: Journey, walkers: Sequence[Character]
) -> JourneyState:
    names = _names(walkers)
    if not trip.has_left:
        if seen := run.on_stage(names):
            run.say(happened.SetOut(seen), RULE)
    elif was.doing in (WAITING, HALTED):
        run.say(happened.MarchGoesOn(names), RULE)
    elif was.doing and trip.speed and was.speed != trip.speed:
        run.say(happened.MarchPace(names=names, a_day=metres(trip.speed * plans.seconds(plan))), RULE)
    return replace(trip, has_left=True)


def _orders(run: Run, number: int, trip: JourneyState, plan: Journey) -> tuple[Orders, Orders]:
    """The orders for someone who stays behind in the open, and the orders for the others."""
    hazards = [*split_names(plan.ambient or ()), *split_names(plan.hazard or () if trip.doing else ())]
    outdoors = {"has_weather": plans.has_weather(plan), "temperature": trip.sky, "hazards": tuple(hazards)}
    behind = replace(Orders(number), **outdoors)
    if not trip.doing or plan.carried:
        return behind, behind
    marching = company.marching_orders(ruleset(run), number, plan)
    return behind, replace(marching, walking=trip.doing == MARCHING, **outdoors)


def _give_orders(
    run: Run,
    number: int,
    trip: JourneyState,
    plan: Journey,
    present: Sequence[Character],
    *,
    is_new_day: bool,
    camp: tuple[int, int] | None,
) -> None:
    behind, marching = _orders(run, number, trip, plan)
    left = (plan.distance or limits.DISTANCE) - trip.done
    leg = Leg(run.now, trip.speed, left) if trip.speed and run.telling else None
    for character in present:
        name, halt = character.name, trip.halted.get(character.id)
        afresh = character.id in trip.moved
        if character.dead:
            task = Obey(name, Orders(number), afresh=True)
        elif halt is None:
            task = Obey(name, marching, afresh or is_new_day, leg, camp)
        elif halt.sheltered:
            is_heated = behind.has_weather or halt.temperature is not None
            task = Obey(name, Orders(number, has_weather=is_heated, temperature=halt.temperature), afresh)
        else:
            task = Obey(name, behind, afresh)
        run.then(task, name)


def _schedule_review(run: Run, entry: AgendaEntry, trip: JourneyState, plan: Journey) -> None:
    moments = [trip.hours_end if trip.doing else plans.next_start(trip, run.now)]
    if trip.sky_until:
        moments.append(trip.sky_until)
    if plan.distance and trip.speed:
        moments.append(run.now + max(1, plans.time_to_cover(plan.distance - trip.done, trip.speed)))
    agenda.put(run, replace(entry, due=min(moments), trip=replace(trip, moved=())))


def _refuse_if_too_long(run: Run, trip: JourneyState, plan: Journey, count: int) -> None:
    """Once it is plain that no stop is near, a skip that could not be finished is refused at once."""
    end = plans.arrival(trip, plan, trip.speed * plans.seconds(plan) or None, run.now) or run.until
    # Each is given his orders at least twice a day, and twice more if there is weather.
    a_day = count * (4 if plans.has_weather(plan) else 2)
    if run.work + a_day * (min(end, run.until) - run.now) / DAY > limits.STEPS:
        raise Refusal("journey-too-heavy", count=count)
