"""What every request meets first: the Host and Origin checks, and the headers of every response."""

import base64
import hashlib
import ipaddress
import re
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from chevet.app.messages import explain
from chevet.core.refusal import Refusal
from chevet.server.failures import status_of
from chevet.server.site import Site
from chevet.wording.words import Words

HEADERS = {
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


@cache
def _recap_style() -> str:
    """The printable recap opens under the policy of the page that asked for it, with its own style sheet."""
    template = (files("chevet.exchange") / "recap.html").read_text(encoding="utf-8")
    style = template.partition("<style>")[2].partition("</style>")[0]
    return f"'sha256-{base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()}'"


def _policy(host: str) -> str:
    # Before version 15.4, Safari does not count a page's own WebSockets as 'self'.
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' {_recap_style()}; img-src 'self' data:; "
        f"connect-src 'self' ws://{host}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )


def _objection(scope: Scope, site: Site) -> str | None:
    if "\0" in scope["path"]:
        return "no-address"
    headers = Headers.from_scope(scope)
    host = headers.get("host", "")
    if not is_our_host(host, lan=site.installation.phones):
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
        code = _objection(scope, self.site)
        host = "localhost" if code else Headers.from_scope(scope)["host"]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders(message)
                for name, value in (HEADERS | {"content-security-policy": _policy(host)}).items():
                    headers[name] = value
            await send(message)

        if code is None:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008, "reason": code})
        else:
            refused = msgspec.json.encode(explain(Refusal(code), Words(self.site.language)))
            await ASGIResponse(body=refused, status_code=status_of(code))(scope, receive, send_with_headers)
