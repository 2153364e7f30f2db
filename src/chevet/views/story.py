"""Events as the lines of a story, for the GM or for one player, in full or summed up by day."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.events import Event
from chevet.core.notation import clock
from chevet.views.viewer import GM, Viewer
from chevet.wording.words import Words

# A skip that tells more than this, over more than a few hours, is summed up.
LONG_SKIP_LINES = 12
LONG_SKIP_SECONDS = 4 * clock.HOUR
_SUM = re.compile(r"\[\[(.*?)\]\]")


class Line(Struct, frozen=True):
    """`text` shows the sum and `brief` does not. A day's summary has the lines that it stands for."""

    time: int
    who: str
    text: str
    brief: str
    rule: str = ""
    tone: str = ""  # "good", "bad", "note" (for the GM to decide) or ""
    secret: bool = False  # only ever true for the GM: no player reads this line
    details: "tuple[Line, ...]" = ()


class _Told(Struct):
    line: Line
    events: list[Event]
    landmarks: list[str]


def tell(events: Iterable[Event], words: Words, viewer: Viewer) -> list[Line]:
    return [told.line for told in _tell(events, words, viewer)]


def sentence(line: Line, words: Words) -> str:
    return f"{words.moment(line.time)} — {line.text}"


def summarise(events: Iterable[Event], words: Words, viewer: Viewer) -> list[Line]:
    """One command's lines; for a long skip, one a day for each character."""
    told = _tell(events, words, viewer)
    if len(told) <= LONG_SKIP_LINES or told[-1].line.time - told[0].line.time < LONG_SKIP_SECONDS:
        return [item.line for item in told]
    lines = []
    for _, day in groupby(told, lambda item: clock.day_of(item.line.time)):
        by_character: dict[str, list[_Told]] = {}
        for item in day:
            by_character.setdefault(item.line.who, []).append(item)
        lines += [_digest(items, words) for who, items in by_character.items() if who]
        lines += [item.line for item in by_character.get("", [])]
    return lines


def _variant(entry: Mapping[str, Any], event: Event, viewer: Viewer) -> str | None:
    """Which of an event's sentences this viewer may read, if any."""
    if viewer is GM:
        return "text"
    if event.held:
        return None
    audience, is_his = entry.get("players"), event.subject == viewer and not event.npc
    if event.secret:
        return "veiled" if is_his and "veiled" in entry else None
    if event.npc and audience != "all":
        return "npc" if "npc" in entry else None
    if audience in ("party", "all") or (audience == "own" and is_his):
        return "told" if "told" in entry else "text"
    return None


def _tell(events: Iterable[Event], words: Words, viewer: Viewer) -> list[_Told]:
    told: list[_Told] = []
    for event in events:
        entry = words.event(event.name)
        variant = _variant(entry, event, viewer)
        if variant is None:
            continue
        params = {"amount": None, "terms": (), **event.params, "who": event.who}
        shows_sum = viewer is GM or (
            entry.get("sums") and event.subject == viewer and not params.get("need_hidden")
        )
        if viewer is not GM:
            params["terms"] = [
                (value, "hidden" if hidden else label, hidden) for value, label, hidden in params["terms"]
            ]
        has_sum = shows_sum and ("terms" not in event.params or bool(params["terms"]))
        text, brief = _render(words, entry[variant], params, has_sum)
        landmarks = [] if entry.get("routine") else [brief]
        if variant == "text" and "short" in entry and told and _follows(told[-1].events[0], event):
            last, (more, more_brief) = told[-1], _render(words, entry["short"], params, has_sum)
            last.line = replace(
                last.line,
                text=f"{last.line.text} {more}",
                brief=f"{last.line.brief} {more_brief}",
                tone=entry.get("tone", ""),
            )
            last.events.append(event)
            last.landmarks += landmarks
            continue
        hidden = viewer is GM and (event.secret or "players" not in entry)
        # A rule's key can name the affliction, so players get none.
        line = Line(
            event.time,
            event.who,
            text,
            brief,
            event.rule if viewer is GM else "",
            entry.get("tone", ""),
            hidden,
        )
        told.append(_Told(line, [event], landmarks))
    return told


def _render(words: Words, pair: list[str], params: Mapping[str, Any], with_sum: Any) -> tuple[str, str]:
    template = words.choose(pair)
    if "[[" not in template:
        text = words.fill(template, params)
        return text, text
    brief = words.fill(_SUM.sub("", template), params)
    return words.fill(_SUM.sub(r"\1", template), params) if with_sum else brief, brief


def _follows(roll: Event, event: Event) -> bool:
    same_moment = (roll.time, roll.who) == (event.time, event.who)
    return same_moment and "outcome" in roll.params and roll.params.get("cause") == event.params.get("cause")


def _digest(items: list[_Told], words: Words) -> Line:
    if len(items) == 1:
        return items[0].line
    events = [event for item in items for event in item.events]
    parts = _count(events, words)
    counted = [words.say("digest.line", who=items[0].line.who, parts=", ".join(parts))] if parts else []
    text = " ".join(counted + list(dict.fromkeys(mark for item in items for mark in item.landmarks)))
    text = text or words.say("digest.line", who=items[0].line.who, parts=words.say("digest.rested"))
    tones = {item.line.tone for item in items}
    tone = next((tone for tone in ("bad", "good") if tone in tones), "")
    details = tuple(item.line for item in items)
    return Line(
        details[-1].time, details[-1].who, text, text, "", tone, all(line.secret for line in details), details
    )


def _count(events: list[Event], words: Words) -> list[str]:
    parts = []
    if outcomes := [event.params["outcome"] for event in events if "outcome" in event.params]:
        parts.append(words.say("digest.rolls", count=len(outcomes), failed=outcomes.count("failure")))
    if moves := [event for event in events if "points" in event.params]:
        gained = sum(
            event.params["points"] for event in moves if words.event(event.name).get("tone") == "good"
        )
        lost = sum(event.params["points"] for event in moves) - gained
        both = [
            words.say(f"digest.{way}", points=points)
            for way, points in (("lost", lost), ("gained", gained))
            if points
        ]
        last = moves[-1].params
        parts.append(words.say("digest.pv", moves=", ".join(both), pv=last["pv"], pv_max=last["pv_max"]))
    if tired := [event.params["fatigue"] for event in events if "fatigue" in event.params]:
        parts.append(words.say("digest.fatigue", fatigue=tired[-1]))
    return parts
