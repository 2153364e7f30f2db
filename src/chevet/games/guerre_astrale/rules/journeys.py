"""A journey: entries of the agenda for the day's march, the weather and the sleep, which end together."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from chevet.core.model.commands import Command, Set, Team
from chevet.core.model.plans import AgendaEntry
from chevet.core.model.state import AnyCharacter, World
from chevet.core.model.who import PARTY, match_name, named_by, split_names
from chevet.core.notation.clock import DAWN, DAY, DUSK, TURN, next_at, parse_seconds, time_of_day, write_hour
from chevet.core.notation.numbers import tidy
from chevet.core.notation.text import fold
from chevet.core.notation.when import parse_time_of_day
from chevet.core.play import agenda, kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.seam.portraits import Progress
from chevet.core.verbs import fields, teams
from chevet.effects.model.commands import Stock
from chevet.games.guerre_astrale.commands import Journey, Move, Rest
from chevet.games.guerre_astrale.rules import happened, marching, movement, rest
from chevet.games.guerre_astrale.rules.sheet import March, Row, Sheet

RULE = "ruling:journeys"
# The keys of the entry's memory that are no character's id. Each id has `travelled` as it stood at the start.
_DAYS, _DONE = ",days", ",done"
# Before an id: his temperature as it was before the journey set it.
_AT_HOME = ",temperature,"


def _row(game: Game[Sheet], command: Journey) -> Row:
    return movement.ROWS[False, game.pick(command.gait, movement.GAITS, "gait"), command.difficult]


def _sleep(run: Run, command: Journey) -> int | None:
    return None if command.sleep is None else fields.parse_fields(run.game, {"sleep": command.sleep})["sleep"]


def check(run: Run, command: Journey) -> None:
    gait, seconds = run.game.pick(command.gait, movement.GAITS, "gait"), parse_seconds(command.hours)
    if gait == marching.SPRINT:
        raise Refusal("journey-sprint")
    if gait == "hate" and seconds > movement.LONGEST_HASTE:
        raise Refusal("haste-too-long")
    if not seconds or seconds + (_sleep(run, command) or 0) > DAY:
        raise Refusal("journey-hours")
    if not command.distance and command.days is None:
        raise Refusal("journey-end")
    if command.start is not None:
        parse_time_of_day(command.start)


def _daily(run: Run, hour: int, command: Command, lead: int) -> None:
    agenda.add(run, next_at(hour, run.now), [command], period=DAY, lead=lead)


def begin(run: Run, command: Journey) -> None:
    names, lead = run.living(command.who), run.table.entries + 1
    if still := next(
        (n for n in names if not run.characters[n].ask(marching.pace_of, _row(run.game, command))), None
    ):
        raise Refusal("journey-no-move", who=still)
    command, at_home = _with_team(run, command, lead), _temperatures_at_home(run, names)
    for left in _leave_other_journeys(run, names):
        if command.day is None and command.night is None:  # scouts are under the same sky
            command = replace(command, day=left.day, night=left.night)
    who, start = (
        command.who,
        time_of_day(run.now) if command.start is None else parse_time_of_day(command.start),
    )
    plan = replace(command, start=write_hour(start), name=None, food=None, water=None)
    memory = at_home if _weather(plan) else {}
    entry = agenda.add(
        run, next_at(start, run.now - 1), [plan], period=DAY, by_its_verb=True, lead=lead, memory=memory
    )
    run.say(happened.JourneyPlanned(number=lead, due=entry.due, names=names), RULE)
    is_day = DAWN <= time_of_day(run.now) < DUSK
    for hour, temperature in ((DAWN, command.day), (DUSK, command.night)):
        # With one temperature given, it holds day and night.
        temperature = (
            (command.day if command.night is None else command.night) if temperature is None else temperature
        )
        if temperature is not None:
            weather = Set(who, {"temperature": tidy(temperature)})
            _daily(run, hour, weather, lead)
            if is_day == (hour == DAWN):
                run.then(weather)
    if (sleep := _sleep(run, command)) is not None:
        seconds = parse_seconds(command.hours)
        bedtime = (DAWN - sleep - start) % DAY
        lost = max(0, min(seconds, bedtime + sleep) - bedtime) + max(0, min(seconds, bedtime + sleep - DAY))
        if lost and not rest.is_long(sleep - lost, 0):
            # The march spoils the night, so they sleep when it is over.
            _daily(run, (start + seconds) % DAY, Rest(who, sleep=command.sleep, meanwhile=True), lead)
        run.then(Set(who, {"sleep": command.sleep or ""}))
    if entry.due == run.now:
        agenda.keep(run, (replace(e, due=e.due + DAY) if e.number == lead else e for e in run.table.agenda))
        run.then(agenda.PlayEntry(entry))


def _with_team(run: Run, command: Journey, number: int) -> Journey:
    """The journey of a team, made now if it has to carry a name or a stock."""
    words = split_names(command.who)
    supplies = {
        need: count for need, count in (("food", command.food), ("water", command.water)) if count is not None
    }
    is_team = (
        len(words) == 1
        and not match_name(words[0], run.characters)
        and (match_name(words[0], run.table.teams) or fold(words[0]) in (PARTY, "groupe"))
    )
    if command.name is not None or (supplies and not is_team):
        words = [command.name or f"Voyage {number}"]
        teams.team(run, Team(words[0], command.who))
    elif not is_team:
        # Those who set out, and not whoever is wounded or is added on the way.
        words = run.living(command.who)
    if supplies:
        run.then(Stock(words[0], dict(supplies)))
    return replace(command, who=tuple(words))


def _journeys(run: Run) -> list[tuple[AgendaEntry, Journey]]:
    leads = [entry for entry in run.table.agenda if entry.lead == entry.number]
    return [
        (entry, plan)
        for entry in leads
        for plan in kept.load(run.game, entry.commands)
        if isinstance(plan, Journey)
    ]


def _leave_other_journeys(run: Run, names: list[str]) -> list[Journey]:
    ids = {run.characters[name].id for name in names}
    shared = [
        (e, plan)
        for e, plan in _journeys(run)
        if not set(names).isdisjoint(named_by(plan.who, run.characters, run.table))
    ]
    for entry, plan in shared:
        if {
            name for name in named_by(plan.who, run.characters, run.table) if not run.characters[name].dead
        } <= set(names):
            agenda.drop(run, entry)
            run.say(happened.JourneyReplaced(entry.number), RULE)
        else:
            memory = {key: value for key, value in entry.memory.items() if key not in ids}
            agenda.remember(run, entry.number, memory | {_DONE: _covered(entry, run.characters)})
    return [plan for _, plan in shared]


def _weather(plan: Journey) -> set[float]:
    return {temperature for temperature in (plan.day, plan.night) if temperature is not None}


def _temperature(character: AnyCharacter) -> float:
    temperature: float = character.sheet.temperature
    return temperature


def _temperatures_at_home(run: Run, names: list[str]) -> dict[str, float]:
    """Someone who is already on a journey has his from before that one."""
    known = {key: value for entry, _ in _journeys(run) for key, value in entry.memory.items()}
    walkers = {_AT_HOME + run.characters[name].id: run.characters[name] for name in names}
    return {key: known[key] if key in known else walker.ask(_temperature) for key, walker in walkers.items()}


def _leave_the_weather(run: Run, entry: AgendaEntry, plan: Journey) -> None:
    """Not for someone whom another journey keeps under its sky, or whose temperature the GM has set since."""
    outdoors = {
        name
        for _, other in _journeys(run)
        if _weather(other)
        for name in named_by(other.who, run.characters, run.table)
    }
    travellers = named_by(plan.who, run.characters, run.table)
    for name, character in run.characters.items():
        at_home = entry.memory.get(
            _AT_HOME + character.id, Sheet().temperature if name in travellers else None
        )
        if at_home is None or name in outdoors:
            continue
        if character.ask(_temperature) in _weather(plan) - {at_home}:
            run.then(Set((name,), {"temperature": tidy(at_home)}))


def _covered(entry: AgendaEntry, characters: Mapping[str, AnyCharacter]) -> int | float:
    memory = entry.memory
    each = (c.ask(marching.travelled) - memory[c.id] for c in characters.values() if c.id in memory)
    return tidy(max([memory.get(_DONE, 0), *each]))


def march(run: Run, entry: AgendaEntry, command: Journey) -> None:
    """Begin the day's march."""
    names = split_names(command.who)
    walkers, covered = [run.characters[name] for name in names], _covered(entry, run.characters)
    seconds, pace = (
        parse_seconds(command.hours),
        min(c.ask(marching.pace_of, _row(run.game, command)) for c in walkers),
    )
    if command.distance and pace:
        seconds = max(1, min(seconds, math.ceil((command.distance - covered) * TURN / pace)))
    memory = {walker.id: tidy(walker.ask(marching.travelled) - covered) for walker in walkers}
    memory |= {key: value for key, value in entry.memory.items() if key.startswith(_AT_HOME)}
    agenda.remember(run, entry.number, memory | {_DONE: covered, _DAYS: entry.memory.get(_DAYS, 0) + 1})
    leg = Move(
        tuple(names), command.gait, command.difficult, duration=f"{seconds}s", together=True, meanwhile=True
    )
    movement.move(run, leg, of_journey=True)


def _is_on_a_leg(walker: AnyCharacter) -> bool:
    return any(type(effect) is March and effect.of_journey for effect in walker.effects)


def end_leg(run: Run, task: marching.EndLeg) -> None:
    for entry, plan in _journeys(run):
        walkers = [character for character in run.characters.values() if character.id in entry.memory]
        if any(walker.ask(_is_on_a_leg) for walker in walkers):
            continue
        covered, days = _covered(entry, run.characters), int(entry.memory.get(_DAYS, 0))
        if covered >= (plan.distance or math.inf) or days >= (plan.days or math.inf):
            agenda.drop(run, entry)
            names = [walker.name for walker in walkers]
            run.say(
                happened.JourneyEnded(
                    names=names, distance=tidy(min(covered, plan.distance or covered)), days=days
                ),
                RULE,
            )
            _leave_the_weather(run, entry, plan)
            run.stop("arrival")


def give_up(run: Run, entry: AgendaEntry, plan: Journey) -> None:
    for name, character in run.characters.items():
        if character.id in entry.memory and character.ask(_is_on_a_leg):
            run.then(marching.FallOut(name), name)
    _leave_the_weather(run, entry, plan)


def progress(game: Game[Sheet], entry: AgendaEntry, world: World) -> Progress | None:
    plan = next((plan for plan in kept.load(game, entry.commands) if isinstance(plan, Journey)), None)
    if plan is None:
        return None
    characters = {character.name: character for character in world.characters}
    who = agenda.present(entry, plan.who, characters, world.table)
    pace = min((marching.pace_of(characters[name], _row(game, plan)) for name in who), default=0)
    seconds, covered = parse_seconds(plan.hours), _covered(entry, characters)
    a_day, days = tidy(pace * seconds / TURN), int(entry.memory.get(_DAYS, 0))
    is_marching = any(_is_on_a_leg(characters[name]) for name in who)
    today = max(0, entry.due - DAY + seconds - world.now) if is_marching else 0

    def time_to_march(marched: int) -> int:
        if marched <= today:
            return max(1, marched)
        whole_days, last = divmod(marched - today - 1, seconds)
        return entry.due - world.now + whole_days * DAY + last + 1

    ends = [today + (plan.days - days) * seconds] if plan.days else []
    if plan.distance and pace:
        ends.append(math.ceil((plan.distance - covered) * TURN / pace))
    left = time_to_march(min(ends)) if ends else None
    return Progress(who, covered, plan.distance and tidy(plan.distance), a_day, days, plan.days, left)
