"""The file's tables, its format version, and the migrations between versions."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

from chevet.core.refusal import Refusal
from chevet.storage import disk, to_version_2
from chevet.storage.faults import damaged_data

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
MIGRATIONS: Sequence[Migration] = (to_version_2.migrate,)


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


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite notices a missing page, but reads a last page that was cut short as zeros."""
    [[pages], [size]] = (connection.execute(f"PRAGMA {p}").fetchone() for p in ("page_count", "page_size"))
    if path.stat().st_size < pages * size:
        raise Refusal("damaged-file", file=str(path))


def upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """Back the file up, then migrate it, under one lock: another process may be about to do the same."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        version = read_version(connection, str(path))
        if version < current_version():
            _back_up(path, version)
            with damaged_data(str(path)):
                migrate(connection, str(path))
            disk.commit(connection)


def _back_up(path: Path, version: int) -> None:
    names = (f"{path.name}.v{version}{f'-{number}' if number > 1 else ''}.bak" for number in count(1))
    backup = next(free for free in map(path.with_name, names) if not free.exists())
    # A connection that is writing cannot be copied from.
    with closing(disk.connect(path)) as reader:
        disk.copy_database(reader, backup)


def migrate(connection: sqlite3.Connection, name: str) -> None:
    """Bring the file up to date, inside the caller's transaction."""
    for migration in MIGRATIONS[read_version(connection, name) - 1 :]:
        migration(connection)
    connection.execute(f"PRAGMA user_version = {current_version()}")
