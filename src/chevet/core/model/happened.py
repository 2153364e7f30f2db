"""What can happen in any game. The wording has a sentence for each."""

from collections.abc import Sequence
from typing import Any

from chevet.core.model.events import Happening, PvMoved, Term
from chevet.core.model.plans import Stored
from chevet.core.notation.text import Label


# Kinds with the same fields stand together.
# fmt: off
class CombatEnded(Happening): ...
class CombatEndedUnseen(Happening): ...
class CombatJoined(Happening): ...
class CombatLeft(Happening): ...
class Skipped(Happening): ...
class Down(Happening): ...
class Up(Happening): ...
class WatchQuiet(Happening): ...
class Entered(Happening): ...
class Dismissed(Happening): ...
class Died(Happening): ...
class Revived(Happening): ...
class Unhurt(Happening): ...
class Evening(Happening): ...

class Ordered(Happening):
    order: Sequence[str]
class CombatStarted(Ordered): ...
class CombatOrder(Ordered): ...
class CombatUnseen(Ordered): ...

class Census(Happening):
    total: int
    dead: int
    wounded: int
    fallen: int
    sick: int

class EntryRefused(Happening):
    number: int
    lines: Sequence[Stored]
    problem: dict[str, Any]

class HomebrewFailed(Happening):
    names: Sequence[str]
    problem: dict[str, Any]

class Reminder(Happening):
    text: str

class PassedOver(Happening):
    names: Sequence[str]
    problem: dict[str, Any]
class NothingFollows(PassedOver): ...

class OfCondition(Happening):
    condition: Label
class ConditionReplaced(OfCondition): ...
class ConditionLost(OfCondition): ...

class ConditionGained(Happening):
    condition: Label
    cause: Label = ""

class WatchStopped(Happening):
    why: str
    names: Sequence[str]

class ClockStopped(Happening):
    seconds: int

class Turn(Happening):
    round: int

class OfModel(Happening):
    model: str
class ModelReplaced(OfModel): ...
class ModelMade(OfModel): ...

class TraitGiven(OfModel):
    lines: Sequence[Stored]
class TraitTaken(TraitGiven): ...

class ScenePrepared(Happening):
    scene: str
    lines: Sequence[Stored]
class SceneReplaced(ScenePrepared): ...

class SceneDoubtful(Happening):
    problem: dict[str, Any]

class ScenePlayed(Happening):
    scene: str

class Added(Happening):
    pv: int
    pv_max: int
class AddedOffstage(Added): ...

class Renamed(Happening):
    old: str

class ReminderSet(Happening):
    number: int
    due: int
    text: str

class RepeatedReminderSet(ReminderSet):
    seconds: int

class EntrySet(Happening):
    number: int
    due: int
    lines: Sequence[Stored]

class RepeatSet(Happening):
    number: int
    due: int
    lines: Sequence[Stored]
    seconds: int
    last: int | None
class RepeatSetUntil(RepeatSet): ...

class Cancelled(Happening):
    number: int
    lines: Sequence[Stored]
    text: str
class EntryCancelled(Cancelled): ...
class ReminderCancelled(Cancelled): ...

class Set(Happening):
    fields: Sequence[Sequence[Any]]

class RollsOwnDice(Happening): ...
class LeavesDice(Happening): ...

class Spent(Happening):
    gauge: str
    cost: int
    left: int
    maximum: int

class Paid(Happening):
    number: str
    cost: int
    left: int

class RuleSet(Happening):
    setting: str
    value: str

class OfQueue(Happening):
    values: Sequence[int]
    count: int
class DiceQueued(OfQueue): ...
class DiceCleared(OfQueue): ...

class Rolled(Happening):
    dice: str
    total: int
    text: Label
class RolledNoRow(Rolled): ...

class Note(Happening):
    text: str
    names: Sequence[str]
class NotePublic(Note): ...

class NotesErased(Happening):
    count: int
    names: Sequence[str]

class OfTeam(Happening):
    team: str
class TeamDissolved(OfTeam): ...
class TeamDissolvedStocked(OfTeam): ...

class TeamMade(Happening):
    team: str
    names: Sequence[str]

class Hurt(PvMoved):
    kind: str
    cause: Label
    terms: Sequence[Term]
class Hit(Hurt): ...

class Healed(PvMoved):
    cause: Label
    amount: Sequence[Any] = ()
