"""A character in the middle of one step: all that a rule may see and do.

Rules are plain functions of an `Actor`. Play, the prognosis and sampling each supply their own kind,
which decides how dice fall and whether events are kept.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body, happened
from chevet.core.model.body import NO_ORIGIN, Body, Origin
from chevet.core.model.commands import Command
from chevet.core.model.events import Happening, PvMoved, Term
from chevet.core.model.state import CLOCK, DAILY, EFFECT, END, EXPIRY, TURNS, Ongoing, Timer
from chevet.core.notation.clock import DAY, TURN, Span
from chevet.core.notation.dice import Amount, Pool
from chevet.core.notation.text import Label
from chevet.core.refusal import Refusal

S = TypeVar("S")
T = TypeVar("T")
E = TypeVar("E", bound=Ongoing)

# The sum of the dice, or None when a person gave the result in words.
Face = int | None


class Actor(ABC, Generic[S]):
    name: str
    sheet: S
    effects: tuple[Any, ...]
    timers: tuple[Timer, ...]
    turn_timers: tuple[Timer, ...] = ()
    rules: Mapping[str, str]
    now: int = 0
    fight: Origin = NO_ORIGIN
    # While true, rolls are the GM's secret and so are events.
    secret = False
    # False when nobody keeps the events, so that a rule may skip preparing one.
    telling = False
    died_at: int | None = None

    @abstractmethod
    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        """The sum of bare dice: the GM's, or with `own` the character's."""

    @abstractmethod
    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        """Whether the character's roll falls within `need`."""

    @abstractmethod
    def grade(
        self,
        dice: Pool,
        need: tuple[int, int],
        grader: Callable[[int], str],
        what: str,
        cause: Label = "",
        need_hidden: bool = False,
    ) -> tuple[Face, str]:
        """A check whose degree matters: `grader`'s word for the roll, or the word that a person answered."""

    @abstractmethod
    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        """Apply a pure operation to the body."""

    @abstractmethod
    def ask(self, question: Callable[..., T], *args: Any) -> T:
        """Put a pure question to the body."""

    @abstractmethod
    def time_of_day(self) -> int: ...

    def attempt(
        self,
        dice: Pool,
        need_of: Callable[[Body, int], tuple[int, int]],
        base: int,
        what: str,
        cause: Label,
        need_hidden: bool = False,
    ) -> tuple[Face, bool]:
        """A `check` whose need is `need_of(body, base)`. It is not rolled if it can have only one result."""
        low, high = need = self.ask(need_of, base)
        if low > high or need == (dice[0], dice[0] * dice[1]):
            return None, low <= high
        return self.check(dice, need, what, cause, need_hidden)

    def just_fell(self) -> bool:
        return self.ask(body.is_down)

    def say(self, happening: Happening, rule: str) -> None:
        """Record an event."""

    def say_pv(self, happening: PvMoved, rule: str, *, always: bool = False) -> None:
        """Record an event about the last `change`, with its figures, if it moved the PV."""

    def halt(self, why: str = "news") -> None:
        """Note that something happened at which `advance until` stops. `why` is a `stop.…` phrase."""

    def then(self, task: Command) -> None:
        """Have the table run a task after this step: the only way for one character to affect another."""

    @property
    def fighting(self) -> bool:
        return self.fight != NO_ORIGIN

    def total(self, amount: Amount, what: str, cause: Label = "", *, own: bool = False) -> int:
        total = amount.constant
        for dice, factor in amount.rolls:
            total += factor * self.roll(dice, what, cause, own=own)
        return total

    def seconds(self, span: Span, cause: Label, what: str = "duration") -> int:
        return max(0, self.total(span.amount, what, cause)) * span.unit

    def until_hour(self, hour: int) -> int:
        """Seconds until the clock next shows that time of day."""
        return (hour - self.time_of_day() - 1) % DAY + 1

    def update(self, **fields: Any) -> None:
        self.sheet = replace(self.sheet, **fields)  # type: ignore[type-var]

    def add(self, effect: E) -> E:
        # Each kind has its own count, so that a routine takes no place from the GM's effects.
        if len(self.effects) >= limits.EFFECTS and len(self.every(type(effect))) >= limits.EFFECTS:
            raise Refusal("too-many-effects", who=self.name, limit=limits.EFFECTS)
        effect = replace(effect, slot=self.effects[-1].slot + 1 if self.effects else 1)
        self.effects += (effect,)
        return effect

    def edit(self, effect: E, **fields: Any) -> E:
        """Change these fields of the effect as it now is, which may be later than the caller's copy."""
        edited, slot = replace(self.latest(effect), **fields), effect.slot
        self.effects = tuple([edited if other.slot == slot else other for other in self.effects])
        return edited

    def latest(self, effect: E) -> E:
        return next((other for other in self.effects if other.slot == effect.slot), effect)

    def drop(self, effect: Ongoing) -> None:
        slot = effect.slot
        self.effects = tuple([other for other in self.effects if other.slot != slot])
        self.cancel(effect)

    def find(self, kind: type[E], id: str | None = None) -> E | None:
        for effect in self.effects:
            if type(effect) is kind and (id is None or effect.id == id):
                return effect
        return None

    def every(self, kind: type[E], id: str | None = None) -> list[E]:
        return [e for e in self.effects if type(e) is kind and (id is None or e.id == id)]

    def schedule(
        self, effect: Ongoing, tag: int, seconds: int, stage: int = EFFECT, pace: int = CLOCK
    ) -> None:
        if pace == TURNS and self.fighting:
            self.turn_timers = tuple(
                sorted((*self.turn_timers, (seconds // TURN, stage, effect.slot, tag, pace)))
            )
        else:
            self.timers = tuple(sorted((*self.timers, (self.now + seconds, stage, effect.slot, tag, pace))))

    def schedule_at(self, effect: Ongoing, tag: int, hour: int, stage: int = EFFECT) -> None:
        self.schedule(effect, tag, self.until_hour(hour), stage, DAILY)

    def expire_after(
        self, effect: Ongoing, span: Span | None, cause: Label, tag: int = END, *, per_turn: bool = False
    ) -> int | None:
        """Replace the effect's expiry, and give its delay. None is for ever.

        What acts each turn counts its duration in turns, however that was given.
        """
        self.cancel(effect, lambda other: other == tag)
        if span is None:
            return None
        seconds = self.seconds(span, cause) or span.unit
        in_turns = span.in_turns or per_turn or self.ticks_each_turn(effect)
        self.schedule(effect, tag, seconds, EXPIRY, TURNS if in_turns else CLOCK)
        return seconds

    def ticks_each_turn(self, effect: Ongoing) -> bool:
        slot = effect.slot
        return any(t[2] == slot and t[4] == TURNS and t[3] >= 0 for t in self.timers + self.turn_timers)

    def cancel(self, effect: Ongoing, tags: Callable[[int], bool] | None = None) -> None:
        """Cancel the effect's timers, or those whose tag passes `tags`."""
        slot = effect.slot
        self.timers = tuple([t for t in self.timers if t[2] != slot or (tags and not tags(t[3]))])
        if self.turn_timers:
            self.turn_timers = tuple(
                [t for t in self.turn_timers if t[2] != slot or (tags and not tags(t[3]))]
            )


def seconds_left(character: Any, now: int, effect: Ongoing, tag: int) -> int | None:
    """When a timer of a `Character` or an `Actor` is due; a turn to come counts 10 seconds."""
    for timers, origin, unit in ((character.timers, now, 1), (character.turn_timers, 0, TURN)):
        for due, _, slot, other, _ in timers:
            if slot == effect.slot and other == tag:
                return int((due - origin) * unit)
    return None


def tell_loss(
    actor: Actor[Any], kind: str, terms: Sequence[Term], cause: Label, rule: str, *, is_hit: bool
) -> None:
    """Tell the PV just lost. A hit is told even if it took none; a bare number is no sum to show."""
    if actor.telling:
        shown = terms if len(terms) > 1 or (terms and terms[0][1]) else ()
        actor.say_pv(
            (happened.Hit if is_hit else happened.Hurt)(kind=kind, cause=cause, terms=shown),
            rule,
            always=is_hit,
        )
