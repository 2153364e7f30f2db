"""What a journey asks of a game. The defaults suit a game with no rules for travel."""

from typing import ClassVar

from chevet.core.model.state import HasEffects
from chevet.core.seam.actor import Actor


class Road:
    gaits: ClassVar[tuple[str, ...]] = ()  # the first is the usual one. With none, sheets give no pace
    weather: ClassVar[str] = ""  # the field of the sheet that holds the temperature
    sleep: ClassVar[str] = ""  # the field that holds the nightly routine
    exhaustion: ClassVar[str] = ""  # a condition that stops a march, and from which one may force oneself up

    def check_gait(self, gait: str, seconds: int) -> None:
        """Refuse a gait that cannot be kept up for so long each day."""

    def pace(self, character: HasEffects, gait: str, difficult: bool) -> float:
        """The distance a turn."""
        return 0

    def busy(self, character: HasEffects, gait: str = "") -> str:
        """`rest` or `errand`, if the GM has him do something else; `winded` if that gait needs a break."""
        return ""

    def follow_march(self, actor: Actor, gait: str) -> None:
        """He has just begun or ceased to walk, or changed gait. With none, he does not go at his own pace."""

    def make_camp(self, actor: Actor, start: int, seconds: int) -> None:
        """The day's march, which began at that time of day, is over, and the plan provides for sleep."""
