"""The other end of ui/transport.js. A page's address, after /ui, takes its requests and its sockets.

Views are followed over WebSockets: a browser allows a server six other connections, for all its tabs.
"""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from chevet.app.messages import progress_reply, refusal_reply
from chevet.app.requests.home import BACKUP_BYTES
from chevet.core.job import Estimate
from chevet.core.refusal import Refusal
from chevet.server.access import BODY_BYTES, caller_of, language_of, read_body, require_gm, site_of
from chevet.server.streams import stream

SECONDS_BETWEEN_HEARTBEATS = 4
SECONDS_BETWEEN_REPORTS = 0.1
SECONDS_TO_ASK = 10
_PATHS = ("/ui", "/ui/c/{name}", "/ui/seat/{token}")
# Base 64 adds a third to the largest file.
_GM_BYTES = BACKUP_BYTES * 7 // 5


async def reply(request: Request) -> Response:
    site, at_seat = site_of(request), "token" in request.path_params
    if not at_seat:
        require_gm(request)
    caller = await site.work.run(lambda _: caller_of(request))
    body = await read_body(request, BODY_BYTES if at_seat else _GM_BYTES)
    try:
        answer = await site.work.run(lambda progress: site.app.reply(body, caller, progress))
    finally:
        site.work.wake()
    return Response(answer, media_type="application/json")


async def converse(socket: WebSocket) -> None:
    """One request a socket: followed if the address says `follow`, or else answered with its progress."""
    await socket.accept()
    # A binary message has no "text" key.
    with suppress(WebSocketDisconnect, TimeoutError, KeyError):
        data = await asyncio.wait_for(socket.receive_text(), SECONDS_TO_ASK)
        await _while_open(socket, data)


async def _while_open(socket: WebSocket, data: str) -> None:
    talk = _follow if "follow" in socket.query_params else _answer

    async def speak() -> None:
        try:
            await talk(socket, data)
        except Refusal as refusal:
            await socket.send_text(refusal_reply(refusal, language_of(socket)).decode())
        await socket.close()

    tasks = [asyncio.ensure_future(speak()), asyncio.ensure_future(socket.receive_text())]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    # Either may have found the socket closed, which is how a page says that it has heard enough.
    await asyncio.gather(*tasks, return_exceptions=True)


async def _follow(socket: WebSocket, data: str) -> None:
    site = site_of(socket)
    subscription = site.app.follow(data)
    # Admitted again at each look, so that revoking a seat cuts its stream.
    looks = stream(site.work, lambda: subscription.poll(caller_of(socket)), SECONDS_BETWEEN_HEARTBEATS)
    async for news in looks:
        await socket.send_text(news.decode() if news else "{}")
        if subscription.ended:
            return


async def _answer(socket: WebSocket, data: str) -> None:
    site, shares, estimates = site_of(socket), [0.0], list[Estimate]()

    def note(share: float) -> None:
        shares[0] = share
        if isinstance(share, Estimate):
            estimates[:] = [share]

    job = site.work.run(lambda progress: site.app.reply(data, caller_of(socket), progress), note)
    answer = asyncio.ensure_future(job)
    try:
        while not (await asyncio.wait([answer], timeout=SECONDS_BETWEEN_REPORTS))[0]:
            await socket.send_text(progress_reply(shares[0], estimates.pop() if estimates else None).decode())
        await socket.send_text(answer.result().decode())
    finally:
        answer.cancel()
        site.work.wake()


ROUTES = [
    *(Route(path, reply, methods=["POST"]) for path in _PATHS),
    *(WebSocketRoute(path, converse) for path in _PATHS),
]
