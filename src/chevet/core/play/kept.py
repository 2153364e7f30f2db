"""Commands that are kept for later: storing them, loading them, and changing the names in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

import msgspec
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Add, Command, Commands, Play
from chevet.core.model.plans import Stored
from chevet.core.model.state import Table
from chevet.core.model.who import GONE, HIM, split_names
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game

# The names that take a word's place, or None if it stays.
Renaming = Callable[[str], Sequence[str] | None]


def held(commands: Commands) -> tuple[Command, ...]:
    """The commands in a field of another. The language has parsed any that were given as lines."""
    assert not isinstance(commands, str)
    return commands


def store(commands: Iterable[Command]) -> tuple[Stored, ...]:
    return msgspec.json.decode(msgspec.json.encode(list(commands)), type=tuple[Stored, ...])


def load_command(game: Game[Any], stored: Any) -> Command:
    """A command or a task, from its plain data."""
    kind = game.command_types.get(str(stored.get("verb"))) if isinstance(stored, dict) else None
    if kind is None:
        raise msgspec.ValidationError("Not a command of this game")
    return msgspec.convert(stored, kind).with_held(lambda _, commands: load(game, commands))


def load(game: Game[Any], stored: Iterable[Any]) -> tuple[Command, ...]:
    return tuple([load_command(game, command) for command in stored])


def walk(commands: Iterable[Command]) -> Iterator[Command]:
    """Each command, then those that it holds."""
    for command in commands:
        yield command
        for field in command.nested:
            yield from walk(chain(*command.held(field)))


def all_kept(game: Game[Any], table: Table) -> Iterator[Command]:
    for stored in (*table.prepared.values(), *(entry.commands for entry in table.agenda)):
        yield from walk(load(game, stored))


def foreseeable(game: Game[Any], table: Table, plan: Iterable[Command]) -> list[Command]:
    """All that the agenda and these commands may come to play."""
    found = list(
        walk([*plan, *(command for entry in table.agenda for command in load(game, entry.commands))])
    )
    return [*found, *all_kept(game, table)] if any(isinstance(command, Play) for command in found) else found


def bind(game: Game[Any], commands: Iterable[Command], names: Sequence[str]) -> tuple[Command, ...]:
    """Put these names in the place of `@`. A test's consequences keep theirs, which is the tester."""
    return tuple(
        [_rename(game, c, lambda word: names if word == HIM else None, ("agenda",)) for c in commands]
    )


def uses_at(game: Game[Any], commands: Sequence[Command]) -> bool:
    return bind(game, commands, [GONE]) != bind(game, commands, [HIM])


def follow(game: Game[Any], table: Table, renamed: dict[str, str]) -> Table:
    """The table once these characters have their new names, which start with `GONE` if they have left."""

    def rewrite(stored: tuple[Stored, ...]) -> tuple[Stored, ...]:
        commands = load(game, stored)
        # A scene that adds a character means the one that it will add, not the one that it added last time.
        own = {fold(name) for c in commands if isinstance(c, Add) for name in split_names(c.who)}
        names = {
            fold(old): [new]
            for old, new in renamed.items()
            if own.isdisjoint((fold(old), fold(old).rpartition("-")[0]))
        }
        return store(
            _rename(game, c, lambda word: names.get(fold(word)), ("agenda", "scene")) for c in commands
        )

    teams = {
        team: tuple(new for name in members if not (new := renamed.get(name, name)).startswith(GONE))
        for team, members in table.teams.items()
    }
    return replace(
        table,
        teams=teams,
        stops=tuple(
            replace(stop, who=new)
            for stop in table.stops
            if not (new := renamed.get(stop.who, stop.who)).startswith(GONE)
        ),
        agenda=tuple(replace(entry, commands=rewrite(entry.commands)) for entry in table.agenda),
        prepared={name: rewrite(commands) for name, commands in table.prepared.items()},
    )


def follow_team(game: Game[Any], table: Table, old: str, new: str) -> Table:
    """In the agenda, a dissolved team starts with `GONE` and names nobody, until it is made again."""

    def renaming(word: str) -> list[str] | None:
        return [new] if fold(word) == fold(old) else None

    def rewrite(stored: tuple[Stored, ...]) -> tuple[Stored, ...]:
        return store(_rename(game, c, renaming, ("agenda", "scene")) for c in load(game, stored))

    return replace(table, agenda=tuple(replace(e, commands=rewrite(e.commands)) for e in table.agenda))


def _rename(game: Game[Any], command: Command, renaming: Renaming, places: tuple[str, ...]) -> Command:
    changes: dict[str, Any] = {}
    for param in game.verb_of[type(command)].params:
        value = getattr(command, param.field)
        if not value:
            continue
        if param.kind == "who":
            changes[param.field] = tuple(new for word in split_names(value) for new in _spell(word, renaming))
        elif param.kind == "name" and (names := renaming(value)) is not None:
            if len(names) != 1:
                raise Refusal("one-name-needed", verb=game.verb_of[type(command)].name)
            changes[param.field] = names[0]
        elif param.kind == "commands" and param.choices in places:
            changes[param.field] = tuple(_rename(game, inner, renaming, places) for inner in value)
        elif param.kind == "rows":
            changes[param.field] = {
                row: tuple(_rename(game, inner, renaming, places) for inner in held)
                for row, held in value.items()
            }
    return replace(command, **changes)


def _spell(word: str, renaming: Renaming) -> Sequence[str]:
    """One word of a WHO, which may be `-X`, `X/Y` or `X=14`."""
    if (names := renaming(word)) is not None:
        return names
    if fold(word).startswith("-"):
        return [f"-{name}" for name in _spell(word[1:], renaming)]
    if "=" in word:
        name, _, score = word.rpartition("=")
        return [f"{new}={score}" for new in _spell(name, renaming)]
    spellings = product(*(renaming(part) or [part] for part in word.split("/")))
    return ["/".join(parts) for parts in islice(spellings, limits.LIST_LENGTH)]
