"""The application as the worker's script calls it: JSON text in, JSON text out."""

import time
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from chevet.app.application import App, Subscription
from chevet.app.library.campaigns import Library
from chevet.app.messages import progress_reply, refusal_reply
from chevet.app.request import Caller
from chevet.core.job import Estimate, Job
from chevet.core.refusal import Refusal
from chevet.views.viewer import GM

# The longest that a hit waits behind a prognosis.
_SLICE_SECONDS = 0.02


class Place(Struct, frozen=True):
    """What a window shows: a seat, by its token, or else the GM's campaign or home page."""

    language: str
    campaign: str | None = None
    seat: str | None = None


class Asked(Struct, frozen=True):
    message: Raw
    place: Place


class Session:
    def __init__(self, folder: str) -> None:
        self._app = App(Library(Path(folder)))
        self._subscriptions: dict[str, Subscription] = {}
        self._jobs: dict[int, Job[bytes]] = {}

    def close(self) -> None:
        self._app.library.close()

    def work(self, key: int, asked: str) -> str:
        """A slice of one request: its reply, or `{"progress"}` if it must be called again with that key."""
        job = self._jobs.pop(key, None) or self._replying(msgspec.json.decode(asked, type=Asked))
        deadline = time.monotonic() + _SLICE_SECONDS
        try:
            share = next(job)
            while time.monotonic() < deadline and not isinstance(share, Estimate):
                share = next(job)
        except StopIteration as done:
            reply: bytes = done.value
            return reply.decode()
        self._jobs[key] = job
        return progress_reply(share, share if isinstance(share, Estimate) else None).decode()

    def drop(self, key: int) -> None:
        self._jobs.pop(key, None)

    def poll(self, followers: str) -> str:
        """What is new for each follower, by its key. One that is no longer listed is forgotten."""
        listed = msgspec.json.decode(followers, type=dict[str, Asked])
        # One that has ended starts again, as a screen that has lost its server connects again.
        running = {
            key: subscription for key, subscription in self._subscriptions.items() if not subscription.ended
        }
        self._subscriptions = {
            key: running.get(key) or self._app.follow(bytes(follower.message))
            for key, follower in listed.items()
        }
        news = {key: self._news(self._subscriptions[key], follower.place) for key, follower in listed.items()}
        return msgspec.json.encode({key: Raw(reply) for key, reply in news.items() if reply}).decode()

    def _replying(self, asked: Asked) -> Job[bytes]:
        try:
            caller = self._caller(asked.place)
        except Refusal as refusal:
            return refusal_reply(refusal, asked.place.language)
        return (yield from self._app.replying(bytes(asked.message), caller))

    def _news(self, subscription: Subscription, place: Place) -> bytes | None:
        try:
            return subscription.poll(self._caller(place))
        except Refusal as refusal:
            return refusal_reply(refusal, place.language)

    def _caller(self, place: Place) -> Caller:
        if place.seat is None:
            return Caller(place.language, place.campaign, GM)
        if not self._app.library.keys.seat(place.seat):
            raise Refusal("no-shared-screen")
        return Caller(place.language, *self._app.library.seated(place.seat))
