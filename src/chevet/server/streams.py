"""Following a view: it is looked at after each change, and twice a second for other programs' changes."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from chevet.server.work import Work

SECONDS_BETWEEN_LOOKS = 0.5


async def stream(work: Work, news: Callable[[], bytes | None], beat: float) -> AsyncIterator[bytes | None]:
    """What `news` gives, and None every `beat` seconds, whatever happens, to show that the line is alive."""
    next_beat = time.monotonic() + beat
    while not work.stopping:
        # Taken before looking, so that a change made meanwhile is not missed.
        changed, look = work.changed, asyncio.ensure_future(work.run(lambda _: news()))
        try:
            # A look waits for a long command to end.
            while not (await asyncio.wait([look], timeout=beat))[0]:
                yield None
        finally:
            look.cancel()
        if found := look.result():
            yield found
        if time.monotonic() > next_beat:
            next_beat = time.monotonic() + beat
            yield None
        with suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), SECONDS_BETWEEN_LOOKS)
