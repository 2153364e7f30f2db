"""The GM's guide and his recipes name buttons as the screen does."""

import re
import tomllib
from pathlib import Path

import pytest

import chevet
from chevet.games import load_game
from chevet.wording.words import Words, load

DOCS = Path(__file__).parents[2] / "docs"
PHRASES = ("web", "screen", "panels", "odds", "page", "common")


def french_in(table):
    for value in table.values():
        if isinstance(value, dict):
            yield from french_in(value)
        elif isinstance(value, list):
            yield from value[:1]


@pytest.mark.parametrize("page", ["guide-du-mj.md", "recettes.md"])
def test_every_word_in_bold_is_on_the_screen(page):
    phrases = {file: load(f"phrases/{file}") for file in PHRASES}
    labels = {pair[0].replace("\xa0", " ") for pairs in phrases.values() for pair in pairs.values()}
    labels |= {f"+{pair[0]}" for key, pair in phrases["screen"].items() if key.startswith("span.")}
    labels |= {phrases["web"]["other-language"][1], Words("fr").name("rule.gm-rolls")}
    labels |= {phrases["common"]["way.resume"][0].split(" (")[0]}
    labels |= {phrases["panels"]["brew.aim.one-in"][0].format(count=3)}
    labels |= {Words("fr", load_game("guerre-astrale")).name("field.temperature")}
    labels |= {Words("fr", load_game("brigandyne")).choice("hazard", "grand-froid")}
    for path in Path(chevet.__file__).parent.rglob("forms.toml"):
        labels |= set(french_in(tomllib.loads(path.read_text(encoding="utf-8"))))
    bold = set(re.findall(r"\*\*(.+?)\*\*", (DOCS / page).read_text(encoding="utf-8")))
    assert len(bold) > 50
    assert bold - labels == set()
