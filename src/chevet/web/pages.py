"""The HTML shells. Each embeds its addresses and words, and its script draws the rest."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from litestar import MediaType, Response, get
from litestar.response import Redirect

from chevet.views.viewer import TABLE
from chevet.web.access import LANGUAGE_COOKIE, TOKEN_COOKIE, AnyRequest, admit, gm_only, site_of, words_of
from chevet.wording.words import load

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_ENTRANCE = {"token_in_query": True}


def render(
    request: AnyRequest, template: str, phrases: tuple[str, ...], *, status: int = 200, **facts: Any
) -> Response[str]:
    words = words_of(request)
    raw = {
        f"{file}.{key}": words.choose(pair)
        for file in phrases
        for key, pair in load(f"phrases/{file}").items()
    }
    page = {**facts, "language": words.language, "words": raw}
    html = _TEMPLATES.get_template(template).render(page=page, words=words)
    response = Response(html, media_type=MediaType.HTML, status_code=status)
    if request.query_params.get("lang") == words.language:
        response.set_cookie(LANGUAGE_COOKIE, words.language, max_age=_COOKIE_SECONDS)
    return response


def _signed_in(request: AnyRequest, response: Response[str]) -> Response[str]:
    response.set_cookie(
        TOKEN_COOKIE, site_of(request).library.keys.gm, max_age=_COOKIE_SECONDS, httponly=True
    )
    return response


@get("/", guards=[gm_only], opt=_ENTRANCE, sync_to_thread=True)
def home_page(request: AnyRequest) -> Response[Any]:
    library = site_of(request).library
    if library.guest and "token" in request.query_params:
        return Redirect(f"/c/{quote(library.guest.stem, safe='')}?{request.url.query}")
    return _signed_in(request, render(request, "home.html", ("web", "screen")))


@get("/c/{name:str}", guards=[gm_only], opt=_ENTRANCE, sync_to_thread=True)
def gm_page(request: AnyRequest) -> Response[str]:
    room = admit(request).room
    part = quote(room.name, safe="")
    page = render(
        request,
        "screen.html",
        ("web", "screen", "panels"),
        campaign=room.name,
        game=room.campaign.game.id,
        base=f"/ui/c/{part}",
        api=f"/api/campaigns/{part}",
    )
    return _signed_in(request, page)


@get("/seat/{token:str}", sync_to_thread=True)
def seat_page(request: AnyRequest) -> Response[str]:
    visit, base = admit(request), f"/ui/seat/{request.path_params['token']}"
    return render(
        request,
        "seat.html",
        ("web", "screen"),
        campaign=visit.room.name,
        game=visit.room.campaign.game.id,
        who=next((c.name for c in visit.room.campaign.world().characters if c.id == visit.viewer), ""),
        script="tv" if visit.viewer == TABLE else "phone",
        base=base,
        api=base,
    )


ROUTES = [home_page, gm_page, seat_page]
