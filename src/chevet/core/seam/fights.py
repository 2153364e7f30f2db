"""What a combat asks of a game."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from chevet.core.model.commands import Command
from chevet.core.model.state import Bearer
from chevet.core.seam.actor import Actor

S = TypeVar("S")


class Fights(Generic[S]):
    def initiative(self, bearer: Bearer[S]) -> int | None:
        """The score that proposes an order of turns, in a game that has one."""
        return None

    def combat_changed(self, actor: Actor[S]) -> None:
        """He has just entered or left combat."""

    def open_turn(self, actor: Actor[S]) -> None:
        """His turn has begun and its per-turn effects have ticked."""

    def meet(self, newcomers: Sequence[str]) -> Command | None:
        """A task to run when these have come into a combat, or into sight in one."""
        return None
