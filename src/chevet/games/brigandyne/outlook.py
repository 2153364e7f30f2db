"""What a character's card and prognosis say beyond the rules: notes, things to come and what-ifs."""

from collections.abc import Collection, Sequence

from chevet.core.model.body import NO_ORIGIN, Wound
from chevet.core.model.commands import Command, Rule, Set
from chevet.core.model.state import Character, HasEffects, World
from chevet.core.seam.card import CardLines, Modifier, Treatable
from chevet.core.seam.rules import Rules
from chevet.effects.model.commands import Remove
from chevet.effects.model.course import courses
from chevet.effects.model.definition import TOXINS
from chevet.effects.model.likeness import BodyClasses, healing_ahead
from chevet.effects.ruleset import WhatIf, game_of
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import drink, healing, remedies, turns
from chevet.games.brigandyne.rules.damage import REGENERATING
from chevet.games.brigandyne.rules.sheet import (
    LIFESTYLES,
    Coating,
    Drinking,
    Ignoring,
    dawn_of,
    items_of,
    score,
    turn_of,
)

# Stands in for a doctor when nobody else in the campaign could be one.
TOWN_DOCTOR_CNS = 60


def card(character: Character, rules: Rules, his_turn: bool, others: Sequence[Character]) -> CardLines:
    return CardLines(
        notes=_notes(character, rules),
        offers=turns.offers(character, his_turn) + remedies.help_for(character, others),
        treatable=[
            Treatable(source.number, _source_label(source.origin[1], rules), owed, source.treated)
            for source, owed in healing.owing_sources(character.body)
        ],
    )


def _source_label(id: str, rules: Rules) -> str:
    return id if id in game_of(rules).built_in else f"source.{id}"


def _notes(character: Character, rules: Rules) -> list[Modifier]:
    sheet, found = character.sheet, []
    if lost_to := rules.entries.get(turn_of(character).lost_to):
        found.append(Modifier("note.open", lost_to.value.cause))
    if dawn_of(character).in_care:
        # Care goes on while any affliction does, so it would betray a secret one.
        found.append(Modifier("note.in-care", "", secret=True))
    if sheet["fear"]:
        found.append(Modifier("note.fear", "", {"turns": sheet["fear"]}))
    for effect in character.effects:
        if isinstance(effect, Drinking):
            if effect.doses:
                doses = {"doses": effect.doses, "threshold": drink.threshold(character)}
                found.append(Modifier("note.doses", "", doses))
            if effect.mood:
                mood = {"mood": f"mood.{effect.mood}", "manner": f"manner.{effect.mood}"}
                found.append(Modifier("note.mood", "", mood))
            if effect.carried_edge:
                found.append(Modifier("note.carried", "", {"edge": effect.carried_edge}))
        elif isinstance(effect, Ignoring):
            found.append(Modifier("note.ignoring", rules.entries[effect.handicap].value.cause))
        elif isinstance(effect, Coating):
            found.append(Modifier("note.coated", effect.entry.value.label, secret=effect.secret))
    for kind in ("remede", "potion"):
        held = [item for item in items_of(character) if item.kind == kind]
        if held:
            found.append(Modifier(f"note.{kind}", "", {"count": len(held)}))
        if fakes := sum(item.fake for item in held):
            found.append(Modifier("note.fakes", kind, {"count": fakes}, secret=True))
    return found


def sobering(character: Character, drinking: Drinking, tag: int, rules: Rules) -> str:
    return "waking" if drinking.stage == drink.DEAD_DRUNK else "sober" if drinking.stage else ""


def what_ifs(character: Character, world: World) -> list[WhatIf]:
    who, sheet, found = (character.name,), character.sheet, []
    if not dawn_of(character).in_care:
        able = [
            c
            for c in world.characters
            if c is not character and not (c.dead or c.offstage) and turns.can_act(c)
        ]
        best = 0
        # The ablest hero, then an NPC who would do better.
        for npc in (False, True):
            doctor = max((c for c in able if c.npc == npc), key=lambda c: score(c, "CNS"), default=None)
            if doctor and (skill := score(doctor, "CNS")) > best:
                best, params = skill, {"by": doctor.name, "score": skill}
                found.append(WhatIf("what-if.doctor", (commands.Doctor(who, doctor.name),), params))
        if best < TOWN_DOCTOR_CNS - 10:
            hired = (commands.Doctor(who, skill=TOWN_DOCTOR_CNS),)
            found.append(WhatIf("what-if.town-doctor", hired, {"score": TOWN_DOCTOR_CNS}))
    curable = {
        course.id: course.definition for course in courses(character, *TOXINS) if course.definition.remedy
    }
    for id, definition in list(curable.items())[:2]:
        held = sum(item.kind == "remede" for item in items_of(character))
        # The oldest remedy is used first, so those he holds go before the new one.
        uses: tuple[Command, ...] = (commands.Use(who, "remede"),) * (held + 1)
        found.append(
            WhatIf("what-if.remedy", (commands.Buy(who, "remede", id), *uses), {"cause": definition.label})
        )
    if sheet["lifestyle"] != LIFESTYLES[-1]:
        found.append(WhatIf("what-if.bed", (Set(who, {"lifestyle": LIFESTYLES[-1]}),)))
    if hazards := [hazard.id for hazard in courses(character, "hazard")]:
        found.append(WhatIf("what-if.shelter", tuple(Remove(who, id) for id in hazards)))
    return found


class _Classes(BodyClasses, frozen=True, kw_only=True):
    """When only rest and a doctor's point will heal him."""

    toxic_rest: str
    in_care: bool

    def plain(self, wound: Wound) -> Wound:
        if wound.kind in REGENERATING:
            return Wound(wound.kind, wound.amount)
        beyond_medicine = self.in_care and wound.beyond_medicine
        held_by = wound.held_by if self.toxic_rest != "always" or beyond_medicine else 0
        stays_toxic = wound.kind == "toxique" and (self.toxic_rest == "never" or (self.in_care and held_by))
        return Wound(
            "toxique" if stays_toxic else "normal", wound.amount, NO_ORIGIN, held_by, beyond_medicine
        )

    def ordered(self, wound: Wound) -> bool:
        # Rest alone treats alike all that it can heal. A doctor reaches other wounds, so then age matters.
        return self.in_care or wound.kind in REGENERATING


def body_classes(characters: Collection[HasEffects], rules: Rules, to_come: Sequence[Command]) -> BodyClasses:
    verbs = set(map(type, to_come))
    if verbs & {commands.FirstAid, commands.Use, Rule} or healing_ahead(characters, rules, to_come)[0]:
        return BodyClasses(keeps_sources=commands.FirstAid in verbs)
    in_care = commands.Doctor in verbs or any(dawn_of(character).in_care for character in characters)
    toxic_rest = rules["toxic-rest"]
    return _Classes(toxic_rest=toxic_rest, in_care=in_care, holds_wounds=in_care or toxic_rest != "always")
