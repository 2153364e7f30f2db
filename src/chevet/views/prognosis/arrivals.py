"""Plans that hold a journey are each followed to their own arrival, and say in what state they get there."""

from msgspec.structs import replace

from chevet.core.model.commands import Later, Set
from chevet.core.notation.clock import YEAR
from chevet.core.play.chance import TableDice
from chevet.core.play.dispatch import handle
from chevet.core.play.run import Run, Task
from chevet.core.refusal import Refusal
from chevet.journeys.progress import progress
from chevet.odds.case import Case
from chevet.odds.figures import Answer
from chevet.wording.words import Words


def until_arrival(case: Case) -> Case | None:
    """The case as far as the end of its journey, if nothing holds them up."""
    world = replace(case.world, table=replace(case.world.table, queue=()), pending=None)
    run = Run(case.game, world, TableDice(automatic=True), map(Task, case.commands))
    try:
        while run.tasks:
            run.step(handle)
    except Refusal:  # the prognosis will say why
        return None
    names = {character.name for character in run.characters.values() if character.id in case.subjects}
    theirs = [one for one in progress(case.game, run.world()) if not names.isdisjoint(one.who)]
    left = max((one.seconds_left or 0 for one in theirs), default=0)
    if not 1 < left <= YEAR:
        return None
    commands = case.commands
    if field := case.game.road.weather:
        # The weather goes on arrival, and may take its toll away with it. One that the GM has set stays.
        who = tuple([name for one in theirs for name in one.who])
        commands += (Later(f"{left - 1}s", (Set(who, {f"{field}+": 0}),)),)
    return replace(case, commands=commands, horizon=run.now + left)


def describe(case: Case, answer: Answer, words: Words) -> str:
    each, parts = answer.each, []
    for field in case.game.burdens:
        worst = max(each, key=lambda one: one.mean[field])
        mean, highest = sum(one.mean[field] for one in each) / len(each), round(worst.mean[field], 1)
        key = "journey.burden" if highest == round(mean, 1) else "journey.burden-worst"
        parts.append(
            words.say(key, field=f"field.{field}", mean=round(mean, 1), worst=highest, who=worst.who)
        )
    lost = sum(one.curves["pv"][0] - one.mean["pv"] for one in each) / len(each)
    if abs(lost := round(lost, 1)) > 0 or not parts:
        parts.append(words.say("journey.pv", change=-lost) if lost else words.say("journey.same-pv"))
    return words.say("journey.state", at=case.horizon, parts=parts)
