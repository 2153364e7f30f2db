"""Adding, changing, renaming, healing and dismissing characters."""

import re
import unicodedata
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.commands import Add, Command, Dismiss, Heal, Rename, Set
from chevet.core.model.state import DAILY, Character
from chevet.core.notation.clock import DAY
from chevet.core.notation.dice import parse_positive
from chevet.core.notation.text import fold, is_printable
from chevet.core.play import combat
from chevet.core.play.live import LiveActor
from chevet.core.play.run import EVERYONE, Run, find_name, split_names
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import all_fields, fill_gauge, parse_fields, written_fields


class Erase(Command, frozen=True):
    names: tuple[str, ...]


def clean_name(written: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", written).split())
    # These would cut the name in two when it is typed in a line.
    if (
        not fold(name)
        or re.search('[,"“”«»]', name)
        or not is_printable(name)
        or len(name) > limits.NAME_LENGTH
    ):
        raise Refusal("bad-name", word=written, limit=limits.NAME_LENGTH)
    if fold(name) in EVERYONE:
        raise Refusal("reserved-name", word=name)
    return name


def add(run: Run, command: Add) -> None:
    names = [clean_name(name) for name in split_names(command.who)]
    if not names:
        raise Refusal("nobody")
    if len(run.characters) + len(names) * (command.count or 1) > limits.CHARACTERS:
        raise Refusal("too-many-characters", limit=limits.CHARACTERS)
    if command.count is not None:
        names = [clean_name(f"{name}-{number}") for name in names for number in range(1, command.count + 1)]
    values = parse_fields(run.game, command.fields)
    taken = {fold(name): name for name in run.characters}
    for name in names:
        if fold(name) in taken:
            raise Refusal("name-taken", who=taken[fold(name)])
        taken[fold(name)] = name
        sheet, pv_max = run.game.create(name, values)
        current, pv_max = fill_gauge("pv", values.get("pv", (pv_max, None)), 0)
        if pv_max < 1:
            raise Refusal("no-maximum", name="pv")
        npc = command.npc or values.get("npc", False)
        run.change_table(added=run.table.added + 1)
        # An undo takes the count back, so the name is in the id too: a seat must not pass to a stranger.
        run.characters[name] = Character(
            f"{name},{run.table.added}", name, sheet, Body(pv_max, pv_max), npc=npc
        )
        actor = run.actor(name)
        actor.say("added", "gm", pv=current, pv_max=pv_max)
        _assign(run, actor, values | {"pv": (current, pv_max), "npc": npc})


def set_fields(run: Run, command: Set) -> None:
    values = parse_fields(run.game, command.fields)
    if not values:
        raise Refusal("missing-argument", verb="set", what="a.field")
    for name in run.targets(command.who):
        actor, told = run.actor(name), len(run.events)
        _assign(run, actor, values)
        run.commit()
        written = written_fields(run.game, run.characters[name])
        shown = [
            [f.id, f.kind, written[f.id]] for f in all_fields(run.game) if f.id in values.keys() - {"dead"}
        ]
        if shown:
            actor.say("set", "gm", fields=shown)
            run.events.insert(told, run.events.pop())


def _assign(run: Run, actor: LiveActor[Any], values: dict[str, Any]) -> None:
    own = dict(values)
    dead = own.pop("dead", actor.died_at is not None)
    if actor.died_at is not None:
        # He lives for the length of the change, so that any timer that it starts is held like the others.
        _thaw(actor, actor.died_at)
    actor.npc = own.pop("npc", actor.npc)
    actor.manual = own.pop("rolls", "manual" if actor.manual else "auto") == "manual"
    if "pv" in own:
        pv, pv_max = fill_gauge("pv", own.pop("pv"), actor.ask(body.pv_max))
        own["pv_lost"] = pv < actor.ask(body.pv)
        actor.change(body.overrule, pv, pv_max, run.game.damage_types[0], actor.new_origin("wound"))
    run.game.assign(actor, own)
    run.game.settle(actor)
    if dead != (actor.died_at is not None):
        actor.say("died" if dead else "revived", "gm")
    actor.died_at = run.now if dead else None
    if dead and actor.fighting:
        combat.leave(run, actor)
    elif not dead and not actor.fighting and run.table.combat and actor.name in run.table.combat.order:
        combat.enter(run, actor)


def _thaw(actor: LiveActor[Any], died_at: int) -> None:
    """Time stood still for him, but a timer set for an hour of the day keeps its hour."""
    timers = []
    for due, stage, slot, tag, pace in actor.timers:
        later = actor.now + (due - actor.now - 1) % DAY + 1 if pace == DAILY else due + actor.now - died_at
        timers.append((later, stage, slot, tag, pace))
    actor.timers = tuple(sorted(timers))


def rename(run: Run, command: Rename) -> None:
    old, new = find_name(command.who, run.characters), clean_name(command.name)
    if taken := next((name for name in run.characters if name != old and fold(name) == fold(new)), None):
        raise Refusal("name-taken", who=taken)
    everyone = [replace(c, name=new) if c.name == old else c for c in run.characters.values()]
    run.characters = {character.name: character for character in everyone}
    if running := run.table.combat:
        order = tuple(new if name == old else name for name in running.order)
        run.change_table(
            combat=replace(running, order=order, turn=new if running.turn == old else running.turn)
        )
    run.actor(new).say("renamed", "gm", old=old)


def dismiss(run: Run, command: Dismiss) -> None:
    names = run.targets(command.who)
    combat.withdraw(run, names)
    run.then(Erase(tuple(names)))


def erase(run: Run, task: Erase) -> None:
    for name in task.names:
        run.actor(name).say("dismissed", "gm")
    run.commit()
    for name in task.names:
        del run.characters[name]


def heal(run: Run, actor: LiveActor[Any], command: Heal) -> None:
    amount = parse_positive(command.amount)
    if actor.ask(body.is_whole):
        actor.say("unhurt", "gm")
        return
    total = max(0, actor.total(amount, "healing", own=True))
    actor.change(body.heal, total)
    actor.say_pv("healed", "gm", always=True, cause="cause.heal", amount=[amount.text, total])
