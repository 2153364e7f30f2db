"""A Guerre Astrale character's sheet, and the game's own kinds of effect."""

from msgspec import Struct

from chevet.core import limits
from chevet.core.model.state import Ongoing
from chevet.core.model.syntax import Field
from chevet.core.notation.clock import HOUR

DAMAGE_TYPES = ("physique", "acide", "electricite", "feu", "froid", "lumiere", "poison")
LIGHT_MALUS = {
    "noir": -12, "etoiles": -8, "lune": -4, "suffisante": 0, "forte": -4, "eclat": -8, "eblouissement": -12,
}  # fmt: skip
STATS = ("robustesse", "vitesse")
EXHAUSTED = "extenue"

FIELDS = (
    *(Field(stat, "integer", -limits.STAT) for stat in STATS),
    Field("fatigue", "integer", high=limits.AMOUNT),
    Field("move", "number"),
    Field("pc", "gauge"),
    Field("pm", "gauge"),
    Field("health", "amount"),
    *(Field(name, "choices", choices=DAMAGE_TYPES) for name in ("resistant", "vulnerable", "immune")),
    Field("stabilised", "yes"),
    Field("temperature", "number", -273, 10_000),
    Field("sleep", "duration", high=20 * HOUR),
    Field("light", "choice", choices=tuple(LIGHT_MALUS)),
)


class Sheet(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    robustesse: int = 0
    vitesse: int = 0
    move: int | float = 0
    pc: int = 0
    pc_max: int = 0
    pm: int = 0
    pm_max: int = 0
    health: str = "1d6+4"
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    stabilised: bool = False
    temperature: int | float = 20
    sleep: int = 0
    light: str = "suffisante"


class Exposure(Ongoing, frozen=True, kw_only=True):
    """Time spent outside the safe band of temperature."""


class Rest(Ongoing, frozen=True, kw_only=True):
    """A rest that the GM called for."""

    long: bool


class Routine(Ongoing, frozen=True, kw_only=True):
    """The nightly sleep."""

    asleep: bool = False
    heals: bool = False  # tonight is a Repos Long that no other rest has covered


class Blocks(Ongoing, frozen=True, kw_only=True):
    """The count of 20-minute blocks, shared by both kinds of rest so that no time counts twice."""

    paused_at: int | None = None  # seconds that the block still needed when the rest ended
