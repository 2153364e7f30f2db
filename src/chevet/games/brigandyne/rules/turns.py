"""A turn of combat: tests to act, lost turns, Sang-froid and fear."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.commands import Command
from chevet.core.model.state import END, EXPIRY, Bearer, Character
from chevet.core.model.who import match_name
from chevet.core.notation import clock
from chevet.core.notation.text import Label, fold, verbatim
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.core.seam.portraits import Offer
from chevet.effects.model.commands import Remove
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, drains, handicaps, happened
from chevet.games.brigandyne.rules.sheet import Ignoring, Sheet

IGNORE_COST = 2
DOWN = "down"
_FLEEING = ("apeure", "terrorise")


def initiative(bearer: Bearer[Sheet]) -> int:
    return sum(handicaps.tens(bearer, skill) for skill in ("COM", "MOU", "PER"))


def can_act(character: Character[Sheet, Any]) -> bool:
    sheet = character.sheet
    out = character.dead or character.down or sheet.lost_turn_to or sheet.busy_with_flames
    return not out and not handicaps.standing(character).stopped_by


def reset_turn(actor: Actor[Sheet]) -> None:
    actor.update(lost_turn_to="", busy_with_flames=False, passed=())


def roll_tests_to_act(actor: Actor[Sheet]) -> None:
    """Roll those not yet passed this turn, and stop at the first failure."""
    standing = handicaps.standing(actor)
    lost_to = DOWN if actor.ask(body.is_down) else standing.stopped_by
    for condition, rules in standing.in_force.items():
        if rules.test_to_act and not lost_to and condition not in actor.sheet.passed:
            terms = checks.target_terms(actor, actor.rules, rules.test_to_act, [], is_action=False)
            if checks.passes(actor, terms, "to-act", condition, f"book:{condition}"):
                actor.update(passed=(*actor.sheet.passed, condition))
            else:
                lost_to = condition
    actor.update(lost_turn_to=lost_to)
    if lost_to:
        actor.say(
            (
                happened.TurnLostDown
                if lost_to == DOWN
                else happened.FleesOrPasses
                if lost_to in _FLEEING
                else happened.TurnLost
            )("" if lost_to == DOWN else lost_to),
            "book:turns",
        )


def recall_tests_to_act(actor: Actor[Sheet]) -> None:
    """Outside combat they are not rolled, so the GM is reminded of them."""
    for condition, rules in handicaps.standing(actor).in_force.items():
        if rules.test_to_act and not actor.fighting:
            actor.say(happened.TestOwed(cause=condition, skill=rules.test_to_act), f"book:{condition}")


def stop_ignoring(actor: Actor[Sheet]) -> None:
    for ignoring in actor.every(Ignoring):
        actor.drop(ignoring)


def can_ignore(run: Run, character: Character[Sheet, Any], command: commands.Ignore) -> str:
    handicap, standing = (
        run.game.pick(command.condition, handicaps.HANDICAPS, "handicap"),
        handicaps.standing(character),
    )
    if handicap not in standing.conditions:
        raise Refusal("does-not-have", who=character.name, cause=handicap)
    if character.down:
        raise Refusal("is-down", who=character.name)
    if handicap not in standing.in_force:
        raise Refusal("already-ignored", who=character.name, cause=handicap)
    if character.sheet.sf < IGNORE_COST:
        raise Refusal("cannot-pay", who=character.name, cost=IGNORE_COST, cause=handicap)
    return handicap


def ignore(run: Run, actor: LiveActor[Sheet], command: commands.Ignore) -> None:
    handicap = can_ignore(run, actor.was, command)
    actor.update(sf=actor.sheet.sf - IGNORE_COST)
    ignoring = actor.add(Ignoring(id="ignoring", handicap=handicap))
    if not actor.fighting:
        actor.schedule(ignoring, END, clock.TURN, EXPIRY)
    actor.say(happened.Ignored(cause=handicap, cost=IGNORE_COST, sf=actor.sheet.sf), "book:sang-froid")
    his_turn = run.table.combat is not None and run.table.combat.turn == actor.name
    if actor.fighting:
        drains.spare(actor, handicap, his_turn=his_turn)
    if his_turn and actor.sheet.lost_turn_to == handicap:
        roll_tests_to_act(actor)


def put_out_flames(run: Run, actor: LiveActor[Sheet]) -> None:
    """At any other time than his own turn, or if he cannot act, it is an ally who does it."""
    if run.table.combat is not None and run.table.combat.turn == actor.name and can_act(actor.was):
        actor.update(busy_with_flames=True)
        actor.say(happened.FlamesOut("enflamme"), "book:enflamme")


def fear(run: Run, actor: LiveActor[Sheet], command: commands.Fear) -> None:
    name = match_name(command.creature, run.characters)
    is_unseen = name and run.characters[name].offstage
    seen_as = "term.unseen" if is_unseen else verbatim(command.creature)
    if fold(command.creature) in map(fold, actor.sheet.feared):
        actor.say(happened.FearKnown(seen_as), "book:fear")
    else:
        _frighten(actor, command.creature, seen_as, command.turns)


def _frighten(actor: LiveActor[Sheet], kind: str, seen_as: Label, turns: int) -> None:
    actor.update(feared=(*actor.sheet.feared, fold(kind)))
    actor.say(happened.Fear(seen_as), "book:fear")
    handicaps.CONDITIONS.give(actor, "apeure", clock.turns(turns), actor.origin("wound"), "book:fear")


class Meet(Command, frozen=True):
    """Heroes and fearsome creatures have come to be in one combat."""

    newcomers: tuple[str, ...]


def meet(run: Run, task: Meet) -> None:
    order = run.table.combat.order if run.table.combat else ()
    fighters = [c for name in order if not (c := run.characters[name]).dead]
    for creature in (c for c in fighters if not c.offstage and handicaps.number(c, "fear")):
        for hero in (c for c in fighters if not c.npc and c is not creature):
            if hero.name in task.newcomers or creature.name in task.newcomers:
                actor, kind = run.actor(hero.name), creature.model or creature.name
                if fold(kind) not in map(fold, actor.sheet.feared):
                    # His own name, since players know nothing of models.
                    _frighten(actor, kind, verbatim(creature.name), handicaps.number(creature, "fear"))


def offers(character: Character[Sheet, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
    sheet, found = character.sheet, []
    conditions = handicaps.standing(character).in_force
    lost_to = sheet.lost_turn_to
    can_pay = sheet.sf >= IGNORE_COST and not character.down
    if his_turn and lost_to in handicaps.HANDICAPS and lost_to in conditions and can_pay:
        params = {"cause": lost_to, "cost": IGNORE_COST}
        found.append(Offer("offer.ignore", commands.Ignore((character.name,), lost_to), params))
    if "enflamme" in conditions and (his_turn or not character.fighting) and can_act(character):
        found.append(Offer("offer.put-out", Remove((character.name,), "enflamme")))
    return found
