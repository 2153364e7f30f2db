"""Several plans for one question, which share its work."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from chevet.core.job import Job, part_of
from chevet.core.refusal import Refusal
from chevet.odds.cache import Cache
from chevet.odds.case import Case
from chevet.odds.figures import Answer
from chevet.odds.prognosis import Prognosis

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
    plans: Sequence[Plan], effort: int = 1, show: Callable[[Answers], None] | None = None
) -> Job[list[Answer | Refusal]]:
    """`show` is given a first estimate of each plan that is slow to answer, and then each better one."""
    cache, refusals = Cache([plan.case for plan in plans]), dict[Prognosis, Refusal]()
    prognoses = [Prognosis(plan.case, cache, effort) for plan in plans]

    def advance(prognosis: Prognosis, exact_work: float, *, to_the_end: bool) -> Job[None]:
        try:
            if not prognosis.is_final and prognosis not in refusals:
                yield from prognosis.try_exact(min(exact_work, effort * WORK - cache.budget.spent))
            while (
                not prognosis.is_final and prognosis not in refusals and (to_the_end or not prognosis.answer)
            ):
                yield from prognosis.sample(effort * WORK - cache.budget.spent)
                if show and not prognosis.is_final:
                    show([refusals.get(one, one.answer) for one in prognoses])
        except Refusal as refusal:
            # A first estimate that is out of reach says nothing of an exact answer.
            if to_the_end or not refusal.code.startswith("odds-"):
                refusals[prognosis] = refusal

    for prognosis in prognoses if show else ():
        yield from (0.0 for _ in advance(prognosis, _QUICK_WORK / len(plans), to_the_end=False))
    for number, prognosis in enumerate(prognoses):
        yield from part_of(advance(prognosis, effort * EXACT_WORK, to_the_end=True), number, len(plans))
    return [found for one in prognoses if (found := refusals.get(one, one.answer))]
