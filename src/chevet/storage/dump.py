"""The campaign file's rows as JSON, and back. Old dumps go through the file's own migrations."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from chevet.core.refusal import Refusal
from chevet.games import MODULES
from chevet.storage import disk, schema
from chevet.storage.file import CampaignFile, Side, pack

Count = Annotated[int, Meta(ge=0, le=2**62)]
MOST_COMMANDS = 200_000
MOST_VALUES_AT_ONCE = 3_000_000


class TooLarge(Exception):
    """The history is too long, or the state or one command too large, to be read back."""


class _Version(Struct):
    """What every version of the format begins with."""

    format: Literal["chevet-campaign"]
    version: Annotated[int, Meta(ge=1, le=2**31 - 1)]


class _Dump(_Version, forbid_unknown_fields=True):
    game: str
    seed: str  # as text, since many JSON tools round large numbers
    head: Count
    checksum: str
    parts: Raw
    definitions: Raw
    journal: list[Raw]


class _Row(Struct, forbid_unknown_fields=True):
    command: Any
    began: Count
    ended: Count
    events: Any
    rolled: Any
    other_side: Any


def write_dump(file: CampaignFile) -> bytes:
    """Within `file.reading()`. The state is indented, and the journal has one command a line."""
    query = file.connection.execute
    parts, definitions = (
        Raw(
            msgspec.json.encode(
                {key: Raw(value) for key, value in query(f"SELECT * FROM {table} ORDER BY 1")}
            )
        )
        for table in ("parts", "definitions")
    )
    rows = query("SELECT command, began, ended, events, rolled, other_side FROM journal ORDER BY number")
    journal = [
        Raw(msgspec.json.encode(_Row(_unpacked(command), began, ended, *map(_unpacked, rest))))
        for command, began, ended, *rest in rows
    ]
    version = schema.current_version()
    dump = _Dump(
        "chevet-campaign", version, file.game.id, str(file.seed), file.head, "", parts, definitions, []
    )
    dump.checksum = _checksum(dump, journal)
    opening = msgspec.json.format(msgspec.json.encode(dump)).rpartition(b"]")[0]
    lines = b",".join(b"\n    " + msgspec.json.format(row, indent=0) for row in journal)
    return opening + lines + b"\n  ]\n}\n"


def _unpacked(stored: bytes) -> Raw:
    return Raw(zlib.decompress(stored))


def count_values(text: bytes) -> int:
    """At most: memory goes by the number of values, not of bytes."""
    return sum(map(text.count, (b",", b"[", b"{")))


def _checksum(dump: _Dump, journal: list[Raw]) -> str:
    """Of the values alone: indenting the file again, or sorting its keys, does not change it."""
    if len(journal) > MOST_COMMANDS:
        raise TooLarge
    digest = hashlib.sha256(msgspec.json.encode([dump.version, dump.game, dump.seed, dump.head]))
    for piece in (dump.parts, dump.definitions, *journal):
        if len(piece) > MOST_VALUES_AT_ONCE and count_values(bytes(piece)) > MOST_VALUES_AT_ONCE:
            raise TooLarge
        digest.update(msgspec.json.encode(msgspec.json.decode(piece), order="sorted"))
    return digest.hexdigest()


def load_dump(text: bytes, name: str) -> CampaignFile:
    """A campaign in memory, at the present version. Its values are still to be checked."""
    version = msgspec.json.decode(text, type=_Version).version
    if version > schema.current_version():
        raise Refusal("newer-file", file=name, version=version, known=schema.current_version())
    dump = msgspec.json.decode(text, type=_Dump)
    if dump.game not in MODULES:
        raise Refusal("unknown-game-file", file=name, word=dump.game)
    if dump.checksum != _checksum(dump, dump.journal):
        raise Refusal("archive-edited", file=name)
    connection = disk.connect(None)
    try:
        _fill(connection, dump)
        schema.migrate(connection, name)
        connection.commit()
        return CampaignFile(connection, None, dump.game, int(dump.seed))
    except BaseException:
        connection.close()
        raise


def _fill(connection: sqlite3.Connection, dump: _Dump) -> None:
    # A migration that changes the tables themselves must also give this function the older ones.
    schema.create_tables(connection)
    connection.execute(f"PRAGMA user_version = {dump.version}")
    connection.execute("BEGIN")
    connection.execute("INSERT INTO campaign VALUES (?, ?, ?, 0)", (dump.game, dump.seed, dump.head))
    for table, piece in (("parts", dump.parts), ("definitions", dump.definitions)):
        values = msgspec.json.decode(piece, type=dict[str, Any])
        pairs = ((key, msgspec.json.encode(value)) for key, value in values.items())
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", pairs)
    for number, line in enumerate(dump.journal, 1):
        row = msgspec.json.decode(line, type=_Row)
        stored = (
            pack(row.command),
            row.began,
            row.ended,
            *map(pack, (row.events, row.rolled, row.other_side)),
        )
        connection.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)", (number, *stored))


def stored_definitions(file: CampaignFile) -> Iterator[Any]:
    return (
        msgspec.json.decode(value) for [value] in file.connection.execute("SELECT value FROM definitions")
    )


def journal_row(file: CampaignFile, number: int) -> tuple[bytes, bytes, Side]:
    """A command's events and dice as JSON, and the parts on its other side."""
    row = file.connection.execute(
        "SELECT events, rolled, other_side FROM journal WHERE number = ?", (number,)
    )
    events, rolled, side = map(zlib.decompress, row.fetchone())
    return events, rolled, msgspec.json.decode(side, type=Side)
