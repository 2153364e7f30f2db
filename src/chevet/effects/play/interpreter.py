"""The interpreter: a course going through its phases, and the conditions and levels that follow from it.

It names no disease and no game.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Origin
from chevet.core.model.events import Happening
from chevet.core.model.happened import ConditionGained
from chevet.core.model.state import CLOCK, EFFECT, END, EXPIRY, TURNS, Condition
from chevet.core.notation.clock import DAY, Span, parse_hour, parse_lasting, parse_span
from chevet.core.notation.text import Label
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.effects.model import definition as data
from chevet.effects.model import happened
from chevet.effects.model.commands import Recovered
from chevet.effects.model.course import INCUBATING, LIMIT, REMEDY_SAVE, Course, applies, courses
from chevet.effects.model.definition import PERILS, PV_MAX, TOXINS, Definition, Entry, Phase, Trigger, as_text
from chevet.effects.model.formula import reads_ticks
from chevet.effects.play import holding, steps
from chevet.effects.play.standing import listed, standing
from chevet.effects.ruleset import game_of

_REMEDY = Trigger((data.Save(success=(data.End(),)),), every="1 day")
_ENDINGS: dict[str, type[happened.Caused]] = {"hazard": happened.HazardEnded, "effect": happened.EffectEnded}


class Interpreter:
    """One course on one actor, for the length of a step. Use it as a context, which keeps its secret."""

    __slots__ = ("_was_secret", "actor", "course", "is_tick", "moved", "ticks")

    def __init__(self, actor: Actor, course: Course) -> None:
        self.actor, self.course = actor, course
        self.moved = False  # it has left the phase whose steps are running
        self.ticks, self.is_tick = 0, False  # of the trigger that is running

    def __enter__(self) -> "Interpreter":
        self._was_secret, self.actor.secret = self.actor.secret, self.course.secret
        self.actor.nesting += 1
        if self.actor.nesting > limits.CHAINED_ENTRIES:
            raise _endless(self.actor, self.course.definition)
        return self

    def __exit__(self, *_: object) -> None:
        self.actor.secret = self._was_secret
        self.actor.nesting -= 1

    def say(self, happening: Happening) -> None:
        if self.actor.telling:
            self.actor.say(happening, self.course.rule)

    def say_delay(self, kind: Callable[..., Happening], seconds: int, span: Span) -> None:
        if self.actor.telling:
            dice = span.amount.text if span.amount.rolls else ""
            self.say(kind(cause=self.course.label, seconds=seconds, turns=span.in_turns, dice=dice))

    def edit(self, **fields: Any) -> None:
        self.course = self.actor.edit(self.course, **fields)

    def is_running(self) -> bool:
        return any(e.slot == self.course.slot and e.id == self.course.id for e in self.actor.effects)

    def begin(self, incubation: Span | None) -> None:
        definition = self.course.definition
        if definition.kind in TOXINS:
            self.say((happened.ExposedUnsaved if self.course.unsaved else happened.Exposed)(definition.label))
            if definition.first_save and self.saves(data.Save(takes_hold=True)):
                self.finish(happened.Resisted)
                return
        if incubation is None or (definition.phases[0].latent and definition.phases[0].duration):
            self.enter(0, incubation)
        elif not self.wait(incubation):
            self.enter(0)

    def enter(self, index: int, span: Span | None = None, *, chosen: bool = False) -> None:
        """`chosen` is true for a phase that a step went to, which keeps its duration despite `for=`."""
        definition, before = self.course.definition, self.course
        if index >= len(definition.phases):
            self.finish()
            return
        phase = definition.phases[index]
        self.actor.cancel(before, _is_of_phase)
        declared = before.declared or not phase.latent
        self.edit(phase=index, successes=0, ticks=(), absorbs=phase.absorbs, declared=declared)
        if declared and not before.declared:
            self.declare(is_news=definition.kind in TOXINS or before.phase != INCUBATING)
        elif self.actor.telling and (symptoms := self.course.symptoms) and symptoms != before.symptoms:
            self.say(happened.Symptoms(cause=self.course.label, symptoms=symptoms))
        self.follow_phase(before.current, phase)
        self.moved = not self.is_running()
        self.run_triggers("start")
        if self.moved:
            return
        for tag, trigger in enumerate(phase.triggers):
            self.arm(tag, trigger, first=True)
        overruled = before.lasts is not None and definition.ends_with(index) and not (chosen or phase.latent)
        span = span or (parse_span(phase.duration) if phase.duration and not overruled else None)
        if span and not self.wait(span):
            self.leave_phase()
        self.moved = True

    def follow_phase(self, left: Phase, entered: Phase) -> None:
        """Bring his maximum of PV and his conditions into line with a change of phase."""
        if (left.bonuses or entered.bonuses) and (_added_pv(left) or _added_pv(entered)):
            gain = max(0, _added_pv(entered) - max(0, _added_pv(left)))
            shift, kind = standing(self.actor).total(PV_MAX), game_of(self.actor).damage_types[0]
            self.actor.change(body.shift_maximum, shift, gain, kind)
        if self.course.kind not in ("condition", "level") and (
            left.conditions or left.spared or entered.conditions or entered.spared
        ):
            follow(self.actor)

    def declare(self, *, is_news: bool) -> None:
        definition, symptoms, cause = self.course.definition, self.course.symptoms, self.course.label
        if is_news:
            self.actor.halt()
        for twin in (
            self.actor.every(Course, definition.id) if definition.kind in ("disease", "hazard") else ()
        ):
            if twin.slot != self.course.slot:  # of two exposures, the first to act stays
                self.actor.drop(twin)
        if self.actor.telling:
            if is_news:
                self.say(happened.Onset(cause, symptoms) if symptoms else happened.OnsetSilent(cause))
            elif symptoms:
                self.say(happened.Symptoms(cause, symptoms))
            if definition.contagion:
                self.say(happened.Contagious(cause=cause, how=as_text(definition.contagion)))
            if definition.note:
                self.say(happened.GmNote(cause=cause, note=as_text(definition.note)))
        if self.course.lasts is not None and definition.kind in TOXINS:
            self.limit(parse_lasting(self.course.lasts))

    def limit(self, span: Span | None) -> int | None:
        """End it after this long, whatever its phase. None is never."""
        per_turn = holding.acts_each_turn(self.course.current, self.actor.rules)
        return self.actor.expire_after(self.course, span, self.course.label, LIMIT, per_turn=per_turn)

    def wait(self, span: Span) -> bool:
        """Time the current phase; false if it takes no time."""
        course, latent = self.course, self.course.current.latent
        seconds = self.actor.seconds(span, course.label, "latency" if latent else "duration")
        if seconds:
            in_turns = span.in_turns or holding.acts_each_turn(course.current, self.actor.rules)
            # The end of a latency is the poison acting, so it comes before any recovery of that instant.
            stage, pace = EFFECT if latent else EXPIRY, TURNS if in_turns else CLOCK
            self.actor.schedule(course, END, seconds, stage, pace)
            if course.kind in TOXINS or span.amount.rolls or course.definition.ends_with(course.phase):
                self.say_delay(happened.Latent if latent else happened.Lasts, seconds, span)
        return bool(seconds)

    def arm(self, tag: int, trigger: Trigger, *, first: bool = False) -> None:
        if period := trigger.every or (trigger.delay if first else None):
            span = parse_span(period)
            if span.amount.rolls:
                seconds = self.actor.seconds(span, self.course.label)
                self.say_delay(happened.NextIn, seconds, span)
            else:
                seconds = span.amount.constant * span.unit
            stage = EFFECT if trigger.every else EXPIRY
            self.actor.schedule(self.course, tag, seconds, stage, TURNS if span.in_turns else CLOCK)
        elif trigger.at:
            self.actor.schedule_at(self.course, tag, parse_hour(trigger.at))

    def fire(self, tags: list[int]) -> None:
        """Run the timers of one instant."""
        triggers = self.course.current.triggers
        saves: list[tuple[int, Trigger]] = []
        harms: list[tuple[int, Trigger]] = []
        for tag in tags:
            if tag >= 0 or tag == REMEDY_SAVE:
                trigger = _REMEDY if tag == REMEDY_SAVE else triggers[tag]
                (saves if type(trigger.steps[0]) is data.Save else harms).append((tag, trigger))
        due = saves + harms if self.actor.rules["tick-order"] == "save-first" else harms + saves[::-1]
        lands, last_save = self.course.kind != "condition" or self.condition_lands(), None
        for tag, trigger in due:
            if tag == REMEDY_SAVE:
                self.remedy_save()
            elif self.moved:
                continue
            elif trigger.when == "action":
                self.offer(trigger)
            else:
                # Two rhythms that meet give one save, not two.
                if lands and trigger.steps != last_save and applies(trigger, self.actor.rules):
                    last_save = trigger.steps if type(trigger.steps[0]) is data.Save else last_save
                    self.run_trigger(tag, trigger)
                if not self.moved:
                    self.arm(tag, trigger)
        if END in tags and not self.moved:
            self.leave_phase()
        if LIMIT in tags and self.is_running():
            self.finish()

    def condition_lands(self) -> bool:
        """Whether a condition's tick hits him: not while he ignores it, nor if he has paid to skip it."""
        course = self.course
        lands = course.id in standing(self.actor).in_force and not course.skips_tick
        if self.actor.fighting or course.skips_tick or course.ticked:
            self.edit(ticked=lands and self.actor.fighting, skips_tick=False)
        return lands

    def offer(self, trigger: Trigger) -> None:
        if applies(trigger, self.actor.rules) and game_of(self.actor).can_pay(self.actor, trigger.cost):
            self.actor.halt()
            self.say(happened.Offered(cause=self.course.label, action=as_text(trigger.label or "")))

    def remedy_save(self) -> None:
        if not self.is_running():
            return
        # A fake grants no save, so a save that players saw would prove the remedy true.
        self.actor.secret = True
        cured = not self.course.current.latent and self.saves(data.Save())
        self.actor.secret = self.course.secret
        if cured:
            self.finish()
        else:
            self.actor.schedule(self.course, REMEDY_SAVE, DAY)

    def leave_phase(self) -> None:
        if not self.course.declared and _is_spared(self.actor, self.course.definition):
            self.finish(happened.Spared)
            return
        self.run_triggers("end")
        if not self.moved:
            index = self.course.phase
            self.enter(0 if index == INCUBATING else self.course.definition.phase_after(index))

    def run_triggers(self, when: str) -> None:
        for tag, trigger in self.course.triggers(when, self.actor.rules):
            if not self.moved:
                self.run_trigger(tag, trigger)

    def run_trigger(self, tag: int, trigger: Trigger) -> None:
        self.is_tick = trigger.when is None
        # Only these are counted: any other would make each of its days a new state for the prognosis.
        if reads_ticks(trigger):
            counts = list(self.course.ticks) or [0] * len(self.course.current.triggers)
            self.ticks, counts[tag] = counts[tag], counts[tag] + 1
            self.edit(ticks=tuple(counts))
        self.run(trigger.steps)

    def run(self, todo: tuple[data.Step, ...]) -> None:
        actor = self.actor
        if actor.skips_homebrew and not self.course.definition.book and self.course.kind != "effect":
            return
        for step in todo:
            if self.moved or actor.dead:
                return
            match step:
                case data.Save():
                    self.run(step.success if self.saves(step) else step.failure)
                case data.Damage():
                    steps.damage(actor, self.course, step, self.ticks, is_tick=self.is_tick)
                case data.Adjust():
                    steps.adjust(actor, self.course, step, self.ticks)
                case data.End() if self.course.kind == "condition":
                    remove(actor, self.course.id)
                    self.moved = not self.is_running()
                case data.End():
                    self.finish()
                case data.Heal():
                    steps.heal(actor, self.course, step, self.ticks)
                case data.Roll():
                    self.run(steps.roll(actor, self.course, step, self.ticks))
                case data.Count():
                    self.run(self.count(step))
                case data.Reset():
                    self.edit(successes=0)
                case data.Go():
                    self.enter(self.course.definition.phase_index(step.to), chosen=True)
                case data.Apply() | data.Remove():
                    self.touch_another(step)
                case data.Die():
                    actor.die()
                case data.Show():
                    self.say(happened.Symptoms(cause=self.course.label, symptoms=as_text(step.symptoms)))

    def saves(self, step: data.Save) -> bool:
        if step.takes_hold and self.course.unsaved:
            return False
        return steps.save(self.actor, self.course, step, self.ticks)

    def count(self, step: data.Count) -> tuple[data.Step, ...]:
        """One more success. Gives the steps that it sets off, if it was the last one needed."""
        needed = step.needed if isinstance(step.needed, int) else int(self.actor.rules[step.needed])
        successes = self.course.successes + 1
        self.edit(successes=successes if successes < needed else 0)
        if successes >= needed:
            return step.then
        self.say(happened.Counted(cause=self.course.label, count=successes, needed=needed))
        return ()

    def touch_another(self, step: data.Apply | data.Remove) -> None:
        was_running = self.is_running()
        if isinstance(step, data.Remove):
            remove(self.actor, step.id)
        elif entry := self.actor.rules.entries.get(step.id):
            try:
                apply(self.actor, entry, self.course.origin, step.duration, secret=self.course.secret)
            except Refusal as problem:
                raise steps.blame(self.actor, self.course, step.id, problem) from None
        self.moved = was_running and not self.is_running()

    def finish(self, how: type[happened.Caused] | None = happened.Ended) -> None:
        """`how` is what the story says of a toxin. With None, it says nothing of any kind."""
        actor, course, kind = self.actor, self.course, self.course.kind
        if how and kind in TOXINS:
            is_latent = how is happened.Ended and not course.declared
            self.say((happened.EndedLatent if is_latent else how)(course.label))
            if course.declared or not course.secret:
                actor.halt()
        elif how and kind in _ENDINGS:
            self.say(_ENDINGS[kind](course.label))
        # It goes first, so that nothing in its aftermath can end it a second time.
        actor.drop(course)
        if kind in PERILS:
            actor.change(body.release, course.slot)
        # Another may take its slot, and it holds no wound open any more.
        self.course, self.moved = replace(course, slot=0), False
        if kind == "condition":
            self.run_triggers("end")
        if course.declared:
            self.run(course.definition.aftermath)
            if kind == "disease":
                actor.then(Recovered(actor.name, course.id))
        self.follow_phase(course.current, Phase())
        if kind == "hazard":
            game_of(actor).hazards_changed(actor)
        self.moved = True


def _endless(actor: Actor, definition: Definition) -> Refusal:
    return Refusal("endless-entries", who=actor.name, id=definition.id, cause=definition.label)


def _is_of_phase(tag: int) -> bool:
    return tag >= END


def _added_pv(phase: Phase) -> int:
    return sum(bonus.amount for bonus in phase.bonuses if bonus.to == PV_MAX)


def _is_spared(actor: Actor, definition: Definition) -> bool:
    return not listed(actor, "spared").isdisjoint((definition.id, f"{definition.kind}s"))


def spares(actor: Actor, definition: Definition) -> bool:
    """Whether it cannot take hold on him, which the story then says."""
    if spared := _is_spared(actor, definition):
        actor.say(happened.Spared(definition.cause), "ruling:effects")
    return spared


def start(
    actor: Actor, entry: Entry, origin: Origin, incubation: Span | None = None, **fields: Any
) -> Course:
    """`fields` are those of `Course`."""
    with Interpreter(
        actor, actor.add(Course(id=entry.value.id, origin=origin, entry=entry, **fields))
    ) as play:
        play.begin(incubation)
    return play.course


def fire(actor: Actor, course: Course, tags: list[int]) -> None:
    with Interpreter(actor, course) as play:
        play.fire(tags)


def end(actor: Actor, course: Course, how: type[happened.Caused] | None = happened.Ended) -> None:
    with Interpreter(actor, course) as play:
        if play.is_running():
            play.finish(how)


def after_hurt(actor: Actor) -> None:
    """A hit or a fall has taken PV from him."""
    for course in courses(actor):
        if any(course.triggers("hurt", actor.rules)):
            with Interpreter(actor, actor.latest(course)) as play:
                play.moved = not play.is_running()
                play.run_triggers("hurt")


def apply(
    actor: Actor,
    entry: Entry,
    origin: Origin,
    duration: str | None = None,
    incubation: Span | None = None,
    **fields: Any,
) -> None:
    """What the `apply` command does, for any kind of entry. `fields` are those of `Course`."""
    definition = entry.value
    if definition.kind == "condition":
        duration = duration or definition.duration
        give(actor, definition.id, parse_lasting(duration) if duration else None, origin)
        return
    was_secret, actor.secret = actor.secret, fields.get("secret", False)
    if not spares(actor, definition):
        had = actor.every(Course, definition.id) if definition.kind != "poison" else []
        # An open exposure must go on as usual beside a secret one, or it would give that away.
        had = [other for other in had if actor.secret or not other.is_unnoticed]
        if definition.kind == "hazard":
            _face_hazard(actor, entry, origin, duration, next(iter(had), None), fields)
        elif had:
            actor.say(happened.AlreadyIll(definition.label), "ruling:toxins")
        else:
            start(actor, entry, origin, incubation, lasts=duration, **fields)
    actor.secret = was_secret


def _face_hazard(
    actor: Actor,
    entry: Entry,
    origin: Origin,
    duration: str | None,
    had: Course | None,
    fields: dict[str, Any],
) -> None:
    """One that he already has goes on, with the new options and time."""
    fields = {"holder": "", "extra_damage": 0, "by": "", **fields, **({"lasts": "ever"} if duration else {})}
    if had:
        course = actor.edit(had, **fields | {"secret": had.secret and actor.secret})
    else:
        course = actor.add(Course(id=entry.value.id, origin=origin, entry=entry, **fields))
    with Interpreter(actor, course) as play:
        play.say(happened.HazardStarted(course.label))
        if not had:
            play.begin(None)
        if duration and play.is_running():
            play.limit(parse_lasting(duration))
    game_of(actor).hazards_changed(actor)


def give(actor: Actor, id: str, span: Span | None, origin: Origin, rule: str = "", cause: Label = "") -> None:
    """Give him a condition for this long, or for good."""
    definition: Definition = actor.rules.entries[id].value
    if spares(actor, definition):
        return
    timed = {timer.slot for timer in actor.timers + actor.turn_timers}
    # One that has no end is enough, however often it is given.
    if span is None and any(given.slot not in timed for given in actor.every(Condition, id)):
        return
    rule, label = rule or definition.rule, definition.cause
    per_turn = holding.acts_each_turn(definition.phases[0], actor.rules)
    seconds = actor.expire_after(actor.add(Condition(id=id, origin=origin)), span, label, per_turn=per_turn)
    if span is None:
        actor.say(ConditionGained(condition=label, cause=cause), rule)
    else:
        actor.say(happened.ConditionTimed(label, seconds, span.in_turns, cause), rule)
    follow(actor)


def remove(actor: Actor, id: str) -> None:
    """What the `remove` command does. A condition stays while something else holds it."""
    for course in actor.every(Course, id):
        if course.kind != "condition":
            end(actor, course, happened.Removed)
    for given in actor.every(Condition, id):
        actor.drop(given)
    follow(actor)


def follow(actor: Actor) -> None:
    """Start and end the courses that only follow from the rest: conditions, levels, and what has lapsed."""
    was_secret, changes = actor.secret, 0
    while change := holding.next_change(actor):
        actor.secret, changes = False, changes + 1
        if changes > limits.CHAINED_ENTRIES * limits.EFFECTS:
            raise _endless(actor, change.entry.value)
        if isinstance(change, Course):
            end(actor, change)
        else:
            start(actor, change.entry, change.origin, secret=change.secret)
    actor.secret = was_secret
