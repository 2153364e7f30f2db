"""The OpenAPI document of the public routes."""

from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec

from chevet.games import MODULES, load_game

_STRING, _INTEGER, _BOOLEAN = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
_STRINGS = {"type": "array", "items": _STRING}
_STRING_OR_NULL = {"type": ["string", "null"]}


def _ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


def _object(required: dict[str, Any], optional: dict[str, Any] | None = None) -> dict[str, Any]:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _parameter(name: str, place: str, description: str, schema: dict[str, Any] = _STRING) -> dict[str, Any]:
    return {
        "name": name,
        "in": place,
        "required": place == "path",
        "description": description,
        "schema": schema,
    }


def _responses(description: str, schema: dict[str, Any], media: str = "application/json") -> dict[str, Any]:
    refused = {"application/json": {"schema": _ref("Refusal")}}
    return {
        "200": {"description": description, "content": {media: {"schema": schema}}},
        "4XX": {"description": "Refused: nothing changed.", "content": refused},
    }


def _commands() -> dict[str, Any]:
    schemas: dict[str, Any] = {}
    for game in MODULES:
        commands, parts = msgspec.json.schema_components(
            [verb.command for verb in load_game(game).verbs],
            ref_template=f"#/components/schemas/{game}.{{name}}",
        )
        schemas |= {f"{game}.{name}": part for name, part in parts.items()}
        schemas[f"{game}.Batch"]["properties"]["commands"]["items"] = _ref(game)
        schemas[game] = {"description": f"A typed command of {game}.", "oneOf": list(commands)}
    return schemas


def _shapes() -> dict[str, Any]:
    character = _object(
        {"npc": _BOOLEAN, "down": _BOOLEAN, "dead": _BOOLEAN, "conditions": _STRINGS, "hazards": _STRINGS},
        {"pv": _INTEGER, "pv_max": _INTEGER, "afflictions": _STRINGS, "damage_modifier": _INTEGER}
        | {
            "absorbs": _INTEGER,
            "fields": {"type": "object", "additionalProperties": {"oneOf": [_INTEGER, _STRING]}},
            "maxima": {"type": "object", "additionalProperties": _INTEGER},
        },
    )
    question = _object({"who": _STRING_OR_NULL, "dice": _STRING})
    state = {
        "game": {"enum": list(MODULES)},
        "elapsed": _INTEGER,
        "turn": _STRING_OR_NULL,
        "order": _STRINGS,
        "question": {"oneOf": [question, {"type": "null"}]},
        "characters": {"type": "object", "additionalProperties": character},
    }
    outcome = {"result": {"type": "object"}, "story": _STRINGS, "moved": _STRING_OR_NULL}
    return {
        "Line": _object({"line": _STRING}) | {"additionalProperties": False},
        "State": _object(state, {"dice_left": _INTEGER}),
        "Outcome": _object(outcome, {"revision": _INTEGER}),
        "Journal": _object({"story": _STRINGS, "has_older": _BOOLEAN}),
        "Refusal": _object({"code": _STRING, "message": _STRING}),
    }


@cache
def openapi() -> dict[str, Any]:
    common = [
        _parameter("name", "path", "The campaign file's stem."),
        _parameter("lang", "query", "The language of sentences and messages.", {"enum": ["fr", "en"]}),
    ]
    order = {"anyOf": [_ref("Line"), *map(_ref, MODULES)]}
    state = {"operationId": "readState", "responses": _responses("What this token may know.", _ref("State"))}
    events = {
        "operationId": "followState",
        "responses": _responses("The state, now and each time it changes.", _STRING, "text/event-stream"),
    }
    journal = {
        "operationId": "readJournal",
        "parameters": [
            _parameter("who", "query", "Only the lines about this character."),
            _parameter("search", "query", "Only the lines that hold all these words."),
            _parameter("last", "query", "How many lines, counted from the newest.", _INTEGER),
        ],
        "responses": _responses("What this token may read, oldest first.", _ref("Journal")),
    }
    commands = {
        "operationId": "runCommand",
        "parameters": [
            _parameter("Idempotency-Key", "header", "A request repeated with the same key is done once."),
            _parameter("If-Match", "header", "Refuse a change unless the campaign is at this revision."),
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": order}}},
        "responses": _responses("Done and saved.", _ref("Outcome")),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Chevet", "version": version("chevet")},
        "security": [{"token": []}],
        "paths": {
            "/api/campaigns/{name}/state": {"parameters": common, "get": state},
            "/api/campaigns/{name}/events": {"parameters": common, "get": events},
            "/api/campaigns/{name}/journal": {"parameters": common, "get": journal},
            "/api/campaigns/{name}/commands": {"parameters": common, "post": commands},
        },
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": _shapes() | _commands(),
        },
    }
