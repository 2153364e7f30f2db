"""Dangers that last until the GM removes them: no air, a blaze, freezing weather, hunger and thirst."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.state import CLOCK, END, TICK, TURNS, Bearer, Hazard
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.effects.model.happened import HazardEnded
from chevet.effects.play.dying import Loss
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs.applying import check_zone, misplaced
from chevet.games.brigandyne.commands import Apply
from chevet.games.brigandyne.rules import checks, damage, handicaps, happened
from chevet.games.brigandyne.rules.sheet import ARMOUR, Grip, Sheet

ASPHYXIA_DAMAGE = 2
ASPHYXIA_MALUS_A_MINUTE = 10
PRIVATION_DAMAGE = {"faim": 1, "soif": 3}
# The tick at which each brings its condition.
PRIVATION_TICK = dict(
    rules.after_hazard for rules in handicaps.CONDITIONS.rules.values() if rules.after_hazard
)


def _suffocate(actor: Actor[Sheet], hazard: Hazard) -> None:
    actor.edit(hazard, ticks=hazard.ticks + 1)
    malus = ASPHYXIA_MALUS_A_MINUTE * (hazard.ticks * TURN // MINUTE)
    target = checks.save_terms(actor, actor.rules, [(-malus, "term.no-air", False)])
    if not checks.passes(actor, target, "save", hazard.id, "book:asphyxie"):
        terms: list[Term] = [(ASPHYXIA_DAMAGE, "", False)]
        terms += [(hazard.extra_damage, "term.strangler", False)] if hazard.extra_damage else []
        wound = Wound("asphyxiant", ASPHYXIA_DAMAGE + hazard.extra_damage, hazard.origin)
        damage.suffer_typed(actor, wound, terms, hazard.id, "book:asphyxie", hazard)


def _burn(actor: Actor[Sheet], hazard: Hazard) -> None:
    rolled = actor.roll((1, 10), "damage", hazard.id)
    wound = Wound("feu", rolled, hazard.origin)
    damage.strike(actor, wound, [(rolled, "=1d10", False)], hazard.id, "book:incendie", tick_of=hazard)


def _freeze(actor: Actor[Sheet], hazard: Hazard) -> None:
    wound = Wound("froid", 1 + hazard.extra_damage, hazard.origin)
    armour = damage.armour_terms(actor, "froid") if actor.rules["weather-armour"] == "protects" else []
    damage.strike(
        actor, wound, [(wound.amount, "", False), *armour], hazard.id, "book:grand-froid", tick_of=hazard
    )


def _go_without(actor: Actor[Sheet], hazard: Hazard) -> None:
    rule, full = f"book:{hazard.id}", PRIVATION_DAMAGE[hazard.id]
    endured = checks.passes(actor, checks.save_terms(actor, actor.rules, []), "save", hazard.id, rule)
    if full > endured:
        terms: list[Term] = [(full, "", False), (-1, "term.endured", False)] if endured else []
        damage.suffer(
            actor, Wound(hazard.id, full - endured, hazard.origin, hazard.slot), hazard.id, rule, terms
        )
    if hazard.ticks < PRIVATION_TICK[hazard.id]:
        actor.edit(hazard, ticks=hazard.ticks + 1)


class HazardRules(Struct, frozen=True):
    period: int
    tick: Callable[[Actor[Sheet], Hazard], None]
    ordeal: str  # how long its danger table assumes that it lasts
    option: str = ""  # the key or flag of `apply` that makes it worse
    kind: str | None = None  # the damage type that an immunity to it names


HAZARDS = {
    "asphyxie": HazardRules(TURN, _suffocate, "2min", "strangler"),
    "incendie": HazardRules(TURN, _burn, "3turns", kind="feu"),
    "grand-froid": HazardRules(HOUR, _freeze, "12h", "naked", "froid"),
    "faim": HazardRules(DAY, _go_without, "3weeks"),
    "soif": HazardRules(DAY, _go_without, "5days"),
}


def losses(bearer: Bearer[Sheet], rules: Mapping[str, str]) -> dict[str, Loss]:
    """What his hazards take from him."""
    return {
        effect.id: Loss(HAZARDS[effect.id].kind, HAZARDS[effect.id].period == TURN)
        for effect in bearer.effects
        if type(effect) is Hazard and not _is_absorbed(bearer, effect, rules)
    }


def _is_absorbed(bearer: Bearer[Sheet], hazard: Hazard, rules: Mapping[str, str]) -> bool:
    if hazard.id != "grand-froid" or rules["weather-armour"] == "ignored":
        return False
    return sum(handicaps.number(bearer, layer) for layer in ARMOUR) > hazard.extra_damage


def _arm(actor: Actor[Sheet], hazard: Hazard) -> None:
    period = HAZARDS[hazard.id].period
    actor.schedule(hazard, TICK, period, pace=TURNS if period == TURN else CLOCK)


def check_options(run: Run, id: str, command: Apply) -> None:
    entry = ruleset(run).catalogue(run.table).get(id)
    allowed = HAZARDS[id].option if id in HAZARDS else "zone" if entry else ""
    for option in ("strangler", "naked", "zone"):
        if getattr(command, option) and option != allowed:
            raise misplaced(run, command, option, entry.value.label if entry else id)
    check_zone(run, command, [entry] if entry else [])


def start(run: Run, actor: LiveActor[Sheet], hazard: Hazard, command: Apply, is_new: bool) -> None:
    extra, by = int(command.naked), ""
    if command.strangler:
        strangler = run.helper(command.strangler)
        extra, by = _strength(strangler), strangler.was.id
        if not strangler.find(Grip):
            strangler.add(Grip(id="grip", strangler=by, strength=extra))
    hazard = actor.edit(hazard, extra_damage=extra, by=by)
    if is_new:
        _arm(actor, hazard)
    if _is_absorbed(actor, hazard, actor.rules):
        actor.say(happened.ColdAbsorbed(), "house:weather-armour")
    damage.regenerate(actor)


class Squeeze(Command, frozen=True):
    """A strangler's strength has changed."""

    strangler: str
    strength: int


def _strength(strangler: Actor[Sheet]) -> int:
    return (
        0
        if strangler.died_at is not None or strangler.ask(body.is_down)
        else handicaps.tens(strangler, "FOR")
    )


def follow_grip(actor: Actor[Sheet]) -> None:
    grip = actor.find(Grip)
    if grip and (strength := _strength(actor)) != grip.strength:
        actor.edit(grip, strength=strength)
        actor.then(Squeeze(grip.strangler, strength))


def squeeze(run: Run, task: Squeeze) -> None:
    for character in run.characters.values():
        for effect in character.effects:
            if type(effect) is Hazard and effect.by == task.strangler:
                run.actor(character.name).edit(effect, extra_damage=task.strength)


def stop(actor: Actor[Sheet], hazard: Hazard) -> None:
    actor.drop(hazard)
    actor.say(HazardEnded(hazard.id), f"book:{hazard.id}")
    actor.change(body.release, hazard.slot)
    damage.regenerate(actor)


def fire(actor: Actor[Sheet], hazard: Hazard, tags: list[int]) -> None:
    if END in tags:
        stop(actor, hazard)
    else:
        HAZARDS[hazard.id].tick(actor, hazard)
        _arm(actor, hazard)
