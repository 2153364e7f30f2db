"""The embedded server while it runs: what it listens to, and how it stops."""

import asyncio
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import uvicorn

from chevet.app.application import App
from chevet.app.library.campaigns import Library
from chevet.core.refusal import Refusal
from chevet.server import network
from chevet.server.access import BODY_BYTES
from chevet.server.routes import create_asgi
from chevet.server.site import Site

# Enough that a few long prognoses never leave a hit waiting for a thread.
_THREADS = 32
_SECONDS_TO_FINISH = 5


class Server(uvicorn.Server):
    """The application's `Installation`."""

    def __init__(
        self, library: Library, language: str, listener: socket.socket, language_was_asked: bool = False
    ) -> None:
        host, self.port = listener.getsockname()
        self.phones = host != network.LOOPBACK
        self.locked_out = set() if self.phones else library.keys.tokens()
        self.site = Site(App(library, self), self, language, language_was_asked)
        self._listener, self._switching = listener, threading.Lock()
        config = uvicorn.Config(
            create_asgi(self.site),
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=BODY_BYTES,
            log_config=None,
            # Addresses hold tokens.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)

    def run_until_stopped(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        # Windows' usual loop closes the listening socket when a phone drops while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            self._loop = runner.get_loop()
            self._loop.set_default_executor(ThreadPoolExecutor(_THREADS))
            runner.run(self.serve([self._listener]))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, which a stream never does by itself.
        self.site.work.stop()
        await super().shutdown(sockets)

    def quit(self) -> None:
        self.should_exit = True

    def addresses(self) -> list[str]:
        return network.lan_addresses()

    def seat_url(self, address: str, token: str) -> str:
        return f"http://{address}:{self.port}/seat/{token}"

    def let_phones_in(self, wanted: bool) -> None:
        with self._switching:
            if wanted != self.phones:
                asyncio.run_coroutine_threadsafe(self._listen_again(wanted), self._loop).result()
            self.locked_out = set()

    async def _listen_again(self, phones: bool) -> None:
        """On the same port, so that no address changes. The GM's connections stay open."""
        for listening in self.servers:
            listening.close()
        try:
            listener = network.listen(self.port, lan=phones)
        except Refusal:
            await super().startup([network.listen(self.port, lan=self.phones)])
            raise Refusal("phones-refused", port=str(self.port)) from None
        self.phones = phones
        await super().startup([listener])
        connections: list[Any] = [] if phones else list(self.server_state.connections)
        for transport in (connection.transport for connection in connections):
            if transport.get_extra_info("sockname")[0] != network.LOOPBACK:
                transport.abort()
