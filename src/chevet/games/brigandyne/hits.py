"""The commands that deal a blow: a hit, a poisoned weapon, a fall."""

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.events import Term, amount_term
from chevet.core.model.state import END, EXPIRY
from chevet.core.notation.clock import HOUR
from chevet.core.notation.dice import parse_positive
from chevet.core.notation.numbers import halve, tidy
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.course import expose
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import read_zone
from chevet.games.brigandyne import checks, commands, damage, handicaps
from chevet.games.brigandyne.sheet import Coating, Sheet
from chevet.games.brigandyne.toxins import HOST

STOREY = 3
HIGHEST_FALL = STOREY * limits.DICE
FALL_REDUCTION = {checks.SUCCESS: 2, checks.MAJOR_SUCCESS: 4, checks.CRITICAL_SUCCESS: 6}
COATING_DOSES = 3


def hit(run: Run, actor: LiveActor[Sheet], command: commands.Damage) -> None:
    parts = [
        (parse_positive(p.amount), run.game.pick(p.type or "normal", damage.TYPES, "damage"))
        for p in command.parts
    ]
    attacker = run.helper(command.by) if command.by is not None else None
    toxin = ruleset(run).find_entry(command.toxin, run.table) if command.toxin is not None else None
    zone, origin, pv_before = read_zone(run, command.zone), actor.origin("hit"), actor.ask(body.pv)
    extras: list[Term] = handicaps.damage_terms(attacker) if attacker else []
    if command.torch:
        extras.append((1, "term.torch", False))
        parts[0] = (parts[0][0], "feu")
    for amount, kind in parts:
        terms = [amount_term(amount, actor.total(amount, "damage")), *extras]
        extras = []
        unarmoured = command.ignore_armour or (command.continuous and kind == "feu")
        wound = Wound(kind, max(0, checks.total(terms)), origin)
        damage.strike(
            actor,
            wound,
            terms,
            "",
            "book:damage",
            through_armour=unarmoured,
            groin=command.groin,
            is_hit=True,
        )
    if any(damage.TYPES[kind].corrodes for _, kind in parts):
        damage.corrode(actor, "")
    if actor.ask(body.pv) < pv_before:
        if attacker and (coating := attacker.find(Coating)):
            expose(HOST, actor, coating.entry, origin, secret=coating.secret or command.secret, zone=zone)
        if toxin:
            expose(HOST, actor, toxin, origin, secret=command.secret, zone=zone)


def coat(run: Run, actor: LiveActor[Sheet], command: commands.Coat) -> None:
    entry = ruleset(run).find_entry(command.poison, run.table)
    if entry.value.kind != "poison":
        raise Refusal("not-a-poison", cause=entry.value.label)
    if old := actor.find(Coating):
        actor.drop(old)
    actor.schedule(actor.add(Coating(id="coating", entry=entry, secret=command.secret)), END, HOUR, EXPIRY)
    actor.secret = command.secret
    actor.say("coated", "book:coating", cause=entry.value.label, doses=COATING_DOSES)


def coating_dries(actor: LiveActor[Sheet], coating: Coating, tags: list[int]) -> None:
    actor.drop(coating)
    actor.secret = coating.secret
    actor.say("coating-dried", "book:coating", cause=coating.entry.value.label)
    actor.secret = False


def fall(run: Run, actor: LiveActor[Sheet], command: commands.Fall) -> None:
    storeys = int(command.height // STOREY)
    actor.say("fell" if storeys else "fell-unhurt", "book:falls", height=tidy(command.height))
    if not storeys:
        return
    rolled = actor.roll((storeys, 10), "damage", "cause.fall")
    terms: list[Term] = [(rolled, f"={storeys}d10", False)]
    if command.soft:
        terms.append((halve(rolled, run.rules["rounding"]) - rolled, "term.soft-ground", False))
    if command.test:
        target = checks.target_terms(actor, run.rules, "MOU", [], is_action=True)
        if reduction := FALL_REDUCTION.get(
            checks.graded(actor, target, "landing", "cause.fall", "book:falls")
        ):
            terms.append((-reduction, "term.landing", False))
    wound = Wound("chute", max(0, checks.total(terms)), actor.origin("fall"))
    damage.suffer(actor, wound, "cause.fall", "book:falls", terms, is_hit=True)
