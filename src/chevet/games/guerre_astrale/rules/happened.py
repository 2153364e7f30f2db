"""What can happen in Guerre Astrale alone. The wording has a sentence for each."""

from collections.abc import Sequence
from typing import Any

from chevet.core.model.events import Happening, PvMoved, Term
from chevet.core.model.happened import OfCondition
from chevet.core.notation.text import Label


# Kinds with the same fields stand together.
# fmt: off
class Unstable(Happening): ...
class NoMove(Happening): ...
class MarchHalted(Happening): ...

class Tested(Happening):
    what: str
    cause: Label
    face: int | None
    terms: Sequence[Term]
    total: int | None
    difficulty: int
    outcome: str
class Roll(Tested): ...
class RollTold(Tested): ...
class RollCertain(Tested): ...
class RollHopeless(Tested): ...

class Moved(Happening):
    distance: float
    seconds: int
    a_turn: float
    move: float
    times: float
    speed: Sequence[Term]
class MovedUnder(Moved):
    terms: Sequence[Term]

class Exhausted(OfCondition): ...

class Fatigue(Happening):
    change: int
    fatigue: int
    cause: Label

class MovedAlong(Happening):
    distance: float
    seconds: int

class NoLongRest(Happening):
    names: Sequence[str]
    why: str

class Rests(Happening):
    seconds: int
class RestsLong(Rests): ...

class Recovered(Happening):
    fatigue: int
    gains: Sequence[Sequence[Any]]

class LongRest(PvMoved):
    terms: Sequence[Term]
    total: int
    bound: Label = ""
class LongRestStabilised(LongRest): ...
