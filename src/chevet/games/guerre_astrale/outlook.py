"""What the prognosis asks of the game: the what-ifs that fit, and which bodies will fare alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from chevet.core.model.body import NO_ORIGIN, Body, Wound
from chevet.core.model.commands import Command, Rule, Set
from chevet.core.model.state import Bearer, Character, Hazard, World
from chevet.core.notation.text import fold
from chevet.core.play import kept
from chevet.core.seam.game import Game
from chevet.effects.model.commands import Remove
from chevet.effects.model.likeness import BodyClasses, healing_ahead
from chevet.effects.ruleset import WhatIf
from chevet.games.guerre_astrale.rules import exposure, rest
from chevet.games.guerre_astrale.rules.sheet import DAMAGE_TYPES, Sheet, number
from chevet.journeys.commands import Halt
from chevet.journeys.travellers import Traveller

MILD_WEATHER = 20


class _Classes(BodyClasses, frozen=True, kw_only=True):
    by_age: bool
    by_type: bool

    def plain_body(self, body: Body) -> Body:
        return replace(body, travelled=0) if body.travelled else body

    def plain(self, wound: Wound) -> Wound:
        kind = wound.kind if self.by_type else DAMAGE_TYPES[0]
        return Wound(kind, wound.amount, NO_ORIGIN, wound.held_by * self.holds_wounds)

    def ordered(self, wound: Wound) -> bool:
        return self.by_age


def body_classes(
    game: Game[Sheet], bearers: Iterable[Bearer[Sheet]], rules: Mapping[str, str], to_come: Sequence[Command]
) -> BodyClasses:
    rules_may_change = any(isinstance(command, Rule) for command in to_come)
    by_age, by_type = healing_ahead(game, bearers, to_come)
    return _Classes(
        holds_wounds=rules_may_change or rules["disease-blocks-rest"] == "yes",
        by_age=by_age,
        by_type=by_type,
    )


def what_ifs(game: Game[Sheet], character: Character[Sheet, Any], world: World) -> list[WhatIf]:
    who, sheet, found = (character.name,), character.sheet, []
    shelter: list[Command] = [
        Remove(who, effect.id) for effect in character.effects if isinstance(effect, Hazard)
    ]
    planned = [key for c in kept.foreseeable(game, world.table, ()) if isinstance(c, Set) for key in c.fields]
    # There is no shelter from weather that the agenda brings back.
    if any(type(effect) is Traveller for effect in character.effects):
        shelter = (
            [Halt(who, sheltered=True)] if shelter or exposure.force(number(character, "temperature")) else []
        )
    elif exposure.force(number(character, "temperature")) and "temperature" not in map(fold, planned):
        shelter.append(Set(who, {"temperature": MILD_WEATHER}))
    sleep = [] if rest.is_long(sheet.sleep, 0) else [Set(who, {"sleep": "8h"})]
    found += [WhatIf("what-if.shelter", tuple(shelter))] if shelter else []
    found += [WhatIf("what-if.nights", tuple(sleep))] if sleep else []
    found += [WhatIf("what-if.shelter-nights", (*shelter, *sleep))] if shelter and sleep else []
    return found
