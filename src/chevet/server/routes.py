"""The routes, put together behind their guards."""

from litestar import Litestar
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State

from chevet.server import api, channel, pages
from chevet.server.failures import refuse
from chevet.server.gate import Gate
from chevet.server.site import Site

# The route that takes files sets its own limit.
BODY_BYTES = 1_000_000


def create_asgi(site: Site) -> Gate:
    routes = Litestar(
        [*pages.ROUTES, *api.ROUTES, *channel.ROUTES],
        state=State({"site": site}),
        exception_handlers={Exception: refuse},
        compression_config=CompressionConfig("gzip", gzip_compress_level=6, exclude_opt_key="uncompressed"),
        request_max_body_size=BODY_BYTES,
        openapi_config=None,
        logging_config=None,
    )
    return Gate(routes, site)
