"""Checking definitions before they run, so that a mistake names its entry and its key."""

from collections.abc import Callable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from msgspec.structs import fields, replace

from chevet.core import limits
from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.notation.clock import parse_hour, parse_lasting, parse_span
from chevet.core.notation.dice import Amount, parse_amount, parse_positive
from chevet.core.notation.numbers import check_range
from chevet.core.notation.text import slug, unknown
from chevet.core.refusal import Refusal
from chevet.effects.model import definition as data
from chevet.effects.model.definition import (
    PERILS,
    RESISTANCES,
    THE_END,
    TOXINS,
    WRITTEN,
    Definition,
    Kind,
    Phase,
    Step,
    Trigger,
    walk,
)
from chevet.effects.model.formula import first_bounds, is_plain, read_formula
from chevet.effects.model.reading import parse_definition
from chevet.effects.ruleset import Ruleset

MOST_PHASES = 30
# The keys that only some kinds of entry have.
_KINDS_WITH: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("first_save", "contagion", "remedy"), TOXINS),
    **dict.fromkeys(("ordeal", "option"), ("hazard",)),
    **dict.fromkeys(
        (
            "duration",
            "out",
            "laid_up",
            "loses_turn",
            "test_to_act",
            "handicap",
            "marks",
            "row",
            "replaces",
            "news",
        ),
        ("condition",),
    ),
}


def read_definition(id: str, raw: Any, game: Ruleset, table: Table) -> Definition:
    """A checked entry from the plain data of a TOML table."""
    check_definitions([definition := parse_definition(id, raw)], game, table)
    return definition


def check_definitions(definitions: Sequence[Definition], game: Ruleset, table: Table) -> None:
    """They may name one another, and whatever the table has."""
    table = replace(table, homebrew=(*table.homebrew, *map(Pinned, definitions)))
    for definition in definitions:
        checker = Checker(definition, game, table)
        checker.among("kind", [definition.kind], WRITTEN)
        checker.check()
    _check_chains(game, table)


def check_levels(field: Field, game: Ruleset, table: Table) -> None:
    for place, level in enumerate(field.levels, 1):
        try:
            Checker(level.entry.value, game, table).check()
        except Refusal as problem:
            key = f"levels[{place}].{problem.params['key']}"
            raise Refusal(problem.code, **problem.params | {"entry": field.id, "key": key}) from None


def _check_chains(game: Ruleset, table: Table) -> None:
    """Refuse entries that can start one another for ever while no time passes."""
    at_once = {id: set(_started_at_once(entry.value)) for id, entry in game.catalogue(table).items()}
    try:
        TopologicalSorter(at_once).prepare()
    except CycleError as cycle:
        first, *others = cycle.args[1]
        problem = Refusal("entries-loop", ids=[first, *others][::-1])
        raise Refusal("bad-entry", entry=first, key="steps", problem=problem) from None


def _started_at_once(definition: Definition) -> Iterable[str]:
    """What may begin in the very instant in which it does."""
    reached, may_end = [0], False
    for index in reached:
        phase = definition.phases[index]
        steps = _steps_at_once(phase)
        yield from (step.id for step in steps if isinstance(step, data.Apply))
        yield from phase.conditions if definition.kind != "condition" else ()
        after = _phases_at_once(definition, index)
        may_end |= any(isinstance(step, data.End | data.Remove) for step in steps)
        may_end |= any(other >= len(definition.phases) for other in after)
        reached += {other for other in after if other < len(definition.phases)} - set(reached)
    endings = [
        t.steps for t in definition.phases[0].triggers if t.when == "end" and definition.kind == "condition"
    ]
    for last in (definition.aftermath, *endings) if may_end else ():
        yield from (step.id for step in walk(last) if isinstance(step, data.Apply))


def _is_instant(phase: Phase) -> bool:
    return phase.duration is not None and parse_span(phase.duration).amount.lowest <= 0


def _steps_at_once(phase: Phase) -> list[Step]:
    triggers = [t for t in phase.triggers if t.when == "start" or (t.when == "end" and _is_instant(phase))]
    return [step for trigger in triggers for step in walk(trigger.steps)]


def _phases_at_once(definition: Definition, index: int) -> list[int]:
    phase = definition.phases[index]
    gone_to = [definition.phase_index(s.to) for s in _steps_at_once(phase) if isinstance(s, data.Go)]
    return gone_to + [definition.phase_after(index)] * _is_instant(phase)


class Checker:
    def __init__(self, definition: Definition, game: Ruleset, table: Table) -> None:
        self.definition, self.game, self.table, self.rules = definition, game, table, game.rules(table)
        self.phase_ids = [phase.id for phase in definition.phases if phase.id]

    def refuse(self, key: str, problem: Refusal) -> Refusal:
        if self.definition.kind not in PERILS:
            key = key.removeprefix("phases[1].")
        return Refusal("bad-entry", entry=self.definition.id, key=key, problem=problem)

    def require(self, holds: object, key: str, code: str, **params: Any) -> None:
        if not holds:
            raise self.refuse(key, Refusal(code, **params))

    def read(self, key: str, parse: Callable[..., Any], *args: Any) -> Any:
        try:
            return parse(*args)
        except Refusal as problem:
            raise self.refuse(key, problem) from None

    def among(self, key: str, words: Iterable[str], known: Iterable[str]) -> None:
        ids = list(known)
        for word in words:
            if word not in ids:
                raise self.refuse(key, unknown(word, "value", {slug(id): id for id in ids}))

    def named(self, key: str, words: Iterable[str | None], source: str) -> None:
        if given := [word for word in words if word is not None]:
            self.among(key, given, self.game.choices(source, self.table))

    def bounded(self, key: str, value: int, low: int = -limits.STAT) -> None:
        self.read(key, check_range, key.rpartition(".")[2], value, low, limits.STAT)

    def check(self) -> None:
        definition = self.definition
        self.require(definition.label.fr.strip() and definition.label.en.strip(), "name", "missing-key")
        most = MOST_PHASES if definition.kind in PERILS else 1
        self.require(0 < len(definition.phases) <= most, "phases", "phase-count", limit=most)
        self.require(len({*self.phase_ids, THE_END}) == len(self.phase_ids) + 1, "phases", "phase-ids")
        self.own_keys()
        for number, phase in enumerate(definition.phases, 1):
            self.phase(f"phases[{number}]", phase)
        self.steps("aftermath", definition.aftermath)
        moving = any(isinstance(step, data.Go | data.End) for step in walk(definition.aftermath))
        self.require(not moving, "aftermath", "aftermath-moves")
        try:
            indices = range(len(definition.phases))
            TopologicalSorter({index: _phases_at_once(definition, index) for index in indices}).prepare()
        except CycleError as cycle:
            raise self.refuse(f"phases[{cycle.args[1][0] + 1}]", Refusal("timeless-loop")) from None

    def own_keys(self) -> None:
        definition = self.definition
        for field in fields(Definition):
            if definition.kind not in _KINDS_WITH.get(field.name, (definition.kind,)):
                is_unset = getattr(definition, field.name) == field.default
                self.require(is_unset, field.encode_name, "not-for-this-kind", kind=definition.kind)
        self.bounded("virulence", definition.virulence)
        if definition.duration is not None:
            self.read("duration", parse_lasting, definition.duration)
        if definition.ordeal is not None:
            self.read("ordeal", parse_span, definition.ordeal)
        self.named("option", [definition.option or None], "hazard-option")
        self.named("marks", definition.marks, "mark")
        self.named("replaces", definition.replaces, "condition")
        self.named("test-to-act", [definition.test_to_act or None], "to-act")
        self.require(self.game.pays_with or not definition.handicap, "handicap", "not-in-this-game")

    def phase(self, key: str, phase: Phase) -> None:
        if self.definition.kind not in PERILS:
            is_bare = not (phase.id or phase.then or phase.latent or phase.duration)
            self.require(is_bare, "phases", "not-for-this-kind", kind=self.definition.kind)
        if self.definition.kind not in ("effect", *PERILS):
            self.require(not phase.absorbs, f"{key}.absorbs", "not-for-this-kind", kind=self.definition.kind)
        if phase.duration is not None:
            self.read(f"{key}.duration", parse_span, phase.duration)
        self.among(f"{key}.then", [phase.then] if phase.then is not None else [], [*self.phase_ids, THE_END])
        self.named(f"{key}.conditions", phase.conditions, "condition")
        self.named(f"{key}.doubles", phase.doubles, "doubles")
        for name in RESISTANCES:
            self.named(f"{key}.{name}", getattr(phase, name), "damage")
        self.named(f"{key}.spared", phase.spared, "spared")
        self.bounded(f"{key}.absorbs", phase.absorbs, 0)
        for number, bonus in enumerate(phase.bonuses, 1):
            self.named(f"{key}.bonuses[{number}].to", [bonus.to], "number")
            self.bounded(f"{key}.bonuses[{number}].amount", bonus.amount)
        self.require(self.game.has_edges or not phase.edges, f"{key}.edges", "not-in-this-game")
        for number, edge in enumerate(phase.edges, 1):
            self.named(f"{key}.edges[{number}].skills", edge.skills, "stat")
            self.bounded(f"{key}.edges[{number}].edge", edge.edge)
        for number, trigger in enumerate(phase.triggers, 1):
            self.trigger(f"{key}.triggers[{number}]", trigger)

    def trigger(self, key: str, trigger: Trigger) -> None:
        self.require([trigger.when, trigger.every, trigger.at].count(None) == 2, key, "trigger-timing")
        self.require(trigger.steps, f"{key}.steps", "missing-key")
        for name, period in (("every", trigger.every), ("delay", trigger.delay)):
            if period is not None:
                span = self.read(f"{key}.{name}", parse_span, period)
                self.require(span.amount.lowest > 0, f"{key}.{name}", "zero-period")
        if trigger.at is not None:
            self.read(f"{key}.at", parse_hour, trigger.at)
        if trigger.rule is not None:
            settings = [f"{rule.id}={value}" for rule in self.game.house_rules for value in rule.values]
            self.among(f"{key}.rule", [trigger.rule], settings)
        if trigger.when == "action":
            self.require(trigger.label, f"{key}.label", "missing-key")
            self.require(self.game.pays_with or not trigger.cost, f"{key}.cost", "not-in-this-game")
            self.bounded(f"{key}.cost", trigger.cost, 0)
            if self.game.choices("zone", self.table):
                self.named(f"{key}.unless-zone", trigger.unless_zone, "zone")
        else:
            is_bare = not (trigger.label or trigger.cost or trigger.delay or trigger.unless_zone)
            self.require(is_bare, key, "action-keys")
        self.steps(f"{key}.steps", trigger.steps)

    def amount(self, key: str, written: int | str, *, is_positive: bool = False) -> None:
        formula = self.read(key, read_formula, written, self.rules)
        if isinstance(formula, Amount) and is_positive:
            self.read(key, parse_positive, written)
        self.read(key, first_bounds, formula)

    def steps(self, path: str, steps: tuple[Step, ...]) -> None:
        for number, step in enumerate(steps, 1):
            self.step(f"{path}[{number}]", step)

    def step(self, key: str, step: Step) -> None:
        match step:
            case data.Save():
                if isinstance(step.difficulty, str):
                    self.amount(f"{key}.difficulty", step.difficulty)
                else:
                    self.bounded(f"{key}.difficulty", step.difficulty or 0)
                self.named(f"{key}.stat", [step.stat], "stat")
                self.steps(f"{key}.success", step.success)
                self.steps(f"{key}.failure", step.failure)
            case data.Damage():
                self.amount(f"{key}.amount", step.amount, is_positive=True)
                self.named(f"{key}.type", [step.type], "loss")
            case data.Heal():
                self.amount(f"{key}.amount", step.amount, is_positive=True)
                self.named(f"{key}.except", step.leaves, "damage")
            case data.Adjust():
                self.amount(f"{key}.amount", step.amount)
                self.named(f"{key}.stat", [step.stat], "adjustable")
            case data.Apply():
                self.named(f"{key}.id", [step.id], "effect")
                if step.duration is not None:
                    self.read(f"{key}.for", parse_lasting, step.duration)
            case data.Remove():
                self.named(f"{key}.id", [step.id], "effect")
            case data.Roll():
                self.amount(f"{key}.dice", step.dice)
                self.rows(f"{key}.rows", step)
            case data.Count():
                if isinstance(step.needed, str):
                    numeric = [
                        rule.id for rule in self.game.house_rules if all(map(str.isdigit, rule.values))
                    ]
                    self.among(f"{key}.needed", [step.needed], numeric)
                else:
                    self.bounded(f"{key}.needed", step.needed, 1)
                self.steps(f"{key}.then", step.then)
            case data.Go():
                self.among(f"{key}.to", [step.to], self.phase_ids)

    def rows(self, key: str, roll: data.Roll) -> None:
        rows, dice = roll.rows, parse_amount(roll.dice) if is_plain(roll.dice) else None
        self.require(rows, key, "missing-key")
        for number, row in enumerate(rows, 1):
            self.require(row.low <= row.last, f"{key}[{number}].to", "range-backwards")
            if dice and (row.last < dice.lowest or row.low > dice.highest):
                bounds = {"dice": dice.text, "low": dice.lowest, "high": dice.highest}
                raise self.refuse(
                    f"{key}[{number}].from", Refusal("row-out-of-reach", word=row.low, **bounds)
                )
            self.steps(f"{key}[{number}].steps", row.steps)
        for lower, higher in pairwise(sorted(rows, key=lambda row: row.low)):
            self.require(lower.last < higher.low, key, "ranges-overlap", total=higher.low)


class ShapeChecker(Checker):
    """For a definition out of a campaign's past, which may name what has been forgotten since."""

    def named(self, key: str, words: Iterable[str | None], source: str) -> None:
        if source not in ("condition", "spared", "effect", "stat", "number", "adjustable"):
            super().named(key, words, source)

    def amount(self, key: str, written: int | str, *, is_positive: bool = False) -> None:
        if is_plain(written):
            super().amount(key, written, is_positive=is_positive)
