"""What a character's card and prognosis say beyond the rules, and which bodies will fare alike."""

from collections.abc import Iterable, Sequence

from chevet.core.model.body import NO_ORIGIN, Body, Wound, with_count
from chevet.core.model.commands import Command, Rule, Set
from chevet.core.model.state import Character, HasEffects, World
from chevet.core.notation.text import fold
from chevet.core.play import kept
from chevet.core.seam.card import CardLines, Modifier, Offer
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules
from chevet.effects.model.commands import Remove
from chevet.effects.model.course import courses
from chevet.effects.model.likeness import BodyClasses, healing_ahead
from chevet.effects.play.standing import number
from chevet.effects.ruleset import WhatIf
from chevet.games.guerre_astrale.rules import exposure, rest
from chevet.games.guerre_astrale.rules.sheet import (
    DAMAGE_TYPES,
    EXHAUSTED,
    FATIGUE,
    LIGHT_MALUS,
    MILD_WEATHER,
)
from chevet.journeys.commands import Halt
from chevet.journeys.travellers import TRAVELLED, Traveller


class _Classes(BodyClasses, frozen=True, kw_only=True):
    by_age: bool
    by_type: bool

    def plain_body(self, body: Body) -> Body:
        return with_count(body, TRAVELLED, 0) if body.count(TRAVELLED) else body

    def plain(self, wound: Wound) -> Wound:
        kind = wound.kind if self.by_type else DAMAGE_TYPES[0]
        return Wound(kind, wound.amount, NO_ORIGIN, wound.held_by * self.holds_wounds)

    def ordered(self, wound: Wound) -> bool:
        return self.by_age


def body_classes(characters: Iterable[HasEffects], rules: Rules, to_come: Sequence[Command]) -> BodyClasses:
    rules_may_change = any(isinstance(command, Rule) for command in to_come)
    by_age, by_type = healing_ahead(characters, rules, to_come)
    return _Classes(
        holds_wounds=rules_may_change or rules["disease-blocks-rest"] == "yes",
        by_age=by_age,
        by_type=by_type,
    )


def card(character: Character, rules: Rules, his_turn: bool, others: Sequence[Character]) -> CardLines:
    sheet, patient, lines = character.sheet, character.body, CardLines()
    if tiredness := patient.count(FATIGUE):
        lines.modifiers.append(Modifier("modifier.fatigue", "field.fatigue", {"malus": -tiredness}))
    if malus := LIGHT_MALUS[sheet["light"]]:
        lines.modifiers.append(Modifier("modifier.light", sheet["light"], {"malus": malus}))
    if exposure.force(temperature := number(character, "temperature")):
        params = {"temperature": temperature, "difficulty": exposure.difficulty(temperature)}
        lines.notes.append(Modifier("note.exposed", exposure.cause_of(temperature), params))
    if patient.pv < 0:
        lines.notes.append(Modifier("note.stabilised" if sheet["stabilised"] else "note.unstable", ""))
    if distance := patient.count(TRAVELLED):
        lines.notes.append(Modifier("note.travelled", "", {"distance": distance}))
    if sheet["sleep"]:
        lines.notes.append(Modifier("note.sleep", "", {"seconds": sheet["sleep"]}))
    if patient.pv > 0 and rest.can_get_up(character):
        lines.offers.append(Offer("offer.get-up", Remove((character.name,), EXHAUSTED)))
    return lines


def what_ifs(game: Game, character: Character, world: World) -> list[WhatIf]:
    who, sheet, found = (character.name,), character.sheet, []
    shelter: list[Command] = [Remove(who, hazard.id) for hazard in courses(character, "hazard")]
    planned = [key for c in kept.foreseeable(game, world.table, ()) if isinstance(c, Set) for key in c.fields]
    # There is no shelter from weather that the agenda brings back.
    if any(type(effect) is Traveller for effect in character.effects):
        shelter = (
            [Halt(who, sheltered=True)] if shelter or exposure.force(number(character, "temperature")) else []
        )
    elif exposure.force(number(character, "temperature")) and "temperature" not in map(fold, planned):
        shelter.append(Set(who, {"temperature": MILD_WEATHER}))
    sleep = [] if rest.is_long(sheet["sleep"], 0) else [Set(who, {"sleep": "8h"})]
    found += [WhatIf("what-if.shelter", tuple(shelter))] if shelter else []
    found += [WhatIf("what-if.nights", tuple(sleep))] if sleep else []
    found += [WhatIf("what-if.shelter-nights", (*shelter, *sleep))] if shelter and sleep else []
    return found
