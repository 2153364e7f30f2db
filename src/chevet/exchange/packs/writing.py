"""Writing a pack. People read it, so steps and texts stay on their lines."""

from collections.abc import Iterable
from typing import Any

import tomlkit

from chevet.effects.definition import Definition
from chevet.exchange.packs.reading import table_of

FIRST_LINE = "# Chevet pack\n"
_WIDTH = 100
_SECTIONS = ("phases", "triggers")


def write_pack(game: str, definitions: Iterable[Definition]) -> str:
    """Naming the game makes a campaign of another refuse the pack rather than misread its scores."""
    pack: dict[str, Any] = {"game": game}
    for definition in definitions:
        # Ids ignore case, so an entry can keep clear of the pack's own keys.
        pack["Game" if definition.id == "game" else definition.id] = _section(table_of(definition))
    return FIRST_LINE + tomlkit.dumps(pack)


def _section(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key: list(map(_section, value)) if key in _SECTIONS else _inline(value)
        for key, value in sorted(table.items(), key=lambda pair: pair[0] in ("steps", *_SECTIONS))
    }


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(array.as_string()) > _WIDTH)
    return value
