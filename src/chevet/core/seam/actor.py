"""A character in the middle of one step: all that a rule may see and do.

Rules are plain functions of an `Actor`. Play, the prognosis and sampling each supply their own kind,
which decides how dice fall and whether events are kept.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import NO_ORIGIN, Body, Origin
from chevet.core.model.commands import Command
from chevet.core.model.events import Happening, PvMoved
from chevet.core.model.sheet import Sheet
from chevet.core.model.state import CLOCK, DAILY, EFFECT, END, EXPIRY, TURNS, Ongoing, Timer, seconds_left
from chevet.core.notation.clock import DAY, TURN, Span
from chevet.core.notation.dice import Amount, Pool
from chevet.core.notation.text import Label
from chevet.core.refusal import Refusal
from chevet.core.seam.rules import Rules

T = TypeVar("T")
E = TypeVar("E", bound=Ongoing)

# The sum of the dice, or None when a person gave the result in words.
Face = int | None


class Actor:
    name: str
    sheet: Sheet
    effects: tuple[Ongoing, ...]
    timers: tuple[Timer, ...]
    turn_timers: tuple[Timer, ...] = ()
    rules: Rules
    fight: Origin = NO_ORIGIN
    # While true, rolls are the GM's secret and so are events.
    secret = False
    # False when nobody keeps the events, so that a rule may skip preparing one.
    telling = False
    died_at: int | None = None
    # While true, the steps of homebrew do nothing: some of them have just proved unplayable.
    skips_homebrew = False
    nesting = 0  # how many entries are running one inside another
    # The prognosis plays every day from the same origin, so no rule may read this: see `time_of_day`.
    _now = 0

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        """The sum of bare dice: the GM's, or with `own` the character's."""
        raise NotImplementedError

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        """Whether the character's roll falls within `need`."""
        raise NotImplementedError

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
        raise NotImplementedError

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        """Apply a pure operation to the body."""
        raise NotImplementedError

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        """Put a pure question to the body."""
        raise NotImplementedError

    def time_of_day(self) -> int:
        raise NotImplementedError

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

    def die(self) -> None:
        self.died_at = self._now

    @property
    def dead(self) -> bool:
        return self.died_at is not None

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

    def update(self, values: Mapping[str, Any]) -> None:
        """Write fields of his sheet."""
        self.sheet = self.sheet.with_values(values)

    def add(self, effect: E) -> E:
        # Each kind has its own count, so that a routine takes no place from the GM's effects.
        if len(self.effects) >= limits.EFFECTS and len(self.every(type(effect))) >= limits.EFFECTS:
            raise Refusal("too-many-effects", who=self.name, limit=limits.EFFECTS)
        effect = replace(effect, slot=self.effects[-1].slot + 1 if self.effects else 1)
        self.effects += (effect,)
        return effect

    def edit(self, effect: E, **fields: Any) -> E:
        """Change these fields of the effect as it now is, which may be later than the caller's copy."""
        latest = self.latest(effect)
        edited = replace(latest, **fields)
        self.effects = tuple([edited if other is latest else other for other in self.effects])
        return edited

    def latest(self, effect: E) -> E:
        for other in self.effects:
            if other.slot == effect.slot and type(other) is type(effect) and other.id == effect.id:
                return other
        return effect

    def note(self, kind: type[E], **fields: Any) -> None:
        """Set fields of his one effect of this kind. It is added if need be, and dropped once all default."""
        blank = kind()  # type: ignore[call-arg]
        old = self.find(kind)
        if replace(old or blank, slot=0, **fields) != blank:
            self.edit(old or self.add(blank), **fields)
        elif old:
            self.drop(old)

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
            timer = Timer(seconds // TURN, stage, effect.slot, tag, pace)
            self.turn_timers = tuple(sorted((*self.turn_timers, timer)))
        else:
            timer = Timer(self._now + seconds, stage, effect.slot, tag, pace)
            self.timers = tuple(sorted((*self.timers, timer)))

    def seconds_left(self, effect: Ongoing, tag: int) -> int | None:
        return seconds_left(self.timers, self.turn_timers, effect.slot, tag, self._now)

    def take_due(self, *, turn_timers: bool) -> tuple[int, list[int]]:
        """Take off the first timer and those of its effect that are due with it: their slot and tags."""
        timers = self.turn_timers if turn_timers else self.timers
        first, count = timers[0], 1
        for timer in timers[1:]:
            if timer.slot != first.slot or timer.due != first.due or timer.stage != first.stage:
                break
            count += 1
        if turn_timers:
            self.turn_timers = timers[count:]
        else:
            self.timers = timers[count:]
        return first.slot, [timer.tag for timer in timers[:count]]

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
        return any(t.slot == slot and t.pace == TURNS and t.tag >= 0 for t in self.timers + self.turn_timers)

    def cancel(self, effect: Ongoing, tags: Callable[[int], bool] | None = None) -> None:
        """Cancel the effect's timers, or those whose tag passes `tags`."""
        slot = effect.slot
        self.timers = tuple([t for t in self.timers if t.slot != slot or (tags and not tags(t.tag))])
        if self.turn_timers:
            self.turn_timers = tuple(
                [t for t in self.turn_timers if t.slot != slot or (tags and not tags(t.tag))]
            )
