"""The GM's guide names buttons as the screen does."""

import re
from pathlib import Path

from chevet.wording.words import Words, load

GUIDE = Path(__file__).parents[2] / "docs" / "guide-du-mj.md"


def test_every_word_in_bold_is_on_the_screen():
    phrases = {file: load(f"phrases/{file}") for file in ("web", "screen", "panels")}
    labels = {pair[0].replace("\xa0", " ") for pairs in phrases.values() for pair in pairs.values()}
    labels |= {f"+{pair[0]}" for key, pair in phrases["screen"].items() if key.startswith("span.")}
    labels |= {phrases["web"]["other-language"][1], Words("fr").name("rule.gm-rolls")}
    bold = set(re.findall(r"\*\*(.+?)\*\*", GUIDE.read_text(encoding="utf-8")))
    assert len(bold) > 50
    assert bold - labels == set()
