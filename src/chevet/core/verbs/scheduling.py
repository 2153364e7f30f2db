"""Writing on the agenda: `remind`, `later`, `every` and `cancel`."""

from chevet.core.model import happened
from chevet.core.model.commands import Cancel, Command, Commands, Every, Later, Play, Remind
from chevet.core.notation.clock import DAY, TURN, Span, next_at, parse_lasting
from chevet.core.notation.text import fold
from chevet.core.notation.when import When, parse_period, parse_when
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
    for command in kept.walk(commands):
        if isinstance(command, Play):
            vetting.check_place(run, preparation.find_scene(run, command)[1], "agenda")
    return commands


def check_reminder(run: Run, command: Remind) -> None:
    if not fold(command.text):
        raise Refusal("missing-argument", verb="remind", what="a.sentence")
    if command.every is not None:
        _period(command.every, parse_period(command.every))


def remind(run: Run, command: Remind) -> None:
    period = 0 if command.every is None else _period(command.every, parse_period(command.every))
    entry = agenda.add(run, _due(run, command.when), text=command.text, period=period)
    told = entry.number, entry.due, entry.text
    run.say(happened.RepeatedReminderSet(*told, period) if period else happened.ReminderSet(*told), RULE)


def later(run: Run, command: Later) -> None:
    commands = _checked(run, command.commands)
    entry = agenda.add(run, _due(run, command.when), commands)
    run.say(happened.EntrySet(number=entry.number, due=entry.due, lines=entry.commands), RULE)


def read_period(run: Run, command: Every) -> int:
    when: When = parse_when(command.when, repeats=True)
    return _period(command.when, when) if isinstance(when, Span) else DAY


def _period(written: str, span: Span) -> int:
    if span.amount.rolls:
        raise Refusal("duration-without-dice", word=written)
    if span.amount.constant * span.unit < TURN:
        raise Refusal("period-too-short", word=written)
    return span.amount.constant * span.unit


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
