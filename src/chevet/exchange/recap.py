"""The party and the story so far, to paste into a chat or to print."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from chevet.core.model.events import Event
from chevet.open_campaign import OpenCampaign
from chevet.storage.file import CampaignFile
from chevet.views.board import Card, board
from chevet.views.summary import Story, story
from chevet.views.viewer import GM, TABLE
from chevet.wording.words import LANGUAGES, Words

# Markup, HTML, mentions, and what would become a link or an emoji.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&@$]|:(?=//|[a-z_]+:)|(?<=www)\.", re.IGNORECASE)


class _Member(Struct, frozen=True):
    name: str
    pv: str
    state: str


class _Line(Struct, frozen=True):
    label: str  # the hour, or the head of a summary's row
    text: str
    secret: bool


class _Section(Struct, frozen=True):
    title: str
    lines: list[_Line]


class _Recap(Struct, frozen=True):
    title: str
    subtitle: str
    members: list[_Member]
    sections: list[_Section]


def recap_markdown(campaign: OpenCampaign, words: Words, *, secrets: bool, whole: bool = False) -> str:
    recap, mark = _recap(campaign, words, secrets, whole), f" *({words.say('exchange.recap.gm-only')})*"
    parts = [f"# {_escape(recap.title)}", _escape(recap.subtitle)]
    if recap.members:
        members = [
            " — ".join(filter(None, [f"- **{_escape(member.name)}**", member.pv, _escape(member.state)]))
            for member in recap.members
        ]
        parts += [f"## {words.say('exchange.recap.party')}", "\n".join(members)]
    for section in recap.sections:
        told = (
            f"- {_escape(line.label)} — {_escape(line.text)}{mark * line.secret}" for line in section.lines
        )
        parts += [f"## {section.title}", "\n".join(told)]
    return "\n\n".join(parts) + "\n"


def recap_html(campaign: OpenCampaign, words: Words, *, secrets: bool, whole: bool = False) -> str:
    from jinja2 import Template

    source = Path(__file__).with_name("recap.html").read_text(encoding="utf-8")
    template = Template(source, autoescape=True, trim_blocks=True, keep_trailing_newline=True)
    return str(template.render(recap=_recap(campaign, words, secrets, whole), words=words))


def is_recap(text: str) -> bool:
    """By its subtitle, in either format."""
    endings = [
        f" · {words.say(f'exchange.recap.{audience}')}"
        for words in map(Words, LANGUAGES)
        for audience in ("for-gm", "for-table")
    ]
    subtitle = re.match(r"# .*\n\n(.*)|<!doctype html>[^\0]*?</h1>\s*<p>(.*)</p>", text)
    return bool(subtitle and (subtitle[1] or subtitle[2] or "").endswith(tuple(endings)))


def _escape(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(re.split("[\r\n]", text)))


def _recap(campaign: OpenCampaign, words: Words, secrets: bool, whole: bool) -> _Recap:
    viewer = GM if secrets else TABLE
    with campaign.reading() as file:
        present = board(campaign.game, file.world, words, viewer)
        commands, is_one_evening = _events_told(file, whole)
    audience = words.say("exchange.recap.for-gm" if secrets else "exchange.recap.for-table")
    span = [words.say("exchange.recap.evening")] * is_one_evening
    return _Recap(
        file.path.stem if file.path else words.say("exchange.recap.title"),
        " · ".join([words.name(f"game.{campaign.game.id}"), present.clock, *span, audience]),
        [_member(card, words) for card in sorted(present.cards, key=lambda card: card.npc)],
        _sections((story(events, words, viewer) for events in commands), words),
    )


def _events_told(file: CampaignFile, whole: bool) -> tuple[list[list[Event]], bool]:
    """Those of each command, and whether they start at the last `evening`."""
    commands: list[list[Event]] = []
    for entry in file.entries(newest_first=True):
        marks = [index for index, event in enumerate(entry.events) if event.name == "evening"]
        if marks and not whole:
            return [entry.events[marks[-1] + 1 :], *reversed(commands)], True
        commands.append(entry.events)
    return commands[::-1], False


def _sections(stories: Iterable[Story], words: Words) -> list[_Section]:
    """One a day; a long skip has its own."""
    sections: list[_Section] = []
    for told in stories:
        lines = [_Line(row.label, row.brief, row.secret) for row in (*told.days, *told.people)]
        if counts := told.counts:
            figures = [(counts.heading, counts.days), *((row.label, row.values) for row in counts.rows)]
            lines[:0] = [_Line(label, " · ".join(map(str, values)), False) for label, values in figures]
        titled = [(told.title, line) for line in lines] + [
            (words.day(line.time), _Line(words.hour(line.time, exact=line.exact), line.brief, line.secret))
            for line in told.lines
        ]
        for title, line in titled:
            if not sections or sections[-1].title != title:
                sections.append(_Section(title, []))
            sections[-1].lines.append(line)
    return sections


def _member(card: Card, words: Words) -> _Member:
    states = [words.name("field.npc")] * card.npc + [words.name("field.offstage")] * card.offstage
    if card.dead or card.down:
        states.append(words.say("exchange.recap.dead" if card.dead else "exchange.recap.down"))
    for tag in card.tags:
        details = ", ".join(filter(None, [tag.time, words.say("exchange.recap.secret") * tag.secret]))
        states.append(f"{tag.label} ({details})" if details else tag.label)
    states += [
        f"{gauge.label} {words.number(gauge.value)}" + (f"/{gauge.maximum}" if gauge.maximum else "")
        for gauge in card.gauges
        if gauge.value or gauge.maximum
    ]
    pv = "" if card.pv is None else f"{words.number(card.pv)}/{card.pv_max} {words.name('field.pv')}"
    return _Member(card.name, pv, ", ".join(states))
