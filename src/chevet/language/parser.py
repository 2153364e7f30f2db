"""From a line to a typed command, by the game's table of verbs."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Batch, Command, Commands, Odds
from chevet.core.model.state import World
from chevet.core.model.syntax import Verb
from chevet.core.notation.text import pick, slug
from chevet.core.play.chance import TableDice
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.verbs import vetting
from chevet.games import MODULES, load_game
from chevet.language.arguments import Reader, required_fields
from chevet.language.checking import check_command, convert_typed
from chevet.language.labels import labels, leading_affliction, spelt_out
from chevet.language.spaced_names import SpacedNames
from chevet.language.tokens import check_line, scan, split_commands
from chevet.language.writer import write_line

FREE_KINDS = ("rest", "sentence", "commands")
_NO_NAMES = SpacedNames()


def spoken_verbs(game: Game) -> list[Verb]:
    return [verb for verb in game.verbs if verb.french]


@lru_cache(maxsize=256)
def find_verb(game: Game, word: str) -> Verb:
    if verb := game.verb_by_word.get(word):
        return verb
    # A French speaker writes « ajouter » as readily as « ajoute ».
    if slug(word).endswith("er") and (verb := game.verb_by_word.get(slug(word)[:-1])):
        return verb
    labelled = [
        (label, game.verb_by_word[start.split()[0]])
        for label, start in labels(game).items()
        if " " not in label
    ]
    try:
        return pick(word, [*game.verb_by_word.items(), *labelled], "verb", bilingual=True)
    except Refusal:
        if slug(word) in ("game", "jeu"):
            raise Refusal("game-line-misplaced") from None
        for other in map(load_game, MODULES):
            if any(slug(word) in (verb.name, verb.french) for verb in spoken_verbs(other)):
                raise Refusal("other-game-verb", word=word, game=f"game.{other.id}") from None
        raise


def parse(game: Game, line: str, depth: int = 0, names: SpacedNames = _NO_NAMES) -> Command | None:
    """None for a blank line or a comment."""
    check_line(line)
    line = spelt_out(game, line)
    first = next(scan(line), None)
    if first is None:
        return None
    try:
        reader, position = Reader(game, find_verb(game, line[first.start : first.end]), first.text), first.end
    except Refusal:
        if not (affliction := leading_affliction(game, line)):
            raise
        id, position = affliction
        reader = Reader(game, find_verb(game, "apply"), line[:position].strip())
        reader.put(reader.positional.pop(), id)
    is_free = [param.kind for param in reader.positional if param.kind in FREE_KINDS]
    if is_free:
        rest = (
            names.quoted(line[position:], only_after_a_key=True)
            if is_free == ["sentence"]
            else line[position:]
        )
        reader.read_with_free_text(line[:position] + rest, position)
    else:
        reader.read_line(names.quoted(line[position:]))
    return with_nested(game, check_command(game, reader.command()), depth, names)


def parse_in_play(game: Game, world: World, line: str) -> Command | None:
    """In a campaign, whose names need no quotes wherever the line has no other reading."""
    table = world.table
    known = [
        *(character.name for character in world.characters),
        *table.teams,
        *table.models,
        *table.prepared,
    ]
    command = _one_reading(game, world, line, SpacedNames(known))
    if not isinstance(command, Odds):
        return command

    def quoted(plan: str) -> str:
        """A plan stays text, which is read later without the campaign's names."""
        if SpacedNames(known).quoted(plan) == plan:
            return plan
        commands = (parse_in_play(game, world, one) for one in split_commands(plan))
        return "; ".join(write_line(game, one) for one in commands if one)

    return replace(
        command, what_if=command.what_if and quoted(command.what_if), plans=tuple(map(quoted, command.plans))
    )


def _one_reading(game: Game, world: World, line: str, names: SpacedNames) -> Command | None:
    try:
        joined = parse(game, line, names=names)
    except Refusal:
        if names.met and (plain := _if_sound(game, world, line)):
            return plain
        raise
    if not names.met or (plain := _if_sound(game, world, line)) in (None, joined):
        return joined
    if joined and _is_sound(game, world, joined):
        raise Refusal("two-readings", word=names.met[0])
    return plain


def _if_sound(game: Game, world: World, line: str) -> Command | None:
    with suppress(Refusal):
        if (command := parse(game, line)) and _is_sound(game, world, command):
            return command
    return None


def _is_sound(game: Game, world: World, command: Command) -> bool:
    try:
        return not vetting.vet(Run(game, world, TableDice()), [command], with_at=False)
    except Refusal:
        return False


def read_typed(game: Game, given: Command | Mapping[str, Any], depth: int = 0) -> Command:
    """A command from its JSON form, or from a struct built in Python, whose constructor checks nothing."""
    return with_nested(game, check_command(game, convert_typed(game, given)), depth)


def read_commands(
    game: Game, given: Commands, depth: int = 0, names: SpacedNames = _NO_NAMES
) -> tuple[Command, ...]:
    """Lines joined by `;`, or a list of lines and typed commands."""
    if not given:
        return ()
    if depth >= limits.KEPT_DEPTH:
        raise Refusal("nested-too-deep", limit=limits.KEPT_DEPTH)
    items = split_commands(given) if isinstance(given, str) else given
    read = (
        parse(game, item, depth + 1, names) if isinstance(item, str) else read_typed(game, item, depth + 1)
        for item in items
    )
    return tuple(command for command in read if command)


def with_nested(game: Game, command: Command, depth: int, names: SpacedNames = _NO_NAMES) -> Command:
    """The command with those that it holds read too."""
    is_batch, required = isinstance(command, Batch), required_fields(game.verb_of[type(command)])
    most = limits.LIST_LENGTH if is_batch else limits.KEPT_COMMANDS

    def read(field: str, given: Commands) -> Commands:
        if not isinstance(given, str) and len(given) > most:
            raise Refusal("list-length", limit=most)
        held = read_commands(game, given, depth, names)
        if len(held) > most or (not held and (field in required or given)):
            raise Refusal("list-length", limit=most)
        for verb in (game.verb_of[type(part)] for part in held if is_batch):
            if verb.command is Batch or not (verb.whole or verb.each):
                raise Refusal("not-here", verb=verb.name)
        return held

    return command.with_held(read)
