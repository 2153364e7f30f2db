"""The interpreter: one affliction's course through its phases. It names no disease and no game."""

from collections.abc import Callable, Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.body import Origin
from chevet.core.model.events import Happening
from chevet.core.model.state import CLOCK, EFFECT, END, EXPIRY, TURNS
from chevet.core.notation.clock import DAY, Span, parse_hour, parse_lasting, parse_span
from chevet.core.notation.dice import parse_amount
from chevet.core.seam.actor import Actor
from chevet.effects.model import happened
from chevet.effects.model.commands import Recovered
from chevet.effects.model.definition import (
    INCUBATING,
    Adjust,
    Affliction,
    Count,
    Damage,
    End,
    Entry,
    Go,
    Phase,
    Reset,
    Save,
    Step,
    Trigger,
    as_text,
    walk,
)
from chevet.effects.model.happened import Caused
from chevet.effects.play.host import EffectRules

# A trigger's timer has its index as tag. These two outlive a change of phase.
LIMIT, REMEDY_SAVE = -2, -3
_REMEDY = Trigger((Save(success=(End(),)),), every="1 day")


def rule_of(affliction: Affliction) -> str:
    return ("book:" if affliction.entry.value.book else "homebrew:") + affliction.id


def applies(trigger: Trigger, rules: Mapping[str, str]) -> bool:
    if trigger.rule is None:
        return True
    name, _, value = trigger.rule.partition("=")
    return rules[name] == value


class Course:
    """One affliction on one actor, for the length of a step. Use it as a context, which keeps its secret."""

    __slots__ = ("_was_secret", "actor", "affliction", "host", "moved")

    def __init__(self, host: EffectRules, actor: Actor[Any], affliction: Affliction) -> None:
        self.host, self.actor, self.affliction = host, actor, affliction
        self.moved = False  # it has left the phase whose steps are running

    def __enter__(self) -> "Course":
        self._was_secret, self.actor.secret = self.actor.secret, self.affliction.secret
        return self

    def __exit__(self, *_: object) -> None:
        self.actor.secret = self._was_secret

    def say(self, happening: Happening) -> None:
        if self.actor.telling:
            self.actor.say(happening, rule_of(self.affliction))

    def say_delay(self, kind: Callable[..., Happening], seconds: int, span: Span) -> None:
        if self.actor.telling:
            dice = span.amount.text if span.amount.rolls else ""
            self.say(kind(cause=self.affliction.label, seconds=seconds, turns=span.in_turns, dice=dice))

    def edit(self, **fields: Any) -> None:
        self.affliction = self.actor.edit(self.affliction, **fields)

    def begin(self, incubation: Span | None) -> None:
        definition = self.affliction.entry.value
        self.say(
            (happened.ExposedUnsaved if self.affliction.unsaved else happened.Exposed)(self.affliction.label)
        )
        if definition.first_save and self.save(definition.virulence, takes_hold=True):
            self.finish(happened.Resisted)
        elif incubation is None or (definition.phases[0].latent and definition.phases[0].duration):
            self.enter(0, incubation)
        elif not self.wait(incubation):
            self.enter(0)

    def enter(self, index: int, span: Span | None = None, *, chosen: bool = False) -> None:
        """`chosen` is true for a phase that a step went to, which keeps its duration despite `for=`."""
        definition, before = self.affliction.entry.value, self.affliction
        if index >= len(definition.phases):
            self.finish(happened.Ended)
            return
        phase = definition.phases[index]
        self.actor.cancel(before, _is_of_phase)
        self.edit(phase=index, successes=0, declared=before.declared or not phase.latent)
        if self.affliction.declared and not before.declared:
            self.declare()
        elif self.actor.telling and (symptoms := self.affliction.symptoms) and symptoms != before.symptoms:
            self.say(happened.Symptoms(cause=self.affliction.label, symptoms=symptoms))
        self.moved = False
        self.run_triggers("start")
        if self.moved:
            return
        for tag, trigger in enumerate(phase.triggers):
            self.arm(tag, trigger, first=True)
        is_last = definition.phase_after(index) >= len(definition.phases)
        overruled = before.lasts is not None and is_last and not chosen and not phase.latent
        span = span or (parse_span(phase.duration) if phase.duration and not overruled else None)
        if span and not self.wait(span):
            self.leave_phase()
        self.moved = True

    def declare(self) -> None:
        definition, symptoms = self.affliction.entry.value, self.affliction.symptoms
        self.actor.halt()
        for twin in self.actor.every(Affliction, definition.id) if definition.kind == "disease" else ():
            if twin.slot != self.affliction.slot:  # of two exposures, the first to act stays
                self.actor.drop(twin)
        if self.actor.telling:
            self.say(
                happened.Onset(cause=self.affliction.label, symptoms=symptoms)
            ) if symptoms else self.say(happened.OnsetSilent(self.affliction.label))
            if definition.contagion:
                self.say(happened.Contagious(cause=self.affliction.label, how=as_text(definition.contagion)))
            if definition.note:
                self.say(happened.GmNote(cause=self.affliction.label, note=as_text(definition.note)))
        if self.affliction.lasts is not None:
            span, per_turn = parse_lasting(self.affliction.lasts), _acts_each_turn(self.affliction.current)
            self.actor.expire_after(self.affliction, span, definition.label, LIMIT, per_turn=per_turn)

    def wait(self, span: Span) -> bool:
        """Time the current phase; false if it takes no time."""
        latent = self.affliction.current.latent
        seconds = self.actor.seconds(span, self.affliction.label, "latency" if latent else "duration")
        if seconds:
            in_turns = span.in_turns or _acts_each_turn(self.affliction.current)
            # The end of a latency is the poison acting, so it comes before any recovery of that instant.
            stage, pace = EFFECT if latent else EXPIRY, TURNS if in_turns else CLOCK
            self.actor.schedule(self.affliction, END, seconds, stage, pace)
            self.say_delay(happened.Latent if latent else happened.Lasts, seconds, span)
        return bool(seconds)

    def arm(self, tag: int, trigger: Trigger, *, first: bool = False) -> None:
        if period := trigger.every or (trigger.delay if first else None):
            span = parse_span(period)
            if span.amount.rolls:
                seconds = self.actor.seconds(span, self.affliction.label)
                self.say_delay(happened.NextIn, seconds, span)
            else:
                seconds = span.amount.constant * span.unit
            stage = EFFECT if trigger.every else EXPIRY
            self.actor.schedule(self.affliction, tag, seconds, stage, TURNS if span.in_turns else CLOCK)
        elif trigger.at:
            self.actor.schedule_at(self.affliction, tag, parse_hour(trigger.at))

    def fire(self, tags: list[int]) -> None:
        triggers = self.affliction.current.triggers
        saves: list[tuple[int, Trigger]] = []
        harms: list[tuple[int, Trigger]] = []
        for tag in tags:
            if tag not in (END, LIMIT):
                trigger = _REMEDY if tag == REMEDY_SAVE else triggers[tag]
                (saves if type(trigger.steps[0]) is Save else harms).append((tag, trigger))
        due = saves + harms if self.actor.rules["tick-order"] == "save-first" else harms + saves[::-1]
        last_save = None
        for tag, trigger in due:
            if self.moved and tag != REMEDY_SAVE:
                continue
            if trigger.when == "action":
                self.offer(trigger)
            elif tag == REMEDY_SAVE:
                self.remedy_save()
            else:
                # Two rhythms that meet give one save, not two.
                if trigger.steps != last_save and applies(trigger, self.actor.rules):
                    last_save = trigger.steps if type(trigger.steps[0]) is Save else last_save
                    self.run(trigger.steps, is_tick=True)
                if not self.moved:
                    self.arm(tag, trigger)
        if END in tags and not self.moved:
            self.leave_phase()
        if LIMIT in tags and self.is_running():
            self.finish(happened.Ended)

    def is_running(self) -> bool:
        return any(effect.slot == self.affliction.slot for effect in self.actor.effects)

    def offer(self, trigger: Trigger) -> None:
        if applies(trigger, self.actor.rules) and self.host.can_pay(self.actor, trigger.cost):
            self.actor.halt()
            self.say(happened.Offered(cause=self.affliction.label, action=as_text(trigger.label or "")))

    def remedy_save(self) -> None:
        if not self.is_running():
            return
        # A fake grants no save, so a save that players saw would prove the remedy true.
        self.actor.secret = True
        cured = not self.affliction.current.latent and self.save(self.affliction.entry.value.virulence)
        self.actor.secret = self.affliction.secret
        if cured:
            self.finish(happened.Ended)
        else:
            self.actor.schedule(self.affliction, REMEDY_SAVE, DAY)

    def leave_phase(self) -> None:
        definition, spared = self.affliction.entry.value, self.host.conditions.listed(self.actor, "spared")
        if not self.affliction.declared and not spared.isdisjoint((definition.id, f"{definition.kind}s")):
            self.finish(happened.Spared)
            return
        self.run_triggers("end")
        if not self.moved:
            index = self.affliction.phase
            self.enter(0 if index == INCUBATING else self.affliction.entry.value.phase_after(index))

    def run_triggers(self, when: str) -> None:
        for trigger in self.affliction.current.triggers:
            if trigger.when == when and not self.moved and applies(trigger, self.actor.rules):
                self.run(trigger.steps)

    def run(self, steps: tuple[Step, ...], *, is_tick: bool = False) -> None:
        for step in steps:
            if self.moved:
                return
            if type(step) is Save:
                difficulty = (
                    self.affliction.entry.value.virulence if step.difficulty is None else step.difficulty
                )
                saved = self.save(difficulty, takes_hold=step.takes_hold)
                self.run(step.success if saved else step.failure, is_tick=is_tick)
            elif type(step) is Damage:
                self.host.harm(
                    self.actor, self.affliction, parse_amount(step.amount), step.type, is_tick=is_tick
                )
            elif type(step) is Adjust:
                self.host.adjust(self.actor, self.affliction, step.stat, parse_amount(step.amount))
            elif type(step) is End:
                self.finish(happened.Ended)
            elif type(step) is Count:
                self.run(self.count(step), is_tick=is_tick)
            elif type(step) is Reset:
                if self.affliction.successes:
                    self.edit(successes=0)
            elif type(step) is Go:
                self.enter(self.affliction.entry.value.phase_index(step.to), chosen=True)
            else:
                self.say(happened.Symptoms(cause=self.affliction.label, symptoms=as_text(step.symptoms)))  # type: ignore[union-attr]

    def save(self, difficulty: int, *, takes_hold: bool = False) -> bool:
        return not (takes_hold and self.affliction.unsaved) and self.host.save(
            self.actor, self.affliction, difficulty
        )

    def count(self, step: Count) -> tuple[Step, ...]:
        """One more success. Gives the steps that it sets off, if it was the last one needed."""
        needed = step.needed if isinstance(step.needed, int) else int(self.actor.rules[step.needed])
        successes = self.affliction.successes + 1
        self.edit(successes=successes if successes < needed else 0)
        if successes >= needed:
            return step.then
        self.say(happened.Counted(cause=self.affliction.label, count=successes, needed=needed))
        return ()

    def finish(self, how: type[Caused]) -> None:
        affliction = self.affliction
        if affliction.declared:
            self.say(how(affliction.label))
            self.moved = False
            self.run(affliction.entry.value.aftermath)
            if affliction.entry.value.kind == "disease":
                self.actor.then(Recovered(self.actor.name, affliction.id))
        else:
            self.say((happened.EndedLatent if how is happened.Ended else how)(affliction.label))
        if affliction.declared or not affliction.secret:
            self.actor.halt()
        self.actor.drop(affliction)
        self.actor.change(body.release, affliction.slot)
        self.moved = True


def expose(
    host: EffectRules,
    actor: Actor[Any],
    entry: Entry,
    origin: Origin,
    incubation: Span | None = None,
    **options: Any,
) -> None:
    """Expose a character; `options` are fields of `Affliction`."""
    definition = entry.value
    if host.conditions.spares(actor, definition.label, definition.id, f"{definition.kind}s"):
        return
    caught = actor.every(Affliction, definition.id) if definition.kind == "disease" else []
    # An open exposure must go on as usual beside a secret one, or it would give that away.
    if caught and (options.get("secret") or not all(other.is_unnoticed for other in caught)):
        actor.say(happened.AlreadyIll(definition.label), "ruling:toxins")
        return
    affliction = actor.add(Affliction(id=definition.id, origin=origin, entry=entry, **options))
    with Course(host, actor, affliction) as course:
        course.begin(incubation)


def fire(host: EffectRules, actor: Actor[Any], affliction: Affliction, tags: list[int]) -> None:
    with Course(host, actor, affliction) as course:
        course.fire(tags)


def cure(host: EffectRules, actor: Actor[Any], affliction: Affliction, how: type[Caused]) -> None:
    with Course(host, actor, affliction) as course:
        course.finish(how)


def can_be_saved_from(affliction: Affliction, rules: Mapping[str, str]) -> bool:
    """Whether a save still to come can end it."""
    return any(
        isinstance(step, Save) and any(isinstance(won, End | Go) for won in walk(step.success))
        for phase in affliction.entry.value.phases
        for trigger in phase.triggers
        if trigger.when != "start" and applies(trigger, rules)
        for step in walk(trigger.steps)
    )


def _acts_each_turn(phase: Phase) -> bool:
    return any(trigger.every and parse_span(trigger.every).in_turns for trigger in phase.triggers)


def _is_of_phase(tag: int) -> bool:
    return tag >= END
