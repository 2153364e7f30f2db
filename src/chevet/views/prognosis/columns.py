"""The chances that sum a plan up, on the screen and in the terminal."""

from collections.abc import Mapping, Sequence
from operator import add

Curves = Mapping[str, list[float]]
NEGLIGIBLE = 0.001
# A group's curve for each column.
OF_A_GROUP = {"down": "any_down", "ever_out": "any_out", "fit": "all_fit"}


def columns_for(everyone: Sequence[Curves], *, is_group: bool) -> list[str]:
    """Those that tell something, given each character's curves under each plan. The last is the good news."""
    is_stopped = any(curves["ever_out"][-1] - curves["down"][-1] >= NEGLIGIBLE for curves in everyone)
    is_stopped = is_stopped and not any(curves["ever_out"][0] >= 1 for curves in everyone)
    is_ill = any(min(map(add, curves["clear"], curves["down"])) < 1 - NEGLIGIBLE for curves in everyone)
    return ["down", *["ever_out"] * is_stopped, "clear" if is_ill and not is_group else "fit"]
