"""Checking a typed command's shape and bounds, wherever it came from."""

from collections.abc import Mapping
from typing import Any

import msgspec

from chevet.core import limits
from chevet.core.model.commands import Command
from chevet.core.model.syntax import Param
from chevet.core.notation.text import is_printable, pick
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game

MOST_PARTS = 20
_LONG_KINDS = ("rest", "text", "texts", "who", "names", "commands")


def convert_typed(game: Game, given: Command | Mapping[str, Any]) -> Command:
    try:
        plain = msgspec.to_builtins(given)
        if not isinstance(plain, dict):
            raise TypeError("Expected `object`")
        verb = pick(str(plain.get("verb", "")), [(verb.name, verb) for verb in game.verbs], "verb")
        return msgspec.convert(plain | {"verb": verb.name}, verb.command)
    except (msgspec.ValidationError, TypeError, RecursionError, ValueError) as error:
        raise Refusal("bad-command", detail=str(error)) from None


def check_command(game: Game, command: Command) -> Command:
    for param in game.verb_of[type(command)].params:
        value = getattr(command, param.field)
        if param.kind == "rows":
            _check(param, tuple(value))
        elif (
            value is not None and value is not False and (param.kind != "commands" or isinstance(value, str))
        ):
            _check(param, value)
    return command


def _check(param: Param, value: Any) -> None:
    if isinstance(value, str):
        longest = limits.LINE_LENGTH if param.kind in _LONG_KINDS else limits.TEXT_LENGTH
        if len(value) > longest:
            raise Refusal("line-too-long", limit=longest)
        if not is_printable(" ".join(value.split()) if param.kind in ("rest", "commands") else value):
            raise Refusal("control-character")
    elif isinstance(value, int | float):
        bounded = param.kind in ("integer", "integers", "number")
        low, high = (param.low, param.high) if bounded else (-limits.AMOUNT, limits.AMOUNT)
        shown = max(-1e20, min(1e20, value)) if value == value else "NaN"
        if not low <= value <= high:
            raise Refusal("out-of-range", name=f"param.{param.field}", value=shown, low=low, high=high)
    elif isinstance(value, tuple | dict):
        most = MOST_PARTS if param.kind == "parts" else limits.LIST_LENGTH
        if len(value) > most or (param.kind == "parts" and not value):
            raise Refusal("list-length", limit=most)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(param, item)
    elif isinstance(value, msgspec.Struct):
        for item in msgspec.structs.astuple(value):
            _check(param, item)
