"""The typed commands that every game has. Amounts, durations and ids are written as in a line."""

from typing import Any

from msgspec import Struct

Who = str | tuple[str, ...]
FieldValue = bool | int | float | str


class Command(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="verb", tag=str.lower
):
    """One undo step, or a query. As JSON, its `verb` is the English verb of its line."""


class Rule(Command, frozen=True):
    values: dict[str, FieldValue]


class Add(Command, frozen=True):
    who: Who
    fields: dict[str, FieldValue] = {}
    npc: bool = False
    count: int | None = None


class Set(Command, frozen=True):
    who: Who
    fields: dict[str, FieldValue]


class Rename(Command, frozen=True):
    who: str
    name: str


class Dismiss(Command, frozen=True):
    who: Who


class Heal(Command, frozen=True):
    who: Who
    amount: int | str


class Dice(Command, frozen=True):
    values: tuple[int, ...] = ()
    clear: bool = False


class Answer(Command, frozen=True):
    value: int | str


class Correct(Command, frozen=True):
    """Replay the last command with one die changed; `die` counts from 1 and defaults to the last."""

    value: int | str
    die: int | None = None


class Advance(Command, frozen=True):
    duration: str | None = None
    until: bool = False


class Resume(Command, frozen=True):
    pass


class Combat(Command, frozen=True):
    action: str
    who: Who = ()
    after: str | None = None
    initiative: bool = False


class Next(Command, frozen=True):
    pass


class Undo(Command, frozen=True):
    pass


class Redo(Command, frozen=True):
    pass


class Batch(Command, frozen=True):
    """Several typed commands, as one undo step: all of them happen, or none."""

    commands: tuple[Any, ...]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One amount of a hit, with its damage type."""

    amount: int | str
    type: str | None = None


class Odds(Command, frozen=True, rename={"what_if": "if"}):
    who: Who
    duration: str
    what_if: str | None = None
    act: bool = False
    compare: bool = False
    effort: int = 1


class Danger(Command, frozen=True, rename={"duration": "for"}):
    id: str
    duration: str | None = None


class Coming(Command, frozen=True):
    who: Who = ()
