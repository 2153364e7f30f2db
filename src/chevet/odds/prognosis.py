"""One prognosis: exact within the work budget, sampled past it, and its figures."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

import numpy as np

from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, YEAR
from chevet.core.refusal import Refusal
from chevet.odds.branching import Budget, EveryBranch, OverBudget
from chevet.odds.flow import flow
from chevet.odds.graph import Graph
from chevet.odds.sampling import PlainActor, sample
from chevet.odds.tally import CLEAR, DOWN, FIT, PV, Case, Record, Start
from chevet.odds.tracing import ClockWasRead
from chevet.odds.worlds import Verdicts, play_commands, subject

# The work of one answer at effort 1, and the share of it that the exact method may use.
BUDGET = 1_400_000
EXACT_SHARE = 0.7
MOST_POINTS = 60
_STEPS = (
    TURN,
    MINUTE,
    5 * MINUTE,
    20 * MINUTE,
    HOUR,
    3 * HOUR,
    6 * HOUR,
    DAY,
    7 * DAY,
    30 * DAY,
    YEAR,
    2 * YEAR,
)
_Z95 = 1.96


def solve_exactly(case: Case, budget: Budget) -> Record:
    record, brancher, verdicts = Record(), EveryBranch(budget), Verdicts()
    starts = play_commands(case, brancher, record, verdicts)
    verdicts.check()
    if case.act:
        starts = _take_first_offers(case, brancher, record, starts)
    if starts:
        try:
            graph = Graph(case, brancher, starts, keeps_hour=False)
        except ClockWasRead:
            graph = Graph(case, EveryBranch(budget), starts, keeps_hour=True)
        flow(graph, record, budget)
    return record


def _take_first_offers(case: Case, brancher: EveryBranch, record: Record, starts: list[Start]) -> list[Start]:
    rules, after = case.game.rules(case.world.table), []
    for now, weight, character in starts:
        while True:
            brancher.budget.spend(50)
            actor = PlainActor(character, now, rules, brancher)
            case.take_offers(actor)
            share = weight * brancher.weight
            record.change(now, share, case.tally(character, character.body), case.tally(actor, actor.body))
            after.append((now, share, actor.character()))
            if not brancher.again():
                break
    return after


def prognose(case: Case, work: float = BUDGET, exact_share: float = EXACT_SHARE) -> dict[str, Any]:
    return prognose_all([case], work, exact_share=exact_share)[0]


def prognose_all(
    cases: Sequence[Case],
    work: float,
    on_spend: Callable[[float], None] | None = None,
    exact_share: float = EXACT_SHARE,
) -> dict[int, dict[str, Any]]:
    """The answers, by position. What an easy case leaves of the work goes to the next, then to sampling."""
    answers: dict[int, dict[str, Any]] = {}
    left, hard = work * exact_share, []
    for number, case in enumerate(cases):
        # Twice its share, because a case that fails has spent it for nothing, and most need far less.
        allowed = min(left, 2 * left / (len(cases) - number))
        budget = Budget(allowed, on_spend)
        try:
            with _refusal_allowed(case):
                answers[number] = figures(case, solve_exactly(case, budget))
        except OverBudget:
            hard.append(number)
        left -= allowed - budget.left
    for number in hard:
        budget = Budget((work * (1 - exact_share) + left) / len(hard), on_spend)
        with _refusal_allowed(cases[number]):
            answers[number] = figures(cases[number], *sample(cases[number], budget))
    return dict(sorted(answers.items()))


def _refusal_allowed(case: Case) -> AbstractContextManager[None]:
    return suppress(Refusal) if case.optional else nullcontext()


def figures(case: Case, record: Record, plays: int | None = None) -> dict[str, Any]:
    total, start = plays or 1, case.world.now
    names = ["pv", *case.game.burdens(subject(case, case.world).body)]
    times = np.array(record.times) - start
    order = np.argsort(times, kind="stable")
    times, running = (
        times[order],
        np.cumsum(np.array(record.changes, dtype=np.float64)[order], axis=0) / total,
    )
    # Keep the last row of each moment, and take off the rounding noise of the differences.
    is_last = np.append(times[1:] != times[:-1], True)
    times, running = times[is_last], np.abs(running[is_last].round(12))
    duration = case.horizon - start
    step = next(step for step in _STEPS if duration <= step * MOST_POINTS)
    points = [*range(0, duration, step), duration]
    curves = running[np.searchsorted(times, points, "right") - 1].T.tolist()
    spreads: list[dict[int, float]] = [defaultdict(float) for _ in names]
    for tally, weight in record.finals.items():
        for spread, value in zip(spreads, tally[PV:], strict=True):
            spread[int(value)] += weight / total
    best_fit = np.maximum.accumulate(running[:, FIT])
    fit_at = [
        int(times[i]) if i < len(times) else None
        for i in np.searchsorted(best_fit, (0.5 - 1e-10, 0.9 - 1e-10)).tolist()
    ]
    result = {
        "exact": plays is None,
        "duration": duration,
        "down": curves[DOWN][-1],
        "clear": curves[CLEAR][-1],
        "fit": curves[FIT][-1],
        "mean": {name: curve[-1] for name, curve in zip(names, curves[PV:], strict=True)},
        "curves": {"time": points, **dict(zip(["down", "clear", "fit", *names], curves, strict=True))},
        "distribution": {
            name: [list(pair) for pair in sorted(spread.items())]
            for name, spread in zip(names, spreads, strict=True)
        },
        "full_health": {"median": fit_at[0], "p90": fit_at[1]},
    }
    if plays:
        result["samples"] = plays
        result["interval"] = {
            name: wilson(curves[index][-1], plays)
            for name, index in (("down", DOWN), ("clear", CLEAR), ("fit", FIT))
        }
    return result


def wilson(share: float, plays: int) -> list[float]:
    """The 95% Wilson score interval, which stays honest when the share is 0 or 1."""
    pull = _Z95**2 / plays
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4) / (1 + pull)
    return [max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))]
