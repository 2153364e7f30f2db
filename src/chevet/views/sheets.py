"""A character's whole sheet, for the screen and for paper."""

from collections.abc import Iterator

from msgspec import Struct

from chevet.core.model.sheet import NUMBERS, Field, Gauge
from chevet.core.model.state import Character, World
from chevet.core.seam.rules import Rules
from chevet.core.verbs.fields import field_values, write_field
from chevet.effects.model.definition import LISTS
from chevet.effects.play.standing import number
from chevet.effects.ruleset import Ruleset
from chevet.views.board import Card, Coming, portrait
from chevet.views.viewer import GM, Viewer, world_seen
from chevet.wording.words import Words

# His card already says these.
_ON_THE_CARD = (*LISTS, "venom")


class Cell(Struct, frozen=True):
    """`value` counts his effects. `base` is what the sheet says without them, where that differs."""

    id: str
    label: str
    value: str
    base: str = ""
    is_number: bool = False
    is_text: bool = False
    secret: bool = False


class Block(Struct, frozen=True):
    title: str
    cells: list[Cell]


class WholeSheet(Struct, frozen=True):
    card: Card
    blocks: list[Block]
    coming: list[Coming]


def whole_sheet(game: Ruleset, world: World, words: Words, viewer: Viewer, name: str) -> WholeSheet:
    """For the GM, or for this character's own player."""
    world = world_seen(world, viewer)
    character, rules = next(one for one in world.characters if one.name == name), game.rules(world.table)
    blocks: dict[str, list[Cell]] = {"gauges": [], "skills": [], "own": [], "other": []}
    for block, cell in _cells(rules, character, words, viewer):
        blocks[block].append(cell)
    card, coming = portrait(game, world, character, words, viewer)
    titled = [Block(words.say(f"screen.sheet.{key}"), cells) for key, cells in blocks.items() if cells]
    return WholeSheet(card, titled, sorted(coming, key=lambda item: item.time))


def _cells(rules: Rules, character: Character, words: Words, viewer: Viewer) -> Iterator[tuple[str, Cell]]:
    values = field_values(rules, character)
    for field in rules.sheet_fields:
        stored = values[field.id]
        present = number(character, field.id) if field.id in rules.numbers else stored
        if field in rules.own_fields:
            block = "gauges" if field.kind == "gauge" else "own"
        elif field.kind == "gauge":
            block = "gauges" if stored.maximum else ""
        elif field.tested:
            block = "skills"
        else:
            is_for_him = viewer is GM or field.shown or not field.passing
            has_news = (present, stored) != (field.default, field.default) and field.id not in _ON_THE_CARD
            block = "other" if is_for_him and has_news else ""
        if block:
            # Armour cannot go below nothing, but a skill can.
            present = max(field.low, present) if block == "other" and field.kind in NUMBERS else present
            yield block, _cell(field, present, stored, words)


def _cell(field: Field, present: float | Gauge | str, stored: float | Gauge | str, words: Words) -> Cell:
    value, base = (_in_words(field, one, words) for one in (present, stored))
    return Cell(
        field.id,
        words.name(f"field.{field.id}"),
        value,
        base if base != value else "",
        is_number=field.kind in (*NUMBERS, "gauge"),
        is_text=field.kind == "text",
        secret=field.secret,
    )


def _in_words(field: Field, value: float | Gauge | str, words: Words) -> str:
    if field.kind == "duration" and isinstance(value, int):
        return words.duration(value)
    if field.kind in NUMBERS and isinstance(value, int | float):
        return words.number(value)
    return str(value) if field.kind == "text" else words.field_value(field.kind, write_field(field, value))
