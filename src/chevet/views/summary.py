"""One command's story, on one screen however long it ran. Each row of a summary opens onto a finer story."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.events import Event
from chevet.core.notation.clock import HOUR, day_of
from chevet.core.notation.text import fold
from chevet.core.play.timeline import CROWD
from chevet.views import gist
from chevet.views.gist import Mark
from chevet.views.marches import added_up, by_day_of_march
from chevet.views.story import Line, Part, Seen, see, write_lines
from chevet.views.viewer import Viewer
from chevet.wording.words import Words

# More lines than this are summed up: those of a skip of some hours, those about a crowd, and any others.
_LONG_SKIP_LINES, _CROWD_LINES, _MOST_LINES = 12, 24, 48
_LONG_SKIP_SECONDS = 4 * HOUR
_MOST_EVENTS_A_LINE = 4
_ROWS = 17
_MOST_COLUMNS = 22
_MOST_LAST_WORDS = 4
_MOST_APART = 3
_COUNTED = ("sick", "wounded", "fallen", "dead")


class CountRow(Struct, frozen=True):
    label: str
    values: list[int]


class Counts(Struct, frozen=True):
    """A column a day, or every few days."""

    heading: str
    days: list[int]
    rows: list[CountRow]


class Story(Struct, frozen=True):
    """Read in this order. Only a summary has more than `lines`, and its own are why the clock stopped."""

    title: str
    counts: Counts | None
    days: list[Line]
    people: list[Line]
    lines: list[Line]


def story(events: Iterable[Event], words: Words, viewer: Viewer, part: Part | None = None) -> Story:
    """With `part`, what lies under that row."""
    seen = see(events, words, viewer)
    if part:
        seen = within(seen, part)
    if not seen:
        return Story("", None, [], [], [])
    whole = Part(day_of(seen[0][0].time), day_of(seen[-1][0].time), part.who if part else None)
    title = gist.write_days(whole.first, whole.last, words)
    censuses = [event for event, _ in seen if event.name == "census"]
    counts, seen = _counts(censuses, words), [item for item in seen if item[0].name != "census"]
    is_finest = whole.who is not None and whole.first == whole.last
    merged = _merged(seen, words)
    if is_finest or len(merged) <= _MOST_LINES * _MOST_EVENTS_A_LINE:
        lines = write_lines(merged, words, viewer)
        if is_finest or not _is_long(lines):
            return Story(title if counts else "", counts, [], [], lines)
    days, people, in_full = _rows(seen, words, whole, part, is_crowd=bool(censuses))
    return Story(title, counts, days, people, write_lines(in_full, words, viewer))


def summarise(events: Iterable[Event], words: Words, viewer: Viewer) -> list[Line]:
    """The story as plain lines in the order of time, for a reader who cannot open a row."""
    told = story(events, words, viewer)
    people = [
        replace(row, text=text, brief=text)
        for row in told.people
        for text in [words.say("summary.row", label=row.label, text=row.text)]
    ]
    return sorted([*told.days, *people, *told.lines], key=lambda line: line.time)


def within(seen: list[Seen], part: Part) -> list[Seen]:
    seen = [
        item
        for item in seen
        if part.who in (None, item[0].who) and part.first <= day_of(item[0].time) <= part.last
    ]
    if part.others:
        apart = {"", *_foreground(_by_character(seen), is_crowd=True)}
        seen = [item for item in seen if item[0].who not in apart]
    return seen


def _merged(seen: list[Seen], words: Words) -> list[Seen]:
    """One line for the same change to several, where its sentence allows."""
    merged: list[Seen] = []
    for _, group in groupby(seen, _likeness):
        (event, reading), *others = alike = list(group)
        if "several" in reading.entry and len(alike) > _MOST_APART:
            reading = replace(reading, variant="several", brief=words.choose(reading.entry["several"]))
        elif "several" in reading.entry or not others:
            merged += alike
            continue
        merged.append((replace(event, who=words.few([other.who for other, _ in alike])), reading))
    return merged


def _likeness(item: Seen) -> object:
    event, reading = item
    if "several" in reading.entry:
        return event.name, event.time, event.secret
    if not reading.entry.get("for-several"):
        return id(event)
    return event.name, event.time, event.params, event.secret, reading.variant


def _is_long(lines: list[Line]) -> bool:
    if len(lines) <= _LONG_SKIP_LINES:
        return False
    is_crowd = len({line.who for line in lines} - {""}) > CROWD
    is_skip = lines[-1].time - lines[0].time >= _LONG_SKIP_SECONDS
    return is_skip or len(lines) > (_CROWD_LINES if is_crowd else _MOST_LINES)


def _by_character(seen: list[Seen]) -> dict[str, list[Seen]]:
    characters: dict[str, list[Seen]] = {}
    for item in seen:
        characters.setdefault(item[0].who, []).append(item)
    characters.pop("", None)
    return dict(sorted(characters.items(), key=lambda pair: _natural(pair[0])))


def _natural(name: str) -> tuple[str, int, str]:
    """Garde-2 before Garde-10."""
    return fold(name).rstrip("0123456789"), len(name), name


def _foreground(characters: dict[str, list[Seen]], *, is_crowd: bool) -> list[str]:
    """Those who get a row of their own: in a crowd, the heroes to whom the most happened."""
    if not is_crowd:
        return list(characters)
    heroes = [who for who, own in characters.items() if not own[-1][0].npc]
    kept = sorted(heroes, key=lambda who: -max(reading.weight for _, reading in characters[who]))[:CROWD]
    return sorted(kept, key=heroes.index)


def _rows(
    seen: list[Seen], words: Words, whole: Part, opened: Part | None, *, is_crowd: bool
) -> tuple[list[Line], list[Line], list[Seen]]:
    """The rows by day, those by character, and what is still told in full.

    A party is told by day, and a crowd by character. The other way is a row further down.
    """
    characters, is_unfolded = _by_character(seen), bool(opened and opened.others)
    is_skip = seen[-1][0].time - seen[0][0].time >= _LONG_SKIP_SECONDS
    is_crowd = is_crowd or len(characters) > CROWD
    apart = list(characters) if is_unfolded else _foreground(characters, is_crowd=is_crowd)
    by_day = whole.first < whole.last and (whole.who is not None or not (is_crowd or is_unfolded))

    in_full = [] if opened else _last_words(seen)
    if is_crowd and not (is_skip or is_unfolded):
        # A blow on a crowd: the heroes' rolls are read out as usual.
        heroes = [item for item in seen if item[0].who in apart or not item[0].who]
        in_full = heroes if len(heroes) <= _MOST_LINES else in_full
    told = {id(item) for item in in_full}
    seen = [item for item in seen if id(item) not in told]

    people = [] if whole.who is not None else _people(seen, apart, words, whole, marked=not by_day)
    days = _days(seen, words, whole, _ROWS - len(people) - len(in_full)) if by_day else []
    return days, people, in_full


def _people(seen: list[Seen], apart: list[str], words: Words, whole: Part, *, marked: bool) -> list[Line]:
    characters = _by_character(seen)
    groups = [(who, characters.pop(who), replace(whole, who=who)) for who in apart if who in characters]
    if characters:
        label = words.say("summary.others" if apart else "summary.everyone", count=len(characters))
        groups.append(
            (label, [item for item in seen if item[0].who in characters], replace(whole, others=True))
        )
    if marked and (nobodys := [item for item in seen if not item[0].who]):
        groups.append((words.say("summary.rest"), added_up(nobodys), replace(whole, who="")))
    return [
        _row(own, gist.find_marks(own, words) if marked else [], words, part, label)
        for label, own, part in groups
    ]


def _last_words(seen: list[Seen]) -> list[Seen]:
    """What is said to the GM at the very end, such as why the clock stopped."""
    _, ending = next(groupby(reversed(seen), lambda item: item[0].time), (0, ()))
    return [item for item in ending if not item[0].who and item[1].weight][:_MOST_LAST_WORDS][::-1]


def _counts(censuses: list[Event], words: Words) -> Counts | None:
    if len(censuses) < 2:
        return None
    step = -(-len(censuses) // _MOST_COLUMNS)
    columns = censuses[::-step][::-1]
    rows = [
        CountRow(words.say(f"summary.count.{key}"), [census.params[key] for census in columns])
        for key in _COUNTED
        if any(census.params[key] for census in columns)
    ]
    days = [day_of(census.time) for census in columns]
    return Counts(words.say("summary.count.day"), days, rows) if rows else None


def _days(seen: list[Seen], words: Words, whole: Part, most: int) -> list[Line]:
    days = [list(day) for _, day in groupby(by_day_of_march(seen), lambda item: day_of(item[0].time))]
    step = max(1, -(-len(days) // most))
    runs = [
        added_up([item for day in days[start : start + step] for item in day])
        for start in range(0, len(days), step)
    ]
    marks = [gist.find_marks(run, words) for run in runs]
    # What comes back day after day, such as the heat of each dawn, is told once.
    returns = Counter(mark.text for found in marks for mark in found if mark.reading.weight < 2)
    habits = {
        mark.text: mark
        for mark in gist.find_marks(seen, words)
        if returns[mark.text] > 2 and max(mark.names.values()) > 2
    }
    untold, rows = dict(habits), []
    for run, found in zip(runs, marks, strict=True):
        found = [untold.pop(m.text, m) for m in found if m.text in untold or m.text not in habits]
        part = replace(whole, first=day_of(run[0][0].time), last=day_of(run[-1][0].time))
        label = gist.write_days(part.first, part.last, words)
        rows.append(_row(run, found, words, part, label))
    return rows


def _row(seen: list[Seen], marks: list[Mark], words: Words, part: Part, label: str) -> Line:
    everyone = gist.add_up(seen, words)
    if part.who:
        totals = gist.own_totals(everyone[part.who], words, with_rolls=not marks)
    else:
        totals = gist.joint_totals(everyone, words, with_rolls=not marks)
    kept, (last, _) = gist.weightiest(marks), seen[-1]
    sentences = [
        gist.write_mark(mark, words, named=not part.who, dated=part.first < part.last) for mark in kept
    ]
    if totals:
        figures = ", ".join(totals)
        sentences.append(f"{figures[0].upper()}{figures[1:]}.")
    if not sentences and part.who:
        # The row's label is his name already.
        first = gist.find_marks(seen[:1], words)
        sentences = [gist.write_mark(mark, words, named=False, dated=False) for mark in first]
    if not sentences:
        event, reading = _merged(seen, words)[0]
        sentences.append(words.fill(reading.brief, {**event.params, "who": event.who}))
    is_cut = any(mark.reading.weight > 1 and mark not in kept for mark in marks)
    if is_cut or (not kept and not totals and len(seen) > 1):
        sentences.append("…")
    tones = {mark.reading.tone for mark in kept}
    tone = next((tone for tone in ("bad", "note", "good") if tone in tones), "")
    secret = any(mark.secret for mark in kept) or all(reading.is_secret(event) for event, reading in seen)
    secret |= bool(part.who and everyone[part.who].has_secret)
    text = " ".join(sentences)
    return Line(last.time, part.who or "", text, text, "", tone, secret, label, part)
