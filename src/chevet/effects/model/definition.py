"""What wears a character down: a disease, a poison, a hazard, a condition, a GM's effect or a field's level.

All are a `Definition`. Its fields are the keys of the TOML files and of the stored format.
"""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import Struct, field

from chevet.core.model.pinned import Pinned
from chevet.core.notation.text import Label, Text

# Homebrew may give one string for both languages.
Words = str | Text
Kind = Literal["disease", "poison", "hazard", "condition", "effect", "level"]
TOXINS: tuple[Kind, ...] = ("disease", "poison")
# The kinds that have a danger table.
PERILS: tuple[Kind, ...] = ("hazard", *TOXINS)
# The kinds that a GM or a game writes as entries. An effect comes from a command, and a level from a field.
WRITTEN: tuple[Kind, ...] = ("condition", *PERILS)
THE_END = "end"
# What a bonus can add to, beside the numbers of the sheet.
TESTS, DAMAGE, PV_MAX = "tests", "damage", "pv-max"
EDGE = "edge"
# What an effect's change may name beside the sheet's fields, with the other words for it, the French first.
OTHER_TARGETS = {
    TESTS: ("jets", "test"),
    DAMAGE: ("degats", "dommages"),
    EDGE: ("avantage", "avantages"),
    PV_MAX: ("pv-maximum", "max-pv"),
}
RESISTANCES = ("resistant", "vulnerable", "immune")
LISTS = (*RESISTANCES, "spared")
# In `spared`, each stands for every toxin of its kind.
WHOLE_KINDS = ("diseases", "poisons")


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class _Step(Data, frozen=True, tag_field="do", tag=str.lower):
    pass


class Save(_Step, frozen=True):
    difficulty: int | str | None = None
    success: "tuple[Step, ...]" = ()
    failure: "tuple[Step, ...]" = ()
    takes_hold: bool = False  # `save=no` fails it unrolled
    stat: str | None = None

    refers: ClassVar = {"stat": "field", "difficulty": "formula"}


class Damage(_Step, frozen=True):
    amount: int | str
    type: str | None = None
    armour: bool = False  # it is stopped as a hit would be

    refers: ClassVar = {"amount": "formula"}


class Heal(_Step, frozen=True):
    amount: int | str
    leaves: tuple[str, ...] = field(default=(), name="except")  # the types of wound that it does not heal

    refers: ClassVar = {"amount": "formula"}


class Adjust(_Step, frozen=True):
    stat: str
    amount: int | str

    refers: ClassVar = {"stat": "field", "amount": "formula"}


class Apply(_Step, frozen=True):
    id: str
    duration: str | None = field(default=None, name="for")

    refers: ClassVar = {"id": "homebrew"}


class Remove(_Step, frozen=True):
    id: str

    refers: ClassVar = {"id": "homebrew"}


class Row(Data, frozen=True):
    low: int = field(name="from")
    steps: "tuple[Step, ...]"
    high: int | None = field(default=None, name="to")

    @property
    def last(self) -> int:
        return self.low if self.high is None else self.high


class Roll(_Step, frozen=True):
    dice: int | str
    rows: tuple[Row, ...]

    refers: ClassVar = {"dice": "formula"}


class Count(_Step, frozen=True):
    needed: int | str  # or the name of a house rule
    then: "tuple[Step, ...]"


class Reset(_Step, frozen=True):
    pass


class Go(_Step, frozen=True):
    to: str


class End(_Step, frozen=True):
    pass


class Die(_Step, frozen=True):
    pass


class Show(_Step, frozen=True):
    symptoms: Words


Step = Save | Damage | Heal | Adjust | Apply | Remove | Roll | Count | Reset | Go | End | Die | Show


class Trigger(Data, frozen=True, cache_hash=True):
    """Exactly one of `when`, `every` and `at` is set."""

    steps: tuple[Step, ...]
    when: Literal["start", "end", "action", "hurt"] | None = None
    every: str | None = None
    at: str | None = None
    rule: str | None = None  # NAME=VALUE: only under this house rule
    label: Words | None = None
    cost: int = 0
    delay: str | None = None
    unless_zone: tuple[str, ...] = ()


class Bonus(Data, frozen=True):
    to: str
    amount: int

    refers: ClassVar = {"to": "field"}


class Edge(Data, frozen=True):
    edge: int
    skills: tuple[str, ...] = ()  # none: all actions
    sight: bool = False

    refers: ClassVar = {"skills": "field"}


class Phase(Data, frozen=True, cache_hash=True):
    id: str = ""
    duration: str | None = None
    then: str | None = None  # a phase, or "end"; by default the next one
    latent: bool = False
    symptoms: Words | None = None
    triggers: tuple[Trigger, ...] = ()
    # What holds while it lasts.
    bonuses: tuple[Bonus, ...] = ()
    edges: tuple[Edge, ...] = ()
    conditions: tuple[str, ...] = ()
    doubles: tuple[str, ...] = ()  # the kinds of hit whose damage is doubled
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    restless: bool = False
    absorbs: int = 0  # temporary PV

    refers: ClassVar = {"conditions": "homebrew", "spared": "homebrew"}


class Definition(Data, frozen=True, cache_hash=True):
    """A condition, an effect and a level have one phase."""

    id: str
    kind: Kind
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
    # Of a hazard.
    ordeal: str | None = None  # how long its danger table assumes that it lasts
    option: str = ""  # the game's key or flag of `apply` that adds to its damage
    # Of a condition.
    duration: str | None = None  # when the GM gives none; None is until removed
    out: bool = False  # he cannot act, and the prognosis counts him out of action
    laid_up: bool = False  # the prognosis counts him out, though he may act
    loses_turn: bool = False
    test_to_act: str = ""
    handicap: bool = False  # he may pay to ignore it
    marks: tuple[str, ...] = ()  # words that the game's check looks for
    row: str = ""  # the conditions of one row count once
    replaces: tuple[str, ...] = ()
    news: Literal["", "gained", "lost"] = ""  # `advance until` stops when a hero has it so

    refers: ClassVar = {"replaces": "homebrew", "test_to_act": "field"}

    @property
    def label(self) -> Text:
        return as_text(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        """What commands accept beside its id, the French name first."""
        return self.label.fr, self.label.en, *self.aliases

    @property
    def cause(self) -> Label:
        """What an event calls it. The wording knows the book's hazards and conditions by their ids."""
        return self.id if self.book and self.kind not in TOXINS else self.label

    @property
    def rule(self) -> str:
        """Where its events say that they come from."""
        return ("book:" if self.book else "homebrew:") + self.id if self.kind in WRITTEN else "ruling:effects"

    def phase_index(self, id: str) -> int:
        """Past the last phase is the end."""
        return next((index for index, phase in enumerate(self.phases) if phase.id == id), len(self.phases))

    def phase_after(self, index: int) -> int:
        then = self.phases[index].then
        return index + 1 if then is None else self.phase_index(then)

    def ends_with(self, index: int) -> bool:
        return index >= 0 and self.phase_after(index) >= len(self.phases)

    def steps(self) -> Iterator[Step]:
        for phase in self.phases:
            for trigger in phase.triggers:
                yield from walk(trigger.steps)
        yield from walk(self.aftermath)


Entry = Pinned[Definition]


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
        elif isinstance(step, Roll):
            for row in step.rows:
                yield from walk(row.steps)
