"""What a reader found, and the notes that tell the GM how it was understood."""

from typing import Literal

from msgspec import Struct, field

from chevet.core.notation.text import is_printable
from chevet.core.refusal import Refusal

Kind = Literal["read", "derived", "guessed", "ignored"]
_MOST_LISTED = 12
_LONGEST_WORD = 60


class Note(Struct, frozen=True):
    """`who` is a character or a homebrew entry; it is empty for a note about a whole file."""

    who: str
    kind: Kind
    text: str


class Draft(Struct):
    """A character as a file gives him. `fields` are written as for `add`."""

    name: str
    sheet: str = ""
    row: int = 0
    fields: dict[str, str] = field(default_factory=dict)
    remarks: list[tuple[Kind, str]] = field(default_factory=list)
    derived: set[str] = field(default_factory=set)  # the fields that a remark accounts for


def in_sheet(sheet: str, problem: Refusal) -> Refusal:
    return Refusal("in-sheet", sheet=sheet, problem=problem) if sheet else problem


def at_row(row: int, problem: Refusal) -> Refusal:
    return Refusal("at-line", line=row, problem=problem)


def listed(items: list[str]) -> str:
    """A file's own words, made short and safe to print."""
    shown = [" ".join(item[:_LONGEST_WORD].split()) for item in items[:_MOST_LISTED]]
    text = ", ".join(shown + ["…"] * (len(items) > _MOST_LISTED))
    return "".join(letter if is_printable(letter) else "\ufffd" for letter in text)
