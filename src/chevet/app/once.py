"""A change asked again with the same id is done once, and gets its first answer again."""

import hashlib
import threading
from collections.abc import Callable, Generator, Hashable
from typing import Any, TypeVar

import msgspec

from chevet.app.request import Caller, Receipt
from chevet.core.refusal import Refusal
from chevet.views.viewer import GM

V = TypeVar("V")
MOST_ANSWERS = 2_000
MOST_BYTES = 32_000_000


def receipt(id: str, request: object, caller: Caller) -> Receipt:
    return _digest((id, caller.viewer is GM, caller.viewer)), _digest(request)


def _digest(value: object) -> bytes:
    return hashlib.sha256(msgspec.json.encode(value)).digest()


class _Attempt:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.digest: bytes | None = None  # of the request, once it has succeeded
        self.view: Any = None
        self.size = 0


class Once:
    """Only successes count: a refusal changed nothing, so it may be tried again."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._attempts: dict[Hashable, _Attempt] = {}
        self._size = 0

    def do(self, id: str, request: object, caller: Caller, answer: Callable[[], V]) -> V:
        key = (id, caller.viewer, None if caller.viewer is GM else caller.campaign)
        digest = _digest((request, caller.campaign))
        with self._lock:
            attempt = self._attempts.setdefault(key, _Attempt())
        try:
            with attempt.lock:
                if attempt.digest is None:
                    first = answer()
                    if isinstance(first, Generator):  # a job, which changes nothing
                        return first
                    attempt.view, attempt.digest = first, digest
                    with self._lock:
                        attempt.size = len(msgspec.json.encode(attempt.view))
                        self._size += attempt.size
                if attempt.digest != digest:
                    raise Refusal("key-reused")
                view: V = attempt.view
                return view
        finally:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        with self._lock:
            while len(self._attempts) > MOST_ANSWERS or self._size > MOST_BYTES:
                over = next((key for key, old in self._attempts.items() if not old.lock.locked()), None)
                if over is None:
                    return
                self._size -= self._attempts.pop(over).size
