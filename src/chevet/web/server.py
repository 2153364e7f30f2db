"""Starting and stopping the embedded server."""

import asyncio
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from chevet.web.access import Site
from chevet.web.app import create_app
from chevet.web.library import Library, data_folder
from chevet.web.network import LOOPBACK, listen
from chevet.wording.words import Words

# Enough that a few long prognoses never leave a hit waiting for a thread.
_THREADS = 32
_SECONDS_TO_FINISH = 5


class Server(uvicorn.Server):
    def __init__(self, site: Site, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app(site),
            lifespan="off",
            ws="none",
            log_config=None,
            # Addresses hold tokens.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._site, self._on_ready = site, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, which a stream never does by itself.
        self._site.streams.stop()
        await super().shutdown(sockets)


def _open_browser(address: str) -> None:
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def serve(file: Path | None, *, port: int | None, lan: bool, browser: bool, language: str) -> None:
    """Serve until Ctrl+C."""
    words = Words(language)
    with closing(Library(data_folder(), file)) as library, listen(port, lan=lan) as listener:
        site = Site(library, language, listener.getsockname()[1], lan)
        address = f"http://{LOOPBACK}:{site.port}/?token={library.keys.gm}"

        def announce() -> None:
            # Alone on standard output, for the programs that start Chevet.
            print(address, flush=True)
            print(words.say("web.started.lan" if lan else "web.started"), file=sys.stderr, flush=True)
            if browser:
                _open_browser(address)

        # uvicorn raises the signal again once it has stopped.
        with suppress(KeyboardInterrupt):
            Server(site, announce).run([listener])
