"""What happened, as data. The wording turns events into sentences."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from msgspec import Struct

from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label

# One term of a sum: its value, its label, and whether it is the GM's secret.
Term = tuple[int, Label, bool]
# Among an event's params: those that players read in the place of the true ones.
AS_KNOWN = "as_known"


def _in_kebab_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Happening(Struct, tag=_in_kebab_case, tag_field="event"):
    """What a rule tells. Each kind is a subclass in a `happened` module; its name and fields are stored."""


class PvMoved(Happening, kw_only=True):
    """`Actor.say_pv` fills these in."""

    points: int = 0
    pv: int = 0
    pv_max: int = 0


@cache
def name_of(kind: type[Happening]) -> str:
    return str(kind.__struct_config__.tag)


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """A `Happening`, as it is kept. `rule` is `book:SECTION`, `ruling:SECTION`, `house:RULE` or `gm`."""

    name: str
    time: int
    who: str
    rule: str
    params: dict[str, Any]
    secret: bool = False
    npc: bool = False
    subject: str = ""  # the id of `who`
    held: bool = False  # kept from players until a secret die is answered
    offstage: bool = False  # kept from players for good
    entry: int = 0  # the number of the agenda's entry that caused it


_POINTS: Callable[[Term], int] = itemgetter(0)


def total(terms: Iterable[Term]) -> int:
    return sum(map(_POINTS, terms))


def has_secret(terms: Iterable[Sequence[Any]]) -> bool:
    """Players see neither such a sum nor the target that it gives."""
    return any(term[2] for term in terms)


def amount_term(amount: Amount, total: int) -> Term:
    """A rolled or fixed amount. A label that starts with `=` is dice, shown as written."""
    return total, f"={amount.text}" if amount.rolls else "", False
