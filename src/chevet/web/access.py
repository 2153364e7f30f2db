"""Who is asking, for which campaign and in which language."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from chevet.core.refusal import Refusal
from chevet.views.viewer import GM, Viewer
from chevet.web.library import Library
from chevet.web.room import Room
from chevet.web.streams import Streams
from chevet.wording.words import LANGUAGES, Words

AnyRequest = Request[Any, Any, Any]
Connection = ASGIConnection[Any, Any, Any, Any]
TOKEN_COOKIE, LANGUAGE_COOKIE = "chevet-token", "chevet-language"


@dataclass
class Site:
    """What one running server is."""

    library: Library
    language: str
    port: int
    lan: bool
    streams: Streams = field(default_factory=Streams)


@dataclass(frozen=True)
class Visit:
    room: Room
    viewer: Viewer
    words: Words


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site


def language_of(connection: Connection) -> str:
    asked = (connection.query_params.get("lang"), connection.cookies.get(LANGUAGE_COOKIE))
    return next((language for language in asked if language in LANGUAGES), site_of(connection).language)


def words_of(connection: Connection) -> Words:
    """With the game's vocabulary, once the request has been let into a campaign."""
    return Words(language_of(connection), connection.state.get("game"))


def token_of(connection: Connection) -> str:
    """A token given on purpose comes before the cookie, so that the GM's browser can show a seat."""
    if "token" in connection.path_params:
        return str(connection.path_params["token"])
    if "authorization" in connection.headers:
        scheme, _, token = connection.headers["authorization"].partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""
    if connection.route_handler.opt.get("token_in_query") and "token" in connection.query_params:
        return str(connection.query_params["token"])
    return connection.cookies.get(TOKEN_COOKIE, "")


async def gm_only(connection: Connection, _: BaseRouteHandler) -> None:
    keys, token = site_of(connection).library.keys, token_of(connection)
    if not keys.is_gm(token):
        raise Refusal("gm-only" if keys.seat(token) else "no-token")


def admit(connection: Connection) -> Visit:
    """The GM may enter any campaign, and a seat its own. It reads files: call it off the event loop."""
    library, token = site_of(connection).library, token_of(connection)
    name = connection.path_params.get("name")
    viewer: Viewer
    if name is not None and library.keys.is_gm(token):
        room, viewer = library.room(name), GM
    else:
        seat = library.keys.seat(token)
        if seat is None:
            raise Refusal("no-seat" if name is None else "no-token")
        if name not in (None, Path(seat.file).stem):
            raise Refusal("gm-only")
        try:
            room, viewer = library.room(Path(seat.file).stem), seat.who
        except Refusal:
            # The GM's paths are not for players.
            raise Refusal("seat-closed") from None
        if str(room.path) != seat.file:
            raise Refusal("seat-closed")
    connection.state["game"] = room.campaign.game
    return Visit(room, viewer, words_of(connection))
