"""A game, as the core sees it: its verbs and house rules, and one small part for each caller."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from chevet.core.model.commands import Command
from chevet.core.model.state import Table
from chevet.core.model.syntax import HouseRule, Verb
from chevet.core.model.who import PARTY
from chevet.core.seam.fights import Fights
from chevet.core.seam.portraits import Portraits
from chevet.core.seam.road import Road
from chevet.core.seam.sheets import Sheets
from chevet.core.seam.spelling import Spelling
from chevet.core.seam.timers import Timers

S = TypeVar("S")

COMMON_RULES = (
    HouseRule("tick-order", "ordre", {"save-first": "jet-d-abord", "harm-first": "effet-d-abord"}),
    HouseRule("rounding", "arrondi", {"down": "inferieur", "up": "superieur"}),
    HouseRule("gm-rolls", "jets-du-mj", {"auto": "auto", "manual": "manuel"}),
    HouseRule("fallen-npcs", "pnj-a-terre", {"skipped": "passes", "play": "jouent"}),
)


class Game(Sheets[S], Timers[S], Fights[S], Portraits[S], Spelling):
    id: ClassVar[str]
    house_rules: ClassVar[Sequence[HouseRule]]
    verbs: ClassVar[Sequence[Verb]]
    damage_types: ClassVar[Sequence[str]]  # the first is the ordinary one
    road: ClassVar[Road[Any]] = Road()
    bonuses: ClassVar[Mapping[str, int]] = {}  # what a choice adds to its roll, for a form to show
    degrees: ClassVar[Mapping[str, bool]] = {}  # whether each is a success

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
