"""The actors of a Foundry VTT export. What an actor's values mean is for the game's importer to say."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from chevet.core import limits
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.games.importing import Draft, Found, Node, Remark, importer_of, listed

MOST_OBJECTS = 200_000
_OPENING = re.compile(r"\s*+(?://.*+\s*+)*+(?:\[\s*+)*+[{]|\s*+\[\s*+\[\s*+\[")
_SPACE = re.compile(r"\s*")


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_actors(game: Game, text: str) -> Found:
    found, folders = Found(), []
    for record in _records(text):
        if _is_folder(record):
            folders.append(record["name"].text())
        elif len(found.drafts) < limits.CHARACTERS:
            found.drafts.append(_read_actor(game, record))
        else:
            raise Refusal("too-many-characters", limit=limits.CHARACTERS)
    for name, value in (pair for draft in found.drafts for pair in draft.extras.items()):
        if value != "0":  # as on any sheet where it was never filled in
            found.strangers.setdefault(name, []).append(value)
    if folders:
        found.remarks.append(Remark("ignored", "folders", {"items": listed(folders)}))
    return found


def _read_actor(game: Game, record: Node) -> Draft:
    name, read = record["name"].text(), importer_of(game).read_actor
    if not isinstance(record.own_data().value, dict):
        raise Refusal("not-an-actor")
    if not name:
        raise record["name"].wrong()
    if read is None:
        raise Refusal("actor-of-other-game", game=f"game.{game.id}")
    try:
        draft = read(game, record)
    except Refusal as problem:
        raise _in_actor(name, problem) from None
    draft.locate = partial(_in_actor, name)
    return draft


def _in_actor(name: str, problem: Refusal) -> Refusal:
    return Refusal("in-actor", who=name, problem=problem)


def _is_folder(record: Node) -> bool:
    is_typed_so = record["type"].text() == "Actor" and record.own_data().value is None
    return is_typed_so or record["_key"].text().startswith("!folders!")


def _records(text: str) -> list[Node]:
    """One record, a list of them, an adventure's, or the lines of an old pack."""
    values = list(_values(text))
    if len(values) > 1:
        values = _latest(values)
    elif isinstance(values[0], list):
        values = values[0]
    elif isinstance(values[0], dict) and isinstance(values[0].get("actors"), list):
        values = values[0]["actors"]
    if not all(isinstance(value, dict) for value in values):
        raise Refusal("not-an-actor")
    return [Node(value) for value in values]


def _latest(lines: list[Any]) -> list[Any]:
    """An old pack only ever grows: a later line with the same id replaces a record, or deletes it."""
    records = {
        (Node(line)["_id"].text() if isinstance(line, dict) else "") or number: line
        for number, line in enumerate(lines)
    }
    return [line for line in records.values() if not (isinstance(line, dict) and line.get("$$deleted"))]


def _values(text: str) -> Iterator[Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if table.setdefault(key, value) is not value:
                raise Refusal("given-twice", name=key)
        return table

    if text.count("{") + text.count("[") > MOST_OBJECTS:
        raise Refusal("too-deep")
    decoder = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=str, parse_float=str)
    # A web page or a chat indents with no-break spaces.
    text, end = text.replace("\xa0", " "), 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            if end and text[space.end()] != "{":
                raise json.JSONDecodeError("", text, space.end())
            value, end = decoder.raw_decode(text, space.end())
            yield value
    except json.JSONDecodeError as error:
        raise Refusal("bad-json", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Refusal("too-deep") from None
