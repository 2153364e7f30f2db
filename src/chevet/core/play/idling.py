"""Jumping the timers that can change nothing, and catching up with them when somebody looks."""

from chevet.core.model.body import Body
from chevet.core.model.state import Character
from chevet.core.notation.clock import DAY
from chevet.core.play.live import LiveActor
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules


def waking_time(game: Game, character: Character, rules: Rules) -> int | None:
    """When the clock must next play him, if nothing else touches him before."""
    if character.died_at is None and character.timers and not game.is_at_ease(character, rules):
        return _first_busy(game, character, rules)
    return None


def _first_busy(game: Game, character: Character, rules: Rules) -> int | None:
    for timer in character.timers:
        if not game.idle_period(character, character.body, timer, rules):
            return timer.due
    return None


def catch_up(game: Game, actor: LiveActor) -> None:
    """Give him the timers that he would have if none had been jumped."""
    now, is_at_ease = actor.now, game.is_at_ease(actor.was, actor.rules)
    waking = None if is_at_ease else _first_busy(game, actor.was, actor.rules)
    # If he has yet to be played at this instant, even the idle timers of the instant keep their place.
    moment = now if waking is not None and waking <= now else now + 1
    if is_at_ease and (days := (now - actor.timers[0].due) // DAY * DAY):
        actor.timers = tuple([timer.at(timer.due + days) for timer in actor.timers])
    while actor.timers and actor.timers[0].due < moment:
        first, *others = actor.timers
        body = actor.ask(_itself)
        if period := game.idle_period(actor, body, first, actor.rules):
            busy = next((t.due for t in others if not game.idle_period(actor, body, t, actor.rules)), moment)
            due = first.due + max(1, -((first.due - min(busy, moment)) // period)) * period
            actor.timers = tuple(sorted([first.at(due), *others]))
        else:
            actor.now = first.due
            game.fire(actor)
    actor.now = now


def _itself(body: Body) -> Body:
    return body
