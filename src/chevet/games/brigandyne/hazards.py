"""Dangers that last until the GM removes them: no air, a blaze, freezing weather, hunger and thirst."""

from collections.abc import Callable

from msgspec import Struct

from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.events import Term
from chevet.core.model.state import CLOCK, END, TICK, TURNS, Hazard
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN
from chevet.core.play.actor import Actor
from chevet.core.play.run import Run
from chevet.effects.commands import Apply
from chevet.effects.verbs import misplaced
from chevet.games.brigandyne import checks, damage
from chevet.games.brigandyne.handicaps import PRIVATIONS
from chevet.games.brigandyne.sheet import Sheet

ASPHYXIA_DAMAGE = 2
ASPHYXIA_MALUS_A_MINUTE = 10
PRIVATION_DAMAGE = {"faim": 1, "soif": 3}


def _suffocate(actor: Actor[Sheet], hazard: Hazard) -> None:
    actor.edit(hazard, ticks=hazard.ticks + 1)
    malus = ASPHYXIA_MALUS_A_MINUTE * (hazard.ticks * TURN // MINUTE)
    target = checks.save_terms(actor, actor.rules, [(-malus, "term.no-air", False)])
    if not checks.passes(actor, target, "save", hazard.id, "book:asphyxie"):
        terms: list[Term] = [(ASPHYXIA_DAMAGE, "", False)]
        terms += [(hazard.extra_damage, "term.strangler", False)] if hazard.extra_damage else []
        wound = Wound("asphyxiant", ASPHYXIA_DAMAGE + hazard.extra_damage, hazard.origin)
        damage.suffer(actor, wound, hazard.id, "book:asphyxie", terms)


def _burn(actor: Actor[Sheet], hazard: Hazard) -> None:
    rolled = actor.roll((1, 10), "damage", hazard.id)
    wound = Wound("feu", rolled, hazard.origin)
    damage.strike(actor, wound, [(rolled, "=1d10", False)], hazard.id, "book:incendie", through_armour=True)


def _freeze(actor: Actor[Sheet], hazard: Hazard) -> None:
    wound = Wound("froid", 1 + hazard.extra_damage, hazard.origin)
    unarmoured = actor.rules["weather-armour"] == "ignored"
    damage.strike(
        actor, wound, [(wound.amount, "", False)], hazard.id, "book:grand-froid", through_armour=unarmoured
    )


def _go_without(actor: Actor[Sheet], hazard: Hazard) -> None:
    rule, full = f"book:{hazard.id}", PRIVATION_DAMAGE[hazard.id]
    endured = checks.passes(actor, checks.save_terms(actor, actor.rules, []), "save", hazard.id, rule)
    if full > endured:
        terms: list[Term] = [(full, "", False), (-1, "term.endured", False)] if endured else []
        damage.suffer(
            actor, Wound(hazard.id, full - endured, hazard.origin, hazard.slot), hazard.id, rule, terms
        )
    if hazard.ticks < PRIVATIONS[hazard.id][1]:
        actor.edit(hazard, ticks=hazard.ticks + 1)


class HazardRules(Struct, frozen=True):
    period: int
    tick: Callable[[Actor[Sheet], Hazard], None]
    ordeal: str  # how long its danger table assumes that it lasts
    option: str = ""  # the key or flag of `apply` that makes it worse


HAZARDS = {
    "asphyxie": HazardRules(TURN, _suffocate, "2min", "strangler"),
    "incendie": HazardRules(TURN, _burn, "3turns"),
    "grand-froid": HazardRules(HOUR, _freeze, "12h", "naked"),
    "faim": HazardRules(DAY, _go_without, "3weeks"),
    "soif": HazardRules(DAY, _go_without, "5days"),
}


def _arm(actor: Actor[Sheet], hazard: Hazard) -> None:
    period = HAZARDS[hazard.id].period
    actor.schedule(hazard, TICK, period, pace=TURNS if period == TURN else CLOCK)


def start(run: Run, actor: Actor[Sheet], hazard: Hazard, command: Apply, is_new: bool) -> None:
    for option in ("strangler", "naked"):
        if getattr(command, option) and HAZARDS[hazard.id].option != option:
            raise misplaced(run, option, hazard.id)
    extra = run.helper(command.strangler).sheet.tens("FOR") if command.strangler else int(command.naked)
    actor.edit(hazard, extra_damage=extra)
    if is_new:
        _arm(actor, hazard)
    absorbs = actor.rules["weather-armour"] == "protects" and actor.sheet.armour + actor.sheet.metal > extra
    if hazard.id == "grand-froid" and absorbs:
        actor.say("cold-absorbed", "house:weather-armour")
    damage.regenerate(actor)


def stop(actor: Actor[Sheet], hazard: Hazard) -> None:
    actor.drop(hazard)
    actor.say("hazard-ended", f"book:{hazard.id}", cause=hazard.id)
    actor.change(body.release, hazard.slot)
    damage.regenerate(actor)


def fire(actor: Actor[Sheet], hazard: Hazard, tags: list[int]) -> None:
    if END in tags:
        stop(actor, hazard)
    else:
        HAZARDS[hazard.id].tick(actor, hazard)
        _arm(actor, hazard)
