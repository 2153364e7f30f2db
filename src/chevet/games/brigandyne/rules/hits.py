"""The commands that deal a blow: a hit, a poisoned weapon, a fall."""

from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Wound
from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.state import END, EXPIRY, Character
from chevet.core.notation.clock import HOUR
from chevet.core.notation.numbers import halve, tidy
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.model.happened import CannotDodge
from chevet.effects.play.actions import require_able
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import blows
from chevet.effects.verbs.applying import check_zone, misplaced, read_zone
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, damage, handicaps, happened
from chevet.games.brigandyne.rules.sheet import Coating, Sheet
from chevet.games.brigandyne.rules.toxins import HOST

STOREY = 3
HIGHEST_FALL = STOREY * limits.DICE
FALL_REDUCTION = {checks.SUCCESS: 2, checks.MAJOR_SUCCESS: 4, checks.CRITICAL_SUCCESS: 6}
COATING_DOSES = 3


def check_hit(run: Run, command: commands.Damage) -> None:
    blows.check(run, command, "mod")
    if command.save is not None:
        checks.read_skill(run.game, command.save)
    kinds = _damage_types(run, command)
    if command.continuous and "feu" not in kinds:
        raise misplaced(run, command, "continuous", kinds[0])
    if command.pierce and command.ignore_armour:
        raise Refusal("one-or-the-other", one=["perce", "pierce"], other=["ignore-armure", "ignore-armour"])


def _damage_types(run: Run, command: commands.Damage) -> list[str]:
    return [blows.damage_type(run, part) for part in _with_torch(command).parts]


def _with_torch(command: commands.Damage) -> commands.Damage:
    first, *others = command.parts
    return replace(command, parts=(replace(first, type="feu"), *others)) if command.torch else command


def _coatings(run: Run, command: commands.Damage) -> list[Coating]:
    return run.helper(command.by).every(Coating) if command.by and blows.is_envenomed(run, command) else []


def prepare_hit(run: Run, command: commands.Damage) -> Command:
    command = _with_torch(command)
    coated = [coating.entry for coating in _coatings(run, command)]
    check_zone(run, command, [*coated, *(entry for entry, _ in blows.poisons(run, command))])
    return blows.prepare(run, command, "zone", is_poisoned=bool(coated))


def _saves(run: Run, actor: LiveActor[Sheet], command: commands.Damage) -> bool:
    if command.save is None:
        return False
    skill = checks.read_skill(run.game, command.save)
    if skill == "MOU" and blows.fails_unrolled(run, actor, CannotDodge):
        return False
    terms = checks.target_terms(
        actor, run.rules, skill, [(command.mod or 0, "term.difficulty", False)], is_action=False
    )
    return checks.passes(actor, terms, "test", str(skill), blows.RULE)


def hit(run: Run, actor: LiveActor[Sheet], command: commands.Damage) -> None:
    attacker = run.helper(command.by) if command.by is not None else None
    zone, kinds, saved = (
        read_zone(run, command.zone),
        _damage_types(run, command),
        _saves(run, actor, command),
    )
    if blows.avoids(run, actor, command, saved):
        return
    origin, pv_before = actor.origin("hit"), actor.ask(body.pv)
    extras: list[Term] = handicaps.damage_terms(attacker) if attacker else []
    extras += [(1, "term.torch", False)] if command.torch else []
    dealt = dict.fromkeys(kinds, 0)
    by_type: dict[str, list[Term]] = {kind: [] for kind in kinds}
    for part, kind in zip(command.parts, kinds, strict=True):
        terms, extras = blows.amount_terms(actor, command, part, extras, saved), []
        dealt[kind] += max(0, checks.total(terms))
        if not (command.ignore_armour or (command.continuous and kind == "feu")):
            terms += damage.armour_terms(actor, kind, command.pierce)
        blows.add_part(by_type[kind], terms)
    for kind, terms in by_type.items():
        wound = Wound(kind, dealt[kind], origin)
        damage.strike(actor, wound, terms, "", "book:damage", groin=command.groin, is_hit=True)
    if any(damage.TYPES[kind].corrodes for kind in kinds):
        damage.corrode(actor, "")
    if actor.ask(body.pv) < pv_before:
        coatings = _coatings(run, command)
        coated = [(coating.entry, True) for coating in coatings]
        blows.poison(run, actor, [*coated, *blows.poisons(run, command)], origin, zone=zone)


def can_coat(run: Run, character: Character[Sheet, Any], command: commands.Coat) -> None:
    require_able(HOST, character)


def coat(run: Run, actor: LiveActor[Sheet], command: commands.Coat) -> None:
    entry = ruleset(run).find_entry(command.poison, run.table)
    if entry.value.kind != "poison":
        raise Refusal("not-a-poison", cause=entry.value.label)
    if old := actor.find(Coating):
        actor.drop(old)
    actor.secret = command.secret or actor.offstage
    actor.schedule(actor.add(Coating(id="coating", entry=entry, secret=actor.secret)), END, HOUR, EXPIRY)
    actor.say(happened.Coated(cause=entry.value.label, doses=COATING_DOSES), "book:coating")


def coating_dries(actor: LiveActor[Sheet], coating: Coating, tags: list[int]) -> None:
    actor.drop(coating)
    actor.secret = coating.secret
    actor.say(happened.CoatingDried(coating.entry.value.label), "book:coating")
    actor.secret = False


def fall(run: Run, actor: LiveActor[Sheet], command: commands.Fall) -> None:
    storeys = int(command.height // STOREY)
    actor.say((happened.Fell if storeys else happened.FellUnhurt)(tidy(command.height)), "book:falls")
    if not storeys:
        return
    rolled = actor.roll((storeys, 10), "damage", "cause.fall")
    terms: list[Term] = [(rolled, f"={storeys}d10", False)]
    if command.soft:
        terms.append((halve(rolled, run.rules["rounding"]) - rolled, "term.soft-ground", False))
    if command.test and not blows.fails_unrolled(run, actor, CannotDodge):
        target = checks.target_terms(actor, run.rules, "MOU", [], is_action=True)
        if reduction := FALL_REDUCTION.get(
            checks.graded(actor, target, "landing", "cause.fall", "book:falls")
        ):
            terms.append((-reduction, "term.landing", False))
    wound = Wound("chute", max(0, checks.total(terms)), actor.origin("fall"))
    damage.suffer_typed(actor, wound, terms, "cause.fall", "book:falls")
