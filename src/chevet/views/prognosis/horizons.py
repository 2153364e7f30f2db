"""How far to look when the GM has not said."""

import math
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.model.state import AnyCharacter, Hazard, World
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, YEAR, parse_seconds, parse_span
from chevet.core.play.chance import LoadedDice, TableDice
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.core.refusal import Refusal
from chevet.effects.model.definition import INCUBATING, THE_END, Affliction, Definition, Go, walk
from chevet.effects.model.traits import GivenEffect
from chevet.effects.play.standing import period_of
from chevet.effects.ruleset import Ruleset
from chevet.journeys.progress import progress

_ROUND_HORIZONS = (2 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY, 60 * DAY, YEAR)
_USUAL_HORIZON = 30 * DAY
_WEATHER_HORIZON = 3 * DAY
_AGENDA_HORIZON = 14 * DAY
_TICKS_TO_FOLLOW = 12
_REHEARSALS = 10


def sensible_horizon(game: Ruleset[Any], world: World, party: Sequence[AnyCharacter]) -> int:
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


def aftermath(game: Ruleset[Any], world: World, command: Command, ids: Container[str]) -> int:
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


def _exposures(game: Ruleset[Any], world: World, character: AnyCharacter) -> Iterator[int]:
    """How long to follow each harm that comes from outside: hazards, weather, flames, bleeding."""
    rules = game.rules(world.table)
    for effect in character.effects:
        timers = [timer for timer in character.timers + character.turn_timers if timer[2] == effect.slot]
        kinds = {game.foresee(character, effect, timer, rules) for timer in timers}
        if isinstance(effect, Hazard):
            yield parse_seconds(game.hazards[effect.id])
        elif "weather" in kinds:
            yield _WEATHER_HORIZON
        elif isinstance(effect, GivenEffect):
            yield from (
                _TICKS_TO_FOLLOW * period_of(item.every)
                for item in effect.recurring
                if item.sign < 0 or item.to == "fatigue"
            )
        elif "tick" in kinds and not isinstance(effect, Affliction):
            yield _TICKS_TO_FOLLOW * TURN


def _troubles(game: Ruleset[Any], world: World, character: AnyCharacter) -> list[int]:
    needs = list(_exposures(game, world, character))
    for effect in character.effects:
        if isinstance(effect, Affliction):
            waits = [timer[0] - world.now for timer in character.timers if timer[2] == effect.slot]
            incubation = max(waits, default=0) if effect.phase == INCUBATING else 0
            needs.append(incubation + _course_length(effect.entry.value))
    return needs


def longest_course(definition: Definition) -> int | None:
    """None if it may go on for ever."""
    steps = [step for phase in definition.phases for t in phase.triggers for step in walk(t.steps)]
    goes_straight = not any(isinstance(step, Go) for step in steps)
    if goes_straight and all(phase.duration and phase.then in (None, THE_END) for phase in definition.phases):
        return _course_length(definition)
    return None


def _course_length(definition: Definition) -> int:
    def longest(text: str) -> int:
        span = parse_span(text)
        return span.amount.highest * span.unit

    def open_ended(periods: list[int]) -> int:
        return _TICKS_TO_FOLLOW * min(periods) if periods else _USUAL_HORIZON

    return sum(
        longest(phase.duration)
        if phase.duration
        else open_ended([longest(trigger.every) for trigger in phase.triggers if trigger.every])
        for phase in definition.phases
    )
