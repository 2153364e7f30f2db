"""One question to work out, and the record that its answer is read from."""

from msgspec import Struct

from chevet.core.model.commands import Command
from chevet.core.model.state import Table, World
from chevet.core.notation.clock import DAY, HOUR, MINUTE, TURN, YEAR
from chevet.effects.ruleset import Ruleset
from chevet.odds.alone.tally import DEAD, DOWN, SICK, History

MOST_POINTS = 60
# Of a sampled answer, and of its first estimate.
PLAYS, FIRST_PLAYS = 1_000, 25
_STEPS = (TURN, MINUTE, 5 * MINUTE, 20 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY, YEAR)
# What is counted in a crowd, with its place in a tally.
COUNTED = {"down": DOWN, "sick": SICK, "dead": DEAD}


class Case(Struct, frozen=True):
    """How the `subjects` (ids) fare from `world` to the moment `horizon`, after `commands`."""

    game: Ruleset
    world: World
    subjects: tuple[str, ...]
    horizon: int
    commands: tuple[Command, ...] = ()
    act: bool = False

    @property
    def seconds(self) -> int:
        return self.horizon - self.world.now

    def next_entry(self, table: Table) -> int:
        return table.agenda[0].due if table.agenda else self.horizon + 1

    def points(self) -> list[int]:
        """The moments of its curves."""
        step = next((step for step in _STEPS if self.seconds <= step * MOST_POINTS), 2 * YEAR)
        return [*range(self.world.now, self.horizon, step), self.horizon]

    def must_recover(self) -> list[bool]:
        """Which subjects the group's full health waits for: those not down now, or all if all are down."""
        down = {character.id for character in self.world.characters if character.down}
        return [id not in down or down.issuperset(self.subjects) for id in self.subjects]

    def followed(self) -> set[str]:
        """Those for whom time must pass. For the others it passes only if a rule comes to look at them."""
        return {*self.subjects, *(c.id for c in self.world.characters if any(e.ties for e in c.effects))}


class Record(Struct):
    """Chances, or shares of the plays if it is sampled. Independent subjects need only their histories."""

    histories: list[History]  # of the subjects
    plays: int | None = None
    # At each point: someone is down, has been out of action, is dead; all who stood at the start are fit.
    group: list[list[float]] | None = None
    # For each of COUNTED, at each point: the chance of each count from 0.
    counts: list[list[list[float]]] | None = None
