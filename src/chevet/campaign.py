"""The public way into a campaign from Python."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from chevet.core.model.commands import Command
from chevet.core.model.events import Event
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.open_campaign import OpenCampaign
from chevet.views.journal import journal
from chevet.views.state import public_state
from chevet.views.story import sentence
from chevet.views.viewer import find_viewer
from chevet.wording.words import LANGUAGES, Words, check_language


class Outcome(Struct, frozen=True):
    """What a command did: its events, and its figures (empty for most commands)."""

    events: list[Event]
    result: dict[str, Any]


@contextmanager
def _explained(language: str, game: Game | None = None) -> Iterator[None]:
    try:
        check_language(language)
        yield
    except Refusal as refusal:
        refusal.message = Words(language if language in LANGUAGES else "en", game).explain(refusal)
        raise


class Campaign:
    """One campaign of one game. Get one from `create` or `open`, and close it or use it in a `with`."""

    def __init__(self, campaign: OpenCampaign, language: str) -> None:
        self._campaign, self._language = campaign, language

    @classmethod
    def create(
        cls,
        game: str,
        path: str | PathLike[str] | None = None,
        seed: int | None = None,
        strict_dice: bool = False,
        *,
        language: str = "fr",
    ) -> Self:
        """A new campaign, in memory unless `path` is given. An existing file is never overwritten."""
        with _explained(language):
            return cls(
                OpenCampaign.create(
                    game, None if path is None else Path(path), seed, strict_dice=strict_dice
                ),
                language,
            )

    @classmethod
    def open(cls, path: str | PathLike[str], strict_dice: bool = False, *, language: str = "fr") -> Self:
        with _explained(language):
            return cls(OpenCampaign.open(Path(path), strict_dice=strict_dice), language)

    def do(self, command: str | Command | Mapping[str, Any]) -> Outcome:
        """Play a line or a typed command, and save it. A `Refusal` leaves the campaign unchanged."""
        with _explained(self._language, self._campaign.game):
            done = self._campaign.do(command, self._language)
        return Outcome(done.events, done.result)

    def state(self, viewer: str | None = None) -> dict[str, Any]:
        """The state as JSON data: all of it, or what the player of `viewer` may know."""
        with _explained(self._language, self._campaign.game):
            world = self._campaign.world()
            return public_state(self._campaign.game, world, find_viewer(world, viewer))

    def log(
        self,
        viewer: str | None = None,
        language: str | None = None,
        *,
        who: str | None = None,
        search: str = "",
        last: int | None = None,
    ) -> list[str]:
        """The story so far, one sentence a line: the `last` about `who` that hold the words of `search`."""
        with _explained(self._language, self._campaign.game), self._campaign.reading() as file:
            words, seen_by = self._campaign.words(language or self._language), find_viewer(file.world, viewer)
            lines = journal(file, words, seen_by, who=who, search=search, last=last)
            return [sentence(line, words) for line in lines]

    def close(self) -> None:
        self._campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
