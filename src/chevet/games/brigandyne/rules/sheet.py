"""A Brigandyne character's sheet, and the game's own kinds of effect."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct

from chevet.core.model.events import Term, total
from chevet.core.model.sheet import Field, gauge_field
from chevet.core.model.state import HasEffects, Ongoing, Public, find
from chevet.effects.model.definition import Entry
from chevet.effects.play.standing import number, number_terms
from chevet.effects.ruleset import common_fields

SKILLS = ("COM", "CNS", "DIS", "END", "FOR", "HAB", "MAG", "MOU", "PER", "SOC", "SUR", "TIR", "VOL")
DEFAULT_SKILLS = dict.fromkeys(SKILLS, 35) | {"MAG": 0}
ARMOUR = ("armour", "metal")
DAMAGE_TYPES = (
    "normal", "acide", "asphyxiant", "chute", "electrique", "feu", "froid", "psychique", "temporaire",
    "toxique",
)  # fmt: skip
DRUNK_STAGES = ("emeche", "ivre", "ivre-mort")
LIFESTYLES = ("none", "miserable", "pauvre", "ordinaire", "aise")
ZONES = ("membre", "torse", "tete")

FIELDS = (
    *(Field(skill, "integer", default=default, tested=True) for skill, default in DEFAULT_SKILLS.items()),
    gauge_field("sf", shown=True),
    *(Field(layer, "integer", shown=True) for layer in ARMOUR),
    Field("drinker", "yes", default=True),
    Field("lifestyle", "choice", default="ordinaire", choices=LIFESTYLES),
    *common_fields(DAMAGE_TYPES),
    Field("fear", "integer"),  # the turns for which he frightens a hero
)


class Item(Struct, frozen=True, omit_defaults=True):
    """A remedy for the affliction `against`, or a potion of `pv`."""

    kind: str
    fake: bool
    against: str = ""
    bonus: int = 0
    pv: str = ""

    refers: ClassVar = {"against": "homebrew"}


class Pouch(Public, frozen=True, kw_only=True):
    id: str = "pouch"
    items: tuple[Item, ...] = ()


class Fears(Public, frozen=True, kw_only=True):
    """The creatures that have already frightened him."""

    id: str = "fears"
    creatures: tuple[str, ...] = ()

    refers: ClassVar = {"creatures": "model"}


class Turn(Public, frozen=True, kw_only=True):
    """What has become of his latest turn in a fight."""

    id: str = "turn"
    lost_to: str = ""
    busy_with_flames: bool = False
    passed: tuple[str, ...] = ()  # the conditions whose test to act he has made


class Dawn(Public, frozen=True, kw_only=True):
    """Every character has one: the night's rest and the doctor's point."""

    id: str = "dawn"
    nights: int = 0  # slept toward the next PV, when it takes several
    in_care: bool = False
    is_owed: bool = False  # morning found him fighting, so the night's healing waits


class Regeneration(Public, frozen=True, kw_only=True):
    """`id` is the damage type that comes back."""


class Ignoring(Public, frozen=True, kw_only=True):
    handicap: str

    refers: ClassVar = {"handicap": "homebrew"}

    @property
    def lifts(self) -> tuple[str, ...]:
        return (self.handicap,)


class Grip(Ongoing, frozen=True, kw_only=True):
    """He is strangling someone, and adds `strength` to the damage."""

    ties = True

    strangler: str  # his own id
    strength: int


class Coating(Ongoing, frozen=True, kw_only=True):
    entry: Entry
    secret: bool = False

    @property
    def is_public(self) -> bool:
        return not self.secret

    @property
    def poisons(self) -> tuple[Entry, ...]:
        return (self.entry,)


class Drinking(Public, frozen=True, kw_only=True):
    doses: int = 0
    stage: int = 0  # sober, Éméché, Ivre, Ivre mort
    mood: int | None = None
    carried_edge: int = 0

    @property
    def holds(self) -> tuple[str, ...]:
        return DRUNK_STAGES[self.stage - 1 : self.stage]


def score(character: HasEffects, field: str) -> int:
    """A skill or a layer of armour, with all that his effects add. Nothing takes it below 0."""
    return max(0, int(number(character, field)))


def score_terms(character: HasEffects, field: str, label: str) -> list[Term]:
    terms = number_terms(character, field, label)
    return [*terms, (-total(terms), "term.floor", False)] if len(terms) > 1 and total(terms) < 0 else terms


def tens(character: HasEffects, skill: str) -> int:
    """The starred skill of the book: *END*, *FOR*…"""
    return score(character, skill) // 10


def derived_pv(skills: dict[str, int]) -> int:
    return skills["FOR"] // 5 + skills["END"] // 5 + skills["VOL"] // 10


def derived_sf(skills: dict[str, int]) -> int:
    return skills["VOL"] // 5 + skills["CNS"] // 5 + skills["COM"] // 10


def derive(given: Mapping[str, Any]) -> dict[str, Any]:
    skills = {skill: given.get(skill, default) for skill, default in DEFAULT_SKILLS.items()}
    return {"pv": (max(1, derived_pv(skills)), None), "sf": (derived_sf(skills), None)}


def items_of(character: HasEffects) -> tuple[Item, ...]:
    return (find(character, Pouch) or Pouch()).items


def turn_of(character: HasEffects) -> Turn:
    return find(character, Turn) or Turn()


def dawn_of(character: HasEffects) -> Dawn:
    return find(character, Dawn) or Dawn()
