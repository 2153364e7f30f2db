"""What can happen in Brigandyne alone. The wording has a sentence for each."""

from collections.abc import Sequence

from chevet.core.model.events import Happening, PvMoved, Term
from chevet.core.model.happened import OfCondition
from chevet.core.notation.text import Label
from chevet.effects.model.happened import Caused


# Kinds with the same fields stand together.
# fmt: off
class DrinksNoMore(Happening): ...
class Scene(Happening): ...
class MaySpeak(Happening): ...
class FatalDose(Happening): ...
class ColdAbsorbed(Happening): ...
class UsedPotion(Happening): ...
class UsedRemede(Happening): ...
class WasFake(Happening): ...
class RemedyWasted(Happening): ...
class CareEnded(Happening): ...

class Test(Happening):
    what: str
    cause: Label
    face: int | None
    target: int
    terms: Sequence[Term]
    outcome: str
    need_hidden: bool
class TestHopeless(Test): ...
class TestTold(Test): ...

class TestOwed(Happening):
    cause: Label
    skill: str

class Corroded(Happening):
    layer: str
    before: int
    after: int
    cause: Label

class Dose(Happening):
    drink: str
    doses: int
    threshold: int

class Mood(Happening):
    face: int
    mood: str
    manner: str

class AlreadyDrunk(Caused): ...
class CoatingDried(Caused): ...
class TurnLostDown(Caused): ...
class FleesOrPasses(Caused): ...
class TurnLost(Caused): ...

class Wakes(OfCondition): ...
class FlamesOut(OfCondition): ...

class Helped(Happening):
    by: Label
class FirstAid(Helped): ...
class InCare(Helped): ...
class DoctorFailed(Helped): ...
class GivenPotion(Helped): ...
class GivenRemede(Helped): ...

class AidFailed(Happening):
    source: int

class Coated(Happening):
    cause: Label
    doses: int

class Fell(Happening):
    height: float
class FellUnhurt(Fell): ...

class BoughtPotion(Happening):
    amount: str

class BoughtRemedy(Happening):
    cause: Label
    price: str

class Appraised(Happening):
    face: int | str
    limit: int
class Genuine(Appraised): ...
class Fake(Appraised): ...

class Handed(Happening):
    to: Label
class GavePotion(Handed): ...
class GaveRemede(Handed): ...

class RemedyHelps(Happening):
    cause: Label
    bonus: int

class Ignored(Happening):
    cause: Label
    cost: int
    sf: int

class OfCreature(Happening):
    creature: Label
class FearKnown(OfCreature): ...
class Fear(OfCreature): ...

class Aided(PvMoved):
    terms: Sequence[Term]
    source: int
