"""The chances that sum a plan up, on the screen and in the terminal."""

from collections.abc import Mapping, Sequence
from operator import add

from chevet.wording.words import Words

Curves = Mapping[str, list[float]]
NEGLIGIBLE = 0.001
# A group's curve for each column.
OF_A_GROUP = {"down": "any_down", "dead": "any_dead", "ever_out": "any_out", "fit": "all_fit"}


def counts_for(plans: Sequence[Mapping[str, list[float]]]) -> list[str]:
    """The counts of a crowd that tell something, given the curve of each one's mean under each plan."""
    return [
        name for name in plans[0] if name == "down" or any(max(plan[name]) >= NEGLIGIBLE for plan in plans)
    ]


def columns_for(everyone: Sequence[Curves], *, is_group: bool) -> list[str]:
    """Those that tell something, given each character's curves under each plan. The last is the good news."""
    is_stopped = any(curves["ever_out"][-1] - curves["down"][-1] >= NEGLIGIBLE for curves in everyone)
    is_stopped = is_stopped and not any(curves["ever_out"][0] >= 1 for curves in everyone)
    is_ill = any(min(map(add, curves["clear"], curves["down"])) < 1 - NEGLIGIBLE for curves in everyone)
    is_deadly = any(curves["dead"][-1] >= NEGLIGIBLE for curves in everyone)
    return [
        "down",
        *["dead"] * is_deadly,
        *["ever_out"] * is_stopped,
        "clear" if is_ill and not is_group else "fit",
    ]


def telling_point(name: str, means: list[float]) -> int:
    """The sick are told at their worst, and the others at the end."""
    return means.index(max(means)) if name == "sick" else -1


def mean_text(mean: float, words: Words) -> str:
    return words.number(mean, 1 if mean < 1 else 0)


def count_text(mean: float, low: int, high: int, words: Words) -> str:
    figure = mean_text(mean, words)
    return figure if low == high else words.say("odds.crowd.band", mean=figure, low=low, high=high)
