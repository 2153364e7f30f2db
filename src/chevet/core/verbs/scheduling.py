"""Writing on the agenda: `remind`, `later`, `every` and `cancel`."""

from chevet.core.model import happened
from chevet.core.model.commands import Cancel, Command, Commands, Every, Later, Play, Remind
from chevet.core.notation.clock import DAY, TURN, Span, next_at, parse_lasting
from chevet.core.notation.text import fold
from chevet.core.notation.when import When, parse_when
from chevet.core.play import agenda, kept
from chevet.core.play.agenda import RULE
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import preparation, vetting


def _due(run: Run, written: str) -> int:
    when = parse_when(written)
    if isinstance(when, int):
        return next_at(when, run.now)
    if when.amount.highest <= 0:
        raise Refusal("zero-duration", word=written)
    return run.now + (run.seconds(when, secret=True) or when.unit)


def _checked(run: Run, given: Commands) -> tuple[Command, ...]:
    commands = kept.held(given)
    vetting.check_place(run, commands, "agenda")
    vetting.require_sound(run, commands, with_at=False)
    for command in commands:
        if isinstance(command, Play):
            vetting.check_place(run, preparation.find_scene(run, command)[1], "agenda")
    return commands


def check_reminder(run: Run, command: Remind) -> None:
    if not fold(command.text):
        raise Refusal("missing-argument", verb="remind", what="a.sentence")


def remind(run: Run, command: Remind) -> None:
    entry = agenda.add(run, _due(run, command.when), text=command.text)
    run.say(happened.ReminderSet(number=entry.number, due=entry.due, text=entry.text), RULE)


def later(run: Run, command: Later) -> None:
    commands = _checked(run, command.commands)
    entry = agenda.add(run, _due(run, command.when), commands)
    run.say(happened.EntrySet(number=entry.number, due=entry.due, lines=entry.commands), RULE)


def read_period(run: Run, command: Every) -> int:
    when: When = parse_when(command.when)
    if not isinstance(when, Span):
        return DAY
    if when.amount.rolls:
        raise Refusal("duration-without-dice", word=command.when)
    if when.amount.constant * when.unit < TURN:
        raise Refusal("period-too-short", word=command.when)
    return when.amount.constant * when.unit


def every(run: Run, command: Every) -> None:
    commands, period, due = (
        _checked(run, command.commands),
        read_period(run, command),
        _due(run, command.when),
    )
    span = None if command.duration is None else parse_lasting(command.duration)
    last = None if span is None else run.now + run.seconds(span, secret=True)
    if last is not None and last < due:
        raise Refusal("never-due", due=due)
    entry = agenda.add(run, due, commands, period=period, last=last)
    run.say(
        (happened.RepeatSet if last is None else happened.RepeatSetUntil)(
            number=entry.number, due=due, lines=entry.commands, seconds=period, last=last
        ),
        RULE,
    )


def cancel(run: Run, command: Cancel) -> None:
    entry = agenda.find(run.table, command.number)
    if entry is None:
        numbers = sorted(entry.number for entry in agenda.listed(run.table))
        raise (
            Refusal("no-such-entry", number=command.number, numbers=numbers)
            if numbers
            else Refusal("agenda-empty")
        )
    entry = agenda.find(run.table, entry.lead) or entry
    agenda.drop(run, entry)
    run.say(
        (happened.EntryCancelled if entry.commands else happened.ReminderCancelled)(
            number=entry.number, lines=entry.commands, text=entry.text
        ),
        RULE,
    )
    for planned in kept.load(run.game, entry.commands) if entry.by_its_verb else ():
        if wind_up := run.game.verb_of[type(planned)].cancelled:
            wind_up(run, entry, planned)
