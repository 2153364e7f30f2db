"""Turning what the files hold into commands, settling the names that clash, and telling how it was read."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import PurePath
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from chevet.core import engine, limits
from chevet.core.model.commands import Add, Batch, Command, FieldValue, Set
from chevet.core.model.state import AnyCharacter, World
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import Text, fold, slug
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import all_fields, written_fields
from chevet.core.verbs.names import clean_name
from chevet.effects.commands import Brew
from chevet.effects.definition import Definition
from chevet.effects.ruleset import Ruleset
from chevet.exchange.decoding import in_file
from chevet.exchange.importing.sources import read_source
from chevet.exchange.packs.reading import table_of
from chevet.games.importing import Draft, Kind, Remark, importer_phrases, listed
from chevet.wording.words import Words

OnClash = Literal["refuse", "skip", "replace", "rename"]


class Source(Struct, frozen=True):
    """Pasted text has an empty name."""

    name: str
    data: bytes


class Note(Struct, frozen=True):
    """`who` is a character or a homebrew entry; it is empty for a note about a whole file."""

    who: str
    kind: Kind
    text: str


class Plan(Struct, frozen=True):
    """`command` is None when there is nothing to do. `clashes` are the names that were already taken."""

    command: Batch | None
    report: list[Note]
    names: list[str]
    clashes: list[str]


def plan_import(
    game: Ruleset[Any],
    world: World,
    sources: Iterable[Source],
    words: Words,
    *,
    on_clash: OnClash = "refuse",
    npc: bool = False,
) -> Plan:
    planner = _Planner(game, world, words, on_clash, npc)
    for source in sources:
        try:
            planner.take(source)
        except Refusal as problem:
            raise in_file(source.name, problem) from None
    return planner.plan()


class _Planner:
    def __init__(self, game: Ruleset[Any], world: World, words: Words, on_clash: OnClash, npc: bool) -> None:
        self.game, self.world, self.words, self.on_clash, self.npc = game, world, words, on_clash, npc
        self.present = {fold(character.name): character for character in world.characters}
        self.catalogue = game.catalogue(world.table)
        self.fields = {field.id: field for field in all_fields(game)}
        self.arriving: set[str] = set()
        self.commands: list[Command] = []
        self.entries: dict[str, Any] = {}
        self.report: list[Note] = []
        self.names: list[str] = []
        self.clashes: list[str] = []
        self.maybe_pv: dict[str, None] = {}

    def plan(self) -> Plan:
        if self.clashes and self.on_clash == "refuse":
            raise Refusal("names-clash", names=listed(self.clashes), count=len(self.clashes))
        if self.maybe_pv:
            self.note("", "guessed", "no-pv", items=listed(list(map(self.words.quote, self.maybe_pv))))
            self.report.insert(0, self.report.pop())
        commands = ([Brew(self.entries)] if self.entries else []) + self.commands
        command = Batch(tuple(commands)) if commands else None
        return Plan(command, self.report, self.names, self.clashes)

    def note(self, who: str, kind: Kind, phrase: str, **params: object) -> None:
        key, words = f"{kind}.{phrase}", self.words
        own = importer_phrases(self.game).get(key)
        text = words.fill(words.choose(own), params) if own else words.say(f"exchange.{key}", **params)
        self.report.append(Note(who, kind, text))

    def pass_on(self, remarks: list[Remark], who: str = "") -> None:
        for remark in remarks:
            self.note(who or remark.about, remark.kind, remark.phrase, **remark.params)

    def take(self, source: Source) -> None:
        title = PurePath(source.name).stem or self.words.say("exchange.unnamed")
        found = read_source(self.game, source.data, title)
        self.pass_on(found.remarks)
        spoken_for = {fold(draft.name) for draft in found.drafts}
        for draft in found.drafts:
            try:
                self.character(draft, spoken_for)
            except Refusal as problem:
                raise draft.locate(problem) from None
        if len(self.present) + sum(isinstance(c, Add) for c in self.commands) > limits.CHARACTERS:
            raise Refusal("too-many-characters", limit=limits.CHARACTERS)
        for definition in found.entries:
            self.entry(definition, {other.id for other in found.entries})
        if found.entries and self.entries:
            blank = World(self.game.id, self.world.seed, table=self.world.table)
            engine.play(self.game, blank, Brew(self.entries))

    def character(self, draft: Draft, spoken_for: set[str]) -> None:
        written = " ".join(draft.name.split())
        name = clean_name(re.sub('[,"“”«»]', " ", written))
        if name != written:
            self.note(name, "guessed", "name", written=written)
        existing = self.present.get(fold(name))
        if fold(name) in self.arriving and self.on_clash != "rename":
            raise Refusal("name-twice", who=name)
        if existing or fold(name) in self.arriving:
            self.clashes.append(existing.name if existing else name)
            if self.on_clash in ("skip", "refuse"):
                self.note(name, "ignored", "clash")
                return
            if self.on_clash == "rename":
                taken = self.present.keys() | self.arriving | spoken_for
                before, name, existing = name, _free(name, lambda word: fold(word) in taken), None
                self.note(name, "guessed", "renamed", written=before)
        name = existing.name if existing else name
        self.arriving.add(fold(name))
        self.names.append(name)
        if self.npc:
            draft.fields["npc"] = "yes"
        if existing:
            self.overwrite(existing, draft)
        else:
            self.add(name, draft)

    def add(self, name: str, draft: Draft) -> None:
        fields: dict[str, FieldValue] = {id: value.removeprefix("+") for id, value in draft.fields.items()}
        sheet = self.sheet_of(name, fields)
        self.commands.append(Add((name,), fields))
        self.describe(name, draft, sheet)
        for id, half in draft.halves.items():
            if half == "current":
                self.note(name, "guessed", "no-maximum", field=f"field.{id}")
        if "pv" not in draft.fields:
            self.maybe_pv |= dict.fromkeys(draft.unread_numbers)
        missing = [id for id in self.fields if id not in draft.fields and sheet[id] not in ("0", "0/0")]
        if gauges := [id for id in missing if self.fields[id].kind == "gauge"]:
            self.note(name, "derived", "fields", fields=self.shown(gauges, sheet))
        if scores := [id for id in missing if self.fields[id].kind in ("integer", "amount")]:
            self.note(name, "guessed", "defaults", fields=self.shown(scores, sheet))

    def overwrite(self, existing: AnyCharacter, draft: Draft) -> None:
        name, before = existing.name, written_fields(self.game, existing)
        fields: dict[str, FieldValue] = {}
        for id, value in draft.fields.items():
            field = self.fields[id]
            if value.startswith("+") and (field.low >= 0 or field.kind == "gauge"):
                raise Refusal("cell-signed", word=value, field=f"field.{id}")
            if field.kind == "gauge" and (id in draft.halves or "/" not in value):
                value = self.whole_gauge(name, id, value, draft.halves.get(id), before[id])
            fields[id] = value
        self.commands.append(Set((name,), fields))
        self.describe(name, draft, self.sheet_of(name, {"pv": before["pv"], **fields}))
        self.note(name, "read", "replaces")

    def whole_gauge(self, name: str, id: str, value: str, half: str | None, before: str) -> str:
        current, maximum = map(int, before.split("/"))
        given = parse_integer(value.partition("/")[0])
        if half != "maximum":
            return f"{given}/{maximum if half and maximum else given}"
        # He keeps what he has lost.
        left = given - (maximum - current)
        if (kept := max(left, int(self.fields[id].low))) != left:
            self.note(name, "guessed", "bounded", field=f"field.{id}", value=left, kept=kept)
        return f"{kept}/{given}"

    def sheet_of(self, name: str, fields: dict[str, FieldValue]) -> dict[str, str]:
        """These fields as the game reads them, with its defaults for the others."""
        [born] = engine.play(self.game, World(self.game.id, 0), Add((name,), fields)).world.characters
        return written_fields(self.game, born)

    def describe(self, name: str, draft: Draft, sheet: dict[str, str]) -> None:
        if read := [id for id in self.fields if id in draft.fields and id not in draft.derived]:
            self.note(name, "read", "fields", fields=self.shown(read, sheet))
        self.pass_on(draft.remarks, name)

    def shown(self, ids: list[str], sheet: dict[str, str]) -> list[str]:
        words = self.words
        return [
            f"{words.name(f'field.{id}')} {words.field_value(self.fields[id].kind, sheet[id])}" for id in ids
        ]

    def entry(self, definition: Definition, spoken_for: set[str]) -> None:
        id, name = definition.id, self.words.name(definition.label)
        if id in self.entries and self.on_clash != "rename":
            raise Refusal("given-twice", name=id)
        if id in self.catalogue and table_of(definition) == table_of(self.catalogue[id].value):
            self.note(name, "ignored", "same")
            return
        if id in self.catalogue or id in self.entries:
            self.clashes.append(name)
            if self.on_clash == "skip":
                self.note(name, "ignored", "clash")
                return
            if self.on_clash == "rename":
                taken = self.catalogue.keys() | self.entries.keys() | spoken_for
                id, before = slug(_free(id, lambda word: slug(word) in taken)), name
                definition = _numbered(definition, id.rpartition("-")[2])
                name = self.words.name(definition.label)
                self.note(name, "guessed", "renamed", written=before)
            elif self.on_clash == "replace":
                self.note(name, "read", "replaces-entry")
        self.entries[id] = table_of(definition)
        self.names.append(name)
        self.note(name, "read", "entry", what=f"kind.{definition.kind}", id=id)


def _free(name: str, is_taken: Callable[[str], bool]) -> str:
    stem = name[: limits.NAME_LENGTH - len("-1000")].rstrip()
    return next(word for number in count(2) if not is_taken(word := f"{stem}-{number}"))


def _numbered(definition: Definition, number: str) -> Definition:
    """A copy must not answer to the original's names."""
    name = definition.name
    renamed = (
        f"{name} {number}" if isinstance(name, str) else Text(f"{name.fr} {number}", f"{name.en} {number}")
    )
    return replace(definition, name=renamed, aliases=())
