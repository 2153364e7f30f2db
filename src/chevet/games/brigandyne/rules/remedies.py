"""Remedies and potions: buying, handing over and using them."""

from collections.abc import Iterable

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.happened import Healed
from chevet.core.model.state import Character
from chevet.core.model.who import find_name
from chevet.core.notation.clock import DAY
from chevet.core.notation.dice import parse_positive
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.core.seam.card import Offer
from chevet.core.seam.rules import Rules
from chevet.effects.model.course import REMEDY_SAVE, Course, applies
from chevet.effects.model.definition import End, Go, Save, walk
from chevet.effects.model.happened import Cured
from chevet.effects.play import interpreter
from chevet.effects.play.actions import require_able
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import ruleset
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, happened, turns
from chevet.games.brigandyne.rules.sheet import Item, Pouch, items_of

ITEMS = ("remede", "potion")
REMEDY_BONUSES = (0, 20, 30)
FAKE_UP_TO = 20


def read_item(run: Run, command: commands.Buy) -> Item:
    if run.game.pick(command.item, ITEMS, "item") == "potion":
        if command.pv is None or command.against is not None or command.bonus or command.grave:
            raise Refusal("potion-form")
        return Item("potion", False, pv=parse_positive(command.pv).text)
    if command.against is None or command.pv is not None or command.bonus not in REMEDY_BONUSES:
        raise Refusal("remedy-form")
    definition = ruleset(run).find_entry(command.against, run.table).value
    if not definition.remedy:
        raise Refusal("no-remedy", cause=definition.label)
    return Item("remede", False, definition.id, command.bonus)


def _pocket(actor: LiveActor, item: Item) -> None:
    if len(items_of(actor)) >= limits.EFFECTS:
        raise Refusal("too-many-effects", who=actor.name, limit=limits.EFFECTS)
    actor.note(Pouch, items=(*items_of(actor), item))


def buy(run: Run, actor: LiveActor, command: commands.Buy) -> None:
    item = read_item(run, command)
    if item.kind == "potion":
        actor.say(happened.BoughtPotion(item.pv), "book:remedies")
    else:
        cause = ruleset(run).find_entry(item.against, run.table).value.label
        price = "price.grave" if command.grave else "price.mild"
        actor.say(happened.BoughtRemedy(cause=cause, price=price), "book:remedies")
    actor.secret = True
    face, genuine = actor.check(checks.D100, (FAKE_UP_TO + 1, 100), "genuine")
    told = happened.Genuine if genuine else happened.Fake
    actor.say(told(face="—" if face is None else face, limit=FAKE_UP_TO), "book:remedies")
    _pocket(actor, replace(item, fake=not genuine))


def _oldest(run: Run, holder: Character, word: str) -> Item:
    kind = run.game.pick(word, ITEMS, "item")
    item = next((item for item in items_of(holder) if item.kind == kind), None)
    if item is None:
        raise Refusal("no-item", who=holder.name, item=kind)
    return item


def _take_out(holder: Actor, item: Item) -> Item:
    items = list(items_of(holder))
    items.remove(item)
    holder.note(Pouch, items=tuple(items))
    return item


def can_give(run: Run, giver: Character, command: commands.Give) -> None:
    if find_name(command.to, run.characters) == giver.name:
        raise Refusal("gives-to-himself", who=giver.name)
    _oldest(run, giver, command.item)


def give(run: Run, actor: LiveActor, command: commands.Give) -> None:
    taker, item = run.helper(command.to), _take_out(actor, _oldest(run, actor.was, command.item))
    _pocket(taker, item)
    told = happened.GavePotion if item.kind == "potion" else happened.GaveRemede
    actor.say(told(taker.seen_as), "ruling:preparation")


def can_use(run: Run, patient: Character, command: commands.Use) -> None:
    holder = patient if command.by is None else run.characters[find_name(command.by, run.characters)]
    if command.by is not None and not holder.dead:
        require_able(holder)
        if not turns.can_act(holder):
            raise Refusal("cannot-act", who=holder.name)
    _oldest(run, holder, command.item)


def help_for(fallen: Character, party: Iterable[Character]) -> list[Offer]:
    return [
        Offer("offer.potion", commands.Use((fallen.name,), "potion", other.name), {"by": other.name})
        for other in party
        if other.npc == fallen.npc
        and any(item.kind == "potion" for item in items_of(other))
        and turns.can_act(other)
    ]


def use(run: Run, actor: LiveActor, command: commands.Use) -> None:
    holder = actor if command.by is None else run.helper(command.by)
    item = _take_out(holder, _oldest(run, holder.was, command.item))
    kind = item.kind
    if holder is actor:
        actor.say((happened.UsedPotion if kind == "potion" else happened.UsedRemede)(), "book:remedies")
    else:
        told = happened.GivenPotion if kind == "potion" else happened.GivenRemede
        actor.say(told(holder.seen_as), "book:remedies")
    if item.fake:
        actor.say(happened.WasFake(), "book:remedies")
    if kind == "potion":
        _drink_potion(actor, item)
    else:
        _take_remedy(actor, item)


def at_hand(character: Character) -> Offer | None:
    cures = {item.against for item in items_of(character)}
    cause = next((e.label for e in character.effects if isinstance(e, Course) and e.id in cures), None)
    return Offer("way.remedy", commands.Use((character.name,), "remede"), {"cause": cause}) if cause else None


def take_held(actor: Actor) -> None:
    """He cannot tell a fake, so he takes it as he would a true one."""
    for item in items_of(actor):
        if item.kind == "potion":
            helps = actor.ask(_needs_potion, parse_positive(item.pv).highest)
        else:
            doses = actor.every(Course, item.against)
            helps = any(not dose.current.latent and not (item.bonus and dose.dosed) for dose in doses)
        if helps and not standing(actor).helpless and not actor.ask(body.is_down):
            _take_out(actor, item)
            (_drink_potion if item.kind == "potion" else _take_remedy)(actor, item)


def _needs_potion(patient: body.Body, most_healed: int) -> bool:
    return patient.pv_max - patient.pv >= most_healed or 2 * patient.pv <= patient.pv_max


def _drink_potion(actor: Actor, item: Item) -> None:
    if actor.ask(body.is_whole):
        return
    amount = parse_positive(item.pv)
    total = max(0, actor.total(amount, "healing", "potion", own=True))
    if not item.fake:
        actor.change(body.heal, total)
        actor.say_pv(Healed(cause="potion", amount=[amount.text, total]), "book:remedies")


def _take_remedy(actor: Actor, item: Item) -> None:
    doses = actor.every(Course, item.against)
    if not doses:
        actor.say(happened.RemedyWasted(), "book:remedies")
    for affliction in doses:
        if item.bonus:
            # True or fake, his saves now hide their target from him: it would tell which it was.
            affliction = actor.edit(affliction, dosed=True)
        if item.fake:
            continue
        if not item.bonus:
            interpreter.end(actor, affliction, Cured)
            continue
        bonus = max(affliction.bonus, item.bonus)
        actor.edit(affliction, bonus=bonus)
        actor.say(happened.RemedyHelps(cause=affliction.entry.value.label, bonus=bonus), "book:remedies")
        has_save = actor.seconds_left(affliction, REMEDY_SAVE) is not None
        if not has_save and not _can_be_saved_from(affliction, actor.rules):
            actor.schedule(affliction, REMEDY_SAVE, DAY)


def _can_be_saved_from(affliction: Course, rules: Rules) -> bool:
    """Whether a save still to come can end it."""
    return any(
        isinstance(step, Save) and any(isinstance(won, End | Go) for won in walk(step.success))
        for phase in affliction.definition.phases
        for trigger in phase.triggers
        if trigger.when != "start" and applies(trigger, rules)
        for step in walk(trigger.steps)
    )
