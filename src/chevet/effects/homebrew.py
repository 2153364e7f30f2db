"""Keeping the campaign's homebrew."""

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.state import Pinned
from chevet.core.notation.text import slug
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects import commands
from chevet.effects.checking import read_definition
from chevet.effects.definition import Definition
from chevet.effects.ruleset import ruleset


def install(run: Run, definitions: list[Definition]) -> None:
    game, homebrew = ruleset(run), {entry.value.id: entry for entry in run.table.homebrew}
    reserved = {
        slug(word) for id in (*game.vocabulary.conditions, *game.hazards) for word in game.spellings(id)
    }
    for definition in definitions:
        if definition.id in reserved:
            raise Refusal("id-reserved", word=definition.id)
        replaces = definition.id in homebrew or definition.id in game.built_in
        homebrew[definition.id] = Pinned(replace(definition, book=False))
        run.say("redefined" if replaces else "defined", "gm", cause=definition.label, id=definition.id)
    if len(homebrew) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    run.change_table(homebrew=tuple(homebrew.values()))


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
