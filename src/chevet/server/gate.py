"""What every request meets first: the Host and Origin checks, and the headers of every response."""

import base64
import hashlib
import ipaddress
import re
from functools import cache
from importlib.resources import files

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chevet.core.refusal import Refusal
from chevet.server.access import site_of
from chevet.server.failures import refuse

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
def _style_of(printed: str) -> str:
    """A page to print opens under the policy of the page that asked for it, with its own style sheet."""
    template = (files("chevet.exchange") / printed).read_text(encoding="utf-8")
    style = template.partition("<style>")[2].partition("</style>")[0]
    return f"'sha256-{base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()}'"


def _policy(host: str) -> str:
    # Before version 15.4, Safari does not count a page's own WebSockets as 'self'.
    styles = " ".join(map(_style_of, ("recap.html", "printed_sheets.html")))
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' {styles}; img-src 'self' data:; "
        f"connect-src 'self' ws://{host}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )


def _objection(connection: HTTPConnection) -> str | None:
    if "\0" in connection.scope["path"]:
        return "no-address"
    headers = connection.headers
    host = headers.get("host", "")
    if not is_our_host(host, lan=site_of(connection).installation.phones):
        return "foreign-host"
    # A cookie is sent to every port of its host, so another local site is as foreign as any.
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return "foreign-origin"
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return "foreign-origin" if from_elsewhere and headers.get("sec-fetch-mode") != "navigate" else None


def gate(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        # A final slash changes nothing.
        scope["path"] = scope["path"].rstrip("/") or "/"
        connection = HTTPConnection(scope)
        code = _objection(connection)
        policy = _policy("localhost" if code else connection.headers["host"])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS | {"content-security-policy": policy})
            await send(message)

        if code is None:
            await app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008, "reason": code})
        else:
            await refuse(Request(scope), Refusal(code))(scope, receive, send_with_headers)

    return guarded
