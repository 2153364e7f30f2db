"""Bleeding and burning: one drain for each, however many sources the condition has."""

from collections.abc import Mapping

from chevet.core.model import body
from chevet.core.model.body import Body, Origin, Wound
from chevet.core.model.happened import Healed
from chevet.core.model.state import TICK, Bearer
from chevet.core.seam.actor import Actor
from chevet.effects.play import recurring
from chevet.games.brigandyne.rules.handicaps import CONDITIONS, standing
from chevet.games.brigandyne.rules.sheet import Drain, Sheet
from chevet.games.brigandyne.rules.toxins import HOST

DRAINS = {id: rules.recurring[0] for id, rules in CONDITIONS.rules.items() if rules.recurring}


def match_conditions(actor: Actor[Sheet]) -> None:
    conditions = standing(actor).conditions
    if DRAINS.keys().isdisjoint(conditions) and actor.find(Drain) is None:
        return
    running = {effect.id: effect for effect in actor.effects if type(effect) is Drain}
    for id, item in DRAINS.items():
        if id not in conditions:
            if id in running:
                actor.drop(running[id])
        elif id not in running:
            recurring.arm(actor, actor.add(Drain(id=id, origin=conditions[id])), TICK, item)


def tick(actor: Actor[Sheet], drain: Drain, tags: list[int]) -> None:
    his = standing(actor)
    takes = drain.id in his.in_force and not drain.spared
    if takes:
        recurring.tick(HOST, actor, drain, DRAINS[drain.id], his.conditions[drain.id], f"book:{drain.id}")
    if actor.fighting or drain.spared or drain.took:
        actor.edit(drain, took=takes and actor.fighting, spared=False)
    recurring.arm(actor, drain, TICK, DRAINS[drain.id])


def idle(bearer: Bearer[Sheet], patient: Body, drain: Drain, tag: int, rules: Mapping[str, str]) -> int:
    return 0 if drain.spared or drain.took else recurring.idle_period(HOST, bearer, patient, DRAINS[drain.id])


def _bled(wound: Wound, origin: Origin) -> bool:
    return wound.origin == origin and wound.kind == HOST.ordinary_damage


def spare(actor: Actor[Sheet], id: str, *, his_turn: bool) -> None:
    """Ignoring it in combat spares one PV: the one just lost in his own turn, or else the next."""
    drain = actor.find(Drain, id)
    if drain and his_turn and drain.took:
        actor.edit(drain, took=False)
        actor.change(body.heal, 1, _bled, standing(actor).conditions[id])
        actor.say_pv(Healed("field.sf"), "book:sang-froid")
    elif drain:
        actor.edit(drain, spared=True)
