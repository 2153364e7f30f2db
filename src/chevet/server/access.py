"""Who is asking, for which campaign and in which language."""

from typing import Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from chevet.app.request import Caller
from chevet.core.refusal import Refusal
from chevet.server.site import Site
from chevet.views.viewer import GM
from chevet.wording.words import LANGUAGES

AnyRequest = Request[Any, Any, Any]
Connection = ASGIConnection[Any, Any, Any, Any]
TOKEN_COOKIE = "chevet-token"


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site


def language_cookie(connection: Connection) -> str:
    """The GM's browser may also drive the TV, in another language."""
    return "chevet-seat-language" if connection.scope["path"].startswith("/seat/") else "chevet-language"


def language_of(connection: Connection) -> str:
    asked = (connection.query_params.get("lang"), connection.cookies.get(language_cookie(connection)))
    return next((language for language in asked if language in LANGUAGES), site_of(connection).language)


def _token_of(connection: Connection) -> str:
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
    keys, token = site_of(connection).app.library.keys, _token_of(connection)
    if not keys.is_gm(token):
        raise Refusal("gm-only" if keys.seat(token) else "no-token")


def caller_of(connection: Connection) -> Caller:
    """The GM may enter any campaign, and a seat its own. It reads files: call it off the event loop."""
    library, token, language = site_of(connection).app.library, _token_of(connection), language_of(connection)
    name, at_seat = connection.path_params.get("name"), "token" in connection.path_params
    if not at_seat and library.keys.is_gm(token):
        return Caller(language, name, GM)
    if not (at_seat or library.keys.seat(token)):
        raise Refusal("no-token")
    campaign, who = library.seated(token)
    if not at_seat and name != campaign:
        raise Refusal("gm-only")
    return Caller(language, campaign, who)
