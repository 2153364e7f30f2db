"""Checking that a campaign from elsewhere can be shown, played, undone to its start and redone to its end."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw, Struct

from chevet.core.model.events import Event
from chevet.core.model.state import Table, World
from chevet.core.notation.text import is_printable
from chevet.core.play.chance import Rolled
from chevet.core.play.kept import load_command
from chevet.effects.model.reading import parse_definition
from chevet.effects.play.checking import ShapeChecker
from chevet.exchange.invariants import Invariants, require_roll
from chevet.games import load_game
from chevet.storage import codec
from chevet.storage.dump import Contents
from chevet.storage.faults import require
from chevet.storage.journal import Row
from chevet.views.board import board, rolled_label
from chevet.views.story import tell
from chevet.views.viewer import GM, TABLE
from chevet.wording.words import Words


class _Wording(Struct, frozen=True):
    """What an event's sentence is made of."""

    name: str
    who: str
    rule: str
    params: Raw


class Inspection:
    """A check raises whatever the fault leads to. `command` is then the entry at fault, or 0.

    The quickest checks come first.
    """

    def __init__(self, contents: Contents) -> None:
        self.contents, self.game = contents, load_game(contents.game)
        self.codec = codec.Codec(self.game, contents.definitions.__getitem__)
        self.invariants, self.words, self.command = Invariants(self.game), Words("fr", self.game), 0

    def present(self) -> codec.Parts:
        return {key: self.codec.decode(key, value) for key, value in self.contents.parts.items()}

    def check_present(self) -> None:
        for stored in self.contents.definitions.values():
            table = msgspec.json.decode(stored)
            ShapeChecker(parse_definition("stored", table), self.game, Table()).check()
        present = self.present()
        self.invariants.check(present, present.keys())
        world = codec.join(self.game.id, self.contents.seed, present)
        for viewer in (GM, TABLE):
            board(self.game, world, self.words, viewer)

    def check_history(self) -> None:
        contents, present = self.contents, self.present()
        require(contents.head <= contents.length)
        beginning = self.walk(present, range(contents.head, 0, -1))
        require(beginning == codec.split(World(self.game.id, contents.seed)))
        self.walk(present, range(contents.head + 1, contents.length + 1))
        for self.command in range(contents.length, 0, -1):
            self.story(contents.row(self.command))

    def walk(self, start: codec.Parts, numbers: Iterable[int]) -> codec.Parts:
        parts = dict(start)
        self.invariants.roster(parts)
        for self.command in numbers:
            row = self.contents.row(self.command)
            if self.invariants.is_new(command := bytes(row.command)):
                load_command(self.game, msgspec.json.decode(command))
            side = msgspec.json.decode(row.other_side, type=codec.Side)
            for key, value in side.items():
                if value:
                    parts[key] = self.codec.decode(key, value[0])
                else:
                    require("order" in side)
                    del parts[key]
            self.invariants.check(parts, side.keys())
        return parts

    def story(self, row: Row) -> None:
        wordings = msgspec.json.decode(row.events, type=list[_Wording])
        events = [
            event
            for event, its in zip(msgspec.json.decode(row.events, type=list[Event]), wordings, strict=True)
            if self.invariants.is_new((its.name, its.who, its.rule, bytes(its.params)))
        ]
        lines = tell(events, self.words, GM)
        require(is_printable("".join(line.text + line.rule + line.who for line in lines)))
        for die in filter(self.invariants.is_new, msgspec.json.decode(row.rolled, type=list[Rolled])):
            require_roll(die.roll)
            require(is_printable(rolled_label(die, self.words)))
