"""A campaign held open, with the views that its screens share."""

import sqlite3
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from chevet.core.refusal import Refusal
from chevet.open_campaign import OpenCampaign
from chevet.views.board import Portraits

T = TypeVar("T")


class Room:
    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path, self.campaign = name, path, OpenCampaign.open(path)
        self.closed = self.discarded = False
        self.new_name: str | None = None
        self.portraits = Portraits()
        self._revision = -1
        self._views: dict[Hashable, Any] = {}
        # What a view carries from one revision to the next. It must check that this still holds.
        self.kept: dict[Hashable, Any] = {}

    def is_current(self) -> bool:
        return not self.closed and self.path.exists()

    def view(self, key: Hashable, build: Callable[[], T]) -> T:
        """What `build` gives for the campaign as it stands, built once for all the screens that ask."""
        try:
            with self.campaign.reading() as file:
                if file.revision != self._revision:
                    self._revision, self._views = file.revision, {}
                if key not in self._views:
                    self._views[key] = build()
                view: T = self._views[key]
                return view
        except sqlite3.ProgrammingError:
            if self.closed:  # renamed or discarded since this request was let in
                raise Refusal("stale") from None
            raise

    def close(self) -> None:
        self.closed = True
        self.campaign.close()
