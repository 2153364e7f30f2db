"""What holds of each part of any state that was really played. A check raises whatever a fault leads to."""

from collections.abc import Collection, Hashable, Iterable

import msgspec
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.plans import MEAL, AgendaEntry, JourneyState, Stored
from chevet.core.model.sheet import NUMBERS
from chevet.core.model.state import Character, Condition, Ongoing, Pending, Roll, Table, World
from chevet.core.model.syntax import Place
from chevet.core.model.who import PARTY
from chevet.core.notation.clock import DAY
from chevet.core.notation.text import fold, is_printable, slug
from chevet.core.play import kept
from chevet.core.play.chance import Rolled, TableDice
from chevet.core.play.run import Run
from chevet.core.verbs import vetting
from chevet.core.verbs.fields import parse_field, parse_fields, write_field, written_fields
from chevet.effects.model.commands import DeclareField
from chevet.effects.model.course import INCUBATING, Course
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs.declaring import kind_of, with_field
from chevet.journeys import plan as plans
from chevet.journeys.marching import HALTED, MARCHING, WAITING
from chevet.storage import codec
from chevet.storage.faults import require
from chevet.wording.words import Words


def require_names(names: Collection[str], most: int) -> None:
    require(len(set(map(fold, names))) == len(names) <= most)
    require(all(is_printable(name) and 0 < len(name) <= limits.NAME_LENGTH for name in names))


def require_roll(roll: Roll) -> None:
    require(0 < roll.dice[0] <= limits.DICE and 0 < roll.dice[1] <= limits.FACES)


class Invariants:
    """What a history repeats is checked once."""

    def __init__(self, game: Ruleset) -> None:
        self.game, self.words = game, Words("fr", game)
        self.run = Run(game, World(game.id, 0), TableDice())
        self.names: set[str] = set()
        self.seen: set[Hashable] = set()

    def is_new(self, value: Hashable) -> bool:
        known = len(self.seen)
        self.seen.add(value)
        return len(self.seen) > known

    def check(self, parts: codec.Parts, keys: Collection[str]) -> None:
        """Only what these keys bear on, or each command would cost as much as the whole party."""
        if "order" in keys:
            self.roster(parts)
        now, table = parts["now"], parts["table"]
        require(now >= 0 and all(entry.due >= now for entry in parts["agenda"][:1]))
        if not {"order", "table", "teams"}.isdisjoint(keys):
            self.table(table, parts["teams"])
        if "table" in keys and self.is_new((table.fields, table.on_cards, table.on_rows)):
            self.own_fields(table)
        if not {"table", "models"}.isdisjoint(keys):
            require(table.traits.keys() <= parts["models"].keys())
            self.commands((trait for traits in table.traits.values() for trait in traits), "scene")
        if "agenda" in keys:
            self.agenda(parts)
        if "models" in keys:
            self.models(parts["models"], table)
        if "prepared" in keys:
            require_names(parts["prepared"], limits.PREPARED)
            self.commands((c for scene in parts["prepared"].values() for c in scene), "scene")
        if "recent_effects" in keys:
            require(all(stored["verb"] == "effect" for stored in parts["recent_effects"]))
            self.commands(parts["recent_effects"], "scene")
        if parts["pending"] and ("order" in keys or "pending" in keys):
            self.pending(parts["pending"])
        for key in keys:
            if key.startswith(codec.CHARACTER) and key in parts:
                require(key == codec.CHARACTER + parts[key].name and parts[key].name in self.names)
                self.character(parts[key], table)

    def roster(self, parts: codec.Parts) -> None:
        world, self.names = codec.join(self.game.id, 0, parts), set(parts["order"])
        require_names(parts["order"], limits.CHARACTERS)
        require("," not in "".join(self.names) and codec.split(world).keys() == parts.keys())
        # A seat holds an id, so two characters with the same one would read each other's secrets.
        require(len({character.id for character in world.characters} - {""}) == len(self.names))

    def table(self, table: Table, teams: dict[str, tuple[str, ...]]) -> None:
        rules = {rule.id: rule.values for rule in self.game.house_rules}
        require(table.remainder >= 0 and len(table.rules) <= len(rules))
        require(all(value in rules[id] for id, value in table.rules))
        if table.combat:
            order = table.combat.order
            require(table.combat.turn in order and len(self.names.intersection(order)) == len(order))
        require_names(teams, limits.TEAMS)
        require(all(len(self.names.intersection(members)) == len(members) for members in teams.values()))
        for team, rations in table.stocks.items():
            require((team == PARTY or team in teams) and min(rations.values(), default=0) >= 0)
            require(rations.keys() <= self.game.supplies(table).keys())

    def own_fields(self, table: Table) -> None:
        require(len({slug(field.id) for field in table.fields}) == len(table.fields) <= limits.FIELDS)
        for field in table.fields:
            # It must be what declaring it gives. Its levels are checked with the other definitions.
            again = DeclareField(field.id, kind_of(field), write_field(field, field.default), field.secret)
            require(with_field(self.game, Table(), again)[1] == replace(field, levels=()))
        require({*(table.on_cards or ()), *(table.on_rows or ())} <= {*self.game.choices("shown", table)})

    def agenda(self, parts: codec.Parts) -> None:
        entries = parts["agenda"]
        order = [(entry.due, entry.number) for entry in entries]
        numbers = {entry.number for entry in entries}
        require(order == sorted(order) and len(numbers) == len(entries) <= limits.AGENDA + 1)
        for entry in entries:
            require(entry.number == MEAL or 0 < entry.number <= parts["table"].entries)
            require(entry.period >= 0 and is_printable(entry.text))
            require(bool(entry.trip) == any(stored["verb"] == "journey" for stored in entry.commands[:1]))
            if entry.trip:
                self.journey(entry, entry.trip)
            is_the_gms = entry.number != MEAL
            # What Chevet itself put there, such as an epidemic's evening, is no command that a GM may keep.
            is_typed = is_the_gms and not any(self.recurs(stored) for stored in entry.commands[:1])
            self.commands(entry.commands, "agenda" if is_typed else None)

    def journey(self, entry: AgendaEntry, trip: JourneyState) -> None:
        require(entry.by_its_verb and 0 <= trip.start < DAY and min(trip.speed, trip.done, trip.days) >= 0)
        require(trip.doing in ("", MARCHING, WAITING, HALTED) and trip.since <= entry.due)
        if self.is_new(msgspec.json.encode(entry.commands)):
            require(0 < plans.seconds(plans.of(self.game, entry)) <= DAY)

    def recurs(self, stored: Stored) -> bool:
        return bool(self.game.verb_of[self.game.command_types[stored["verb"]]].recur)

    def commands(self, commands: Iterable[Stored], place: Place | None) -> None:
        for stored in commands:
            if self.is_new((place, msgspec.json.encode(stored))):
                command = kept.load_command(self.game, stored)
                if place:
                    vetting.check_place(self.run, [command], place)
                    require(is_printable(self.words.lines([stored])))

    def models(self, models: dict[str, dict[str, str]], table: Table) -> None:
        require_names(models, limits.MODELS)
        for fields in models.values():
            if self.is_new(tuple(fields.items())):
                require(parse_fields(self.game, fields, table).keys() == fields.keys())

    def pending(self, pending: Pending) -> None:
        # Its subject may be a character who is only being added.
        require(pending.tasks and is_printable(pending.question.who))
        for die in (pending.question, *(r.roll for r in msgspec.convert(pending.replay, list[Rolled]))):
            require_roll(die)
        for command, who in pending.tasks:
            kept.load_command(self.game, command)
            require(who is None or who in self.names)
        for shown in filter(None, (pending.shown, pending.restart)):
            require_names([character.name for character in shown.characters], limits.CHARACTERS)
            for character in shown.characters:
                self.character(character, shown.table)

    def character(self, character: Character, table: Table) -> None:
        body, effects = character.body, {effect.slot: effect for effect in character.effects}
        require(len(effects) == len(character.effects) and len(character.remarks) <= limits.NOTES)
        require(body.pv + sum(wound.amount for wound in body.wounds) == body.pv_max <= limits.PV)
        require(all(wound.amount >= 0 for wound in body.wounds))
        texts = [character.model, *(w.kind for w in body.wounds), *(r.text for r in character.remarks)]
        require(is_printable("".join(texts)))
        for effect in filter(self.is_new, character.effects):
            self.effect(effect)
        entries = self.game.rules(table).entries
        require(all(e.id in entries for e in character.effects if type(e) is Condition))
        for timer in character.timers + character.turn_timers:
            effect = effects[timer.slot]
            require(not isinstance(effect, Course) or timer.tag < len(effect.current.triggers))
        if self.is_new((character.sheet, table.fields)):
            rules = self.game.rules(table)
            require(character.sheet.keys() == {field.id for field in rules.sheet_fields if not field.in_body})
            written = written_fields(rules, character)
            for field in rules.sheet_fields:
                if field.kind in NUMBERS:
                    # Play can take a score past what a GM may type.
                    require(type(character.sheet.get(field.id, 0)) in (int, float))
                else:
                    parsed = parse_field(self.game, field, written[field.id], table)
                    require(parsed == character.sheet[field.id])

    def effect(self, effect: Ongoing) -> None:
        require(is_printable(effect.id))
        if isinstance(effect, Course):
            require(INCUBATING <= effect.phase < len(effect.definition.phases))
            require(min((effect.absorbs, *effect.ticks)) >= 0)
            require(len(effect.ticks) in (0, len(effect.current.triggers)))
