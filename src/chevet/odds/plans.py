"""Several plans for one question, which share its work."""

from collections.abc import Sequence

from msgspec import Struct

from chevet.core.job import Job, part_of
from chevet.core.refusal import Refusal
from chevet.odds.case import Case
from chevet.odds.figures import Answer
from chevet.odds.prognosis import Prognosis
from chevet.odds.together.cache import Cache

# The work of a question at effort 1, and what each further plan that was asked for adds to it.
WORK, WORK_A_PLAN = 1_800_000, 1_000_000


class Plan(Struct, frozen=True):
    label: str
    case: Case
    proposed_for: frozenset[str] = frozenset()  # ids, if it is Chevet's idea: it then gets the work left over


def _exact_share(case: Case) -> float:
    """For a party whom nothing ties, plays would seldom fit where the exact method does not."""
    schedules = any(command.nested or case.game.verb_of[type(command)].recur for command in case.commands)
    return 0.8 if len(case.subjects) > 2 and not case.world.table.agenda and not schedules else 0.45


def work_out(plans: Sequence[Plan], effort: float = 1, patience: float = 1) -> Job[list[Answer | Refusal]]:
    """`patience` allows more work, mostly of sampling, for someone who watches it and can cancel."""
    cache, answers = Cache(plans[0].case.game), list[Answer | Refusal]()
    asked = sum(not plan.proposed_for for plan in plans)
    work = effort * (WORK + WORK_A_PLAN * (asked - 1))
    for number, plan in enumerate(plans):
        left = max(0, work - cache.budget.spent)
        if plan.proposed_for:
            exact, sampled = left / 2, left / 2
        else:
            own = max(left / (asked - number), work / asked)
            share = _exact_share(plan.case)
            exact, sampled = own * share * patience**0.5, own * (1 - share) * patience
        job = Prognosis(plan.case, cache).answer(exact, sampled, max(1, int(effort)))
        try:
            answers.append((yield from part_of(job, number, len(plans))))
        except Refusal as refusal:
            answers.append(refusal)
    return answers
