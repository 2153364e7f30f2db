"""Commands that are kept for later: storing them, loading them, and rewriting them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

import msgspec
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Add, Command, Commands, Play, Who
from chevet.core.model.plans import Stored
from chevet.core.model.state import Table
from chevet.core.model.syntax import Param, Place
from chevet.core.model.who import GONE, HIM, split_names
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game

# The names that take a word's place, or None if it stays.
Respelling = Callable[[str], Sequence[str] | None]


def held(commands: Commands) -> tuple[Command, ...]:
    """Narrow the type of nested commands: by now, any that were given as lines have been parsed."""
    assert not isinstance(commands, str)
    return commands


def store(commands: Iterable[Command]) -> tuple[Stored, ...]:
    return msgspec.json.decode(msgspec.json.encode(list(commands)), type=tuple[Stored, ...])


def load_command(game: Game, stored: Any) -> Command:
    """A command or a task, from its plain data."""
    kind = game.command_types.get(str(stored.get("verb"))) if isinstance(stored, dict) else None
    if kind is None:
        raise msgspec.ValidationError("Not a command of this game")
    return msgspec.convert(stored, kind).with_held(lambda _, commands: load(game, commands))


def load(game: Game, stored: Iterable[Any]) -> tuple[Command, ...]:
    return tuple([load_command(game, command) for command in stored])


def walk(commands: Iterable[Command]) -> Iterator[Command]:
    """Each command, then those that it holds."""
    for command in commands:
        yield command
        for field in command.nested:
            yield from walk(chain(*command.held(field)))


def all_kept(game: Game, table: Table) -> Iterator[Command]:
    for stored in (
        *table.prepared.values(),
        *table.traits.values(),
        *(entry.commands for entry in table.agenda),
    ):
        yield from walk(load(game, stored))


def foreseeable(game: Game, table: Table, plan: Iterable[Command]) -> list[Command]:
    """All that the agenda and these commands may come to play."""
    found = list(
        walk([*plan, *(command for entry in table.agenda for command in load(game, entry.commands))])
    )
    if any(isinstance(command, Play) for command in found):
        return [*found, *all_kept(game, table)]
    adds = any(isinstance(command, Add) for command in found)
    return [*found, *load(game, chain(*table.traits.values()))] if adds else found


def bind(game: Game, commands: Iterable[Command], names: Sequence[str]) -> tuple[Command, ...]:
    """Put these names in the place of `@`. A test's consequences keep theirs, which is the tester."""

    def change(command: Command, param: Param, value: Any) -> Any:
        if param.kind == "who":
            return respell(value, lambda word: names if word == HIM else None)
        if param.kind == "name" and value == HIM and len(names) != 1:
            raise Refusal("one-name-needed", verb=game.verb_of[type(command)].name)
        return names[0] if param.kind == "name" and value == HIM else value

    return rewrite(game, commands, change, but="scene")


def uses_at(game: Game, commands: Sequence[Command]) -> bool:
    return bind(game, commands, [GONE]) != bind(game, commands, [HIM])


def rewrite(
    game: Game,
    commands: Iterable[Command],
    change: Callable[[Command, Param, Any], Any],
    *,
    but: Place | None = None,
) -> tuple[Command, ...]:
    """Change each value of these commands, and of those that they hold, `but` for one place."""

    def rewritten(command: Command) -> Command:
        params = {param.field: param for param in game.verb_of[type(command)].params}
        changes = {
            field: change(command, param, value)
            for field, param in params.items()
            if field not in command.nested and (value := getattr(command, field))
        }
        return replace(command, **changes).with_held(
            lambda field, held: held if params[field].choices == but else tuple(map(rewritten, held))
        )

    return tuple(map(rewritten, commands))


def respell(who: Who, respelling: Respelling) -> tuple[str, ...]:
    return tuple(new for word in split_names(who) for new in _spell(word, respelling))


def _spell(word: str, respelling: Respelling) -> Sequence[str]:
    """One word of a WHO, which may be `-X`, `X/Y` or `X=14`."""
    if (names := respelling(word)) is not None:
        return names
    if fold(word).startswith("-"):
        return [f"-{name}" for name in _spell(word[1:], respelling)]
    if "=" in word:
        name, _, score = word.rpartition("=")
        return [f"{new}={score}" for new in _spell(name, respelling)]
    spellings = product(*(respelling(part) or [part] for part in word.split("/")))
    return ["/".join(parts) for parts in islice(spellings, limits.LIST_LENGTH)]
