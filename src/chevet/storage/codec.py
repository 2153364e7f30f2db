"""A world as named parts of JSON, and back."""

import hashlib
import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple, fields, replace

from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import Sheet, StoredValue, read_sheet
from chevet.core.model.state import Character, Pending, Shown, Table, World
from chevet.core.seam.game import Game
from chevet.effects.model.definition import Definition
from chevet.storage.faults import require

CHARACTER = "character:"
Parts = dict[str, Any]
# Part by part; an empty list for a part that does not exist on that side.
Side = dict[str, list[Raw]]
# The table changes at each turn. These fields of it are large and seldom do, so each is a part.
_APART = {
    f.name: f.type
    for f in fields(Table)
    if f.name in ("agenda", "teams", "models", "prepared", "recent_effects")
}
_WITHOUT = {name: getattr(Table(), name) for name in _APART}


def split(world: World) -> Parts:
    return {
        "now": world.now,
        "table": replace(world.table, **_WITHOUT),
        **{name: getattr(world.table, name) for name in _APART},
        "pending": world.pending,
        "order": tuple(character.name for character in world.characters),
        **{CHARACTER + character.name: character for character in world.characters},
    }


def join(game: str, seed: int, parts: Parts) -> World:
    require(parts.keys() >= {"order", "table", "now", "pending", *_APART})
    require(all(CHARACTER + name in parts for name in parts["order"]))
    characters = tuple(parts[CHARACTER + name] for name in parts["order"])
    table = replace(parts["table"], **{name: parts[name] for name in _APART})
    return World(game, seed, parts["now"], table, characters, parts["pending"])


def digest_of(definition: bytes) -> str:
    return hashlib.sha256(definition).hexdigest()[:24]


@cache
def _stored_types(game: Game) -> tuple[Any, Any]:
    """`Character` and `Pending`, with the kinds of effect that this game's characters bear."""
    effects: Any = tuple[reduce(operator.or_, game.timings), ...]  # type: ignore[misc]
    character = msgspec.defstruct("StoredCharacter", [("effects", effects, ())], bases=(Character,))
    characters: Any = tuple[character, ...]  # type: ignore[valid-type]
    shown: Any = msgspec.defstruct("StoredShown", [("characters", characters)], bases=(Shown,)) | None
    copies = [("shown", shown, None), ("restart", shown, None)]
    return character, msgspec.defstruct("StoredPending", copies, bases=(Pending,))


def _plain(part: Any) -> Any:
    """As the classes of the state, from those that it was read with."""
    if isinstance(part, Character):
        return Character(*astuple(part))
    if isinstance(part, Shown):
        return Shown(part.now, part.table, tuple(map(_plain, part.characters)))
    return Pending(*map(_plain, astuple(part))) if isinstance(part, Pending) else part


class Codec:
    """Definitions are stored once, under their digest, and parts refer to them by it."""

    def __init__(self, game: Game, find_definition: Callable[[str], bytes | Raw]) -> None:
        self._find_definition = find_definition
        self._decoded: dict[str, Pinned[Definition]] = {}
        self._encoded: dict[Pinned[Definition], tuple[str, bytes]] = {}
        character, pending = _stored_types(game)
        types = {
            "now": int,
            "table": Table,
            **_APART,
            "pending": pending | None,
            "order": tuple[str, ...],
            CHARACTER: character,
        }
        self._decoders = {key: msgspec.json.Decoder(kind, dec_hook=self._load) for key, kind in types.items()}

    def encode(self, parts: Parts) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The parts, and the definitions to which they refer."""
        definitions = {}

        def refer(entry: Pinned[Definition]) -> str:
            if entry not in self._encoded:
                value = msgspec.json.encode(entry.value)
                self._encoded[entry] = digest_of(value), value
            digest, definitions[digest] = self._encoded[entry]
            return digest

        encoder = msgspec.json.Encoder(enc_hook=refer)
        return {key: encoder.encode(part) for key, part in parts.items()}, definitions

    def decode(self, key: str, stored: bytes | Raw) -> Any:
        return _plain(self._decoders[CHARACTER if key.startswith(CHARACTER) else key].decode(stored))

    def _load(self, kind: type, stored: Any) -> Sheet | Pinned[Definition]:
        if kind is Sheet:
            return read_sheet(msgspec.convert(stored, dict[str, StoredValue]))
        return self._definition(stored)

    def _definition(self, digest: str) -> Pinned[Definition]:
        if digest not in self._decoded:
            stored = self._find_definition(digest)
            self._decoded[digest] = Pinned(msgspec.json.decode(stored, type=Definition))
        return self._decoded[digest]
