"""The file's tables, its format version, and the migrations between versions."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from chevet.core.refusal import Refusal

APPLICATION_ID = int.from_bytes(b"Chvt")

TABLES = (
    """CREATE TABLE campaign (
        game TEXT NOT NULL, seed TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL)""",
    # The present state, in parts, so that a command writes only what it changed.
    "CREATE TABLE parts (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
    # `other_side` holds the parts as they were before the command or, once it is undone, after it.
    """CREATE TABLE journal (
        number INTEGER PRIMARY KEY, command BLOB NOT NULL, began INTEGER NOT NULL, ended INTEGER NOT NULL,
        events BLOB NOT NULL, rolled BLOB NOT NULL, other_side BLOB NOT NULL)""",
    "CREATE TABLE definitions (digest TEXT PRIMARY KEY, value BLOB NOT NULL)",
)

# MIGRATIONS[n] takes a file from version n + 1 to n + 2. It must cover `other_side` as well as `parts`.
Migration = Callable[[sqlite3.Connection], None]
MIGRATIONS: Sequence[Migration] = ()


def current_version() -> int:
    return len(MIGRATIONS) + 1


def create_tables(connection: sqlite3.Connection) -> None:
    for statement in TABLES:
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {current_version()}")


def read_version(connection: sqlite3.Connection, name: str) -> int:
    [[application], [version]] = (
        connection.execute(f"PRAGMA {p}").fetchone() for p in ("application_id", "user_version")
    )
    if application != APPLICATION_ID or version < 1:
        raise Refusal("not-a-campaign", file=name)
    if version > current_version():
        raise Refusal("newer-file", file=name, version=version, known=current_version())
    return int(version)


def back_up(connection: sqlite3.Connection, path: Path, version: int) -> None:
    backup = path.with_name(f"{path.name}.v{version}.bak")
    with closing(sqlite3.connect(backup)) as copy:
        connection.backup(copy)


def migrate(connection: sqlite3.Connection, name: str) -> None:
    """Bring the file up to date, inside the caller's transaction."""
    for migration in MIGRATIONS[read_version(connection, name) - 1 :]:
        migration(connection)
    connection.execute(f"PRAGMA user_version = {current_version()}")
