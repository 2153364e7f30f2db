"""Rest: the 20-minute blocks, the Repos Long, and the nightly routine."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Body, Wound
from chevet.core.model.commands import Command
from chevet.core.model.events import Term, amount_term
from chevet.core.model.state import DAILY, END, EXPIRY, RECOVERY, TICK, Bearer, Character, Condition
from chevet.core.notation.clock import DAWN, DAY, HOUR, MINUTE
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.numbers import halve
from chevet.core.seam.actor import Actor, seconds_left
from chevet.effects.play.dying import is_dying
from chevet.games.guerre_astrale.rules import fatigue, happened
from chevet.games.guerre_astrale.rules.damage import HOST
from chevet.games.guerre_astrale.rules.exposure import LOSSES
from chevet.games.guerre_astrale.rules.sheet import (
    Blocks,
    Exposure,
    March,
    Rest,
    Routine,
    Sheet,
    number_terms,
)
from chevet.journeys.travellers import is_walking

BLOCK = 20 * MINUTE
LEAST_SLEEP, LEAST_REST = 5 * HOUR, 6 * HOUR
# The routine's timers.
BEDTIME, MORNING = 1, 2
_RULE = "book:rest"


def is_long(sleep: int, idle: int) -> bool:
    return sleep >= LEAST_SLEEP and sleep + idle >= LEAST_REST


class LieDown(Command, frozen=True, tag="lie-down"):
    name: str
    sleep: int
    idle: int
    meanwhile: bool


def begin(actor: Actor[Sheet], task: LieDown) -> None:
    seconds = task.sleep + task.idle
    resting = actor.add(Rest(id="rest", long=is_long(task.sleep, task.idle), meanwhile=task.meanwhile))
    actor.schedule(resting, END, seconds, RECOVERY)
    actor.say((happened.RestsLong if resting.long else happened.Rests)(seconds), _RULE)
    follow_rests(actor)


def break_off(actor: Actor[Sheet]) -> None:
    """A rest that does not reach its end heals nothing, so it no longer covers the night."""
    if resting := actor.find(Rest):
        actor.drop(resting)
        follow_rests(actor)
        heal_night_owed(actor)


def rest_ends(actor: Actor[Sheet], resting: Rest, tags: list[int]) -> None:
    actor.drop(resting)
    if resting.long:
        _long_rest(actor)
        # Its healing stands for one night of the routine: the last that it covered, or else the present one.
        if actor.sheet.night_owed:
            actor.update(night_owed=False)
        elif routine := actor.find(Routine):
            actor.edit(routine, heals=False, lost=routine.lost if routine.asleep else 0)
    if resting.meanwhile:
        actor.halt("wakes" if resting.long else "news")
    follow_rests(actor)


def set_routine(actor: Actor[Sheet], sleep: int) -> None:
    if sleep == actor.sheet.sleep:
        return
    old, left = actor.find(Routine), actor.until_hour(DAWN)
    is_lost = old is not None and old.asleep and not old.heals
    tonight = min(left, sleep) + (_slept(old, actor.sheet.sleep, left) if old and not is_lost else 0)
    heals = is_long(tonight, 0) and not is_lost
    actor.update(sleep=sleep)
    if old:
        actor.drop(old)
    if sleep or heals:
        routine = actor.add(Routine(id="routine", asleep=left <= sleep, heals=heals, lost=sleep - tonight))
        actor.schedule_at(routine, MORNING, DAWN, RECOVERY)
        if sleep:
            actor.schedule_at(routine, BEDTIME, (DAWN - sleep) % DAY, EXPIRY)
    follow_rests(actor)


def _slept(routine: Routine, sleep: int, to_morning: int) -> int:
    """The seconds of tonight that he has slept so far."""
    to_come = 0 if routine.marching else min(sleep, to_morning)
    return sleep - routine.lost - to_come


def routine_turns(actor: Actor[Sheet], routine: Routine, tags: list[int]) -> None:
    # Bedtime comes last in its instant, so that a rest which ends then has covered none of the night.
    actor.schedule(routine, tags[0], DAY, EXPIRY if tags[0] == BEDTIME else RECOVERY, DAILY)
    is_slept = is_long(actor.sheet.sleep - routine.lost, 0)
    if tags[0] == BEDTIME:
        actor.edit(routine, asleep=True, heals=is_slept)
    else:
        is_covered = _ends_long_rest_today(actor)
        spoilt = routine.spoilt or (actor.telling and routine.heals and not (is_slept or is_covered))
        actor.edit(routine, asleep=False, heals=False, marching=False, lost=0, spoilt=spoilt)
        if not actor.sheet.sleep:
            actor.drop(routine)
        if routine.heals and is_slept and (is_covered or actor.fighting):
            actor.update(night_owed=True)
        elif routine.heals and is_slept:
            _long_rest(actor)
    follow_rests(actor)


def _ends_long_rest_today(actor: Actor[Sheet]) -> bool:
    """The earlier nights of a rest that lasts for days heal as his routine does."""
    resting = actor.find(Rest)
    if resting is None or not resting.long:
        return False
    return (resting.paused_at or seconds_left(actor, actor.now, resting, END) or 0) < DAY


def heal_night_owed(actor: Actor[Sheet]) -> None:
    """Once neither a fight nor a Repos Long holds it back."""
    if actor.sheet.night_owed and not actor.fighting and not _ends_long_rest_today(actor):
        actor.update(night_owed=False)
        if actor.died_at is None:
            _long_rest(actor)


def follow_rests(actor: Actor[Sheet]) -> None:
    """Count blocks while he rests in either way. A part-block waits one second for another rest."""
    routine, blocks, rest = actor.find(Routine), actor.find(Blocks), actor.find(Rest)
    marching = actor.find(March) is not None or is_walking(actor)
    if routine and routine.asleep and routine.marching != marching:
        to_morning = seconds_left(actor, actor.now, routine, MORNING) or 0
        actor.edit(routine, marching=marching, lost=routine.lost + (to_morning if marching else -to_morning))
    resting = rest.paused_at is None if rest else routine and routine.asleep and not marching
    if resting and blocks is None:
        actor.schedule(actor.add(Blocks(id="blocks")), TICK, BLOCK, RECOVERY)
    elif resting and blocks and blocks.paused_at is not None:
        actor.cancel(blocks)
        actor.schedule(actor.edit(blocks, paused_at=None), TICK, blocks.paused_at, RECOVERY)
    elif not resting and blocks:
        left = seconds_left(actor, actor.now, blocks, TICK) if blocks.paused_at is None else blocks.paused_at
        if left == 0:
            _recover(actor)
        if left in (0, BLOCK) or marching:
            actor.drop(blocks)
        else:
            actor.cancel(blocks)
            actor.edit(blocks, paused_at=left)
            if not rest:  # a rest that a fight has paused keeps its part-block
                actor.schedule(blocks, END, 1)


def idle_blocks(
    bearer: Bearer[Sheet], patient: Body, blocks: Blocks, tag: int, rules: Mapping[str, str]
) -> int:
    sheet, kinds = bearer.sheet, [type(effect) for effect in bearer.effects]
    helps = (
        fatigue.rest_off(patient, Exposure in kinds) is not patient
        or sheet.pc < sheet.pc_max
        or sheet.pm < sheet.pm_max
        or (Condition in kinds and not fatigue.is_above(patient, fatigue.MOST_BEFORE_EXHAUSTION))
    )
    return 0 if helps or tag == END else BLOCK


def block_ends(actor: Actor[Sheet], blocks: Blocks, tags: list[int]) -> None:
    if END in tags:
        actor.drop(blocks)
        return
    actor.schedule(blocks, TICK, BLOCK, RECOVERY)
    _recover(actor)


def _recover(actor: Actor[Sheet]) -> None:
    if actor.fighting or actor.just_fell():
        return
    sheet, gains, is_exposed = actor.sheet, [], actor.find(Exposure) is not None
    if actor.telling and (left := actor.ask(fatigue.rest_off, is_exposed).fatigue) < actor.ask(body.fatigue):
        gains.append(["field.fatigue", -1, left])
    actor.change(fatigue.rest_off, is_exposed)
    fatigue.lift_exhaustion(actor)
    for gauge, value, maximum in (("pc", sheet.pc, sheet.pc_max), ("pm", sheet.pm, sheet.pm_max)):
        if value < maximum:
            actor.update(**{gauge: value + 1})
            gains.append([f"field.{gauge}", 1, value + 1])
    if gains and actor.telling:
        actor.say(happened.Recovered(fatigue=actor.ask(body.fatigue), gains=gains), _RULE)


def rest_heals(wound: Wound, disease_blocks_rest: str) -> bool:
    return not wound.held_by or disease_blocks_rest == "no"


def _is_negative(patient: Body) -> bool:
    return patient.pv < 0


def _long_rest(actor: Actor[Sheet]) -> None:
    sheet, blocks = actor.sheet, actor.rules["disease-blocks-rest"]
    if not actor.ask(body.can_heal, rest_heals, blocks) or actor.just_fell():
        return
    if is_dying(HOST, actor, actor.rules, LOSSES, down=actor.ask(body.is_down)):
        return
    toughness = number_terms(actor, "robustesse")
    if not actor.ask(_is_negative):
        terms, factor = [_base_health(actor), *toughness], 2
    elif sheet.stabilised:
        rolled = actor.roll((1, 4), "healing", "cause.long-rest", own=True)
        terms, factor = [(rolled, "=1d4", False), *toughness], 1
    else:
        return
    due = factor * sum([term[0] for term in terms])
    total, bound = (due, "") if due > 0 else (1, "term.minimum")
    actor.change(body.heal, total, rest_heals, blocks)
    actor.say_pv(
        (happened.LongRest if factor > 1 else happened.LongRestStabilised)(
            terms=terms, total=total, bound=bound
        ),
        _RULE,
    )


def _base_health(actor: Actor[Sheet]) -> Term:
    health = parse_amount(actor.sheet.health)
    if actor.rules["base-health"] == "average":
        return halve(health.lowest + health.highest, actor.rules["rounding"]), "term.average", False
    return amount_term(health, actor.total(health, "healing", "cause.long-rest", own=True))


def night_helps(character: Character[Sheet, Any], rules: Mapping[str, str]) -> bool:
    """Whether a night's sleep would change anything."""
    sheet, patient = character.sheet, character.body
    is_due = is_long(sheet.sleep, 0) or any(type(e) is Routine and e.lost < 0 for e in character.effects)
    can_heal = is_due and (patient.pv >= 0 or sheet.stabilised)
    return bool(
        patient.fatigue
        or sheet.pc < sheet.pc_max
        or sheet.pm < sheet.pm_max
        or any(type(effect) is Condition for effect in character.effects)
        or (can_heal and body.can_heal(patient, rest_heals, rules["disease-blocks-rest"]))
    )
