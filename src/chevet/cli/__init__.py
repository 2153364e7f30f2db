"""The `chevet` program. Whatever is slow to import is imported by the command that needs it."""

import atexit
import gc
from collections.abc import Sequence

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    # Looking for garbage among the modules, as they load and again at exit, takes a fifth of `chevet do`.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from chevet.cli.entry import start

    return start(arguments)
