"""The party and the story so far, to paste into a chat or to print."""

import re
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from chevet.core.model.events import Event
from chevet.open_campaign import OpenCampaign
from chevet.storage.file import CampaignFile
from chevet.views.board import Card, board
from chevet.views.story import Line
from chevet.views.summary import summarise
from chevet.views.viewer import GM, TABLE
from chevet.wording.words import LANGUAGES, Words

# Markup, HTML, mentions, and what would become a link or an emoji.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&@$]|:(?=//|[a-z_]+:)|(?<=www)\.", re.IGNORECASE)


class _Member(Struct, frozen=True):
    name: str
    pv: str
    state: str


class _Line(Struct, frozen=True):
    hour: str
    text: str
    secret: bool


class _Recap(Struct, frozen=True):
    title: str
    subtitle: str
    members: list[_Member]
    days: list[tuple[str, list[_Line]]]


def recap_markdown(campaign: OpenCampaign, words: Words, *, secrets: bool, whole: bool = False) -> str:
    recap, mark = _recap(campaign, words, secrets, whole), f" *({words.say('exchange.recap.gm-only')})*"
    parts = [f"# {_escape(recap.title)}", _escape(recap.subtitle)]
    if recap.members:
        members = [
            " — ".join(filter(None, [f"- **{_escape(member.name)}**", member.pv, _escape(member.state)]))
            for member in recap.members
        ]
        parts += [f"## {words.say('exchange.recap.party')}", "\n".join(members)]
    for day, lines in recap.days:
        told = (f"- {line.hour} — {_escape(line.text)}{mark * line.secret}" for line in lines)
        parts += [f"## {day}", "\n".join(told)]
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
    story = [line for events in commands for line in summarise(events, words, viewer)]
    days = [
        (day, [_Line(words.hour(line.time), line.brief, line.secret) for line in sorted(lines, key=_time)])
        for day, lines in groupby(story, lambda line: words.day(line.time))
    ]
    audience = words.say("exchange.recap.for-gm" if secrets else "exchange.recap.for-table")
    span = [words.say("exchange.recap.evening")] * is_one_evening
    return _Recap(
        file.path.stem if file.path else words.say("exchange.recap.title"),
        " · ".join([words.name(f"game.{campaign.game.id}"), present.clock, *span, audience]),
        [_member(card, words) for card in sorted(present.cards, key=lambda card: card.npc)],
        days,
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


def _time(line: Line) -> int:
    return line.time


def _member(card: Card, words: Words) -> _Member:
    states = [words.name("field.npc")] if card.npc else []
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
