"""What a journey takes from the game: the movement table, the temperature, and rest."""

from chevet.core.model.state import HasEffects
from chevet.core.notation.clock import DAWN, DAY
from chevet.core.refusal import Refusal
from chevet.core.seam.actor import Actor
from chevet.core.seam.road import Road
from chevet.games.guerre_astrale.rules import haste, marching, movement, rest
from chevet.games.guerre_astrale.rules.sheet import EXHAUSTED, March, Rest


class _Road(Road):
    gaits = movement.GAITS
    weather = "temperature"
    sleep = "sleep"
    exhaustion = EXHAUSTED

    def check_gait(self, gait: str, seconds: int) -> None:
        if gait == marching.SPRINT:
            raise Refusal("journey-sprint")
        if gait == haste.GAIT and seconds > haste.LONGEST:
            raise Refusal("haste-too-long")

    def pace(self, character: HasEffects, gait: str, difficult: bool) -> float:
        return marching.pace_of(character, movement.ROWS[False, gait, difficult])

    def busy(self, character: HasEffects, gait: str = "") -> str:
        kinds = [type(effect) for effect in character.effects]
        is_winded = gait == haste.GAIT and haste.counted(character) >= haste.LONGEST
        return "rest" if Rest in kinds else "errand" if March in kinds else "winded" if is_winded else ""

    def follow_march(self, actor: Actor, gait: str) -> None:
        (haste.hurry if gait == haste.GAIT else haste.slow_down)(actor)
        rest.follow_rests(actor)

    def make_camp(self, actor: Actor, start: int, seconds: int) -> None:
        """If the march spoils the night, he sleeps now."""
        sleep = actor.sheet["sleep"]
        bedtime = (DAWN - sleep - start) % DAY
        lost = max(0, min(seconds, bedtime + sleep) - bedtime) + max(0, min(seconds, bedtime + sleep - DAY))
        if lost and not rest.is_long(sleep - lost, 0) and not self.busy(actor) and not actor.fighting:
            rest.begin(actor, rest.LieDown(actor.name, sleep, 0, meanwhile=True))


ROAD = _Road()
