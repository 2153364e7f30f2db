"""The file's format version, and the migrations between versions."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

from chevet.core.refusal import Refusal
from chevet.storage import disk, first_format, to_version_2, to_version_3
from chevet.storage.faults import damaged_data, file_faults

APPLICATION_ID = int.from_bytes(b"Chvt")

Migration = Callable[[sqlite3.Connection], None]


def _to_version_2(connection: sqlite3.Connection) -> None:
    to_version_2.migrate(connection)
    first_format.move_to_present_tables(connection)


# MIGRATIONS[n] takes a file from version n + 1 to n + 2. It must cover `other_side` as well as `parts`.
MIGRATIONS: Sequence[Migration] = (_to_version_2, to_version_3.migrate)


def current_version() -> int:
    return len(MIGRATIONS) + 1


def set_version(connection: sqlite3.Connection, version: int) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {version}")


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


def upgraded(connection: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """A file that cannot be written, such as a backup on a disc, is read through a copy in memory."""
    try:
        with file_faults(str(path)):
            _upgrade(connection, path)
    except Refusal as refusal:
        if refusal.code != "read-only":
            raise
    else:
        return connection
    with closing(connection):
        connection.backup(copy := disk.connect(None))
    copy.execute("BEGIN")
    with copy, damaged_data(str(path)):
        migrate(copy, str(path))
    copy.execute("PRAGMA query_only = ON")
    return copy


def _upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """Back the file up, then migrate it, under one lock: another process may be about to do the same."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        version = read_version(connection, str(path))
        if version < current_version():
            set_version(connection, version)  # fails at once, before any backup, if the file is read-only
            # No checksum covers the version, and a file must not go through a migration twice.
            if to_version_3.migrate in MIGRATIONS[version - 1 :] and to_version_3.is_done(connection):
                raise Refusal("damaged-file", file=str(path))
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
    set_version(connection, current_version())
