"""What a prognosis follows, and the record that every method of computing it fills."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from chevet.core.model.body import Body
from chevet.core.model.commands import Command
from chevet.core.model.state import AnyCharacter, Bearer, World
from chevet.core.play.actor import Actor
from chevet.effects import actions
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import Ruleset

# A tally is these figures, then the game's burdens.
DOWN, CLEAR, FIT, PV = range(4)
Tally = tuple[float, ...]
# When a character is left to the clock, how likely that is, and the character.
Start = tuple[int, float, AnyCharacter]


class Case(Struct, frozen=True):
    """One question: `who`, from `world` to the moment `horizon`, after `commands`."""

    game: Ruleset[Any]
    world: World
    who: str
    horizon: int
    commands: tuple[Command, ...] = ()
    act: bool = False
    optional: bool = False  # a what-if that Chevet proposed: if it is refused, it is left out

    def tally(self, bearer: Bearer[Any], body: Body) -> Tally:
        burdens = tuple(self.game.burdens(body).values())
        if body.pv <= 0:
            return (1, 0, 0, 0, *burdens)
        clear = is_clear(bearer)
        return (0, clear, clear and not body.wounds and not any(burdens), body.pv, *burdens)

    def play_instant(self, actor: Actor[Any]) -> int:
        """Fire all that is due now, and give the number of steps."""
        steps = 0
        while actor.timers and actor.timers[0][0] <= actor.now:
            self.game.fire(actor)
            steps += 1
        if self.act:
            self.take_offers(actor)
        return steps

    def take_offers(self, actor: Actor[Any]) -> None:
        actions.take_all_offered(self.game.host, actor)
        self.game.settle(actor)


def is_clear(bearer: Bearer[Any]) -> bool:
    return Affliction not in map(type, bearer.effects)


class Record:
    """The expected tally as its changes over time, and the chance of each tally at the horizon."""

    def __init__(self) -> None:
        self.times: list[int] = []
        self.changes: list[Any] = []
        self.finals: dict[Tally, float] = defaultdict(float)

    def change(self, time: int, weight: float, before: Sequence[float], after: Sequence[float]) -> None:
        if before != after:
            self.times.append(time)
            self.changes.append([weight * (new - old) for old, new in zip(before, after, strict=True)])

    def absorb(self, other: "Record") -> None:
        self.times += other.times
        self.changes += other.changes
        for tally, weight in other.finals.items():
            self.finals[tally] += weight
