"""The conditions and modifiers that a character has now. They are derived from his effects, not stored."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from msgspec import Struct

from chevet.core.model.events import Term
from chevet.core.model.state import HasEffects, Ongoing
from chevet.core.notation.numbers import tidy
from chevet.core.notation.text import Label
from chevet.effects.model.course import Course
from chevet.effects.model.definition import LISTS, Definition, Edge, Phase


class Source(Struct, frozen=True, cache_hash=True):
    """The phase that a course is in, and who may know of it."""

    definition: Definition
    phase: Phase
    secret: bool

    @property
    def label(self) -> Label:
        return self.definition.cause


class Standing:
    """His conditions, and every bonus, edge and resistance with its source."""

    def __init__(self, running: tuple[Source, ...], lifted: tuple[str, ...]) -> None:
        held = [source for source in running if source.definition.kind == "condition"]
        self.conditions = {source.definition.id: source.definition for source in held}
        rows = {id: condition.row or id for id, condition in self.conditions.items()}
        lifted_rows = {rows.get(id) for id in lifted}
        # The same, without those that he has paid to ignore.
        self.in_force = {id: one for id, one in self.conditions.items() if rows[id] not in lifted_rows}
        counted: dict[str, Source] = {}
        for source in held:
            if source.definition.id in self.in_force:
                counted.setdefault(rows[source.definition.id], source)
        self.sources = [*counted.values(), *(s for s in running if s.definition.kind != "condition")]
        self.edges: list[tuple[Edge, Source]] = [(e, s) for s in self.sources for e in s.phase.edges]
        self.lists = {name: {id for s in self.sources for id in getattr(s.phase, name)} for name in LISTS}
        self.is_restless = any(source.phase.restless for source in self.sources)
        self.helpless = next((one.cause for one in self.in_force.values() if one.out), "")
        self.stopped_by = next((one for one in self.in_force.values() if one.out or one.loses_turn), None)
        self.out_by = next((id for id, one in self.conditions.items() if one.out or one.laid_up), "")
        bonuses = defaultdict(list)
        for source in self.sources:
            for bonus in source.phase.bonuses:
                bonuses[bonus.to].append((bonus.amount, source.label, source.secret))
        self._bonuses: dict[str, tuple[Term, ...]] = {to: tuple(terms) for to, terms in bonuses.items()}

    def terms(self, to: str) -> tuple[Term, ...]:
        """What is added to a number of the sheet, to `tests` or to `damage`, each with its source."""
        return self._bonuses.get(to, ())

    def total(self, to: str, base: Any = 0) -> Any:
        return tidy(base + sum([term[0] for term in self._bonuses[to]])) if to in self._bonuses else base

    def marked(self, mark: str) -> list[Label]:
        """The conditions in force that bear this word of the game's."""
        return [condition.cause for condition in self.in_force.values() if mark in condition.marks]


def standing(character: HasEffects) -> Standing:
    return _of_effects(character.effects)


# Effects change at each tick, mostly in ways that leave his standing as it was. Hence the two caches.
_of_sources = lru_cache(maxsize=1024)(Standing)


@lru_cache(maxsize=4096)
def _of_effects(effects: tuple[Ongoing, ...]) -> Standing:
    sources = [Source(e.definition, e.current, e.secret) for e in effects if type(e) is Course]
    return _of_sources(tuple(sources), tuple([id for effect in effects for id in effect.lifts]))


def number(character: HasEffects, field: str) -> Any:
    """A number of his sheet with what his effects add, or the value of a gauge."""
    return _of_effects(character.effects).total(field, character.sheet.current(field))


def number_terms(character: HasEffects, field: str, label: str = "") -> list[Term]:
    return [
        (character.sheet.current(field), label or f"field.{field}", False),
        *standing(character).terms(field),
    ]


def listed(character: HasEffects, name: str) -> set[str]:
    """One of his `LISTS`, with what his effects add."""
    return standing(character).lists[name].union(character.sheet[name])


def is_listed(character: HasEffects, name: str, id: str | None) -> bool:
    return id in character.sheet[name] or id in _of_effects(character.effects).lists[name]
