"""The `effect` command: reading a GM's changes, and giving them to a character."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.state import Pinned, Table
from chevet.core.model.who import HIM, split_names
from chevet.core.notation.clock import TURN, UNITS, parse_lasting, parse_seconds
from chevet.core.notation.dice import Amount, parse_amount
from chevet.core.notation.numbers import check_range
from chevet.core.notation.text import fold, pick, slug
from chevet.core.play import kept, turns
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import field_spellings
from chevet.core.verbs.names import clean_name
from chevet.effects.model import happened
from chevet.effects.model.commands import Effect
from chevet.effects.model.traits import (
    DAMAGE,
    RESISTANCES,
    TESTS,
    Bonus,
    Edge,
    GivenEffect,
    Recurring,
    Traits,
)
from chevet.effects.play import recurring
from chevet.effects.play.describing import describe, describe_recurring
from chevet.effects.play.recurring import RULE
from chevet.effects.play.standing import TraitSource
from chevet.effects.ruleset import Ruleset, ruleset
from chevet.effects.verbs.homebrew import names_of

EDGE = "edge"
# What a change may name beside the sheet's fields: English, then French.
OTHER_TARGETS = {TESTS: ("jets", "test"), DAMAGE: ("degats", "dommages"), EDGE: ("avantage", "avantages")}
_CHANGE = re.compile(
    r"(?P<to>.*?[^\W\d]) ?(?P<sign>[+-]) ?(?P<amount>(?:[0-9(]|d[0-9])[^/]*)(?:/(?P<every>.*))?"
)
_MOST_EDGES = 20


class _Reading(Struct, frozen=True):
    """An effect as written. Its bonuses may still be dice."""

    name: str
    bonuses: list[tuple[str, int, Amount]]
    lists: Traits
    recurring: tuple[Recurring, ...]


def id_of(name: str) -> str:
    return f"effect.{fold(name)}"


def read(run: Run, command: Effect) -> _Reading:
    return _read(ruleset(run), run.table.homebrew, command)


# The agenda gives the same effect day after day.
@lru_cache(maxsize=64)
def _read(game: Ruleset[Any], homebrew: tuple[Pinned[Any], ...], command: Effect) -> _Reading:
    table = Table(homebrew=homebrew)
    if len(command.changes) > limits.CHANGES:
        raise Refusal("list-length", limit=limits.CHANGES)
    leaves, bonuses, repeats = _ids(game, table, "damage", command.leaves), [], []
    for written in command.changes:
        to, sign, amount, every = read_change(game, written)
        if every is None:
            bonuses.append((to, sign, amount))
        else:
            is_healing = to == "pv" and sign > 0
            repeats.append(
                Recurring(to, 1 if sign > 0 else -1, amount.text, every, None, leaves if is_healing else ())
            )
    if leaves and not any(item.leaves for item in repeats):
        raise Refusal("except-needs-healing")
    lists = Traits(
        conditions=_ids(game, table, "condition", command.conditions),
        spared=_ids(game, table, "spared", command.spared),
        **{name: _ids(game, table, "damage", getattr(command, name)) for name in RESISTANCES},  # type: ignore[arg-type]
    )
    return _Reading(_read_name(game, table, command.name), bonuses, lists, tuple(repeats))


def _ids(game: Ruleset[Any], table: Table, source: str, words: str | Iterable[str]) -> tuple[str, ...]:
    written = split_names(words if isinstance(words, str) else tuple(words))
    return tuple(sorted({game.choose(source, word, table) for word in written}))


def _read_name(game: Ruleset[Any], table: Table, written: str) -> str:
    name = clean_name(written)
    printed = (
        slug(word) for id in (*game.vocabulary.conditions, *game.hazards) for word in game.spellings(id)
    )
    toxins = (word for entry in game.catalogue(table).values() for word in names_of(entry.value))
    if slug(name) in {*printed, *toxins} - {""}:
        raise Refusal("effect-name-taken", word=name)
    if (match := _CHANGE.fullmatch(fold(name))) and slug(match["to"]) in {
        slug(word) for word, _ in targets(game)
    }:
        raise Refusal("effect-name-missing", word=name)
    return name


def targets(game: Ruleset[Any]) -> list[tuple[str, str]]:
    """What a change may name, under each of its spellings."""
    others = [(word, id) for id in other_targets(game) for word in (id, *OTHER_TARGETS[id])]
    movable = {*game.vocabulary.numbers, *recurring_targets(game)}
    return others + [(word, field.id) for word, field in field_spellings(game) if field.id in movable]


def other_targets(game: Ruleset[Any]) -> list[str]:
    return [id for id in OTHER_TARGETS if id != EDGE or game.vocabulary.skills]


def recurring_targets(game: Ruleset[Any]) -> list[str]:
    return ["pv", *(field.id for field in game.fields if field.kind == "gauge" or field.id == "fatigue")]


def read_change(game: Ruleset[Any], written: str) -> tuple[str, int, Amount, str | None]:
    match = _CHANGE.fullmatch(fold(written))
    if not match:
        raise Refusal("bad-change", word=written)
    to, sign, number = (
        pick(match["to"], targets(game), "change", bilingual=True),
        int(match["sign"] + "1"),
        match["amount"],
    )
    # A skill is itself a percentage. Anything else would not change by that share of itself.
    is_percentage = to in game.vocabulary.skills or (to == TESTS and game.vocabulary.skills)
    amount = parse_amount(re.sub(" ?(°c?|%)$" if is_percentage else " ?°c?$", "", number))
    every, recurs = match["every"] and match["every"].strip(), to in recurring_targets(game)
    if recurs != (every is not None):
        raise Refusal("change-needs-period" if recurs else "change-takes-no-period", word=written)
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


def give(run: Run, actor: LiveActor[Any], command: Effect) -> None:
    reading, actor.secret = read(run, command), command.secret
    effect = GivenEffect(
        id=id_of(reading.name),
        name=reading.name,
        changes=reading.lists,
        recurring=reading.recurring,
        secret=command.secret,
    )
    totals = [
        (to, sign * actor.total(amount, "effect", effect.label)) for to, sign, amount in reading.bonuses
    ]
    changes = replace(
        reading.lists,
        bonuses=tuple(Bonus(to, total) for to, total in totals if to != EDGE),
        edges=tuple(Edge(total) for to, total in totals if to == EDGE),
    )
    old = actor.find(GivenEffect, effect.id)
    if old:
        actor.drop(old)
    origin = (
        actor.origin("effect")
        if any(item.to == "pv" and item.sign < 0 for item in effect.recurring)
        else effect.origin
    )
    effect = actor.add(replace(effect, changes=changes, origin=origin, name=old.name if old else effect.name))
    for tag, item in enumerate(effect.recurring):
        recurring.arm(actor, effect, tag, item)
    span = None if command.duration is None else parse_lasting(command.duration)
    per_turn = not ruleset(run).host.conditions.per_turn.isdisjoint(changes.conditions)
    seconds = actor.expire_after(effect, span, effect.label, per_turn=per_turn)
    turns.cover_whole_rounds(run, actor, effect)
    told = describe(TraitSource(changes, effect.label)) + describe_recurring(effect.recurring, effect.label)
    actor.say(
        (happened.EffectGiven if span is None else happened.EffectTimed)(
            cause=effect.label,
            changes=(
                [[modifier.phrase, modifier.params] for modifier in told]
                + [["modifier.holds", {"ids": changes.conditions}]] * bool(changes.conditions)
            ),
            seconds=seconds,
            turns=bool(span and span.in_turns),
        ),
        RULE,
    )
    actor.secret = False
