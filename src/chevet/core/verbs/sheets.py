"""Changing what a sheet says: `set`, `heal` and `spend`."""

from typing import Any

from chevet.core.model import body, happened
from chevet.core.model.commands import Heal, Set, Spend
from chevet.core.model.sheet import Field, Gauge
from chevet.core.model.state import DAILY, Character
from chevet.core.notation.clock import DAY
from chevet.core.notation.dice import Amount, parse_amount, parse_positive
from chevet.core.notation.text import pick
from chevet.core.play import combat
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import fields
from chevet.core.verbs.fields import Shift


def read_changes(run: Run, command: Set) -> dict[str, Any]:
    if not command.fields:
        raise Refusal("missing-argument", verb="set", what="a.field")
    return fields.parse_fields(run.game, command.fields, run.table, relative=True)


def set_fields(run: Run, actor: LiveActor, command: Set) -> None:
    game, values, told, steps = run.game, read_changes(run, command), len(run.events), {}
    if actor.died_at is None:
        game.settle(actor)
    for id, shift in [(id, value) for id, value in values.items() if isinstance(value, Shift)]:
        by, field = shift.by, run.rules.fields[id]
        if isinstance(by, Amount):
            actor.secret = field.secret
            dice, by = by.text if by.rolls else "", actor.total(by, "effect", f"field.{id}")
            actor.secret = False
            steps[id] = [shift.sign * by, dice]
        moved = fields.shifted(field, _value(actor, id), by, shift.sign)
        values[id] = (moved[0], None) if id == "pv" else moved
    assign(run, actor, values)
    shown = [
        [field.id, field.kind, fields.write_field(field, _value(actor, field.id)), *steps.get(field.id, ())]
        for field in run.rules.fields.values()
        if field.id in values
        and field.id not in ("dead", "rolls")
        and (field.id != "offstage" or actor.offstage)
    ]
    hides_pv = any(effect.added_pv for effect in actor.effects if not effect.is_public)
    hidden = run.rules.secret_fields | ({"pv"} if hides_pv else set())
    for actor.secret in (True, False):
        if changes := [one for one in shown if (one[0] in hidden) == actor.secret]:
            actor.say(happened.Set(changes), "gm")
            run.events.insert(told, run.events.pop())
    if "rolls" in values:
        actor.say(happened.RollsOwnDice() if actor.manual else happened.LeavesDice(), "gm")
    if actor.was.offstage and not actor.offstage:
        actor.say(happened.Entered(), "ruling:preparation")
        if actor.fighting:
            combat.introduce(run, [actor.name])


def _value(actor: LiveActor, id: str) -> Any:
    if id in actor.sheet:
        return actor.sheet[id]
    character = actor.as_he_is()
    if id == "pv":
        return Gauge(character.body.pv, character.body.pv_max)
    return fields.field_values(actor.rules, character)[id]


def assign(run: Run, actor: LiveActor, values: dict[str, Any]) -> None:
    own, was_dead = dict(values), actor.died_at is not None
    dead = own.pop("dead", was_dead)
    if actor.died_at is not None:
        # He lives for the length of the change, so that any timer that it starts is held like the others.
        _thaw(actor, actor.died_at)
    actor.npc, actor.offstage = own.pop("npc", actor.npc), own.pop("offstage", actor.offstage)
    actor.isolated = own.pop("isolated", actor.isolated)
    actor.manual = own.pop("rolls", "manual" if actor.manual else "auto") == "manual"
    pv_before = actor.ask(body.pv)
    if "pv" in own:
        _assign_pv(actor, own.pop("pv"), run.game.damage_types[0])
    for id in own.keys() & actor.sheet.keys():
        if type(gauge := actor.sheet[id]) is Gauge:
            own[id] = fields.fill_gauge(id, own[id], gauge.maximum)
    actor.died_at = run.now if dead else None
    run.game.assign(actor, own, pv_lost=actor.ask(body.pv) < pv_before)
    run.game.settle(actor)
    if dead != was_dead:
        actor.say((happened.Died if dead else happened.Revived)(), "gm")
    if dead and actor.fighting:
        actor.leave_fight()
    elif not dead and not actor.fighting and run.table.combat and actor.name in run.table.combat.order:
        actor.enter_fight()


def _assign_pv(actor: LiveActor, reading: fields.Reading, kind: str) -> None:
    """A maximum that is given is his own, to which his effects still add."""
    before = actor.as_he_is().body
    pv, pv_max = fields.fill_gauge("pv", reading, before.pv_max)
    if reading[1] is not None and before.max_shift:
        pv_max = max(1, pv_max + before.max_shift)
    actor.change(body.overrule, min(pv, pv_max), pv_max, kind, actor.new_origin("wound"))


def _thaw(actor: LiveActor, died_at: int) -> None:
    """Time stood still for him, but a timer set for an hour of the day keeps its hour."""
    now = actor.now
    later = (
        t.at(now + (t.due - now - 1) % DAY + 1 if t.pace == DAILY else t.due + now - died_at)
        for t in actor.timers
    )
    actor.timers = tuple(sorted(later))


def read_healing(run: Run, command: Heal) -> Amount:
    return parse_positive(command.amount)


def heal(run: Run, actor: LiveActor, command: Heal) -> None:
    amount = read_healing(run, command)
    if actor.ask(body.is_whole):
        actor.say(happened.Unhurt(), "gm")
        return
    total = max(0, actor.total(amount, "healing", own=True))
    actor.change(body.heal, total)
    actor.say_pv(happened.Healed(cause="cause.heal", amount=[amount.text, total]), "gm", always=True)


def read_cost(run: Run, command: Spend) -> tuple[Field, int]:
    gauges = [(word, field) for word, field in run.rules.spellings if field in run.rules.spendable]
    cost = parse_amount(command.amount)
    if cost.rolls or cost.constant < 1:
        raise Refusal("bad-cost", word=str(command.amount))
    return pick(command.gauge, gauges, "gauge"), cost.constant


def can_spend(run: Run, character: Character, command: Spend) -> None:
    field, cost = read_cost(run, command)
    if (left := character.sheet.current(field.id)) < cost:
        raise Refusal("too-few-points", who=character.name, gauge=f"field.{field.id}", left=left, cost=cost)


def spend(run: Run, actor: LiveActor, command: Spend) -> None:
    field, cost = read_cost(run, command)
    label, stored, left = f"field.{field.id}", actor.sheet[field.id], actor.sheet.current(field.id) - cost
    is_gauge = type(stored) is Gauge
    run.game.assign(actor, {field.id: Gauge(left, stored.maximum) if is_gauge else left})
    actor.secret = field.secret
    actor.say(
        happened.Spent(label, cost, left, stored.maximum) if is_gauge else happened.Paid(label, cost, left),
        "gm",
    )
    actor.secret = False
