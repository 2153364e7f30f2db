"""Moving the clock: one timer or one entry of the agenda a step, in the order of the rulings."""

import heapq

from msgspec.structs import replace

from chevet.core.model import happened
from chevet.core.model.commands import Advance, Command, Resume
from chevet.core.model.plans import Stop
from chevet.core.model.who import census, is_wounded
from chevet.core.notation.clock import DAY, MIDNIGHT, next_at
from chevet.core.notation.when import parse_when
from chevet.core.play import agenda, idling
from chevet.core.play.live import WHOLE, LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal

LONGEST_WATCH = 30 * DAY
# With more characters than this, the story counts them at the end of each day.
CROWD = 8
_RULE = "ruling:time"


class RunClock(Command, frozen=True, tag="run-clock"):
    until: int
    stop_on_fall: bool = True  # and at all else that stops any skip: a reminder, an empty stock…
    stop_on_news: bool = False
    keep_rest: bool = True
    left: int = 0  # the time cut off by a stop
    stopped_by: tuple[Stop, ...] = ()
    while_borne: str = ""  # it ends early once nobody bears an effect with this id

    outlives_homebrew = True


def begin_skip(run: Run) -> None:
    """Before a command runs the clock: refuse in combat, and give up any skip that was stopped."""
    if run.table.combat:
        raise Refusal("skip-in-combat")
    if run.table.remainder:
        run.change_table(remainder=0)
        for name in run.characters:
            run.game.interrupt(run.actor(name))
            run.game.settle(run.actor(name))


def skip(run: Run, clock: RunClock) -> None:
    # What happened before this skip began cannot stop it.
    run.stops = []
    run.then(clock)
    if run.telling and (review := run.game.after_skip(run.now, run.characters.values())):
        run.then(review)


def advance(run: Run, command: Advance) -> None:
    if command.until and command.through:
        raise Refusal("one-or-the-other", one=["jusqua", "until"], other=["sans-arret", "through"])
    begin_skip(run)
    if command.duration is not None:
        when = parse_when(command.duration, bare_is_duration=True)
        until = next_at(when, run.now) if isinstance(when, int) else run.now + run.seconds(when)
        skip(run, RunClock(until, stop_on_fall=not command.through, stop_on_news=command.until))
    elif not command.until:
        raise Refusal("missing-argument", verb="advance", what="a.duration")
    elif not _waking(run) and not run.table.agenda:
        raise Refusal("nothing-coming")
    else:
        skip(run, RunClock(run.now + LONGEST_WATCH, stop_on_news=True, keep_rest=False))


def resume(run: Run, command: Resume) -> None:
    if run.table.combat:
        raise Refusal("skip-in-combat")
    if not run.table.remainder:
        raise Refusal("nothing-to-resume")
    skip(run, RunClock(run.now + run.table.remainder))
    run.change_table(remainder=0)


def run_clock(run: Run, task: RunClock) -> None:
    if run.stops:
        run.then(_heed_stops(run, task))
        return
    if run.telling and run.table.stops and task.until > run.now:
        run.change_table(stops=())
    if run.due is None:
        run.due, run.skipping = _waking(run), True
        run.work += len(run.characters) / 20
    if task.while_borne and not any(
        e.id == task.while_borne for c in run.characters.values() for e in c.effects
    ):
        task = replace(task, until=run.now, while_borne="")
    timer_due = run.due[0][0] if run.due else task.until + 1
    entry_due = run.table.agenda[0].due if run.table.agenda else task.until + 1
    soonest = min(timer_due, entry_due)
    if len(run.characters) > CROWD and next_at(MIDNIGHT, run.now) <= min(soonest, task.until):
        _end_the_day(run)
    elif soonest > task.until:
        _arrive(run, task)
        return
    elif entry_due < timer_due:
        run.now = entry_due
        agenda.play_first(run, task.until)
    else:
        _fire(run, run.due)
    run.then(task)


def _waking(run: Run) -> list[tuple[int, int, str]]:
    return sorted(
        (due, position, name)
        for position, name in enumerate(run.characters)
        if (due := run.waking_time(name)) is not None
    )


def _fire(run: Run, heap: list[tuple[int, int, str]]) -> None:
    run.now, position, name = heapq.heappop(heap)
    run.actors[name] = actor = LiveActor(run, run.characters[name])
    if actor.timers[0].due < run.now:
        idling.catch_up(run.game, actor)
    run.game.fire(actor)
    run.commit()
    if (due := idling.waking_time(run.game, run.characters[name], run.rules)) is not None:
        heapq.heappush(heap, (due, position, name))


def _end_the_day(run: Run) -> None:
    run.now = next_at(MIDNIGHT, run.now) - 1
    if len(seen := [c for c in run.characters.values() if not c.offstage]) > CROWD:
        run.say(happened.Census(**census(seen)), "ruling:epidemics")
    run.now += 1
    run.work += len(run.characters) / 50


def _heed_stops(run: Run, task: RunClock) -> RunClock:
    if run.table.combat:
        # A round is never cut short, but the GM still has to hear of what the agenda brought.
        noted, run.stops = [stop for stop in run.stops if stop.about], []
        return replace(task, stopped_by=(*task.stopped_by, *noted))
    stops = [stop for stop in run.stops if (task.stop_on_news if stop.only_news else task.stop_on_fall)]
    run.stops = []
    if any(stop.why == WHOLE for stop in stops):
        hurt = any(is_wounded(c) for c in run.characters.values() if not (c.npc or c.offstage))
        stops = [stop for stop in stops if stop.why != WHOLE or not hurt]
    if not stops:
        return task
    left = task.left + task.until - run.now
    return replace(task, until=run.now, left=left, stopped_by=(*task.stopped_by, *stops))


def _arrive(run: Run, task: RunClock) -> None:
    run.now = task.until
    bring_up_to_date(run)
    if run.telling and task.stopped_by:
        run.change_table(stops=task.stopped_by)
    if task.stop_on_news:
        for why in dict.fromkeys(stop.why for stop in task.stopped_by):
            names = dict.fromkeys(stop.who for stop in task.stopped_by if stop.why == why)
            run.say(happened.WatchStopped(why=why, names=list(names)), _RULE)
        if not task.stopped_by:
            run.say(happened.WatchQuiet(), _RULE)
    if task.left and task.keep_rest:
        run.change_table(remainder=task.left)
        run.say(happened.ClockStopped(task.left), _RULE)


def bring_up_to_date(run: Run) -> None:
    """The clock has stopped: bring to the present those whom it left behind."""
    for name, character in run.characters.items() if run.skipping else ():
        if character.dead:
            continue
        if any(effect.continuous for effect in character.effects):
            run.game.settle(run.actor(name))
        elif character.timers and character.timers[0].due <= run.now:
            run.actor(name)
    run.due, run.skipping = None, False
