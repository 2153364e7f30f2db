"""From format 2 to 3. The conversions work on plain JSON, so that they outlive the classes of the day."""

import sqlite3
from typing import Any

import msgspec

from chevet.storage import old_effects, old_journeys, tables
from chevet.storage.journal import pack, unpack

Json = dict[str, Any]


def _rename_cue_flag(command: Json) -> None:
    if command["verb"] == "cue" and "among_several" in command:
        command["follows_a_die"] = command.pop("among_several")


def is_done(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'receipts'").fetchone())


def migrate(connection: sqlite3.Connection) -> None:
    for statement in tables.KEYWORDS:
        connection.execute(statement)
    connection.execute("INSERT OR REPLACE INTO keywords SELECT number, piece, NULL FROM events")
    old_journeys.migrate(connection)
    game, definitions = (
        tables.read_status(connection).game,
        dict(tables.read_values(connection, "definitions")),
    )
    characters, known = old_effects.Converter(game, definitions), set(definitions)

    def convert(value: Any) -> None:
        """Every command and character that `value` is or holds, innermost first."""
        for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            convert(item)
        if isinstance(value, dict) and isinstance(value.get("verb"), str):
            _rename_cue_flag(value)
            old_journeys.convert_command(value)
        elif (
            isinstance(value, dict) and isinstance(value.get("id"), str) and {"sheet", "body"} <= value.keys()
        ):
            old_journeys.convert_character(value)
            characters.convert(value)

    parts = {key: msgspec.json.decode(value) for key, value in tables.read_values(connection, "parts")}
    convert(list(parts.values()))
    tables.write_values(connection, "parts", {key: msgspec.json.encode(part) for key, part in parts.items()})
    for (number,) in connection.execute("SELECT number FROM journal").fetchall():
        row = connection.execute("SELECT heading, other_side FROM journal WHERE number = ?", (number,))
        stored_heading, stored_side = row.fetchone()
        heading, side = unpack(stored_heading, list[Any]), unpack(stored_side, dict[str, list[Any]])
        convert([heading, *side.values()])
        connection.execute(
            "UPDATE journal SET heading = ?, other_side = ? WHERE number = ?",
            (pack(heading), pack(side), number),
        )
    tables.write_values(
        connection, "definitions", {key: definitions[key] for key in definitions.keys() - known}
    )
    connection.execute("DELETE FROM summaries")
    connection.execute(tables.RECEIPTS)
