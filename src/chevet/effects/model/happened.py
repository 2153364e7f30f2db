"""What effects of every kind can do. The wording has a sentence for each."""

from collections.abc import Sequence
from typing import Any

from chevet.core.model.events import Happening, PvMoved
from chevet.core.model.happened import OfModel
from chevet.core.notation.text import Label


# Kinds with the same fields stand together.
# fmt: off
class Avoided(Happening): ...

class Caused(Happening):
    cause: Label
class Ended(Caused): ...
class EndedLatent(Caused): ...
class Resisted(Caused): ...
class Removed(Caused): ...
class Cured(Caused): ...
class HazardStarted(Caused): ...
class ConditionHeld(Caused): ...
class Revealed(Caused): ...
class EffectRevealed(Caused): ...
class LastsForever(Caused): ...
class CannotDodge(Caused): ...
class CannotAct(Caused): ...
class ExposedUnsaved(Caused): ...
class Exposed(Caused): ...
class OnsetSilent(Caused): ...
class AlreadyIll(Caused): ...
class ThingRenamed(Happening):
    kind: str
    old: str
    new: str

class FieldMade(Happening):
    name: str
    kind: Label
    details: Sequence[Any]
class FieldChanged(FieldMade): ...

class LevelsSet(Happening):
    name: str
    count: int

class FieldForgotten(Happening):
    name: str

class NumbersShown(Happening):
    place: str
    fields: Sequence[Label]
class NumbersHidden(NumbersShown): ...

class HomebrewRenamed(Happening):
    old: Label
    new: str

class EpidemicReplaced(Happening):
    number: int
    cause: Label

class EpidemicUnseeded(Caused): ...
class EffectEnded(Caused): ...
class HazardEnded(Caused): ...
class Spared(Caused): ...

class OfAction(Happening):
    cause: Label
    action: Label
class ActionTaken(OfAction): ...
class Offered(OfAction): ...

class Timed(Happening):
    cause: Label
    seconds: int | None
    turns: bool
    dice: str
class Lasts(Timed): ...
class Latent(Timed): ...
class NextIn(Timed): ...

class Symptoms(Happening):
    cause: Label
    symptoms: Label
class Onset(Symptoms): ...

class Contagious(Happening):
    cause: Label
    how: Label

class GmNote(Happening):
    cause: Label
    note: Label

class Counted(Happening):
    cause: Label
    count: int
    needed: int

class Epidemic(Happening):
    number: int
    due: int
    cause: Label
    count: int

class EffectGiven(Happening):
    cause: Label
    changes: Sequence[Sequence[Any]]
    seconds: int | None
    turns: bool
class EffectTimed(EffectGiven): ...

class Defined(Happening):
    cause: Label
    id: str
class Redefined(Defined): ...

class ModelForgotten(OfModel): ...

class SceneForgotten(Happening):
    scene: str

class HomebrewForgotten(Happening):
    cause: Label
    id: str

class GaugeMoved(Happening):
    cause: Label
    gauge: str
    change: int
    score: int
class NumberMoved(GaugeMoved): ...
class SecretMoved(GaugeMoved): ...

class Grown(PvMoved):
    cause: Label


class Withered(PvMoved):
    cause: Label
    lost: int

class RowRolled(Happening):
    cause: Label
    dice: str
    total: int

class ConditionTimed(Happening):
    condition: Label
    seconds: int | None
    turns: bool
    cause: Label

class StockSet(Happening):
    team: Label
    need: Label
    count: int | None
class StockUncounted(StockSet): ...

class WentWithout(Happening):
    team: Label
    need: str
    names: Sequence[str]
    supply: str = ""  # its name, where `need` is "own"
class StillWithout(WentWithout): ...

class SupplyDeclared(Happening):
    need: Label
    lack: Label
class SupplyForgotten(Happening):
    need: Label

class Regained(PvMoved):
    cause: Label
    amount: Sequence[Any]
