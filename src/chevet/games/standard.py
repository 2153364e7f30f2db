"""What every game has. A game subclasses `StandardGame`, and gives its fields, its check and its data."""

from collections.abc import Mapping
from typing import Any, ClassVar

from chevet.core.model.state import Character, Condition, Ongoing
from chevet.core.model.syntax import Verb
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor
from chevet.core.seam.game import Timing
from chevet.core.seam.road import Road
from chevet.core.verbs.common import COMMON_VERBS
from chevet.effects.model.course import Course
from chevet.effects.model.definition import DAMAGE
from chevet.effects.play import describing, interpreter, steps
from chevet.effects.play.harm import suffer
from chevet.effects.play.standing import number, standing
from chevet.effects.ruleset import Harm, Ruleset
from chevet.effects.verbs.common import EFFECT_VERBS
from chevet.journeys import travellers
from chevet.journeys.verbs import journey_verbs

TIMINGS: Mapping[type[Ongoing], Timing] = {
    Course: Timing(interpreter.fire, steps.idle_period, describing.coming),
    Condition: Timing(coming="end"),
    travellers.Traveller: Timing(),
}


def with_shared_verbs(*own: Verb, road: Road = Ruleset.road) -> tuple[Verb, ...]:
    """A verb of the game's own takes the place of the shared one of the same name."""
    return tuple(
        {verb.name: verb for verb in (*COMMON_VERBS, *EFFECT_VERBS, *journey_verbs(road), *own)}.values()
    )


class StandardGame(Ruleset):
    verbs = with_shared_verbs()
    timings: ClassVar = TIMINGS

    def settle(self, actor: Actor) -> None:
        interpreter.follow(actor)
        travellers.follow(self, actor)

    def suffer(self, actor: Actor, harm: Harm) -> int:
        return suffer(actor, harm)

    def adjust(self, actor: Actor, field: str, change: int, cause: Label, rule: str) -> None:
        steps.move_field(actor, field, change, cause, rule)

    def facts(self, character: Character) -> dict[str, Any]:
        malus = character.body.count(self.weakens_hits)
        facts = {"damage_modifier": standing(character).total(DAMAGE) - malus}
        for field in self.fields:
            if field.kind == "gauge":
                facts[field.id], facts[f"{field.id}_max"] = character.sheet[field.id]
            elif field.kind in ("integer", "number"):
                facts[field.id] = (
                    character.body.count(field.id) if field.in_body else number(character, field.id)
                )
        return facts
