"""Bringing each kind of thing into a trial copy of the campaign, and settling the names that clash."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import Literal

from msgspec.structs import replace

from chevet.core import engine, limits
from chevet.core.model.commands import Add, Command, Model, Prepare, Set
from chevet.core.model.commands import Note as CardNote
from chevet.core.model.state import Table, World
from chevet.core.model.who import match_name
from chevet.core.notation.text import Text, fold, slug
from chevet.core.play import kept
from chevet.core.refusal import Refusal
from chevet.core.verbs.names import clean_name
from chevet.core.verbs.references import Renaming
from chevet.effects.model.commands import Brew, DeclareField, Effect
from chevet.effects.model.definition import TOXINS, Definition
from chevet.effects.model.reading import parse_levels, table_of, table_of_level
from chevet.effects.play.resolving import with_ids
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs import stocks
from chevet.effects.verbs.declaring import find_own, kind_of, with_field
from chevet.effects.verbs.homebrew import names_of
from chevet.exchange.importing.report import Report
from chevet.exchange.importing.sheets import Sheets
from chevet.exchange.packs.preparation import scene_table
from chevet.games.importing import Draft, Found
from chevet.wording.words import Words

OnClash = Literal["refuse", "skip", "replace", "rename"]


class Planner:
    def __init__(
        self, game: Ruleset, world: World, words: Words, on_clash: OnClash, npc: bool, models: bool
    ) -> None:
        self.game, self.words, self.on_clash, self.npc, self.as_models = game, words, on_clash, npc, models
        self.report = Report(game, words)
        # With what has been planned so far, but for the characters.
        self.world = replace(world, pending=None)
        self.characters = {character.name: character for character in world.characters}
        # Characters, teams and models share their names.
        self.taken = {
            fold(name): name for name in (*self.characters, *world.table.teams, *world.table.models)
        }
        self.arrived: set[tuple[str, str]] = set()
        self.commands: list[Command] = []
        self.names: list[str] = []
        self.clashes: list[str] = []

    def play(self, command: Command) -> None:
        self.world = engine.play(self.game, self.world, command).world
        self.commands.append(command)

    def settle(
        self, kind: str, name: str, existing: str | None, is_free: Callable[[str], bool], joiner: str = "-"
    ) -> str | None:
        """The name under which something comes in, if it does. `existing` is the one that it clashes with."""
        is_twice = (kind, fold(name)) in self.arrived
        if is_twice and self.on_clash != "rename":
            raise Refusal("name-twice", who=name)
        if existing or is_twice:
            self.clashes.append(existing or name)
            if self.on_clash in ("skip", "refuse"):
                self.report.note(name, "ignored", "clash")
                return None
            if self.on_clash == "rename":
                stem = name[: limits.NAME_LENGTH - len("-1000")].rstrip()
                numbered = (f"{stem}{joiner}{number}" for number in count(2))
                name = next(n for n in numbered if is_free(n) and (kind, fold(n)) not in self.arrived)
        self.arrived.add((kind, fold(name)))
        return name

    def arrive(self, name: str, written: str) -> None:
        self.names.append(name)
        if fold(name) != fold(written):
            self.report.note(name, "guessed", "renamed", written=written)

    def take_fields(self, found: Found, renamed: list[Renaming]) -> None:
        """Without their levels, which may name entries that name them. `found` keeps those that come in."""
        declared, new_names = list[DeclareField](), dict[str, str]()
        spoken_for = {slug(field.name) for field in found.fields}
        for field in found.fields:
            table = self.world.table
            old = find_own(table, field.name)
            with suppress(Refusal):
                if (
                    old
                    and ("field", fold(field.name)) not in self.arrived
                    and with_field(self.game, table, field)[1] == old
                ):
                    self.report.note(old.id, "ignored", "same")
                    continue
            is_free = partial(_is_free_for_a_field, table, spoken_for)
            if name := self.settle("field", field.name, old.id if old else None, is_free, joiner=" "):
                self.declare(
                    replace(field, name=name, levels=() if find_own(table, name) else None), field.name
                )
                declared.append(replace(field, name=name))
                new_names |= {field.name: name} if name != field.name else {}
        found.fields = declared
        if new_names:
            renamed.append(Renaming("field", new_names, rules=self.game.rules(self.world.table)))

    def declare(self, field: DeclareField, written: str) -> None:
        with _within("in-field", written):
            self.play(field)
        made = find_own(self.world.table, clean_name(field.name))
        assert made
        self.arrive(made.id, clean_name(written))
        self.report.note(made.id, "read", "field", what=f"field-kind.{kind_of(made)}")

    def take_levels(self, found: Found, renamed: list[Renaming]) -> None:
        for field in found.fields:
            levels = parse_levels(field.name, field.levels or ())
            for renaming in renamed:
                levels = renaming.in_struct(levels)
            if levels:
                self.play(replace(field, levels=tuple(map(table_of_level, levels))))

    def take_homebrew(self, found: Found, renamed: list[Renaming]) -> None:
        catalogue, entries = self.game.catalogue(self.world.table), {}
        spoken_for = catalogue.keys() | {definition.id for definition in found.entries}
        for definition in with_ids(found.entries, self.game, self.world.table):
            old, label = catalogue.get(definition.id), self.words.name(definition.label)
            if old and table_of(old.value) == table_of(definition):
                self.report.note(label, "ignored", "same")
                continue
            if old and old.value.book and old.value.kind not in TOXINS:
                raise Refusal("id-reserved", word=definition.id)
            id = self.settle(
                "entry", definition.id, label if old else None, lambda n: slug(n) not in spoken_for
            )
            if id is None:
                continue
            if id != definition.id:
                renamed.append(Renaming("homebrew", dict.fromkeys(names_of(definition), slug(id))))
                definition = _numbered(definition, id.rpartition("-")[2])
            name, entries[slug(id)] = self.words.name(definition.label), definition
            self.arrive(name, label)
            if id in catalogue:
                self.report.note(name, "read", "replaces-entry")
            self.report.note(name, "read", "entry", what=f"kind.{definition.kind}", id=slug(id))
        for renaming in renamed:
            entries = {id: renaming.in_struct(definition) for id, definition in entries.items()}
        if entries:
            self.play(Brew({id: table_of(definition) for id, definition in entries.items()}))

    def take_supplies(self, found: Found, renamed: list[Renaming]) -> None:
        """A supply has one name, which stocks go by: with "rename", the campaign's own stays."""
        for supply in found.supplies:
            table = self.world.table
            for renaming in renamed:
                supply = replace(supply, lack=renaming.in_words(supply.lack))
            try:
                after = engine.play(self.game, self.world, supply).world.table
            except Refusal as problem:
                key = "lack" if problem.params.get("word") == supply.lack else "name"
                raise Refusal("bad-entry", entry=supply.name, key=key, problem=problem) from None
            need = stocks.find_need(supply.name, after)
            label, is_known = (
                self.words.name(stocks.need_label(need)),
                any(n.name == need for n in table.supplies),
            )
            if ("supply", need) in self.arrived:
                raise Refusal("given-twice", name=supply.name)
            self.arrived.add(("supply", need))
            if after.supplies == table.supplies:
                self.report.note(label, "ignored", "same")
                continue
            self.clashes += [label] * is_known
            if is_known and self.on_clash != "replace":
                self.report.note(label, "ignored", "clash")
                continue
            self.play(supply)
            self.arrive(label, label)
            self.report.note(label, "read", "supply")

    def take_sheets(self, found: Found, renamed: list[Renaming]) -> None:
        sheets = Sheets(self.game, self.world.table, self.report)
        spoken_for = {fold(draft.name) for draft in (*found.drafts, *found.models)}
        for draft in (*found.drafts, *found.models):
            for renaming in (renaming for renaming in renamed if renaming.kind in ("homebrew", "field")):
                draft.fields = renaming.in_fields(sheets.rules, draft.fields)
                draft.traits = renaming.in_commands(self.game, sheets.rules, draft.traits)
            try:
                sheets.name_fields(draft)
                name = self.take_sheet(sheets, draft, spoken_for, found)
            except Refusal as problem:
                raise draft.locate(problem) from None
            if name and found.models and fold(name) != fold(draft.name):
                renamed.append(Renaming("model", {draft.name: name}))
        if len(self.characters) + sum(isinstance(c, Add) for c in self.commands) > limits.CHARACTERS:
            raise Refusal("too-many-characters", limit=limits.CHARACTERS)

    def take_sheet(
        self, sheets: Sheets, draft: Draft, spoken_for: Collection[str], found: Found
    ) -> str | None:
        """The name under which it comes in, if it does."""
        written = " ".join(draft.name.split())
        clean = clean_name(re.sub('[,"“”«»]', " ", written))
        existing, is_model = self.taken.get(fold(clean)), self.as_models or bool(found.models)
        if self.npc and not is_model:
            draft.fields["npc"] = "yes"
        if existing and ("sheet", fold(clean)) not in self.arrived and self.is_same(existing, draft, found):
            self.arrived.add(("sheet", fold(clean)))
            self.report.note(clean, "ignored", "same")
            return None
        name = self.settle(
            "sheet", clean, existing, lambda n: fold(n) not in self.taken and fold(n) not in spoken_for
        )
        if name is None:
            return None
        name = self.taken.get(fold(name), name)
        self.arrive(name, clean)
        if clean != written:
            self.report.note(name, "guessed", "name", written=written)
        if is_model:
            self.report.note(name, "read", "replaces-model" if name == existing else "model")
            self.play(Model(name, (sheets.new if found.models else sheets.model)(name, draft)))
            if found.models:
                self.take_traits(name, draft.traits)
            return name
        if name != existing:
            self.commands.append(Add((name,), sheets.new(name, draft)))
        elif name in self.characters:
            self.commands.append(Set((name,), sheets.replacing(self.characters[name], draft)))
        else:
            raise Refusal(
                "name-of-a-team" if name in self.world.table.teams else "name-of-a-model", word=name
            )
        return name

    def take_traits(self, model: str, traits: tuple[Command, ...]) -> None:
        """They take the place of those that it had."""
        for old in kept.load(self.game, self.world.table.traits.get(model, ())):
            if isinstance(old, Effect):
                self.play(kept.load_command(self.game, {"verb": "remove", "who": [model], "id": old.name}))
            elif isinstance(old, CardNote):
                self.play(CardNote(old.text, (model,), erase=True))
        for trait in kept.bind(self.game, traits, [model]):
            self.play(trait)

    def is_same(self, name: str, draft: Draft, found: Found) -> bool:
        silent = Sheets(self.game, self.world.table, Report(self.game, self.words))
        if not (self.as_models or found.models):
            return name in self.characters and silent.is_same(self.characters[name], draft)
        if name not in self.world.table.models:
            return False
        written = partial(scene_table, self.game, "", language="fr")
        if found.models and written(self.world.table.traits.get(name, ())) != written(
            kept.store(draft.traits)
        ):
            return False
        copy = replace(draft, fields=dict(draft.fields))
        model = Model(name, (silent.new if found.models else silent.model)(name, copy))
        return engine.play(self.game, self.world, model).world.table.models == self.world.table.models

    def take_scenes(self, found: Found, renamed: list[Renaming]) -> None:
        spoken_for, names = {fold(scene.name) for scene in found.scenes}, dict[int, str | None]()
        scenes = [self.followed(scene, renamed) for scene in found.scenes]
        # A scene that was the same as the campaign's differs from it once it names another that is renamed.
        while new := [
            at for at, scene in enumerate(scenes) if at not in names and not self.is_same_scene(scene)
        ]:
            renamings = []
            for at in new:
                with _within("in-scene", scenes[at].name):
                    names[at] = name = self.name_scene(scenes[at], spoken_for)
                if name and fold(name) != fold(scenes[at].name):
                    renamings.append(Renaming("scene", {scenes[at].name: name}))
            scenes = [self.followed(scene, renamings) for scene in scenes]
        for at, scene in enumerate(scenes):
            if at not in names:
                self.report.note(clean_name(scene.name), "ignored", "same")
            elif name := names[at]:
                what = "replaces-scene" if name in self.world.table.prepared else "scene"
                self.arrive(name, clean_name(scene.name))
                with _within("in-scene", scene.name):
                    self.play(replace(scene, name=name))
                self.report.note(name, "read", what, count=len(scene.commands))

    def followed(self, scene: Prepare, renamings: list[Renaming]) -> Prepare:
        for renaming in renamings:
            scene = replace(
                scene,
                commands=renaming.in_commands(
                    self.game, self.game.rules(self.world.table), kept.held(scene.commands)
                ),
            )
        return scene

    def is_same_scene(self, scene: Prepare) -> bool:
        prepared = self.world.table.prepared
        existing, written = (
            match_name(scene.name, prepared),
            partial(scene_table, self.game, "", language="fr"),
        )
        return existing is not None and written(prepared[existing]) == written(
            kept.store(kept.held(scene.commands))
        )

    def name_scene(self, scene: Prepare, spoken_for: Collection[str]) -> str | None:
        prepared, clean = self.world.table.prepared, clean_name(scene.name)
        existing = match_name(clean, prepared)
        name = self.settle(
            "scene", clean, existing, lambda n: not match_name(n, prepared) and fold(n) not in spoken_for
        )
        return name and (match_name(name, prepared) or name)


@contextmanager
def _within(code: str, name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as problem:
        raise Refusal(code, name=name, problem=problem) from None


def _is_free_for_a_field(table: Table, spoken_for: Collection[str], name: str) -> bool:
    return not find_own(table, name) and slug(name) not in spoken_for


def _numbered(definition: Definition, number: str) -> Definition:
    """A copy must not answer to the original's names."""
    name = definition.name
    renamed = (
        f"{name} {number}" if isinstance(name, str) else Text(f"{name.fr} {number}", f"{name.en} {number}")
    )
    return replace(definition, name=renamed, aliases=())
