"""Events as the lines of a story, for the GM or for one player."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from string import Formatter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.events import AS_KNOWN, Event, Term, has_secret
from chevet.core.notation.clock import MINUTE
from chevet.views.sentences import sentences
from chevet.views.viewer import GM, Viewer
from chevet.wording.words import Words

GRAVE = 3  # an event of this weight is never left out of its row of a summary
_SUM = re.compile(r"\[\[(.*?)\]\]")


class Part(Struct, frozen=True):
    """Some days of a command's story: everyone's, one character's, nobody's (""), or a crowd's `others`."""

    first: int
    last: int
    who: str | None = None
    others: bool = False


class Line(Struct, frozen=True):
    """`text` shows the sum and `brief` does not. A summary's row has a `label`, and opens on a `part`."""

    time: int
    who: str
    text: str
    brief: str
    rule: str = ""
    tone: str = ""  # "good", "bad", "note" (for the GM to decide) or ""
    secret: bool = False  # only ever true for the GM: no player reads this line
    label: str = ""
    part: Part | None = None
    exact: bool = False  # its seconds matter, since another line is less than a minute away


class Reading(Struct, frozen=True):
    """How one viewer reads one kind of event. wording/events.toml explains the entry's keys."""

    entry: Mapping[str, Any]
    variant: str
    brief: str  # its template, without the sum
    shown: frozenset[str]  # the values in `brief`
    mark: str
    weight: int
    tone: str
    by_gm: bool

    def is_secret(self, event: Event) -> bool:
        return self.by_gm and (event.secret or "players" not in self.entry)


Seen = tuple[Event, Reading]


def tell(events: Iterable[Event], words: Words, viewer: Viewer) -> list[Line]:
    return write_lines(see(events, words, viewer), words, viewer)


def sentence(line: Line, words: Words) -> str:
    return f"{words.moment(line.time, exact=line.exact)} — {line.text}"


def see(events: Iterable[Event], words: Words, viewer: Viewer) -> list[Seen]:
    """The events that this viewer may know of."""
    readings: dict[tuple[str, str], Reading] = {}
    seen = []
    for event in events:
        if variant := "text" if viewer is GM else _players_variant(words.event(event.name), event, viewer):
            key = event.name, variant
            if key not in readings:
                readings[key] = _reading(words, event.name, variant, viewer)
            if viewer is not GM and AS_KNOWN in event.params:
                seen.append((replace(event, params=event.params | event.params[AS_KNOWN]), readings[key]))
            elif "lines" in event.params:
                told = event.params | {"lines": sentences(event.params["lines"], words)}
                seen.append((replace(event, params=told), readings[key]))
            else:
                seen.append((event, readings[key]))
    return seen


def _players_variant(entry: Mapping[str, Any], event: Event, viewer: Viewer) -> str | None:
    """Which of an event's sentences this player may read, if any."""
    if event.held or event.offstage:
        return None
    audience, is_his = entry.get("players"), event.subject == viewer and not event.npc
    if event.secret:
        # Every player sees a hero's PV on his card.
        is_shown = is_his or (entry.get("veiled-to-party") and not event.npc)
        return "veiled" if is_shown and "veiled" in entry else None
    if event.npc and audience != "all":
        return "npc" if "npc" in entry else None
    if audience in ("party", "all") or (audience == "own" and is_his):
        return "told" if "told" in entry else "text"
    return None


def _reading(words: Words, name: str, variant: str, viewer: Viewer) -> Reading:
    entry = words.event(name)
    brief, tone = _SUM.sub("", words.choose(entry[variant])), entry.get("tone", "")
    shown = _values(brief)
    mark = words.choose(entry["mark"]) if variant in ("text", "npc") and "mark" in entry else ""
    mark = mark if _values(mark) <= shown else ""
    is_counted = entry.get("routine") or "points" in shown
    usual = 0 if is_counted else 2 if tone == "note" or "who" not in shown else int(bool(tone or mark))
    # Symptoms are all that a player learns of a secret, so no summary leaves them out.
    weight = GRAVE if variant == "veiled" and "symptoms" in shown else entry.get("weight", usual)
    return Reading(entry, variant, brief, shown, mark, weight, tone, viewer is GM)


def _values(template: str) -> frozenset[str]:
    return frozenset(field for _, field, _, _ in Formatter().parse(template) if field)


def write_lines(seen: Iterable[Seen], words: Words, viewer: Viewer) -> list[Line]:
    lines: list[Line] = []
    opener = None
    for event, reading in seen:
        entry = reading.entry
        params = {"amount": None, "terms": (), **event.params, "who": event.who}
        is_hidden = params.get("need_hidden") or has_secret(params["terms"])
        shows_sum = viewer is GM or (entry.get("sums") and event.subject == viewer and not is_hidden)
        if "adds-up-to" in entry and params["terms"]:
            params["terms"] = _completed(params["terms"], params[entry["adds-up-to"]])
        has_sum = bool(shows_sum and ("terms" not in event.params or params["terms"]))
        if reading.variant == "text" and "short" in entry and opener and _follows(opener, event):
            last, (text, brief) = lines[-1], _render(words, entry["short"], params, has_sum)
            lines[-1] = replace(
                last, text=f"{last.text} {text}", brief=f"{last.brief} {brief}", tone=reading.tone
            )
            continue
        opener, (text, brief) = event, _render(words, entry[reading.variant], params, has_sum)
        # A rule's key can name the affliction, so players get none.
        rule = event.rule if viewer is GM else ""
        lines.append(Line(event.time, event.who, text, brief, rule, reading.tone, reading.is_secret(event)))
    times = sorted({line.time for line in lines})
    close = {time for pair in pairwise(times) if pair[1] - pair[0] < MINUTE for time in pair}
    return [replace(line, exact=True) if line.time in close else line for line in lines]


def _completed(terms: Sequence[Term], result: int) -> Sequence[Term]:
    """A result that met a bound has one more term, so that its sum adds up."""
    gap = result - sum(term[0] for term in terms)
    return [*terms, (gap, "term.raised" if gap > 0 else "term.beyond", False)] if gap else terms


def _render(words: Words, pair: list[str], params: Mapping[str, Any], with_sum: bool) -> tuple[str, str]:
    template = words.choose(pair)
    if "[[" not in template:
        text = words.fill(template, params)
        return text, text
    brief = words.fill(_SUM.sub("", template), params)
    return words.fill(_SUM.sub(r"\1", template), params) if with_sum else brief, brief


def _follows(roll: Event, event: Event) -> bool:
    same_moment = (roll.time, roll.who) == (event.time, event.who)
    return same_moment and "outcome" in roll.params and roll.params.get("cause") == event.params.get("cause")
