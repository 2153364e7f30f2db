"""The HTML shell of every page, and the files that it loads."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from chevet.app.requests.pages import UI, OpenPage
from chevet.core.refusal import Refusal
from chevet.games import MODULES, load_game
from chevet.server.access import TOKEN_COOKIE, caller_of, language_cookie, language_of, require_gm, site_of
from chevet.wording.words import Words

_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def render(request: Request, status: int = 200, **facts: Any) -> Response:
    """With either a `page`, or the `notice` of why there is none."""
    words = Words(language_of(request))
    html = _TEMPLATES.get_template("page.html").render(words=words, status=status, **facts)
    response = HTMLResponse(html, status)
    if request.query_params.get("lang") == words.language:
        response.set_cookie(language_cookie(request), words.language, max_age=_COOKIE_SECONDS)
    return response


def _page(request: Request) -> Response:
    return render(
        request, page=msgspec.to_builtins(site_of(request).app.call(OpenPage(), caller_of(request)))
    )


def gm_page(request: Request) -> Response:
    require_gm(request)
    library = site_of(request).app.library
    if library.guest and "token" in request.query_params and not request.path_params:
        return RedirectResponse(f"/c/{quote(library.guest.stem, safe='')}?{request.url.query}", 302)
    response = _page(request)
    site_of(request).gm_language = language_of(request)
    response.set_cookie(TOKEN_COOKIE, library.keys.gm, max_age=_COOKIE_SECONDS, httponly=True)
    return response


@cache
def _assets(games: tuple[str, ...]) -> dict[str, Path]:
    """By their place in the package. An address is only ever looked up here, never joined to a path."""
    folders = {"ui": UI} | {f"games/{game.folder.name}": game.folder for game in map(load_game, games)}
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path
        for prefix, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }


def read_asset(request: Request) -> Response:
    path = _assets(tuple(MODULES)).get(request.path_params["asset"])
    if path is None:
        raise Refusal("no-address")
    return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])


ROUTES = [
    Route("/", gm_page),
    Route("/c/{name}", gm_page),
    Route("/seat/{token}", _page),
    Route("/static/{asset:path}", read_asset),
]
