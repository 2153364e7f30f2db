"""From files to one command, with a report to show before it is played. Nothing here changes a campaign."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, Literal

from msgspec import Struct

from chevet.core import engine, limits
from chevet.core.model.commands import Add, Batch, Command, FieldValue, Set
from chevet.core.model.state import World
from chevet.core.notation.text import fold, slug
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import all_fields, written_fields
from chevet.core.verbs.roster import clean_name
from chevet.effects.commands import Brew
from chevet.effects.ruleset import Ruleset
from chevet.exchange.decoding import in_file
from chevet.exchange.packs import table_of
from chevet.exchange.report import Draft, Kind, Note, at_row, in_sheet, listed
from chevet.exchange.sources import read_source
from chevet.wording.words import Words

__all__ = ["Note", "OnClash", "Plan", "Source", "plan_import"]

OnClash = Literal["refuse", "skip", "replace", "rename"]


class Source(Struct, frozen=True):
    """Pasted text has an empty name."""

    name: str
    data: bytes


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
        self.present = {fold(character.name): character.name for character in world.characters}
        self.catalogue = game.catalogue(world.table)
        self.arriving: set[str] = set()
        self.commands: list[Command] = []
        self.entries: dict[str, Any] = {}
        self.report: list[Note] = []
        self.names: list[str] = []
        self.clashes: list[str] = []

    def plan(self) -> Plan:
        if self.clashes and self.on_clash == "refuse":
            raise Refusal("names-clash", names=listed(self.clashes), count=len(self.clashes))
        commands = ([Brew(self.entries)] if self.entries else []) + self.commands
        command = Batch(tuple(commands)) if commands else None
        return Plan(command, self.report, self.names, self.clashes)

    def note(self, who: str, kind: Kind, phrase: str, **params: Any) -> None:
        self.report.append(Note(who, kind, self.words.say(f"exchange.{kind}.{phrase}", **params)))

    def take(self, source: Source) -> None:
        found = read_source(self.game, source.name, source.data, self.words)
        self.report += found.notes
        spoken_for = {fold(draft.name) for draft in found.drafts}
        for draft in found.drafts:
            try:
                self.character(draft, spoken_for)
            except Refusal as problem:
                if draft.row:
                    raise in_sheet(draft.sheet, at_row(draft.row, problem)) from None
                raise Refusal("in-actor", who=draft.name, problem=problem) from None
        if len(self.present) + sum(isinstance(c, Add) for c in self.commands) > limits.CHARACTERS:
            raise Refusal("too-many-characters", limit=limits.CHARACTERS)
        for id, table in found.entries.items():
            self.entry(id, table, found.entries)
        if found.entries and self.entries:
            blank = World(self.game.id, self.world.seed, table=self.world.table)
            engine.play(self.game, blank, Brew(self.entries))

    def character(self, draft: Draft, spoken_for: set[str]) -> None:
        written = " ".join(draft.name.split())
        name = clean_name(re.sub('[,"“”«»]', " ", written))
        fields: dict[str, FieldValue] = {**draft.fields, **({"npc": "yes"} if self.npc else {})}
        [born] = engine.play(self.game, World(self.game.id, 0), Add((name,), fields)).world.characters
        sheet = written_fields(self.game, born)
        # A lone 14 is 14/14, even for a character who is replaced.
        fields |= {id: sheet[id] for id in fields if "/" in sheet[id]}
        if name != written:
            self.note(name, "guessed", "name", written=written)
        existing = self.present.get(fold(name))
        if fold(name) in self.arriving and self.on_clash != "rename":
            raise Refusal("name-twice", who=name)
        if existing or fold(name) in self.arriving:
            self.clashes.append(existing or name)
            if self.on_clash == "skip":
                self.note(name, "ignored", "clash")
                return
            if self.on_clash == "rename":
                taken = self.present.keys() | self.arriving | spoken_for
                before, name, existing = name, _free(name, lambda word: fold(word) in taken), None
                self.note(name, "guessed", "renamed", written=before)
        name = existing or name
        self.arriving.add(fold(name))
        self.names.append(name)
        self.commands.append(Set((name,), fields) if existing else Add((name,), fields))
        self.describe(name, draft, sheet, set(fields), bool(existing))

    def describe(
        self, name: str, draft: Draft, sheet: dict[str, str], given: set[str], replaces: bool
    ) -> None:
        words = self.words
        shown = [
            (f, f"{words.name(f'field.{f.id}')} {words.field_value(f.kind, sheet[f.id])}")
            for f in all_fields(self.game)
        ]
        if read := [text for f, text in shown if f.id in given - draft.derived]:
            self.note(name, "read", "fields", fields=read)
        self.report += [Note(name, kind, text) for kind, text in draft.remarks]
        missing = [
            (f.kind, text) for f, text in shown if f.id not in given and sheet[f.id] not in ("0", "0/0")
        ]
        if replaces:
            self.note(name, "read", "replaces")
            return
        if gauges := [text for kind, text in missing if kind == "gauge"]:
            self.note(name, "derived", "fields", fields=gauges)
        if scores := [text for kind, text in missing if kind in ("integer", "amount")]:
            self.note(name, "guessed", "defaults", fields=scores)

    def entry(self, id: str, table: dict[str, Any], spoken_for: dict[str, Any]) -> None:
        name = _name(table, self.words)
        if id in self.entries and self.on_clash != "rename":
            raise Refusal("given-twice", name=id)
        if id in self.catalogue and table == table_of(self.catalogue[id].value):
            self.note(name, "ignored", "same")
            return
        if id in self.catalogue or id in self.entries:
            self.clashes.append(name)
            if self.on_clash == "skip":
                self.note(name, "ignored", "clash")
                return
            if self.on_clash == "rename":
                taken = self.catalogue.keys() | self.entries.keys() | spoken_for.keys()
                id, before = slug(_free(id, lambda word: slug(word) in taken)), name
                table = _numbered(table, id.rpartition("-")[2])
                name = _name(table, self.words)
                self.note(name, "guessed", "renamed", written=before)
            elif self.on_clash == "replace":
                self.note(name, "read", "replaces-entry")
        self.entries[id] = table
        self.names.append(name)
        self.note(name, "read", "entry", what=f"kind.{table['kind']}", id=id)


def _free(name: str, is_taken: Callable[[str], bool]) -> str:
    stem = name[: limits.NAME_LENGTH - len("-1000")].rstrip()
    return next(word for number in count(2) if not is_taken(word := f"{stem}-{number}"))


def _name(table: dict[str, Any], words: Words) -> str:
    name = table["name"]
    return name if isinstance(name, str) else words.name(name)


def _numbered(table: dict[str, Any], number: str) -> dict[str, Any]:
    """A copy must not answer to the original's names."""
    name = table["name"]
    renamed = f"{name} {number}" if isinstance(name, str) else {k: f"{v} {number}" for k, v in name.items()}
    return {key: value for key, value in table.items() if key != "aliases"} | {"name": renamed}
