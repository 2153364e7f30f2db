"""Which conditions and levels hold on a character. Each runs as one course, whatever its sources."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from chevet.core.model.body import NO_ORIGIN, Origin
from chevet.core.model.state import Ongoing
from chevet.core.notation.clock import parse_span
from chevet.core.seam.actor import Actor
from chevet.core.seam.rules import Rules
from chevet.effects.model.course import Course
from chevet.effects.model.definition import Entry, Phase


class Held(Struct, frozen=True):
    """A condition or a level that ought to be running."""

    entry: Entry
    origin: Origin = NO_ORIGIN
    secret: bool = False


def next_change(actor: Actor) -> Course | Held | None:
    """A course to end or one to start, until all is as it should be."""
    sheet, rules = actor.sheet, actor.rules
    if not rules.fields_with_levels:
        return _next_change(actor.effects, sheet["spared"], (), rules)
    levels = [
        Held(level.entry, secret=field.secret)
        for field in rules.fields_with_levels
        for level in field.levels
        if level.holds_at(sheet.current(field.id))
    ]
    return _next_change(actor.effects, sheet["spared"], tuple(levels), rules)


@lru_cache(maxsize=4096)
def _next_change(
    effects: tuple[Ongoing, ...], spared: tuple[str, ...], levels: tuple[Held, ...], rules: Rules
) -> Course | Held | None:
    running = [effect for effect in effects if type(effect) is Course]
    for course in running:
        is_spent = course.current.absorbs and not course.absorbs
        if is_spent or (course.kind == "level" and Held(course.entry, secret=course.secret) not in levels):
            return course
    for hazard in (course for course in running if course.kind == "hazard"):
        if hazard.id in spared or any(hazard.id in c.current.spared for c in running if c is not hazard):
            return hazard
    for level in levels:
        if all(course.entry != level.entry for course in running):
            return level
    conditions = {course.id: course for course in running if course.kind == "condition"}
    entries = {**rules.entries, **{id: course.entry for id, course in conditions.items()}}
    holders = [effect for effect in effects if effect.kind != "condition"]
    barred = {*spared, *(id for c in running if c.kind != "condition" for id in c.current.spared)}
    for id in _reached(holders, entries, barred):
        barred.update(entries[id].value.replaces, entries[id].value.phases[0].spared)
    held = _reached(holders, entries, barred)
    gone = (course for id, course in conditions.items() if id not in held)
    new = (Held(entries[id], origin) for id, origin in held.items() if id not in conditions)
    return next(gone, None) or next(new, None)


def _reached(holders: list[Ongoing], entries: Mapping[str, Entry], barred: set[str]) -> dict[str, Origin]:
    """The conditions that these hold, and those that they hold in turn, each with its oldest origin."""
    found: dict[str, Origin] = {}
    waiting = [(id, holder.origin) for holder in holders for id in holder.holds]
    for id, origin in waiting:
        if id in entries and entries[id].value.kind == "condition" and id not in found and id not in barred:
            found[id] = origin
            waiting += [(other, origin) for other in entries[id].value.phases[0].conditions]
    return found


@lru_cache(maxsize=1024)
def acts_each_turn(phase: Phase, rules: Rules) -> bool:
    """Itself, or through a condition that it holds. Its duration then counts in turns."""
    held = (rules.entries[id].value.phases[0] for id in phase.conditions if id in rules.entries)
    return any(t.every and parse_span(t.every).in_turns for one in (phase, *held) for t in one.triggers)
