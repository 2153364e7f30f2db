"""The HTML shell of every page, and the files that it loads."""

import asyncio
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import msgspec
from litestar import MediaType, Response, get
from litestar.response import Redirect

from chevet.app.requests.pages import UI, OpenPage
from chevet.core.refusal import Refusal
from chevet.games import MODULES, load_game
from chevet.server.access import (
    TOKEN_COOKIE,
    AnyRequest,
    caller_of,
    gm_only,
    language_cookie,
    language_of,
    site_of,
)
from chevet.wording.words import Words

_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def render(request: AnyRequest, status: int = 200, **facts: Any) -> Response[str]:
    """With either a `page`, or the `notice` of why there is none."""
    words = Words(language_of(request))
    html = _TEMPLATES.get_template("page.html").render(words=words, status=status, **facts)
    response = Response(html, media_type=MediaType.HTML, status_code=status)
    if request.query_params.get("lang") == words.language:
        response.set_cookie(language_cookie(request), words.language, max_age=_COOKIE_SECONDS)
    return response


def _page(request: AnyRequest) -> Response[str]:
    return render(
        request, page=msgspec.to_builtins(site_of(request).app.call(OpenPage(), caller_of(request)))
    )


@get(["/", "/c/{name:str}"], guards=[gm_only], opt={"token_in_query": True})
async def gm_page(request: AnyRequest) -> Response[Any]:
    library = site_of(request).app.library
    if library.guest and "token" in request.query_params and not request.path_params:
        return Redirect(f"/c/{quote(library.guest.stem, safe='')}?{request.url.query}")
    response = await asyncio.to_thread(_page, request)
    response.set_cookie(TOKEN_COOKIE, library.keys.gm, max_age=_COOKIE_SECONDS, httponly=True)
    return response


@get("/seat/{token:str}", sync_to_thread=True)
def seat_page(request: AnyRequest) -> Response[str]:
    return _page(request)


@cache
def _assets(games: tuple[str, ...]) -> dict[str, Path]:
    """By their place in the package. An address is only ever looked up here, never joined to a path."""
    folders = {"ui": UI} | {f"games/{game.folder.name}": game.folder for game in map(load_game, games)}
    return {
        f"/{prefix}/{path.relative_to(folder).as_posix()}": path
        for prefix, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }


@get("/static/{asset:path}", sync_to_thread=True)
def read_asset(request: AnyRequest) -> Response[bytes]:
    path = _assets(tuple(MODULES)).get(str(request.path_params["asset"]))
    if path is None:
        raise Refusal("no-address")
    return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])


ROUTES = [gm_page, seat_page, read_asset]
