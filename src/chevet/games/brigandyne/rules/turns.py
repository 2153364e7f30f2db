"""A turn of combat: tests to act, lost turns, Sang-froid and fear."""

from chevet.core.model import body
from chevet.core.model.body import Origin, Wound
from chevet.core.model.commands import Command
from chevet.core.model.happened import Healed
from chevet.core.model.sheet import Gauge
from chevet.core.model.state import END, EXPIRY, Character, HasEffects, find
from chevet.core.model.who import match_name
from chevet.core.notation import clock
from chevet.core.notation.text import Label, fold, verbatim
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.core.seam.card import Offer
from chevet.effects.model.commands import Remove
from chevet.effects.model.course import Course
from chevet.effects.model.definition import Definition
from chevet.effects.play import interpreter
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import ruleset
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, happened
from chevet.games.brigandyne.rules.sheet import Fears, Ignoring, Turn, score, tens, turn_of

IGNORE_COST = 2
DOWN = "down"
_FLEEING = ("apeure", "terrorise")


def initiative(character: HasEffects) -> int:
    return sum(tens(character, skill) for skill in ("COM", "MOU", "PER"))


def can_act(character: Character) -> bool:
    turn = turn_of(character)
    out = character.dead or character.down or turn.lost_to or turn.busy_with_flames
    return not out and not standing(character).stopped_by


def reset_turn(actor: Actor) -> None:
    actor.note(Turn, lost_to="", busy_with_flames=False, passed=())


def roll_tests_to_act(actor: Actor) -> None:
    """Roll those not yet passed this turn, in the order of the table, and stop at the first failure."""
    if actor.ask(body.is_down):
        actor.note(Turn, lost_to=DOWN)
        actor.say(happened.TurnLostDown(""), "book:turns")
        return
    his, passed = standing(actor), turn_of(actor).passed
    lost_to = his.stopped_by
    for condition in (his.in_force[id] for id in actor.rules.entries if id in his.in_force):
        if condition.test_to_act and not lost_to and condition.id not in passed:
            terms = checks.target_terms(actor, actor.rules, condition.test_to_act, [], is_action=False)
            if checks.passes(actor, terms, "to-act", condition.cause, condition.rule):
                passed += (condition.id,)
            else:
                lost_to = condition
    actor.note(Turn, lost_to=lost_to.id if lost_to else "", passed=passed)
    if lost_to:
        told = happened.FleesOrPasses if lost_to.id in _FLEEING else happened.TurnLost
        actor.say(told(lost_to.cause), "book:turns")


def stop_ignoring(actor: Actor) -> None:
    for ignoring in actor.every(Ignoring):
        actor.drop(ignoring)


def can_ignore(run: Run, character: Character, command: commands.Ignore) -> Definition:
    handicap = ruleset(run).find_entry(command.condition, run.table, "handicap").value
    his = standing(character)
    if handicap.id not in his.conditions:
        raise Refusal("does-not-have", who=character.name, cause=handicap.cause)
    if character.down:
        raise Refusal("is-down", who=character.name)
    if handicap.id not in his.in_force:
        raise Refusal("already-ignored", who=character.name, cause=handicap.cause)
    if character.sheet["sf"].value < IGNORE_COST:
        raise Refusal("cannot-pay", who=character.name, cost=IGNORE_COST, cause=handicap.cause)
    return handicap


def ignore(run: Run, actor: LiveActor, command: commands.Ignore) -> None:
    handicap, (sf, sf_max) = can_ignore(run, actor.was, command), actor.sheet["sf"]
    actor.update({"sf": Gauge(sf - IGNORE_COST, sf_max)})
    ignoring = actor.add(Ignoring(id="ignoring", handicap=handicap.id))
    actor.say(
        happened.Ignored(cause=handicap.cause, cost=IGNORE_COST, sf=sf - IGNORE_COST), "book:sang-froid"
    )
    his_turn = run.table.combat is not None and run.table.combat.turn == actor.name
    if not actor.fighting:
        actor.schedule(ignoring, END, clock.TURN, EXPIRY)
    elif handicap.phases[0].triggers:
        _spare_a_tick(actor, actor.every(Course, handicap.id)[0], his_turn=his_turn)
    if his_turn and turn_of(actor).lost_to == handicap.id:
        roll_tests_to_act(actor)


def _bled(wound: Wound, origin: Origin) -> bool:
    return wound.origin == origin and wound.kind == "normal"


def _spare_a_tick(actor: Actor, course: Course, *, his_turn: bool) -> None:
    """In his own turn he gets back the PV just lost to bleeding. Otherwise its next tick is cancelled."""
    if his_turn and course.ticked and course.id == "ensanglante":
        actor.edit(course, ticked=False)
        actor.change(body.heal, 1, _bled, course.origin)
        actor.say_pv(Healed("field.sf"), "book:sang-froid")
    else:
        actor.edit(course, skips_tick=True)


def _has_feared(character: HasEffects, creature: str) -> bool:
    return fold(creature) in map(fold, (find(character, Fears) or Fears()).creatures)


def put_out_flames(run: Run, actor: LiveActor) -> None:
    """At any other time than his own turn, or if he cannot act, it is an ally who does it."""
    if run.table.combat is not None and run.table.combat.turn == actor.name and can_act(actor.was):
        actor.note(Turn, busy_with_flames=True)
        actor.say(happened.FlamesOut("enflamme"), "book:enflamme")


def fear(run: Run, actor: LiveActor, command: commands.Fear) -> None:
    name = match_name(command.creature, run.characters)
    is_unseen = name and run.characters[name].offstage
    seen_as = "term.unseen" if is_unseen else verbatim(command.creature)
    if _has_feared(actor, command.creature):
        actor.say(happened.FearKnown(seen_as), "book:fear")
    else:
        _frighten(actor, command.creature, seen_as, command.turns)


def _frighten(actor: LiveActor, kind: str, seen_as: Label, turns: int) -> None:
    actor.note(Fears, creatures=(*(actor.find(Fears) or Fears()).creatures, fold(kind)))
    actor.say(happened.Fear(seen_as), "book:fear")
    interpreter.give(actor, "apeure", clock.turns(turns), actor.origin("wound"), "book:fear")


class Meet(Command, frozen=True):
    """Heroes and fearsome creatures have come to be in one combat."""

    newcomers: tuple[str, ...]


def meet(run: Run, task: Meet) -> None:
    order = run.table.combat.order if run.table.combat else ()
    fighters = [c for name in order if not (c := run.characters[name]).dead]
    for creature in (c for c in fighters if not c.offstage and score(c, "fear")):
        for hero in (c for c in fighters if not c.npc and c is not creature):
            if hero.name in task.newcomers or creature.name in task.newcomers:
                actor, kind = run.actor(hero.name), creature.model or creature.name
                if not _has_feared(actor, kind):
                    # His own name, since players know nothing of models.
                    _frighten(actor, kind, verbatim(creature.name), score(creature, "fear"))


def offers(character: Character, his_turn: bool) -> list[Offer]:
    conditions, found = standing(character).in_force, []
    lost_to = conditions.get(turn_of(character).lost_to)
    can_pay = character.sheet["sf"].value >= IGNORE_COST and not character.down
    if his_turn and lost_to and lost_to.handicap and can_pay:
        params = {"cause": lost_to.cause, "cost": IGNORE_COST}
        found.append(Offer("offer.ignore", commands.Ignore((character.name,), lost_to.id), params))
    if "enflamme" in conditions and (his_turn or not character.fighting) and can_act(character):
        found.append(Offer("offer.put-out", Remove((character.name,), "enflamme")))
    return found
