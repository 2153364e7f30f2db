"""The typed commands of a journey."""

from chevet.core.model.commands import Command, Who


class Journey(Command, frozen=True):
    """A march each day from `start`, until `distance` is covered or for `days`. Distances are in metres.

    With neither, it changes the journey that they are on: what is None stays, and "none" takes a key away.
    `day` and `night` are temperatures, or dice. `name` makes a team of the travellers, which `food` and
    `water` stock with rations, or with days such as "2.5days".
    """

    who: Who
    gait: str | None = None
    distance: float | None = None
    days: int | None = None
    hours: str | None = None
    start: str | None = None
    difficult: bool | None = None
    day: float | str | None = None
    night: float | str | None = None
    sleep: str | None = None
    name: str | None = None
    food: int | str | None = None
    water: int | str | None = None
    daily: float | str | None = None
    carried: bool | None = None
    hazard: Who | None = None
    ambient: Who | None = None


class Halt(Command, frozen=True):
    """They stay behind until they depart. A `temperature` is that of their shelter."""

    who: Who
    sheltered: bool = False
    temperature: float | None = None


class Depart(Command, frozen=True):
    who: Who
