"""What effects ask of the game whose characters bear them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.events import Term
from chevet.core.model.state import Bearer, Character
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor, tell_loss
from chevet.effects.model import happened
from chevet.effects.model.definition import Affliction
from chevet.effects.play.standing import Conditions


class EffectRules(ABC):
    stats: ClassVar[tuple[str, ...]]  # those that a toxin's `adjust` may change
    conditions: ClassVar[Conditions] = Conditions()
    ordinary_damage: ClassVar[str]
    toxic_damage: ClassVar[str] = ""  # the type that a toxin deals, unless it names another
    lowest_pv: ClassVar[int] = 0

    @abstractmethod
    def save(self, actor: Actor[Any], affliction: Affliction, difficulty: int) -> bool: ...

    @abstractmethod
    def save_chance(
        self, bearer: Character[Any, Any], rules: Mapping[str, str], difficulty: int, bonus: int
    ) -> float: ...

    @abstractmethod
    def harm(
        self, actor: Actor[Any], affliction: Affliction, amount: Amount, kind: str | None, *, is_tick: bool
    ) -> None: ...

    @abstractmethod
    def adjust(self, actor: Actor[Any], affliction: Affliction, stat: str, amount: Amount) -> None: ...

    def lose(self, actor: Actor[Any], wound: Wound, terms: Sequence[Term], cause: Label, rule: str) -> None:
        """Lose PV that nothing reduces, and that set off nothing."""
        actor.change(body.hurt_down_to, wound, self.lowest_pv)
        tell_loss(actor, wound.kind, terms, cause, rule, is_hit=False)

    def move_gauge(self, actor: Actor[Any], gauge: str, change: int, cause: Label, rule: str) -> None:
        before = getattr(actor.sheet, gauge)
        after = max(0, min(getattr(actor.sheet, f"{gauge}_max"), before + change))
        if after != before:
            actor.update(**{gauge: after})
            actor.say(
                happened.GaugeMoved(cause=cause, gauge=f"field.{gauge}", change=after - before, score=after),
                rule,
            )

    def can_pay(self, bearer: Bearer[Any], cost: int) -> bool:
        return not cost

    def pay(self, actor: Actor[Any], cost: int) -> None:  # noqa: B027
        """Spend what an action costs."""
