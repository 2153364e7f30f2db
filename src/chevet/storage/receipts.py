"""The last requests that changed a campaign, so that one sent again after a restart is not done twice."""

import sqlite3
from typing import Any, TypeVar

from chevet.core.refusal import Refusal
from chevet.storage.journal import pack, unpack

V = TypeVar("V")
MOST = 200


def find(connection: sqlite3.Connection, key: bytes, digest: bytes, kind: type[V]) -> V | None:
    """The answer that this request got, if it was done."""
    row = connection.execute("SELECT digest, answer FROM receipts WHERE key = ?", (key,)).fetchone()
    if row and row[0] != digest:
        raise Refusal("key-reused")
    return unpack(row[1], kind) if row else None


def keep(connection: sqlite3.Connection, key: bytes, digest: bytes, answer: Any) -> None:
    """In the transaction of the change itself."""
    number = connection.execute(
        "INSERT INTO receipts VALUES (?, ?, ?)", (key, digest, pack(answer))
    ).lastrowid
    connection.execute("DELETE FROM receipts WHERE rowid <= ? - ?", (number, MOST))
