"""The campaigns of the data folder, and the one file that Chevet may have been started on."""

import tempfile
import threading
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from chevet.app.library.keys import Keys
from chevet.app.library.names import check_name, same_name, with_number
from chevet.app.library.room import Room
from chevet.core.refusal import Refusal
from chevet.storage.faults import file_faults

SUFFIX = ".chevet"


def _campaigns_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith(".")}


def _free_name(wanted: str, taken: Iterable[str]) -> str:
    names = list(taken)
    candidates = (wanted if number == 1 else with_number(wanted, number) for number in count(1))
    return next(name for name in candidates if not any(same_name(name, other) for other in names))


class Library:
    def __init__(self, folder: Path, guest: Path | None = None) -> None:
        with file_faults(str(folder)):
            folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.keys = folder.resolve(), Keys(folder / "keys.json")
        self.guest = guest.parent.resolve() / guest.name if guest else None
        self._rooms: dict[str, Room] = {}
        self._lock = threading.RLock()
        if guest:
            self._rooms[guest.stem] = Room(guest.stem, guest.parent.resolve() / guest.name)

    def files(self) -> dict[str, Path]:
        """A name is only ever looked up here: one that a request gives is never joined to a path."""
        return _campaigns_in(self.folder) | ({self.guest.stem: self.guest} if self.guest else {})

    def discarded(self) -> dict[str, Path]:
        return _campaigns_in(self.folder / "bin")

    def path(self, name: str) -> Path:
        path = self.files().get(name)
        if path is None:
            raise Refusal("no-campaign", word=name)
        return path

    def room(self, name: str) -> Room:
        with self._lock:
            room = self._rooms.get(name)
            if room is None or not room.is_current():
                self._close(name)
                room = self._rooms[name] = Room(name, self.path(name))
            return room

    def seated(self, token: str) -> tuple[str, str]:
        """The campaign that a seat's token opens, and as whom."""
        with self._lock:
            seat = self.keys.seat(token)
            if seat is None:
                raise Refusal("no-seat")
            name = Path(seat.file).stem
            room = self._rooms.get(name)
            if str(room.path if room else self.files().get(name)) != seat.file:
                raise Refusal("seat-closed")
            return name, seat.who

    def add(self, wanted: str, write: Callable[[Path], None], *, numbered: bool = False) -> str:
        """A new campaign, which appears only once `write` has made the whole of it."""
        name = check_name(wanted)
        with file_faults(str(self.folder)), tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            draft = Path(scratch) / f"{name}{SUFFIX}"
            write(draft)
            with self._lock:
                name = _free_name(name, self.files()) if numbered else self._unused(name)
                path = self.folder / f"{name}{SUFFIX}"
                # The seats of an earlier campaign of that name must not open this one.
                self.keys.revoke(path)
                draft.rename(path)
        return name

    def rename(self, name: str, wanted: str) -> str:
        with self._lock:
            path, new_name = self.path(name), self._unused(check_name(wanted), but=name)
            if new_name != name:
                target = path.with_name(new_name + path.suffix)
                if target.exists() and not target.samefile(path):
                    raise Refusal("campaign-name-taken", word=new_name)
                room = self._rooms.get(name)
                self._move(name, target)
                if room:
                    room.new_name = new_name
                self.keys.move(path, target)
                self.guest = target if path == self.guest else self.guest
            return new_name

    def discard(self, name: str) -> None:
        """Move a campaign to the bin, a folder that Chevet never empties."""
        with self._lock:
            path, bin = self.path(name), self.folder / "bin"
            if path.parent != self.folder:
                raise Refusal("not-in-folder", file=str(path))
            with file_faults(str(bin)):
                bin.mkdir(exist_ok=True)
            room = self._rooms.get(name)
            self._move(name, bin / f"{_free_name(name, (old.stem for old in bin.iterdir()))}{SUFFIX}")
            if room:
                room.discarded = True
            self.keys.revoke(path)
            self.guest = None if path == self.guest else self.guest

    def bring_back(self, name: str) -> str:
        """Out of the bin, beside any campaign that has taken its name."""
        with self._lock:
            path, new_name = self.discarded().get(name), _free_name(name, self.files())
            if path is None:
                raise Refusal("no-campaign", word=name)
            target = self.folder / f"{new_name}{SUFFIX}"
            self.keys.revoke(target)
            with file_faults(str(path)):
                path.rename(target)
            return new_name

    def close(self) -> None:
        with self._lock:
            for name in list(self._rooms):
                self._close(name)

    def _unused(self, name: str, but: str = "") -> str:
        if any(same_name(name, other) for other in self.files() if other != but):
            raise Refusal("campaign-name-taken", word=name)
        return name

    def _move(self, name: str, target: Path) -> None:
        path = self.path(name)
        # Windows cannot move a file that is open.
        self._close(name)
        with file_faults(str(path)):
            if same_name(name, target.stem) and target.parent == path.parent:
                # A file system that ignores case may take this for no change at all.
                path = path.rename(path.with_stem(_free_name(name, self.files())))
            path.rename(target)

    def _close(self, name: str) -> None:
        if room := self._rooms.pop(name, None):
            room.close()
