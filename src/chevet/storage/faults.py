"""Turning what goes wrong with a file into a refusal that a GM can act on."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from chevet.core.refusal import Refusal

_SQLITE = {
    sqlite3.SQLITE_BUSY: "file-busy",
    sqlite3.SQLITE_LOCKED: "file-busy",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: "file-moved",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_IOERR: "disk-error",
    sqlite3.SQLITE_CANTOPEN: "cannot-open",
    sqlite3.SQLITE_CORRUPT: "damaged-file",
    sqlite3.SQLITE_NOTADB: "not-a-campaign",
}
_SYSTEM = {
    errno.EEXIST: "file-exists",
    errno.ENOENT: "no-folder",
    errno.ENOTDIR: "no-folder",
    errno.EACCES: "read-only",
    errno.EPERM: "read-only",
    errno.EROFS: "read-only",
    errno.ENOSPC: "disk-full",
    errno.EDQUOT: "disk-full",
    errno.EFBIG: "disk-full",
}


@contextmanager
def file_faults(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if isinstance(error, sqlite3.ProgrammingError):
            raise
        # The low byte of an extended result code is its primary code.
        extended = getattr(error, "sqlite_errorcode", 0)
        code = _SQLITE.get(extended) or _SQLITE.get(extended & 0xFF)
        raise (Refusal(code, file=name) if code else not_understood(name, error)) from error
    except OSError as error:
        raise Refusal(_SYSTEM.get(error.errno or 0, "cannot-open"), file=name) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged bytes
        raise Refusal("damaged-file", file=name) from error


class Damaged(Exception):
    """A check has shown that the data is not what Chevet wrote."""


def require(holds: object) -> None:
    if not holds:
        raise Damaged


@contextmanager
def damaged_data(name: str) -> Iterator[None]:
    """Around the decoding of what was stored. Only a failed check or checksum blames the file."""
    try:
        yield
    except (Damaged, zlib.error, UnicodeDecodeError) as error:
        raise Refusal("damaged-file", file=name) from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise not_understood(name, error) from error


def not_understood(name: str, error: Exception) -> Refusal:
    """Nothing shows the file to be damaged, so the fault may well be Chevet's."""
    return Refusal("not-understood", file=name, detail=f"{type(error).__name__}: {error}"[:200])
