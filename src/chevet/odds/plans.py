"""Several plans for one question, which share its work."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from chevet.core.job import Estimate, Job, part_of
from chevet.core.refusal import Refusal
from chevet.odds.budget import as_job
from chevet.odds.cache import Cache
from chevet.odds.case import Case
from chevet.odds.figures import Answer
from chevet.odds.idle_fields import without_idle_fields
from chevet.odds.prognosis import TOO_HEAVY, TOO_LONG, Prognosis

# At effort 1: the work of a whole question, and of each plan's try at an exact answer.
WORK, EXACT_WORK = 90_000_000, 1_000_000
# Before the first estimates, the tries at an exact answer share this much.
_QUICK_WORK = 300_000
Answers = list[Answer | Refusal | None]


class Plan(Struct, frozen=True):
    label: str
    case: Case
    proposed_for: frozenset[str] = frozenset()  # ids, if it is Chevet's idea: it then gets the work left over


def work_out(
    plans: Sequence[Plan], effort: int = 1, view_of: Callable[[Answers], object] | None = None
) -> Job[list[Answer | Refusal]]:
    """With `view_of`, each plan first gets a rough answer, and an `Estimate` is yielded as they improve."""
    cases = without_idle_fields([plan.case for plan in plans])
    cache, refusals = Cache(cases), dict[Prognosis, Refusal]()
    prognoses, work = [Prognosis(case, cache, effort) for case in cases], effort * WORK

    def run(job: Job[None], number: int, *, is_rough: bool) -> Job[bool]:
        """False if the plan is refused."""
        try:
            yield from as_job(job) if is_rough else part_of(job, number, len(plans))
        except Refusal as refusal:
            # A rough answer that is out of reach says nothing of an exact one.
            if not (is_rough and refusal.code in (TOO_LONG, TOO_HEAVY)):
                refusals[prognoses[number]] = refusal
            return False
        return True

    for is_rough in (True, False) if view_of else (False,):
        exact_work = _QUICK_WORK / len(plans) if is_rough else effort * EXACT_WORK
        for number, prognosis in enumerate(prognoses):
            if prognosis.is_final or prognosis in refusals:
                continue
            job = prognosis.try_exact(min(exact_work, work - cache.budget.spent))
            goes_on = yield from run(job, number, is_rough=is_rough)
            while goes_on and not (prognosis.is_final or (is_rough and prognosis.answer)):
                goes_on = yield from run(
                    prognosis.sample(work - cache.budget.spent), number, is_rough=is_rough
                )
                if view_of and goes_on and not all(one.is_final for one in prognoses):
                    estimate = Estimate(0 if is_rough else (number + prognosis.progress) / len(plans))
                    estimate.view = view_of([refusals.get(one, one.answer) for one in prognoses])
                    yield estimate
    return [found for one in prognoses if (found := refusals.get(one, one.answer))]
