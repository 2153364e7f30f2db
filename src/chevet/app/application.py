"""The one way in for every screen: a request goes in, and a view comes out."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

import msgspec

from chevet.app.library.campaigns import Library
from chevet.app.library.rehearsal import Rehearsal
from chevet.app.library.room import Room
from chevet.app.messages import read_message, refusal_reply
from chevet.app.once import Once, receipt
from chevet.app.patches import patch
from chevet.app.request import Answering, Caller, Installation, Visit
from chevet.core.job import Job, Progress, finish
from chevet.core.refusal import Refusal
from chevet.views.viewer import GM
from chevet.wording.words import Words

V = TypeVar("V")


class App:
    """Safe to share between threads, and needs none."""

    def __init__(self, library: Library, installation: Installation | None = None) -> None:
        self.library, self._installation, self._once = library, installation, Once()

    def call(
        self,
        request: Answering[V],
        caller: Caller,
        *,
        id: str | None = None,
        progress: Progress | None = None,
    ) -> V:
        """A change that is asked again with the same `id` gets its first answer. Raises `Refusal`."""
        view: V = finish(self._answering(request, caller, id), progress)
        return view

    def reply(self, data: bytes | str, caller: Caller, progress: Progress | None = None) -> bytes:
        """`call`, from JSON to JSON: `{"view": …}` or `{"refusal": …}`."""
        try:
            return finish(self.replying(data, caller), progress)
        except Refusal as refusal:
            return refusal_reply(refusal, caller.language)

    def replying(self, data: bytes | str, caller: Caller) -> Job[bytes]:
        """`reply` in slices, for a shell with one thread to answer others between two."""
        try:
            message = read_message(data)
            view = yield from self._answering(message.request, caller, message.id, message.rehearsal)
            return msgspec.json.encode({"view": view})
        except Exception as error:
            return refusal_reply(error, caller.language)

    def _answering(
        self, request: Answering[Any], caller: Caller, id: str | None, rehearsal: Rehearsal | None = None
    ) -> Job[Any]:
        words, room = Words(caller.language), None
        try:
            if caller.viewer is not GM and not request.for_seats:
                raise Refusal("gm-only")
            if room := self._enter(caller):
                if rehearsal and caller.viewer is GM and not (request.changes or request.is_never_rehearsed):
                    room = room.after(rehearsal)
                words = room.campaign.words(caller.language)
            sent = receipt(id, request, caller) if id and request.changes else None
            visit = Visit(self.library, self._installation, room, caller.viewer, words, sent)
            if id and request.changes:
                view = self._once.do(id, request, caller, lambda: request.answer(visit))
            else:
                view = request.answer(visit)
            return (yield from view) if isinstance(view, Generator) else view
        except Refusal as refusal:
            if room and refusal.code == "file-replaced":
                room.closed = True
                return (yield from self._answering(request, caller, id, rehearsal))
            refusal.message = words.explain(refusal)
            raise

    def follow(self, data: bytes | str) -> "Subscription":
        def look(caller: Caller) -> tuple[Room | None, Any]:
            request = read_message(data).request
            if request.changes:
                raise Refusal("bad-request", detail=type(request).__name__)
            view = self.call(request, caller)
            return self._enter(caller), view

        return Subscription(look)

    def _enter(self, caller: Caller) -> Room | None:
        try:
            return None if caller.campaign is None else self.library.room(caller.campaign)
        except Refusal:
            if caller.viewer is GM:
                raise
            # The GM's paths are not for players.
            raise Refusal("seat-closed") from None


class Subscription:
    """One screen's view, kept up to date. The shell polls it whenever something may have changed."""

    def __init__(self, look: Callable[[Caller], tuple[Room | None, Any]]) -> None:
        self._look = look
        self._room: Room | None = None
        self._sent: Any = msgspec.UNSET
        self.ended = False

    def poll(self, caller: Caller) -> bytes | None:
        """`{"view"}` first, then a `{"patch"}` or nothing, and at the end `{"moved"}` or `{"refusal"}`."""
        if self.ended:
            return None
        try:
            return self._news(caller)
        except Exception as error:
            self.ended = True
            return refusal_reply(error, caller.language)

    def _moved(self, room: Room | None) -> str | None:
        """The campaign at which the page must load again, if it must."""
        if self._room is None:
            return None
        # A seat's caller has the new name already. Another campaign may have taken the old one.
        if room is None or (self._room.new_name and room.name == self._room.name):
            return self._room.new_name
        return room.name if room.campaign.game is not self._room.campaign.game else None

    def _news(self, caller: Caller) -> bytes | None:
        try:
            room, view = self._look(caller)
        except Refusal:
            if self._room and self._room.discarded:
                raise Refusal("campaign-discarded", word=self._room.name) from None
            if not (self._room and self._room.new_name):
                raise
            room = view = None
        if moved := self._moved(room):
            self.ended = True
            return msgspec.json.encode({"moved": moved})
        self._room, sent, self._sent = room, self._sent, view
        if sent is msgspec.UNSET:
            return msgspec.json.encode({"view": view})
        edits = patch(sent, view)
        return msgspec.json.encode({"patch": edits}) if edits else None
