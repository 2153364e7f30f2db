"""What a character's card and prognosis say beyond the rules: notes, things to come and what-ifs."""

from collections.abc import Iterable, Mapping
from typing import Any

from chevet.core.model.commands import Command, Set
from chevet.core.model.state import Character, Hazard
from chevet.core.play.game import Modifier
from chevet.effects.commands import Remove
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import WhatIf
from chevet.games.brigandyne import commands, drink, rest, turns
from chevet.games.brigandyne.sheet import (
    LIFESTYLES,
    Coating,
    Dawn,
    Drain,
    Drinking,
    Ignoring,
    Regeneration,
    Sheet,
)

# Stands in for a doctor when nobody else in the campaign could be one.
TOWN_DOCTOR_CNS = 60
_COMING: dict[type, str] = {Drain: "tick", Regeneration: "regeneration", Coating: "coating"}


def notes(character: Character[Sheet, Any]) -> list[Modifier]:
    sheet, found = character.sheet, []
    if sheet.lost_turn_to and sheet.lost_turn_to != turns.DOWN:
        found.append(Modifier("note.open", sheet.lost_turn_to))
    if sheet.in_care:
        # Care goes on while any affliction does, so it would betray a secret one.
        found.append(Modifier("note.in-care", "", secret=True))
    if sheet.fear:
        found.append(Modifier("note.fear", "", {"turns": sheet.fear}))
    for effect in character.effects:
        if isinstance(effect, Drinking):
            if effect.doses:
                found.append(
                    Modifier(
                        "note.doses", "", {"doses": effect.doses, "threshold": drink.threshold(character)}
                    )
                )
            if effect.mood:
                found.append(
                    Modifier(
                        "note.mood", "", {"mood": f"mood.{effect.mood}", "manner": f"manner.{effect.mood}"}
                    )
                )
            if effect.carried_edge:
                found.append(Modifier("note.carried", "", {"edge": effect.carried_edge}))
        elif isinstance(effect, Ignoring):
            found.append(Modifier("note.ignoring", effect.handicap))
        elif isinstance(effect, Coating):
            found.append(Modifier("note.coated", effect.entry.value.label, secret=effect.secret))
    for kind in ("remede", "potion"):
        held = [item for item in sheet.items if item.kind == kind]
        if held:
            found.append(Modifier(f"note.{kind}", "", {"count": len(held)}))
        if fakes := sum(item.fake for item in held):
            found.append(Modifier("note.fakes", kind, {"count": fakes}, secret=True))
    return found


def foresee(character: Character[Sheet, Any], effect: Any, rules: Mapping[str, str]) -> str:
    if isinstance(effect, Dawn):
        return "rest" if rest.dawn_heals(character, rules) else ""
    if isinstance(effect, Drinking):
        return "waking" if effect.stage == drink.DEAD_DRUNK else "sober" if effect.stage else ""
    return _COMING.get(type(effect), "")


def what_ifs(character: Character[Sheet, Any], party: Iterable[Character[Sheet, Any]]) -> list[WhatIf]:
    who, sheet, found = (character.name,), character.sheet, []
    everyone = list(party)
    if not sheet.in_care:
        able = [
            other for other in everyone if other is not character and not other.npc and turns.can_act(other)
        ]
        if doctor := max(able, key=lambda other: other.sheet.skill("CNS"), default=None):
            params = {"by": doctor.name, "score": doctor.sheet.skill("CNS")}
            found.append(WhatIf("what-if.doctor", (commands.Doctor(who, doctor.name),), params))
        if doctor is None or doctor.sheet.skill("CNS") < TOWN_DOCTOR_CNS - 10:
            hired = (commands.Doctor(who, skill=TOWN_DOCTOR_CNS),)
            found.append(WhatIf("what-if.town-doctor", hired, {"score": TOWN_DOCTOR_CNS}))
    curable = {
        e.id: e.entry.value for e in character.effects if isinstance(e, Affliction) and e.entry.value.remedy
    }
    for id, definition in list(curable.items())[:2]:
        held = sum(item.kind == "remede" for item in sheet.items)
        # The oldest remedy is used first, so those he holds go before the new one.
        uses: tuple[Command, ...] = (commands.Use(who, "remede"),) * (held + 1)
        found.append(
            WhatIf("what-if.remedy", (commands.Buy(who, "remede", id), *uses), {"cause": definition.label})
        )
    if sheet.lifestyle != LIFESTYLES[-1]:
        found.append(WhatIf("what-if.bed", (Set(who, {"lifestyle": LIFESTYLES[-1]}),)))
    if hazards := [effect.id for effect in character.effects if isinstance(effect, Hazard)]:
        found.append(WhatIf("what-if.shelter", tuple(Remove(who, id) for id in hazards)))
    return found
