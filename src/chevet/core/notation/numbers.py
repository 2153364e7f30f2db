"""Numbers and yes-or-no words, as people write them."""

import re
from functools import lru_cache

from chevet.core.notation.text import Label, fold
from chevet.core.refusal import Refusal

THOUSANDS = r"(?<=[0-9])[\u00a0\u202f\u2009](?=[0-9]{3}(?![0-9]))"
_YES = {"yes", "y", "oui", "o", "true", "vrai", "1", "x"}
_NO = {"no", "n", "non", "false", "faux", "0"}


def tidy(number: float) -> int | float:
    return int(number) if number == int(number) else round(number, 6)


def figures(text: str) -> str:
    """Fold a text that holds numbers. Only a no-break space may stand inside one, before its thousands."""
    plain = fold(re.sub(THOUSANDS, "", text))
    if re.search(r"[0-9] [0-9]", plain):
        raise Refusal("two-numbers", word=text)
    return plain


@lru_cache(maxsize=256)
def parse_number(text: str, unit: str = "") -> int | float:
    """Read `-2,5`; `unit` is a pattern for a suffix to allow."""
    plain = figures(text).replace(" ", "")
    match = re.fullmatch(rf"([+-]?[0-9]{{1,20}})(?:[.,]([0-9]{{1,9}}))?(?:{unit})?", plain)
    if not match:
        raise Refusal("not-a-number", word=text)
    return tidy(float(f"{match[1]}.{match[2]}")) if match[2] else int(match[1])


def parse_integer(text: str) -> int:
    number = parse_number(text, "%")
    if not isinstance(number, int):
        raise Refusal("not-whole", word=text)
    return number


def parse_yes(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise Refusal("not-yes-or-no", word=text)
    return fold(text) in _YES


def check_range(name: Label, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise Refusal("out-of-range", name=name, value=value, low=low, high=high)


def halve(number: int, rounding: str) -> int:
    return (number + (rounding == "up")) // 2
