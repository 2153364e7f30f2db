"""What can happen on a journey. The wording has a sentence for each."""

from collections.abc import Sequence
from typing import Any

from chevet.core.model.events import Happening


# Kinds with the same fields stand together.
# fmt: off
class OfTravellers(Happening):
    names: Sequence[str]
class SetOut(OfTravellers): ...
class StayBehind(OfTravellers): ...
class TakeShelter(OfTravellers): ...
class Rejoin(OfTravellers): ...
class JoinJourney(OfTravellers): ...
class LeaveJourney(OfTravellers): ...
class NeverArrived(OfTravellers): ...
class MarchGoesOn(OfTravellers): ...

class OfJourney(Happening):
    number: int
class JourneyReplaced(OfJourney): ...
class JourneyDeserted(OfJourney): ...

class JourneyPlanned(Happening):
    number: int
    due: int
    names: Sequence[str]

class JourneyChanged(Happening):
    number: int
    lines: Sequence[Any]

class Weather(Happening):
    names: Sequence[str]
    temperature: float
    dice: str

class MarchWaits(Happening):
    why: str
    names: Sequence[str]
class MarchHeldUp(MarchWaits): ...

class MarchPace(Happening):
    names: Sequence[str]
    a_day: float

class DayOfMarch(Happening):
    """`lost` has the reason for each second of the day's hours that was not walked."""

    number: int
    names: Sequence[str]  # only if another journey is under way
    began: int
    day: int
    count: int  # a summary tells several days as one
    distance: float
    seconds: int
    lost: Sequence[Any]
class MarchedFar(DayOfMarch): ...
class MarchedLong(DayOfMarch): ...
class MarchedNot(DayOfMarch): ...

class JourneyEnded(Happening):
    names: Sequence[str]
    distance: float
    days: int
class Arrived(JourneyEnded): ...
class ArrivedAfter(JourneyEnded): ...
