"""The typed commands of `Campaign.do`. Each game's own are in `brigandyne` or `guerre_astrale`."""

from chevet.core.model.commands import (
    Add,
    Advance,
    Answer,
    Batch,
    Combat,
    Coming,
    Command,
    Correct,
    Danger,
    Dice,
    Dismiss,
    Heal,
    Next,
    Odds,
    Part,
    Redo,
    Rename,
    Resume,
    Rule,
    Set,
    Undo,
)
from chevet.effects.commands import Action, Apply, Brew, Forget, Last, Remove, Reveal
from chevet.games.brigandyne import commands as brigandyne
from chevet.games.guerre_astrale import commands as guerre_astrale

__all__ = [
    "Action", "Add", "Advance", "Answer", "Apply", "Batch", "Brew", "Combat", "Coming", "Command", "Correct",
    "Danger", "Dice", "Dismiss", "Forget", "Heal", "Last", "Next", "Odds", "Part", "Redo", "Remove", "Rename",
    "Resume", "Reveal", "Rule", "Set", "Undo", "brigandyne", "guerre_astrale",
]  # fmt: skip
