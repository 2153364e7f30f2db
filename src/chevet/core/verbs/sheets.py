"""Changing what a sheet says: `set`, `heal` and `spend`."""

from typing import Any

from chevet.core.model import body, happened
from chevet.core.model.commands import Heal, Set, Spend
from chevet.core.model.state import DAILY, AnyCharacter
from chevet.core.model.syntax import Field
from chevet.core.notation.clock import DAY
from chevet.core.notation.dice import Amount, parse_amount, parse_positive
from chevet.core.notation.text import pick
from chevet.core.play import combat, turns
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import fields
from chevet.core.verbs.fields import Shift


def read_changes(run: Run, command: Set) -> dict[str, Any]:
    if not command.fields:
        raise Refusal("missing-argument", verb="set", what="a.field")
    return fields.parse_fields(run.game, command.fields, run.table, relative=True)


def set_fields(run: Run, actor: LiveActor[Any], command: Set) -> None:
    game, values, told, steps = run.game, read_changes(run, command), len(run.events), {}
    if actor.died_at is None:
        game.settle(actor)
    for id, shift in [(id, value) for id, value in values.items() if isinstance(value, Shift)]:
        by, field = shift.by, fields.find_field(game, id)
        if isinstance(by, Amount):
            dice, by = by.text if by.rolls else "", actor.total(by, "effect", f"field.{id}")
            steps[id] = [shift.sign * by, dice]
        values[id] = fields.shifted(field, fields.field_values(game, actor.as_he_is())[id], by, shift.sign)
    assign(run, actor, values)
    after = fields.field_values(game, actor.as_he_is())
    shown = [
        [field.id, field.kind, fields.write_field(field, after[field.id]), *steps.get(field.id, ())]
        for field in fields.all_fields(game)
        if field.id in values and field.id != "dead" and (field.id != "offstage" or actor.offstage)
    ]
    if shown:
        actor.say(happened.Set(shown), "gm")
        run.events.insert(told, run.events.pop())
    if actor.was.offstage and not actor.offstage:
        actor.say(happened.Entered(), "ruling:preparation")
        if actor.fighting:
            combat.introduce(run, [actor.name])


def assign(run: Run, actor: LiveActor[Any], values: dict[str, Any]) -> None:
    own, was_dead = dict(values), actor.died_at is not None
    dead = own.pop("dead", was_dead)
    if actor.died_at is not None:
        # He lives for the length of the change, so that any timer that it starts is held like the others.
        _thaw(actor, actor.died_at)
    actor.npc, actor.offstage = own.pop("npc", actor.npc), own.pop("offstage", actor.offstage)
    actor.isolated = own.pop("isolated", actor.isolated)
    actor.manual = own.pop("rolls", "manual" if actor.manual else "auto") == "manual"
    if "pv" in own:
        pv, pv_max = fields.fill_gauge("pv", own.pop("pv"), actor.ask(body.pv_max))
        own["pv_lost"] = pv < actor.ask(body.pv)
        actor.change(body.overrule, pv, pv_max, run.game.damage_types[0], actor.new_origin("wound"))
    actor.died_at = run.now if dead else None
    run.game.assign(actor, own)
    run.game.settle(actor)
    if dead != was_dead:
        actor.say((happened.Died if dead else happened.Revived)(), "gm")
    if dead and actor.fighting:
        turns.leave(run, actor)
    elif not dead and not actor.fighting and run.table.combat and actor.name in run.table.combat.order:
        turns.enter(run, actor)


def _thaw(actor: LiveActor[Any], died_at: int) -> None:
    """Time stood still for him, but a timer set for an hour of the day keeps its hour."""
    timers = []
    for due, stage, slot, tag, pace in actor.timers:
        later = actor.now + (due - actor.now - 1) % DAY + 1 if pace == DAILY else due + actor.now - died_at
        timers.append((later, stage, slot, tag, pace))
    actor.timers = tuple(sorted(timers))


def read_healing(run: Run, command: Heal) -> Amount:
    return parse_positive(command.amount)


def heal(run: Run, actor: LiveActor[Any], command: Heal) -> None:
    amount = read_healing(run, command)
    if actor.ask(body.is_whole):
        actor.say(happened.Unhurt(), "gm")
        return
    total = max(0, actor.total(amount, "healing", own=True))
    actor.change(body.heal, total)
    actor.say_pv(happened.Healed(cause="cause.heal", amount=[amount.text, total]), "gm", always=True)


def read_cost(run: Run, command: Spend) -> tuple[Field, int]:
    gauges = [(word, f) for word, f in fields.field_spellings(run.game) if f.kind == "gauge" and f.id != "pv"]
    cost = parse_amount(command.amount)
    if cost.rolls or cost.constant < 1:
        raise Refusal("bad-cost", word=str(command.amount))
    return pick(command.gauge, gauges, "gauge"), cost.constant


def can_spend(run: Run, character: AnyCharacter, command: Spend) -> None:
    field, cost = read_cost(run, command)
    if (left := run.game.field_values(character)[field.id][0]) < cost:
        raise Refusal("too-few-points", who=character.name, gauge=f"field.{field.id}", left=left, cost=cost)


def spend(run: Run, actor: LiveActor[Any], command: Spend) -> None:
    field, cost = read_cost(run, command)
    left, maximum = run.game.field_values(actor.was)[field.id]
    run.game.assign(actor, {field.id: (left - cost, maximum)})
    actor.say(happened.Spent(gauge=f"field.{field.id}", cost=cost, left=left - cost, maximum=maximum), "gm")
