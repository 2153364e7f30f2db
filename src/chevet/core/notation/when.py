"""WHEN: a duration from now, or a time of day. The French write both as `18h`."""

import re
from functools import lru_cache

from chevet.core.notation import clock
from chevet.core.notation.clock import HOUR, MINUTE, UNITS, Span, parse_span
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal

# A duration, or a time of day in seconds since midnight.
When = Span | int

AT = ("a", "au", "at", "until", "jusqu'a", "jusqu'au", "jusqua")
IN = ("dans", "in")
EACH = ("day", "jour", "jours")
NAMED_HOURS = {
    word: hour
    for hour, words in {
        clock.DAWN: "dawn aube morning matin matins",
        clock.NOON: "noon midi",
        clock.DUSK: "dusk crepuscule evening soir soirs",
        clock.MIDNIGHT: "midnight minuit",
    }.items()
    for word in words.split()
}
# Nobody means an hour of the night by a bare `2h`.
_FIRST_AMBIGUOUS = 6 * HOUR
_HOUR = re.compile(r"([01]?[0-9]|2[0-3]) ?(?::|heures?|h) ?([0-5][0-9])?")


def read_hour(text: str) -> int | None:
    plain = fold(text).removeprefix("l'")
    if match := _HOUR.fullmatch(plain):
        return int(match[1]) * HOUR + int(match[2] or 0) * MINUTE
    return NAMED_HOURS.get(plain)


def parse_time_of_day(text: str) -> int:
    """Where nothing else could be meant, so that a bare `8` is 08:00."""
    hour = read_hour(f"{text}h" if text.strip().isdigit() else text)
    if hour is None:
        raise Refusal("bad-hour", word=text)
    return hour


@lru_cache(maxsize=256)
def parse_when(text: str, *, bare_is_duration: bool = False, repeats: bool = False) -> When:
    plain = fold(text)
    first, _, rest = plain.partition(" ")
    if first in EACH and rest:  # « chaque jour à 18h »
        return parse_time_of_day(rest.partition(" ")[2])
    if first in IN:
        return parse_span(rest)
    if first in AT and rest not in UNITS:
        return parse_time_of_day(rest)
    hour = read_hour(plain)
    if hour is not None and (":" in plain or not plain[0].isdigit()):
        return hour
    if hour is not None and hour >= _FIRST_AMBIGUOUS and "heure" not in plain and not bare_is_duration:
        if repeats:
            period = f"{hour // HOUR}h{hour % HOUR // MINUTE}min" if hour % HOUR else f"{hour // HOUR} hours"
            raise Refusal("hour-or-period", word=text, period=[text, period])
        raise Refusal("hour-or-duration", word=text)
    if ":" in plain:
        raise Refusal("bad-hour", word=text)
    return parse_period(text)


def parse_period(text: str) -> Span:
    """A unit alone is one of it: « chaque jour »."""
    return parse_span(f"1 {fold(text)}" if fold(text) in UNITS else text)
