"""Telling the GM, once a skip, which heroes had no Repos Long and why."""

from collections.abc import Iterable

from chevet.core.model.commands import Command
from chevet.core.model.state import Character, find
from chevet.core.notation.clock import DAWN, next_at
from chevet.core.play.run import Run
from chevet.games.guerre_astrale.rules import happened
from chevet.games.guerre_astrale.rules.rest import LEAST_REST, is_long
from chevet.games.guerre_astrale.rules.sheet import Rest, Routine, Waiting


class ReviewNights(Command, frozen=True, tag="review-nights"):
    began: int
    resting: tuple[str, ...]  # those who were in a Repos Long then


def plan_review(now: int, characters: Iterable[Character]) -> ReviewNights:
    return ReviewNights(
        now, tuple(c.name for c in characters if any(type(e) is Rest and e.long for e in c.effects))
    )


def review(run: Run, task: ReviewNights) -> None:
    lay_down = [c.name for c in run.characters.values() if (find(c, Waiting) or Waiting()).rested]
    for name in lay_down:
        run.actor(name).note(Waiting, rested=False)
    if next_at(DAWN, task.began) > run.now:
        return
    rested = {*task.resting, *lay_down}
    sleepless: dict[str, list[str]] = {}
    for character in run.characters.values():
        sleep, why = character.sheet["sleep"], ""
        if any(type(effect) is Routine and effect.spoilt for effect in character.effects):
            actor, why = run.actor(character.name), "marched"
            actor.edit(actor.every(Routine)[0], spoilt=False)
        elif not is_long(sleep, 0) and run.now - task.began >= LEAST_REST:
            why = "short" if sleep else "none"
        if why and not (character.npc or character.dead or character.name in rested):
            sleepless.setdefault(why, []).append(character.name)
    for why, names in sleepless.items():
        run.say(happened.NoLongRest(names=names, why=why), "ruling:rest")
