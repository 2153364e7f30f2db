"""Writing a pack. People read it, so steps and texts stay on their lines."""

from typing import Any

import tomlkit

from chevet.core.model.state import Table
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.effects.model.reading import table_of
from chevet.exchange.packs.own_fields import field_table
from chevet.exchange.packs.preparation import model_table, scene_table

FIRST_LINE = "# Chevet pack\n"
_WIDTH = 100
_SECTIONS = ("phases", "triggers")


def write_pack(game: Game, table: Table, language: str) -> str:
    if not (table.homebrew or table.models or table.prepared or table.supplies or table.fields):
        raise Refusal("nothing-to-pack")
    # Naming the game makes a campaign of another refuse the pack rather than misread its scores.
    pack: dict[str, Any] = {"game": game.id}
    for entry in table.homebrew:
        # Ids ignore case, so an entry can keep clear of the pack's own keys.
        id = entry.value.id
        pack[id.title() if id in ("game", "model", "scene", "supply", "field") else id] = _section(
            table_of(entry.value)
        )
    if table.fields:
        pack["field"] = [_section(field_table(field)) for field in table.fields]
    if table.supplies:
        pack["supply"] = [{"name": need.name, "lack": need.lack or "none"} for need in table.supplies]
    if table.models:
        pack["model"] = [_section(model_table(game, table, name, language)) for name in table.models]
    if table.prepared:
        pack["scene"] = [_section(scene_table(game, *scene, language)) for scene in table.prepared.items()]
    return FIRST_LINE + tomlkit.dumps(pack)


def _section(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key: list(map(_section, value)) if key in _SECTIONS else _inline(value)
        for key, value in table.items()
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
