"""Checking that a campaign from elsewhere can be shown, played, undone to its start and redone to its end."""

from collections.abc import Iterable
from typing import Any

import msgspec

from chevet.afflictions.checking import read_definition
from chevet.afflictions.definition import INCUBATING, Affliction
from chevet.core import limits
from chevet.core.chance import Rolled
from chevet.core.engine import load_command
from chevet.core.events import Event
from chevet.core.fields import all_fields, parse_field, written_fields
from chevet.core.roster import clean_name
from chevet.core.state import AnyCharacter, Condition, Hazard, Roll, World
from chevet.core.text import fold, is_printable
from chevet.games import load_game
from chevet.storage import codec, dump
from chevet.storage.file import CampaignFile
from chevet.views.board import board, rolled_label
from chevet.views.story import tell
from chevet.wording.words import Words


def require(holds: object) -> None:
    if not holds:
        raise ValueError("unsound campaign")


class Inspection:
    """`check` raises whatever the fault leads to. `command` is then the entry at fault, or 0."""

    def __init__(self, file: CampaignFile) -> None:
        self.file, self.game = file, load_game(file.game.id)
        self.words, self.command = Words("fr", self.game), 0
        self.sheets: set[Any] = set()

    def check(self) -> None:
        file = self.file
        for table in dump.stored_definitions(file):
            read_definition(table["id"], table, self.game.vocabulary)
        with file.reading():
            length, present = dump.journal_length(file), codec.split(file.world)
            require(file.head <= length)
            self.world(file.world, file.world.characters)
            board(self.game, file.world, self.words)
            beginning = self.walk(present, range(file.head, 0, -1))
            require(beginning == codec.split(World(self.game.id, file.seed)))
            self.walk(present, range(file.head + 1, length + 1))

    def walk(self, start: codec.Parts, numbers: Iterable[int]) -> codec.Parts:
        file, parts = self.file, dict(start)
        for self.command in numbers:
            events, rolled, side = dump.journal_row(file, self.command)
            file.command(self.command)
            self.story(events, rolled)
            changed = []
            for key, value in side.items():
                if value:
                    parts[key] = file.codec.decode(key, bytes(value[0]))
                    changed += [parts[key]] if key.startswith(codec.CHARACTER) else []
                else:
                    del parts[key]
            world = codec.join(self.game.id, file.seed, parts)
            require(codec.split(world).keys() == parts.keys())
            self.world(world, changed)
        return parts

    def story(self, events: bytes, rolled: bytes) -> None:
        lines = tell(msgspec.json.decode(events, type=list[Event]), self.words)
        require(is_printable("".join(line.text + line.rule + line.who for line in lines)))
        for die in msgspec.json.decode(rolled, type=list[Rolled]):
            self.roll(die.roll)
            require(is_printable(rolled_label(die, self.words)))

    def roll(self, roll: Roll) -> None:
        require(0 < roll.dice[0] <= limits.DICE and 0 < roll.dice[1] <= limits.FACES)

    def world(self, world: World, changed: Iterable[AnyCharacter]) -> None:
        names, table = {character.name for character in world.characters}, world.table
        require(world.now >= 0 and table.remainder >= 0)
        require(len({fold(name) for name in names}) == len(world.characters) <= limits.CHARACTERS)
        rules = {rule.id: rule.values for rule in self.game.house_rules}
        require(all(value in rules[id] for id, value in table.rules))
        if table.combat:
            require(table.combat.turn in table.combat.order and names >= set(table.combat.order))
        if world.pending:
            self.roll(world.pending.question)
            require(world.pending.tasks and world.pending.question.who in {*names, ""})
            for command, who in world.pending.tasks:
                load_command(self.game, command)
                require(who is None or who in names)
        for character in changed:
            self.character(character)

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
        if character.sheet not in self.sheets:
            self.sheets.add(character.sheet)
            written = written_fields(self.game, character)
            # Play can take a score past what a GM may type, so only the words are checked.
            for field in all_fields(self.game):
                if field.kind in ("choice", "choices", "amount"):
                    parse_field(self.game, field, written[field.id])
