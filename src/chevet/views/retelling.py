"""A definition in plain sentences, for the rules and for whoever is writing it."""

import re
from collections.abc import Callable, Iterator, Mapping

from chevet.core.notation import clock
from chevet.core.notation.dice import parse_amount
from chevet.effects.model import definition as data
from chevet.effects.model.course import applies
from chevet.effects.model.definition import TOXINS, Definition, Phase, Step, Trigger, as_text
from chevet.effects.model.formula import TICKS, is_plain
from chevet.effects.play.describing import describe_condition, describe_phase
from chevet.effects.ruleset import Ruleset
from chevet.wording.words import Words


class Retelling:
    """It is told as it runs under `rules`, or under every house rule at once if there are none."""

    def __init__(
        self,
        game: Ruleset,
        words: Words,
        say: Callable[..., str],
        rules: Mapping[str, str],
        definition: Definition,
    ) -> None:
        self.game, self.words, self.say, self.rules, self.definition = game, words, say, rules, definition
        self.rules_read: set[str] = set()

    def lines(self) -> Iterator[str]:
        definition = self.definition
        if definition.first_save and definition.kind in TOXINS:
            yield self.say("first-save", save=self.say("save", difficulty=definition.virulence))
        for key in ("symptoms", "contagion"):
            if text := getattr(definition, key):
                yield self.say(key, text=as_text(text))
        for index, phase in enumerate(definition.phases):
            yield from self.phase(index, phase)
        yield from (self.say(key, **params) + "." for key, params in describe_condition(definition))
        if definition.duration and not clock.is_forever(definition.duration):
            yield self.say("usual-duration", length=self.span(definition.duration))
        elif definition.kind == "condition":
            yield self.say("until-removed")
        if definition.handicap:
            yield self.say("handicap")
        if definition.aftermath:
            yield self.say("aftermath", steps=self.steps(definition.aftermath))
        if not definition.remedy:
            yield self.say("no-remedy")
        if definition.note:
            yield self.say("note", text=as_text(definition.note))

    def phase(self, index: int, phase: Phase) -> Iterator[str]:
        phases, say = self.definition.phases, self.say
        length = self.span(phase.duration) if phase.duration else say("open-ended")
        is_instant = phase.duration is not None and clock.parse_span(phase.duration).amount.highest <= 0
        self.rules_read |= {trigger.rule.partition("=")[0] for trigger in phase.triggers if trigger.rule}
        triggers = [trigger for trigger in phase.triggers if not self.rules or applies(trigger, self.rules)]
        opening = [trigger for trigger in triggers if trigger.when == "start" and phase.latent]
        yield from (self.trigger(trigger, phase) for trigger in opening)
        if phase.latent and not is_instant:
            yield say(f"latent.{self.definition.kind}", length=length)
        elif sum(not other.latent for other in phases) > 1 and not phase.latent:
            yield say("phase", number=self.number(index), length=length)
        elif not phase.latent and (self.definition.kind in TOXINS or phase.duration):
            yield say("lasts", length=length)
        if phase.symptoms:
            yield say("symptoms", text=as_text(phase.symptoms))
        if phase.conditions:
            yield say("conditions", conditions=phase.conditions)
        yield from (say(key, **params) + "." for key, params in describe_phase(phase))
        yield from (self.trigger(trigger, phase) for trigger in triggers if trigger not in opening)
        after = self.definition.phase_after(index)
        if phase.duration and after != index + 1:
            yield say("then", steps=self.move_to(after))

    def number(self, index: int) -> int:
        """Latent phases are told as a wait, and have no number."""
        return sum(not phase.latent for phase in self.definition.phases[: index + 1])

    def move_to(self, index: int) -> str:
        phases = self.definition.phases
        if index >= len(phases):
            return self.say("step.end")
        return self.say("step.go-latent" if phases[index].latent else "step.go", number=self.number(index))

    def trigger(self, trigger: Trigger, phase: Phase) -> str:
        say, terms = self.say, []
        if trigger.every:
            period = clock.parse_span(trigger.every)
            usual = _UNITS.get(0 if period.amount.rolls else period.amount.constant * period.unit)
            when = say(f"every.{usual}") if usual else say(_every(period), length=self.span(trigger.every))
        elif trigger.at:
            when = say("at", hour=self.words.hour(clock.parse_hour(trigger.at) - clock.START))
        elif trigger.when == "action":
            when = say("when.action", action=as_text(trigger.label or ""))
        else:
            when = say(f"when.{trigger.when}" + ("-latent" if phase.latent else ""))
        if trigger.cost:
            terms.append(say("cost", cost=trigger.cost))
        if trigger.delay:
            terms.append(say("delay", length=self.span(trigger.delay)))
        if trigger.unless_zone:
            terms.append(say("unless-zone", zones=trigger.unless_zone))
        if trigger.rule and not self.rules:
            rule, _, value = trigger.rule.partition("=")
            terms.append(say("under-rule", rule=f"rule.{rule}", value=f"rule.{rule}.{value}"))
        when += f" ({', '.join(terms)})" if terms else ""
        return say("trigger", when=when, steps=self.steps(trigger.steps))

    def steps(self, steps: tuple[Step, ...], *, is_inner: bool = False) -> str:
        """Only the last step of a line may branch without brackets: nothing follows its branches."""
        told = [self.step(step, is_inner or place < len(steps)) for place, step in enumerate(steps, 1)]
        return ", ".join(told) or self.say("step.nothing")

    def branches(self, told: list[str], is_bracketed: bool) -> str:
        between = self.say("semicolon")
        return f" ({between.join(told)})" if told and is_bracketed else "".join(between + one for one in told)

    def step(self, step: Step, is_bracketed: bool) -> str:
        say = self.say
        match step:
            case data.Save():
                difficulty = self.definition.virulence if step.difficulty is None else step.difficulty
                branches = (("success", step.success), ("failure", step.failure))
                told = [
                    say(f"step.{name}", steps=self.steps(steps, is_inner=True))
                    for name, steps in branches
                    if steps
                ]
                return self.save(step.stat, difficulty) + self.branches(told, is_bracketed)
            case data.Damage():
                loss = say("step.damage", amount=self.quantity(step.amount), type=step.type or "")
                return loss + (say("step.armour") if step.armour else "")
            case data.Heal():
                gain = say("step.heal", amount=self.quantity(step.amount))
                return gain + (say("step.except", ids=step.leaves) if step.leaves else "")
            case data.Apply(duration=str(duration)) if not clock.is_forever(duration):
                return say("step.apply-for", cause=step.id, length=self.span(duration))
            case data.Apply() | data.Remove():
                return say("step.apply" if isinstance(step, data.Apply) else "step.remove", cause=step.id)
            case data.Roll():
                return say("step.roll", dice=self.amount(step.dice)) + self.branches(
                    [*map(self.row, step.rows)], is_bracketed
                )
            case data.Die():
                return say("step.die")
            case data.Adjust():
                return say("step.adjust", change=self.change(step.amount), stat=self.stat(step.stat))
            case data.Count(needed=int()):
                return say("step.count", needed=step.needed, steps=self.steps(step.then))
            case data.Count(needed=str(rule)) if self.rules:
                self.rules_read.add(rule)
                return say("step.count", needed=self.rules[rule], steps=self.steps(step.then))
            case data.Count():
                return say("step.count-rule", rule=f"rule.{step.needed}", steps=self.steps(step.then))
            case data.Go():
                return self.move_to(self.definition.phase_index(step.to))
            case data.Show():
                return self.words.name(as_text(step.symptoms))
            case data.End() if self.definition.kind == "condition":
                return say("step.end-condition")
        return say("step.end" if isinstance(step, data.End) else "step.reset")

    def save(self, stat: str | None, difficulty: int | str) -> str:
        if stat is None and isinstance(difficulty, int):
            return self.say("save", difficulty=difficulty)
        label = self.stat(stat or self.game.resists_with)
        return self.say(
            "save-of",
            stat=label,
            difficulty=self.words.number(difficulty)
            if isinstance(difficulty, int)
            else self.amount(difficulty),
        )

    def row(self, row: data.Row) -> str:
        totals = str(row.low) if row.last == row.low else f"{row.low}–{row.last}"
        return self.say("step.row", totals=totals, steps=self.steps(row.steps, is_inner=True))

    def stat(self, stat: str) -> str:
        return self.say("stat.pv-max") if stat == "pv-max" else self.words.name(f"field.{stat}")

    def change(self, written: int | str) -> str:
        if not is_plain(written):
            return self.amount(written) if str(written)[0] in "+-" else f"+({self.amount(written)})"
        amount = parse_amount(written)
        if not amount.rolls:
            return self.words.signed(amount.constant)
        return amount.text.replace("-", "−") if amount.text[0] in "+-" else f"+{amount.text}"

    def amount(self, written: int | str) -> str:
        if is_plain(written):
            return parse_amount(written).text.replace("-", "−")
        text = re.sub(r"\s*(?:\bx\b|\*)\s*", " × ", str(written))
        text = re.sub(r"(?<![^\W\d])-|-(?![^\W\d])", "−", text)
        return re.sub(rf"(?i)\b{TICKS}\b", self.say("ticks"), text)

    def quantity(self, written: int | str) -> str:
        return self.amount(written) if is_plain(written) else f"({self.amount(written)})"

    def span(self, written: str) -> str:
        span = clock.parse_span(written)
        if span.amount.rolls:
            return self.say(f"dice-of.{_UNITS[span.unit]}", dice=span.amount.text)
        return self.words.duration(span.amount.constant * span.unit, turns=span.in_turns)


def _every(period: clock.Span) -> str:
    """French agrees with the first unit that is told."""
    seconds = period.unit if period.amount.rolls else period.amount.constant * period.unit
    is_weeks = bool(period.amount.rolls) and period.unit == clock.UNITS["week"]
    return (
        "every-masculine" if period.in_turns or (seconds >= clock.DAY and not is_weeks) else "every-feminine"
    )


_UNITS: Mapping[int, str] = {
    clock.UNITS[name]: name for name in ("second", "turn", "minute", "hour", "day", "week", "month", "year")
}
