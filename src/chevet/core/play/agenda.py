"""The agenda as the clock sees it: entries in the order in which they come due, and playing the first."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import happened
from chevet.core.model.commands import Command
from chevet.core.model.plans import MEAL, AgendaEntry
from chevet.core.model.state import Table
from chevet.core.play import kept
from chevet.core.play.dispatch import Cue
from chevet.core.play.run import FATAL, Run
from chevet.core.refusal import Refusal

RULE = "ruling:agenda"
# In steps, so that an entry that repeats without end is stopped about as soon as a timer would be.
_ENTRY_WORK = 5


class PlayEntry(Command, frozen=True, tag="play-entry"):
    entry: AgendaEntry


class Rouse(Command, frozen=True):
    """Make a journey due now, so that it is reviewed once this instant or this command is over."""

    number: int

    for_the_agenda = True


class CatchUp(Command, frozen=True, tag="catch-up"):
    """Play the journeys that were roused while the clock stood still."""


def listed(table: Table) -> list[AgendaEntry]:
    return [entry for entry in table.agenda if entry.number != MEAL]


def find(table: Table, number: int) -> AgendaEntry | None:
    return next((entry for entry in table.agenda if entry.number == number), None)


def keep(run: Run, entries: Iterable[AgendaEntry]) -> None:
    run.change_table(agenda=tuple(sorted(entries, key=attrgetter("due", "number"))))


def add(run: Run, due: int, commands: Iterable[Command] = (), **fields: Any) -> AgendaEntry:
    if len(listed(run.table)) >= limits.AGENDA:
        raise Refusal("too-many-entries", limit=limits.AGENDA)
    entry = AgendaEntry(run.table.entries + 1, due, kept.store(commands), **fields)
    run.change_table(entries=entry.number)
    keep(run, (*run.table.agenda, entry))
    return entry


def remember(run: Run, number: int, memory: dict[str, float]) -> None:
    keep(run, (replace(e, memory=memory) if e.number == number else e for e in run.table.agenda))


def put(run: Run, entry: AgendaEntry) -> None:
    """Add the entry, in place of any that has the same number."""
    keep(run, [*(other for other in run.table.agenda if other.number != entry.number), entry])


def drop(run: Run, entry: AgendaEntry) -> None:
    keep(run, (other for other in run.table.agenda if other.number != entry.number))


def rouse(run: Run, task: Rouse) -> None:
    if entry := find(run.table, task.number):
        put(run, replace(entry, due=run.now))
        if run.telling:  # the prognosis always runs the clock next
            run.in_the_end(CatchUp())


def rouse_all(run: Run) -> None:
    """Have every journey reviewed, because the party or a team has changed."""
    for entry in run.table.agenda:
        if entry.trip:
            run.then(Rouse(entry.number))


def catch_up(run: Run, task: CatchUp) -> None:
    if entry := next((entry for entry in run.table.agenda if entry.trip and entry.due <= run.now), None):
        run.then(PlayEntry(entry))
        run.then(task)


def take_first(run: Run) -> AgendaEntry:
    """Take the first entry off the agenda, and put it back for next time if it repeats."""
    entry, *others = run.table.agenda
    again = entry.period and (entry.last is None or entry.due + entry.period <= entry.last)
    keep(run, [*others, replace(entry, due=entry.due + entry.period)] if again else others)
    return entry


def play_first(run: Run, until: int) -> None:
    entry = take_first(run)
    run.work += _ENTRY_WORK
    # Once it is plain that no stop is near, a skip that could not be finished is refused at once.
    if entry.period and run.work > limits.STEPS / 20:
        times = (min(until, entry.last or until) - run.now) / entry.period
        if times * _ENTRY_WORK > limits.STEPS:
            raise Refusal("entry-too-busy", number=entry.number)
    run.entry, run.due, run.until = entry.number, None, until
    try:
        run.as_one(PlayEntry(entry))
    except Refusal as problem:
        if problem.code in FATAL:
            raise
        run.say(
            happened.EntryRefused(number=entry.number, lines=entry.commands, problem=problem.plain()), RULE
        )
        run.stop("refused", number=entry.number, problem=problem.plain())
    finally:
        run.entry = 0


def play_entry(run: Run, task: PlayEntry) -> None:
    entry = task.entry
    commands = kept.load(run.game, entry.commands)
    if not commands:
        run.say(happened.Reminder(entry.text), RULE)
        run.stop("reminder", text=entry.text)
        return
    if entry.by_its_verb and (recur := run.game.verb_of[type(commands[0])].recur):
        recur(run, entry, commands[0])
    else:
        run.then(Cue(commands))
