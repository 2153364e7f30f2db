"""All that bears on a character at one moment. It is derived from his effects, and never stored."""

import tomllib
from collections import defaultdict
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from chevet.core.model.body import Origin
from chevet.core.model.events import Term
from chevet.core.model.happened import ConditionGained
from chevet.core.model.state import Bearer, Condition, Hazard, Ongoing
from chevet.core.notation.clock import TURN, Span, parse_span
from chevet.core.notation.numbers import halve, tidy
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.effects.model import happened
from chevet.effects.model.traits import LISTS, ConditionRules, Edge, Traits, WithTraits

_TRAITS = attrgetter(*Traits.__struct_fields__)


class TraitSource(Struct, frozen=True):
    traits: Traits
    label: Label
    secret: bool = False


class Ground(Struct, frozen=True, cache_hash=True):
    """What one effect brings: its traits, the conditions that it holds, and those that it lifts."""

    source: TraitSource | None
    holds: tuple[str, ...]
    origin: Origin
    lifts: tuple[str, ...]


Grounds = tuple[Ground, ...]


class Standing:
    """His conditions, and every bonus, edge and resistance with its source."""

    def __init__(self, rules: dict[str, ConditionRules], grounds: Grounds, spared: tuple[str, ...]) -> None:
        own = [ground.source for ground in grounds if ground.source]
        refused = {*spared, *(id for source in own for id in source.traits.spared)}
        # Each with the origin of its oldest source.
        self.conditions = _conditions(rules, grounds, refused)
        lifted = {rules[id].row or id for ground in grounds for id in ground.lifts}
        # In the order of the game's table, less those that he has paid to ignore.
        self.in_force = {
            id: r for id, r in rules.items() if id in self.conditions and (r.row or id) not in lifted
        }
        rows = {r.row or id: TraitSource(r, id) for id, r in reversed(self.in_force.items())}
        self.sources = [*sorted(rows.values(), key=lambda row: list(rules).index(str(row.label))), *own]
        self.edges: list[tuple[Edge, TraitSource]] = [(e, s) for s in self.sources for e in s.traits.edges]
        self.lists = {name: {id for s in self.sources for id in getattr(s.traits, name)} for name in LISTS}
        self.helpless = next((id for id, r in self.in_force.items() if r.helpless), "")
        self.stopped_by = next((id for id, r in self.in_force.items() if r.cannot_act), "")
        self.out_by = next((id for id in self.conditions if rules[id].out), "")
        bonuses = defaultdict(list)
        for source in self.sources:
            for bonus in source.traits.bonuses:
                bonuses[bonus.to].append((bonus.amount, source.label, source.secret))
        self._bonuses: dict[str, tuple[Term, ...]] = {to: tuple(terms) for to, terms in bonuses.items()}

    def terms(self, to: str) -> tuple[Term, ...]:
        """What is added to a number of the sheet, to `tests` or to `damage`, each with its source."""
        return self._bonuses.get(to, ())

    def total(self, to: str, base: Any = 0) -> Any:
        return tidy(base + sum([term[0] for term in self._bonuses[to]])) if to in self._bonuses else base


def _conditions(rules: dict[str, ConditionRules], grounds: Grounds, spared: set[str]) -> dict[str, Origin]:
    found: dict[str, Origin] = {}
    for ground in grounds:
        for id in ground.holds:
            if id not in spared:
                found.setdefault(id, ground.origin)
    replaced = {other for id in found for other in rules[id].replaces}
    found = {id: origin for id, origin in found.items() if id not in replaced}
    for id, origin in list(found.items()):
        for implied in rules[id].conditions:
            if implied not in spared:
                found.setdefault(implied, origin)
    return found


class Conditions:
    """A game's table of conditions, from its TOML file if it has one."""

    def __init__(self, path: Path | None = None) -> None:
        tables = tomllib.loads(path.read_text(encoding="utf-8")) if path else {}
        self.rules = msgspec.convert(tables, dict[str, ConditionRules])
        self._after_hazards = [(id, *r.after_hazard) for id, r in self.rules.items() if r.after_hazard]
        # Effects change at each tick, one at a time, and mostly in ways that leave his standing as it was.
        self._ground_of = lru_cache(maxsize=4096)(self._ground)
        self._on_grounds = lru_cache(maxsize=1024)(partial(Standing, self.rules))
        self._standing = lru_cache(maxsize=4096)(
            lambda effects, spared: self._on_grounds(
                tuple(filter(None, map(self._ground_of, effects))), spared
            )
        )

    def _ground(self, effect: Ongoing) -> Ground | None:
        source, held = None, effect.holds
        if type(effect) is Hazard:
            held = tuple(
                [id for id, by, tick in self._after_hazards if by == effect.id and effect.ticks >= tick]
            )
        elif isinstance(effect, WithTraits) and any(_TRAITS(traits := effect.traits)):
            source = TraitSource(traits, effect.label, not effect.is_public)
        return Ground(source, held, effect.origin, effect.lifts) if source or held or effect.lifts else None

    def standing(self, bearer: Bearer[Any]) -> Standing:
        return self._standing(bearer.effects, bearer.sheet.spared)

    def listed(self, bearer: Bearer[Any], name: str) -> set[str]:
        """One of his `LISTS`, with what his effects add."""
        return self.standing(bearer).lists[name].union(getattr(bearer.sheet, name))

    def spares(self, actor: Actor[Any], label: Label, *ids: str) -> bool:
        """Whether he is spared any of these, which the story then says."""
        if spared := not self.listed(actor, "spared").isdisjoint(ids):
            actor.say(happened.Spared(label), "ruling:effects")
        return spared

    def resisted(
        self, actor: Actor[Any], kind: str, amount: int, tick_of: Ongoing | None = None
    ) -> list[Term]:
        """What his resistance, vulnerability or immunity adds to this much damage, which may be a tick."""
        standing = self.standing(actor)
        sheet, lists = actor.sheet, standing.lists
        resistant = kind in sheet.resistant or kind in lists["resistant"]
        vulnerable = kind in sheet.vulnerable or kind in lists["vulnerable"]
        immune = kind in sheet.immune or kind in lists["immune"]
        if immune:
            through, name = 0, "immune"
        elif resistant != vulnerable:
            through, name = (
                (_half(actor, amount, tick_of), "resistant") if resistant else (2 * amount, "vulnerable")
            )
        else:
            return []
        if through == amount:
            return []
        if kind in getattr(actor.sheet, name):
            return [(through - amount, f"term.{name}", False)]
        source = next(source for source in standing.sources if kind in getattr(source.traits, name))
        return [(through - amount, source.label, source.secret)]

    def usual_span(self, id: str) -> Span | None:
        duration = self.rules[id].duration
        return None if duration is None else parse_span(duration)

    @cached_property
    def per_turn(self) -> set[str]:
        """The conditions that act each turn."""
        return {
            id for id, rules in self.rules.items() if any(period_of(r.every) == TURN for r in rules.recurring)
        }

    def give(
        self, actor: Actor[Any], id: str, span: Span | None, origin: Origin, rule: str, cause: Label = ""
    ) -> None:
        if self.spares(actor, id, id):
            return
        if span is None:
            # One that has no end is enough, however often it is given.
            timed = {timer[2] for timer in actor.timers + actor.turn_timers}
            if any(condition.slot not in timed for condition in actor.every(Condition, id)):
                return
        condition = actor.add(Condition(id=id, origin=origin))
        seconds = actor.expire_after(condition, span, id, per_turn=id in self.per_turn)
        if span is None:
            actor.say(ConditionGained(condition=id, cause=cause), rule)
        else:
            actor.say(
                happened.ConditionTimed(condition=id, seconds=seconds, turns=span.in_turns, cause=cause), rule
            )


def _half(actor: Actor[Any], amount: int, tick_of: Ongoing | None) -> int:
    """What rounding drops from a tick goes to the next, or a resistance would stop a loss of 1 for good."""
    if tick_of is None:
        return halve(amount, actor.rules["rounding"])
    amount += actor.latest(tick_of).carries_half
    half = halve(amount, actor.rules["rounding"])
    actor.edit(tick_of, carries_half=2 * half < amount)
    return half


def period_of(every: str) -> int:
    span = parse_span(every)
    return span.amount.constant * span.unit
