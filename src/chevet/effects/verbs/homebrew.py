"""Keeping the campaign's homebrew, and forgetting what the GM keeps."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.state import Pinned
from chevet.core.model.who import match_name
from chevet.core.notation.text import pick, slug, unknown
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.model import commands, happened
from chevet.effects.model.checking import read_definition
from chevet.effects.model.definition import Definition, Entry
from chevet.effects.ruleset import Ruleset, ruleset

KINDS = {"homebrew": "creation", "model": "modele", "scene": "scene"}


def install(run: Run, definitions: list[Definition]) -> None:
    game, homebrew = ruleset(run), {entry.value.id: entry for entry in run.table.homebrew}
    for definition in definitions:
        replaces = definition.id in homebrew or definition.id in game.built_in
        homebrew[definition.id] = Pinned(replace(definition, book=False))
        run.say(
            (happened.Redefined if replaces else happened.Defined)(cause=definition.label, id=definition.id),
            "gm",
        )
    if len(homebrew) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    run.change_table(homebrew=tuple(homebrew.values()))
    _check_names(game, game.catalogue(run.table), definitions)


def names_of(definition: Definition, *, with_aliases: bool = True) -> dict[str, str]:
    """What it answers to: each name as it is compared, and as it is written."""
    aliases = definition.aliases if with_aliases else ()
    return {slug(name): name for name in (definition.id, *aliases, definition.label.en, definition.label.fr)}


def _check_names(game: Ruleset[Any], catalogue: Mapping[str, Entry], new: list[Definition]) -> None:
    """A name stands for one thing. Only the alias of a built-in entry gives way to homebrew."""
    reserved = {
        slug(word) for id in (*game.vocabulary.conditions, *game.hazards) for word in game.spellings(id)
    }
    bearers = defaultdict(list)
    for id, entry in catalogue.items():
        for name in names_of(entry.value, with_aliases=entry is not game.built_in.get(id)):
            bearers[name].append(entry.value)
    for definition in new:
        for name, written in names_of(definition).items():
            if name in reserved:
                raise Refusal("id-reserved", word=written)
            if name and (other := next((one for one in bearers[name] if one.id != definition.id), None)):
                raise Refusal("entry-name-taken", word=written, other=other.label, id=other.id)


def brew(run: Run, command: commands.Brew) -> None:
    if len(command.entries) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    definitions = [read_definition(id, raw, ruleset(run).vocabulary) for id, raw in command.entries.items()]
    ids = [definition.id for definition in definitions]
    if twice := next((id for id in ids if ids.count(id) > 1), None):
        raise Refusal("given-twice", name=twice)
    install(run, definitions)


def _find_kept(run: Run, command: commands.Forget) -> tuple[str, str]:
    """Its kind, and its id or name."""
    table, word = run.table, command.id
    found = {
        "homebrew": next((e.value.id for e in table.homebrew if slug(word) in names_of(e.value)), None),
        "model": match_name(word, table.models),
        "scene": match_name(word, table.prepared),
    }
    kinds = (
        [pick(command.kind, [(w, en) for en, fr in KINDS.items() for w in (en, fr)], "value")]
        if command.kind
        else KINDS
    )
    matches = [(kind, name) for kind in kinds if (name := found[kind])]
    if len(matches) > 1:
        raise Refusal("forget-which", word=word, kind=[KINDS[matches[-1][0]], matches[-1][0]])
    if not matches:
        raise unknown(word, "kept", {slug(name): name for name in run.game.choices("kept", table)})
    return matches[0]


def forget(run: Run, command: commands.Forget) -> None:
    (kind, id), table = _find_kept(run, command), run.table
    if kind == "model":
        run.change_table(models={name: fields for name, fields in table.models.items() if name != id})
        run.say(happened.ModelForgotten(id), "ruling:preparation")
    elif kind == "scene":
        run.change_table(prepared={name: kept for name, kept in table.prepared.items() if name != id})
        run.say(happened.SceneForgotten(id), "ruling:preparation")
    else:
        _require_unused(run, id)
        run.change_table(homebrew=tuple(entry for entry in table.homebrew if entry.value.id != id))
        run.say(happened.Forgotten(id), "gm")


def _require_unused(run: Run, id: str) -> None:
    """A sheet names a toxin by its id, and could no longer be read without it."""
    uses = {c.name: (c.sheet.venom, *c.sheet.spared) for c in run.characters.values()}
    uses |= {
        name: (f.get("venom", ""), *f.get("spared", "").split(",")) for name, f in run.table.models.items()
    }
    if id not in ruleset(run).built_in and (
        user := next((name for name, ids in uses.items() if id in ids), None)
    ):
        raise Refusal("homebrew-in-use", id=id, who=user)
