"""The GM's token and the players' seats. They stay out of campaign files, which get shared."""

import hmac
import secrets
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from chevet.core.refusal import Refusal
from chevet.storage.faults import file_faults


class Seat(Struct, frozen=True):
    """The right to see the campaign in `file` as `who`: a character's id, or TABLE."""

    token: str
    file: str
    who: str


class _Stored(Struct, frozen=True):
    gm: str
    seats: tuple[Seat, ...] = ()


def _new_token() -> str:
    return secrets.token_urlsafe(18)


def _same(given: str, token: str) -> bool:
    return bool(given) and hmac.compare_digest(given.encode(errors="replace"), token.encode())


class Keys:
    """Reads its file at each use, so that a seat revoked by one server is revoked for all."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self.gm = _new_token()
        stored = self._read()
        self.gm = stored.gm
        if not path.exists():
            self._write(())

    def is_gm(self, token: str) -> bool:
        return _same(token, self.gm)

    def seat(self, token: str) -> Seat | None:
        with self._lock:
            return next((seat for seat in self._read().seats if _same(token, seat.token)), None)

    def tokens(self) -> set[str]:
        with self._lock:
            return {seat.token for seat in self._read().seats}

    def seats(self, file: Path) -> dict[str, Seat]:
        with self._lock:
            return {seat.who: seat for seat in self._read().seats if seat.file == str(file)}

    def grant(self, file: Path, who: str) -> Seat:
        """The seat of `who`, made if there is none."""
        with self._lock:
            seats = self._read().seats
            seat = next((seat for seat in seats if (seat.file, seat.who) == (str(file), who)), None)
            if seat is None:
                seat = Seat(_new_token(), str(file), who)
                self._write((*seats, seat))
            return seat

    def revoke(self, file: Path, who: str | None = None) -> None:
        """One seat of a campaign, or all of them."""
        with self._lock:
            self._write(s for s in self._read().seats if s.file != str(file) or who not in (None, s.who))

    def move(self, file: Path, to: Path) -> None:
        with self._lock:
            kept = (seat for seat in self._read().seats if seat.file != str(to))
            self._write(replace(seat, file=str(to)) if seat.file == str(file) else seat for seat in kept)

    def _read(self) -> _Stored:
        with file_faults(str(self._path)):
            try:
                return msgspec.json.decode(self._path.read_bytes(), type=_Stored)
            except FileNotFoundError:
                return _Stored(self.gm)
            except msgspec.DecodeError:
                raise Refusal("damaged-keys", file=str(self._path)) from None

    def _write(self, seats: Iterable[Seat]) -> None:
        data = msgspec.json.encode(_Stored(self.gm, tuple(seats)))
        with file_faults(str(self._path)):
            # A temporary file is readable by its owner alone, and replacing never leaves half a file.
            with tempfile.NamedTemporaryFile(dir=self._path.parent, suffix=".tmp", delete=False) as draft:
                draft.write(data)
            Path(draft.name).replace(self._path)
