"""What a condition, a phase of a toxin or a GM's effect does while it holds: one definition."""

from typing import ClassVar, Literal

from msgspec import Struct

from chevet.core.model.state import Ongoing
from chevet.core.model.syntax import Field
from chevet.core.notation.text import Label, verbatim

# What a bonus can add to, beside the numbers of the sheet.
TESTS, DAMAGE = "tests", "damage"
RESISTANCES = ("resistant", "vulnerable", "immune")
LISTS = (*RESISTANCES, "spared")


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """Its fields are the keys of the TOML files, and of the stored format."""


class Bonus(Data, frozen=True):
    to: str
    amount: int


class Edge(Data, frozen=True):
    edge: int
    skills: tuple[str, ...] = ()  # none: all actions
    sight: bool = False


class Traits(Data, frozen=True, kw_only=True, cache_hash=True):
    bonuses: tuple[Bonus, ...] = ()
    edges: tuple[Edge, ...] = ()
    conditions: tuple[str, ...] = ()
    doubles: tuple[str, ...] = ()  # the kinds of hit whose damage is doubled
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()

    refers: ClassVar = {"conditions": "homebrew", "spared": "homebrew"}


class Recurring(Data, frozen=True):
    """A gain or a loss of PV, Fatigue or a gauge's points, each period."""

    to: str
    sign: Literal[1, -1]
    amount: int | str
    every: str
    type: str | None = None  # the damage type of a loss that has one
    leaves: tuple[str, ...] = ()  # the types of wound that a gain does not heal


class ConditionRules(Traits, frozen=True, kw_only=True):
    """A row of a game's conditions.toml."""

    recurring: tuple[Recurring, ...] = ()
    duration: str | None = None  # when the GM gives none; None is for ever
    row: str = ""  # conditions of one row count once
    replaces: tuple[str, ...] = ()
    after_hazard: tuple[str, int] | None = None  # it comes with this hazard, at this tick
    handicap: bool = False
    test_to_act: str = ""
    blinds: bool = False
    disheartens: bool = False
    cannot_act: bool = False
    helpless: bool = False  # he cannot dodge, drink, heal others or make a choice
    out: bool = False  # the prognosis counts him as out of action
    news: Literal["", "gained", "lost"] = ""  # `advance until` stops when a hero has it so


class WithTraits(Ongoing, frozen=True, kw_only=True):
    secret: bool = False

    @property
    def traits(self) -> Traits:
        raise NotImplementedError

    @property
    def is_public(self) -> bool:
        return not self.secret

    @property
    def holds(self) -> tuple[str, ...]:
        return self.traits.conditions


class GivenEffect(WithTraits, frozen=True, kw_only=True, tag="given"):
    """A GM's own effect on a character. The timer of each recurring change has its index as tag."""

    name: str
    changes: Traits
    recurring: tuple[Recurring, ...] = ()

    @property
    def traits(self) -> Traits:
        return self.changes

    @property
    def label(self) -> Label:
        return verbatim(self.name)


class CommonSheet(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """The fields that every game's sheet has."""

    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    venom: str = ""
    night_owed: bool = False  # morning found him busy, so the night's healing waits


def common_fields(damage_types: tuple[str, ...]) -> tuple[Field, ...]:
    return (
        *(Field(id, "choices", choices=damage_types) for id in RESISTANCES),
        Field("spared", "choices", source="spared"),
        Field("venom", "choice", source="toxin"),
    )
