"""What a request is, and what it is given to answer with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import Struct

from chevet.app.library.campaigns import Library
from chevet.app.library.room import Room
from chevet.core.job import Job
from chevet.core.refusal import Refusal
from chevet.open_campaign import OpenCampaign
from chevet.storage import receipts
from chevet.storage.faults import damaged_data
from chevet.views.viewer import Viewer
from chevet.wording.words import Words

V_co = TypeVar("V_co", covariant=True)
V = TypeVar("V")
# Digests of a request's id with its sender, and of what it asks.
Receipt = tuple[bytes, bytes]


class Caller(Struct, frozen=True):
    """Who asks. The shell vouches for it: the application checks no token."""

    language: str
    campaign: str | None
    viewer: Viewer


class Installation(Protocol):
    """What only the installed edition can do."""

    phones: bool
    locked_out: set[str]  # the tokens of seats that this start cut off, until the GM decides about phones

    def let_phones_in(self, wanted: bool) -> None: ...

    def addresses(self) -> list[str]:
        """Where phones can reach this computer, the likeliest first."""

    def seat_url(self, address: str, token: str) -> str: ...

    def quit(self) -> None: ...


@dataclass(frozen=True)
class Visit:
    library: Library
    installation: Installation | None
    entered: Room | None
    viewer: Viewer
    words: Words
    receipt: Receipt | None = None

    def once(self, kind: type[V], change: Callable[[], V]) -> V:
        """Store the answer with the change, since the request may come again after a restart."""
        if self.receipt is None:
            return change()
        with self.campaign.writing() as file:
            with damaged_data(file.name):
                answer = receipts.find(file.connection, *self.receipt, kind)
            if answer is None:
                receipts.keep(file.connection, *self.receipt, answer := change())
            return answer

    @property
    def room(self) -> Room:
        if self.entered is None:
            raise Refusal("needs-campaign")
        return self.entered

    @property
    def campaign(self) -> OpenCampaign:
        return self.room.campaign

    @property
    def installed(self) -> Installation:
        if self.installation is None:
            raise Refusal("needs-installation")
        return self.installation


class Request(Struct, tag_field="ask", forbid_unknown_fields=True):
    """A subclass gives its `tag`, and declares its view as what its `answer` returns.

    A slow answer is a `Job` that changes nothing, so that the shell can watch it, pause it and drop it.
    """

    changes: ClassVar[bool] = False  # it is done once, however often its id is sent
    for_seats: ClassVar[bool] = False  # otherwise it is the GM's alone
    is_never_rehearsed: ClassVar[bool] = False  # like a change, it is about the real campaign

    def answer(self, visit: Visit) -> Any:
        raise NotImplementedError


class Answering(Protocol[V_co]):
    """A request, as the type checker needs it to know its view."""

    changes: ClassVar[bool]
    for_seats: ClassVar[bool]
    is_never_rehearsed: ClassVar[bool]

    def answer(self, visit: Visit) -> V_co | Job[V_co]: ...


class Explained(Struct):
    """A refusal, for people."""

    code: str
    message: str


class Upload(Struct):
    """Pasted text has no name."""

    name: str
    data: bytes


class Download(Struct):
    name: str
    media_type: str
    data: bytes
