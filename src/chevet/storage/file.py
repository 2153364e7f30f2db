"""One campaign's present state and its journal. Old commands are never run again: undo restores."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from chevet.core.engine import Played, load_command
from chevet.core.model.commands import Command
from chevet.core.model.events import Event
from chevet.core.model.state import World
from chevet.core.play.chance import Rolled
from chevet.core.refusal import Refusal
from chevet.games import MODULES, load_game
from chevet.storage import codec, disk, schema
from chevet.storage.faults import damaged_data, file_faults

T = TypeVar("T")
# Part by part; an empty list for a part that does not exist on that side.
Side = dict[str, list[Raw]]


class Entry(Struct, frozen=True):
    """One command of the journal, with its answers."""

    number: int
    command: Command
    began: int
    ended: int
    events: list[Event]


def pack(value: Any) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 3)


class CampaignFile:
    """Use it within `reading()` or `writing()`, from one thread at a time."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None, game: str, seed: int) -> None:
        self.connection, self.path, self.name = connection, path, str(path or "")
        self.game, self.seed = load_game(game), seed
        self.codec = codec.Codec(self.game, connection)
        self.head, self.revision = 0, -1
        self.world = World(self.game.id, seed)

    @classmethod
    def create(cls, path: Path | None, game: str, seed: int) -> "CampaignFile":
        file = cls(disk.connect(None), None, load_game(game).id, seed)
        schema.create_tables(file.connection)
        file.connection.execute("INSERT INTO campaign VALUES (?, ?, 0, 0)", (file.game.id, str(seed)))
        file.put_parts({key: [Raw(file.codec.encode(part))] for key, part in codec.split(file.world).items()})
        if path is None:
            return file
        with closing(file):
            file.copy_to(path)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        name = str(path)
        with file_faults(name):
            if not path.is_file():
                raise Refusal("not-a-campaign" if path.exists() else "no-file", file=name)
            connection = disk.connect(path)
            try:
                file = cls._load(connection, path)
            except BaseException:
                connection.close()
                raise
        return file

    @classmethod
    def _load(cls, connection: sqlite3.Connection, path: Path) -> "CampaignFile":
        name = str(path)
        connection.execute("BEGIN")
        with connection:
            version = schema.read_version(connection, name)
            schema.check_length(connection, path)
        if version < schema.current_version():
            schema.upgrade(connection, path)
        with damaged_data(name):
            game, seed = connection.execute("SELECT game, seed FROM campaign").fetchone()
            if game not in MODULES:
                raise Refusal("unknown-game-file", file=name, word=str(game))
            file = cls(connection, path, game, int(seed))
        with file.reading():
            return file

    def close(self) -> None:
        self.connection.close()

    def copy_to(self, path: Path) -> None:
        """Write a whole copy to a new file. Not within `writing()`."""
        disk.copy_database(self.connection, path)

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the write lock from the start, so that no command is built on a stale state."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        with file_faults(self.name):
            changes = self.connection.total_changes
            try:
                self.connection.execute(begin)
                self._refresh()
                yield
                disk.commit(self.connection)
            except BaseException:
                if self.connection.total_changes != changes:
                    self.revision = -1
                    self.codec.forget_stored()
                self.connection.rollback()
                raise

    def _refresh(self) -> None:
        # A newer Chevet may have upgraded the file since it was opened.
        schema.read_version(self.connection, self.name)
        with damaged_data(self.name):
            row = self.connection.execute("SELECT seed, head, revision FROM campaign")
            seed, head, revision = row.fetchone()
            if revision == self.revision:
                return
            if not (0 <= head <= self.length() and revision >= 0):
                raise Refusal("damaged-file", file=self.name)
            rows = self.connection.execute("SELECT key, value FROM parts").fetchall()
            parts = {key: self.codec.decode(key, value) for key, value in rows}
            self.world = codec.join(self.game.id, int(seed), parts)
            self.seed, self.head, self.revision = self.world.seed, head, revision

    def length(self) -> int:
        """Of the journal, with the commands that were undone."""
        return int(self.connection.execute("SELECT coalesce(max(number), 0) FROM journal").fetchone()[0])

    def fill_from(self, source: "CampaignFile") -> None:
        """Take all of another campaign of the same game. Only while nothing was ever played in this one."""
        with self.writing(), source.reading():
            if self.length():
                raise Refusal("campaign-not-empty", file=self.name)
            for table in ("parts", "definitions", "journal"):
                rows = source.connection.execute(f"SELECT * FROM {table}")
                places = ", ".join("?" * len(rows.description))
                self.connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({places})", rows)
            self.connection.execute("UPDATE campaign SET seed = ?", (str(source.seed),))
            self._move_head(source.head)
            self.revision = -1
            self._refresh()

    def put_parts(self, side: Side) -> Side:
        """Write parts, and give those that they replace."""
        replaced: Side = {}
        for key, value in side.items():
            rows = self.connection.execute("SELECT value FROM parts WHERE key = ?", (key,))
            replaced[key] = [Raw(old) for [old] in rows]
            if value:
                self.connection.execute("INSERT OR REPLACE INTO parts VALUES (?, ?)", (key, bytes(value[0])))
            else:
                self.connection.execute("DELETE FROM parts WHERE key = ?", (key,))
        return replaced

    def _save(self, world: World) -> Side:
        old, new = codec.split(self.world), codec.split(world)
        changed = {
            key: part
            for key, part in new.items()
            if key not in old or (part is not old[key] and part != old[key])
        }
        side: Side = {key: [Raw(self.codec.encode(part))] for key, part in changed.items()}
        replaced = self.put_parts(side | {key: [] for key in old.keys() - new.keys()})
        self.world = world
        return replaced

    def _move_head(self, head: int) -> None:
        self.head, self.revision = head, self.revision + 1
        self.connection.execute("UPDATE campaign SET head = ?, revision = ?", (self.head, self.revision))

    def _unpack(self, column: str, number: int, kind: type[T]) -> T:
        with damaged_data(self.name):
            [stored] = self.connection.execute(
                f"SELECT {column} FROM journal WHERE number = ?", (number,)
            ).fetchone()
            return msgspec.json.decode(zlib.decompress(stored), type=kind)

    def record(self, command: Command, played: Played) -> None:
        began, before = self.world.now, self._save(played.world)
        self.connection.execute("DELETE FROM journal WHERE number > ?", (self.head,))
        row = (
            self.head + 1,
            pack(command),
            began,
            played.world.now,
            pack(played.events),
            pack(played.rolled),
            pack(before),
        )
        self.connection.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        self._move_head(self.head + 1)

    def extend(self, played: Played) -> None:
        """Add what an answer led to, to the command that asked."""
        events, rolled = (
            self._unpack("events", self.head, list[Event]),
            self._unpack("rolled", self.head, list[Raw]),
        )
        if not (played.world.pending and played.world.pending.shown):
            events = [replace(event, held=False) if event.held else event for event in events]
        # The rolls of the dropped step have just been made again.
        kept = len(rolled) - (self.world.pending.position if self.world.pending else 0)
        before = self._save(played.world) | self._unpack("other_side", self.head, Side)
        self.connection.execute(
            "UPDATE journal SET ended = ?, events = ?, rolled = ?, other_side = ? WHERE number = ?",
            (
                played.world.now,
                pack([*events, *played.events]),
                pack([*rolled[:kept], *played.rolled]),
                pack(before),
                self.head,
            ),
        )
        self.connection.execute("DELETE FROM journal WHERE number > ?", (self.head,))
        self._move_head(self.head)

    def undo(self) -> Command:
        if not self.head:
            raise Refusal("nothing-to-undo")
        return self._swap(self.head, self.head - 1)

    def redo(self) -> Command:
        if self.command(self.head + 1) is None:
            raise Refusal("nothing-to-redo")
        return self._swap(self.head + 1, self.head + 1)

    def _swap(self, number: int, head: int) -> Command:
        side, command = self._unpack("other_side", number, Side), self.command(number)
        assert command is not None
        self.connection.execute(
            "UPDATE journal SET other_side = ? WHERE number = ?", (pack(self.put_parts(side)), number)
        )
        with damaged_data(self.name):
            restored = {key: self.codec.decode(key, bytes(value[0])) for key, value in side.items() if value}
            self.world = codec.join(self.game.id, self.seed, codec.split(self.world) | restored)
        self._move_head(head)
        return command

    def command(self, number: int) -> Command | None:
        row = self.connection.execute("SELECT command FROM journal WHERE number = ?", (number,)).fetchone()
        with damaged_data(self.name):
            return load_command(self.game, msgspec.json.decode(zlib.decompress(row[0]))) if row else None

    def rolled(self) -> list[Rolled]:
        """The dice of the last command."""
        return self._unpack("rolled", self.head, list[Rolled]) if self.head else []

    def entries(self, *, newest_first: bool = False, first: int = 1) -> Iterator[Entry]:
        numbers = range(max(1, first), self.head + 1)
        for number in reversed(numbers) if newest_first else numbers:
            events, command = self._unpack("events", number, list[Event]), self.command(number)
            assert command is not None
            times = self.connection.execute(
                "SELECT began, ended FROM journal WHERE number = ?", (number,)
            ).fetchone()
            yield Entry(number, command, times[0], times[1], events)
