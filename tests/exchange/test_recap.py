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
