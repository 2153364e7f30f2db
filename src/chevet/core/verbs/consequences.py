"""What follows from a test: `fail=` and `success=`. Each game's `test` ends with `conclude`."""

from collections.abc import Callable
from typing import Any

from chevet.core.model.commands import Command, Commands
from chevet.core.model.syntax import SECRET, key
from chevet.core.play import kept
from chevet.core.play.dispatch import Cue
from chevet.core.play.run import Run
from chevet.core.verbs import vetting

PARAMS = (
    key("fail", "fail echec", "commands", "scene"),
    key("success", "success reussite", "commands", "scene"),
    SECRET,
)


class TestWithConsequences(Command, frozen=True, kw_only=True):
    fail: Commands = ()
    success: Commands = ()
    secret: bool = False

    nested = ("fail", "success")


class KeepResult(Command, frozen=True, tag="keep-result"):
    """A roll's result is its own, whatever its consequences report."""

    result: dict[str, Any]


def vet(run: Run, command: TestWithConsequences) -> None:
    for commands in map(kept.held, (command.fail, command.success)):
        vetting.check_place(run, commands, "scene")
        vetting.require_sound(run, commands, with_at=True)


def conclude(run: Run, command: Any, name: str, **figures: Any) -> None:
    run.report(name, **figures)
    commands = kept.held(command.success if figures["success"] else command.fail)
    follow(run, kept.bind(run.game, commands, [name]))


def follow(run: Run, commands: tuple[Command, ...]) -> None:
    """Play what a die has led to."""
    if commands:
        run.then(Cue(commands, follows_a_die=True))
        if run.telling:
            run.then(KeepResult(run.result))


def keep_result(run: Run, task: KeepResult) -> None:
    run.result = task.result


TASKS: dict[type[Command], Callable[[Any, Any], None]] = {KeepResult: keep_result}
