"""Journeys of format 2 were loose entries of the agenda, and timed moves on their travellers.

One is spread over several parts, so each step of the history is rebuilt whole and taken apart again.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any

import msgspec

from chevet.core.notation.clock import DAY, TURN, parse_seconds, time_of_day
from chevet.core.notation.text import fold
from chevet.storage import tables
from chevet.storage.journal import pack, unpack

Json = dict[str, Any]
_CHARACTER = "character:"
_MILD = 20


def migrate(connection: sqlite3.Connection) -> None:
    head = tables.read_status(connection).head
    [length] = connection.execute("SELECT count(*) FROM journal").fetchone()
    present = {key: msgspec.json.decode(value) for key, value in tables.read_values(connection, "parts")}
    _convert_steps(connection, present, range(head, 0, -1))
    _convert_steps(connection, present, range(head + 1, length + 1))
    changes = {key: msgspec.json.encode(part) for key, part in _changes(present).items()}
    tables.write_values(connection, "parts", changes)


def _convert_steps(connection: sqlite3.Connection, present: Json, numbers: Iterable[int]) -> None:
    """Convert the history step by step, going away from the present as undo or redo would."""
    parts, near = dict(present), _changes(present)
    for number in numbers:
        [stored] = connection.execute("SELECT other_side FROM journal WHERE number = ?", (number,)).fetchone()
        side = unpack(stored, dict[str, list[Any]])
        for key, value in side.items():
            if value:
                parts[key] = value[0]
            else:
                parts.pop(key, None)
        far = _changes(parts)
        if keys := [
            key for key in near | far if key in parts and (key in side or near.get(key) != far.get(key))
        ]:
            side |= {key: [far.get(key, parts[key])] for key in keys}
            connection.execute("UPDATE journal SET other_side = ? WHERE number = ?", (pack(side), number))
        near = far


def _changes(parts: Json) -> Json:
    """The parts of one state of the campaign that differ in format 3."""
    changes: Json = {}
    if _has_journeys(parts["agenda"]):
        characters = [parts[_CHARACTER + name] for name in parts["order"]]
        changes["agenda"], travellers = _convert(parts["now"], parts["agenda"], parts["teams"], characters)
        changes |= {_CHARACTER + character["name"]: character for character in travellers.values()}
    if pending := parts["pending"]:
        tasks = [task for task in pending["tasks"] if task[0]["verb"] != "end-leg"]
        copies = {key: _convert_copy(pending[key]) for key in ("shown", "restart") if pending.get(key)}
        changes["pending"] = pending | copies | {"tasks": tasks}
    return changes


def _has_journeys(agenda: list[Json]) -> bool:
    return any("lead" in entry for entry in agenda)


def _convert_copy(copy: Json) -> Json:
    """The table as a paused command keeps it."""
    table = copy["table"]
    if not _has_journeys(table.get("agenda", [])):
        return copy
    agenda, travellers = _convert(copy["now"], table["agenda"], table.get("teams", {}), copy["characters"])
    characters = [travellers.get(character["id"], character) for character in copy["characters"]]
    return copy | {"table": table | {"agenda": agenda}, "characters": characters}


def _convert(now: int, agenda: list[Json], teams: Json, characters: list[Json]) -> tuple[list[Json], Json]:
    """The agenda, and the travellers by id. Each journey is due at once, and then works out the rest."""
    entries, travellers = [entry for entry in agenda if "lead" not in entry], Json()
    for old in sorted((e for e in agenda if e.get("lead") == e["number"]), key=lambda e: e["number"]):
        plan, memory = dict(old["commands"][0]), old.get("memory", {})
        plan["who"], members = _members(plan["who"], memory, teams, characters)
        # One temperature used to hold day and night.
        if given := [plan[key] for key in ("day", "night") if key in plan]:
            plan["day"], plan["night"] = given[0], given[-1]
        walkers = [character for character in characters if character["id"] in memory]
        trip = {"who": [member["id"] for member in members]} | _trip(now, old, plan, walkers)
        kept = {key: old[key] for key in ("number", "period", "by_its_verb")}
        entries.append(kept | {"due": now, "commands": [plan], "trip": trip})
        travellers |= {member["id"]: _traveller(member, old, given) for member in members}
    return sorted(entries, key=lambda entry: (entry["due"], entry["number"])), travellers


def _members(
    who: list[str], memory: Json, teams: Json, characters: list[Json]
) -> tuple[list[str], list[Json]]:
    """The plan's WHO, and whom it names. Those of a dissolved team are the ones who last marched."""
    by_name = {character["name"]: character for character in characters}
    if len(who) == 1 and who[0] not in by_name:
        if fold(who[0]) in ("party", "groupe"):
            return ["party"], [c for c in characters if not (c.get("npc") or c.get("offstage"))]
        for team, names in teams.items():
            if fold(team) == fold(who[0]):
                return [team], [by_name[name] for name in names]
    named = [by_name[name] for name in who if name in by_name]
    return who, named or [character for character in characters if character["id"] in memory]


def _given(**fields: Any) -> Json:
    """A field is not stored while it has its default."""
    return {key: value for key, value in fields.items() if value}


def _leg(character: Json) -> Json | None:
    return next((effect for effect in character.get("effects", ()) if effect.get("of_journey")), None)


def _trip(now: int, old: Json, plan: Json, walkers: list[Json]) -> Json:
    memory, days = old.get("memory", {}), int(old.get("memory", {}).get(",days", 0))
    each = (walker["body"].get("travelled", 0) - memory[walker["id"]] for walker in walkers)
    done = max([memory.get(",done", 0), *each])
    trip = {"start": time_of_day(old["due"]), "leaves": old["due"], "since": now} | _given(
        done=done, days=days
    )
    if days:
        began = old["due"] - DAY
        hours_end = began + parse_seconds(plan.get("hours", "8h"))
        trip |= {"leaves": began, "hours_end": hours_end, "is_counted": True, "has_left": True}
    if legs := [leg for leg in map(_leg, walkers) if leg and "paused_at" not in leg]:
        pace, walked = legs[0]["party_pace"], legs[0].get("seconds", 0)
        log = {"began": now - walked, "done": done - legs[0].get("covered", 0), "spent": {"marching": walked}}
        trip |= {"doing": "marching", "log": log} | _given(speed=pace / TURN)
    return trip


def _traveller(character: Json, old: Json, weather: list[float]) -> Json:
    leg, effects = _leg(character), character.get("effects", [])
    # His count of haste was waiting for the end of that move.
    ended = [
        e["slot"] for e in effects if leg and (e is leg or (leg.get("is_haste") and e["type"] == "haste"))
    ]
    temperature = character["sheet"].get("temperature", _MILD)
    own = old.get("memory", {}).get(f",temperature,{character['id']}", _MILD) if weather else temperature
    traveller = {
        "type": "traveller",
        "id": "journey",
        "slot": effects[-1]["slot"] + 1 if effects else 1,
        "orders": {"number": old["number"], **_given(walking=bool(leg), has_weather=bool(weather))},
        "own_temperature": own,
        **_given(is_overruled=bool(weather) and temperature not in weather),
    }
    return character | {
        "effects": [*(effect for effect in effects if effect["slot"] not in ended), traveller],
        "timers": [timer for timer in character.get("timers", []) if timer[2] not in ended],
    }


def convert_character(character: Json) -> None:
    for effect in character.get("effects", ()):
        effect.pop("of_journey", None)
        if effect.pop("from_stock", False):
            effect["holder"] = "stock"


def convert_command(command: Json) -> None:
    """`halt` was the task that ends a move for all."""
    if command["verb"] == "halt":
        command["verb"] = "break-off"
