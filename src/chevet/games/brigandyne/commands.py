"""Brigandyne's own typed commands."""

from chevet.core.model.commands import Command, Part, Who
from chevet.effects.model import commands as effects


class Apply(effects.Apply, frozen=True, rename={"duration": "for"}):
    strangler: str | None = None
    naked: bool = False
    zone: str | None = None


class Damage(effects.Blow, frozen=True):
    who: Who
    parts: tuple[Part, ...]
    by: str | None = None
    continuous: bool = False
    torch: bool = False
    groin: bool = False
    ignore_armour: bool = False
    toxin: str | None = None
    secret: bool = False
    zone: str | None = None
    mod: int | None = None
    pierce: int = 0

    difficulty_key = "mod"


class Test(effects.Trial, frozen=True):
    who: Who
    skill: int | str
    mod: int = 0
    edge: int = 0
    sight: bool = False
    sight_only: bool = False

    @property
    def tested(self) -> tuple[int | str, int | None]:
        return self.skill, self.mod


class Fall(Command, frozen=True):
    who: Who
    height: float
    soft: bool = False
    test: bool = True


class Ignore(Command, frozen=True):
    who: Who
    condition: str


class Fear(Command, frozen=True):
    who: Who
    creature: str
    turns: int


class Coat(Command, frozen=True):
    who: Who
    poison: str
    secret: bool = False


class Drink(Command, frozen=True):
    who: Who
    drink: str
    doses: int = 1
    meal: bool = False


class Scene(Command, frozen=True):
    pass


class FirstAid(Command, frozen=True, tag="first-aid"):
    who: Who
    by: str | None = None
    mod: int = 0
    conditions: str | None = None
    source: int | None = None
    skill: int | None = None


class Doctor(Command, frozen=True):
    who: Who
    by: str | None = None
    harm: str = "pv"
    skill: int | None = None


class Buy(Command, frozen=True, rename={"against": "for"}):
    who: Who
    item: str
    against: str | None = None
    bonus: int = 0
    grave: bool = False
    pv: int | str | None = None


class Use(Command, frozen=True):
    who: Who
    item: str
    by: str | None = None


class Give(Command, frozen=True):
    who: Who
    item: str
    to: str
