"""The other end of ui/transport.js. A page's address, after /ui, takes its requests and its sockets.

Views are followed over WebSockets: a browser allows a server six other connections, for all its tabs.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, post, websocket
from litestar.exceptions import WebSocketDisconnect

from chevet.app.messages import refusal_reply
from chevet.app.requests.home import BACKUP_BYTES
from chevet.core.refusal import Refusal
from chevet.server.access import AnyRequest, caller_of, gm_only, language_of, site_of
from chevet.server.streams import stream

Socket = WebSocket[Any, Any, Any]
SECONDS_BETWEEN_HEARTBEATS = 4
SECONDS_BETWEEN_REPORTS = 0.1
SECONDS_TO_ASK = 10
_GM, _SEAT = ["/ui", "/ui/c/{name:str}"], "/ui/seat/{token:str}"
_JSON = "application/json"


async def _reply(request: AnyRequest) -> bytes:
    site = site_of(request)
    # Admitted first, so that a stranger's body is never read.
    caller = await site.work.run(lambda _: caller_of(request))
    body = await request.body()
    try:
        return await site.work.run(lambda progress: site.app.reply(body, caller, progress))
    finally:
        site.work.wake()


# Base 64 adds a third to the largest file.
@post(_GM, guards=[gm_only], status_code=200, media_type=_JSON, request_max_body_size=BACKUP_BYTES * 7 // 5)
async def reply_to_gm(request: AnyRequest) -> bytes:
    return await _reply(request)


@post(_SEAT, status_code=200, media_type=_JSON)
async def reply_to_seat(request: AnyRequest) -> bytes:
    return await _reply(request)


@websocket([*_GM, _SEAT])
async def converse(socket: Socket) -> None:
    """One request a socket: followed if the address says `follow`, or else answered with its progress."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        data = await asyncio.wait_for(socket.receive_text(), SECONDS_TO_ASK)
        await _while_open(socket, _follow if "follow" in socket.query_params else _answer, data)


async def _while_open(socket: Socket, talk: Callable[[Socket, str], Awaitable[None]], data: str) -> None:
    async def speak() -> None:
        try:
            await talk(socket, data)
        except Refusal as refusal:
            await socket.send_text(refusal_reply(refusal, language_of(socket)))
        await socket.close()

    tasks = [asyncio.ensure_future(speak()), asyncio.ensure_future(socket.receive_text())]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    # Either may have found the socket closed, which is how a page says that it has heard enough.
    await asyncio.gather(*tasks, return_exceptions=True)


async def _follow(socket: Socket, data: str) -> None:
    site = site_of(socket)
    subscription = site.app.follow(data)
    # Admitted again at each look, so that revoking a seat cuts its stream.
    looks = stream(site.work, lambda: subscription.poll(caller_of(socket)), SECONDS_BETWEEN_HEARTBEATS)
    async for news in looks:
        await socket.send_text(news or "{}")
        if subscription.ended:
            return


async def _answer(socket: Socket, data: str) -> None:
    site, shares = site_of(socket), [0.0]

    def note(share: float) -> None:
        shares[0] = share

    job = site.work.run(lambda progress: site.app.reply(data, caller_of(socket), progress), note)
    reply = asyncio.ensure_future(job)
    try:
        while not (await asyncio.wait([reply], timeout=SECONDS_BETWEEN_REPORTS))[0]:
            await socket.send_text(msgspec.json.encode({"progress": shares[0]}))
        await socket.send_text(reply.result())
    finally:
        reply.cancel()
        site.work.wake()


ROUTES = [reply_to_gm, reply_to_seat, converse]
