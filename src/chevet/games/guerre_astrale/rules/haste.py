"""The hour for which someone can hurry, in timed moves and on a journey alike."""

from chevet.core.model.state import END, TICK, Character, HasEffects
from chevet.core.notation.clock import HOUR, MINUTE
from chevet.core.seam.actor import Actor
from chevet.games.guerre_astrale.rules.sheet import Haste, March

GAIT = "hate"
LONGEST, BREAK = HOUR, 20 * MINUTE


def counted(character: HasEffects) -> int:
    """The seconds that count toward his hour, but for a journey's stretch that is under way."""
    return sum(e.seconds for e in character.effects if type(e) is Haste or (type(e) is March and e.is_haste))


def seconds_left(character: Character, now: int) -> int:
    running = (character.seconds_left(e, TICK, now) for e in character.effects if type(e) is Haste)
    return next(running, None) or LONGEST - counted(character)


def hurry(actor: Actor) -> None:
    """A journey has him hurry from now. His TICK is the end of the hour."""
    haste = actor.find(Haste) or actor.add(Haste(id="haste", seconds=0))
    if actor.seconds_left(haste, TICK) is None and haste.seconds < LONGEST:
        actor.cancel(haste)
        actor.schedule(haste, TICK, LONGEST - haste.seconds)


def slow_down(actor: Actor) -> None:
    """No journey has him hurry any more."""
    if (haste := actor.find(Haste)) and (left := actor.seconds_left(haste, TICK)) is not None:
        begin_break(actor, LONGEST - left)


def begin_break(actor: Actor, seconds: int) -> None:
    haste = actor.find(Haste) or actor.add(Haste(id="haste", seconds=0))
    actor.cancel(haste)
    actor.schedule(actor.edit(haste, seconds=seconds), END, BREAK)


def cancel_break(actor: Actor) -> None:
    """A timed move counts his haste from now."""
    slow_down(actor)
    if haste := actor.find(Haste):
        actor.cancel(haste)


def fire(actor: Actor, haste: Haste, tags: list[int]) -> None:
    if TICK in tags:
        begin_break(actor, LONGEST)
    else:
        actor.drop(haste)
