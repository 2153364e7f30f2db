"""The file's tables, and the rows of its present state. Each row has a checksum; the journal's is zlib's."""

import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing

from msgspec import Raw, Struct
from msgspec.structs import astuple

from chevet.storage.faults import require

RECEIPTS = (
    "CREATE TABLE IF NOT EXISTS receipts (key BLOB NOT NULL, digest BLOB NOT NULL, answer BLOB NOT NULL)"
)
# What each piece of events may be found by; NULL until that has been worked out.
KEYWORDS = (
    """CREATE TABLE IF NOT EXISTS keywords (
        number INTEGER, piece INTEGER, words TEXT, PRIMARY KEY (number, piece)) WITHOUT ROWID""",
    "CREATE INDEX IF NOT EXISTS unread ON keywords (number) WHERE words IS NULL",
)
STATEMENTS = (
    """CREATE TABLE campaign (
        game TEXT NOT NULL, seed TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL,
        stamp TEXT NOT NULL, checksum INTEGER NOT NULL)""",
    # The present state, in parts, so that a command writes only what it changed.
    "CREATE TABLE parts (key TEXT PRIMARY KEY, value BLOB NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE definitions (key TEXT PRIMARY KEY, value BLOB NOT NULL, checksum INTEGER NOT NULL)",
    """CREATE TABLE journal (
        number INTEGER PRIMARY KEY, heading BLOB NOT NULL, rolled BLOB NOT NULL, other_side BLOB NOT NULL)""",
    """CREATE TABLE events (
        number INTEGER, piece INTEGER, value BLOB NOT NULL, PRIMARY KEY (number, piece)) WITHOUT ROWID""",
    """CREATE TABLE summaries (
        number INTEGER, reader TEXT, value BLOB NOT NULL, PRIMARY KEY (number, reader)) WITHOUT ROWID""",
    RECEIPTS,
    *KEYWORDS,
)


class Status(Struct, frozen=True):
    """`stamp` is drawn at each change, which tells apart two copies that are at the same revision."""

    game: str
    seed: str
    head: int
    revision: int
    stamp: str


def create(connection: sqlite3.Connection) -> None:
    for statement in STATEMENTS:
        connection.execute(statement)


def check(connection: sqlite3.Connection) -> None:
    """Once the tables are known to be whole, a query that fails is no sign of damage."""
    with closing(sqlite3.connect(":memory:")) as blank:
        create(blank)
        require(_columns(blank) <= _columns(connection))


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    # In hexadecimal, since a damaged name may not be text.
    query = "SELECT hex(t.name), hex(c.name) FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    return set(connection.execute(query))


def read_status(connection: sqlite3.Connection) -> Status:
    row = connection.execute("SELECT * FROM campaign").fetchone()
    require(row and len(row) == len(Status.__struct_fields__) + 1)
    *values, checksum = row
    status = Status(*values)
    require(not any(isinstance(value, bytes) for value in values) and checksum == _status_checksum(status))
    return status


def write_status(connection: sqlite3.Connection, game: str, seed: str, head: int, revision: int) -> Status:
    status = Status(game, seed, head, revision, secrets.token_hex(8))
    connection.execute(
        "INSERT OR REPLACE INTO campaign (rowid, game, seed, head, revision, stamp, checksum) "
        "VALUES (1, ?, ?, ?, ?, ?, ?)",
        (*astuple(status), _status_checksum(status)),
    )
    return status


def read_values(connection: sqlite3.Connection, table: str) -> Iterator[tuple[str, bytes]]:
    # A cursor left half read by a damaged row would keep the file locked, even once it is closed.
    return map(_checked, connection.execute(f"SELECT key, value, checksum FROM {table}").fetchall())


def read_value(connection: sqlite3.Connection, table: str, key: str) -> bytes:
    row = connection.execute(f"SELECT ?1, value, checksum FROM {table} WHERE key = ?1", (key,)).fetchone()
    require(row)
    return _checked(row)[1]


def write_values(
    connection: sqlite3.Connection, table: str, values: Mapping[str, bytes | Raw], *, replace: bool = True
) -> None:
    connection.executemany(
        f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO {table} VALUES (?, ?, ?)",
        ((key, bytes(value), _checksum(key, bytes(value))) for key, value in values.items()),
    )


def _checked(row: tuple[str, bytes, int]) -> tuple[str, bytes]:
    key, value, checksum = row
    require(isinstance(key, str) and isinstance(value, bytes) and checksum == _checksum(key, value))
    return key, value


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))


def _status_checksum(status: Status) -> int:
    return zlib.crc32(" ".join(map(str, astuple(status))).encode())
