"""A turn of combat: tests to act, lost turns, Sang-froid and fear."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.state import END, EXPIRY, Character
from chevet.core.notation import clock
from chevet.core.notation.text import fold
from chevet.core.play.actor import Actor
from chevet.core.play.game import Offer
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.commands import Remove
from chevet.effects.ruleset import give_condition
from chevet.games.brigandyne import checks, commands, handicaps
from chevet.games.brigandyne.sheet import Ignoring, Sheet

IGNORE_COST = 2
DOWN = "down"
_LOST_TURN_EVENTS = {"apeure": "flees-or-passes", "terrorise": "flees-or-passes", DOWN: "turn-lost-down"}


def initiative(sheet: Sheet) -> int:
    return sheet.tens("COM") + sheet.tens("MOU") + sheet.tens("PER")


def can_act(character: Character[Sheet, Any]) -> bool:
    sheet = character.sheet
    out = character.dead or character.body.pv <= 0 or sheet.lost_turn_to or sheet.busy_with_flames
    return not out and handicaps.in_force(character).isdisjoint(handicaps.INCAPACITATING)


def reset_turn(actor: Actor[Sheet]) -> None:
    actor.update(lost_turn_to="", busy_with_flames=False, passed=())


def roll_tests_to_act(actor: Actor[Sheet]) -> None:
    """Roll those not yet passed this turn, and stop at the first failure."""
    conditions = handicaps.in_force(actor)
    lost_to = (
        DOWN
        if actor.ask(body.is_down)
        else next((c for c in handicaps.INCAPACITATING if c in conditions), "")
    )
    for condition, skill in handicaps.TESTS_TO_ACT.items():
        if not lost_to and condition in conditions and condition not in actor.sheet.passed:
            terms = checks.target_terms(actor, actor.rules, skill, [], is_action=False)
            if checks.passes(actor, terms, "to-act", condition, f"book:{condition}"):
                actor.update(passed=(*actor.sheet.passed, condition))
            else:
                lost_to = condition
    actor.update(lost_turn_to=lost_to)
    if lost_to:
        actor.say(
            _LOST_TURN_EVENTS.get(lost_to, "turn-lost"),
            "book:turns",
            cause="" if lost_to == DOWN else lost_to,
        )


def stop_ignoring(actor: Actor[Sheet]) -> None:
    for ignoring in actor.every(Ignoring):
        actor.drop(ignoring)


def ignore(run: Run, actor: LiveActor[Sheet], command: commands.Ignore) -> None:
    handicap = run.game.pick(command.condition, handicaps.HANDICAPS, "handicap")
    if handicap not in handicaps.sources(actor):
        raise Refusal("does-not-have", who=actor.name, cause=handicap)
    if handicap not in handicaps.in_force(actor):
        raise Refusal("already-ignored", who=actor.name, cause=handicap)
    if actor.sheet.sf < IGNORE_COST:
        raise Refusal("cannot-pay", who=actor.name, cost=IGNORE_COST, cause=handicap)
    actor.update(sf=actor.sheet.sf - IGNORE_COST)
    ignoring = actor.add(Ignoring(id="ignoring", handicap=handicap))
    if not actor.fighting:
        actor.schedule(ignoring, END, clock.TURN, EXPIRY)
    actor.say("ignored", "book:sang-froid", cause=handicap, cost=IGNORE_COST, sf=actor.sheet.sf)
    his_turn = run.table.combat is not None and run.table.combat.turn == actor.name
    if his_turn and actor.sheet.lost_turn_to == handicap:
        roll_tests_to_act(actor)


def put_out_flames(actor: Actor[Sheet]) -> None:
    if actor.fighting:
        actor.update(busy_with_flames=True)
        actor.say("flames-out", "book:enflamme", condition="enflamme")


def fear(run: Run, actor: LiveActor[Sheet], command: commands.Fear) -> None:
    if fold(command.creature) in actor.sheet.feared:
        actor.say("fear-known", "book:fear", creature=command.creature)
        return
    actor.update(feared=(*actor.sheet.feared, fold(command.creature)))
    actor.say("fear", "book:fear", creature=command.creature)
    give_condition(actor, "apeure", clock.turns(command.turns), actor.origin("wound"), "book:fear")


def offers(character: Character[Sheet, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
    sheet, found = character.sheet, []
    conditions = handicaps.in_force(character)
    lost_to = sheet.lost_turn_to
    if his_turn and lost_to in handicaps.HANDICAPS and lost_to in conditions and sheet.sf >= IGNORE_COST:
        params = {"cause": lost_to, "cost": IGNORE_COST}
        found.append(Offer("offer.ignore", commands.Ignore((character.name,), lost_to), params))
    if "enflamme" in conditions and (his_turn or not character.fighting) and can_act(character):
        found.append(Offer("offer.put-out", Remove((character.name,), "enflamme")))
    return found
