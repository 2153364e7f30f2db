"""The `chevet` program. Whatever is slow to import is imported by the command that needs it."""

from chevet.cli.entry import main

__all__ = ["main"]
