"""Damage, with resistance, vulnerability and immunity, and what toxins do."""

from collections.abc import Mapping, Sequence
from typing import Any

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.events import Term, amount_term
from chevet.core.model.state import Character, Ongoing
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor, tell_loss
from chevet.effects.model.definition import Affliction
from chevet.effects.model.happened import CannotDodge
from chevet.effects.model.traits import DAMAGE
from chevet.effects.play.course import rule_of
from chevet.effects.play.host import EffectRules
from chevet.effects.verbs import blows
from chevet.games.guerre_astrale import commands
from chevet.games.guerre_astrale.rules import checks, fatigue, happened
from chevet.games.guerre_astrale.rules.sheet import CONDITIONS, DAMAGE_TYPES, STATS, Sheet, standing

# PV go below 0, but no lower than a sheet can be written.
LOWEST_PV = -limits.PV


def strike(
    actor: Actor[Sheet],
    kind: str,
    terms: list[Term],
    cause: Label,
    rule: str,
    held_by: int = 0,
    *,
    tick_of: Ongoing | None = None,
    is_hit: bool = False,
) -> int:
    """Deal the sum of `terms` as one type of damage, and give what got through."""
    raw = max(0, sum([term[0] for term in terms]))
    resisted = CONDITIONS.resisted(actor, kind, raw, tick_of)
    through = raw + resisted[0][0] if resisted else raw
    _suffer(
        actor, Wound(kind, through, body.NO_ORIGIN, held_by), [*terms, *resisted], cause, rule, is_hit=is_hit
    )
    return through


def _suffer(
    actor: Actor[Sheet], wound: Wound, terms: Sequence[Term], cause: Label, rule: str, *, is_hit: bool = False
) -> None:
    actor.change(body.hurt_down_to, wound, LOWEST_PV)
    tell_loss(actor, wound.kind, terms, cause, rule, is_hit=is_hit)
    if wound.amount and actor.sheet.stabilised:
        actor.update(stabilised=False)
        actor.say(happened.Unstable(), "ruling:rest")


def check_hit(run: Run, command: commands.Damage) -> None:
    blows.check(run, command, "difficulty")
    if command.save is not None:
        checks.read_stat(run.game, command.save)


def _saves(run: Run, actor: LiveActor[Sheet], command: commands.Damage) -> bool:
    if command.save is None:
        return False
    stat = checks.read_stat(run.game, command.save)
    if stat == "vitesse" and blows.fails_unrolled(run, actor, CannotDodge):
        return False
    difficulty = checks.STANDARD if command.difficulty is None else command.difficulty
    return checks.roll(actor, checks.stat_terms(actor, stat), difficulty, "test", "", blows.RULE)[0]


def hit(run: Run, actor: LiveActor[Sheet], command: commands.Damage) -> None:
    extras: list[Term] = []
    if command.by is not None:
        attacker = run.helper(command.by)
        tired = attacker.ask(body.fatigue)
        extras = [
            *([(-tired, "term.attacker-fatigue", False)] if tired else []),
            *standing(attacker).terms(DAMAGE),
        ]
    saved, lost = _saves(run, actor, command), 0
    if blows.avoids(run, actor, command, saved):
        return
    by_type: dict[str, list[Term]] = {}
    for part in command.parts:
        terms, extras = blows.amount_terms(actor, command, part, extras, saved), []
        blows.add_part(by_type.setdefault(blows.damage_type(run, part), []), terms)
    for kind, terms in by_type.items():
        lost += strike(actor, kind, terms, "", "book:damage", is_hit=True)
    if lost:
        blows.poison(run, actor, blows.poisons(run, command), body.NO_ORIGIN)


class Toxins(EffectRules):
    conditions = CONDITIONS
    ordinary_damage = DAMAGE_TYPES[0]
    toxic_damage = "poison"
    lowest_pv = LOWEST_PV
    stats = ("fatigue", "pc", "pm", *STATS)

    def save(self, actor: Actor[Sheet], affliction: Affliction, difficulty: int) -> bool:
        return checks.robustesse(actor, difficulty, "save", affliction.label, rule_of(affliction))[0]

    def save_chance(
        self, bearer: Character[Sheet, Any], rules: Mapping[str, str], difficulty: int, bonus: int
    ) -> float:
        return checks.robustesse_chance(bearer, difficulty)

    def harm(
        self, actor: Actor[Sheet], affliction: Affliction, amount: Amount, kind: str | None, *, is_tick: bool
    ) -> None:
        definition = affliction.entry.value
        cause = definition.label
        terms = [amount_term(amount, actor.total(amount, "damage", cause))]
        held_by = affliction.slot if definition.kind == "disease" else 0
        tick_of = affliction if is_tick else None
        strike(actor, kind or self.toxic_damage, terms, cause, rule_of(affliction), held_by, tick_of=tick_of)

    def adjust(self, actor: Actor[Sheet], affliction: Affliction, stat: str, amount: Amount) -> None:
        cause, rule = affliction.label, rule_of(affliction)
        change = actor.total(amount, "effect", cause)
        if stat not in STATS:
            self.move_gauge(actor, stat, change, cause, rule)
            return
        before = getattr(actor.sheet, stat)
        if (after := max(-limits.STAT, min(limits.STAT, before + change))) != before:
            actor.update(**{stat: after})
            actor.say(
                happened.StatChanged(cause=cause, stat=f"field.{stat}", change=after - before, score=after),
                rule,
            )

    def lose(self, actor: Actor[Sheet], wound: Wound, terms: Sequence[Term], cause: Label, rule: str) -> None:
        _suffer(actor, Wound(wound.kind, wound.amount), terms, cause, rule)

    def move_gauge(self, actor: Actor[Sheet], gauge: str, change: int, cause: Label, rule: str) -> None:
        if gauge == "fatigue":
            fatigue.tire(actor, change, cause, rule)
        else:
            super().move_gauge(actor, gauge, change, cause, rule)


HOST = Toxins()
