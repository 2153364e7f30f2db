"""The routes, put together behind their guards."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.middleware.gzip import GZipMiddleware

from chevet.server import api, channel, pages
from chevet.server.failures import refuse
from chevet.server.gate import gate
from chevet.server.site import Site


def create_asgi(site: Site) -> Starlette:
    middleware = [
        Middleware(gate),
        Middleware(GZipMiddleware, compresslevel=6),
        # Starlette's own place for this handler is outside the gate, and drops the connection.
        Middleware(ExceptionMiddleware, handlers={Exception: refuse}),
    ]
    routes = [*pages.ROUTES, *api.ROUTES, *channel.ROUTES]
    app = Starlette(routes=routes, middleware=middleware, exception_handlers={HTTPException: refuse})
    app.state.site = site
    return app
