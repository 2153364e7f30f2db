"""The public routes, which docs/http.md describes."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from litestar import get, post
from litestar.response import ServerSentEvent, ServerSentEventMessage

from chevet.app.request import Caller
from chevet.app.requests.play import Order, Outcome, Play, ReadState
from chevet.core.refusal import Refusal
from chevet.server.access import AnyRequest, caller_of, site_of
from chevet.server.schema import openapi
from chevet.server.streams import stream
from chevet.views.viewer import GM

SECONDS_BETWEEN_HEARTBEATS = 15


def _state(request: AnyRequest) -> bytes:
    return msgspec.json.encode(site_of(request).app.call(ReadState(), caller_of(request)))


@get("/api/campaigns/{name:str}/state", media_type="application/json")
async def read_state(request: AnyRequest) -> bytes:
    return await site_of(request).work.run(lambda _: _state(request))


# Compressing would hold its messages back.
@get("/api/campaigns/{name:str}/events", opt={"uncompressed": True})
async def follow_state(request: AnyRequest) -> ServerSentEvent:
    work, sent = site_of(request).work, b""
    await work.run(lambda _: _state(request))

    def news() -> bytes | None:
        nonlocal sent
        before, sent = sent, _state(request)
        return None if sent == before else sent

    async def messages() -> AsyncIterator[ServerSentEventMessage]:
        with suppress(Refusal):
            async for state in stream(work, news, SECONDS_BETWEEN_HEARTBEATS):
                yield ServerSentEventMessage(data=state, comment=None if state else "")

    return ServerSentEvent(messages())


@post("/api/campaigns/{name:str}/commands", status_code=200)
async def run_command(request: AnyRequest) -> Outcome:
    site, key = site_of(request), request.headers.get("idempotency-key")
    # Admitted first, so that a stranger's body is never read.
    caller = await site.work.run(lambda _: caller_of(request))
    play = _play(_read_order(await request.body()), request.headers.get("if-match"), caller)
    outcome = await site.work.run(lambda progress: site.app.call(play, caller, id=key, progress=progress))
    site.work.wake()
    return outcome


@get("/api/openapi.json", sync_to_thread=True)
def read_schema() -> dict[str, Any]:
    return openapi()


def _read_order(body: bytes) -> Order:
    try:
        order = msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        raise Refusal("bad-order") from None
    if "verb" in order:
        return order
    if list(order) != ["line"] or not isinstance(order["line"], str):
        raise Refusal("bad-order")
    return order["line"]


def _play(order: Order, if_match: str | None, caller: Caller) -> Play:
    if if_match is None:
        return Play(order)
    expected = if_match.strip('"')
    try:
        return Play(order, revision=int(expected)) if caller.viewer is GM else Play(order, tag=expected)
    except ValueError:
        raise Refusal("bad-request", detail="If-Match") from None


ROUTES = [read_state, follow_state, run_command, read_schema]
