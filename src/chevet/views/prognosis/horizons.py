"""How far to look when the GM has not said."""

import math
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.model.state import Character, World
from chevet.core.notation.clock import DAY, HOUR, MINUTE, YEAR, parse_seconds, parse_span
from chevet.core.play.chance import LoadedDice, TableDice
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.core.refusal import Refusal
from chevet.effects.model.course import INCUBATING, courses
from chevet.effects.model.definition import THE_END, TOXINS, Adjust, Damage, Definition, Go, Step, walk
from chevet.effects.ruleset import Ruleset
from chevet.journeys.progress import progress

_ROUND_HORIZONS = (2 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY, 60 * DAY, YEAR)
_USUAL_HORIZON = 30 * DAY
_WEATHER_HORIZON = 3 * DAY
_AGENDA_HORIZON = 14 * DAY
_TICKS_TO_FOLLOW = 12
_REHEARSALS = 10


def sensible_horizon(game: Ruleset, world: World, party: Sequence[Character]) -> int:
    """Long enough to see through their journey, or the most pressing trouble of each and the agenda."""
    names = {character.name for character in party}
    if left := [
        one.seconds_left or YEAR
        for one in progress(game, world)
        if names.intersection(one.who) and one.status != "halted"
    ]:
        return min(YEAR, math.ceil(max(left) / DAY) * DAY)
    needs = [min(troubles) for character in party if (troubles := _troubles(game, world, character))]
    if len(party) > 1 or not needs or min(needs) >= DAY:
        repeating = [entry for entry in world.table.agenda if entry.period]
        needs += [_AGENDA_HORIZON if entry.last is None else entry.last - world.now for entry in repeating]
    if len(party) > 1 and any(character.body.wounds for character in party) and _WEATHER_HORIZON not in needs:
        needs.append(_USUAL_HORIZON)
    need = max(needs, default=_USUAL_HORIZON)
    return next((horizon for horizon in _ROUND_HORIZONS if horizon >= need), YEAR)


def aftermath(game: Ruleset, world: World, command: Command, ids: Container[str]) -> int:
    """Long enough to see through all that a command may bring on these characters, by a few rehearsals."""
    seconds, quiet = MINUTE, replace(world, table=replace(world.table, queue=()), pending=None)
    before = {c.id: _troubles(game, world, c) for c in world.characters if c.id in ids}
    for seed, dice in enumerate([LoadedDice(highest=False), LoadedDice(highest=True), *[None] * _REHEARSALS]):
        run = Run(game, replace(quiet, seed=seed), dice or TableDice(automatic=True), [Task(command)])
        with suppress(Refusal):  # the prognosis will say why
            while run.tasks:
                run.step(handle)
        after = run.world()
        troubles = [
            t
            for c in after.characters
            if c.id in ids
            for t in _troubles(game, after, c)
            if t not in before[c.id]
        ]
        planned = [e for e in after.table.agenda if e.number > world.table.entries and e.commands]
        troubles += [_AGENDA_HORIZON if entry.period else entry.due - after.now + MINUTE for entry in planned]
        seconds = max(seconds, after.now - world.now + max(troubles, default=0))
    return next((horizon for horizon in (MINUTE, *_ROUND_HORIZONS) if horizon >= seconds), YEAR)


def _exposures(game: Ruleset, world: World, character: Character) -> Iterator[int]:
    """How long to follow each harm that comes from outside: hazards, weather, flames, bleeding."""
    rules = game.rules(world.table)
    if any(game.timings[type(effect)].coming == "weather" for effect in character.effects):
        yield _WEATHER_HORIZON
    for course in courses(character, "hazard"):
        ordeal = course.definition.ordeal
        yield parse_seconds(ordeal) if ordeal else _course_length(course.definition)
    for course in courses(character, "condition", "effect"):
        for _, trigger in course.triggers(None, rules):
            if trigger.every and any(_wears_down(game, step) for step in walk(trigger.steps)):
                yield _TICKS_TO_FOLLOW * _longest(trigger.every)


def _wears_down(game: Ruleset, step: Step) -> bool:
    if isinstance(step, Adjust):
        return step.stat in game.burdens or str(step.amount).startswith("-")
    return isinstance(step, Damage)


def _longest(text: str) -> int:
    span = parse_span(text)
    return span.amount.highest * span.unit


def _troubles(game: Ruleset, world: World, character: Character) -> list[int]:
    needs = list(_exposures(game, world, character))
    for course in courses(character, *TOXINS):
        waits = [timer.due - world.now for timer in character.timers if timer.slot == course.slot]
        incubation = max(waits, default=0) if course.phase == INCUBATING else 0
        needs.append(incubation + _course_length(course.definition))
    return needs


def longest_course(definition: Definition) -> int | None:
    """None if it may go on for ever."""
    steps = [step for phase in definition.phases for t in phase.triggers for step in walk(t.steps)]
    goes_straight = not any(isinstance(step, Go) for step in steps)
    if goes_straight and all(phase.duration and phase.then in (None, THE_END) for phase in definition.phases):
        return _course_length(definition)
    return None


def _course_length(definition: Definition) -> int:
    def open_ended(periods: list[int]) -> int:
        return _TICKS_TO_FOLLOW * min(periods) if periods else _USUAL_HORIZON

    return sum(
        _longest(phase.duration)
        if phase.duration
        else open_ended([_longest(trigger.every) for trigger in phase.triggers if trigger.every])
        for phase in definition.phases
    )
