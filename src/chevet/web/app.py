"""The routes, put together behind their guards."""

import mimetypes
from pathlib import Path
from typing import Any

from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.di import Provide
from litestar.static_files import create_static_files_router

from chevet.open_campaign import OpenCampaign
from chevet.web import api, home_routes, live_routes, pages, panel_routes, screen_routes, seat_routes
from chevet.web.access import AnyRequest, Site, admit, gm_only
from chevet.web.failures import explain
from chevet.web.gate import Gate
from chevet.web.once import Once
from chevet.wording.words import Words

# The routes that take files set their own limit.
BODY_BYTES = 1_000_000
# Windows reads these from its registry, where other programs get them wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _campaign(request: AnyRequest) -> OpenCampaign:
    return admit(request).room.campaign


def _words(request: AnyRequest) -> Words:
    return admit(request).words


def _campaign_router(routes: list[Any]) -> Router:
    return Router(
        "/ui/c/{name:str}",
        route_handlers=routes,
        guards=[gm_only],
        dependencies={
            "campaign": Provide(_campaign, sync_to_thread=True),
            "words": Provide(_words, sync_to_thread=True),
        },
    )


def create_app(site: Site) -> Gate:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Litestar(
        [
            *pages.ROUTES,
            *api.ROUTES,
            *live_routes.ROUTES,
            Router("/ui", route_handlers=home_routes.ROUTES, guards=[gm_only]),
            _campaign_router([*screen_routes.ROUTES, *panel_routes.ROUTES, *seat_routes.ROUTES]),
            create_static_files_router("/static", [Path(__file__).parent.parent / "ui"]),
        ],
        state=State({"site": site}),
        middleware=[Once()],
        exception_handlers={Exception: explain},
        compression_config=CompressionConfig("gzip", gzip_compress_level=6, exclude_opt_key="uncompressed"),
        request_max_body_size=BODY_BYTES,
        openapi_config=None,
        logging_config=None,
    )
    return Gate(app, site)
