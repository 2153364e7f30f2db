"""The campaign file's rows as JSON, and back. Old dumps go through the file's own migrations."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from chevet.core.refusal import Refusal
from chevet.games import MODULES
from chevet.storage import disk, first_format, journal, schema, tables, to_version_2
from chevet.storage.file import CampaignFile
from chevet.storage.journal import Count, Row

MOST_COMMANDS = 200_000
MOST_VALUES_AT_ONCE = 3_000_000


class TooLarge(Exception):
    """The history is too long, or the state or one command too large, to be read back."""


class Contents(Struct, frozen=True):
    """All that a campaign holds, as JSON that is still to be decoded."""

    version: int
    game: str
    seed: int
    head: int
    parts: dict[str, Raw]
    definitions: dict[str, Raw]
    length: int
    row: Callable[[int], Row]

    def rows(self) -> Iterator[Row]:
        return map(self.row, range(1, self.length + 1))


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


def contents_of(file: CampaignFile) -> Contents:
    """To be used within `file.reading()`."""
    parts, definitions = (
        {key: Raw(value) for key, value in sorted(tables.read_values(file.connection, table))}
        for table in ("parts", "definitions")
    )
    about = schema.current_version(), file.game.id, file.seed, file.head
    return Contents(*about, parts, definitions, file.length(), file.row)


def file_of(contents: Contents) -> CampaignFile:
    """Build the campaign file in memory."""
    connection = disk.connect(None)
    with connection:
        _fill(connection, contents)
    return CampaignFile(connection, None)


def write_dump(contents: Contents) -> bytes:
    """The state is indented, and the journal has one command a line."""
    parts, definitions, *rows = (
        Raw(msgspec.json.encode(piece)) for piece in (contents.parts, contents.definitions, *contents.rows())
    )
    about = contents.version, contents.game, str(contents.seed), contents.head
    dump = _Dump("chevet-campaign", *about, "", parts, definitions, [])
    dump.checksum = _checksum(dump, rows)
    opening = msgspec.json.format(msgspec.json.encode(dump)).rpartition(b"]")[0]
    lines = b",".join(b"\n    " + msgspec.json.format(row, indent=0) for row in rows)
    return opening + lines + b"\n  ]\n}\n"


def read_dump(text: bytes, name: str) -> Contents:
    """It may be of an older format, and its values are still to be checked."""
    version = msgspec.json.decode(text, type=_Version).version
    if version > schema.current_version():
        raise Refusal("newer-file", file=name, version=version, known=schema.current_version())
    dump = msgspec.json.decode(text, type=_Dump)
    if dump.game not in MODULES:
        raise Refusal("unknown-game-file", file=name, word=dump.game)
    if dump.checksum != _checksum(dump, dump.journal):
        raise Refusal("archive-edited", file=name)
    parts, definitions = (
        msgspec.json.decode(_compact(piece), type=dict[str, Raw]) for piece in (dump.parts, dump.definitions)
    )

    def row(number: int) -> Row:
        return msgspec.json.decode(_compact(dump.journal[number - 1]), type=Row)

    return Contents(version, dump.game, int(dump.seed), dump.head, parts, definitions, len(dump.journal), row)


def count_values(text: bytes) -> int:
    """An upper bound on its JSON values. Memory use follows their number, not the size in bytes."""
    return sum(map(text.count, (b",", b"[", b"{")))


def _compact(piece: Raw) -> bytes:
    return msgspec.json.format(piece, indent=-1)


def _checksum(dump: _Dump, rows: list[Raw]) -> str:
    """Of the values alone: indenting the file again, or sorting its keys, does not change it."""
    if len(rows) > MOST_COMMANDS:
        raise TooLarge
    digest = hashlib.sha256(msgspec.json.encode([dump.version, dump.game, dump.seed, dump.head]))
    for piece in (dump.parts, dump.definitions, *rows):
        if len(piece) > MOST_VALUES_AT_ONCE and count_values(bytes(piece)) > MOST_VALUES_AT_ONCE:
            raise TooLarge
        digest.update(msgspec.json.encode(msgspec.json.decode(piece), order="sorted"))
    return digest.hexdigest()


def upgraded(contents: Contents, name: str) -> Contents:
    if contents.version == schema.current_version():
        return contents
    with closing(disk.connect(None)) as connection:
        if contents.version == 1:
            return upgraded(_from_first_format(connection, contents), name)
        _fill(connection, contents)
        schema.migrate(connection, name)
        connection.commit()
        migrated = contents_of(CampaignFile(connection, None))
        rows = list(migrated.rows())
    return replace(migrated, row=lambda number: rows[number - 1])


def _fill(connection: sqlite3.Connection, contents: Contents) -> None:
    connection.execute("BEGIN")
    schema.set_version(connection, contents.version)
    tables.create(connection)
    tables.write_status(connection, contents.game, str(contents.seed), contents.head, 0)
    tables.write_values(connection, "parts", contents.parts)
    tables.write_values(connection, "definitions", contents.definitions)
    for number, row in enumerate(contents.rows(), 1):
        journal.insert_row(connection, number, row)


def _from_first_format(connection: sqlite3.Connection, contents: Contents) -> Contents:
    connection.execute("BEGIN")
    for statement in first_format.STATEMENTS:
        connection.execute(statement)
    about = contents.game, str(contents.seed), contents.head
    connection.execute("INSERT INTO campaign VALUES (?, ?, ?, 0)", about)
    for table, values in (("parts", contents.parts), ("definitions", contents.definitions)):
        pairs = ((key, bytes(value)) for key, value in values.items())
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", pairs)
    for number, row in enumerate(contents.rows(), 1):
        first_format.insert_row(connection, number, row)
    to_version_2.migrate(connection)
    parts, definitions = (
        {key: Raw(value) for key, value in connection.execute(f"SELECT * FROM {table}").fetchall()}
        for table in ("parts", "definitions")
    )
    rows = [first_format.read_row(connection, "journal", n) for n in range(1, contents.length + 1)]
    return replace(contents, version=2, parts=parts, definitions=definitions, row=lambda n: rows[n - 1])
