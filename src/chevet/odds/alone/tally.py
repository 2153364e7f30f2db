"""What a prognosis follows of one character, at one moment."""

from collections import defaultdict
from collections.abc import Iterable
from operator import mul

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


def count(crowds: Iterable[tuple[Bearing, Crowd]], bodies: Bodies, shares: Shares, so_far: Tally) -> Tally:
    tally, fallen, numbers, parts = so_far.copy(), bodies.fallen, list[int](), list[Share]()
    for bearing, crowd in crowds:
        numbers += crowd
        parts += crowd.values()
        down = 0 if fallen.isdisjoint(crowd) else sum([crowd[body] for body in crowd.keys() & fallen])
        up = sum(crowd.values()) - down
        tally[DOWN] += down
        tally[OUT] += down + up if bearing.is_out else down
        tally[EVER_OUT] += down + up if bearing.was_out else down
        if bearing.is_clear:
            tally[CLEAR] += up
            tally[FIT] += fit_share(crowd, bodies)
    sizes = list(shares.sizes(parts))
    for position, column in enumerate(bodies.figures(), PV):
        tally[position] += sum(map(mul, sizes, map(column.__getitem__, numbers)))
    return tally


def fit_share(crowd: Crowd, bodies: Bodies) -> Share:
    """Among those who are clear."""
    return 0 if bodies.fit.isdisjoint(crowd) else sum([crowd[body] for body in crowd.keys() & bodies.fit])
