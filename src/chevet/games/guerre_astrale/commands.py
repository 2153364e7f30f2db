"""Guerre Astrale's own typed commands."""

from chevet.core.model.commands import Command, Part, Who
from chevet.core.verbs.consequences import TestWithConsequences
from chevet.effects.model.commands import Blow
from chevet.journeys.commands import Journey as Journey


class Damage(Blow, frozen=True):
    who: Who
    parts: tuple[Part, ...]
    by: str | None = None
    toxin: str | None = None
    secret: bool = False
    difficulty: int | None = None


class Test(TestWithConsequences, frozen=True):
    who: Who
    stat: int | str
    difficulty: int = 10
    sight: bool = False


class Strain(Command, frozen=True):
    who: Who
    difficulty: int = 10
    cause: str | None = None


class Rest(Command, frozen=True):
    who: Who
    sleep: str | None = None
    idle: str | None = None
    meanwhile: bool = False


class Move(Command, frozen=True, rename={"duration": "for"}):
    who: Who
    gait: str
    difficult: bool = False
    combat: bool = False
    duration: str | None = None
    together: bool = False
    meanwhile: bool = False


class Define(Command, frozen=True):
    id: str
    text: str
