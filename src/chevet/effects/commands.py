"""The typed commands about conditions, hazards, diseases and poisons."""

from typing import Any

from chevet.core.model.commands import Command, Who


class Apply(Command, frozen=True, rename={"duration": "for"}):
    who: Who
    id: str
    duration: str | None = None
    save: bool = True
    incubation: str | None = None
    secret: bool = False
    strangler: str | None = None
    naked: bool = False
    zone: str | None = None


class Remove(Command, frozen=True):
    who: Who
    id: str


class Reveal(Command, frozen=True):
    who: Who
    id: str


class Action(Command, frozen=True):
    who: Who
    id: str


class Last(Command, frozen=True):
    """Set the time that something running has left."""

    who: Who
    id: str
    duration: str


class Brew(Command, frozen=True):
    """Add or replace homebrew: each id, with the table that a TOML file would give it."""

    entries: dict[str, Any]


class Forget(Command, frozen=True):
    id: str
