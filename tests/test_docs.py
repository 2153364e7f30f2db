"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from helpers import play

from chevet.language.scene import read_scene

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        yield from (pytest.param(block, id=f"{page.stem}-{number}") for number, block in enumerate(found, 1))


@pytest.mark.parametrize("code", list(blocks("python")))
def test_python_example(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code, names)
    assert "chevet" in names


@pytest.mark.parametrize("text", list(blocks("scene")))
def test_scene_example(text):
    scene = read_scene(text)
    campaign = play(scene.game, *(line for _, line in scene.lines), seed=scene.seed or 0)
    assert campaign.log()
    assert campaign.state()["dice_left"] == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
