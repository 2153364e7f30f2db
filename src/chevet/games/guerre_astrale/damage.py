"""Damage, with resistance, vulnerability and immunity, and what toxins do."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body, Wound
from chevet.core.model.events import Term, amount_term
from chevet.core.model.state import Character
from chevet.core.notation.dice import Amount, parse_positive
from chevet.core.notation.numbers import halve
from chevet.core.notation.text import Label
from chevet.core.play.actor import Actor, tell_loss
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.effects.course import ToxinRules, expose, rule_of
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import ruleset
from chevet.games.guerre_astrale import checks, commands, fatigue
from chevet.games.guerre_astrale.sheet import DAMAGE_TYPES, STATS, Sheet


def lose(before: Body, wound: Wound) -> Body:
    """PV go below 0, but no lower than a sheet can be written."""
    room = before.pv + limits.PV
    return body.hurt(before, wound if wound.amount <= room else replace(wound, amount=room))


def strike(
    actor: Actor[Sheet],
    kind: str,
    terms: list[Term],
    cause: Label,
    rule: str,
    held_by: int = 0,
    *,
    is_hit: bool = False,
) -> int:
    """Deal the sum of `terms` as one type of damage, and give what got through."""
    sheet = actor.sheet
    raw = through = max(0, sum([term[0] for term in terms]))
    if kind in sheet.immune:
        through, why = 0, "term.immune"
    elif kind in sheet.resistant and kind not in sheet.vulnerable:
        through, why = halve(raw, actor.rules["rounding"]), "term.resistant"
    elif kind in sheet.vulnerable and kind not in sheet.resistant:
        through, why = 2 * raw, "term.vulnerable"
    if through != raw:
        terms = [*terms, (through - raw, why, False)]
    actor.change(lose, Wound(kind, through, body.NO_ORIGIN, held_by))
    tell_loss(actor, kind, terms, cause, rule, is_hit=is_hit)
    if through and sheet.stabilised:
        actor.update(stabilised=False)
        actor.say("unstable", "ruling:rest")
    return through


def hit(run: Run, actor: LiveActor[Sheet], command: commands.Damage) -> None:
    parts = [
        (parse_positive(p.amount), run.game.pick(p.type or "physique", DAMAGE_TYPES, "damage"))
        for p in command.parts
    ]
    toxin = ruleset(run).find_entry(command.toxin, run.table) if command.toxin is not None else None
    tired = run.helper(command.by).ask(body.fatigue) if command.by is not None else 0
    extras: list[Term] = [(-tired, "term.attacker-fatigue", False)] if tired else []
    lost = 0
    for amount, kind in parts:
        terms = [amount_term(amount, actor.total(amount, "damage")), *extras]
        extras = []
        lost += strike(actor, kind, terms, "", "book:damage", is_hit=True)
    if toxin and lost:
        expose(HOST, actor, toxin, body.NO_ORIGIN, secret=command.secret)


class Toxins(ToxinRules):
    stats = ("fatigue", "pc", "pm", *STATS)

    def save(self, actor: Actor[Sheet], affliction: Affliction, difficulty: int) -> bool:
        return checks.robustesse(
            actor, difficulty, "save", affliction.entry.value.label, rule_of(affliction)
        )[0]

    def save_chance(
        self, bearer: Character[Sheet, Any], rules: Mapping[str, str], difficulty: int, bonus: int
    ) -> float:
        return checks.robustesse_chance(bearer, difficulty)

    def harm(self, actor: Actor[Sheet], affliction: Affliction, amount: Amount, kind: str | None) -> None:
        definition = affliction.entry.value
        cause = definition.label
        terms = [amount_term(amount, actor.total(amount, "damage", cause))]
        held_by = affliction.slot if definition.kind == "disease" else 0
        strike(actor, kind or "poison", terms, cause, rule_of(affliction), held_by)

    def adjust(self, actor: Actor[Sheet], affliction: Affliction, stat: str, amount: Amount) -> None:
        cause, rule = affliction.entry.value.label, rule_of(affliction)
        change = actor.total(amount, "effect", cause)
        if stat == "fatigue":
            fatigue.tire(actor, change, cause, rule)
            return
        before = getattr(actor.sheet, stat)
        low, high = (-limits.STAT, limits.STAT) if stat in STATS else (0, getattr(actor.sheet, f"{stat}_max"))
        if (after := max(low, min(high, before + change))) != before:
            actor.update(**{stat: after})
            actor.say(
                "stat-changed", rule, cause=cause, stat=f"field.{stat}", change=after - before, score=after
            )


HOST = Toxins()
