"""The fallback when there are too many states: play the case many times with seeded dice."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from chevet.core.model.body import Body
from chevet.core.model.state import AnyCharacter
from chevet.core.notation import clock
from chevet.core.refusal import Refusal
from chevet.odds.branching import Brancher, BranchingActor, Budget, OverBudget, RandomBranch
from chevet.odds.tally import Case, Record
from chevet.odds.worlds import Verdicts, play_commands

T = TypeVar("T")
SEED = 1
_STEP_COST, _SAMPLE_COST = 13, 30


class PlainActor(BranchingActor):
    def __init__(
        self, character: AnyCharacter, now: int, rules: Mapping[str, str], brancher: Brancher
    ) -> None:
        self.was, self.now, self.rules, self.brancher = character, now, rules, brancher
        self.name, self.sheet, self.body = character.name, character.sheet, character.body
        self.effects, self.timers = character.effects, character.timers

    def change(self, operation: Callable[..., Body], *args: Any) -> None:
        self.body = operation(self.body, *args)

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        return question(self.body, *args)

    def time_of_day(self) -> int:
        return clock.time_of_day(self.now)

    def character(self) -> AnyCharacter:
        return replace(self.was, sheet=self.sheet, body=self.body, effects=self.effects, timers=self.timers)


def sample(case: Case, budget: Budget) -> tuple[Record, int]:
    """A record whose weights count plays, and their number."""
    record, plays, brancher = Record(), 0, RandomBranch(budget, SEED)
    rules, verdicts = case.game.rules(case.world.table), Verdicts()
    with suppress(OverBudget):
        while True:
            record.absorb(_play_once(case, brancher, rules, verdicts))
            plays += 1
    verdicts.check()
    if not plays:
        raise Refusal("odds-too-long")
    return record, plays


def _play_once(case: Case, brancher: Brancher, rules: Mapping[str, str], verdicts: Verdicts) -> Record:
    record = Record()
    brancher.budget.spend(_SAMPLE_COST + len(case.world.characters))
    for now, _, character in play_commands(case, brancher, record, verdicts):
        actor = PlainActor(character, now, rules, brancher)
        tally = case.tally(actor, actor.body)
        while True:
            steps = case.play_instant(actor)
            brancher.budget.spend(steps * (_STEP_COST + len(actor.effects) + len(actor.body.wounds) / 2) + 6)
            before, tally = tally, case.tally(actor, actor.body)
            record.change(actor.now, 1, before, tally)
            if actor.body.pv <= 0 or not actor.timers or actor.timers[0][0] > case.horizon:
                break
            if case.game.is_at_ease(actor.character(), rules):
                break
            actor.now = actor.timers[0][0]
        record.finals[tally] += 1
    return record
