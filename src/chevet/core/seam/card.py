"""What a character's card says, as phrases of the wording."""

from typing import Any

from msgspec import Struct

from chevet.core.model.commands import Command
from chevet.core.notation.text import Label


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


class Treatable(Struct, frozen=True):
    """A source of wounds, and the PV that treating it could give back."""

    number: int
    label: str
    owed: int
    treated: bool


class CardLines(Struct, frozen=True):
    modifiers: list[Modifier] = []
    notes: list[Modifier] = []  # players see no secret note at all
    offers: list[Offer] = []
    treatable: list[Treatable] = []
