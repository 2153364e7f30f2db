"""Every failure as `{"code", "message"}`, or as a page for whoever asked for one."""

from typing import Any

from litestar import Response
from litestar.exceptions import HTTPException

from chevet.app.messages import explain
from chevet.core.refusal import Refusal
from chevet.server.access import AnyRequest, language_of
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
_CODES = {404: "no-address", 405: "bad-method"}


def status_of(code: str) -> int:
    return _STATUS.get(code, 422)


def _as_refusal(request: AnyRequest, error: Exception) -> Exception:
    if isinstance(error, HTTPException) and error.status_code == 413:
        return Refusal(
            "body-too-large", megabytes=(request.route_handler.resolve_request_max_body_size() or 0) / 1e6
        )
    if isinstance(error, HTTPException) and error.status_code < 500:
        return Refusal(_CODES.get(error.status_code, "bad-request"), detail=error.detail)
    return error


def refuse(request: AnyRequest, error: Exception) -> Response[Any]:
    refused = explain(_as_refusal(request, error), Words(language_of(request)))
    status = status_of(refused.code)
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        return render(request, status, notice=refused.message)
    return Response(
        refused, status_code=status, headers={"WWW-Authenticate": "Bearer"} if status == 401 else None
    )
