"""Connecting to a file, and making one that appears whole or not at all."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from chevet.core.refusal import Refusal
from chevet.storage.faults import file_faults

SQLITE_HEADER = b"SQLite format 3\0"
SECONDS_TO_WAIT_FOR_A_LOCK = 15
# EXTRA also syncs the folder once the rollback journal is deleted, which is the commit itself. macOS only
# flushes the drive with `fullfsync`. The last two are SQLite's advice for files that others may have made.
_SETTINGS = ("synchronous = EXTRA", "fullfsync = ON", "trusted_schema = OFF", "cell_size_check = ON")


def address_of(path: PurePath) -> str:
    """`mode=rw` never creates a file, and falls back to reading one that is write-protected."""
    uri = path.as_uri()
    # SQLite refuses a host in a URI, so a Windows network share goes in the path.
    return (uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)) + "?mode=rw"


def connect(path: Path | None) -> sqlite3.Connection:
    connection = sqlite3.connect(
        "file::memory:" if path is None else address_of(path.resolve()),
        uri=True,
        isolation_level=None,
        timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
        check_same_thread=False,
    )
    try:
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return connection


def commit(connection: sqlite3.Connection) -> None:
    try:
        connection.commit()
    except sqlite3.OperationalError as error:
        # The folder is synced last, when the change is already made: a refusal would then be untrue.
        if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_DIR_FSYNC:
            raise
        connection.rollback()


def copy_database(source: sqlite3.Connection, path: Path) -> None:
    """Copy to a new file. `source` must not be in the middle of a write."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        # Python would otherwise try again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Refusal("file-busy", file=str(path))

    with file_faults(str(path)):
        if os.path.lexists(path):
            raise Refusal("file-exists", file=str(path))
        # SQLite would roll another file's journal into the new one.
        if os.path.lexists(journal := f"{path}-journal"):
            raise Refusal("file-exists", file=journal)
        with _draft_beside(path) as draft:
            with closing(connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy, progress=give_up_if_locked)
            _take_name(draft, path)


def replace_file(path: Path, data: bytes) -> None:
    """If this fails, what the file held before is still there."""
    with file_faults(str(path)):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device, which must stay one
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise Refusal("read-only", file=str(path))
        with _draft_beside(target) as draft:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            try:
                draft.replace(target)
            except PermissionError:
                # Both the file and its folder can be written: Windows refuses since a program has it open.
                raise Refusal("file-held", file=str(path)) from None


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.parent / f".chevet-{secrets.token_hex(6)}.tmp"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
    # Windows cannot open a folder, nor can every file system sync one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _take_name(draft: Path, path: Path) -> None:
    """Unlike a rename, a link fails if the name has been taken meanwhile."""
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        raise
    except (OSError, NotImplementedError):
        # A memory stick has no links, nor has a browser: reserve the name, then fill it.
        path.touch(exist_ok=False)
        try:
            draft.replace(path)
        except OSError:
            path.unlink()
            raise
