"""A definition as it runs on one character."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from chevet.core.model.state import HasEffects, Ongoing
from chevet.core.notation.text import Label, Text
from chevet.effects.model.definition import PV_MAX, TOXINS, Definition, Entry, Kind, Phase, Trigger, as_text

# The phase of a course that waits for the GM's `incubation=`.
INCUBATING = -1
_INCUBATION = Phase(latent=True)
# A trigger's timer has its index as tag. These two outlive a change of phase.
LIMIT, REMEDY_SAVE = -2, -3


class Course(Ongoing, frozen=True, kw_only=True):
    """One dose, infection, hazard, condition, effect or level. It keeps the definition that it began with."""

    entry: Entry
    secret: bool = False
    phase: int = INCUBATING
    declared: bool = False  # it has been in a phase that is not latent
    successes: int = 0
    ticks: tuple[int, ...] = ()  # by trigger, for those whose steps read it
    absorbs: int = 0  # the temporary PV that are left
    carries_half: bool = False  # a resistance dropped half a point from its last tick
    # What the command that began it said.
    unsaved: bool = False
    lasts: str | None = None  # the GM's `for=`
    zone: str = ""
    extra_damage: int = 0
    by: str = ""  # the id of the character who makes it worse
    holder: str = ""  # the stock or the journey that began it, and will end it
    # What he has done against it.
    bonus: int = 0
    dosed: bool = False  # a remedy was taken, true or fake
    skips_tick: bool = False  # he has paid for its next tick not to land
    ticked: bool = False  # its last tick landed in a fight, and may be bought back

    refers: ClassVar = {"id": "homebrew"}

    @property
    def definition(self) -> Definition:
        return self.entry.value

    @property
    def kind(self) -> Kind:
        return self.entry.value.kind

    @property
    def current(self) -> Phase:
        return _INCUBATION if self.phase == INCUBATING else self.entry.value.phases[self.phase]

    @property
    def label(self) -> Label:
        return self.entry.value.cause

    @property
    def rule(self) -> str:
        return self.entry.value.rule

    @property
    def is_public(self) -> bool:
        return not self.secret

    @property
    def holds(self) -> tuple[str, ...]:
        return self.current.conditions

    @property
    def added_pv(self) -> int:
        return sum(bonus.amount for bonus in self.current.bonuses if bonus.to == PV_MAX)

    @property
    def news(self) -> str:
        return self.entry.value.news

    @property
    def sickens(self) -> bool:
        return self.kind in TOXINS and not self.current.latent

    @property
    def is_unnoticed(self) -> bool:
        """Nothing that players see may depend on it."""
        return self.secret and not self.declared

    @property
    def symptoms(self) -> Text | None:
        words = self.current.symptoms
        if words is None and not self.current.latent:
            words = self.entry.value.symptoms
        return as_text(words) if words else None

    def triggers(self, when: str | None, rules: Mapping[str, str]) -> Iterator[tuple[int, Trigger]]:
        """Those of its phase that apply, each with its tag. With no `when`, those that recur."""
        for tag, trigger in enumerate(self.current.triggers):
            if trigger.when == when and applies(trigger, rules):
                yield tag, trigger


def courses(character: HasEffects, *kinds: Kind) -> list[Course]:
    """Those of these kinds, or all, oldest first."""
    return [e for e in character.effects if type(e) is Course and (not kinds or e.entry.value.kind in kinds)]


def applies(trigger: Trigger, rules: Mapping[str, str]) -> bool:
    if trigger.rule is None:
        return True
    name, _, value = trigger.rule.partition("=")
    return rules[name] == value
