"""The steps that roll dice or move a number, and what they can still change."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Body, Wound
from chevet.core.model.events import Term, total
from chevet.core.model.sheet import Field, Gauge, Sheet
from chevet.core.model.state import HasEffects
from chevet.core.notation.clock import TURN, parse_span
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label
from chevet.core.play.run import FATAL, UNPLAYABLE
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.core.seam.rules import Rules
from chevet.effects.model import definition as data
from chevet.effects.model import happened
from chevet.effects.model.course import Course, applies, courses
from chevet.effects.model.definition import PERILS, PV_MAX, TOXINS, Trigger, walk
from chevet.effects.model.formula import TICKS, evaluate, leaves, read_formula, reads_ticks
from chevet.effects.play.standing import is_listed, number, standing
from chevet.effects.ruleset import Check, Harm, Ruleset, game_of


def blame(actor: Actor, course: Course, word: int | str, problem: Refusal) -> Refusal:
    """The refusal of what a step says, as the fault of its entry."""
    if problem.code in (*FATAL, *UNPLAYABLE):
        return problem
    return Refusal(
        "entry-failed", who=actor.name, id=course.id, cause=course.label, word=word, problem=problem
    )


def _term(actor: Actor, course: Course, written: int | str, ticks: int, what: str) -> Term:
    """A formula's total. Its label shows how it is written, unless it is a bare number."""
    if type(written) is int:
        return written, "", False

    def value_of(leaf: Amount | str) -> int:
        if isinstance(leaf, Amount):
            return actor.total(leaf, what, course.label, own=what == "healing")
        if leaf == TICKS:
            return ticks
        if leaf == "pv":
            return actor.ask(body.pv)
        return int(actor.ask(body.count, leaf) if actor.rules.fields[leaf].in_body else number(actor, leaf))

    try:
        formula = read_formula(written, actor.rules)
        value = evaluate(formula, value_of)
    except Refusal as problem:
        raise blame(actor, course, written, problem) from None
    if isinstance(formula, Amount):
        return value, f"={formula.text}" if formula.rolls else "", False
    secrets = actor.rules.secret_fields
    return value, f"={written}", bool(secrets) and any(leaf in secrets for leaf in leaves(formula))


def fails_unrolled(actor: Actor, told_as: type[happened.Caused]) -> bool:
    """Whether he is down or helpless, and so fails without a roll, which the story then says."""
    cause = "term.down" if actor.ask(body.is_down) else standing(actor).helpless
    if cause:
        actor.say(told_as(cause), "ruling:saves")
    return bool(cause)


def check_of(actor: Actor, course: Course, step: data.Save, ticks: int = 0) -> Check:
    written = course.definition.virulence if step.difficulty is None else step.difficulty
    difficulty, _, is_secret = _term(actor, course, written, ticks, "effect")
    label = "term.virulence" if course.kind in TOXINS else "term.difficulty"
    stat = step.stat or game_of(actor).resists_with
    return Check(
        stat, difficulty, "save", course.label, course.rule, label, course.bonus, course.dosed, is_secret
    )


def make(actor: Actor, check: Check) -> dict[str, Any]:
    """Roll a check. One that reads a secret field is rolled in secret: its target would give it away."""
    was_secret = actor.secret
    actor.secret = was_secret or check.is_secret or check.stat in actor.rules.secret_fields
    figures = game_of(actor).check(actor, check)
    actor.secret = was_secret
    return figures


def save(actor: Actor, course: Course, step: data.Save, ticks: int) -> bool:
    game = game_of(actor)
    if step.stat == game.dodges_with and fails_unrolled(actor, happened.CannotDodge):
        return False
    return bool(make(actor, check_of(actor, course, step, ticks))["success"])


def roll(actor: Actor, course: Course, step: data.Roll, ticks: int) -> tuple[data.Step, ...]:
    """The steps of the row that comes up."""
    rolled = _term(actor, course, step.dice, ticks, "effect")[0]
    actor.say(happened.RowRolled(cause=course.label, dice=str(step.dice), total=rolled), course.rule)
    return next((row.steps for row in step.rows if row.low <= rolled <= row.last), ())


def _damage_type(game: Ruleset, course: Course, step: data.Damage) -> str | None:
    """None for a plain loss, such as bleeding, which nothing reduces."""
    return step.type or (game.toxic_damage if course.kind in PERILS else None)


def _is_above(patient: Body, lowest_pv: int) -> bool:
    return patient.pv > lowest_pv


def damage(actor: Actor, course: Course, step: data.Damage, ticks: int, *, is_tick: bool) -> None:
    """Nothing is rolled for a change that cannot happen, here or in the steps below."""
    game = game_of(actor)
    if not actor.ask(_is_above, game.lowest_pv):
        return
    game.suffer(actor, _harm(game, course, step, _term(actor, course, step.amount, ticks, "damage"), is_tick))


def _harm(game: Ruleset, course: Course, step: data.Damage, amount: Term, is_tick: bool) -> Harm:
    extra = [(course.extra_damage, f"term.{course.definition.option}", False)] if course.extra_damage else []
    kind = _damage_type(game, course, step)
    return Harm(
        kind or game.damage_types[0], [[amount, *extra]], course.origin, course.label, course.rule, course,
        is_tick=is_tick, is_typed=kind is not None, meets_armour=step.armour,
    )  # fmt: skip


def _is_harmless(character: HasEffects, course: Course, step: data.Damage, game: Ruleset) -> bool:
    """He is immune to it, or his armour stops all of it."""
    if is_listed(character, "immune", _damage_type(game, course, step)):
        return True
    if not (step.armour and isinstance(step.amount, int)):
        return False
    harm = _harm(game, course, step, (step.amount, "", False), is_tick=True)
    return total([*harm.parts[0], *game.protection(character, harm)]) <= 0


def _heals(wound: Wound, left_alone: tuple[str, ...]) -> bool:
    return wound.kind not in left_alone


def _can_heal(patient: Body, step: data.Heal, kind: str) -> bool:
    """A GM's effect does not raise the fallen."""
    return (kind != "effect" or patient.pv > 0) and body.can_heal(patient, _heals, step.leaves)


def heal(actor: Actor, course: Course, step: data.Heal, ticks: int) -> None:
    if actor.ask(_can_heal, step, course.kind):
        points, label, _ = _term(actor, course, step.amount, ticks, "healing")
        actor.change(body.heal, max(0, points), _heals, step.leaves)
        amount = [str(label).removeprefix("="), points] if label else ()
        actor.say_pv(happened.Regained(cause=course.label, amount=amount), course.rule)


def _can_move(value: float, high: float, step: data.Adjust, rules: Rules) -> bool:
    """False for a value that is at the bound toward which the step pushes it."""
    amount, low = read_formula(step.amount, rules), rules.fields[step.stat].low
    if not isinstance(amount, Amount):
        return True
    return (amount.highest > 0 and value < high) or (amount.lowest < 0 and value > low)


def _can_move_count(patient: Body, step: data.Adjust, rules: Rules) -> bool:
    return _can_move(patient.count(step.stat), rules.fields[step.stat].high, step, rules)


def _can_move_field(sheet: Sheet, step: data.Adjust, rules: Rules) -> bool:
    if step.stat not in sheet:
        return step.stat == PV_MAX
    stored = sheet[step.stat]
    value, high = stored if type(stored) is Gauge else (stored, rules.fields[step.stat].high)
    return _can_move(value, high, step, rules)


def _is_in_body(step: data.Adjust, rules: Rules) -> bool:
    return step.stat in rules.fields and rules.fields[step.stat].in_body


def adjust(actor: Actor, course: Course, step: data.Adjust, ticks: int) -> None:
    rules = actor.rules
    if (
        actor.ask(_can_move_count, step, rules)
        if _is_in_body(step, rules)
        else _can_move_field(actor.sheet, step, rules)
    ):
        change = _term(actor, course, step.amount, ticks, "effect")[0]
        game_of(actor).adjust(actor, step.stat, change, course.label, course.rule)


def move_field(actor: Actor, id: str, change: int, cause: Label, rule: str) -> None:
    """Move a number, a gauge or the maximum of PV for good, within its bounds."""
    if id == PV_MAX:
        if change > 0:
            actor.change(body.grow, change)
            actor.say_pv(happened.Grown(cause=cause), rule)
        else:
            actor.change(body.wither, -change)
            actor.say_pv(happened.Withered(cause=cause, lost=-change), rule, always=True)
        return
    field, stored = actor.rules.fields[id], actor.sheet[id]
    before, high = stored if type(stored) is Gauge else (stored, field.high)
    if (after := max(field.low, min(high, before + change))) != before:
        actor.update({id: Gauge(after, high) if type(stored) is Gauge else after})
        actor.say(_told_as(field)(cause, f"field.{id}", after - before, after), rule)


def _told_as(field: Field) -> type[happened.GaugeMoved]:
    if field.secret:
        return happened.SecretMoved
    return happened.GaugeMoved if field.kind == "gauge" else happened.NumberMoved


def idle_period(character: HasEffects, patient: Body, course: Course, tag: int, rules: Rules) -> int:
    """The period of a trigger that can change nothing as things stand, or 0."""
    if tag < 0 or course.skips_tick or course.ticked:
        return 0
    trigger = course.current.triggers[tag]
    period = _period(trigger.every)
    if period and applies(trigger, rules):
        for step in trigger.steps:
            if _can_change(character, patient, course, step, rules):
                return 0
        return 0 if reads_ticks(trigger) else period
    return period


@lru_cache(maxsize=1024)
def _period(every: str | None) -> int:
    span = parse_span(every) if every else None
    return span.amount.constant * span.unit if span and not span.amount.rolls else 0


def _can_change(character: HasEffects, patient: Body, course: Course, step: data.Step, rules: Rules) -> bool:
    if type(step) is data.Damage:
        game = game_of(rules)
        is_futile = type(step.amount) is int and _is_harmless(character, course, step, game)
        return patient.pv > game.lowest_pv and not is_futile
    if type(step) is data.Heal:
        return _can_heal(patient, step, course.kind)
    if type(step) is not data.Adjust:
        return True
    if _is_in_body(step, rules):
        return _can_move_count(patient, step, rules)
    return _can_move_field(character.sheet, step, rules)


def recurring_losses(
    character: HasEffects, rules: Rules, among: Callable[[Course, Trigger], bool] | None = None
) -> Iterator[tuple[Course, Trigger, data.Damage]]:
    """What takes his PV again and again."""
    for course in courses(character):
        for _, trigger in course.triggers(None, rules):
            for step in walk(trigger.steps) if among is None or among(course, trigger) else ():
                if type(step) is data.Damage and not _is_harmless(character, course, step, game_of(rules)):
                    yield course, trigger, step


def is_dying(character: HasEffects, rules: Rules, *, down: bool) -> bool:
    """He loses PV every turn, or he is down and a hazard or a toxin still takes them. No night heals him."""

    def counts(course: Course, trigger: Trigger) -> bool:
        span = parse_span(trigger.every) if trigger.every else None
        return (down and course.kind in PERILS) or bool(span and span.amount.highest * span.unit <= TURN)

    return any(recurring_losses(character, rules, counts))
