"""Chevet: what wears a character down in Guerre Astrale and Brigandyne, on one game clock.

The names below and those of `chevet.commands` are public. Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Campaign", "Event", "Outcome", "Refusal", "commands"]

if TYPE_CHECKING:
    from chevet import commands
    from chevet.campaign import Campaign, Outcome
    from chevet.core.model.events import Event
    from chevet.core.refusal import Refusal
else:
    # They load at their first use, so that the terminal starts without them.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'chevet' has no attribute {name!r}")
        if name == "commands":
            return import_module("chevet.commands")
        return getattr(import_module("chevet.campaign"), name)

    def __dir__():
        return __all__
