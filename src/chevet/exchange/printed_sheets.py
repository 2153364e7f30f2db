"""Characters' sheets to print, one page each."""

from collections.abc import Sequence
from pathlib import Path

from chevet.core.model.state import World
from chevet.core.model.who import find_name
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.views.board import clock
from chevet.views.sheets import WholeSheet, whole_sheet
from chevet.views.viewer import GM, TABLE, world_seen
from chevet.wording.words import Words

# An A4 or Letter page holds about this many lines of this many letters, at the largest size of type.
_POINTS, _LINES, _LETTERS = 11, 46, 96
_SMALLEST_POINTS = 6


def sheets_html(game: Ruleset, world: World, words: Words, *, secrets: bool, who: Sequence[str] = ()) -> str:
    """Those of `who`, or of every living hero. Without `secrets`, each is what his own player may know."""
    from jinja2 import Template

    seen = world_seen(world, GM if secrets else TABLE)
    named = [find_name(name, dict.fromkeys(one.name for one in world.characters)) for name in who]
    chosen = [
        one
        for one in seen.characters
        if (one.name in named and (secrets or not one.npc) if named else not (one.npc or one.dead))
    ]
    if not chosen or len(chosen) < len(set(named)):
        raise Refusal("no-sheet-for-the-table" if named else "no-sheet-to-print")
    sheets = [whole_sheet(game, world, words, GM if secrets else one.id, one.name) for one in chosen]
    audience = words.say("exchange.recap.for-gm") if secrets else ""
    source = Path(__file__).with_name("printed_sheets.html").read_text(encoding="utf-8")
    template = Template(source, autoescape=True, trim_blocks=True, keep_trailing_newline=True)
    subtitle = " · ".join(filter(None, [words.name(f"game.{game.id}"), clock(seen, words), audience]))
    pages = [(sheet, _type_size(sheet)) for sheet in sheets]
    return str(template.render(pages=pages, subtitle=subtitle, words=words))


def _type_size(sheet: WholeSheet) -> int:
    """The largest at which it should fit its page. What does not fit at the smallest goes on to another."""
    card, cells = sheet.card, [cell for block in sheet.blocks for cell in block.cells]
    texts = [f"{cell.label} {cell.value}" for cell in cells if cell.is_text]
    texts += [*card.notes, *card.symptoms, *(remark.text for remark in card.remarks)]
    texts += [f"{one.text} {one.source}" for one in card.modifiers] + [one.text for one in sheet.coming]
    figures = [len(cell.label) + len(cell.value) for cell in cells if not cell.is_text]
    points = _POINTS
    while points > _SMALLEST_POINTS:
        width = _LETTERS * _POINTS / points
        lines = sum(-(-len(text) // width) for text in texts) + len(card.tags) / 3
        lines += sum(-(-length // (width / 3.5)) for length in figures) / 3 * 1.3 + 2.5 * (
            len(sheet.blocks) + 2
        )
        if lines <= _LINES * _POINTS / points:
            break
        points -= 1
    return points
