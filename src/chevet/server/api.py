"""The public routes, which docs/http.md describes."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from chevet.app.request import Caller
from chevet.app.requests.play import Order, Play, ReadState
from chevet.app.requests.screen.journal import ReadJournal
from chevet.core.refusal import Refusal
from chevet.server.access import caller_of, read_body, site_of
from chevet.server.schema import openapi
from chevet.server.streams import stream
from chevet.views.viewer import GM

SECONDS_BETWEEN_HEARTBEATS = 15


def _state(request: Request) -> bytes:
    return msgspec.json.encode(site_of(request).app.call(ReadState(), caller_of(request)))


async def read_state(request: Request) -> Response:
    return Response(await site_of(request).work.run(lambda _: _state(request)), media_type="application/json")


async def read_journal(request: Request) -> Response:
    asked = {key: value for key, value in request.query_params.items() if key != "lang"}

    def page() -> bytes:
        caller = caller_of(request)
        try:
            wish = msgspec.convert(asked, ReadJournal, strict=False)
        except msgspec.ValidationError as error:
            raise Refusal("bad-request", detail=str(error)) from None
        found = site_of(request).app.call(wish, caller)
        story = [f"{line.day}, {line.hour} — {line.text or line.brief}" for line in found.lines]
        return msgspec.json.encode({"story": story, "has_older": found.has_older})

    return Response(await site_of(request).work.run(lambda _: page()), media_type="application/json")


async def follow_state(request: Request) -> Response:
    work, sent = site_of(request).work, b""
    await work.run(lambda _: _state(request))

    def news() -> bytes | None:
        nonlocal sent
        before, sent = sent, _state(request)
        return None if sent == before else sent

    async def messages() -> AsyncIterator[bytes]:
        with suppress(Refusal):
            async for state in stream(work, news, SECONDS_BETWEEN_HEARTBEATS):
                yield b"data: %b\r\n\r\n" % state if state else b": \r\n\r\n"

    return StreamingResponse(messages(), media_type="text/event-stream")


async def run_command(request: Request) -> Response:
    site, key = site_of(request), request.headers.get("idempotency-key")
    caller = await site.work.run(lambda _: caller_of(request))
    play = _play(_read_order(await read_body(request)), request.headers.get("if-match"), caller)
    outcome = await site.work.run(lambda progress: site.app.call(play, caller, id=key, progress=progress))
    site.work.wake()
    return Response(msgspec.json.encode(outcome), media_type="application/json")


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


ROUTES = [
    Route("/api/campaigns/{name}/state", read_state),
    Route("/api/campaigns/{name}/events", follow_state),
    Route("/api/campaigns/{name}/journal", read_journal),
    Route("/api/campaigns/{name}/commands", run_command, methods=["POST"]),
    Route("/api/openapi.json", lambda _: JSONResponse(openapi())),
]
