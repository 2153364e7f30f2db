"""What a game's `importer.py` is given, and what it gives. It is loaded only when a file is imported."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from msgspec import Struct, field

from chevet.core import limits
from chevet.core.model.commands import Command, Prepare
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import is_printable, slug
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.effects.model.commands import DeclareField, Supply
from chevet.effects.model.definition import Definition
from chevet.effects.ruleset import Ruleset

Kind = Literal["read", "derived", "guessed", "ignored"]
MOST_ITEMS = 2_000
_MOST_LISTED = 12
_LONGEST_WORD = 60


class Remark(Struct, frozen=True):
    """How something was read. `KIND.PHRASE` is a key of the game's importer.toml or of exchange.toml."""

    kind: Kind
    phrase: str
    params: dict[str, object] = {}
    about: str = ""  # a homebrew entry, for a remark that is not on the whole file


class Draft(Struct):
    """A character as a file gives him. `fields` are written as for `add`."""

    name: str
    fields: dict[str, str] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    derived: set[str] = field(default_factory=set)  # the fields that a remark accounts for
    halves: dict[str, str] = field(default_factory=dict)  # gauges given only as "current" or "maximum"
    unread_numbers: list[str] = field(default_factory=list)  # the unknown headings under which he has one
    extras: dict[str, str] = field(default_factory=dict)  # by name: for the GM's own fields, if he has them
    traits: tuple[Command, ...] = ()  # of a model
    # Wraps a refusal in the place of the file that he comes from.
    locate: Callable[[Refusal], Refusal] = lambda problem: problem


class Found(Struct):
    """All that one file holds."""

    drafts: list[Draft] = field(default_factory=list)
    entries: list[Definition] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    models: list[Draft] = field(default_factory=list)
    scenes: list[Prepare] = field(default_factory=list)
    supplies: list[Supply] = field(default_factory=list)
    fields: list[DeclareField] = field(default_factory=list)
    strangers: dict[str, list[Any]] = field(default_factory=dict)  # the cells under each unknown heading


class Node:
    """A value of a Foundry actor, with its path. What is absent is empty; a wrong shape is refused."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = None if value == "" else value, path

    def __getitem__(self, key: str) -> "Node":
        if not isinstance(self.value, dict | None):
            raise self.wrong()
        return Node((self.value or {}).get(key), f"{self.path}.{key}".lstrip("."))

    def wrong(self) -> Refusal:
        return Refusal("actor-value", key=self.path)

    def members(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict | list | None) or len(self.value or ()) > MOST_ITEMS:
            raise self.wrong()
        if isinstance(self.value, dict):
            return {key: self[key] for key in self.value}
        return {str(n): Node(item, f"{self.path}[{n}]") for n, item in enumerate(self.value or ())}

    def text(self) -> str:
        return self.value[: limits.TEXT_LENGTH] if isinstance(self.value, str) else ""

    def word(self) -> str:
        return slug(self.text())

    def number(self) -> int:
        if self.value is None:
            return 0
        try:
            return parse_integer(self.text())
        except Refusal:
            raise self.wrong() from None

    def is_true(self) -> bool:
        return self.value is True or self.word() in ("true", "1")

    def own_data(self) -> "Node":
        """Foundry called it `data` until version 10."""
        return self["data"] if self["system"].value is None else self["system"]


class Importer(Struct, frozen=True):
    """What a game reads besides tables and packs. Its `importer.py` defines one as `IMPORTER`."""

    headings: Mapping[str, Sequence[str]] = {}  # for a field, what people also write over its column
    read_actor: Callable[[Game, Node], Draft] | None = None
    has_blocks: Callable[[str], bool] = lambda text: False
    # From the text, and the name to give to a block that has none.
    read_blocks: Callable[[Ruleset, str, str], Found] = lambda game, text, name: Found()


@cache
def importer_of(game: Game) -> Importer:
    package = type(game).__module__.rpartition(".")[0]
    if not package or not find_spec(f"{package}.importer"):
        return Importer()
    importer: Importer = import_module(f"{package}.importer").IMPORTER
    return importer


def at_line(number: int, problem: Refusal) -> Refusal:
    return Refusal("at-line", line=number, problem=problem)


def listed(items: Sequence[str]) -> str:
    """A file's own words, made short and safe to print."""
    shown = [" ".join(item[:_LONGEST_WORD].split()) for item in items[:_MOST_LISTED]]
    text = ", ".join(shown + ["…"] * (len(items) > _MOST_LISTED))
    return "".join(letter if is_printable(letter) else "\ufffd" for letter in text)
