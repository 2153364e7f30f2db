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
        for timer in character.timers:
            if not game.idle_period(character, character.body, timer, rules):
                return timer.due
    return None


def catch_up(game: Game, actor: LiveActor) -> None:
    """Give him the timers that he would have if none had been jumped."""
    now, is_at_ease = actor.now, game.is_at_ease(actor.was, actor.rules)
    if is_at_ease and (days := (now - actor.timers[0].due) // DAY * DAY):
        actor.timers = tuple([timer.at(timer.due + days) for timer in actor.timers])
    periods, busy = _idle_until(game, actor, now + 1)
    # If he has yet to be played at this instant, even the idle timers of the instant keep their place.
    moment = now if busy <= now and not is_at_ease else now + 1
    while True:
        until = min(busy, moment)
        jumped = [
            timer.at(timer.due + max(1, -((timer.due - until) // period)) * period)
            for timer, period in zip(actor.timers, periods, strict=False)
            if timer.due < moment
        ]
        actor.timers = tuple(sorted([*jumped, *actor.timers[len(jumped) :]]))
        if busy >= moment:
            break
        if not jumped:
            actor.now = busy
            game.fire(actor)
        periods, busy = _idle_until(game, actor, moment)
    actor.now = now


def _idle_until(game: Game, actor: LiveActor, moment: int) -> tuple[list[int], int]:
    """The periods of his first timers, as long as they are idle and before `moment`; and when that ends."""
    periods, body = list[int](), actor.ask(_itself)
    for timer in actor.timers:
        if timer.due >= moment or not (period := game.idle_period(actor, body, timer, actor.rules)):
            return periods, min(timer.due, moment)
        periods.append(period)
    return periods, moment


def _itself(body: Body) -> Body:
    return body
