"""One character's part in a journey: what it has him do and bear, and noticing when he can no longer walk."""

from typing import ClassVar

from msgspec import Struct

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import Character, HasEffects, Public
from chevet.core.notation.numbers import tidy
from chevet.core.play.agenda import Rouse
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.core.verbs import sheets
from chevet.effects.model.course import Course, courses
from chevet.effects.play import interpreter
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import Ruleset, ruleset
from chevet.effects.verbs import applying

HOLDER = "journey"
# The count of the distance that he has covered, which a game may show as a field.
TRAVELLED = "travelled"
# Why someone cannot walk. The first that fits is told, so those that the GM ordered come first.
ORDERED = ("fight", "rest", "errand")
UNFORESEEN = ("down", "out", "still", "winded")
_DEAD = "dead"


class Orders(Struct, frozen=True, omit_defaults=True):
    """All that a journey asks of one traveller, until it says otherwise."""

    number: int
    awaited: bool = False  # the others need him able to walk
    walking: bool = False
    gait: str = ""  # if his own pace counts
    difficult: bool = False
    has_weather: bool = False
    temperature: float | None = None  # None is his own
    hazards: tuple[str, ...] = ()

    refers: ClassVar = {"hazards": "homebrew"}


class Leg(Struct, frozen=True):
    """A stretch at one speed. It is measured from its beginning, so that a skip equals its pieces."""

    began: int
    speed: float  # a second
    most: float
    counted: float = 0


class Traveller(Public, frozen=True, kw_only=True):
    continuous = ties = True

    orders: Orders
    own_temperature: float | None = None
    is_overruled: bool = False  # the GM has set his temperature
    known: tuple[str, float] = ("", 0)  # his hindrance and his pace, as the journey last heard of them
    leg: Leg | None = None
    overlaid: tuple[str, ...] = ()  # those of its hazards that he has for another reason

    refers: ClassVar = {"overlaid": "homebrew"}


class Obey(Command, frozen=True):
    """With no `orders`, his journey is over. `afresh` takes back what the GM has changed by hand."""

    name: str
    orders: Orders | None
    afresh: bool = False
    leg: Leg | None = None
    camp: tuple[int, int] | None = None  # the start and the length of the march that has just ended


class BearAgain(Command, frozen=True):
    """Restart these hazards of his journey. He had them for another reason, which has ended."""

    name: str
    ids: tuple[str, ...]


def is_walking(actor: Actor) -> bool:
    traveller = actor.find(Traveller)
    return traveller is not None and traveller.orders.walking


def overrule_weather(actor: Actor) -> None:
    """Note that his temperature was set by hand, so that the journey leaves it alone for the day."""
    if traveller := actor.find(Traveller):
        actor.edit(traveller, is_overruled=True)


def _fitness(
    game: Ruleset, character: HasEffects, orders: Orders, *, fights: bool, is_down: bool
) -> tuple[str, float]:
    hindrance = "fight" if fights else game.road.busy(character, orders.gait)
    if hindrance := hindrance or ("down" if is_down else "out" if standing(character).out_by else ""):
        return hindrance, 0
    pace = game.road.pace(character, orders.gait, orders.difficult) if orders.gait else 0
    return "still" if orders.gait and not pace else "", pace


def fitness(character: Character, game: Ruleset, orders: Orders) -> tuple[str, float]:
    """What keeps him from walking, or else his pace."""
    return _fitness(game, character, orders, fights=character.fighting, is_down=character.down)


def _known(game: Ruleset, actor: Actor, orders: Orders) -> tuple[str, float]:
    if actor.died_at is not None:
        return _DEAD, 0
    if not orders.awaited:
        return "", 0
    return _fitness(game, actor, orders, fights=actor.fighting, is_down=actor.ask(body.is_down))


def follow(game: Ruleset, actor: Actor) -> None:
    """After each step: count his distance, and call on the journey if he has changed."""
    traveller = actor.find(Traveller)
    if traveller is None:
        return
    if traveller.leg and actor.telling and isinstance(actor, LiveActor):
        traveller = _count(actor, traveller, traveller.leg)
    if traveller.orders.hazards or traveller.overlaid:
        traveller = _follow_hazards(actor, traveller)
    if (known := _known(game, actor, traveller.orders)) != traveller.known:
        actor.edit(traveller, known=known)
        # One more who cannot walk, in a party that already waits, only changes the story.
        if actor.telling or traveller.orders.walking or not known[0] or known[0] == _DEAD:
            actor.then(Rouse(traveller.orders.number))


def _follow_hazards(actor: Actor, traveller: Traveller) -> Traveller:
    holders = {hazard.id: hazard.holder for hazard in courses(actor, "hazard")}
    overlaid = tuple([id for id in traveller.orders.hazards if holders.get(id, HOLDER) != HOLDER])
    if ended := tuple([id for id in traveller.overlaid if id not in holders]):
        actor.then(BearAgain(actor.name, ended))
    return traveller if overlaid == traveller.overlaid else actor.edit(traveller, overlaid=overlaid)


def bear_again(run: Run, task: BearAgain) -> None:
    actor = run.actor(task.name)
    if (traveller := actor.find(Traveller)) and actor.died_at is None:
        ids = traveller.orders.hazards
        _change_hazards(run, actor, tuple([id for id in ids if id not in task.ids]), ids)


def travel(walker: Body, distance: float) -> Body:
    return body.with_count(walker, TRAVELLED, tidy(min(limits.DISTANCE, walker.count(TRAVELLED) + distance)))


def _count(actor: LiveActor, traveller: Traveller, leg: Leg) -> Traveller:
    covered = round(min(leg.most, leg.speed * (actor.now - leg.began)), 6)
    if covered <= leg.counted:
        return traveller
    actor.change(travel, covered - leg.counted)
    return actor.edit(traveller, leg=Leg(leg.began, leg.speed, leg.most, covered))


def obey(run: Run, task: Obey) -> None:
    game, actor = ruleset(run), run.actor(task.name)
    traveller, orders = actor.find(Traveller), task.orders or Orders(0)
    if traveller is None:
        own = _temperature(run, actor) if game.road.weather else None
        traveller = actor.add(Traveller(id=HOLDER, orders=Orders(0), own_temperature=own))
    elif traveller.leg and run.telling:
        traveller = _count(actor, traveller, traveller.leg)
    before = traveller.orders
    traveller = actor.edit(traveller, orders=orders, leg=task.leg, known=_known(game, actor, orders))
    if (orders.walking, orders.gait) != (before.walking, before.gait):
        game.road.follow_march(actor, orders.gait if orders.walking else "")
    if task.camp:
        game.road.make_camp(actor, *task.camp)
    _change_hazards(run, actor, () if task.afresh else before.hazards, orders.hazards)
    if task.afresh or not traveller.is_overruled:
        _change_weather(run, actor, traveller, had_weather=before.has_weather)
    if task.orders is None:
        actor.drop(traveller)


def _temperature(run: Run, actor: LiveActor) -> float:
    temperature: float = actor.sheet[run.game.road.weather]
    return temperature


def _change_weather(run: Run, actor: LiveActor, traveller: Traveller, *, had_weather: bool) -> None:
    if traveller.own_temperature is None:
        return
    present, orders = _temperature(run, actor), traveller.orders
    # If the journey had no weather, a temperature that the GM set becomes the traveller's own.
    own = present if traveller.is_overruled and not had_weather else traveller.own_temperature
    if (wanted := own if orders.temperature is None else orders.temperature) != present:
        sheets.assign(run, actor, {run.game.road.weather: tidy(wanted)})
    actor.edit(actor.every(Traveller)[0], own_temperature=own, is_overruled=False)


def _change_hazards(run: Run, actor: LiveActor, had: tuple[str, ...], ids: tuple[str, ...]) -> None:
    for hazard in courses(actor, "hazard"):
        if hazard.holder == HOLDER and hazard.id not in ids:
            interpreter.end(actor, hazard)
    for id in ids:
        if id not in had and id in run.rules.entries and not actor.find(Course, id):
            applying.start_hazard(actor, run.rules.entries[id], holder=HOLDER)
