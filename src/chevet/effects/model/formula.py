"""A step's amount or difficulty: dice and numbers, which may name the character's fields and `ticks`."""

import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.sheet import NUMBERS
from chevet.core.notation.dice import Amount, parse_amount
from chevet.core.notation.text import fold, slug, unknown
from chevet.core.refusal import Refusal
from chevet.core.seam.rules import Rules
from chevet.effects.model import definition as data

TICKS = "ticks"
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "x": operator.mul, "/": operator.floordiv,
}  # fmt: skip
# Anything that plain dice notation cannot hold: a division, or a letter that is neither `d` nor `x`.
_BEYOND_DICE = re.compile(r"/|[^\W\ddx]")


class Operation(Struct, frozen=True):
    sign: str
    left: "Formula"
    right: "Formula"


# A string is `ticks`, or the id of a field.
Formula = Amount | str | Operation


def is_plain(written: int | str) -> bool:
    return isinstance(written, int) or not _BEYOND_DICE.search(fold(written))


@lru_cache(maxsize=1024)
def read_formula(written: int | str, rules: Rules) -> Formula:
    if isinstance(written, int) or is_plain(written):
        return parse_amount(written)
    if len(written) > limits.AMOUNT_LENGTH:
        raise Refusal("bad-amount", word=written)
    reader = _Reader(written, rules)
    formula = reader.sum(0)
    if reader.tokens:
        raise reader.refuse()
    return formula


def evaluate(formula: Formula, value_of: Callable[[Amount | str], int]) -> int:
    """From left to right, so that dice are rolled in the order written."""
    if not isinstance(formula, Operation):
        return value_of(formula)
    left, right = evaluate(formula.left, value_of), evaluate(formula.right, value_of)
    if formula.sign == "/" and not right:
        raise Refusal("division-by-zero")
    if abs(total := _OPERATORS[formula.sign](left, right)) > limits.AMOUNT:
        raise Refusal("amount-too-large", limit=limits.AMOUNT)
    return total


def first_bounds(formula: Formula) -> tuple[int, int] | None:
    """Its lowest and highest when `ticks` is 0, or None if it names a field. Refuses what may fail then."""
    if isinstance(formula, Amount):
        return formula.lowest, formula.highest
    if isinstance(formula, str):
        return (0, 0) if formula == TICKS else None
    left, right = first_bounds(formula.left), first_bounds(formula.right)
    if formula.sign == "/" and right and right[0] <= 0 <= right[1]:
        raise Refusal("division-by-zero")
    if not (left and right):
        return None
    totals = [_OPERATORS[formula.sign](one, other) for one in left for other in right]
    if max(map(abs, totals)) > limits.AMOUNT:
        raise Refusal("amount-too-large", limit=limits.AMOUNT)
    return min(totals), max(totals)


def leaves(formula: Formula) -> Iterator[Amount | str]:
    if isinstance(formula, Operation):
        yield from leaves(formula.left)
        yield from leaves(formula.right)
    else:
        yield formula


def written_in(step: data.Step) -> int | str | None:
    """The formula that a step holds, if it has one."""
    if isinstance(step, data.Damage | data.Heal | data.Adjust):
        return step.amount
    return (
        step.difficulty if isinstance(step, data.Save) else step.dice if isinstance(step, data.Roll) else None
    )


@lru_cache(maxsize=1024)
def reads_ticks(trigger: data.Trigger) -> bool:
    return any(TICKS in fold(str(written_in(step))) for step in data.walk(trigger.steps))


class _Reader:
    """Recursive descent over sums of products."""

    def __init__(self, text: str, rules: Rules) -> None:
        self.text = text
        self.names = {TICKS: TICKS} | {
            fold(word): field.id for word, field in rules.spellings if field.kind in (*NUMBERS, "gauge")
        }
        # A name may hold spaces and hyphens, so the known ones are looked for first, the longest first.
        known = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        plain = fold(text).replace("*", " x ").replace("×", " x ")
        self.tokens = re.findall(rf"(?:{known})(?!\w)|[0-9]*d[0-9]+|[0-9]+|x|[^\W\d]+|\S", plain)[::-1]

    def refuse(self) -> Refusal:
        return Refusal("bad-amount", word=self.text)

    def take(self, *tokens: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in tokens else ""

    def sum(self, depth: int) -> Formula:
        formula = self.product(depth)
        while sign := self.take("+", "-"):
            formula = Operation(sign, formula, self.product(depth))
        return formula

    def product(self, depth: int) -> Formula:
        # The sign comes last, so that `-ticks / 2` is minus half the ticks, rounded down.
        if depth <= limits.NESTING and self.take("-"):
            return Operation("-", Amount(0), self.product(depth + 1))
        formula = self.atom(depth)
        while sign := self.take("x", "/"):
            formula = Operation(sign, formula, self.atom(depth))
        return formula

    def atom(self, depth: int) -> Formula:
        if depth > limits.NESTING or not self.tokens:
            raise self.refuse()
        if sign := self.take("+", "-"):
            return Operation(sign, Amount(0), self.atom(depth + 1))
        if self.take("("):
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.refuse()
            return inner
        token = self.tokens.pop()
        if token in self.names:
            return self.names[token]
        if token.isalpha():
            raise unknown(token, "field", {slug(word): id for word, id in self.names.items()})
        return parse_amount(token)
