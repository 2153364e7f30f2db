"""Requests and their replies as JSON, which is all that a transport carries."""

import logging
import operator
import pkgutil
from functools import cache, reduce
from importlib import import_module
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from chevet.app import requests
from chevet.app.library.rehearsal import Rehearsal
from chevet.app.request import Explained, Request
from chevet.core.job import Estimate
from chevet.core.refusal import Refusal
from chevet.wording.words import Words

R = TypeVar("R")


class Message(Struct, Generic[R], forbid_unknown_fields=True):
    request: R
    id: Annotated[str, Meta(max_length=200)] | None = None
    rehearsal: Rehearsal | None = None  # the GM reads the table as it would be after these steps


@cache
def request_types() -> list[type[Request]]:
    found = pkgutil.walk_packages(requests.__path__, f"{requests.__name__}.")
    modules = [import_module(module.name) for module in found]
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Request) and value.__module__ == module.__name__
    ]


@cache
def _decoder() -> msgspec.json.Decoder[Message[Request]]:
    message: Any = Message
    return msgspec.json.Decoder(message[reduce(operator.or_, request_types())])


def read_message(data: bytes | str) -> Message[Request]:
    try:
        return _decoder().decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal("bad-request", detail=str(error)) from None


def explain(error: Exception, words: Words) -> Explained:
    """Any failure, for people. What is not a refusal is a bug, whose details go to the log."""
    if not isinstance(error, Refusal):
        logging.getLogger("chevet").error("Unexpected failure", exc_info=error)
        error = Refusal("server-fault")
    return Explained(error.code, error.message or words.explain(error))


def refusal_reply(error: Exception, language: str) -> bytes:
    return msgspec.json.encode({"refusal": explain(error, Words(language))})


def progress_reply(share: float, estimate: Estimate | None) -> bytes:
    so_far = {} if estimate is None else {"estimate": estimate.view}
    return msgspec.json.encode({"progress": float(share), **so_far})
