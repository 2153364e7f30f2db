"""The typed commands about conditions, hazards, diseases and poisons."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta

from chevet.core.model.commands import Command, FieldValue, Part, Who
from chevet.core.verbs.consequences import TestWithConsequences

# A list, or one text with commas.
Ids = str | tuple[str, ...]


class Apply(Command, frozen=True, rename={"duration": "for"}):
    who: Who
    id: str
    duration: str | None = None
    save: bool = True
    incubation: str | None = None
    secret: bool = False


class Remove(Command, frozen=True):
    who: Who
    id: str

    outlives_homebrew = True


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


class DeclareField(Command, frozen=True, tag="field"):
    """`levels` are tables, as in a pack. Left out, they and the default stay as they were."""

    name: str
    kind: str
    default: FieldValue | None = None
    secret: bool = False
    levels: tuple[dict[str, Any], ...] | None = None


class Display(Command, frozen=True):
    """The numbers to show on the cards, and on the NPCs' rows. A list that is left out stays as it was."""

    cards: Ids | None = None
    rows: Ids | None = None


class Pin(Command, frozen=True):
    """The buttons that the GM keeps in his top bar, by the screen's ids."""

    tools: Annotated[tuple[Annotated[str, Meta(max_length=60)], ...], Meta(max_length=6)]


class Forget(Command, frozen=True):
    """Drop a homebrew entry, a field, a model or a scene. `kind` says which, if several have that name."""

    id: str
    kind: str | None = None


class Effect(Command, frozen=True, rename={"duration": "for", "leaves": "except"}):
    """`changes` are written as in a line: `COM+10`, `pv-1d4/1h`."""

    who: Who
    name: str
    changes: tuple[str, ...] = ()
    duration: str | None = None
    secret: bool = False
    leaves: Ids = ()
    conditions: Ids = ()
    resistant: Ids = ()
    vulnerable: Ids = ()
    immune: Ids = ()
    spared: Ids = ()
    absorbs: int | str | None = None
    type: str | None = None


class Supply(Command, frozen=True):
    """Declare something to stock beside food and water, or say what the lack of either brings."""

    name: str
    lack: str | None = None


class Stock(Command, frozen=True):
    """`fields` has supplies, such as `food`, or relative changes such as `food+`."""

    team: str
    fields: dict[str, FieldValue]


class Epidemic(Command, frozen=True):
    id: str
    among: Who
    contacts: int | str
    secret: bool = False


class Blow(Command, frozen=True, kw_only=True):
    """What every game's `damage` has."""

    save: int | str | None = None
    avoid: bool = False
    half: bool = False
    shared: bool = False
    clean: bool = False

    difficulty_key: ClassVar[str] = "difficulty"  # the field that says how hard the save is

    if TYPE_CHECKING:  # each game puts these first, in its own order
        who: Who
        parts: tuple[Part, ...]
        by: str | None = None
        toxin: str | None = None
        secret: bool = False


class Damage(Blow, frozen=True):
    who: Who
    parts: tuple[Part, ...]
    by: str | None = None
    toxin: str | None = None
    secret: bool = False
    difficulty: int | None = None


class Trial(TestWithConsequences, frozen=True, kw_only=True):
    """What every game's `test` has."""

    @property
    def tested(self) -> tuple[int | str, int | None]:
        """The skill or characteristic, and the difficulty."""
        raise NotImplementedError


class Test(Trial, frozen=True):
    who: Who
    stat: int | str
    difficulty: int | None = None

    @property
    def tested(self) -> tuple[int | str, int | None]:
        return self.stat, self.difficulty


class Recovered(Command, frozen=True):
    """The task that tells the running epidemics of someone who has had the disease."""

    name: str
    id: str

    for_the_agenda = True
