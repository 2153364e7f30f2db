"""The application's work, in threads: a slow answer steps aside for the others, and stops when unwanted."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from chevet.core.job import Progress
from chevet.core.refusal import Refusal

T = TypeVar("T")
# Python runs one thread at a time, so a slow answer must stand still. It is never starved for longer.
_LONGEST_PAUSE = 0.5


class Work:
    def __init__(self) -> None:
        self.stopping = False
        self.changed = asyncio.Event()  # replaced each time that it is set
        self._quick: set[object] = set()
        self._turn = threading.Condition()

    def wake(self) -> None:
        """Have every stream look at its view now. Call it on the event loop."""
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def stop(self) -> None:
        self.stopping = True
        self.wake()

    async def run(self, job: Callable[[Progress], T], report: Progress | None = None) -> T:
        """A job is quick until it reports progress. Cancelling the task stops it at its next report."""
        ticket, abandoned = object(), threading.Event()

        def progress(share: float) -> None:
            self._release(ticket)
            with self._turn:
                self._turn.wait_for(lambda: not self._quick, _LONGEST_PAUSE)
            if self.stopping or abandoned.is_set():
                raise Refusal("stopping" if self.stopping else "cancelled")
            if report:
                report(share)

        with self._turn:
            self._quick.add(ticket)
        try:
            return await asyncio.to_thread(job, progress)
        finally:
            abandoned.set()
            self._release(ticket)

    def _release(self, ticket: object) -> None:
        with self._turn, suppress(KeyError):
            self._quick.remove(ticket)
            self._turn.notify_all()
