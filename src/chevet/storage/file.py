"""One campaign's present state, moved along its journal. Old commands never run again: undo restores."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Raw

from chevet.core.engine import Played
from chevet.core.model.commands import Command, Correct
from chevet.core.model.state import World
from chevet.core.refusal import Refusal
from chevet.games import MODULES, load_game
from chevet.storage import codec, disk, schema, tables
from chevet.storage.codec import Side
from chevet.storage.faults import Damaged, damaged_data, file_faults, require
from chevet.storage.journal import Entry, Heading, Journal, pack

__all__ = ["CampaignFile", "Entry", "Heading"]


def _connect(path: Path, game: str = "") -> sqlite3.Connection:
    """Open a campaign. An older format is migrated, unless the campaign is not of `game`."""
    name = str(path)
    if not path.is_file():
        raise Refusal("not-a-campaign" if path.exists() else "no-file", file=name)
    connection = disk.connect(path)
    try:
        connection.execute("BEGIN")
        with connection:
            version = schema.read_version(connection, name)
            schema.check_length(connection, path)
        if version < schema.current_version():
            if game and connection.execute("SELECT game FROM campaign").fetchone() != (game,):
                raise Refusal("file-replaced", file=name)
            return schema.upgraded(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


class CampaignFile(Journal):
    """Use it within `reading()` or `writing()`, from one thread at a time.

    `revision` rises at each change, even when an older copy takes the file's place.
    """

    world: World
    seed: int
    _status: tables.Status

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        name = str(path or "")
        with damaged_data(name):
            tables.check(connection)
            game = tables.read_status(connection).game
        if game not in MODULES:
            raise Refusal("unknown-game-file", file=name, word=str(game))
        self.path, self.game, self.revision = path, load_game(game), -1
        # The working folder may change while the campaign is open.
        self._place = path.absolute() if path else None
        self._identity = path.stat() if path else None
        super().__init__(connection, name, self.game)
        self.codec = codec.Codec(
            self.game, lambda digest: tables.read_value(self.connection, "definitions", digest)
        )
        connection.execute("BEGIN")
        with connection:
            self._load()

    @classmethod
    def create(cls, path: Path | None, game: str, seed: int) -> "CampaignFile":
        rules, connection = load_game(game), disk.connect(None)
        schema.set_version(connection, schema.current_version())
        tables.create(connection)
        tables.write_status(connection, rules.id, str(seed), 0, 0)
        parts, _ = codec.Codec(rules, lambda digest: b"").encode(codec.split(World(rules.id, seed)))
        tables.write_values(connection, "parts", parts)
        if path is None:
            return cls(connection, None)
        with closing(connection):
            disk.copy_database(connection, path)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        with file_faults(str(path)):
            connection = _connect(path)
            try:
                return cls(connection, path)
            except BaseException:
                connection.close()
                raise

    def close(self) -> None:
        self.connection.close()

    def copy_to(self, path: Path) -> None:
        """Write a whole copy to a new file. Not within `writing()`."""
        with self.reading():
            disk.copy_database(self.connection, path)

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    def catch_up(self) -> None:
        """Load whatever another process has written. A campaign in memory has no other writer."""
        if self._place:
            with self.reading():
                pass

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
            before = None
            try:
                self._begin(begin)
                before = self._status, self.world, self.seed, self.head, self.revision
                yield
                disk.commit(self.connection)
            except BaseException:
                if before:
                    self._status, self.world, self.seed, self.head, self.revision = before
                self.connection.rollback()
                raise

    def _begin(self, begin: str) -> None:
        # SQLite trusts its cache while the file's change counter stands still, as a copied backup's may.
        self.connection.execute("PRAGMA shrink_memory")
        if not self._has_been_swapped():
            self.connection.execute(begin)
            with suppress(sqlite3.DatabaseError, Damaged, UnicodeDecodeError):
                if tables.read_status(self.connection) == self._status:
                    # A newer Chevet may have upgraded the file since it was opened.
                    schema.read_version(self.connection, self.name)
                    return
            self.connection.rollback()
        if self._place:
            # Nothing that was learnt of the file is kept, not even where its tables lie.
            stale, self.connection = self.connection, _connect(self._place, self.game.id)
            stale.close()
            self._identity = self._place.stat()
        self.connection.execute(begin)
        self._load()

    def _has_been_swapped(self) -> bool:
        """A file that is merely gone can still be read, and so backed up."""
        with suppress(OSError):
            if self._place and self._identity:
                return not os.path.samestat(self._identity, self._place.stat())
        return False

    def _load(self) -> None:
        with damaged_data(self.name):
            status = tables.read_status(self.connection)
            if status.game != self.game.id:
                raise Refusal("file-replaced", file=self.name)
            # A write goes through the index of the parts, which no checksum covers.
            [verdict] = self.connection.execute("PRAGMA integrity_check(parts)").fetchone()
            require(verdict == "ok" and 0 <= status.head <= self.length())
            rows = tables.read_values(self.connection, "parts")
            parts = {key: self.codec.decode(key, value) for key, value in rows}
            self.world = codec.join(self.game.id, int(status.seed), parts)
            self._status, self.seed, self.head = status, self.world.seed, status.head
            self.revision = max(status.revision, self.revision + 1)

    def fill_from(self, source: "CampaignFile") -> None:
        """Take all of another campaign of the same game. Only while nothing was ever played in this one."""
        with self.writing(), source.reading():
            if self.length():
                raise Refusal("campaign-not-empty", file=self.name)
            for table in ("parts", "definitions", "journal", "events", "keywords"):
                rows = source.connection.execute(f"SELECT * FROM {table}")
                places = ", ".join("?" * len(rows.description))
                self.connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({places})", rows)
            self.world, self.seed = source.world, source.seed
            self._move_head(source.head)

    def start_from(self, world: World) -> None:
        """Take a table as it stands, with none of its past."""
        with self.writing():
            self._save(world)

    def record(self, command: Command, played: Played) -> None:
        began = self.heading(self.head).began if isinstance(command, Correct) else self.world.now
        before = self._save(played.world)
        self._append(command, began, played.world.now, played.events, played.rolled, before)
        self._move_head(self.head + 1)

    def extend(self, played: Played) -> None:
        """Add what an answer led to, to the command that asked."""
        rolled = self._column("rolled", self.head, list[Raw])
        # The rolls of the dropped step have just been made again.
        kept = len(rolled) - (self.world.pending.position if self.world.pending else 0)
        before = self._save(played.world) | self._column("other_side", self.head, Side)
        release = not (played.world.pending and played.world.pending.shown)
        self._prolong(played.world.now, played.events, [*rolled[:kept], *played.rolled], before, release)
        self._move_head(self.head)

    def undo(self) -> Command:
        if not self.head:
            raise Refusal("nothing-to-undo")
        return self._swap(self.head, self.head - 1)

    def redo(self) -> Command:
        if self.head == self.length():
            raise Refusal("nothing-to-redo")
        return self._swap(self.head + 1, self.head + 1)

    def _swap(self, number: int, head: int) -> Command:
        command, side = self.heading(number).command, self._column("other_side", number, Side)
        with damaged_data(self.name):
            restored = {key: self.codec.decode(key, value[0]) for key, value in side.items() if value}
            present = codec.split(self.world)
            world = codec.join(self.game.id, self.seed, present | restored)
        replaced = self._put_parts(
            {key: value[0] for key, value in side.items() if value}, set(side), present
        )
        self.connection.execute(
            "UPDATE journal SET other_side = ? WHERE number = ?", (pack(replaced), number)
        )
        self.world = world
        self._move_head(head)
        return command

    def _save(self, world: World) -> Side:
        old, new = codec.split(self.world), codec.split(world)
        changed = {
            key: part
            for key, part in new.items()
            if key not in old or (part is not old[key] and part != old[key])
        }
        parts, definitions = self.codec.encode(changed)
        if definitions:
            tables.write_values(self.connection, "definitions", definitions, replace=False)
        replaced = self._put_parts(dict(parts), changed.keys() | (old.keys() - new.keys()), old)
        self.world = world
        return replaced

    def _put_parts(self, parts: dict[str, bytes | Raw], keys: set[str], present: codec.Parts) -> Side:
        """Write `parts` and delete the rest of `keys`. Gives what these keys held."""
        with damaged_data(self.name):
            replaced = {
                key: [Raw(tables.read_value(self.connection, "parts", key))] if key in present else []
                for key in sorted(keys)
            }
        for key in keys - parts.keys():
            self.connection.execute("DELETE FROM parts WHERE key = ?", (key,))
        tables.write_values(self.connection, "parts", parts)
        return replaced

    def _move_head(self, head: int) -> None:
        self.head, self.revision = head, self.revision + 1
        self._status = tables.write_status(self.connection, self.game.id, str(self.seed), head, self.revision)
