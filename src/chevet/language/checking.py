"""Checking a typed command's shape and bounds, wherever it came from."""

from collections.abc import Mapping
from typing import Any

import msgspec

from chevet.core import limits
from chevet.core.model.commands import Batch, Command
from chevet.core.model.syntax import Param
from chevet.core.notation.text import is_printable, pick
from chevet.core.play.game import Game
from chevet.core.refusal import Refusal

MOST_PARTS = 20


def read_typed(game: Game[Any], given: Command | Mapping[str, Any], *, nested: bool = False) -> Command:
    """A command from its JSON form, or from a struct built in Python, whose constructor checks nothing."""
    try:
        plain = msgspec.to_builtins(given)
        if not isinstance(plain, dict):
            raise TypeError("Expected `object`")
        verb = pick(str(plain.get("verb", "")), [(verb.name, verb) for verb in game.verbs], "verb")
        command = msgspec.convert(plain | {"verb": verb.name}, verb.command)
    except (msgspec.ValidationError, TypeError, RecursionError, ValueError) as error:
        raise Refusal("bad-command", detail=str(error)) from None
    if nested and (isinstance(command, Batch) or not (verb.whole or verb.each)):
        raise Refusal("not-here", verb=verb.name)
    if isinstance(command, Batch):
        if not 0 < len(command.commands) <= limits.LIST_LENGTH:
            raise Refusal("list-length", limit=limits.LIST_LENGTH)
        return Batch(tuple(read_typed(game, part, nested=True) for part in command.commands))
    return check_command(game, command)


def check_command(game: Game[Any], command: Command) -> Command:
    for param in game.verb_of[type(command)].params:
        _check(param, getattr(command, param.field))
    return command


def _check(param: Param, value: Any) -> None:
    if isinstance(value, str):
        longest = limits.LINE_LENGTH if param.kind in ("rest", "text", "who", "names") else limits.TEXT_LENGTH
        if len(value) > longest:
            raise Refusal("line-too-long", limit=longest)
        if not is_printable(" ".join(value.split()) if param.kind == "rest" else value):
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
