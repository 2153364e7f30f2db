"""Charts one line high."""

from collections.abc import Sequence

from rich.text import Text

_LEVELS = "▁▂▃▄▅▆▇█"


def bar(share: float, width: int, style: str) -> Text:
    """Empty only for none, and full only for all."""
    filled = (
        0 if share <= 1e-12 else width if share >= 1 - 1e-12 else min(max(round(share * width), 1), width - 1)
    )
    return Text.assemble(("█" * filled, style), ("░" * (width - filled), "dim"))


def sparkline(values: Sequence[float], top: float) -> str:
    steps = len(_LEVELS) - 1
    return "".join(
        _LEVELS[min(steps, round(steps * value / top))] if value > 1e-12 else "·" for value in values
    )
