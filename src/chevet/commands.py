"""The typed commands of `Campaign.do`. Each game's own are in `brigandyne` or `guerre_astrale`."""

from chevet.core.model.commands import (
    Add,
    Advance,
    Aim,
    Answer,
    Batch,
    Cancel,
    Census,
    Combat,
    Coming,
    Command,
    Correct,
    Danger,
    Dice,
    Dismiss,
    Enter,
    Evening,
    Every,
    Heal,
    Later,
    Model,
    Next,
    Note,
    Odds,
    Part,
    Play,
    Prepare,
    Redo,
    Remind,
    Rename,
    Resume,
    RollDice,
    Rule,
    Set,
    Spend,
    Team,
    Undo,
)
from chevet.effects.model.commands import (
    Action,
    Brew,
    DeclareField,
    Effect,
    Epidemic,
    Forget,
    Last,
    Pin,
    Remove,
    Reveal,
    Show,
    Stock,
)
from chevet.games.brigandyne import commands as brigandyne

# With every option that a game gives it. Another game refuses those that it lacks.
from chevet.games.brigandyne.commands import Apply
from chevet.games.guerre_astrale import commands as guerre_astrale
from chevet.journeys.commands import Depart, Halt, Journey

__all__ = [
    "Action", "Add", "Advance", "Aim", "Answer", "Apply", "Batch", "Brew", "Cancel", "Census", "Combat",
    "Coming", "Command", "Correct", "Danger", "DeclareField", "Depart", "Dice", "Dismiss", "Effect", "Enter",
    "Epidemic", "Evening", "Every", "Forget", "Halt", "Heal", "Journey", "Last", "Later", "Model", "Next",
    "Note", "Odds", "Part", "Pin", "Play", "Prepare", "Redo", "Remind", "Remove", "Rename", "Resume",
    "Reveal", "RollDice", "Rule", "Set", "Show", "Spend", "Stock", "Team", "Undo",
    "brigandyne", "guerre_astrale",
]  # fmt: skip
