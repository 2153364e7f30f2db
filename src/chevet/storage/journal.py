"""A campaign's commands, with their events and dice. Reading one never costs more as the campaign ages."""

import secrets
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from chevet.core.model.commands import Command, Correct
from chevet.core.model.events import Event
from chevet.core.notation.clock import day_of
from chevet.core.play.chance import Rolled
from chevet.core.play.kept import load_command
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.storage.faults import Damaged, damaged_data, require

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=2**62)]
Place = tuple[int, int]  # of a piece of events: its command, and its rank there
PIECE_EVENTS = 200
_PIECES_AT_ONCE = 100
_CORRECT = Correct.__struct_config__.tag


class Heading(Struct, frozen=True):
    """A command without its events. `stamp` changes whenever they do, and no other command has it."""

    number: int
    stamp: str
    command: Command
    began: int
    ended: int
    pieces: int


class Entry(Struct, frozen=True):
    """One command of the journal, with its answers."""

    number: int
    command: Command
    began: int
    ended: int
    events: list[Event]


class Row(Struct, forbid_unknown_fields=True):
    """All that is stored of a command, as JSON.

    `other_side` holds the parts that it changed, as they were before it or, once it is undone, after it.
    """

    command: Raw
    began: Count
    ended: Count
    events: Raw
    rolled: Raw
    other_side: Raw


class _Stored(Struct, array_like=True):
    number: int
    stamp: str
    command: Raw
    began: int
    ended: int
    days: list[int]  # on which each piece of its events begins


class _Verb(Struct):
    verb: str


class _Piece(Struct, array_like=True):
    """It repeats its key, which zlib's checksum would not cover otherwise."""

    number: int
    index: int
    events: Raw


def pack(value: Any) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 3)


def unpack(stored: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(zlib.decompress(stored), type=kind)


def insert_row(connection: sqlite3.Connection, number: int, row: Row) -> None:
    days = _insert_events(connection, number, [], msgspec.json.decode(row.events, type=list[Event]))
    _insert(connection, number, row.command, row.began, row.ended, days, row.rolled, row.other_side)


def _insert(
    connection: sqlite3.Connection,
    number: int,
    command: Raw,
    began: int,
    ended: int,
    days: list[int],
    rolled: object,
    other_side: object,
) -> None:
    heading = _Stored(number, secrets.token_hex(8), command, began, ended, days)
    connection.execute(
        "INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?)",
        (number, pack(heading), pack(rolled), pack(other_side)),
    )


def _insert_events(
    connection: sqlite3.Connection, number: int, days: list[int], events: Iterable[Event]
) -> list[int]:
    """In pieces of whole days, after those that begin on `days`."""
    pieces: list[list[Event]] = [[]]
    for _, day in groupby(events, lambda event: day_of(event.time)):
        if len(pieces[-1]) >= PIECE_EVENTS:
            pieces.append([])
        pieces[-1] += day
    connection.executemany(
        "INSERT OR REPLACE INTO events VALUES (?, ?, ?)",
        ((number, index, pack((number, index, piece))) for index, piece in enumerate(pieces, len(days))),
    )
    connection.executemany(
        "INSERT OR REPLACE INTO keywords VALUES (?, ?, NULL)",
        ((number, index) for index in range(len(days), len(days) + len(pieces))),
    )
    return days + [day_of(piece[0].time) if piece else 0 for piece in pieces]


class Journal:
    """Commands count from 1. Those past `head` were undone."""

    def __init__(self, connection: sqlite3.Connection, name: str, game: Game) -> None:
        self.connection, self.name, self._game, self.head = connection, name, game, 0
        self._unsaved_summaries: dict[tuple[int, str], bytes] = {}

    def length(self) -> int:
        return int(self.connection.execute("SELECT coalesce(max(number), 0) FROM journal").fetchone()[0])

    def heading(self, number: int) -> Heading:
        stored = self._stored(number)
        with damaged_data(self.name):
            command = load_command(self._game, msgspec.json.decode(stored.command))
        return Heading(number, stored.stamp, command, stored.began, stored.ended, len(stored.days))

    def command(self, number: int) -> Command | None:
        return self.heading(number).command if 1 <= number <= self.length() else None

    def is_corrected(self, number: int) -> bool:
        """A correction is a step of its own, which tells the whole command again."""
        if not 0 < number < self.head:
            return False
        with damaged_data(self.name):
            return msgspec.json.decode(self._stored(number + 1).command, type=_Verb).verb == _CORRECT

    def events(self, number: int, days: tuple[int, int] | None = None) -> list[Event]:
        """With `days`, only from the first of these to the last. A corrected command has none."""
        if self.is_corrected(number):
            return []
        starts = self._stored(number).days
        if days is None:
            return [event for index in range(len(starts)) for event in self._piece(number, index)]
        first, last = days
        return [
            event
            for index, (start, following) in enumerate(zip(starts, [*starts[1:], first], strict=True))
            if start <= last and following >= first
            for event in self._piece(number, index)
            if first <= day_of(event.time) <= last
        ]

    def entry(self, number: int) -> Entry:
        heading = self.heading(number)
        return Entry(number, heading.command, heading.began, heading.ended, self.events(number))

    def entries(
        self, *, newest_first: bool = False, first: int = 1, last: int | None = None
    ) -> Iterator[Entry]:
        numbers = range(max(1, first), 1 + (self.head if last is None else min(last, self.head)))
        return map(self.entry, reversed(numbers) if newest_first else numbers)

    def rolled(self) -> list[Rolled]:
        """The dice of the last command."""
        return self._column("rolled", self.head, list[Rolled]) if self.head else []

    def rolled_next(self) -> list[Rolled]:
        """The dice of the command that a redo would play."""
        return self._column("rolled", self.head + 1, list[Rolled]) if self.head < self.length() else []

    def row(self, number: int) -> Row:
        stored = self._stored(number)
        pieces = (bytes(self._raw_piece(number, index))[1:-1] for index in range(len(stored.days)))
        rolled, other_side = (self._column(column, number, Raw) for column in ("rolled", "other_side"))
        events = Raw(b"[%s]" % b",".join(pieces))
        return Row(stored.command, stored.began, stored.ended, events, rolled, other_side)

    def summary(self, number: int, reader: str, kind: type[T], tell: Callable[[list[Event]], T]) -> T:
        """What `tell` makes of a command's events for `reader`, a name for one viewer in one language.

        A long command is told once. Its summary is stored with the next change, since reading never writes.
        """
        stored = self._stored(number)
        if len(stored.days) == 1 or self.is_corrected(number):
            return tell(self.events(number))
        key = number, f"{stored.stamp} {reader}"
        rows = self.connection.execute("SELECT value FROM summaries WHERE (number, reader) = (?, ?)", key)
        if known := self._unsaved_summaries.get(key) or next(rows, [None])[0]:
            with suppress(msgspec.DecodeError, zlib.error, TypeError):
                return unpack(known, kind)
        told = tell(self.events(number))
        self._unsaved_summaries[key] = pack(told)
        return told

    def pieces_with(
        self,
        names: Sequence[str],
        words: Sequence[str],
        unless: str | None = None,
        *,
        before: Place | None = None,
    ) -> Iterator[tuple[Place, list[Event]]]:
        """Newest first, the pieces whose keywords hold `names`, and `words` or else `unless`.

        Those that have no keywords yet are given too.
        """
        named, worded = (" AND ".join(["1", *["instr(words, ?)"] * len(keys)]) for keys in (names, words))
        query = f"""SELECT number, piece FROM keywords WHERE (number, piece) < (?, ?)
            AND (words IS NULL OR {named} AND ({worded} OR instr(words, ?)))
            ORDER BY number DESC, piece DESC LIMIT {_PIECES_AT_ONCE}"""
        start = before or (self.head + 1, 0)
        while places := self.connection.execute(query, (*start, *names, *words, unless)).fetchall():
            yield from ((place, self._piece(*place)) for place in places if not self.is_corrected(place[0]))
            start = places[-1] if len(places) == _PIECES_AT_ONCE else (0, 0)

    def save_keywords(self, keywords: Callable[[list[Event]], str]) -> None:
        """For the pieces that lack them: the last command's, or all those of an older format's file."""
        unread = self.connection.execute("SELECT number, piece FROM keywords WHERE words IS NULL").fetchall()
        for place in unread:
            # Damage to an old page must not stop play. Whoever reads that page is told of it.
            with suppress(Refusal):
                found = keywords(self._piece(*place))
                self.connection.execute(
                    "UPDATE keywords SET words = ? WHERE (number, piece) = (?, ?)", (found, *place)
                )

    def _save_summaries(self) -> None:
        while self._unsaved_summaries:
            key, value = self._unsaved_summaries.popitem()
            self.connection.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", (*key, value))

    def _append(
        self,
        command: Command,
        began: int,
        ended: int,
        events: Sequence[Event],
        rolled: Sequence[Rolled],
        other_side: object,
    ) -> None:
        self._drop_undone()
        number, written = self.head + 1, Raw(msgspec.json.encode(command))
        days = _insert_events(self.connection, number, [], events)
        _insert(self.connection, number, written, began, ended, days, rolled, other_side)

    def _prolong(
        self, ended: int, events: Sequence[Event], rolled: Sequence[object], other_side: object, release: bool
    ) -> None:
        """Add to the last command. With `release`, what was held back from players no longer is."""
        self._drop_undone()
        number, stored = self.head, self._stored(self.head)
        days = stored.days[:-1]
        reopened = self._piece(number, len(days))
        while release and days and any(event.held for event in self._piece(number, len(days) - 1)):
            days.pop()
            reopened = self._piece(number, len(days)) + reopened
        if release:
            reopened = [replace(event, held=False) if event.held else event for event in reopened]
        self.connection.execute("DELETE FROM summaries WHERE number = ?", (number,))
        days = _insert_events(self.connection, number, days, [*reopened, *events])
        _insert(self.connection, number, stored.command, stored.began, ended, days, rolled, other_side)

    def _drop_undone(self) -> None:
        self._save_summaries()
        if self.connection.execute("DELETE FROM journal WHERE number > ?", (self.head,)).rowcount:
            for table in ("events", "summaries", "keywords"):
                self.connection.execute(f"DELETE FROM {table} WHERE number > ?", (self.head,))

    def _column(self, column: str, number: int, kind: type[T]) -> T:
        with damaged_data(self.name):
            row = self.connection.execute(f"SELECT {column} FROM journal WHERE number = ?", (number,))
            return unpack(_blob(row), kind)

    def _stored(self, number: int) -> _Stored:
        stored = self._column("heading", number, _Stored)
        with damaged_data(self.name):
            require(stored.number == number and stored.days)
        return stored

    def _raw_piece(self, number: int, index: int) -> Raw:
        with damaged_data(self.name):
            row = self.connection.execute(
                "SELECT value FROM events WHERE number = ? AND piece = ?", (number, index)
            )
            piece = unpack(_blob(row), _Piece)
            require((piece.number, piece.index) == (number, index))
        return piece.events

    def _piece(self, number: int, index: int) -> list[Event]:
        with damaged_data(self.name):
            return msgspec.json.decode(self._raw_piece(number, index), type=list[Event])


def _blob(cursor: sqlite3.Cursor) -> bytes:
    [value] = cursor.fetchone() or [None]
    if not isinstance(value, bytes):
        raise Damaged
    return value
