"""What a disease or a poison is made of. These are the keys of the TOML files and of the stored format."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from chevet.core.model.state import Pinned
from chevet.core.notation.text import Text
from chevet.effects.model.traits import Data, Traits, WithTraits

# Homebrew may give one string for both languages.
Words = str | Text
THE_END = "end"


class _Step(Data, frozen=True, tag_field="do", tag=str.lower):
    pass


class Save(_Step, frozen=True):
    difficulty: int | None = None
    success: "tuple[Step, ...]" = ()
    failure: "tuple[Step, ...]" = ()
    takes_hold: bool = False  # `save=no` fails it unrolled


class Damage(_Step, frozen=True):
    amount: int | str
    type: str | None = None


class Adjust(_Step, frozen=True):
    stat: str
    amount: int | str


class Count(_Step, frozen=True):
    needed: int | str  # or the name of a house rule
    then: "tuple[Step, ...]"


class Reset(_Step, frozen=True):
    pass


class Go(_Step, frozen=True):
    to: str


class End(_Step, frozen=True):
    pass


class Show(_Step, frozen=True):
    symptoms: Words


Step = Save | Damage | Adjust | Count | Reset | Go | End | Show


class Trigger(Data, frozen=True):
    """Exactly one of `when`, `every` and `at` is set."""

    steps: tuple[Step, ...]
    when: Literal["start", "end", "action"] | None = None
    every: str | None = None
    at: str | None = None
    rule: str | None = None  # NAME=VALUE: only under this house rule
    label: Words | None = None
    cost: int = 0
    delay: str | None = None
    unless_zone: tuple[str, ...] = ()


class Phase(Traits, frozen=True):
    id: str = ""
    duration: str | None = None
    then: str | None = None  # a phase, or "end"; by default the next one
    latent: bool = False
    symptoms: Words | None = None
    triggers: tuple[Trigger, ...] = ()


class Definition(Data, frozen=True, cache_hash=True):
    id: str
    kind: Literal["disease", "poison"]
    name: Words
    phases: tuple[Phase, ...]
    virulence: int = 0
    first_save: bool = True
    symptoms: Words = ""
    aliases: tuple[str, ...] = ()
    contagion: Words = ""
    note: Words = ""  # what the GM has to decide
    remedy: bool = True
    aftermath: tuple[Step, ...] = ()
    book: bool = False

    @property
    def label(self) -> Text:
        return as_text(self.name)

    def phase_index(self, id: str) -> int:
        """Past the last phase is the end."""
        return next((index for index, phase in enumerate(self.phases) if phase.id == id), len(self.phases))

    def phase_after(self, index: int) -> int:
        then = self.phases[index].then
        return index + 1 if then is None else self.phase_index(then)


Entry = Pinned[Definition]
INCUBATING = -1


class Affliction(WithTraits, frozen=True, kw_only=True):
    """One dose or one infection. It keeps the definition that it began with."""

    entry: Entry
    phase: int = INCUBATING
    declared: bool = False  # it has been in a phase that is not latent
    successes: int = 0
    unsaved: bool = False
    zone: str = "membre"
    lasts: str | None = None  # the GM's `for=`
    bonus: int = 0
    dosed: bool = False  # a remedy was taken, true or fake

    refers: ClassVar = {"id": "homebrew"}

    @property
    def current(self) -> Phase:
        return _INCUBATION if self.phase == INCUBATING else self.entry.value.phases[self.phase]

    @property
    def traits(self) -> Traits:
        return self.current

    @property
    def label(self) -> Text:
        return self.entry.value.label

    @property
    def sickens(self) -> bool:
        return not self.current.latent

    @property
    def is_unnoticed(self) -> bool:
        """Nothing that players see may depend on it."""
        return self.secret and not self.declared

    @property
    def symptoms(self) -> Text | None:
        phase = self.current
        words = (
            phase.symptoms
            if phase.symptoms is not None
            else ""
            if phase.latent
            else self.entry.value.symptoms
        )
        return as_text(words) if words else None


_INCUBATION = Phase(latent=True)


def as_text(words: Words) -> Text:
    return Text(words, words) if isinstance(words, str) else words


def walk(steps: tuple[Step, ...]) -> Iterator[Step]:
    """Every step, those in branches included."""
    for step in steps:
        yield step
        if isinstance(step, Save):
            yield from walk(step.success + step.failure)
        elif isinstance(step, Count):
            yield from walk(step.then)
