"""Keeping the campaign's homebrew."""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.state import Pinned
from chevet.core.notation.text import slug
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects import commands
from chevet.effects.checking import read_definition
from chevet.effects.definition import Definition, Entry
from chevet.effects.ruleset import Ruleset, ruleset


def install(run: Run, definitions: list[Definition]) -> None:
    game, homebrew = ruleset(run), {entry.value.id: entry for entry in run.table.homebrew}
    for definition in definitions:
        replaces = definition.id in homebrew or definition.id in game.built_in
        homebrew[definition.id] = Pinned(replace(definition, book=False))
        run.say("redefined" if replaces else "defined", "gm", cause=definition.label, id=definition.id)
    if len(homebrew) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    run.change_table(homebrew=tuple(homebrew.values()))
    _check_names(game, game.catalogue(run.table), definitions)


def names_of(definition: Definition, *, with_aliases: bool = True) -> dict[str, str]:
    """What it answers to: each name as it is compared, and as it is written."""
    aliases = definition.aliases if with_aliases else ()
    return {slug(name): name for name in (definition.id, *aliases, definition.label.en, definition.label.fr)}


def _check_names(game: Ruleset[Any], catalogue: dict[str, Entry], new: list[Definition]) -> None:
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


def forget(run: Run, command: commands.Forget) -> None:
    id = ruleset(run).identify(command.id, run.table.homebrew, what="homebrew")
    run.change_table(homebrew=tuple(entry for entry in run.table.homebrew if entry.value.id != id))
    run.say("forgotten", "gm", id=id)
