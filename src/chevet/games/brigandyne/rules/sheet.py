"""A Brigandyne character's sheet, and the game's own kinds of effect."""

from typing import Any, ClassVar

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.state import Ongoing, Public
from chevet.core.model.syntax import Field
from chevet.effects.model.definition import Entry
from chevet.effects.model.traits import CommonSheet, common_fields

SKILLS = ("COM", "CNS", "DIS", "END", "FOR", "HAB", "MAG", "MOU", "PER", "SOC", "SUR", "TIR", "VOL")
DEFAULT_SKILLS = dict.fromkeys(SKILLS, 35) | {"MAG": 0}
ARMOUR = ("armour", "metal")
DAMAGE_TYPES = (
    "normal", "acide", "asphyxiant", "chute", "electrique", "feu", "froid", "psychique", "temporaire",
    "toxique",
)  # fmt: skip
DRUNK_STAGES = ("emeche", "ivre", "ivre-mort")
LIFESTYLES = ("none", "miserable", "pauvre", "ordinaire", "aise")
_POSITION = {skill: position for position, skill in enumerate(SKILLS)}

FIELDS = (
    *(Field(skill, "integer") for skill in SKILLS),
    Field("sf", "gauge"),
    Field("armour", "integer"),
    Field("metal", "integer"),
    Field("drinker", "yes"),
    Field("lifestyle", "choice", choices=LIFESTYLES),
    *common_fields(DAMAGE_TYPES),
    Field("fear", "integer"),
)


class Item(Struct, frozen=True, omit_defaults=True):
    """A remedy for the affliction `against`, or a potion of `pv`."""

    kind: str
    fake: bool
    against: str = ""
    bonus: int = 0
    pv: str = ""

    refers: ClassVar = {"against": "homebrew"}


class Sheet(CommonSheet, frozen=True):
    skills: tuple[int, ...]  # in the order of SKILLS
    sf: int
    sf_max: int
    armour: int = 0
    metal: int = 0
    drinker: bool = True
    lifestyle: str = "ordinaire"
    nights: int = 0  # slept toward the next PV, when it takes several
    in_care: bool = False
    items: tuple[Item, ...] = ()
    fear: int = 0  # the turns for which he frightens a hero
    feared: tuple[str, ...] = ()
    lost_turn_to: str = ""
    busy_with_flames: bool = False
    passed: tuple[str, ...] = ()  # this turn's tests to act

    refers: ClassVar = {"feared": "model"}

    def skill(self, name: str) -> int:
        return self.skills[_POSITION[name]]

    def base(self, field: str) -> int:
        return self.skills[_POSITION[field]] if field in _POSITION else int(getattr(self, field))

    def with_skills(self, changes: dict[str, int]) -> tuple[int, ...]:
        return tuple(min(limits.STAT, max(0, changes.get(name, self.skill(name)))) for name in SKILLS)


class Dawn(Public, frozen=True, kw_only=True):
    """Every character has one: the night's rest and the doctor's point."""


class Drain(Public, frozen=True, kw_only=True):
    """The PV a turn of bleeding or burning, once however many sources the condition has."""

    took: bool = False  # its last tick in combat cost a PV
    spared: bool = False  # he has paid for its next tick not to


class Regeneration(Public, frozen=True, kw_only=True):
    """`id` is the damage type that comes back."""


class Ignoring(Public, frozen=True, kw_only=True):
    handicap: str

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


class Drinking(Public, frozen=True, kw_only=True):
    doses: int = 0
    stage: int = 0  # sober, Éméché, Ivre, Ivre mort
    mood: int | None = None
    carried_edge: int = 0

    @property
    def holds(self) -> tuple[str, ...]:
        return DRUNK_STAGES[self.stage - 1 : self.stage]


def derived_pv(skills: dict[str, int]) -> int:
    return skills["FOR"] // 5 + skills["END"] // 5 + skills["VOL"] // 10


def derived_sf(skills: dict[str, int]) -> int:
    return skills["VOL"] // 5 + skills["CNS"] // 5 + skills["COM"] // 10


def new_sheet(values: dict[str, Any]) -> tuple[Sheet, int]:
    skills = {skill: values.get(skill, default) for skill, default in DEFAULT_SKILLS.items()}
    sf = 0 if "sf" in values else derived_sf(skills)
    return Sheet(tuple(skills.values()), sf, sf), max(1, derived_pv(skills))
