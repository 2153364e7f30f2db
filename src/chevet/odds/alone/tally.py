"""What a prognosis follows of one character, at one moment."""

from collections import defaultdict

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.odds.alone.bodies import Bodies
from chevet.odds.alone.states import Distribution, Status
from chevet.odds.shares import Share, Shares

# A tally is the share of each of these, then the sums of his PV and of the game's burdens.
CHANCES = ("down", "out", "ever_out", "clear", "fit")
DOWN, OUT, EVER_OUT, CLEAR, FIT, PV = range(6)
Tally = list[Share]
# The share of each body, by number.
BodyShares = dict[int, Share]


class Interval(Struct, frozen=True):
    """An interval of time. The last one ends at the horizon."""

    start: int
    end: int
    is_last: bool
    plays_end: bool = True  # timers due at the very end fire


class WalkResult:
    """The tally at each point of an interval, and how he stands at its end."""

    def __init__(self, interval: Interval) -> None:
        self.interval = interval  # shorter than asked, if he left calls to the table
        self.changes_others = False  # by those calls
        self.tallies: list[Tally] = []
        self.fit_changes: dict[int, float] = defaultdict(float)
        self.end: Distribution = {}
        # After the last interval, these instead: how much ends with each status, and with each body.
        self.statuses: dict[Status, float] = defaultdict(float)
        self.bodies: dict[Body, float] = defaultdict(float)


def count(tally: Tally, status: Status, weights: BodyShares, bodies: Bodies, shares: Shares) -> None:
    """Add bodies to a tally, but for FIT, which is kept up as bodies come and go."""
    whole, down = sum(weights.values()), 0
    if not bodies.fallen.isdisjoint(weights):
        down = share_of(bodies.fallen, weights)
        tally[DOWN] += down
    tally[OUT] += whole if status.is_out else down
    tally[EVER_OUT] += whole if status.was_out else down
    if status.is_clear:
        tally[CLEAR] += whole - down
    sizes = weights if shares.exact else dict(zip(weights, shares.sizes(weights.values()), strict=True))
    for position, column in enumerate(bodies.figures(), PV):
        total = tally[position]
        for body, size in sizes.items():
            total += size * column[body]
        tally[position] = total


def share_of(some: set[int], weights: BodyShares) -> Share:
    share = 0
    for body in some if len(some) < len(weights) else weights:
        if body in weights and body in some:
            share += weights[body]
    return share
