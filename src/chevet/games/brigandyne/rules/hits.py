"""The commands that deal a blow: a hit, a poisoned weapon, a fall."""

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Command
from chevet.core.model.events import Term
from chevet.core.model.state import END, EXPIRY, Character
from chevet.core.notation.clock import HOUR
from chevet.core.notation.numbers import halve, tidy
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.effects.model.happened import CannotDodge
from chevet.effects.play import interpreter, steps
from chevet.effects.play.actions import require_able
from chevet.effects.ruleset import Harm, ruleset
from chevet.effects.verbs import blows
from chevet.effects.verbs.applying import misplaced
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, damage, happened
from chevet.games.brigandyne.rules.applying import read_zone
from chevet.games.brigandyne.rules.sheet import Coating

STOREY = 3
HIGHEST_FALL = STOREY * limits.DICE
FALL_REDUCTION = {checks.SUCCESS: 2, checks.MAJOR_SUCCESS: 4, checks.CRITICAL_SUCCESS: 6}
COATING_DOSES = 3


def check_hit(run: Run, command: commands.Damage) -> None:
    blows.check(run, command)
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


def _zone(run: Run, command: commands.Damage) -> str:
    return read_zone(run, command, [entry.value for entry, _ in blows.poisons(run, command)])


def prepare_hit(run: Run, command: commands.Damage) -> Command:
    command = _with_torch(command)
    if not _zone(run, command):
        blows.refuse_options(run, command, ("zone",), "option-needs-toxin")
    return blows.prepare(run, command)


def hit(run: Run, actor: LiveActor, command: commands.Damage) -> None:
    extras: list[Term] = [(1, "term.torch", False)] if command.torch else []
    has_landed = blows.hit(run, actor, command, extras, zone=_zone(run, command))
    if has_landed and any(damage.TYPES[kind].corrodes for kind in _damage_types(run, command)):
        damage.corrode(actor)


def can_coat(run: Run, character: Character, command: commands.Coat) -> None:
    require_able(character)


def coat(run: Run, actor: LiveActor, command: commands.Coat) -> None:
    entry = ruleset(run).find_entry(command.poison, run.table)
    if entry.value.kind != "poison":
        raise Refusal("not-a-poison", cause=entry.value.label)
    if old := actor.find(Coating):
        actor.drop(old)
    actor.secret = command.secret or actor.offstage
    actor.schedule(actor.add(Coating(id="coating", entry=entry, secret=actor.secret)), END, HOUR, EXPIRY)
    actor.say(happened.Coated(cause=entry.value.label, doses=COATING_DOSES), "book:coating")


def coating_dries(actor: Actor, coating: Coating, tags: list[int]) -> None:
    actor.drop(coating)
    actor.secret = coating.secret
    actor.say(happened.CoatingDried(coating.entry.value.label), "book:coating")
    actor.secret = False


def fall(run: Run, actor: LiveActor, command: commands.Fall) -> None:
    storeys = int(command.height // STOREY)
    actor.say((happened.Fell if storeys else happened.FellUnhurt)(tidy(command.height)), "book:falls")
    if not storeys:
        return
    rolled = actor.roll((storeys, 10), "damage", "cause.fall")
    terms: list[Term] = [(rolled, f"={storeys}d10", False)]
    if command.soft:
        terms.append((halve(rolled, run.rules["rounding"]) - rolled, "term.soft-ground", False))
    if command.test and not steps.fails_unrolled(actor, CannotDodge):
        target = checks.target_terms(actor, run.rules, "MOU", [], is_action=True)
        if reduction := FALL_REDUCTION.get(
            checks.graded(actor, target, "landing", "cause.fall", "book:falls")
        ):
            terms.append((-reduction, "term.landing", False))
    if damage.suffer(
        actor, Harm("chute", [terms], actor.origin("fall"), "cause.fall", "book:falls", is_hit=True)
    ):
        interpreter.after_hurt(actor)
