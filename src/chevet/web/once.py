"""A POST repeated with the same `Idempotency-Key` is done once, and gets the first answer again."""

import asyncio
import hashlib
from dataclasses import dataclass, field
from typing import Any

from litestar import Request
from litestar.types import ASGIApp, Receive, Scope, Send

from chevet.core.refusal import Refusal
from chevet.web.access import token_of

MOST_ANSWERS = 2_000
MOST_BYTES = 32_000_000


@dataclass
class _Attempt:
    target: bytes
    body: bytes | None = None  # its digest, unless the route had no use for it
    answer: list[Any] = field(default_factory=list)
    size: int = 0
    over: asyncio.Event = field(default_factory=asyncio.Event)


def _target(scope: Scope) -> bytes:
    return scope["raw_path"] + b"?" + scope["query_string"]


class Once:
    """Middleware. Only successes are kept: a refusal changed nothing, so it may be tried again."""

    def __init__(self) -> None:
        self._attempts: dict[tuple[str, str], _Attempt] = {}
        self._size = 0

    def __call__(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            request = Request[Any, Any, Any](scope, receive)
            if request.method != "POST" or not request.headers.get("idempotency-key"):
                await app(scope, receive, send)
                return
            key = (token_of(request), request.headers["idempotency-key"])
            while attempt := self._attempts.get(key):
                await attempt.over.wait()
                if attempt.answer:
                    await self._repeat(attempt, request, send)
                    return
            await self._first(key, app, scope, receive, send)

        return guarded

    async def _first(
        self, key: tuple[str, str], app: ASGIApp, scope: Scope, receive: Receive, send: Send
    ) -> None:
        attempt = self._attempts[key] = _Attempt(_target(scope))
        body = hashlib.sha256()
        messages: list[Any] = []

        async def noting_receive() -> Any:
            message: Any = await receive()
            body.update(message.get("body", b""))
            attempt.body = None if message.get("more_body") else body.digest()
            return message

        async def noting_send(message: Any) -> None:
            messages.append(dict(message))
            await send(message)

        # What is kept must suit any later request, so it is not compressed.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        try:
            await app(scope, noting_receive, noting_send)
        finally:
            if messages and messages[0]["status"] < 400:
                self._keep(attempt, messages)
            else:
                del self._attempts[key]
            attempt.over.set()

    def _keep(self, attempt: _Attempt, messages: list[Any]) -> None:
        attempt.answer, attempt.size = messages, sum(len(message.get("body", b"")) for message in messages)
        self._size += attempt.size
        for key in [key for key, old in self._attempts.items() if old.over.is_set()]:
            if len(self._attempts) <= MOST_ANSWERS and self._size <= MOST_BYTES:
                break
            self._size -= self._attempts.pop(key).size

    async def _repeat(self, attempt: _Attempt, request: Request[Any, Any, Any], send: Send) -> None:
        body = hashlib.sha256()
        async for chunk in request.stream():
            body.update(chunk)
        if attempt.target != _target(request.scope) or attempt.body not in (None, body.digest()):
            raise Refusal("key-reused")
        for message in attempt.answer:
            await send(message)
