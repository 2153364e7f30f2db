"""Chevet: what wears a character down in Guerre Astrale and Brigandyne, on one game clock.

The names below and those of `chevet.commands` are public. Every other module is internal.
"""

from chevet import commands
from chevet.campaign import Campaign, Outcome
from chevet.core.model.events import Event
from chevet.core.refusal import Refusal

__all__ = ["Campaign", "Event", "Outcome", "Refusal", "commands"]
