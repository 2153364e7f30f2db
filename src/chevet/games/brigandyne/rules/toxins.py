"""How Brigandyne saves against a toxin and suffers from it. The toxins themselves are in toxins.toml."""

from collections.abc import Mapping, Sequence
from typing import Any

from chevet.core.model.body import Wound
from chevet.core.model.events import Term, amount_term
from chevet.core.model.state import Bearer, Character
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.effects.model.definition import Affliction
from chevet.effects.play.course import rule_of
from chevet.effects.play.host import EffectRules
from chevet.games.brigandyne.rules import checks, damage, happened
from chevet.games.brigandyne.rules.handicaps import CONDITIONS
from chevet.games.brigandyne.rules.sheet import SKILLS, Sheet


def _bonuses(difficulty: int, bonus: int) -> list[Term]:
    return [(difficulty, "term.virulence", False), (bonus, "term.remedy", False)]


class Toxins(EffectRules):
    stats = (*SKILLS, "pv-max", "sf")
    conditions = CONDITIONS
    ordinary_damage = "normal"
    toxic_damage = "toxique"

    def save(self, actor: Actor[Sheet], affliction: Affliction, difficulty: int) -> bool:
        terms = checks.save_terms(actor, actor.rules, _bonuses(difficulty, affliction.bonus))
        return checks.passes(actor, terms, "save", affliction.label, rule_of(affliction), affliction.dosed)

    def save_chance(
        self, bearer: Character[Sheet, Any], rules: Mapping[str, str], difficulty: int, bonus: int
    ) -> float:
        return checks.chance(checks.save_terms(bearer, rules, _bonuses(difficulty, bonus)))

    def harm(
        self, actor: Actor[Sheet], affliction: Affliction, amount: Amount, kind: str | None, *, is_tick: bool
    ) -> None:
        definition = affliction.entry.value
        cause, kind = definition.label, kind or self.toxic_damage
        total = max(0, actor.total(amount, "damage", cause))
        held_by = affliction.slot if kind == "toxique" else 0
        wound = Wound(kind, total, affliction.origin, held_by, bool(held_by) and not definition.remedy)
        damage.strike(
            actor,
            wound,
            [amount_term(amount, total)],
            cause,
            rule_of(affliction),
            tick_of=affliction if is_tick else None,
        )

    def adjust(self, actor: Actor[Sheet], affliction: Affliction, stat: str, amount: Amount) -> None:
        cause, rule = affliction.label, rule_of(affliction)
        change, sheet = actor.total(amount, "effect", cause), actor.sheet
        if stat == "pv-max":
            actor.change(damage.wither, max(0, -change))
            actor.say_pv(happened.Withered(cause=cause, lost=max(0, -change)), rule, always=True)
        elif stat == "sf":
            self.move_gauge(actor, stat, change, cause, rule)
        else:
            actor.update(skills=sheet.with_skills({stat: sheet.skill(stat) + change}))
            actor.say(
                happened.SkillChanged(cause=cause, skill=stat, change=change, score=actor.sheet.skill(stat)),
                rule,
            )

    def lose(self, actor: Actor[Sheet], wound: Wound, terms: Sequence[Term], cause: Label, rule: str) -> None:
        damage.suffer(actor, wound, cause, rule, terms)

    def can_pay(self, bearer: Bearer[Sheet], cost: int) -> bool:
        return bearer.sheet.sf >= cost

    def pay(self, actor: Actor[Sheet], cost: int) -> None:
        if cost:
            actor.update(sf=actor.sheet.sf - cost)
            actor.say(happened.SfChanged(cause="", change=-cost, sf=actor.sheet.sf), "book:sang-froid")


HOST = Toxins()
