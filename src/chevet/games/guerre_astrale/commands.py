"""Guerre Astrale's own typed commands."""

from chevet.core.model.commands import Command, Who
from chevet.effects.model import commands as effects
from chevet.journeys.commands import Journey as Journey

Damage = effects.Damage


class Test(effects.Test, frozen=True):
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
