"""What `add` and `set` ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from chevet.core.model.state import Character
from chevet.core.model.syntax import Field
from chevet.core.seam.actor import Actor

S = TypeVar("S")


class Sheets(ABC, Generic[S]):
    sheet_type: ClassVar[type]
    fields: ClassVar[Sequence[Field]]
    lowest_pv: ClassVar[int] = 0

    @abstractmethod
    def create(self, name: str, values: dict[str, Any]) -> tuple[S, int]:
        """A blank sheet for these parsed fields, and the default maximum of PV. `assign` follows."""

    @abstractmethod
    def assign(self, actor: Actor[S], values: dict[str, Any]) -> None:
        """Set the game's own fields."""

    @abstractmethod
    def field_values(self, character: Character[S, Any]) -> dict[str, Any]:
        """The game's own fields, as `assign` takes them."""
