"""Rest: the 20-minute blocks, the Repos Long, and the nightly routine."""

from collections.abc import Iterable

from chevet.core.model import body
from chevet.core.model.body import Body, Wound
from chevet.core.model.commands import Command
from chevet.core.model.events import Term, amount_term
from chevet.core.model.sheet import Gauge
from chevet.core.model.state import DAILY, END, EXPIRY, RECOVERY, TICK, Character, Condition, HasEffects, find
from chevet.core.notation.clock import DAWN, DAY, HOUR, MINUTE, next_at
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.numbers import halve
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.core.seam.rules import Rules
from chevet.effects.play import steps
from chevet.effects.play.standing import number_terms, standing
from chevet.games.guerre_astrale.rules import fatigue, happened
from chevet.games.guerre_astrale.rules.sheet import (
    EXHAUSTED,
    FATIGUE,
    Blocks,
    Exposure,
    March,
    Rest,
    Routine,
    Waiting,
)
from chevet.journeys.travellers import is_walking

BLOCK = 20 * MINUTE
LEAST_SLEEP, LEAST_REST = 5 * HOUR, 6 * HOUR
# The routine's timers.
BEDTIME, MORNING = 1, 2
_POINTS = ("pc", "pm")
_RULE = "book:rest"


def is_long(sleep: int, idle: int) -> bool:
    return sleep >= LEAST_SLEEP and sleep + idle >= LEAST_REST


class LieDown(Command, frozen=True, tag="lie-down"):
    name: str
    sleep: int
    idle: int
    meanwhile: bool


def begin(actor: Actor, task: LieDown) -> None:
    seconds = task.sleep + task.idle
    resting = actor.add(Rest(id="rest", long=is_long(task.sleep, task.idle), meanwhile=task.meanwhile))
    actor.schedule(resting, END, seconds, RECOVERY)
    if resting.long and actor.telling:
        actor.note(Waiting, rested=True)
    actor.say((happened.RestsLong if resting.long else happened.Rests)(seconds), _RULE)
    follow_rests(actor)


def break_off(actor: Actor) -> None:
    """A rest that does not reach its end heals nothing, so it no longer covers the night."""
    if resting := actor.find(Rest):
        actor.drop(resting)
        follow_rests(actor)
        heal_night_owed(actor)


def rest_ends(actor: Actor, resting: Rest, tags: list[int]) -> None:
    actor.drop(resting)
    if resting.long:
        _long_rest(actor)
        # Its healing stands for one night of the routine: the last that it covered, or else the present one.
        if _is_night_owed(actor):
            actor.note(Waiting, night=False)
        elif routine := actor.find(Routine):
            actor.edit(routine, heals=False, lost=routine.lost if routine.asleep else 0)
    if resting.meanwhile:
        actor.halt("wakes" if resting.long else "news")
    follow_rests(actor)


def set_routine(actor: Actor, sleep: int) -> None:
    if sleep == actor.sheet["sleep"]:
        return
    old, left = actor.find(Routine), actor.until_hour(DAWN)
    is_lost = old is not None and old.asleep and not old.heals
    tonight = min(left, sleep) + (_slept(old, actor.sheet["sleep"], left) if old and not is_lost else 0)
    heals = is_long(tonight, 0) and not is_lost
    actor.update({"sleep": sleep})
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


def routine_turns(actor: Actor, routine: Routine, tags: list[int]) -> None:
    # Bedtime comes last in its instant, so that a rest which ends then has covered none of the night.
    actor.schedule(routine, tags[0], DAY, EXPIRY if tags[0] == BEDTIME else RECOVERY, DAILY)
    is_slept = is_long(actor.sheet["sleep"] - routine.lost, 0)
    if tags[0] == BEDTIME:
        actor.edit(routine, asleep=True, heals=is_slept)
    else:
        is_covered = _ends_long_rest_today(actor)
        spoilt = routine.spoilt or (actor.telling and routine.heals and not (is_slept or is_covered))
        actor.edit(routine, asleep=False, heals=False, marching=False, lost=0, spoilt=spoilt)
        if not actor.sheet["sleep"]:
            actor.drop(routine)
        if routine.heals and is_slept and (is_covered or actor.fighting):
            actor.note(Waiting, night=True)
        elif routine.heals and is_slept:
            _long_rest(actor)
    follow_rests(actor)


def _ends_long_rest_today(actor: Actor) -> bool:
    """The earlier nights of a rest that lasts for days heal as his routine does."""
    resting = actor.find(Rest)
    if resting is None or not resting.long:
        return False
    return (resting.paused_at or actor.seconds_left(resting, END) or 0) < DAY


def _is_night_owed(actor: Actor) -> bool:
    return (actor.find(Waiting) or Waiting()).night


def heal_night_owed(actor: Actor) -> None:
    """Once neither a fight nor a Repos Long holds it back."""
    if _is_night_owed(actor) and not actor.fighting and not _ends_long_rest_today(actor):
        actor.note(Waiting, night=False)
        if actor.died_at is None:
            _long_rest(actor)


def follow_rests(actor: Actor) -> None:
    """Count blocks while he rests in either way. A part-block waits one second for another rest."""
    routine, blocks, rest = actor.find(Routine), actor.find(Blocks), actor.find(Rest)
    marching = actor.find(March) is not None or is_walking(actor)
    if routine and routine.asleep and routine.marching != marching:
        to_morning = actor.seconds_left(routine, MORNING) or 0
        actor.edit(routine, marching=marching, lost=routine.lost + (to_morning if marching else -to_morning))
    resting = rest.paused_at is None if rest else routine and routine.asleep and not marching
    if resting and blocks is None:
        actor.schedule(actor.add(Blocks(id="blocks")), TICK, BLOCK, RECOVERY)
    elif resting and blocks and blocks.paused_at is not None:
        actor.cancel(blocks)
        actor.schedule(actor.edit(blocks, paused_at=None), TICK, blocks.paused_at, RECOVERY)
    elif not resting and blocks:
        left = actor.seconds_left(blocks, TICK) if blocks.paused_at is None else blocks.paused_at
        if left == 0:
            _recover(actor)
        if left in (0, BLOCK) or marching:
            actor.drop(blocks)
        else:
            actor.cancel(blocks)
            actor.edit(blocks, paused_at=left)
            if not rest:  # a rest that a fight has paused keeps its part-block
                actor.schedule(blocks, END, 1)


def can_get_up(character: HasEffects) -> bool:
    return any(type(effect) is Condition and effect.id == EXHAUSTED for effect in character.effects)


def _lacks_points(character: HasEffects) -> bool:
    return any(character.sheet[id].value < character.sheet[id].maximum for id in _POINTS)


def idle_blocks(character: HasEffects, patient: Body, blocks: Blocks, tag: int, rules: Rules) -> int:
    kinds = [type(effect) for effect in character.effects]
    helps = (
        fatigue.rest_off(patient, Exposure in kinds) is not patient
        or _lacks_points(character)
        or (can_get_up(character) and not fatigue.is_above(patient, fatigue.MOST_BEFORE_EXHAUSTION))
    )
    return 0 if helps or tag == END else BLOCK


def block_ends(actor: Actor, blocks: Blocks, tags: list[int]) -> None:
    if END in tags:
        actor.drop(blocks)
        return
    actor.schedule(blocks, TICK, BLOCK, RECOVERY)
    _recover(actor)


def _recover(actor: Actor) -> None:
    if actor.fighting or actor.just_fell():
        return
    sheet, gains, is_exposed = actor.sheet, [], actor.find(Exposure) is not None
    if actor.telling:
        left = actor.ask(fatigue.rest_off, is_exposed).count(FATIGUE)
        if left < actor.ask(body.count, FATIGUE):
            gains.append(["field.fatigue", -1, left])
    actor.change(fatigue.rest_off, is_exposed)
    fatigue.lift_exhaustion(actor)
    for gauge in _POINTS:
        value, maximum = sheet[gauge]
        if value < maximum:
            actor.update({gauge: Gauge(value + 1, maximum)})
            gains.append([f"field.{gauge}", 1, value + 1])
    if gains and actor.telling:
        actor.say(happened.Recovered(fatigue=actor.ask(body.count, FATIGUE), gains=gains), _RULE)


def rest_heals(wound: Wound, disease_blocks_rest: str) -> bool:
    return not wound.held_by or disease_blocks_rest == "no"


def _is_negative(patient: Body) -> bool:
    return patient.pv < 0


def _long_rest(actor: Actor) -> None:
    sheet, blocks = actor.sheet, actor.rules["disease-blocks-rest"]
    if not actor.ask(body.can_heal, rest_heals, blocks) or actor.just_fell():
        return
    if standing(actor).is_restless or steps.is_dying(actor, actor.rules, down=actor.ask(body.is_down)):
        return
    toughness = number_terms(actor, "robustesse")
    if not actor.ask(_is_negative):
        terms, factor = [_base_health(actor), *toughness], 2
    elif sheet["stabilised"]:
        rolled = actor.roll((1, 4), "healing", "cause.long-rest", own=True)
        terms, factor = [(rolled, "=1d4", False), *toughness], 1
    else:
        return
    due = factor * sum([term[0] for term in terms])
    total, bound = (due, "") if due > 0 else (1, "term.minimum")
    actor.change(body.heal, total, rest_heals, blocks)
    told = happened.LongRest if factor > 1 else happened.LongRestStabilised
    actor.say_pv(told(terms=terms, total=total, bound=bound), _RULE)


def _base_health(actor: Actor) -> Term:
    health = parse_amount(actor.sheet["health"])
    if actor.rules["base-health"] == "average":
        return halve(health.lowest + health.highest, actor.rules["rounding"]), "term.average", False
    return amount_term(health, actor.total(health, "healing", "cause.long-rest", own=True))


def night_helps(character: Character, rules: Rules) -> bool:
    """Whether a night's sleep would change anything."""
    sheet, patient = character.sheet, character.body
    is_due = is_long(sheet["sleep"], 0) or any(type(e) is Routine and e.lost < 0 for e in character.effects)
    can_heal = is_due and not standing(character).is_restless and (patient.pv >= 0 or sheet["stabilised"])
    return bool(
        patient.count(FATIGUE)
        or _lacks_points(character)
        or can_get_up(character)
        or (can_heal and body.can_heal(patient, rest_heals, rules["disease-blocks-rest"]))
    )


def is_at_ease(character: Character, rules: Rules) -> bool:
    """His routine is all that runs, and a night would change nothing."""
    routine = find(character, Routine)
    only_sleeps = all(routine and timer.slot == routine.slot for timer in character.timers)
    return only_sleeps and not night_helps(character, rules)


def coming(character: Character, routine: Routine, tag: int, rules: Rules) -> str:
    return "night" if tag == MORNING and night_helps(character, rules) else ""


class ReviewNights(Command, frozen=True, tag="review-nights"):
    began: int
    resting: tuple[str, ...]  # those who were in a Repos Long then


def plan_review(now: int, characters: Iterable[Character]) -> ReviewNights:
    return ReviewNights(
        now, tuple(c.name for c in characters if any(type(e) is Rest and e.long for e in c.effects))
    )


def review_nights(run: Run, task: ReviewNights) -> None:
    """Tell the GM, once a skip, which heroes had no Repos Long and why."""
    lay_down = [c.name for c in run.characters.values() if (find(c, Waiting) or Waiting()).rested]
    for name in lay_down:
        run.actor(name).note(Waiting, rested=False)
    if next_at(DAWN, task.began) > run.now:
        return
    rested = {*task.resting, *lay_down}
    sleepless: dict[str, list[str]] = {}
    for character in run.characters.values():
        sleep, why = character.sheet["sleep"], ""
        if any(type(effect) is Routine and effect.spoilt for effect in character.effects):
            actor, why = run.actor(character.name), "marched"
            actor.edit(actor.every(Routine)[0], spoilt=False)
        elif not is_long(sleep, 0) and run.now - task.began >= LEAST_REST:
            why = "short" if sleep else "none"
        if why and not (character.npc or character.dead or character.name in rested):
            sleepless.setdefault(why, []).append(character.name)
    for why, names in sleepless.items():
        run.say(happened.NoLongRest(names=names, why=why), "ruling:rest")
