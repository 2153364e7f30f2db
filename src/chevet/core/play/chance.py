"""Where the numbers come from in play: queued dice, a person, or the campaign's seed."""

import hashlib
import struct
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.state import Roll
from chevet.core.notation.dice import Pool, dice_text
from chevet.core.refusal import Refusal

# The answer that asks Chevet to roll this one die.
ROLL_FOR_ME = "roll"


class Rolled(Struct, frozen=True, omit_defaults=True):
    """A roll and how it fell. `given` is true when a person typed it as an answer or a correction."""

    roll: Roll
    value: int | str
    given: bool = False
    queued: int = 0  # if it came from the queue, how many dice were waiting there
    time: int = 0


class Pause(Exception):
    """A person must roll before the step can finish."""

    def __init__(self, roll: Roll, position: int) -> None:
        self.roll = roll
        self.position = position


class DiceSource(ABC):
    """The state that dice draw on, which a dropped step leaves untouched."""

    now: int

    @abstractmethod
    def count_queued(self) -> int: ...

    @abstractmethod
    def take_queued(self) -> int: ...

    @abstractmethod
    def next_seeded(self, roll: Roll) -> int: ...

    @abstractmethod
    def is_manual(self, roll: Roll) -> bool: ...


class Chance(ABC):
    @abstractmethod
    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int | str:
        """The sum of the dice, or a result in words. Sums that `grader` treats alike are interchangeable."""

    def met(self, pickers: Mapping[str, int], among: int, count: int, watched: Sequence[int]) -> list[int]:
        """Those of the `watched` places that are picked, when each picker takes `count` other places."""
        picks = {
            pick + (pick >= place)
            for key, place in pickers.items()
            for pick in self.pick(key, among - 1, count)
        }
        return [place for place in watched if place in picks]

    def pick(self, key: str, among: int, count: int) -> list[int]:
        """`count` different numbers below `among`. They come from `key` alone, never from a person."""
        noise = hashlib.shake_128(key.encode()).digest(8 * count)
        swapped: dict[int, int] = {}
        for place, number in enumerate(struct.unpack(f"<{count}Q", noise)):
            other = place + number % (among - place)
            swapped[place], swapped[other] = swapped.get(other, other), swapped.get(place, place)
        return [swapped[place] for place in range(count)]

    def end_step(self) -> None:  # noqa: B027
        """The step's rolls now stand."""


def seeded_sum(key: str, dice: Pool) -> int:
    count, faces = dice
    noise = hashlib.shake_128(key.encode()).digest(8 * count)
    return count + sum(number % faces for number in struct.unpack(f"<{count}Q", noise))


def read_face(dice: Pool, value: int, code: str = "impossible-die") -> int:
    """The sum that real dice show: a d10 shows its 10 as 0."""
    low, high = dice[0], dice[0] * dice[1]
    if value == 0 and dice == (1, 10):
        return high
    if not low <= value <= high:
        raise Refusal(code, value=value, dice=dice_text(dice), low=low, high=high)
    return value


class LoadedDice(Chance):
    """Every die shows its lowest face, or its highest."""

    def __init__(self, *, highest: bool) -> None:
        self.highest = highest

    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int:
        count, faces = roll.dice
        return count * faces if self.highest else count


class TableDice(Chance):
    """The dice of one command."""

    def __init__(
        self,
        *,
        strict: bool = False,
        automatic: bool = False,
        answers: Mapping[int, int | str] | None = None,
        replay: Iterable[Rolled] = (),
    ) -> None:
        self.strict = strict and not automatic
        self.automatic = automatic
        self.answers = dict(answers or {})  # by position among the rolls of the current step
        self.rolled: list[Rolled] = []
        self._step: list[Rolled] = []
        self._replayed: list[Rolled] = []
        self._replay: dict[object, deque[Rolled]] = defaultdict(deque)
        for earlier in replay:
            self._replay[_identity(earlier.roll)].append(earlier)

    def draw(self, cup: DiceSource, roll: Roll, grader: Callable[[int], object] | None) -> int | str:
        position = len(self._step)
        if self._replay and (earlier := self._replay.get(_identity(roll))):
            self._replayed.append(before := earlier.popleft())
            if before.queued and before.value != ROLL_FOR_ME:
                self._step.append(replace(before, roll=roll, time=cup.now))
                return before.value
            if before.given:
                self.answers[position] = before.value
        answer, manual = self.answers.get(position), cup.is_manual(roll)
        value: int | str
        if queued := cup.count_queued():
            value = read_face(roll.dice, cup.take_queued(), "impossible-queued-die")
        elif answer is None and manual and not self.automatic:
            raise Pause(roll, position)
        elif answer is None and self.strict:
            raise Refusal("no-dice-left", dice=dice_text(roll.dice), who=roll.who)
        else:
            # A correction still uses up the die that it replaces, so the rolls after it stay as they were.
            value = cup.next_seeded(roll)
        if answer is not None and answer != ROLL_FOR_ME:
            value = answer
        self._step.append(
            Rolled(roll, value, answer is not None or (manual and self.automatic), queued, cup.now)
        )
        return value

    @property
    def all_rolled(self) -> list[Rolled]:
        """With the rolls of a step that a question has dropped."""
        return self.rolled + self._step

    @property
    def still_to_replay(self) -> list[Rolled]:
        return [*self._replayed, *(rolled for left in self._replay.values() for rolled in left)]

    def end_step(self) -> None:
        if self._step:
            self.rolled += self._step
            self._step, self._replayed, self.answers = [], [], {}


def _identity(roll: Roll) -> object:
    return roll.who, roll.dice, roll.what, roll.cause
