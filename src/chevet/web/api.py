"""The public routes, which docs/http.md describes."""

import asyncio
from typing import Any

import msgspec
from litestar import get, post
from litestar.response import ServerSentEvent

from chevet.core.model.events import Event
from chevet.core.refusal import Refusal
from chevet.language.writer import describe_command
from chevet.views.state import public_state
from chevet.views.story import sentence, tell
from chevet.views.viewer import GM
from chevet.web.access import AnyRequest, Visit, admit, site_of
from chevet.web.schema import openapi
from chevet.web.seat_view import play_from_seat
from chevet.web.streams import UNCOMPRESSED, Streams


def _state(visit: Visit) -> bytes:
    campaign = visit.room.campaign
    return visit.room.view(
        ("state", visit.viewer),
        lambda: msgspec.json.encode(public_state(campaign.game, campaign.world(), visit.viewer)),
    )


@get("/api/campaigns/{name:str}/state", media_type="application/json", sync_to_thread=True)
def read_state(request: AnyRequest) -> bytes:
    return _state(admit(request))


@get("/api/campaigns/{name:str}/events", opt=UNCOMPRESSED)
async def follow_state(request: AnyRequest) -> ServerSentEvent:
    await asyncio.to_thread(admit, request)
    return site_of(request).streams.follow(lambda: _state(admit(request)))


@post(["/api/campaigns/{name:str}/commands", "/ui/seat/{token:str}/commands"], status_code=200)
async def run_command(request: AnyRequest) -> dict[str, Any]:
    # Admitted first, so that a stranger's body is never read.
    visit = await asyncio.to_thread(admit, request)
    order = _read_order(await request.body())
    expected = request.headers.get("if-match")
    return await asyncio.to_thread(
        _run, visit, order, expected and expected.strip('"'), site_of(request).streams
    )


@get("/api/openapi.json", sync_to_thread=True)
def read_schema() -> dict[str, Any]:
    return openapi()


def _read_order(body: bytes) -> str | dict[str, Any]:
    try:
        order = msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        raise Refusal("bad-order") from None
    if "verb" in order:
        return order
    if list(order) != ["line"] or not isinstance(order["line"], str):
        raise Refusal("bad-order")
    return order["line"]


def _run(visit: Visit, order: str | dict[str, Any], expected: str | None, streams: Streams) -> dict[str, Any]:
    if visit.viewer is not GM:
        # No result: an answer can finish a command whose result is about someone else.
        return {"result": {}, "story": _story(visit, play_from_seat(visit, order, expected)), "moved": None}

    def give_up_if_stopping(_: float) -> None:
        if streams.stopping:
            raise Refusal("stopping")

    campaign = visit.room.campaign
    done = campaign.do(
        order, visit.words.language, revision=_revision(expected), progress=give_up_if_stopping
    )
    with campaign.reading() as file:
        revision = file.revision
    return {
        "result": done.result,
        "story": _story(visit, done.events),
        "moved": describe_command(campaign.game, done.moved, visit.words.language) if done.moved else None,
        "revision": revision,
    }


def _revision(expected: str | None) -> int | None:
    try:
        return None if expected is None else int(expected)
    except ValueError:
        raise Refusal("bad-request", detail="If-Match") from None


def _story(visit: Visit, events: list[Event]) -> list[str]:
    return [sentence(line, visit.words) for line in tell(events, visit.words, visit.viewer)]


ROUTES = [read_state, follow_state, run_command, read_schema]
