"""Answering a case: exactly if the work allows, else from a thousand plays or more, else not at all."""

from typing import TYPE_CHECKING

from chevet.core import limits
from chevet.core.job import Job
from chevet.core.notation.clock import DAY, HOUR, MINUTE, YEAR
from chevet.core.refusal import Refusal
from chevet.odds.budget import OverBudget, Tied, as_job
from chevet.odds.cache import Cache
from chevet.odds.case import FIRST_PLAYS, PLAYS, Case
from chevet.odds.figures import Answer, read
from chevet.odds.together.independent import Independent
from chevet.odds.together.trial import Inexpressible

if TYPE_CHECKING:
    from chevet.odds.arrays.sampling import Sampler

# The codes of its refusals: with a duration that would fit, and without.
TOO_LONG, TOO_HEAVY = "odds-too-long", "odds-too-heavy"
# Of the work for an exact answer, the share that characters who are tied may take: they seldom have one.
_TIED_SHARE = 0.3
_EXACT_PROGRESS = 0.025


class Prognosis:
    def __init__(self, case: Case, cache: Cache, effort: int = 1) -> None:
        self._case, self._cache, self._effort = case, cache, effort
        self._sampler: Sampler | None = None
        self._refusal: Refusal | None = None
        self.answer: Answer | None = None  # the best so far
        self.is_final, self.progress = False, 0.0

    def _new_sampler(self) -> "Sampler":
        # NumPy takes longer to import than most questions take to answer.
        from chevet.odds.arrays.sampling import Sampler

        return Sampler(self._case, self._cache)

    def try_exact(self, work: float) -> Job[None]:
        case, budget, began = self._case, self._cache.budget, self._cache.budget.spent

        def progress() -> float:
            return _EXACT_PROGRESS * min(1, (budget.spent - began) / max(1, work))

        try:
            budget.allow(work)
            try:
                record = yield from as_job(Independent(case, self._cache).run(), progress)
            except Tied:
                budget.allow(work * _TIED_SHARE)
                record = yield from as_job(self._new_sampler().exact(), progress)
        except (OverBudget, Inexpressible, RecursionError):  # the last, for a thousand operations in one step
            return
        self.answer, self.is_final = (yield from as_job(read(case, record), lambda: 1)), True

    def sample(self, work: float) -> Job[None]:
        """One more batch of plays. Its progress is that of them all."""
        case, wanted, budget = self._case, PLAYS * self._effort, self._cache.budget
        fits = self._effort * min(
            limits.SAMPLED_YEARS * YEAR, limits.SAMPLED_DAYS * DAY // len(case.subjects)
        )
        if self._refusal or case.seconds > fits:
            raise self._refusal or _too_long(fits)
        sampler = self._sampler = self._sampler or self._new_sampler()
        budget.allow(work)
        try:
            yield from sampler.batch(wanted)
        except OverBudget:
            if sampler.plays < PLAYS:
                # Somewhat short of what the work paid for, since a shorter question has more points.
                paid = min(1, work / max(1, work - budget.left) * FIRST_PLAYS / PLAYS)
                seconds = sampler.plays * case.seconds / PLAYS or paid * min(case.seconds, sampler.reached)
                self._refusal = _too_long(int(0.8 * seconds))
                raise self._refusal from None
            wanted = sampler.plays
        self.progress = sampler.plays / wanted
        self.answer = yield from as_job(read(case, sampler.record()), lambda: self.progress)
        if sampler.plays >= wanted:
            self.is_final, self._sampler = True, None  # its states are much of the memory in use


def _too_long(seconds: int) -> Refusal:
    unit = next((unit for unit in (YEAR, DAY, HOUR, MINUTE) if seconds >= unit), None)
    return Refusal(TOO_LONG, seconds=seconds // unit * unit) if unit else Refusal(TOO_HEAVY)
