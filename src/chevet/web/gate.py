"""What every request meets first: the Host and Origin checks, and the headers of every response."""

import ipaddress
import re
from typing import Any

import msgspec
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from chevet.core.refusal import Refusal
from chevet.web.access import Site
from chevet.web.failures import status_of
from chevet.wording.words import Words

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")


def is_our_host(header: str, *, lan: bool) -> bool:
    """No name but localhost: a hostile page reaches a local server by pointing its own name at it."""
    found = _HOST.fullmatch(header.lower())
    if not found:
        return False
    host = found[1] or found[2]
    try:
        return ipaddress.ip_address(host).is_loopback or lan
    except ValueError:
        return host == "localhost"


def _objection(scope: Scope, site: Site) -> str | None:
    if "\0" in scope["path"]:
        return "no-address"
    headers = Headers.from_scope(scope)
    host = headers.get("host", "")
    if not is_our_host(host, lan=site.lan):
        return "foreign-host"
    # A cookie is sent to every port of its host, so another local site is as foreign as any.
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return "foreign-origin"
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return "foreign-origin" if from_elsewhere and headers.get("sec-fetch-mode") != "navigate" else None


class Gate:
    """Wraps the whole application: Litestar's own middleware never sees an unknown address."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders(message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if scope.get("method") == "POST" and message["status"] < 400:
                    self.site.streams.wake()
            await send(message)

        app = self.app
        if code := _objection(scope, self.site):
            refused = {"code": code, "message": Words(self.site.language).explain(Refusal(code))}
            app = ASGIResponse(body=msgspec.json.encode(refused), status_code=status_of(code))
        await app(scope, receive, send_with_headers)
