"""A campaign held open, with the views that its screens share."""

import sqlite3
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from chevet.app.library.rehearsal import Rehearsal, rehearse
from chevet.core.refusal import Refusal
from chevet.open_campaign import OpenCampaign
from chevet.views.board import CardCache

T = TypeVar("T")


class Room:
    def __init__(self, name: str, path: Path, campaign: OpenCampaign | None = None) -> None:
        self.name, self.path, self.campaign = name, path, campaign or OpenCampaign.open(path)
        self.closed = self.discarded = False
        self.new_name: str | None = None
        self.card_cache = CardCache()
        self._revision = -1
        self._views: dict[Hashable, Any] = {}
        # What a view carries from one revision to the next. It must check that this still holds.
        self.kept: dict[Hashable, Any] = {}
        self.unplayed: dict[int, Refusal] = {}  # the steps of its rehearsal that were refused
        self._rehearsed: tuple[int, Rehearsal, Room] | None = None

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

    def after(self, rehearsal: Rehearsal) -> "Room":
        """A scratch room, in which these steps have been played. Only the last one is kept."""
        with self.campaign.reading() as file:
            if not self._rehearsed or self._rehearsed[:2] != (file.revision, rehearsal):
                scratch, unplayed = rehearse(self.campaign, rehearsal)
                room = Room(self.name, self.path, scratch)
                room.unplayed, self._rehearsed = unplayed, (file.revision, rehearsal, room)
            return self._rehearsed[2]

    def close(self) -> None:
        self.closed = True
        self.campaign.close()
