"""Turning what goes wrong with a file into a refusal that a GM can act on."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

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
        code = _SQLITE.get(extended) or _SQLITE.get(extended & 0xFF, "damaged-file")
        raise Refusal(code, file=name) from error
    except OSError as error:
        raise Refusal(_SYSTEM.get(error.errno or 0, "cannot-open"), file=name) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged bytes
        raise Refusal("damaged-file", file=name) from error


@contextmanager
def damaged_data(name: str) -> Iterator[None]:
    """Around the decoding of what was stored."""
    try:
        yield
    except (msgspec.DecodeError, zlib.error, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refusal("damaged-file", file=name) from error
