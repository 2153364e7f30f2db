"""Game time, in seconds since day 1 at 08:00, and durations as people write them."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from chevet.core import limits
from chevet.core.notation.dice import Amount, parse_amount
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal

TURN = 10
MINUTE = 60
HOUR = 3_600
DAY = 86_400
YEAR = 365 * DAY
START = 8 * HOUR
DAWN = 6 * HOUR
NOON = 12 * HOUR
DUSK = 18 * HOUR
MIDNIGHT = 0
LONGEST = limits.YEARS * YEAR + 25 * DAY

UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs seconde secondes second seconds",
        TURN: "t tour tours turn turns round rounds",
        MINUTE: "min mins mn minute minutes",
        HOUR: "h hr hrs heure heures hour hours",
        DAY: "j jour jours day days",
        7 * DAY: "sem semaine semaines w week weeks",
        30 * DAY: "mois month months",
        YEAR: "an ans annee annees y year years",
    }.items()
    for word in words.split()
}
_FOREVER = {"ever", "forever", "toujours"}
_SIMPLE = re.compile(r"([0-9]+|[1-9]d[1-9][0-9]?) ?([a-z]+)")
_PART = r"([0-9]+(?:[.,][0-9]+)?) ?([a-z]+) ?"


class Span(Struct, frozen=True):
    """`amount` times `unit` seconds. In combat, a span given in turns counts its bearer's turns."""

    amount: Amount
    unit: int = 1

    @property
    def in_turns(self) -> bool:
        return self.unit == TURN


def turns(count: int) -> Span:
    return Span(Amount(count), TURN)


def day_of(moment: int) -> int:
    return (moment + START) // DAY + 1


def time_of_day(moment: int) -> int:
    return (moment + START) % DAY


def next_at(hour: int, moment: int) -> int:
    """The first time after `moment` at which the clock shows that time of day."""
    return moment + (hour - time_of_day(moment) - 1) % DAY + 1


def write_hour(hour: int) -> str:
    return f"{hour // HOUR:02}:{hour % HOUR // MINUTE:02}"


def is_forever(text: str) -> bool:
    return fold(text) in _FOREVER


@lru_cache(maxsize=1024)
def parse_span(text: str) -> Span:
    span = _read_span(text) if len(text) <= limits.AMOUNT_LENGTH else None
    if span is None:
        raise Refusal("bad-duration", word=text)
    if span.amount.highest < 0:
        raise Refusal("negative-duration", word=text)
    if span.amount.highest * span.unit > LONGEST:
        raise Refusal("duration-too-long", word=text, years=limits.YEARS)
    return span


def _read_span(text: str) -> Span | None:
    if (simple := _SIMPLE.fullmatch(text)) and (size := UNITS.get(simple[2])):
        if "d" in simple[1]:
            return Span(parse_amount(simple[1]), size)
        return Span(Amount(int(simple[1])), TURN) if size == TURN else Span(Amount(int(simple[1]) * size), 1)
    plain = re.sub(r"^(?:une?|an?|one) ", "1 ", fold(text))
    if match := re.fullmatch(r"([0-9]+) ?d", plain):
        raise Refusal("days-or-dice", word=text, count=match[1])
    plain = re.sub(r"(h ?[0-5]?[0-9])$", r"\1min", plain)
    parts = re.findall(_PART, plain)
    if re.fullmatch(f"(?:{_PART})+", plain) and all(unit in UNITS for _, unit in parts):
        seconds = sum(Fraction(number.replace(",", ".")) * UNITS[unit] for number, unit in parts)
        unit = TURN if all(UNITS[unit] == TURN for _, unit in parts) else 1
        return Span(Amount(int(seconds // unit)), unit) if seconds % unit == 0 else None
    match = re.fullmatch(r"(.*[0-9)]) ?([a-z]+)", plain)
    if not match or match[2] not in UNITS:
        return None
    try:
        return Span(parse_amount(match[1]), UNITS[match[2]])
    except Refusal:
        return None


def parse_seconds(text: str) -> int:
    """A duration that may not hold dice."""
    span = parse_span(text)
    if span.amount.rolls:
        raise Refusal("duration-without-dice", word=text)
    return span.amount.constant * span.unit


def parse_lasting(text: str) -> Span | None:
    """How long something lasts; None is for ever."""
    if is_forever(text):
        return None
    span = parse_span(text)
    if span.amount.highest <= 0:
        raise Refusal("zero-duration", word=text)
    return span


@lru_cache(maxsize=64)
def parse_hour(text: str) -> int:
    match = re.fullmatch(r"([01]?[0-9]|2[0-3])(?: ?[:h] ?([0-5][0-9])?)?", fold(text))
    if not match:
        raise Refusal("bad-hour", word=text)
    return int(match[1]) * HOUR + int(match[2] or 0) * MINUTE
