"""Dice notation: `7`, `D10`, `1d6 + 4`, `(1d6+5)x2`."""

import re
from functools import lru_cache
from itertools import accumulate
from operator import sub

from msgspec import Struct

from chevet.core import limits
from chevet.core.notation.numbers import figures
from chevet.core.refusal import Refusal

# How many dice, and their faces.
Pool = tuple[int, int]
# Most amounts are written so, and are within every limit.
_PLAIN = re.compile(r"(-?)([1-9][0-9]?)(?:d([1-9][0-9]?))?")


class Amount(Struct, frozen=True):
    """`constant`, plus each roll times its factor."""

    constant: int
    rolls: tuple[tuple[Pool, int], ...] = ()
    text: str = ""

    @property
    def lowest(self) -> int:
        return -self.times(-1).highest

    @property
    def highest(self) -> int:
        highest = self.constant
        for (count, faces), factor in self.rolls:
            highest += factor * count * (faces if factor > 0 else 1)
        return highest

    def times(self, factor: int) -> "Amount":
        return Amount(self.constant * factor, tuple((dice, k * factor) for dice, k in self.rolls))


def dice_text(dice: Pool) -> str:
    return f"{dice[0]}d{dice[1]}"


def _ways(dice: Pool) -> list[int]:
    """In how many ways each sum can be rolled, from the lowest up."""
    count, faces = dice
    ways = [1] * faces
    for _ in range(count - 1):
        # One more die: each sum is reached from the `faces` sums below it.
        up_to = list(accumulate(ways + [0] * (faces - 1)))
        ways = list(map(sub, up_to, [0] * faces + up_to))
    return ways


def sum_weights(dice: Pool) -> list[float]:
    """The chance of each sum, from the lowest up."""
    outcomes: int = dice[1] ** dice[0]
    return [way / outcomes for way in _ways(dice)]


_ways_of_a_test = lru_cache(maxsize=16)(_ways)


@lru_cache(maxsize=1024)
def chance_between(dice: Pool, low: int, high: int) -> float:
    if high < low or high < dice[0]:
        return 0.0
    # Whole numbers are added, since a sum of floats differs from one version of Python to the next.
    outcomes: int = dice[1] ** dice[0]
    return sum(_ways_of_a_test(dice)[max(0, low - dice[0]) : high - dice[0] + 1]) / outcomes


class _Reader:
    """Recursive descent over sums of products."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = re.findall(r"[0-9]*d[0-9]+|[0-9]+|\S", _normal(text))[::-1]

    def refuse(self) -> Refusal:
        return Refusal("bad-amount", word=self.text)

    def take(self, *tokens: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in tokens else ""

    def sum(self, depth: int) -> Amount:
        total = self.product(depth)
        while sign := self.take("+", "-"):
            term = self.product(depth).times(-1 if sign == "-" else 1)
            total = Amount(total.constant + term.constant, total.rolls + term.rolls)
        return total

    def product(self, depth: int) -> Amount:
        left = self.atom(depth)
        while self.take("x", "*", "×"):
            right = self.atom(depth)
            if left.rolls and right.rolls:
                raise self.refuse()
            left = right.times(left.constant) if right.rolls else left.times(right.constant)
        return left

    def atom(self, depth: int) -> Amount:
        if depth > limits.NESTING or not self.tokens:
            raise self.refuse()
        if sign := self.take("+", "-"):
            return self.atom(depth + 1).times(-1 if sign == "-" else 1)
        if self.take("("):
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.refuse()
            return inner
        match = re.fullmatch(r"([0-9]*)d([0-9]+)|([0-9]+)", self.tokens.pop())
        if not match:
            raise self.refuse()
        if match[3]:
            return Amount(int(match[3]))
        count, faces = int(match[1] or 1), int(match[2])
        if not (1 <= count <= limits.DICE and 1 <= faces <= limits.FACES):
            raise Refusal("bad-dice", word=self.text, dice=limits.DICE, faces=limits.FACES)
        return Amount(0, (((count, faces), 1),))


def _normal(text: str) -> str:
    return re.sub(r"(?<=[0-9])[.,]0{1,2}\b", "", figures(text))


@lru_cache(maxsize=1024)
def parse_amount(written: int | str) -> Amount:
    if isinstance(written, int) and abs(written) > limits.AMOUNT:
        raise Refusal("amount-too-large", limit=limits.AMOUNT)
    text = str(written)
    if plain := _PLAIN.fullmatch(text):
        sign, count, faces = -1 if plain[1] else 1, int(plain[2]), int(plain[3] or 0)
        return Amount(0, (((count, faces), sign),), text) if faces else Amount(sign * count, (), text)
    if len(text) > limits.AMOUNT_LENGTH:
        raise Refusal("bad-amount", word=text)
    if re.fullmatch(r"[0-9]+[.,][0-9]+", _normal(text)):
        raise Refusal("not-whole", word=text)
    reader = _Reader(text)
    amount = reader.sum(0)
    if reader.tokens:
        raise reader.refuse()
    if sum(dice[0] for dice, _ in amount.rolls) > limits.DICE:
        raise Refusal("bad-dice", word=text, dice=limits.DICE, faces=limits.FACES)
    if max(amount.highest, -amount.lowest) > limits.AMOUNT:
        raise Refusal("amount-too-large", limit=limits.AMOUNT)
    return Amount(amount.constant, amount.rolls, _normal(text).replace(" ", ""))


def parse_positive(written: int | str) -> Amount:
    """An amount of damage or healing, which a minus sign would turn into its opposite."""
    amount = parse_amount(written)
    if amount.highest < 0:
        raise Refusal("negative-amount", word=str(written))
    return amount
