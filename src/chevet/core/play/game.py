"""The seam between the core and a game."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from chevet.core.model.body import Body, Wound
from chevet.core.model.commands import Command
from chevet.core.model.state import Bearer, Character, Ongoing, Table, Timer
from chevet.core.model.syntax import Field, HouseRule, Verb
from chevet.core.notation.text import Label, slug, unknown
from chevet.core.play.actor import Actor

S = TypeVar("S")

COMMON_RULES = (
    HouseRule("tick-order", "ordre", {"save-first": "jet-d-abord", "harm-first": "effet-d-abord"}),
    HouseRule("rounding", "arrondi", {"down": "inferieur", "up": "superieur"}),
    HouseRule("gm-rolls", "jets-du-mj", {"auto": "auto", "manual": "manuel"}),
)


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
    value: int
    maximum: int | None = None


class Treatable(Struct, frozen=True):
    """A source of wounds, and the PV that treating it could give back."""

    number: int
    label: str
    owed: int
    treated: bool


class Game(ABC, Generic[S]):
    id: ClassVar[str]
    folder: ClassVar[Path]  # holds wording.toml
    sheet_type: ClassVar[type]
    fields: ClassVar[Sequence[Field]]
    house_rules: ClassVar[Sequence[HouseRule]]
    verbs: ClassVar[Sequence[Verb]]
    # What runs when an effect's timers are due: `handler(actor, effect, tags)`.
    timer_handlers: ClassVar[Mapping[type[Ongoing], Callable[..., None]]]
    damage_types: ClassVar[Sequence[str]]  # the first is the ordinary one
    lowest_pv: ClassVar[int] = 0
    degrees: ClassVar[Mapping[str, bool]] = {}  # whether each is a success
    task_handlers: ClassVar[Mapping[type[Command], Callable[..., None]]] = {}

    @abstractmethod
    def create(self, name: str, values: dict[str, Any]) -> tuple[S, int]:
        """A blank sheet for these parsed fields, and the default maximum of PV. `assign` follows."""

    @abstractmethod
    def assign(self, actor: Actor[S], values: dict[str, Any]) -> None:
        """Set the game's own fields."""

    @abstractmethod
    def field_values(self, character: Character[S, Any]) -> dict[str, Any]:
        """The game's own fields, as `assign` takes them."""

    @abstractmethod
    def conditions(self, bearer: Bearer[S]) -> set[str]: ...

    @abstractmethod
    def facts(self, character: Character[S, Any]) -> dict[str, Any]:
        """The game's own keys of the public state."""

    def is_at_ease(self, character: Character[S, Any], rules: Mapping[str, str]) -> bool:
        """True if his timers only repeat each day, with no roll or event, so that the clock may skip him."""
        return not character.timers

    def settle(self, actor: Actor[S]) -> None:
        """After each step, start or stop what follows from the rest of the state."""

    def interrupt(self, actor: Actor[S]) -> None:
        """Stop what he was doing for the length of a skip that will not be resumed."""

    def initiative(self, sheet: S) -> int:
        return 0

    def combat_changed(self, actor: Actor[S]) -> None:
        """He has just entered or left combat."""

    def open_turn(self, actor: Actor[S]) -> None:
        """His turn has begun and its per-turn effects have ticked."""

    def turn_ended(self, actor: Actor[S]) -> None:
        """Somebody's turn has ended; called for everyone in the combat."""

    def modifiers(self, character: Character[S, Any], rules: Mapping[str, str]) -> list[Modifier]:
        return []

    def offers(self, character: Character[S, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
        return []

    def card_gauges(self, character: Character[S, Any]) -> list[Gauge]:
        return []

    def treatable(self, character: Character[S, Any]) -> list[Treatable]:
        return []

    def notes(self, character: Character[S, Any]) -> list[Modifier]:
        """What else his card should say. Players see no secret note at all."""
        return []

    def foresee(
        self, character: Character[S, Any], effect: Any, timer: Timer, rules: Mapping[str, str]
    ) -> str:
        """The wording's `coming.…` key for a timer, or "" if it is of no interest."""
        return ""

    def burdens(self, body: Body) -> dict[str, int]:
        """What the prognosis follows beside PV. Full health has them all at 0."""
        return {}

    def wound_classes(self, bearers: Iterable[Bearer[S]], rules: Mapping[str, str]) -> "WoundClasses":
        return WoundClasses(lambda wound: wound, lambda wound: True)

    def choices(self, source: str, table: Table) -> list[str]:
        """The ids that a parameter accepts."""
        return list(self.damage_types) if source == "damage" else []

    @cached_property
    def wording(self) -> dict[str, Any]:
        return tomllib.loads((self.folder / "wording.toml").read_text(encoding="utf-8"))

    @cached_property
    def verb_of(self) -> dict[type[Command], Verb]:
        return {verb.command: verb for verb in self.verbs}

    @cached_property
    def default_rules(self) -> dict[str, str]:
        return {rule.id: rule.default for rule in self.house_rules}

    def rules(self, table: Table) -> dict[str, str]:
        return self.default_rules | dict(table.rules)

    def spellings(self, id: str) -> list[str]:
        return [id, *self.wording["names"].get(id, ())]

    def pick(self, word: str, ids: Iterable[str], what: str) -> str:
        """The id that `word` names, by the id itself or by its French or English name."""
        known = list(ids)
        if word in known:
            return word
        spellings = {slug(spelling): id for id in known for spelling in self.spellings(id)}
        spellings |= {slug(id): id for id in known}
        if slug(word) not in spellings:
            raise unknown(word, what, spellings)
        return spellings[slug(word)]

    def fire(self, actor: Actor[S], *, turn_timers: bool = False) -> None:
        """One atomic step: run the first timer, with those of its effect that are due along with it."""
        timers = actor.turn_timers if turn_timers else actor.timers
        due, stage, slot, tag, _ = timers[0]
        tags, count = [tag], 1
        while count < len(timers) and timers[count][:3] == (due, stage, slot):
            tags.append(timers[count][3])
            count += 1
        if turn_timers:
            actor.turn_timers = timers[count:]
        else:
            actor.timers = timers[count:]
        for effect in actor.effects:
            if effect.slot == slot:
                self.timer_handlers[type(effect)](actor, effect, tags)
                break
        self.settle(actor)


class WoundClasses(Struct, frozen=True):
    """Which wounds will heal alike if nobody intervenes, so that the prognosis may merge them.

    `plain` strips a wound of all that no longer matters. Wounds for which `ordered` is false may swap
    places with each other, but never cross one for which it is true.
    """

    plain: Callable[[Wound], Wound]
    ordered: Callable[[Wound], bool]
