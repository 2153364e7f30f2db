"""What a prognosis follows of one character."""

from collections import defaultdict

from chevet.core.model.body import Body
from chevet.odds.alone.bodies import Bodies
from chevet.odds.alone.states import Status

# A tally is the chance of each of these at one moment, then his mean PV and the game's burdens.
CHANCES = ("down", "out", "ever_out", "clear", "fit", "sick", "dead")
DOWN, OUT, EVER_OUT, CLEAR, FIT, SICK, DEAD, PV = range(8)
Tally = list[float]
# The chance of each body, by number.
BodyShares = dict[int, float]


class History:
    """His tally at each point of the curves, and how he ends."""

    def __init__(self) -> None:
        self.tallies: list[Tally] = []
        self.fit_changes: dict[int, float] = defaultdict(float)  # by time
        self.statuses: dict[Status, float] = defaultdict(float)
        self.bodies: dict[Body, float] = defaultdict(float)


def count(tally: Tally, status: Status, weights: BodyShares, bodies: Bodies) -> None:
    """Add bodies to a tally, but for FIT, which is kept up as they come and go."""
    whole, down = sum(weights.values()), share_of(bodies.fallen, weights)
    tally[DOWN] += down
    tally[OUT] += whole if status.is_out else down
    tally[EVER_OUT] += whole if status.background.was_out else down
    tally[CLEAR] += (whole - down) * status.is_clear
    tally[SICK] += (whole - down) * status.is_sick
    tally[DEAD] += down * status.is_dead
    for position, column in enumerate(bodies.figures(), PV):
        tally[position] += sum([share * column[body] for body, share in weights.items()])


def share_of(some: set[int], weights: BodyShares) -> float:
    return 0 if some.isdisjoint(weights) else sum([weights[body] for body in weights if body in some])
