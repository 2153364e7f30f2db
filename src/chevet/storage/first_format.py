"""The tables of format 1, on which its migration works, and moving their rows to the present ones."""

import sqlite3
import zlib

from msgspec import Raw

from chevet.storage import journal, tables

STATEMENTS = (
    "CREATE TABLE campaign (game, seed, head, revision)",
    "CREATE TABLE parts (key PRIMARY KEY, value)",
    "CREATE TABLE definitions (digest PRIMARY KEY, value)",
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, command, began, ended, events, rolled, other_side)",
)


def insert_row(connection: sqlite3.Connection, number: int, row: journal.Row) -> None:
    # Not compressed, since such a row is only passing through.
    command, *rest = (
        zlib.compress(value, 0) for value in (row.command, row.events, row.rolled, row.other_side)
    )
    stored = number, command, row.began, row.ended, *rest
    connection.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)", stored)


def read_row(connection: sqlite3.Connection, table: str, number: int) -> journal.Row:
    _, command, began, ended, *rest = connection.execute(
        f"SELECT * FROM {table} WHERE number = ?", (number,)
    ).fetchone()
    command, events, rolled, other_side = (Raw(zlib.decompress(value)) for value in (command, *rest))
    return journal.Row(command, began, ended, events, rolled, other_side)


def move_to_present_tables(connection: sqlite3.Connection) -> None:
    game, seed, head, revision = connection.execute("SELECT * FROM campaign").fetchone()
    values = {table: dict(connection.execute(f"SELECT * FROM {table}")) for table in ("parts", "definitions")}
    connection.execute("ALTER TABLE journal RENAME TO first_journal")
    for table in ("campaign", *values):
        connection.execute(f"DROP TABLE {table}")
    tables.create(connection)
    tables.write_status(connection, game, seed, head, revision)
    for table, rows in values.items():
        tables.write_values(connection, table, rows)
    [length] = connection.execute("SELECT coalesce(max(number), 0) FROM first_journal").fetchone()
    for number in range(1, length + 1):
        row = read_row(connection, "first_journal", number)
        # Row by row, so that the file does not double in size.
        connection.execute("DELETE FROM first_journal WHERE number = ?", (number,))
        journal.insert_row(connection, number, row)
    connection.execute("DROP TABLE first_journal")
