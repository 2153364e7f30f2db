"""What many events come to, in one row of a summary: their totals, and the few that are worth naming.

A figure or a name is used only if the reader's own sentence for that event shows it.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct

from chevet.core.model.events import Event
from chevet.core.model.state import Table
from chevet.core.notation.clock import day_of
from chevet.core.play.live import FAILURE
from chevet.views.story import GRAVE, Reading, Seen
from chevet.wording.words import Words

_MOST_MARKS = 3
_MOST_NAMES = 3
_MOST_GRAVE_NAMES = 8


class Totals(Struct):
    """One character's. `pv` and `fatigue` are as last told."""

    rolls: int = 0
    failed: int = 0
    lost: int = 0
    gained: int = 0
    pv: tuple[int, int] | None = None
    fatigue: int | None = None
    worst_fatigue: int = 0
    rested: bool = False
    distance: float = 0
    own_fields: dict[str, int] = {}  # by how much each of the GM's numbers moved
    has_secret: bool = False  # among those


class Mark(Struct):
    """The same thing, each time that it happened to someone. A sentence names its own subject."""

    text: str
    is_sentence: bool
    reading: Reading
    secret: bool
    names: Counter[str]
    days: list[int]


def add_up(events: Iterable[Seen], words: Words) -> dict[str, Totals]:
    everyone: dict[str, Totals] = {}
    degrees = words.game.degrees if words.game else {}
    # The game's own gauges also move in ways that are not added up here.
    built_in = {f"field.{id}" for id in words.game.rules(Table()).fields} if words.game else set()
    for event, reading in events:
        totals = everyone.get(event.who) or everyone.setdefault(event.who, Totals())
        if not event.who:
            continue  # such as a day of march, which is a sentence of its own
        params, shown = event.params, reading.shown
        for label, change in _changes(event, shown):
            if label not in built_in:
                totals.own_fields[label] = totals.own_fields.get(label, 0) + change
                totals.has_secret |= reading.is_secret(event)
        if "outcome" in shown:
            totals.rolls += 1
            totals.failed += not degrees.get(params["outcome"], params["outcome"] != FAILURE)
            continue
        if "pv" in shown:
            totals.pv = params["pv"], params["pv_max"]
            if "points" in shown and reading.tone == "good":
                totals.gained += params["points"]
            else:
                totals.lost += sum(params[key] for key in ("points", "lost") if key in shown)
        elif "fatigue" in shown:
            totals.fatigue = params["fatigue"]
            totals.worst_fatigue = max(totals.worst_fatigue, params["fatigue"])
        elif "gains" in shown:
            totals.rested = True
            totals.fatigue = next((to for id, _, to in params["gains"] if "fatigue" in id), totals.fatigue)
        elif "fields" in shown:
            overridden = {id for id, *_ in params["fields"]}
            totals.pv = None if "pv" in overridden else totals.pv
            totals.fatigue = None if "fatigue" in overridden else totals.fatigue
        elif "distance" in shown:
            totals.distance += params["distance"]
    return everyone


def _changes(event: Event, shown: Collection[str]) -> list[tuple[str, int]]:
    """The numbers of the sheet that it moves, each with by how much."""
    params = event.params
    if "fields" in shown:
        return [(f"field.{id}", step[0]) for id, _, _, *step in params["fields"] if step]
    label = next((params[key] for key in ("gauge", "number") if key in shown), None)
    if label and "change" in shown:
        return [(label, params["change"])]
    return [(label, -params["cost"])] if label and "cost" in shown else []


def own_totals(totals: Totals, words: Words, *, with_rolls: bool) -> list[str]:
    pv = _moves(totals.lost, totals.gained, words)
    if pv and totals.pv:
        pv = words.say("summary.pv", moves=pv, pv=totals.pv[0], pv_max=totals.pv[1])
    fatigue = ""
    if totals.fatigue is not None:
        key = "summary.fatigue-eased" if totals.worst_fatigue > totals.fatigue else "summary.fatigue"
        fatigue = words.say(key, fatigue=totals.fatigue, worst=totals.worst_fatigue)
    distance = words.distance(totals.distance) if totals.distance else ""
    moved = [f"{words.name(label)} {words.signed(by)}" for label, by in totals.own_fields.items() if by]
    return [part for part in (distance, pv, fatigue, *moved, _rolls([totals], words) * with_rolls) if part]


def joint_totals(everyone: dict[str, Totals], words: Words, *, with_rolls: bool) -> list[str]:
    """Rolls and rest are only worth a word in a row that has nothing else."""
    each = everyone.values()
    moved = {who: totals for who, totals in everyone.items() if totals.lost or totals.gained}
    if len(moved) < _MOST_NAMES:
        parts = [f"{who} {_moves(totals.lost, totals.gained, words)}" for who, totals in moved.items()]
    else:
        moves = _moves(sum(totals.lost for totals in each), sum(totals.gained for totals in each), words)
        parts = [words.say("summary.in-all", moves=moves)]
    weariest = max(everyone, key=lambda who: everyone[who].worst_fatigue)
    if worst := everyone[weariest].worst_fatigue:
        parts.append(words.say("summary.fatigue-worst", worst=worst, who=weariest))
    if distance := max(totals.distance for totals in each):
        parts.insert(0, words.distance(distance))
    if parts or not with_rolls:
        return parts
    rested = words.say("summary.rested") if any(totals.rested for totals in each) else ""
    return [part for part in (_rolls(each, words), rested) if part]


def _moves(lost: int, gained: int, words: Words) -> str:
    signed = "/".join(words.signed(points) for points in (-lost, gained) if points)
    return signed and words.say("summary.moves", points=signed)


def _rolls(each: Collection[Totals], words: Words) -> str:
    count, failed = sum(totals.rolls for totals in each), sum(totals.failed for totals in each)
    key = "summary.rolls" if 0 < failed < count else "summary.rolls-failed" if failed else "summary.rolls-won"
    return words.say(key, count=count, failed=failed) if count else ""


def find_marks(events: Iterable[Seen], words: Words) -> list[Mark]:
    """The same thing, to several, is one mark, unless that would put someone's recovery before his onset."""
    marks: list[Mark] = []
    place_of: dict[str, int] = {}
    reached: dict[tuple[str, str], int] = {}
    for text, spell in _spells(events, words):
        event, reading = spell[0]
        thread = _thread(event, words)
        if place_of.get(text, -1) <= reached.get(thread, -1):
            place_of[text] = len(marks)
            marks.append(Mark(text, not reading.mark, reading, False, Counter(), []))
        reached[thread], mark = place_of[text], marks[place_of[text]]
        mark.secret |= any(reading.is_secret(event) for event, reading in spell)
        mark.names[event.who] += len(spell)
        mark.days += [day_of(event.time) for event, _ in spell]
        if "last_time" in event.params:  # days of march that were added up
            mark.days.append(day_of(event.params["last_time"]))
    return marks


def _thread(event: Event, words: Words) -> tuple[str, str]:
    """Events whose order matters: those of one character, about one thing."""
    return event.who, words.name(event.params.get("condition") or event.params.get("cause") or "")


def _spells(events: Iterable[Seen], words: Words) -> list[tuple[str, list[Seen]]]:
    """Each thing that happened to someone, with its repeats.

    Something weighty that comes back is placed twice, at its first time and at its last, so that his
    story starts and ends as it did.
    """
    spells: dict[tuple[str, str, bool], list[Seen]] = {}
    latest: dict[tuple[str, str], str] = {}
    for event, reading in events:
        if reading.weight:
            text = words.fill(reading.mark or reading.brief, {**event.params, "who": event.who})
            first, again, thread = (text, event.who, False), (text, event.who, True), _thread(event, words)
            is_back = first in spells and reading.weight > 1 and latest.get(thread, text) != text
            if is_back or again in spells:
                spells[again] = spells.pop(again, [])
            spells.setdefault(again if again in spells else first, []).append((event, reading))
            latest[thread] = text
    return [(text, spell) for (text, _, _), spell in spells.items()]


def weightiest(marks: list[Mark]) -> list[Mark]:
    """Those that fit in a row, in the order of time. Slight ones make way for anything weightier."""
    ranked = sorted(marks, key=lambda mark: -mark.reading.weight)
    if len(marks) >= _MOST_MARKS and ranked[0].reading.weight > 1:
        ranked = [mark for mark in ranked if mark.reading.weight > 1]
    texts = list(dict.fromkeys(mark.text for mark in ranked))[:_MOST_MARKS]
    return [mark for mark in marks if mark.text in texts or mark.reading.weight >= GRAVE]


def write_mark(mark: Mark, words: Words, *, named: bool, dated: bool) -> str:
    text, (first, *_, last) = mark.text, sorted(mark.days * 2)
    if named and not mark.is_sentence:
        most = _MOST_GRAVE_NAMES if mark.reading.weight >= GRAVE else _MOST_NAMES
        names = list(mark.names)
        key = "summary.named" if len(names) <= most else "summary.named-more"
        shown = names if len(names) <= most else names[: most - 1]
        text = words.say(key, mark=text, names=shown, count=len(names) - len(shown))
    times = set(mark.names.values())
    key = "summary.times" if len(times) == 1 else "summary.times-at-most"
    remarks = [words.say(key, count=max(times))] if max(times) > 1 else []
    if dated or first != last:
        remarks.append(write_days(first, last, words).lower())
    if not remarks:
        return text if text.endswith((".", "!", "?", "…")) else f"{text}."
    text, remark = text.removesuffix("."), ", ".join(remarks)
    return f"{text}, {remark}." if text.endswith(")") else f"{text} ({remark})."


def write_days(first: int, last: int, words: Words) -> str:
    return words.say("day", day=first) if first == last else words.say("summary.days", first=first, last=last)
