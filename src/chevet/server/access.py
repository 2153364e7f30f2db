"""Who is asking, for which campaign and in which language, and how much they may send."""

import re

from starlette.requests import HTTPConnection as Connection
from starlette.requests import Request

from chevet.app.request import Caller
from chevet.core.refusal import Refusal
from chevet.server.site import Site
from chevet.views.viewer import GM
from chevet.wording.words import LANGUAGES

BODY_BYTES = 1_000_000
TOKEN_COOKIE = "chevet-token"


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site


def language_cookie(connection: Connection) -> str:
    """The GM's browser may also drive the TV, in another language."""
    return "chevet-seat-language" if connection.scope["path"].startswith("/seat/") else "chevet-language"


def language_of(connection: Connection) -> str:
    """What was chosen; or else, for a page, what its browser speaks; or else what the GM does."""
    site, path = site_of(connection), connection.scope["path"]
    wishes = [connection.query_params.get("lang"), connection.cookies.get(language_cookie(connection))]
    if path.startswith("/seat/") or not (path.startswith("/api/") or site.language_was_asked):
        # Browsers list their languages from the most wanted.
        spoken = connection.headers.get("accept-language", "").lower()
        wishes += [*re.findall(r"(?:^|,)\s*([a-z]+)", spoken), site.gm_language]
    return next((language for language in wishes if language in LANGUAGES), site.language)


def _token_of(connection: Connection) -> str:
    """A token given on purpose comes before the cookie, so that the GM's browser can show a seat."""
    if "token" in connection.path_params:
        return str(connection.path_params["token"])
    if "authorization" in connection.headers:
        scheme, _, token = connection.headers["authorization"].partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""
    is_page = not connection.scope["path"].startswith(("/api/", "/ui"))
    if is_page and "token" in connection.query_params:
        return connection.query_params["token"]
    return connection.cookies.get(TOKEN_COOKIE, "")


def require_gm(connection: Connection) -> None:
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


async def read_body(request: Request, limit: int = BODY_BYTES) -> bytes:
    """Call it once the caller is admitted, so that a stranger's body is never read."""
    body, announced = bytearray(), int(request.headers.get("content-length", 0))
    async for chunk in request.stream():
        body += chunk
        if max(announced, len(body)) > limit:
            raise Refusal("body-too-large", megabytes=limit / 1e6)
    return bytes(body)
