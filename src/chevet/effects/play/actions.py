"""The choices that a course offers, such as fighting the plague or amputating."""

from collections.abc import Callable
from typing import Any, TypeVar

from chevet.core.model import body
from chevet.core.model.body import Body
from chevet.core.model.state import EXPIRY, Character
from chevet.core.notation.clock import DAY
from chevet.core.notation.dice import Pool, chance_between
from chevet.core.notation.text import Label
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor, Face
from chevet.core.seam.card import Offer
from chevet.core.seam.rules import Rules
from chevet.effects.model import happened
from chevet.effects.model.commands import Action
from chevet.effects.model.course import Course, courses
from chevet.effects.model.definition import Save, Trigger, as_text, walk
from chevet.effects.play import steps
from chevet.effects.play.interpreter import Interpreter
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import game_of

T = TypeVar("T")


def require_able(character: Character) -> None:
    """Someone down or helpless does nothing of his own accord."""
    if character.down:
        raise Refusal("is-down", who=character.name)
    if condition := standing(character).helpless:
        raise Refusal("is-helpless", who=character.name, cause=condition)


def is_on_request(trigger: Trigger) -> bool:
    """A free save with no delay of its own. It is the GM's to grant, once a day."""
    return not trigger.delay and not trigger.cost and any(type(step) is Save for step in walk(trigger.steps))


def obstacle(
    who: Character | Actor, rules: Rules, course: Course, tag: int, wait: int | None
) -> Refusal | None:
    """Why he cannot take this action now. `wait` is the time left until it is offered again."""
    trigger, about = course.current.triggers[tag], {"who": who.name, "cause": course.label}
    if course.zone in trigger.unless_zone:
        return Refusal("action-zone", zone=course.zone, **about)
    if wait is not None:
        return Refusal("action-too-soon", seconds=wait, **about)
    if not game_of(rules).can_pay(who, trigger.cost):
        return Refusal("cannot-pay", cost=trigger.cost, **about)
    return None


def take(actor: Actor, course: Course, tag: int) -> None:
    trigger, game = course.current.triggers[tag], game_of(actor)
    with Interpreter(actor, course) as play:
        play.say(happened.ActionTaken(cause=course.label, action=as_text(trigger.label or "")))
        if trigger.cost:
            game.adjust(actor, game.pays_with, -trigger.cost, "", course.rule)
        play.run_trigger(tag, trigger)
        if not play.moved and is_on_request(trigger):
            actor.schedule(course, tag, DAY, EXPIRY)
        elif not play.moved:
            play.arm(tag, trigger, first=True)


def take_all_offered(actor: Actor) -> None:
    """Take every action and every remedy that he can, as a prognosis with `act` assumes."""
    for course in courses(actor):
        for tag, trigger in course.triggers("action", actor.rules):
            if (
                course in actor.effects
                and not is_on_request(trigger)
                and not obstacle(actor, actor.rules, course, tag, actor.seconds_left(course, tag))
                and not standing(actor).helpless
                and not actor.ask(body.is_down)
            ):
                take(actor, course, tag)
                break
    game_of(actor).take_held(actor)
    game_of(actor).settle(actor)


def offers(character: Character, rules: Rules) -> list[Offer]:
    if character.down or standing(character).helpless:
        return []
    return [
        Offer(
            "offer.paid" if trigger.cost else "offer.free",
            Action((character.name,), course.id),
            {"action": as_text(trigger.label or ""), "cost": trigger.cost},
            _chance(character, rules, course, tag),
            course.secret,
        )
        for course in courses(character)
        for tag, trigger in course.triggers("action", rules)
        if not obstacle(character, rules, course, tag, character.seconds_left(course, tag, 0))
    ]


def _chance(character: Character, rules: Rules, course: Course, tag: int) -> float | None:
    """That of the save with which the action begins, if it does."""
    step = course.current.triggers[tag].steps[0]
    if not isinstance(step, Save):
        return None
    actor = _Weighing(character, rules)
    try:
        check = steps.check_of(actor, course, step, course.ticks[tag] if course.ticks else 0)
    except Refusal:
        return None
    is_won = steps.make(actor, check)["success"]
    return None if actor.has_other_dice else float(is_won) if actor.chance is None else actor.chance


class _Weighing(Actor):
    """Goes through a check without rolling it, and notes its chance."""

    def __init__(self, character: Character, rules: Rules) -> None:
        self.name, self.sheet, self.effects = character.name, character.sheet, character.effects
        self.rules, self._body = rules, character.body
        self.chance: float | None = None
        self.has_other_dice = False

    def check(
        self, dice: Pool, need: tuple[int, int], what: str, cause: Label = "", need_hidden: bool = False
    ) -> tuple[Face, bool]:
        self.chance = chance_between(dice, *need)
        return None, True

    def roll(self, dice: Pool, what: str, cause: Label = "", *, own: bool = False) -> int:
        self.has_other_dice = True
        return dice[0]

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        return question(self._body, *args)

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        self._body = operation(self._body, *args)
