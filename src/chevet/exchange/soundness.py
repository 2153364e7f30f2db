"""Checking that a campaign from elsewhere can be shown, played, undone to its start and redone to its end."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from chevet.core import limits
from chevet.core.model.events import Event
from chevet.core.model.state import AnyCharacter, Condition, Hazard, Pending, Roll, Table, World
from chevet.core.notation.text import fold, is_printable
from chevet.core.play.chance import Rolled
from chevet.core.play.kept import load_command
from chevet.core.verbs.fields import all_fields, parse_field, written_fields
from chevet.core.verbs.names import clean_name
from chevet.effects.checking import read_definition
from chevet.effects.definition import INCUBATING, Affliction
from chevet.games import load_game
from chevet.storage import codec
from chevet.storage.dump import Contents
from chevet.storage.journal import Row
from chevet.views.board import board, rolled_label
from chevet.views.story import tell
from chevet.views.viewer import GM
from chevet.wording.words import Words


def require(holds: object) -> None:
    if not holds:
        raise ValueError("unsound campaign")


class _Wording(Struct, frozen=True):
    """What an event's sentence is made of."""

    name: str
    who: str
    rule: str
    params: Raw


class Inspection:
    """A check raises whatever the fault leads to. `command` is then the entry at fault, or 0.

    The quickest checks come first, and what a history repeats is checked once.
    """

    def __init__(self, contents: Contents) -> None:
        self.contents, self.game = contents, load_game(contents.game)
        self.codec = codec.Codec(self.game, contents.definitions.__getitem__)
        self.words, self.command = Words("fr", self.game), 0
        self.names: set[str] = set()
        self.seen: set[Hashable] = set()

    def present(self) -> codec.Parts:
        return {key: self.codec.decode(key, value) for key, value in self.contents.parts.items()}

    def check_present(self) -> None:
        for stored in self.contents.definitions.values():
            table = msgspec.json.decode(stored)
            read_definition(table["id"], table, self.game.vocabulary)
        present = self.present()
        self.changes(present, present.keys())
        board(self.game, codec.join(self.game.id, self.contents.seed, present), self.words, GM)

    def check_history(self) -> None:
        contents, present = self.contents, self.present()
        require(contents.head <= contents.length)
        beginning = self.walk(present, range(contents.head, 0, -1))
        require(beginning == codec.split(World(self.game.id, contents.seed)))
        self.walk(present, range(contents.head + 1, contents.length + 1))
        for self.command in range(contents.length, 0, -1):
            self.story(contents.row(self.command))

    def is_new(self, value: Hashable) -> bool:
        known = len(self.seen)
        self.seen.add(value)
        return len(self.seen) > known

    def walk(self, start: codec.Parts, numbers: Iterable[int]) -> codec.Parts:
        parts = dict(start)
        self.roster(parts)
        for self.command in numbers:
            row = self.contents.row(self.command)
            if self.is_new(command := bytes(row.command)):
                load_command(self.game, msgspec.json.decode(command))
            side = msgspec.json.decode(row.other_side, type=codec.Side)
            for key, value in side.items():
                if value:
                    parts[key] = self.codec.decode(key, value[0])
                else:
                    require("order" in side)
                    del parts[key]
            self.changes(parts, side.keys())
        return parts

    def story(self, row: Row) -> None:
        wordings = msgspec.json.decode(row.events, type=list[_Wording])
        events = [
            event
            for event, its in zip(msgspec.json.decode(row.events, type=list[Event]), wordings, strict=True)
            if self.is_new((its.name, its.who, its.rule, bytes(its.params)))
        ]
        lines = tell(events, self.words, GM)
        require(is_printable("".join(line.text + line.rule + line.who for line in lines)))
        for die in filter(self.is_new, msgspec.json.decode(row.rolled, type=list[Rolled])):
            self.roll(die.roll)
            require(is_printable(rolled_label(die, self.words)))

    def roll(self, roll: Roll) -> None:
        require(0 < roll.dice[0] <= limits.DICE and 0 < roll.dice[1] <= limits.FACES)

    def changes(self, parts: codec.Parts, keys: Collection[str]) -> None:
        """Only what these keys bear on, or each command would cost as much as the whole party."""
        if "order" in keys:
            self.roster(parts)
        require(parts["now"] >= 0)
        if "order" in keys or "table" in keys:
            self.table(parts["table"])
        if parts["pending"] and ("order" in keys or "pending" in keys):
            self.pending(parts["pending"])
        for key in keys:
            if key.startswith(codec.CHARACTER) and key in parts:
                require(key == codec.CHARACTER + parts[key].name and parts[key].name in self.names)
                self.character(parts[key])

    def roster(self, parts: codec.Parts) -> None:
        self.names = set(parts["order"])
        require(len(set(map(fold, self.names))) == len(parts["order"]) <= limits.CHARACTERS)
        require(codec.split(codec.join(self.game.id, self.contents.seed, parts)).keys() == parts.keys())

    def table(self, table: Table) -> None:
        rules = {rule.id: rule.values for rule in self.game.house_rules}
        require(table.remainder >= 0 and len(table.rules) <= len(rules))
        require(all(value in rules[id] for id, value in table.rules))
        if table.combat:
            order = table.combat.order
            require(table.combat.turn in order and len(self.names.intersection(order)) == len(order))

    def pending(self, pending: Pending[Any]) -> None:
        self.roll(pending.question)
        require(pending.tasks and (pending.question.who in self.names or not pending.question.who))
        for command, who in pending.tasks:
            load_command(self.game, command)
            require(who is None or who in self.names)

    def character(self, character: AnyCharacter) -> None:
        body, effects = character.body, {effect.slot: effect for effect in character.effects}
        require(clean_name(character.name) == character.name and len(effects) == len(character.effects))
        require(body.pv + sum(wound.amount for wound in body.wounds) == body.pv_max <= limits.PV)
        require(all(wound.amount >= 0 and is_printable(wound.kind) for wound in body.wounds))
        for effect in character.effects:
            require(is_printable(effect.id))
            if isinstance(effect, Affliction):
                require(INCUBATING <= effect.phase < len(effect.entry.value.phases))
            elif isinstance(effect, Condition):
                require(effect.id in self.game.vocabulary.conditions)
            elif isinstance(effect, Hazard):
                require(effect.id in self.game.hazards)
        for _, _, slot, tag, _ in character.timers + character.turn_timers:
            effect = effects[slot]
            require(not isinstance(effect, Affliction) or tag < len(effect.current.triggers))
        if self.is_new(character.sheet):
            written = written_fields(self.game, character)
            # Play can take a score past what a GM may type, so only the words are checked.
            for field in all_fields(self.game):
                if field.kind in ("choice", "choices", "amount"):
                    parse_field(self.game, field, written[field.id])
