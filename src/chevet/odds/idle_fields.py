"""Leaving out the GM's fields that nothing will read, so that a purse sets no two guards apart."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from msgspec.structs import replace

from chevet.core.model.commands import Rename
from chevet.core.model.sheet import Sheet
from chevet.core.model.state import World
from chevet.core.notation.text import slug
from chevet.core.play import kept
from chevet.core.verbs.references import Mentions
from chevet.effects.model.commands import DeclareField, Display, Forget
from chevet.effects.model.course import Course
from chevet.effects.verbs.homebrew import names_of
from chevet.odds.case import Case


def without_idle_fields(cases: Sequence[Case]) -> list[Case]:
    """The cases share their work, so all keep a field that any of them reads."""
    if not any(case.world.table.fields and case.world.characters for case in cases):
        return list(cases)
    read = {word for case in cases for word in _fields_read(case)}
    return [replace(case, world=_with_only(case, read)) for case in cases]


def _fields_read(case: Case) -> set[str]:
    game, table = case.game, case.world.table
    rules, commands = game.rules(table), kept.foreseeable(game, table, case.commands)
    if any(isinstance(command, DeclareField | Display | Rename | Forget) for command in commands):
        return {slug(field.id) for field in table.fields}
    fields, entries = Mentions("field", rules), Mentions("homebrew", rules)
    # The book's own entries name nothing of the GM's.
    borne = (effect for one in case.world.characters for effect in one.effects)
    running = tuple({one for one in borne if not (type(one) is Course and one.entry.value.book)})
    for mentions in (fields, entries):
        mentions.in_commands(game, rules, commands)
        mentions.in_struct(running)
        mentions.in_struct((table.supplies, *(field for field in table.fields if field.levels)))
    venoms = [one.sheet for one in case.world.characters] + list(table.models.values())
    entries.in_words(tuple({values.get("venom", "") for values in venoms}))
    # An entry that may come to run reads what it names, and so do those that it may start.
    idle = {entry.value for entry in table.homebrew}
    while reached := {one for one in idle if one.id in game.built_in or entries.words & names_of(one).keys()}:
        idle -= reached
        for mentions in (fields, entries):
            mentions.in_struct(tuple(reached))
    return fields.words


def _with_only(case: Case, read: set[str]) -> World:
    world, table = case.world, case.world.table
    idle = {field.id for field in table.fields if slug(field.id) not in read}
    ids = [id for id in world.characters[0].sheet if id not in idle]
    values_of, sheet_of = itemgetter(*ids), cache(lambda values: Sheet(zip(ids, values, strict=True)))
    # With nothing to come that could draw the others in, nobody will look at their sheets.
    involved = {one.id for one in world.characters} if table.agenda or case.commands else case.followed()
    characters = (
        replace(one, sheet=sheet_of(values_of(one.sheet))) if one.id in involved else one
        for one in world.characters
    )
    table = replace(
        table,
        fields=tuple(field for field in table.fields if field.id not in idle),
        models={
            name: {id: v for id, v in own.items() if id not in idle} for name, own in table.models.items()
        },
    )
    return replace(world, table=table, characters=tuple(characters))
