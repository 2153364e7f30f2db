"""From format 2 to 3. The conversions work on plain JSON, so that they outlive the classes of the day."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from chevet.storage import old_journeys, tables
from chevet.storage.journal import pack, unpack

Json = dict[str, Any]


def _rename_cue_flag(game: str, command: Json) -> None:
    if command["verb"] == "cue" and "among_several" in command:
        command["follows_a_die"] = command.pop("among_several")


# Each takes the game's id and changes its value in place. A part also comes with its key, such as `table`.
_PART_CONVERSIONS: Sequence[Callable[[str, str, Any], None]] = ()
# A character is converted wherever he is stored, a paused command's own copies included.
_CHARACTER_CONVERSIONS: Sequence[Callable[[str, Json], None]] = (old_journeys.convert_character,)
# So is a command: in the journal, the agenda, a scene, a paused command, or within another command.
_COMMAND_CONVERSIONS: Sequence[Callable[[str, Json], None]] = (_rename_cue_flag, old_journeys.convert_command)


def migrate(connection: sqlite3.Connection) -> None:
    old_journeys.migrate(connection)
    game = tables.read_status(connection).game
    parts = {key: msgspec.json.decode(value) for key, value in tables.read_values(connection, "parts")}
    for key, part in parts.items():
        _convert_part(game, key, part)
    tables.write_values(connection, "parts", {key: msgspec.json.encode(part) for key, part in parts.items()})
    for (number,) in connection.execute("SELECT number FROM journal").fetchall():
        row = connection.execute("SELECT heading, other_side FROM journal WHERE number = ?", (number,))
        stored_heading, stored_side = row.fetchone()
        heading, side = unpack(stored_heading, list[Any]), unpack(stored_side, dict[str, list[Any]])
        _convert_within(game, heading)
        for key, value in side.items():
            for part in value:
                _convert_part(game, key, part)
        connection.execute(
            "UPDATE journal SET heading = ?, other_side = ? WHERE number = ?",
            (pack(heading), pack(side), number),
        )
    connection.execute("DELETE FROM summaries")
    connection.execute(tables.RECEIPTS)


def _convert_part(game: str, key: str, part: Any) -> None:
    _convert_within(game, part)
    for convert in _PART_CONVERSIONS:
        convert(game, key, part)


def _convert_within(game: str, value: Any) -> None:
    """Every command and character that `value` is or holds, innermost first."""
    if isinstance(value, list):
        for item in value:
            _convert_within(game, item)
    elif isinstance(value, dict):
        for item in value.values():
            _convert_within(game, item)
        if isinstance(value.get("verb"), str):
            for convert in _COMMAND_CONVERSIONS:
                convert(game, value)
        elif isinstance(value.get("id"), str) and "sheet" in value and "body" in value:
            for convert in _CHARACTER_CONVERSIONS:
                convert(game, value)
