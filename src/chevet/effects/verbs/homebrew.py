"""Keeping the campaign's homebrew."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.pinned import Pinned
from chevet.core.notation.text import slug
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import references
from chevet.effects.model import commands, happened
from chevet.effects.model.definition import TOXINS, WHOLE_KINDS, Definition, Entry
from chevet.effects.model.reading import parse_definition
from chevet.effects.play.checking import check_definitions
from chevet.effects.play.resolving import with_ids
from chevet.effects.ruleset import Ruleset, ruleset


def install(run: Run, definitions: list[Definition]) -> None:
    definitions = with_ids(definitions, ruleset(run), run.table)
    check_definitions(definitions, ruleset(run), run.table)
    game, homebrew = ruleset(run), {entry.value.id: entry for entry in run.table.homebrew}
    dropped: dict[str, str] = {}  # names that an entry loses, which kept commands may still use
    for definition in definitions:
        replaces = definition.id in homebrew or definition.id in game.built_in
        if old := run.rules.entries.get(definition.id):
            _check_kind(run, old.value, definition)
        if old := homebrew.get(definition.id):
            lost = names_of(old.value).keys() - names_of(definition).keys()
            dropped |= dict.fromkeys(lost, definition.id)
        homebrew[definition.id] = Pinned(replace(definition, book=False))
        run.say(
            (happened.Redefined if replaces else happened.Defined)(cause=definition.label, id=definition.id),
            "gm",
        )
    if len(homebrew) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    run.change_table(homebrew=tuple(homebrew.values()))
    check_names(game, game.catalogue(run.table), definitions)
    if dropped:
        references.follow(run, references.Renaming("homebrew", dropped))


def _check_kind(run: Run, old: Definition, new: Definition) -> None:
    """Whatever holds a condition, or brings a hazard, could do nothing with another kind."""
    is_alike = old.kind == new.kind or (old.kind in TOXINS and new.kind in TOXINS)
    if not is_alike and (users := references.first_users(run, "homebrew", old.id, names_of(old))):
        raise Refusal("kind-in-use", name=old.label, users=users)


def names_of(definition: Definition, *, with_aliases: bool = True) -> dict[str, str]:
    """What it answers to: each name as it is compared, and as it is written."""
    aliases = definition.aliases if with_aliases else ()
    return {slug(name): name for name in (definition.id, *aliases, definition.label.en, definition.label.fr)}


def check_names(game: Ruleset, catalogue: Mapping[str, Entry], new: list[Definition]) -> None:
    """A name stands for one thing. Only the alias of a built-in entry gives way to homebrew."""
    # The game's own rules lean on its conditions and hazards, so these cannot be hidden.
    fixed = (entry.value for entry in game.built_in.values() if entry.value.kind not in TOXINS)
    reserved = {*WHOLE_KINDS, *(name for definition in fixed for name in names_of(definition))}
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
    definitions = [parse_definition(id, raw) for id, raw in command.entries.items()]
    ids = [definition.id for definition in definitions]
    if twice := next((id for id in ids if ids.count(id) > 1), None):
        raise Refusal("given-twice", name=twice)
    install(run, definitions)
