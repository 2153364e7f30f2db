"""A Guerre Astrale character's sheet, and the game's own kinds of effect."""

from chevet.core import limits
from chevet.core.model.sheet import Field, gauge_field
from chevet.core.model.state import Ongoing, Public
from chevet.core.notation.clock import HOUR
from chevet.effects.ruleset import common_fields
from chevet.journeys.travellers import TRAVELLED

DAMAGE_TYPES = ("physique", "acide", "electricite", "feu", "froid", "lumiere", "poison")
LIGHT_MALUS = {
    "noir": -12, "etoiles": -8, "lune": -4, "suffisante": 0, "forte": -4, "eclat": -8, "eblouissement": -12,
}  # fmt: skip
STATS = ("robustesse", "vitesse")
EXHAUSTED = "extenue"
FATIGUE = "fatigue"
# The count of the Fatigue that is due to cold or heat.
FROM_WEATHER = "from-weather"
MILD_WEATHER = 20
# The multipliers of Mouvement and of Vitesse.
Row = tuple[float, int]

FIELDS = (
    *(Field(stat, "integer", -limits.STAT, tested=True) for stat in STATS),
    Field(FATIGUE, "integer", high=limits.AMOUNT, shown=True, passing=True, in_body=True),
    Field("move", "number"),
    gauge_field("pc", shown=True),
    gauge_field("pm", shown=True),
    Field("health", "amount", default="1d6+4"),
    *common_fields(DAMAGE_TYPES),
    Field("stabilised", "yes", default=False, passing=True),
    Field("temperature", "number", -273, 10_000, MILD_WEATHER, shown=True),
    Field("sleep", "duration", high=20 * HOUR),
    Field("light", "choice", default="suffisante", choices=tuple(LIGHT_MALUS)),
    Field(TRAVELLED, "number", high=limits.DISTANCE, passing=True, in_body=True),
)


class Waiting(Public, frozen=True, kw_only=True):
    """What will catch up with him."""

    id: str = "waiting"
    night: bool = False  # morning found him busy, so the night's healing is owed
    exhaustion: bool = False  # he is spared it for now
    rested: bool = False  # he has begun a Repos Long since the nights were last reviewed


class Exposure(Ongoing, frozen=True, kw_only=True):
    """Time spent outside the safe band of temperature. It is a secret while one bears on that temperature."""

    secret: bool = False

    @property
    def is_public(self) -> bool:
        return not self.secret


class Pursuit(Public, frozen=True, kw_only=True):
    """What he spends his time on: a rest or a timed move, never both."""

    meanwhile: bool = False  # it outlives the skip or the fight that breaks into it
    paused_at: int | None = None  # the seconds that it had left when a fight began


class Rest(Pursuit, frozen=True, kw_only=True):
    """A rest that the GM called for."""

    long: bool


class March(Pursuit, frozen=True, kw_only=True):
    """A timed move. Its id is its gait."""

    continuous = ties = True

    row: Row
    party: int  # the same for all who set off together
    left: int  # the seconds that it had left when its distance was last counted
    own_pace: int | float
    party_pace: int | float | None = None  # that of the slowest, if they keep together
    seconds: int = 0
    covered: int | float = 0
    is_haste: bool = False  # it counts toward his hour

    @property
    def pace(self) -> int | float:
        return self.own_pace if self.party_pace is None else self.party_pace


class Haste(Public, frozen=True, kw_only=True):
    """The time that he has hurried without a long enough break."""

    seconds: int


class Routine(Public, frozen=True, kw_only=True):
    """The nightly sleep."""

    asleep: bool = False
    heals: bool = False  # tonight is a Repos Long that no other rest has covered
    marching: bool = False
    # The seconds by which tonight falls short of `sleep`, counting a march as lasting until morning.
    # Below 0 if he slept longer before the routine was changed.
    lost: int = 0
    spoilt: bool = False  # a march has cost him a Repos Long, which the GM has yet to be told


class Blocks(Public, frozen=True, kw_only=True):
    """The count of 20-minute blocks, shared by both kinds of rest so that no time counts twice."""

    paused_at: int | None = None  # seconds that the block still needed when the rest ended
