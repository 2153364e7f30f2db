"""A game, as the core sees it.

The methods under "What a game may say" are the seam, with those of `effects.ruleset.Ruleset`. All the
others follow from the game's data.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import NUMBERS, TABLE_FIELDS, Field
from chevet.core.model.state import Character, HasEffects, Ongoing, Table, Timer
from chevet.core.model.syntax import HouseRule, Verb
from chevet.core.model.who import PARTY
from chevet.core.seam.actor import Actor
from chevet.core.seam.road import Road
from chevet.core.seam.rules import Rules
from chevet.core.seam.spelling import Spelling

COMMON_RULES = (
    HouseRule("tick-order", "ordre", {"save-first": "jet-d-abord", "harm-first": "effet-d-abord"}),
    HouseRule("rounding", "arrondi", {"down": "inferieur", "up": "superieur"}),
    HouseRule("gm-rolls", "jets-du-mj", {"auto": "auto", "manual": "manuel"}),
    HouseRule("fallen-npcs", "pnj-a-terre", {"skipped": "passes", "play": "jouent"}),
)


def _drop(actor: Actor, effect: Ongoing, tags: list[int]) -> None:
    actor.drop(effect)


class Timing(Struct, frozen=True):
    """What the timers of one kind of `Ongoing` do. By default, the first to come due ends it."""

    # `fire(actor, effect, tags)` runs those that are due together.
    fire: Callable[[Actor, Any, list[int]], None] = _drop
    # `idle(character, body, effect, tag, rules)` is a timer's period if it can change nothing, and else 0.
    idle: Callable[[HasEffects, Body, Any, int, Rules], int] | None = None
    # The `coming.…` phrase that announces a timer, or `coming(character, effect, tag, rules)` to give it.
    coming: str | Callable[[Character, Any, int, Rules], str] = ""


class Game(Spelling):
    id: ClassVar[str]
    fields: ClassVar[Sequence[Field]]
    house_rules: ClassVar[Sequence[HouseRule]] = COMMON_RULES
    verbs: ClassVar[Sequence[Verb]]
    timings: ClassVar[Mapping[type[Ongoing], Timing]]  # every kind that its characters can bear
    damage_types: ClassVar[Sequence[str]]  # the first is the ordinary one
    lowest_pv: ClassVar[int] = 0
    word_lists: ClassVar[Mapping[str, Iterable[str]]] = {}  # the choices of its own verbs' parameters
    bonuses: ClassVar[Mapping[str, int]] = {}  # what a choice adds to its roll, for a form to show
    degrees: ClassVar[Mapping[str, bool]] = {}  # whether each is a success
    road: ClassVar[Road] = Road()

    # What a game may say.

    def derive(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that follow from those given to a new character, such as his PV from his skills."""
        return {}

    def assign(self, actor: Actor, values: Mapping[str, Any], *, pv_lost: bool = False) -> None:
        """Write these fields, and do what follows from them. `pv_lost`: the GM has just lowered his PV."""
        actor.update(values)

    def settle(self, actor: Actor) -> None:
        """After each step, start or stop what follows from the rest of the state."""

    def is_at_ease(self, character: Character, rules: Rules) -> bool:
        """True if his timers only repeat each day, with no roll or event, so that the clock may skip him."""
        return False

    def interrupt(self, actor: Actor) -> None:
        """Stop what he was doing for the length of a skip that will not be resumed."""

    def after_skip(self, now: int, characters: Iterable[Character]) -> Command | None:
        """A task to run once the skip that begins now has ended."""
        return None

    def initiative(self, character: HasEffects) -> int | None:
        """The score that proposes an order of turns, in a game that has one."""
        return None

    def combat_changed(self, actor: Actor) -> None:
        """He has just entered or left combat."""

    def open_turn(self, actor: Actor) -> None:
        """His turn has begun and its per-turn effects have ticked."""

    def meet(self, newcomers: Sequence[str]) -> Command | None:
        """A task to run when these have come into a combat, or into sight in one."""
        return None

    # What follows from its data.

    def fire(self, actor: Actor, *, turn_timers: bool = False) -> None:
        """One atomic step: run the first timer, with those of its effect that are due along with it."""
        slot, tags = actor.take_due(turn_timers=turn_timers)
        for effect in actor.effects:
            if effect.slot == slot:
                self.timings[type(effect)].fire(actor, effect, tags)
                break
        self.settle(actor)

    def idle_period(self, character: HasEffects, body: Body, timer: Timer, rules: Rules) -> int:
        """The period of a timer that can change nothing as things stand, so the clock may jump it; or 0."""
        for effect in character.effects:
            if effect.slot == timer.slot:
                idle = self.timings[type(effect)].idle
                return idle(character, body, effect, timer.tag, rules) if idle else 0
        return 0

    def rules(self, table: Table) -> Rules:
        return _rules(self, table.rules, table.homebrew, table.fields)

    def choices(self, source: str, table: Table) -> list[str]:
        """The ids that a parameter accepts."""
        rules = self.rules(table)
        fields = rules.sheet_fields
        named: dict[str, Iterable[str]] = {
            "damage": self.damage_types,
            "gauge": [field.id for field in fields if field.kind == "gauge"],
            "spent": [field.id for field in rules.spendable],
            "shown": [field.id for field in fields if field.kind in (*NUMBERS, "gauge")],
            "stat": [field.id for field in fields if field.tested],
            "team": table.teams,
            "stock": [PARTY, *table.teams],
            "model": table.models,
            "original": table.models,
            "scene": table.prepared,
        }
        return list(self.word_lists.get(source) or named.get(source, ()))

    def choose(self, source: str, word: str, table: Table) -> str:
        """The one of `choices` that `word` names."""
        return self.pick(word, self.choices(source, table), source)

    @cached_property
    def built_in(self) -> Mapping[str, Pinned[Any]]:
        """Its conditions, hazards and toxins."""
        return {}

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


@lru_cache(maxsize=64)
def _rules(
    game: Game,
    settings: tuple[tuple[str, str], ...],
    homebrew: tuple[Pinned[Any], ...],
    own: tuple[Field, ...],
) -> Rules:
    # Homebrew hides a built-in entry of the same id.
    entries = {**game.built_in, **{entry.value.id: entry for entry in homebrew}}
    built_in = (Field("pv", "gauge", game.lowest_pv, limits.PV), *game.fields, *TABLE_FIELDS)
    return Rules(game.default_rules | dict(settings), game, entries, built_in, own)
