"""The views that the pages draw, once or as a stream."""

import asyncio

import msgspec
from litestar import get
from litestar.response import ServerSentEvent

from chevet.web.access import AnyRequest, admit, gm_only, site_of
from chevet.web.screen import gm_screen
from chevet.web.seat_view import seat_view
from chevet.web.streams import UNCOMPRESSED


def _gm_view(request: AnyRequest) -> bytes:
    visit = admit(request)
    return visit.room.view(
        ("screen", visit.words.language),
        lambda: msgspec.json.encode(gm_screen(visit.room.campaign, visit.words)),
    )


def _seat_view(request: AnyRequest) -> bytes:
    return msgspec.json.encode(seat_view(admit(request)))


@get("/ui/c/{name:str}/screen", guards=[gm_only], media_type="application/json", sync_to_thread=True)
def read_screen(request: AnyRequest) -> bytes:
    return _gm_view(request)


@get("/ui/c/{name:str}/stream", guards=[gm_only], opt=UNCOMPRESSED)
async def follow_screen(request: AnyRequest) -> ServerSentEvent:
    await asyncio.to_thread(admit, request)
    return site_of(request).streams.follow(lambda: _gm_view(request))


@get("/ui/seat/{token:str}/screen", media_type="application/json", sync_to_thread=True)
def read_seat(request: AnyRequest) -> bytes:
    return _seat_view(request)


@get("/ui/seat/{token:str}/stream", opt=UNCOMPRESSED)
async def follow_seat(request: AnyRequest) -> ServerSentEvent:
    await asyncio.to_thread(admit, request)
    # Admitted again at each look, so that revoking a seat cuts its stream.
    return site_of(request).streams.follow(lambda: _seat_view(request))


ROUTES = [read_screen, follow_screen, read_seat, follow_seat]
