"""What happened, as data. The wording turns events into sentences."""

from typing import Any

from msgspec import Struct

from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label

# One term of a sum: its value, its label, and whether the label is the GM's secret.
Term = tuple[int, Label, bool]


class Event(Struct, frozen=True, omit_defaults=True):
    """`rule` is `book:SECTION`, `ruling:SECTION`, `house:RULE` or `gm`."""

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


def amount_term(amount: Amount, total: int) -> Term:
    """A rolled or fixed amount. A label that starts with `=` is dice, shown as written."""
    return total, f"={amount.text}" if amount.rolls else "", False
