"""The seam between the core and a game."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.plans import AgendaEntry
from chevet.core.model.state import Bearer, Character, Ongoing, Table, Timer, World
from chevet.core.model.syntax import Field, HouseRule, Verb
from chevet.core.notation.text import Label, slug, unknown
from chevet.core.play.actor import Actor
from chevet.core.play.who import PARTY

S = TypeVar("S")

COMMON_RULES = (
    HouseRule("tick-order", "ordre", {"save-first": "jet-d-abord", "harm-first": "effet-d-abord"}),
    HouseRule("rounding", "arrondi", {"down": "inferieur", "up": "superieur"}),
    HouseRule("gm-rolls", "jets-du-mj", {"auto": "auto", "manual": "manuel"}),
    HouseRule("fallen-npcs", "pnj-a-terre", {"skipped": "passes", "play": "jouent"}),
)

# Other spellings of the ids that no game owns, the French one first.
COMMON_SPELLINGS = {
    "field.pv": ("hp", "vitalité", "points de vie", "hit points"),
    "field.dead": ("mort", "morte"),
    "field.rolls": ("jets",),
    "field.npc": ("pnj",),
    "field.offstage": ("coulisses",),
    "field.isolated": ("isolé", "isolée"),
    "field.resistant": ("résistances", "résistance", "résistante"),
    "field.vulnerable": ("vulnérabilités", "vulnérabilité", "vulnerability", "vulnerabilities"),
    "field.immune": ("immunités", "immunité", "immunisé", "immunisée", "immunity", "immunities"),
    "field.spared": ("insensible",),
    "field.venom": ("venin",),
    "manual": ("manuel", "manuels"),
    "diseases": ("maladies",),
    "faim": ("hunger",),
    "soif": ("thirst",),
}


class Modifier(Struct, frozen=True):
    """A standing bonus or malus. `phrase` is a key of the wording; `params` fill it."""

    phrase: str
    source: Label
    params: dict[str, Any] = {}
    secret: bool = False  # its bearer's player feels it, but does not learn its source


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


class Progress(Struct, frozen=True):
    """How far a journey has got. It ends at `distance`, or after `days` of march."""

    who: list[str]
    travelled: int | float
    distance: int | float | None
    a_day: int | float
    days_done: int
    days: int | None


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
    bonuses: ClassVar[Mapping[str, int]] = {}  # what a choice adds to its roll, for a form to show
    degrees: ClassVar[Mapping[str, bool]] = {}  # whether each is a success
    # `rule(bearer, body, effect, tag, rules)`: a timer's period if it can change nothing as things stand.
    idle_rules: ClassVar[Mapping[type[Ongoing], Callable[..., int]]] = {}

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

    def after_skip(self, now: int, characters: Iterable[Character[S, Any]]) -> Command | None:
        """A task to run once the skip that begins now has ended."""
        return None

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

    def news(self, gained: set[str], lost: set[str]) -> str:
        """Why `advance until` should stop at this change in a hero's conditions, if it should."""
        return ""

    def modifiers(self, character: Character[S, Any], rules: Mapping[str, str]) -> list[Modifier]:
        return []

    def offers(self, character: Character[S, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
        return []

    def help_for(self, fallen: Character[S, Any], party: Iterable[Character[S, Any]]) -> list[Offer]:
        """What the others could do for someone who is down."""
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

    def progress(self, entry: AgendaEntry, world: World) -> Progress | None:
        """For the entry that leads a journey."""
        return None

    def choices(self, source: str, table: Table) -> list[str]:
        """The ids that a parameter accepts."""
        named: dict[str, Iterable[str]] = {
            "damage": self.damage_types,
            "gauge": [field.id for field in self.fields if field.kind == "gauge"],
            "team": table.teams,
            "stock": [PARTY, *table.teams],
            "model": table.models,
            "original": table.models,
            "scene": table.prepared,
        }
        return list(named.get(source, ()))

    def choose(self, source: str, word: str, table: Table) -> str:
        """The one of `choices` that `word` names."""
        return self.pick(word, self.choices(source, table), source)

    def idle_period(self, bearer: Bearer[S], body: Body, timer: Timer, rules: Mapping[str, str]) -> int:
        """The period of a timer that can change nothing as things stand, so the clock may jump it; or 0."""
        for effect in bearer.effects:
            if effect.slot == timer[2]:
                rule = self.idle_rules.get(type(effect))
                return rule(bearer, body, effect, timer[3], rules) if rule else 0
        return 0

    @cached_property
    def wording(self) -> dict[str, Any]:
        return tomllib.loads((self.folder / "wording.toml").read_text(encoding="utf-8"))

    @cached_property
    def verb_of(self) -> dict[type[Command], Verb]:
        return {verb.command: verb for verb in self.verbs}

    @cached_property
    def verb_by_word(self) -> dict[str, Verb]:
        """Those that can be typed, by their English and their French name."""
        return {word: verb for verb in self.verbs if verb.french for word in (verb.name, verb.french)}

    @cached_property
    def task_handlers(self) -> dict[type[Command], Callable[[Any, Any], None]]:
        return {task: handler for verb in self.verbs for task, handler in verb.tasks.items()}

    @cached_property
    def command_types(self) -> dict[object, type[Command]]:
        """Commands and tasks, by the tag that they are stored under."""
        return {kind.__struct_config__.tag: kind for kind in (*self.verb_of, *self.task_handlers)}

    @cached_property
    def default_rules(self) -> dict[str, str]:
        return {rule.id: rule.default for rule in self.house_rules}

    def rules(self, table: Table) -> dict[str, str]:
        return self.default_rules | dict(table.rules)

    def spellings(self, id: str) -> list[str]:
        return [id, *self.wording["names"].get(id, ()), *COMMON_SPELLINGS.get(id, ())]

    def pick(self, word: str, ids: Iterable[str], what: str) -> str:
        """The id that `word` names, by the id itself or by its French or English name."""
        known = tuple(ids)
        if word in known:
            return word
        spellings = self._by_slug(known)
        if slug(word) not in spellings:
            raise unknown(word, what, spellings)
        return spellings[slug(word)]

    @lru_cache(maxsize=256)  # noqa: B019 - a game lives as long as the program
    def _by_slug(self, ids: tuple[str, ...]) -> dict[str, str]:
        return {slug(spelling): id for id in ids for spelling in self.spellings(id)} | {
            slug(id): id for id in ids
        }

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
