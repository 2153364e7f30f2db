"""Jumping the timers that can change nothing, and catching up with them when somebody looks."""

from collections.abc import Mapping
from typing import Any

from chevet.core.model.body import Body
from chevet.core.model.state import AnyCharacter
from chevet.core.notation.clock import DAY
from chevet.core.play.live import LiveActor
from chevet.core.seam.game import Game


def waking_time(game: Game[Any], character: AnyCharacter, rules: Mapping[str, str]) -> int | None:
    """When the clock must next play him, if nothing else touches him before."""
    if character.died_at is None and character.timers and not game.is_at_ease(character, rules):
        return _first_busy(game, character, rules)
    return None


def _first_busy(game: Game[Any], character: AnyCharacter, rules: Mapping[str, str]) -> int | None:
    for timer in character.timers:
        if not game.idle_period(character, character.body, timer, rules):
            return timer[0]
    return None


def catch_up(game: Game[Any], actor: LiveActor[Any]) -> None:
    """Give him the timers that he would have if none had been jumped."""
    now, is_at_ease = actor.now, game.is_at_ease(actor.was, actor.rules)
    waking = None if is_at_ease else _first_busy(game, actor.was, actor.rules)
    # If he has yet to be played at this instant, even the idle timers of the instant keep their place.
    moment = now if waking is not None and waking <= now else now + 1
    if is_at_ease and (days := (now - actor.timers[0][0]) // DAY * DAY):
        actor.timers = tuple(
            [(due + days, stage, slot, tag, pace) for due, stage, slot, tag, pace in actor.timers]
        )
    while actor.timers and actor.timers[0][0] < moment:
        (due, stage, slot, tag, pace), *others = actor.timers
        body = actor.ask(_itself)
        if period := game.idle_period(actor, body, actor.timers[0], actor.rules):
            busy = next((t[0] for t in others if not game.idle_period(actor, body, t, actor.rules)), moment)
            due += max(1, -((due - min(busy, moment)) // period)) * period
            actor.timers = tuple(sorted([(due, stage, slot, tag, pace), *others]))
        else:
            actor.now = due
            game.fire(actor)
    actor.now = now


def _itself(body: Body) -> Body:
    return body
