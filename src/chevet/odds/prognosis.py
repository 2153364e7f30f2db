"""Answering a case: exactly if the work allows, else from a thousand plays or more, else not at all."""

from chevet.core import limits
from chevet.core.job import Job
from chevet.core.notation.clock import DAY, HOUR, MINUTE, YEAR
from chevet.core.refusal import Refusal
from chevet.odds.budget import OverBudget
from chevet.odds.case import Case, Record
from chevet.odds.figures import Answer, read
from chevet.odds.shares import EXACT, Plays, Shares
from chevet.odds.together.cache import Cache
from chevet.odds.together.future import Future
from chevet.odds.together.steps import TooManyTied
from chevet.odds.together.trial import Needed

# The codes of its refusals: with a duration that would fit, and without.
TOO_LONG, TOO_HEAVY = "odds-too-long", "odds-too-heavy"
TOO_MANY_TIED = "odds-too-many-tied"
PLAYS_A_ROUND = 1_000
_EXACT_PART_OF_BAR = 0.3


class Prognosis:
    def __init__(self, case: Case, cache: Cache) -> None:
        self._case, self._cache = case, cache
        self._followed = set(case.subjects)
        self._reached = 0  # the most seconds that any attempt covered

    def answer(self, exact_work: float, sampled_work: float, rounds: int = 1) -> Job[Answer]:
        """Rounds after the first are played only while they are sure to fit."""
        budget = self._cache.budget
        try:
            budget.allow(exact_work)
            return read(self._case, (yield from self._attempt(EXACT, 0, _EXACT_PART_OF_BAR)))
        except OverBudget:
            budget.allow(sampled_work := sampled_work + budget.left)
        record, began, part = Record(self._case), budget.spent, (1 - _EXACT_PART_OF_BAR) / rounds
        try:
            for number in range(rounds):
                plays = Plays(PLAYS_A_ROUND, number)
                played = yield from self._attempt(plays, _EXACT_PART_OF_BAR + number * part, part)
                record.absorb(played, PLAYS_A_ROUND)
                if (budget.spent - began) * (number + 2) / (number + 1) > sampled_work:
                    break
        except TooManyTied:
            raise Refusal(TOO_MANY_TIED, limit=limits.TIED) from None
        except OverBudget:
            if not record.plays:
                raise self._too_long() from None
        return read(self._case, record)

    def _attempt(self, shares: Shares, bar: float, part: float) -> Job[Record]:
        start, duration = self._case.world.now, max(1, self._case.horizon - self._case.world.now)
        while True:
            future = Future(self._case, shares, self._cache, self._followed)
            try:
                for _ in future.unfold():
                    # It ends at the horizon, or when work runs out.
                    yield bar + part * max((future.now - start) / duration, self._cache.budget.used())
                return future.record
            except Needed:
                continue
            except RecursionError:  # an instant with a thousand operations in a row
                raise OverBudget from None
            finally:
                self._reached = max(self._reached, future.now - start)

    def _too_long(self) -> Refusal:
        # Somewhat short of what was reached, since a shorter question has more points on its curves.
        seconds = min(self._reached, self._case.horizon - self._case.world.now) * 4 // 5
        unit = next((unit for unit in (YEAR, DAY, HOUR, MINUTE) if seconds >= unit), None)
        return Refusal(TOO_LONG, seconds=seconds // unit * unit) if unit else Refusal(TOO_HEAVY)
