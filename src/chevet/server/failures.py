"""Every failure as `{"code", "message"}`, or as a page for whoever asked for one."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from chevet.app.messages import explain
from chevet.core.refusal import Refusal
from chevet.server.access import language_of
from chevet.server.pages import render
from chevet.wording.words import Words

_STATUS = {
    "bad-request": 400,
    "no-token": 401,
    "no-seat": 401,
    "foreign-host": 403,
    "foreign-origin": 403,
    "gm-only": 403,
    "seat-limits": 403,
    "no-address": 404,
    "no-campaign": 404,
    "seat-closed": 404,
    "bad-method": 405,
    "campaign-name-taken": 409,
    "seat-wait": 409,
    "stale": 409,
    "body-too-large": 413,
    "server-fault": 500,
    "stopping": 503,
}


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refusal("bad-method" if error.status_code == 405 else "no-address")
    elif isinstance(error, ClientDisconnect):
        error = Refusal("cancelled")
    refused = explain(error, Words(language_of(request)))
    status = _STATUS.get(refused.code, 422)
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        return render(request, status, notice=refused.message)
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(msgspec.json.encode(refused), status, challenge, "application/json")
