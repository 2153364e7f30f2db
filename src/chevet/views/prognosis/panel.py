"""Plans side by side, as the screen draws them."""

from bisect import bisect_right
from collections.abc import Container, Sequence

from msgspec import Struct

from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, YEAR
from chevet.odds.figures import Answer, Band, Figures, wilson
from chevet.odds.plans import Plan
from chevet.views.prognosis.arrivals import describe
from chevet.views.prognosis.asking import assumptions
from chevet.views.prognosis.columns import (
    OF_A_GROUP,
    Curves,
    columns_for,
    counts_for,
    mean_text,
    telling_point,
)
from chevet.views.prognosis.headlines import plan_headline, recovery, unused_remedies
from chevet.wording.words import Words

_TICK_STEPS = (TURN, 30, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY)
_TICK_STEPS_LONG = (5 * DAY, 10 * DAY, 20 * DAY, 30 * DAY, 90 * DAY, YEAR, 5 * YEAR, 25 * YEAR)
_MOST_TICKS = 4


class Moment(Struct):
    at: int  # seconds from now
    label: str


class Axis(Struct):
    ticks: list[Moment]
    points: list[Moment]  # one for each chance of a curve


class Estimate(Struct):
    """`margin` is its 95% interval, if it is sampled."""

    chance: float
    margin: list[float] | None


class Curve(Struct):
    id: str
    label: str
    chances: list[float]


class CountCurve(Struct):
    """How many of a crowd, at each point: the mean, and the band that holds nine times in ten."""

    id: str
    label: str
    mean: list[float]
    low: list[int]
    high: list[int]
    title: str  # of `figure` and `band`, which are those of the horizon or, for the sick, of their worst
    figure: str
    band: str


class FinalValues(Struct):
    """Each value that a figure may have at the horizon, with its chance."""

    id: str
    label: str
    mean: float
    chances: list[tuple[int, float]]


class MemberOdds(Struct):
    who: str
    estimates: list[Estimate]


class PlanOdds(Struct):
    label: str
    headline: str
    recovery: str
    exact: bool
    estimates: list[Estimate]  # one for each column
    curves: list[Curve]
    finals: list[FinalValues]  # for a single character
    members: list[MemberOdds]  # for a group
    counts: list[CountCurve]  # for a crowd
    assumptions: list[str]
    arrival: str  # if the plan is followed to the end of a journey: when that is, and in what state


class Comparison(Struct):
    axis: Axis
    columns: list[str]
    member_columns: list[str]
    plans: list[PlanOdds]


def compare(
    answered: Sequence[tuple[Plan, Answer]], words: Words, arrivals: Container[int] = ()
) -> Comparison:
    """A plan whose horizon is among `arrivals` ends with a journey. Its curves then stay as it left them."""
    times = max((answer.each[0].curves["time"] for _, answer in answered), key=lambda times: times[-1])
    first, everyone = answered[0][1], [one.curves for _, answer in answered for one in answer.each]
    columns = columns_for(everyone, is_group=first.group is not None)
    crowds = [answer.group.counts for _, answer in answered if answer.group and answer.group.counts]
    counted = (
        counts_for([{name: band.mean for name, band in one.items()} for one in crowds]) if crowds else []
    )
    return Comparison(
        _axis(times, words),
        [words.say(f"odds.{'group-' if first.group else ''}column.{column}") for column in columns],
        [words.say(f"odds.column.{column}") for column in columns],
        [
            _plan(plan, answer, columns, counted, times, plan.case.horizon in arrivals, words)
            for plan, answer in answered
        ],
    )


def _axis(times: list[int], words: Words) -> Axis:
    step = next(
        step for step in _TICK_STEPS + _TICK_STEPS_LONG if times[-1] <= step * _MOST_TICKS + step // 2
    )
    return Axis(
        [Moment(at, words.duration(at) if at else "0") for at in range(0, times[-1] + 1, step)],
        [Moment(at, words.duration(at) if at else words.say("odds.now")) for at in times],
    )


def _chances(answer: Answer) -> Curves:
    if answer.group:
        return {column: answer.group.curves[name] for column, name in OF_A_GROUP.items()}
    return answer.each[0].curves


def _estimates(answer: Answer, columns: list[str]) -> list[Estimate]:
    samples, curves = answer.each[0].samples, _chances(answer)
    return [Estimate(curves[c][-1], wilson(curves[c][-1], samples) if samples else None) for c in columns]


def _plan(
    plan: Plan,
    answer: Answer,
    columns: list[str],
    counted: list[str],
    times: list[int],
    arrives: bool,
    words: Words,
) -> PlanOdds:
    first, curves, kind = answer.each[0], _chances(answer), "group-" if answer.group else ""
    legend = ["odds.assume.out"] * ("ever_out" in columns) + ["odds.assume.fit"]
    bands = (answer.group and answer.group.counts) or {}
    members = [MemberOdds(one.who, _estimates(Answer([one], None), columns)) for one in answer.each]
    places = [bisect_right(first.curves["time"], at) - 1 for at in times]
    return PlanOdds(
        plan.label,
        plan_headline(answer, words) + unused_remedies(plan.case, {one.who for one in answer.each}, words),
        recovery(answer, words),
        first.exact,
        _estimates(answer, columns),
        [
            Curve(id, words.say(f"odds.{kind}column.{id}"), [curves[id][place] for place in places])
            for id in dict.fromkeys([*columns, "fit"])
        ],
        [] if answer.group else _finals(first, words),
        members if answer.group else [],
        [_count(name, bands[name], places, words) for name in counted],
        [*assumptions(plan.case, first.samples, words), *(words.say(key) for key in legend)],
        describe(plan.case, answer, words) if arrives else "",
    )


def _count(id: str, band: Band, places: list[int], words: Words) -> CountCurve:
    low, high = ([bound[place] for place in places] for bound in (band.low, band.high))
    point, label, title = (
        telling_point(id, band.mean),
        words.say(f"odds.count.{id}"),
        words.say(f"odds.total.{id}"),
    )
    least, most = band.low[point], band.high[point]
    spread = words.say("odds.interval", low=least, high=most) if least < most else ""
    means = [band.mean[place] for place in places]
    return CountCurve(id, label, means, low, high, title, mean_text(band.mean[point], words), spread)


def _finals(figures: Figures, words: Words) -> list[FinalValues]:
    return [
        FinalValues(
            id, words.name(f"field.{id}"), figures.mean[id], [(value, chance) for value, chance in chances]
        )
        for id, chances in figures.distribution.items()
    ]
