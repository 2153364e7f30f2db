"""Checking definitions before they run, so that a mistake names its entry and its key."""

import re
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

import msgspec
from msgspec import Struct

from chevet.core import limits
from chevet.core.model.syntax import HouseRule
from chevet.core.notation.clock import parse_hour, parse_span
from chevet.core.notation.dice import parse_amount, parse_positive
from chevet.core.notation.numbers import check_range
from chevet.core.notation.text import is_printable, nearest, slug, unknown
from chevet.core.refusal import Refusal
from chevet.effects.model import definition as data
from chevet.effects.model.definition import THE_END, Definition, Phase, Step, Trigger, as_text, walk
from chevet.effects.model.traits import DAMAGE, RESISTANCES, TESTS, Bonus, Edge

MOST_PARTS = 2_000
DEEPEST = 24
MOST_PHASES = 30
WHOLE_KINDS = ("diseases", "poisons")
ZONES = ("membre", "torse", "tete")
_KEYS = {
    slug(name): name
    for kind in (Definition, Phase, Trigger, Edge, Bonus, *Step.__args__)
    for name in kind.__struct_encode_fields__
}


class Vocabulary(Struct, frozen=True):
    """The ids that a game's definitions may use."""

    conditions: tuple[str, ...]
    damage_types: tuple[str, ...]
    stats: tuple[str, ...]
    house_rules: tuple[HouseRule, ...]
    skills: tuple[str, ...] = ()
    doubles: tuple[str, ...] = ()
    has_costs: bool = False
    numbers: tuple[str, ...] = ()  # the fields that a bonus may add to
    hazards: tuple[str, ...] = ()


def read_definition(id: str, raw: Any, vocabulary: Vocabulary) -> Definition:
    """A checked definition from the plain data of a TOML table."""
    if not isinstance(raw, Mapping):
        raise Refusal("bad-entry", entry=id, key=id, problem=Refusal("not-a-table"))
    if not slug(id) or len(id) > limits.NAME_LENGTH or not is_printable(id):
        raise Refusal("bad-id", word=id, limit=limits.NAME_LENGTH)
    _check_size(id, raw)
    try:
        definition = msgspec.convert({"name": id, **raw, "id": slug(id)}, Definition)
    except msgspec.ValidationError as error:
        raise _explain(id, str(error)) from None
    _Checker(definition, vocabulary).check()
    return definition


def _check_size(id: str, raw: Any) -> None:
    level, parts = [raw], 0
    for _ in range(DEEPEST):
        nested = [item for item in level if isinstance(item, Mapping | list | tuple)]
        level = [inner for item in nested for inner in (item.values() if isinstance(item, Mapping) else item)]
        parts += len(level)
        if parts > MOST_PARTS:
            break
        for text in level:
            if isinstance(text, str) and (len(text) > limits.TEXT_LENGTH or not is_printable(text)):
                raise Refusal("bad-entry-text", entry=id, word=text, limit=limits.TEXT_LENGTH)
    if level:
        raise Refusal("entry-too-large", entry=id)


def _explain(id: str, message: str) -> Refusal:
    """Turn msgspec's English message into a refusal."""
    text, _, path = message.partition(" - at `$")
    path = re.sub(r"\[(\d+)\]", lambda match: f"[{int(match[1]) + 1}]", path.strip("`."))
    named = re.search(r"field `(.*)`", text)
    key = ".".join(filter(None, [path, named[1] if named else ""]))
    if named and "unknown" in text:
        # A key that is right elsewhere is no advice here. An entry's `type` is its `kind`.
        near = (
            ["kind"] if key == "type" else [other for other in nearest(named[1], _KEYS) if other != named[1]]
        )
        problem = Refusal("unknown-key-near", near=near) if near else Refusal("unknown-key")
    elif named:
        problem = Refusal("missing-key")
    elif expected := re.match(r"Expected `(\w+)", text):
        problem = Refusal("wrong-type", expected=f"type.{expected[1]}")
    else:
        problem = Refusal("wrong-value", word=text.rpartition(" value ")[2].strip("'"))
    return Refusal("bad-entry", entry=id, key=key, problem=problem)


class _Checker:
    def __init__(self, definition: Definition, vocabulary: Vocabulary) -> None:
        self.definition, self.vocabulary = definition, vocabulary
        self.phase_ids = [phase.id for phase in definition.phases if phase.id]

    def refuse(self, key: str, problem: Refusal) -> Refusal:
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
        spellings = {slug(id): id for id in known}
        for word in words:
            if word not in spellings.values():
                raise self.refuse(key, unknown(word, "value", spellings))

    def bounded(self, key: str, value: int, low: int = -limits.STAT) -> None:
        self.read(key, check_range, key.rpartition(".")[2], value, low, limits.STAT)

    def check(self) -> None:
        definition = self.definition
        self.require(
            as_text(definition.name).fr.strip() and as_text(definition.name).en.strip(), "name", "missing-key"
        )
        self.require(0 < len(definition.phases) <= MOST_PHASES, "phases", "phase-count", limit=MOST_PHASES)
        self.require(len({*self.phase_ids, THE_END}) == len(self.phase_ids) + 1, "phases", "phase-ids")
        self.bounded("virulence", definition.virulence)
        for number, phase in enumerate(definition.phases, 1):
            self.phase(f"phases[{number}]", phase)
        self.steps("aftermath", definition.aftermath)
        moving = any(isinstance(step, data.Go | data.End) for step in walk(definition.aftermath))
        self.require(not moving, "aftermath", "aftermath-moves")
        self.check_loops()

    def phase(self, key: str, phase: Phase) -> None:
        if phase.duration is not None:
            self.read(f"{key}.duration", parse_span, phase.duration)
        self.among(f"{key}.then", [phase.then] if phase.then is not None else [], [*self.phase_ids, THE_END])
        self.among(f"{key}.conditions", phase.conditions, self.vocabulary.conditions)
        self.among(f"{key}.doubles", phase.doubles, self.vocabulary.doubles)
        for name in RESISTANCES:
            self.among(f"{key}.{name}", getattr(phase, name), self.vocabulary.damage_types)
        self.among(
            f"{key}.spared",
            phase.spared,
            (*self.vocabulary.conditions, *self.vocabulary.hazards, *WHOLE_KINDS),
        )
        for number, bonus in enumerate(phase.bonuses, 1):
            self.among(f"{key}.bonuses[{number}].to", [bonus.to], (*self.vocabulary.numbers, TESTS, DAMAGE))
            self.bounded(f"{key}.bonuses[{number}].amount", bonus.amount)
        self.require(self.vocabulary.skills or not phase.edges, f"{key}.edges", "not-in-this-game")
        for number, edge in enumerate(phase.edges, 1):
            self.among(f"{key}.edges[{number}].skills", edge.skills, self.vocabulary.skills)
            self.bounded(f"{key}.edges[{number}].edge", edge.edge)
        for number, trigger in enumerate(phase.triggers, 1):
            self.trigger(f"{key}.triggers[{number}]", trigger)

    def trigger(self, key: str, trigger: Trigger) -> None:
        self.require([trigger.when, trigger.every, trigger.at].count(None) == 2, key, "trigger-timing")
        self.require(trigger.steps, f"{key}.steps", "missing-key")
        for name, period in (("every", trigger.every), ("delay", trigger.delay)):
            if period is not None:
                self.require(
                    self.read(f"{key}.{name}", parse_span, period).amount.lowest > 0,
                    f"{key}.{name}",
                    "zero-period",
                )
        if trigger.at is not None:
            self.read(f"{key}.at", parse_hour, trigger.at)
        if trigger.rule is not None:
            settings = [f"{rule.id}={value}" for rule in self.vocabulary.house_rules for value in rule.values]
            self.among(f"{key}.rule", [trigger.rule], settings)
        if trigger.when == "action":
            self.require(trigger.label, f"{key}.label", "missing-key")
            self.require(self.vocabulary.has_costs or not trigger.cost, f"{key}.cost", "not-in-this-game")
            self.bounded(f"{key}.cost", trigger.cost, 0)
            self.among(f"{key}.unless-zone", trigger.unless_zone, ZONES)
        else:
            self.require(
                not (trigger.label or trigger.cost or trigger.delay or trigger.unless_zone),
                key,
                "action-keys",
            )
        self.steps(f"{key}.steps", trigger.steps)

    def steps(self, path: str, steps: tuple[Step, ...]) -> None:
        for number, step in enumerate(steps, 1):
            key = f"{path}[{number}]"
            match step:
                case data.Save():
                    self.bounded(f"{key}.difficulty", step.difficulty or 0)
                    self.steps(f"{key}.success", step.success)
                    self.steps(f"{key}.failure", step.failure)
                case data.Damage():
                    self.read(f"{key}.amount", parse_positive, step.amount)
                    self.among(
                        f"{key}.type", [] if step.type is None else [step.type], self.vocabulary.damage_types
                    )
                case data.Adjust():
                    self.read(f"{key}.amount", parse_amount, step.amount)
                    self.among(f"{key}.stat", [step.stat], self.vocabulary.stats)
                case data.Count(needed=str(name)):
                    numeric = [
                        rule.id for rule in self.vocabulary.house_rules if all(map(str.isdigit, rule.values))
                    ]
                    self.among(f"{key}.needed", [name], numeric)
                    self.steps(f"{key}.then", step.then)
                case data.Count(needed=int(needed)):
                    self.bounded(f"{key}.needed", needed, 1)
                    self.steps(f"{key}.then", step.then)
                case data.Go():
                    self.among(f"{key}.to", [step.to], self.phase_ids)

    def check_loops(self) -> None:
        """Refuse phases that can follow one another for ever while no time passes."""
        definition, at_once = self.definition, {}
        for index, phase in enumerate(definition.phases):
            instant = phase.duration is not None and parse_span(phase.duration).amount.lowest <= 0
            triggers = [t for t in phase.triggers if t.when == "start" or (instant and t.when == "end")]
            steps = [step for trigger in triggers for step in walk(trigger.steps)]
            at_once[index] = [definition.phase_index(step.to) for step in steps if isinstance(step, data.Go)]
            at_once[index] += [definition.phase_after(index)] if instant else []
        try:
            TopologicalSorter(at_once).prepare()
        except CycleError as cycle:
            raise self.refuse(f"phases[{cycle.args[1][0] + 1}]", Refusal("timeless-loop")) from None
