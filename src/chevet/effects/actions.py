"""The choices that an affliction offers, such as fighting the plague or amputating."""

from collections.abc import Iterator, Mapping
from typing import Any

from chevet.core.model import body
from chevet.core.play.actor import Actor, seconds_left
from chevet.core.refusal import Refusal
from chevet.effects.course import Course, ToxinRules, applies
from chevet.effects.definition import Affliction, Save, Trigger, as_text, walk


def actions_of(affliction: Affliction, rules: Mapping[str, str]) -> Iterator[tuple[int, Trigger]]:
    for tag, trigger in enumerate(affliction.current.triggers):
        if trigger.when == "action" and applies(trigger, rules):
            yield tag, trigger


def obstacle(host: ToxinRules, bearer: Any, now: int, affliction: Affliction, tag: int) -> Refusal | None:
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


def take(host: ToxinRules, actor: Actor[Any], affliction: Affliction, tag: int) -> None:
    trigger = affliction.current.triggers[tag]
    with Course(host, actor, affliction) as course:
        course.say("action-taken", action=as_text(trigger.label or ""))
        host.pay(actor, trigger.cost)
        course.run(trigger.steps)
        if not course.moved:
            course.arm(tag, trigger, first=True)


def take_all_offered(host: ToxinRules, actor: Actor[Any]) -> None:
    """What a prognosis with `act` assumes. A free save with no delay is the GM's to grant, so it is left."""
    for affliction in actor.every(Affliction):
        for tag, trigger in actions_of(affliction, actor.rules):
            at_will = (
                not trigger.delay and not trigger.cost and any(type(s) is Save for s in walk(trigger.steps))
            )
            if (
                not at_will
                and not obstacle(host, actor, actor.now, affliction, tag)
                and not actor.ask(body.is_down)
            ):
                take(host, actor, affliction, tag)
                break
