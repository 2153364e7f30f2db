"""The `effect` command: reading a GM's changes, and giving them to a character."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.body import NO_ORIGIN
from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.model.who import HIM, split_names
from chevet.core.notation.clock import TURN, UNITS, is_forever, parse_lasting, parse_seconds
from chevet.core.notation.dice import Amount, parse_amount, parse_positive
from chevet.core.notation.numbers import check_range
from chevet.core.notation.text import fold, pick, slug, verbatim
from chevet.core.play import kept, turns
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.rules import Rules
from chevet.core.verbs import preparation
from chevet.core.verbs.fields import CHANGE
from chevet.core.verbs.names import clean_name
from chevet.effects.model import definition as data
from chevet.effects.model import happened
from chevet.effects.model.commands import Effect, Remove
from chevet.effects.model.course import Course
from chevet.effects.model.definition import (
    EDGE,
    OTHER_TARGETS,
    TESTS,
    Bonus,
    Definition,
    Edge,
    Phase,
    Trigger,
)
from chevet.effects.play import holding, interpreter
from chevet.effects.play.describing import describe
from chevet.effects.ruleset import Ruleset, game_of, ruleset
from chevet.effects.verbs.homebrew import names_of

RULE = "ruling:effects"
_MOST_EDGES = 20
_BARE_PERCENTAGE = re.compile(r"[-+] ?[0-9]+ ?%")


class _Reading(Struct, frozen=True):
    """An effect as written. Its bonuses may still be dice."""

    name: str
    bonuses: list[tuple[str, int, Amount]]
    absorbs: Amount
    phase: Phase


def id_of(name: str) -> str:
    return f"effect.{fold(name)}"


def read(run: Run, command: Effect) -> _Reading:
    return _read(ruleset(run), run.table.homebrew, run.table.fields, command)


# The agenda gives the same effect day after day.
@lru_cache(maxsize=64)
def _read(
    game: Ruleset, homebrew: tuple[Pinned[Any], ...], fields: tuple[Field, ...], command: Effect
) -> _Reading:
    table = Table(homebrew=homebrew, fields=fields)
    if len(command.changes) > limits.CHANGES:
        raise Refusal("list-length", limit=limits.CHANGES)
    leaves = _ids(game, table, "damage", command.leaves)
    kind = None if command.type is None else game.choose("damage", command.type, table)
    bonuses, triggers = [], []
    for written in command.changes:
        to, sign, amount, every = read_change(game.rules(table), written)
        if every is None:
            bonuses.append((to, sign, amount))
        else:
            triggers.append(Trigger((_recurring_step(to, sign, amount, kind, leaves),), every=every))
    kinds = {type(trigger.steps[0]) for trigger in triggers}
    if leaves and data.Heal not in kinds:
        raise Refusal("except-needs-healing")
    if kind and data.Damage not in kinds:
        raise Refusal("type-needs-loss")
    absorbs = Amount(0) if command.absorbs is None else parse_positive(command.absorbs)
    if command.absorbs is not None:
        check_range("absorbs", absorbs.highest, 1, limits.STAT)
    phase = Phase(
        triggers=tuple(triggers),
        conditions=_ids(game, table, "condition", command.conditions),
        resistant=_ids(game, table, "damage", command.resistant),
        vulnerable=_ids(game, table, "damage", command.vulnerable),
        immune=_ids(game, table, "damage", command.immune),
        spared=_ids(game, table, "spared", command.spared),
    )
    return _Reading(_read_name(game.rules(table), command), bonuses, absorbs, phase)


def _recurring_step(
    to: str, sign: int, amount: Amount, kind: str | None, leaves: tuple[str, ...]
) -> data.Step:
    size = amount.text if amount.rolls else amount.constant
    if to == "pv":
        return data.Heal(size, leaves) if sign > 0 else data.Damage(size, kind)
    if sign > 0 or isinstance(size, int):
        return data.Adjust(to, sign * size)
    return data.Adjust(to, f"-({size})" if "+" in size or "-" in size else f"-{size}")


def _ids(game: Ruleset, table: Table, source: str, words: str | Iterable[str]) -> tuple[str, ...]:
    written = split_names(words if isinstance(words, str) else tuple(words))
    return tuple(sorted({game.choose(source, word, table) for word in written}))


def _read_name(rules: Rules, command: Effect) -> str:
    name = clean_name(command.name)
    if slug(name) and any(slug(name) in names_of(entry.value) for entry in rules.entries.values()):
        raise Refusal("effect-name-taken", word=name)
    # In `COM +10 %`, the first word is what changes.
    bare = next((change for change in command.changes[:1] if _BARE_PERCENTAGE.fullmatch(fold(change))), "")
    if (match := CHANGE.fullmatch(fold(name + bare))) and slug(match["to"]) in {
        slug(word) for word, _ in targets(rules)
    }:
        raise Refusal("effect-name-missing", word=name + bare)
    return name


def targets(rules: Rules) -> list[tuple[str, str]]:
    """What a change may name, under each of its spellings."""
    others = [(word, id) for id in other_targets(rules) for word in (id, *OTHER_TARGETS[id])]
    movable = {*rules.numbers, *recurring_targets(rules)}
    return others + [(word, field.id) for word, field in rules.spellings if field.id in movable]


def other_targets(rules: Rules) -> list[str]:
    return [id for id in OTHER_TARGETS if id != EDGE or game_of(rules).has_edges]


def recurring_targets(rules: Rules) -> list[str]:
    """The gauges and the burdens, which take no lasting bonus, and the GM's own numbers."""
    burdens = game_of(rules).burdens
    built_in = [id for id, field in rules.fields.items() if field.kind == "gauge" or id in burdens]
    return built_in + [field.id for field in rules.own_fields if field.id in rules.numbers]


def read_change(rules: Rules, written: str) -> tuple[str, int, Amount, str | None]:
    # `Béni +10 %` bears on every test, in a game whose tests are percentages.
    is_bare = game_of(rules).has_edges and _BARE_PERCENTAGE.fullmatch(fold(written))
    match = CHANGE.fullmatch(TESTS * bool(is_bare) + fold(written))
    if not match:
        raise Refusal("bad-change", word=written)
    to, sign, number = (
        pick(match["to"], targets(rules), "change", bilingual=True),
        int(match["sign"] + "1"),
        match["amount"],
    )
    # A skill is itself a percentage. Anything else would not change by that share of itself.
    is_percentage = game_of(rules).has_edges and (
        to == TESTS or (to in rules.fields and rules.fields[to].tested)
    )
    amount = parse_amount(re.sub(" ?(°c?|%)$" if is_percentage else " ?°c?$", "", number))
    every, recurs = match["every"] and match["every"].strip(), to in recurring_targets(rules)
    if every is not None and not recurs:
        raise Refusal("change-takes-no-period", word=written)
    if every is None and recurs and to not in rules.numbers:
        raise Refusal("change-needs-period", word=written)
    most = _MOST_EDGES if to == EDGE else limits.STAT
    check_range(written, max(amount.highest, -amount.lowest), 1, most)
    if every is not None:
        every = f"1 {every}" if every in UNITS else every
        if parse_seconds(every) < TURN:
            raise Refusal("period-too-short", word=match["every"])
    return to, sign, amount, every


def keep_in_mind(run: Run, command: Effect) -> None:
    """The form offers it again."""
    if not run.telling:
        return
    [latest] = kept.store([replace(command, who=(HIM,))])
    others = [other for other in run.table.recent_effects if id_of(other["name"]) != id_of(command.name)]
    run.change_table(recent_effects=(latest, *others)[: limits.RECENT_EFFECTS])


def give(run: Run, actor: LiveActor, command: Effect) -> None:
    reading, actor.secret = read(run, command), command.secret
    old = actor.find(Course, id_of(reading.name))
    definition = _rolled(actor, reading, old.definition.label.fr if old else reading.name)
    phase, label = definition.phases[0], definition.label
    span = None if command.duration is None else parse_lasting(command.duration)
    if old:
        interpreter.end(actor, old, None)
    hurts = any(isinstance(step, data.Damage) for step in definition.steps())
    origin, told = actor.origin("effect") if hurts else NO_ORIGIN, len(run.events)
    course = interpreter.start(actor, Pinned(definition), origin, secret=command.secret)
    seconds = actor.expire_after(course, span, label, per_turn=holding.acts_each_turn(phase, run.rules))
    turns.cover_whole_rounds(run, actor, course)
    held = [run.rules.entries[id].value.cause for id in phase.conditions]
    changes = describe(definition, phase) + [("modifier.holds", {"ids": held})] * bool(held)
    given = happened.EffectGiven if span is None else happened.EffectTimed
    actor.say(given(label, changes, seconds, bool(span and span.in_turns)), RULE)
    # It is told before whatever it has set off.
    run.events.insert(told, run.events.pop())
    actor.secret = False


def _traits_named(run: Run, model: str, name: str) -> list[Effect]:
    traits = preparation.traits_of(run, model)
    return [trait for trait in traits if isinstance(trait, Effect) and id_of(trait.name) == id_of(name)]


def give_to_model(run: Run, model: str, command: Effect) -> None:
    if command.duration is not None and not is_forever(command.duration):
        raise Refusal("model-effect-timed", model=model)
    name = read(run, command).name
    trait = replace(command, name=name, duration=None)
    preparation.change_traits(run, model, _traits_named(run, model, name), [trait])


def take_from_model(run: Run, model: str, command: Remove) -> None:
    if not (dropped := _traits_named(run, model, command.id)):
        raise Refusal("does-not-have", who=model, cause=verbatim(command.id))
    preparation.change_traits(run, model, dropped)


def _rolled(actor: LiveActor, reading: _Reading, name: str) -> Definition:
    """The effect, with the dice of its bonuses rolled for him."""
    totals = [
        (to, sign * actor.total(amount, "effect", verbatim(name))) for to, sign, amount in reading.bonuses
    ]
    phase = replace(
        reading.phase,
        bonuses=tuple(Bonus(to, total) for to, total in totals if to != EDGE),
        edges=tuple(Edge(total) for to, total in totals if to == EDGE),
        absorbs=max(0, actor.total(reading.absorbs, "effect", verbatim(name))),
    )
    return Definition(id_of(name), "effect", name, (phase,))
