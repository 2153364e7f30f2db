import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from chevet.exchange.recap import recap_html, recap_markdown
from chevet.wording.words import Words

from .tools import BRIGANDYNE, desk_of

NAMES = ["<script>alert(1)</script>", "*a* _b_ `c` ~~d~~", "![x](//e.example) | &amp; \\", "# @everyone"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def recap(write, *lines, secrets, language="fr"):
    campaign = desk_of(BRIGANDYNE, *lines)
    return write(campaign, Words(language, campaign.game), secrets=secrets)


@pytest.mark.parametrize("write", [recap_markdown, recap_html])
def test_secrets_are_only_in_the_gms_recap(write):
    lines = "add A pv=30", "add Ogre pv=77 npc", "apply A pneumonie save=no secret", "advance 2days"
    with_secrets, without = (recap(write, *lines, secrets=secrets) for secrets in (True, False))
    for secret in ("Pneumonie", "77/77"):
        assert secret in with_secrets
        assert secret not in without
    assert "28/30 PV" in without


def test_the_story_is_told_by_day_without_what_was_undone():
    lines = "add A pv=14", "damage A 3", "advance 1day", "damage A 2", "damage A 7", "undo"
    text = recap(recap_markdown, *lines, secrets=False, language="en")
    assert [line for line in text.split("\n") if line.startswith("#")] == [
        "# Campaign recap",
        "## The characters",
        "## Day 1",
        "## Day 2",
    ]
    assert "- **A** — 10/14 PV" in text
    assert "3/14" not in text


def test_users_text_stays_text_in_markdown():
    text = recap(recap_markdown, {"verb": "add", "who": NAMES}, secrets=False)
    page = Page(MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(text))
    assert set(page.tags) == {"h1", "h2", "p", "ul", "li", "strong"}
    assert [page.text.count(name) for name in NAMES] == [2] * len(NAMES)
    assert " @everyone" not in text


def test_the_printable_page_stands_alone_and_runs_nothing():
    page = Page(recap(recap_html, {"verb": "add", "who": NAMES}, secrets=True))
    assert page.tags.count("style") == 1
    assert not {"script", "link", "img"} & set(page.tags)
    assert [page.text.count(name) for name in NAMES] == [2] * len(NAMES)


@pytest.mark.parametrize("write", [recap_markdown, recap_html])
@pytest.mark.parametrize("secrets", [True, False])
def test_it_starts_at_the_last_evening(write, secrets):
    lines = (
        "add A pv=40",
        "evening",
        "damage A 11",
        "prepare Début damage A 12; evening; damage A 13",
        "play Début",
    )
    campaign = desk_of(BRIGANDYNE, *lines, "evening", "undo")
    last, whole = (
        write(campaign, Words("en", campaign.game), secrets=secrets, whole=w) for w in (False, True)
    )
    assert [f"loses {points} PV" in last for points in (11, 12, 13)] == [False, False, True]
    assert all(f"loses {points} PV" in whole for points in (11, 12, 13))
    assert "since the evening began" in last and "since the evening began" not in whole


@pytest.mark.parametrize("write", [recap_markdown, recap_html])
def test_the_players_recap_is_the_same_with_and_without_the_gms_secrets(write):
    secrets = [
        "model Goule pv=9",
        "add Goule count=9 offstage",
        "team Meute Goule-*",
        "damage Meute 3",
        "prepare Crypte enter Meute",
        "remind 9days Le duc ment",
        "every 1h heal Meute 1",
        "note Il est traqué about=A",
        "effect A Maudit secret",
        "apply A grippe secret save=no incubation=9days",
        "roll 1d6 Météo",
    ]
    before, after = ["add A,B pv=30", "apply B faim"], ["damage A 1d6", "advance 8days", "note Pluie public"]
    plain = recap(write, *before, *after, secrets=False)
    assert recap(write, *before, *secrets, *after, secrets=False) == plain
    assert "Pluie" in plain


def test_a_long_skip_is_one_section_whose_rows_say_which_days_they_cover():
    lines = "add A pv=90", "apply A faim", "advance 40days", "damage A 1"
    text = recap(recap_markdown, *lines, secrets=False, language="en")
    _, _, first, skip, last = re.split("^#+ ", text, flags=re.M)[1:]
    assert first.startswith("Day 1\n") and last.startswith("Day 41\n")
    assert re.match(r"Days \d+ to 41\n\n- Days \d+ (to|and) \d+ — ", skip) and "\n- A — " in skip
