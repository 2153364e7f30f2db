"""Moving the clock: one timer a step, in the order of the rulings."""

import heapq

from msgspec.structs import replace

from chevet.core.model.commands import Advance, Command, Resume
from chevet.core.model.state import AnyCharacter
from chevet.core.notation.clock import DAY, parse_span
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal

LONGEST_WATCH = 30 * DAY


class RunClock(Command, frozen=True, tag="run-clock"):
    until: int
    stop_on_fall: bool = True
    stop_on_news: bool = False
    keep_rest: bool = True
    left: int = 0  # the time cut off by a stop


def begin_skip(run: Run) -> None:
    """Make way for a command that runs the clock."""
    if run.table.combat:
        raise Refusal("skip-in-combat")
    if run.table.remainder:
        run.change_table(remainder=0)
        for name in run.characters:
            run.game.interrupt(run.actor(name))


def advance(run: Run, command: Advance) -> None:
    begin_skip(run)
    if command.duration is not None:
        run.then(RunClock(run.now + run.seconds(parse_span(command.duration)), stop_on_news=command.until))
    elif not command.until:
        raise Refusal("missing-argument", verb="advance", what="a.duration")
    elif not any(_is_busy(run, character) for character in run.characters.values()):
        raise Refusal("nothing-coming")
    else:
        run.then(RunClock(run.now + LONGEST_WATCH, stop_on_news=True, keep_rest=False))


def resume(run: Run, command: Resume) -> None:
    if run.table.combat:
        raise Refusal("skip-in-combat")
    if not run.table.remainder:
        raise Refusal("nothing-to-resume")
    run.then(RunClock(run.now + run.table.remainder))
    run.change_table(remainder=0)


def run_clock(run: Run, task: RunClock) -> None:
    if run.due is None:
        everyone = enumerate(run.characters.values())
        run.due = sorted((c.timers[0][0], position, c.name) for position, c in everyone if _is_busy(run, c))
        run.work += len(run.characters) / 20
    if not run.due or run.due[0][0] > task.until:
        _arrive(run, task)
        return
    run.now, position, name = heapq.heappop(run.due)
    run.notable = run.someone_fell = False
    run.game.fire(run.actor(name))
    run.commit()
    if _is_busy(run, character := run.characters[name]):
        heapq.heappush(run.due, (character.timers[0][0], position, name))
    if (run.someone_fell and task.stop_on_fall) or (run.notable and task.stop_on_news):
        task = replace(task, until=run.now, left=task.left + task.until - run.now)
    run.then(task)


def _is_busy(run: Run, character: AnyCharacter) -> bool:
    return bool(character.timers) and not character.dead and not run.game.is_at_ease(character, run.rules)


def _arrive(run: Run, task: RunClock) -> None:
    run.due = None
    run.now = task.until
    catch_up(run)
    if task.left and task.keep_rest:
        run.change_table(remainder=task.left)
        run.say("clock-stopped", "ruling:time", seconds=task.left)


def catch_up(run: Run) -> None:
    """Bring those whom the clock skipped to the present."""
    for character in run.characters.values():
        is_behind = character.timers and character.timers[0][0] <= run.now and not character.dead
        if is_behind and not _is_busy(run, character):
            _skip_days(run, character, run.now)


def _skip_days(run: Run, character: AnyCharacter, moment: int) -> None:
    """Someone at ease lives the same day again and again: skip whole days, and play the last one."""
    actor = run.actor(character.name)
    skipped = (moment - actor.timers[0][0]) // DAY * DAY
    actor.timers = tuple(
        (due + skipped, stage, slot, tag, pace) for due, stage, slot, tag, pace in actor.timers
    )
    while actor.timers and actor.timers[0][0] <= moment:
        actor.now = actor.timers[0][0]
        run.game.fire(actor)
