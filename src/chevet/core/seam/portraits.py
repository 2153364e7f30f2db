"""What the views ask of a game, about one character."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from chevet.core.model.commands import Command
from chevet.core.model.plans import Stop
from chevet.core.model.state import Bearer, Character, Timer, World
from chevet.core.notation.text import Label

S = TypeVar("S")


class Modifier(Struct, frozen=True):
    """A standing bonus or malus. `phrase` is a key of the wording; `params` fill it."""

    phrase: str
    source: Label
    params: dict[str, Any] = {}
    secret: bool = False


class Offer(Struct, frozen=True):
    """A choice that a character may make now. Chevet never makes it for him."""

    phrase: str
    command: Command
    params: dict[str, Any] = {}
    chance: float | None = None
    secret: bool = False


class Gauge(Struct, frozen=True):
    """A figure that a card shows beside the PV; `field` is its field of the sheet."""

    field: str
    value: int | float
    maximum: int | None = None


class Treatable(Struct, frozen=True):
    """A source of wounds, and the PV that treating it could give back."""

    number: int
    label: str
    owed: int
    treated: bool


class Portraits(ABC, Generic[S]):
    @abstractmethod
    def conditions(self, bearer: Bearer[S]) -> set[str]: ...

    @abstractmethod
    def facts(self, character: Character[S, Any]) -> dict[str, Any]:
        """The game's own keys of the public state."""

    def modifiers(self, character: Character[S, Any], rules: Mapping[str, str]) -> list[Modifier]:
        return []

    def notes(self, character: Character[S, Any]) -> list[Modifier]:
        """What else his card should say. Players see no secret note at all."""
        return []

    def offers(self, character: Character[S, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
        return []

    def help_for(self, fallen: Character[S, Any], party: Iterable[Character[S, Any]]) -> list[Offer]:
        """What the others could do for someone who is down."""
        return []

    def ways_out(self, stop: Stop, names: Sequence[str], world: World) -> list[Offer]:
        """The game's own answers, as things stand now, to a stop that befell these characters."""
        return []

    def card_gauges(self, character: Character[S, Any]) -> list[Gauge]:
        return []

    def treatable(self, character: Character[S, Any]) -> list[Treatable]:
        return []

    def foresee(
        self, character: Character[S, Any], effect: Any, timer: Timer, rules: Mapping[str, str]
    ) -> str:
        """The wording's `coming.…` key for a timer, or "" if it is of no interest."""
        return ""
