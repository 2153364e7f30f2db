"""The typed commands that every game has. Amounts, durations and ids are written as in a line."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

Who = str | tuple[str, ...]
FieldValue = bool | int | float | str
# Lines joined by `;`, or a list of lines and typed commands. Once checked, always typed commands.
Commands = str | tuple[Any, ...]


class Command(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="verb", tag=str.lower
):
    """One undo step, or a query. As JSON, its `verb` is the English verb of its line."""

    nested: ClassVar[tuple[str, ...]] = ()  # the fields that hold other commands, or rows of them
    for_the_agenda: ClassVar[bool] = False  # a task that does nothing unless there are entries
    # True if it goes on when a homebrew step fails, so that the GM is not stuck. Other tasks are refused.
    outlives_homebrew: ClassVar[bool] = False

    def held(self, field: str) -> list[Any]:
        """Each list of commands in one of its `nested` fields."""
        value = getattr(self, field)
        return list(value.values()) if isinstance(value, dict) else [value]

    def with_held(self, change: Callable[[str, Any], Commands]) -> Self:
        """With `change(field, commands)` in the place of each list of commands that it holds."""
        changes: dict[str, Any] = {}
        for field in self.nested:
            value, lists = getattr(self, field), [change(field, commands) for commands in self.held(field)]
            changes[field] = dict(zip(value, lists, strict=True)) if isinstance(value, dict) else lists[0]
        return replace(self, **changes) if changes else self


class Rule(Command, frozen=True):
    values: dict[str, FieldValue]


class Add(Command, frozen=True, rename={"source": "from"}):
    who: Who
    fields: dict[str, FieldValue] = {}
    npc: bool = False
    count: int | None = None
    source: str | None = None
    offstage: bool = False


class Set(Command, frozen=True):
    """A key that ends in `+` or `-` is a relative change: `{"pv-": 3}`."""

    who: Who
    fields: dict[str, FieldValue]


class Rename(Command, frozen=True):
    """A character or, failing one of that name, whatever else the GM keeps. `kind` says which."""

    who: str
    name: str
    kind: str | None = None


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
    through: bool = False


class Resume(Command, frozen=True):
    pass


class Combat(Command, frozen=True):
    action: str
    who: Who = ()
    after: str | None = None
    initiative: bool = False


class Next(Command, frozen=True):
    round: bool = False


class Undo(Command, frozen=True):
    steps: int = 1


class Redo(Command, frozen=True):
    steps: int = 1


class Batch(Command, frozen=True):
    """Several typed commands, as one undo step: all of them happen, or none."""

    commands: tuple[Any, ...]

    nested = ("commands",)


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One amount of a hit, with its damage type. `rolled` is its total, once it is rolled for all."""

    amount: int | str
    type: str | None = None
    rolled: int | None = None


class Odds(Command, frozen=True, rename={"what_if": "if", "plans": "or"}):
    who: Who
    duration: str
    what_if: str | None = None
    act: bool = False
    compare: bool = False
    effort: int = 1
    plans: tuple[str, ...] = ()


class Danger(Command, frozen=True, rename={"duration": "for"}):
    id: str
    duration: str | None = None


class Aim(Command, frozen=True, rename={"duration": "for"}):
    """`down` is a percentage."""

    id: str
    down: float | None = None
    duration: str | None = None
    score: int | None = None
    pv: int | None = None


class Coming(Command, frozen=True):
    who: Who = ()


class Census(Command, frozen=True):
    who: Who = ("all",)


class Spend(Command, frozen=True):
    who: Who
    amount: int | str
    gauge: str


class RollDice(Command, frozen=True, tag="roll"):
    """`rows` make it a table: `{"1-3": "heal A 1"}` plays those commands on a total of 1 to 3."""

    dice: int | str
    text: str = ""
    rows: dict[str, Commands] = {}

    nested = ("rows",)


class Evening(Command, frozen=True):
    pass


class Team(Command, frozen=True):
    """With `who` as `none`, it is dissolved."""

    name: str
    who: Who


class Remind(Command, frozen=True):
    when: str
    text: str
    every: str | None = None


class Later(Command, frozen=True):
    when: str
    commands: Commands

    nested = ("commands",)


class Every(Command, frozen=True, rename={"duration": "for"}):
    when: str
    commands: Commands
    duration: str | None = None

    nested = ("commands",)


class Cancel(Command, frozen=True):
    number: int


class Model(Command, frozen=True):
    name: str
    fields: dict[str, FieldValue] = {}


class Enter(Command, frozen=True):
    who: Who


class Prepare(Command, frozen=True):
    name: str
    commands: Commands

    nested = ("commands",)


class Play(Command, frozen=True):
    name: str
    who: Who = ()


class Note(Command, frozen=True):
    """With `erase`, takes that note off their cards instead, or all notes if there is no text."""

    text: str = ""
    about: Who = ()
    public: bool = False
    erase: bool = False
