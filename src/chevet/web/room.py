"""A campaign that the server holds open."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from chevet.desk import Desk

T = TypeVar("T")


class Room:
    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path, self.desk = name, path, Desk.open(path)
        self.closed = False
        self._stat = path.stat()
        self._revision = -1
        self._views: dict[Hashable, Any] = {}

    def is_current(self) -> bool:
        """False once the file has been removed or replaced behind the server's back."""
        try:
            return not self.closed and os.path.samestat(self._stat, self.path.stat())
        except OSError:
            return False

    def view(self, key: Hashable, build: Callable[[], T]) -> T:
        """What `build` gives for the campaign as it stands, built once for all the screens that ask."""
        with self.desk.reading() as file:
            if file.revision != self._revision:
                self._revision, self._views = file.revision, {}
            if key not in self._views:
                self._views[key] = build()
            view: T = self._views[key]
            return view

    def close(self) -> None:
        self.closed = True
        self.desk.close()
