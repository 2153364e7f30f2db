"""Event streams: each sends its view on connection, then whenever that view changes, and only then."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from litestar.response import ServerSentEvent, ServerSentEventMessage

from chevet.core.refusal import Refusal

# Another process changes a file without telling the server.
SECONDS_BETWEEN_LOOKS = 0.5
SECONDS_BETWEEN_HEARTBEATS = 15
# A handler's `opt` for a stream: gzip would hold its messages back.
UNCOMPRESSED = {"uncompressed": True}


class Streams:
    def __init__(self) -> None:
        self.stopping = False
        self._changed = asyncio.Event()

    def wake(self) -> None:
        """Have every stream look at its view now. Call it on the event loop."""
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def stop(self) -> None:
        self.stopping = True
        self.wake()

    def follow(self, look: Callable[[], bytes]) -> ServerSentEvent:
        """`look` gives the view as JSON. It runs in a thread, and ends the stream with a `Refusal`."""
        return ServerSentEvent(self._messages(look))

    async def _messages(self, look: Callable[[], bytes]) -> AsyncIterator[ServerSentEventMessage]:
        sent, last_beat = b"", time.monotonic()
        while not self.stopping:
            # Taken before looking, so that a change made meanwhile is not missed.
            changed = self._changed
            try:
                view = await asyncio.to_thread(look)
            except Refusal:
                return
            if view != sent:
                yield ServerSentEventMessage(data=(sent := view))
            if time.monotonic() - last_beat > SECONDS_BETWEEN_HEARTBEATS:
                last_beat = time.monotonic()
                yield ServerSentEventMessage(data=None, comment="")
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), SECONDS_BETWEEN_LOOKS)
