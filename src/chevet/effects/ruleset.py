"""A game, as conditions, hazards, toxins and the shared verbs see it: docs/developers/adding-a-game.md."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, cast

import msgspec
from msgspec import Struct

from chevet.core.model.body import Origin
from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import Field
from chevet.core.model.state import Character, HasEffects, Ongoing, Table, World
from chevet.core.notation.text import Label, slug, unknown
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.core.seam.card import CardLines, Modifier, Offer
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules
from chevet.effects.model.commands import Apply
from chevet.effects.model.course import Course
from chevet.effects.model.definition import (
    DAMAGE,
    PERILS,
    PV_MAX,
    RESISTANCES,
    TESTS,
    TOXINS,
    WHOLE_KINDS,
    WRITTEN,
    Definition,
    Entry,
    Kind,
)
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.model.reading import with_one_phase

# The lists of choices that hold entries, with their kinds.
_KINDS_OF: dict[str, tuple[Kind, ...]] = {
    **{kind: (kind,) for kind in WRITTEN},
    **{"toxin": TOXINS, "peril": PERILS, "effect": WRITTEN, "spared": WRITTEN, "lack": ("hazard",)},
}


def common_fields(damage_types: tuple[str, ...]) -> tuple[Field, ...]:
    """The fields that every game's sheet has."""
    return (
        *(Field(id, "choices", default=(), choices=damage_types) for id in RESISTANCES),
        Field("spared", "choices", default=(), source="spared"),
        Field("venom", "choice", default="", source="toxin"),
    )


class Check(Struct, frozen=True):
    """A roll of a field, or of a bare score. `what`, `cause` and `rule` are for the story."""

    stat: str | int
    difficulty: int | None  # as the game reckons it; None is its usual one
    what: str
    cause: Label
    rule: str
    difficulty_label: Label = "term.difficulty"
    bonus: int = 0  # a remedy's
    need_hidden: bool = False
    is_secret: bool = False  # its difficulty comes from a secret field
    test: Any = None  # the `test` command, with the game's own options. Without one, it is a save


class Harm(Struct, frozen=True):
    """All of one type that a hit, a fall or a step deals. Each of `parts` is a sum, before any protection."""

    kind: str
    parts: Sequence[Sequence[Term]]
    origin: Origin
    cause: Label
    rule: str
    course: Course | None = None  # the one whose step deals it
    hit: Any = None  # the `damage` command, with the game's own options
    is_hit: bool = False  # it is told even if it takes no PV
    is_tick: bool = False
    is_typed: bool = True  # false for a plain loss, on which no resistance works
    meets_armour: bool = False


class WhatIf(Struct, frozen=True):
    """A change of circumstances worth comparing. `phrase` is a key of the wording."""

    phrase: str
    commands: tuple[Command, ...]
    params: dict[str, Any] = {}


class Reference(Struct, frozen=True):
    """The constants that the game's reference.toml quotes, and the rows of its tables, by topic."""

    figures: dict[str, Any]
    rows: dict[str, list[Modifier]]


class Ruleset(Game, ABC):
    resists_with: ClassVar[str]  # the field that a save rolls, unless it names another
    dodges_with: ClassVar[str] = ""  # the field whose saves the helpless fail without a roll
    passive_stats: ClassVar[tuple[str, ...]] = ()  # those that even the helpless may test
    unrolled_failure: ClassVar[Mapping[str, Any]] = {}  # the figures of a test that was not rolled
    pays_with: ClassVar[str] = ""  # the gauge that an action's cost comes from
    toxic_damage: ClassVar[str]  # the type that a toxin or a hazard deals, unless it names another
    other_losses: ClassVar[tuple[str, ...]] = ()  # the types that a step may deal, but not a hit
    needs: ClassVar[Mapping[str, str]] = {"food": "", "water": ""}  # each with the hazard of its lack
    has_edges: ClassVar[bool] = False
    # The counts of the body that the prognosis follows beside PV. Full health has them all at 0.
    burdens: ClassVar[tuple[str, ...]] = ()
    weakens_hits: ClassVar[str] = ""  # the count of the body that is taken off the hits that he deals
    # The scores of `resists_with`, and the PV, that a danger table shows.
    danger_axes: ClassVar[tuple[tuple[int, ...], tuple[int, ...]]]
    reference: ClassVar[Reference] = Reference({}, {})

    # What a game may say. `games.standard.StandardGame` has a default for all but `check`.

    @abstractmethod
    def check(self, actor: Actor, check: Check) -> dict[str, Any]:
        """Roll a save or a test, and tell it. Gives `success`, and the other figures of a test's result."""

    def protection(self, character: HasEffects, harm: Harm) -> list[Term]:
        """What his armour takes from each part of this harm."""
        return []

    @abstractmethod
    def suffer(self, actor: Actor, harm: Harm) -> int:
        """Deal this harm, with all that it sets off. Gives the PV that it takes."""

    @abstractmethod
    def adjust(self, actor: Actor, field: str, change: int, cause: Label, rule: str) -> None:
        """Move a number or a gauge for good, and tell it."""

    def hazards_changed(self, actor: Actor) -> None:
        """One of his hazards has just begun or ended."""

    @abstractmethod
    def facts(self, character: Character) -> dict[str, Any]:
        """The game's own keys of the public state."""

    def card(
        self, character: Character, rules: Rules, his_turn: bool, others: Sequence[Character]
    ) -> CardLines:
        """What the game adds to his card. `others` may help him, if he is down and the GM is looking."""
        return CardLines()

    def what_ifs(self, character: Character, world: World) -> list[WhatIf]:
        return []

    def take_held(self, actor: Actor) -> None:
        """Use the remedies and potions that would help him now, as a prognosis with `act` assumes."""

    def remedy_at_hand(self, character: Character) -> Offer | None:
        """The offer to take a remedy that he carries for what ails him, which is its `cause` parameter."""
        return None

    def body_classes(
        self, characters: Collection[HasEffects], rules: Rules, to_come: Sequence[Command]
    ) -> BodyClasses:
        """Which bodies will fare alike, for someone in any of these states with these commands to come."""
        return BodyClasses(keeps_sources=bool(to_come))

    def read_entry(self, id: str, table: dict[str, Any]) -> Definition:
        """One table of its conditions.toml, hazards.toml or toxins.toml."""
        return msgspec.convert({"id": id, **with_one_phase(table)}, Definition)

    # What follows from its data.

    @cached_property
    def built_in(self) -> Mapping[str, Entry]:
        paths = (self.folder / f"{name}.toml" for name in ("conditions", "hazards", "toxins"))
        files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]
        return {id: Pinned(self.read_entry(id, table)) for file in files for id, table in file.items()}

    def catalogue(self, table: Table, *kinds: Kind) -> Mapping[str, Entry]:
        """The book's entries and the GM's: those of these kinds, or all."""
        entries = self.rules(table).entries
        return {id: entry for id, entry in entries.items() if entry.value.kind in kinds} if kinds else entries

    def supplies(self, table: Table) -> Mapping[str, str]:
        """Food, water and the GM's own, each with the hazard of its lack."""
        return {**self.needs, **{need.name: need.lack for need in table.supplies}}

    def spellings(self, id: str) -> list[str]:
        entry = self.built_in.get(id)
        return [id, *entry.value.names] if entry else super().spellings(id)

    def identify(
        self, word: str, entries: Iterable[Entry], others: Iterable[str] = (), what: str = "toxin"
    ) -> str:
        """The id that `word` names, among definitions and the game's `others`."""
        definitions, ids = [entry.value for entry in entries], list(others)
        if word in ids or any(definition.id == word for definition in definitions):
            return word
        spellings = {slug(spelling): id for id in ids for spelling in self.spellings(id)}
        spellings |= {slug(name): definition.id for definition in definitions for name in definition.names}
        spellings |= {definition.id: definition.id for definition in definitions}
        if slug(word) not in spellings:
            raise unknown(word, what, spellings)
        return spellings[slug(word)]

    def find_entry(self, word: str, table: Table, source: str = "toxin") -> Entry:
        return self.catalogue(table)[self.choose(source, word, table)]

    def choices(self, source: str, table: Table) -> list[str]:
        if source in _KINDS_OF:
            others = (*filter(None, self.needs.values()), *WHOLE_KINDS) if source == "spared" else ()
            return list(dict.fromkeys([*self.catalogue(table, *_KINDS_OF[source]), *others]))
        if source == "loss":  # the types that a step may deal
            return [*self.damage_types, *self.other_losses]
        if source == "need":
            return list(self.supplies(table))
        if source == "field-kind":
            return ["number", "gauge", "text"]
        if source == "homebrew":
            return [entry.value.id for entry in table.homebrew]
        if source == "handicap":
            return [id for id, entry in self.catalogue(table).items() if entry.value.handicap]
        if source == "number":  # what a bonus may add to
            return [*self.rules(table).numbers, TESTS, DAMAGE, PV_MAX]
        if source == "adjustable":
            rules = self.rules(table)
            return [*rules.numbers, *super().choices("gauge", table), *self.burdens, PV_MAX]
        if source == "kept":
            return [
                *self.choices("homebrew", table),
                *(field.id for field in table.fields),
                *table.models,
                *table.prepared,
                *(s.name for s in table.supplies),
            ]
        return super().choices(source, table)

    def choose(self, source: str, word: str, table: Table) -> str:
        catalogue = self.catalogue(table)
        if word in catalogue and catalogue[word].value.kind in _KINDS_OF.get(source, ()):
            return word
        ids = self.choices(source, table)
        if source not in _KINDS_OF and source != "handicap":
            return self.pick(word, ids, source)
        entries = [catalogue[id] for id in ids if id in catalogue]
        return self.identify(word, entries, [id for id in ids if id not in catalogue], source)

    def coming(self, character: Character, effect: Ongoing, tag: int, rules: Rules) -> str:
        """The `coming.…` phrase for one of his timers, or "" if it is of no interest."""
        coming = self.timings[type(effect)].coming
        return coming if isinstance(coming, str) else coming(character, effect, tag, rules)

    def can_pay(self, character: HasEffects, cost: int) -> bool:
        return not cost or bool(self.pays_with and character.sheet[self.pays_with].value >= cost)

    def plain_apply(self, name: str, id: str, *, secret: bool = False) -> Apply:
        """The game's own `apply`, with none of its options."""
        return cast(type[Apply], self.command_types["apply"])((name,), id, secret=secret)


def ruleset(run: Run) -> Ruleset:
    return cast(Ruleset, run.game)


def game_of(holder: Actor | Rules) -> Ruleset:
    return cast(Ruleset, (holder if isinstance(holder, Rules) else holder.rules).game)
