"""A world as named parts of JSON, and back."""

import hashlib
import operator
import sqlite3
from functools import reduce
from typing import Any

import msgspec

from chevet.core.model.state import Character, Pending, Pinned, Table, World
from chevet.core.play.game import Game
from chevet.effects.definition import Definition

CHARACTER = "character:"
Parts = dict[str, Any]


def split(world: World) -> Parts:
    return {
        "now": world.now,
        "table": world.table,
        "pending": world.pending,
        "order": tuple(character.name for character in world.characters),
        **{CHARACTER + character.name: character for character in world.characters},
    }


def join(game: str, seed: int, parts: Parts) -> World:
    characters = tuple(parts[CHARACTER + name] for name in parts["order"])
    return World(game, seed, parts["now"], parts["table"], characters, parts["pending"])


class Codec:
    """Definitions are stored once, under their digest, and parts refer to them by it."""

    def __init__(self, game: Game[Any], connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._definitions: dict[str, Pinned[Definition]] = {}
        self._digests: dict[Pinned[Definition], str] = {}
        effect = reduce(operator.or_, game.timer_handlers)
        character = Character[game.sheet_type, effect]  # type: ignore[name-defined,valid-type]
        self._types = {
            "now": int,
            "table": Table,
            "pending": Pending[character] | None,
            "order": tuple[str, ...],
            CHARACTER: character,
        }

    def encode(self, part: Any) -> bytes:
        return msgspec.json.encode(part, enc_hook=self._store_definition)

    def decode(self, key: str, stored: bytes) -> Any:
        kind = self._types[CHARACTER if key.startswith(CHARACTER) else key]
        return msgspec.json.decode(stored, type=kind, dec_hook=self._load_definition)

    def forget_stored(self) -> None:
        """After a rollback, what was thought stored may not be."""
        self._digests.clear()

    def _store_definition(self, entry: Pinned[Definition]) -> str:
        if entry not in self._digests:
            value = msgspec.json.encode(entry.value)
            digest = hashlib.sha256(value).hexdigest()[:24]
            self._connection.execute("INSERT OR IGNORE INTO definitions VALUES (?, ?)", (digest, value))
            self._digests[entry] = digest
        return self._digests[entry]

    def _load_definition(self, kind: type, digest: Any) -> Pinned[Definition]:
        if digest not in self._definitions:
            [value] = self._connection.execute(
                "SELECT value FROM definitions WHERE digest = ?", (digest,)
            ).fetchone()
            self._definitions[digest] = Pinned(msgspec.json.decode(value, type=Definition))
        return self._definitions[digest]
