"""The prognosis's own tasks, which it puts among the engine's."""

from chevet.core.model.commands import Command
from chevet.core.play import dispatch
from chevet.core.play.run import Run, Task
from chevet.effects.play import actions
from chevet.effects.ruleset import ruleset

# The number of any command that is not the plan's: being refused is then no mistake.
UNPLANNED = -1


class Begin(Command, frozen=True):
    entry: int


class End(Command, frozen=True):
    number: int


class Calls(Command, frozen=True):
    """Run what the last instant of the character with this id left to the table."""

    id: str


class PlanOver(Command, frozen=True):
    pass


class TakeOffers(Command, frozen=True):
    pass


def whole_command(number: int, command: Command, entry: int = 0) -> tuple[Task, ...]:
    return Task(Begin(entry)), Task(command), Task(End(number))


def handle(run: Run, task: Task) -> None:
    if type(task.command) is TakeOffers and task.who:
        actions.take_all_offered(ruleset(run).host, actor := run.actor(task.who))
        run.game.settle(actor)
    else:
        dispatch.handle(run, task)
