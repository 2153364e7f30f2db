"""What a prognosis follows of one character, at one moment."""

from collections import defaultdict

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.odds.alone.bodies import Bodies
from chevet.odds.alone.snapshots import Bearing, Spread
from chevet.odds.shares import Share, Shares

# A tally is the share of each of these, then the sums of his PV and of the game's burdens.
STATES = ("down", "out", "ever_out", "clear", "fit")
DOWN, OUT, EVER_OUT, CLEAR, FIT, PV = range(6)
Tally = list[Share]
# The share of each body, by number.
Crowd = dict[int, Share]


class Stretch(Struct, frozen=True):
    """A stretch of time. The last one ends at the horizon."""

    start: int
    end: int
    is_last: bool
    plays_end: bool = True  # timers due at the very end fire


class Walked:
    """The tally at each point of a stretch, and how he stands at its end."""

    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch  # shorter than asked, if he left calls to the table
        self.changes_others = False  # by those calls
        self.tallies: list[Tally] = []
        self.fit_changes: dict[int, float] = defaultdict(float)
        self.end: Spread = {}
        # After the last stretch, these instead: how much ends with each bearing, and with each body.
        self.bearings: dict[Bearing, float] = defaultdict(float)
        self.bodies: dict[Body, float] = defaultdict(float)


def count(tally: Tally, bearing: Bearing, crowd: Crowd, bodies: Bodies, shares: Shares) -> None:
    """Add a crowd to a tally, but for FIT, which is kept up as crowds come and go."""
    whole, down = sum(crowd.values()), 0
    if not bodies.fallen.isdisjoint(crowd):
        down = share_of(bodies.fallen, crowd)
        tally[DOWN] += down
    tally[OUT] += whole if bearing.is_out else down
    tally[EVER_OUT] += whole if bearing.was_out else down
    if bearing.is_clear:
        tally[CLEAR] += whole - down
    sizes = crowd if shares.exact else dict(zip(crowd, shares.sizes(crowd.values()), strict=True))
    for position, column in enumerate(bodies.figures(), PV):
        total = tally[position]
        for body, size in sizes.items():
            total += size * column[body]
        tally[position] = total


def share_of(some: set[int], crowd: Crowd) -> Share:
    share = 0
    for body in some if len(some) < len(crowd) else crowd:
        if body in crowd and body in some:
            share += crowd[body]
    return share
