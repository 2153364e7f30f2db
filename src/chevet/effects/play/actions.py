"""The choices that an affliction offers, such as fighting the plague or amputating."""

from collections.abc import Iterator, Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.model.state import EXPIRY, Character
from chevet.core.notation.clock import DAY
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor, seconds_left
from chevet.effects.model import happened
from chevet.effects.model.definition import Affliction, Save, Trigger, as_text, walk
from chevet.effects.play.course import Course, applies
from chevet.effects.play.host import EffectRules


def actions_of(affliction: Affliction, rules: Mapping[str, str]) -> Iterator[tuple[int, Trigger]]:
    for tag, trigger in enumerate(affliction.current.triggers):
        if trigger.when == "action" and applies(trigger, rules):
            yield tag, trigger


def require_able(host: EffectRules, character: Character[Any, Any]) -> None:
    """Someone down or helpless does nothing of his own accord."""
    if character.down:
        raise Refusal("is-down", who=character.name)
    if condition := host.conditions.standing(character).helpless:
        raise Refusal("is-helpless", who=character.name, cause=condition)


def is_on_request(trigger: Trigger) -> bool:
    """A free save with no delay of its own. It is the GM's to grant, once a day."""
    return not trigger.delay and not trigger.cost and any(type(step) is Save for step in walk(trigger.steps))


def obstacle(host: EffectRules, bearer: Any, now: int, affliction: Affliction, tag: int) -> Refusal | None:
    """Why a `Character` or an `Actor` cannot take this action now."""
    trigger = affliction.current.triggers[tag]
    about = {"who": bearer.name, "cause": affliction.entry.value.label}
    if affliction.zone in trigger.unless_zone:
        return Refusal("action-zone", zone=affliction.zone, **about)
    if (wait := seconds_left(bearer, now, affliction, tag)) is not None:
        return Refusal("action-too-soon", seconds=wait, **about)
    if not host.can_pay(bearer, trigger.cost):
        return Refusal("cannot-pay", cost=trigger.cost, **about)
    return None


def take(host: EffectRules, actor: Actor[Any], affliction: Affliction, tag: int) -> None:
    trigger = affliction.current.triggers[tag]
    with Course(host, actor, affliction) as course:
        course.say(happened.ActionTaken(cause=course.affliction.label, action=as_text(trigger.label or "")))
        host.pay(actor, trigger.cost)
        course.run(trigger.steps)
        if not course.moved and is_on_request(trigger):
            actor.schedule(course.affliction, tag, DAY, EXPIRY)
        elif not course.moved:
            course.arm(tag, trigger, first=True)


def take_all_offered(host: EffectRules, actor: Actor[Any]) -> None:
    """What a prognosis with `act` assumes."""
    for affliction in actor.every(Affliction):
        for tag, trigger in actions_of(affliction, actor.rules):
            if (
                not is_on_request(trigger)
                and not obstacle(host, actor, actor.now, affliction, tag)
                and not host.conditions.standing(actor).helpless
                and not actor.ask(body.is_down)
            ):
                take(host, actor, affliction, tag)
                break
