"""From format 1 to 2: characters get an id, Fatigue moves to the body, and a round knows who has played."""

import sqlite3
import zlib
from typing import Any

import msgspec

_CHARACTER = "character:"
# Each name, with the number of the character who bears it at that point of the story.
Roster = dict[str, int]


def migrate(connection: sqlite3.Connection) -> None:
    [[head], [length]] = (
        connection.execute(query).fetchone()
        for query in ("SELECT head FROM campaign", "SELECT coalesce(max(number), 0) FROM journal")
    )
    [game] = connection.execute("SELECT game FROM campaign").fetchone()
    present = _WhoIsWho()
    for number in range(1, head + 1):
        for event in _read(connection, "events", number):
            present.follow(event)
    # A seat of format 1 holds a name, so whoever bears that name today takes it as his id.
    ids = {person: name for name, person in present.roster.items()}

    def id_of(person: int) -> str:
        return ids.get(person, f",{person}")

    story = _WhoIsWho()
    for number in range(1, length + 1):
        before, events = story.roster, _read(connection, "events", number)
        for event in events:
            if person := story.follow(event):
                event["subject"] = id_of(person)
        roster, side = before if number <= head else story.roster, _read(connection, "other_side", number)
        for key, value in side.items():
            if key.startswith(_CHARACTER) and value:
                _convert(value[0], id_of(roster[value[0]["name"]]))
            elif value:
                _convert_part(game, key, value[0])
        _convert_command(game, command := _read(connection, "command", number))
        packed = (zlib.compress(msgspec.json.encode(column), 3) for column in (events, side, command))
        connection.execute(
            "UPDATE journal SET events = ?, other_side = ?, command = ? WHERE number = ?",
            (*packed, number),
        )
    for key, value in connection.execute("SELECT key, value FROM parts").fetchall():
        part = msgspec.json.decode(value)
        if key.startswith(_CHARACTER):
            _convert(part, part["name"])
        else:
            _convert_part(game, key, part)
        connection.execute("UPDATE parts SET value = ? WHERE key = ?", (msgspec.json.encode(part), key))
    empty = {"agenda": b"[]", "teams": b"{}", "models": b"{}", "prepared": b"{}", "recent_effects": b"[]"}
    connection.executemany("INSERT INTO parts VALUES (?, ?)", empty.items())


class _WhoIsWho:
    """The roster, kept up to date while the story is read from its start."""

    def __init__(self) -> None:
        self.roster: Roster = {}
        self.count = 0

    def follow(self, event: dict[str, Any]) -> int | None:
        """The number of the event's subject. A roster that was handed out is never changed."""
        who, kind = event["who"], event["name"]
        if kind == "added":
            self.count += 1
            self.roster = self.roster | {who: self.count}
        elif kind == "renamed":
            self.roster = {
                who if name == event["params"]["old"] else name: n for name, n in self.roster.items()
            }
        person = self.roster.get(who)
        if kind == "dismissed":
            self.roster = {name: n for name, n in self.roster.items() if name != who}
        return person


def _read(connection: sqlite3.Connection, column: str, number: int) -> Any:
    [stored] = connection.execute(f"SELECT {column} FROM journal WHERE number = ?", (number,)).fetchone()
    return msgspec.json.decode(zlib.decompress(stored))


def _convert(character: dict[str, Any], id: str) -> None:
    character["id"] = id
    if "fatigue" in character["sheet"]:
        character["body"]["fatigue"] = character["sheet"].pop("fatigue")
    for effect in character.get("effects", ()):
        if effect["type"] == "exposure" and "fatigue" in effect:
            character["body"]["from_weather"] = effect.pop("fatigue")


def _convert_part(game: str, key: str, part: Any) -> None:
    if key == "table" and (fight := part.get("combat")):
        fight["played"] = fight["order"][: fight["order"].index(fight["turn"]) + 1]
    if key == "pending" and part:
        for command, _ in part["tasks"]:
            _convert_command(game, command)


def _convert_command(game: str, command: dict[str, Any]) -> None:
    """Guerre Astrale's typed `apply` took three options of Brigandyne's, to no effect."""
    if game == "guerre-astrale" and command["verb"] == "apply":
        for option in ("strangler", "naked", "zone"):
            command.pop(option, None)
    for part in command["commands"] if command["verb"] == "batch" else ():
        _convert_command(game, part)
