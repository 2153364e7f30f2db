"""Playing a command, and the state that programs read."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from chevet.app.request import Request, Visit
from chevet.app.requests.seats.moves import play_from_seat
from chevet.core.job import Job
from chevet.core.model.events import Event
from chevet.language.writer import describe_command
from chevet.open_campaign import Done
from chevet.views import sentences
from chevet.views.forewarning import Forewarning, forewarning
from chevet.views.moment import as_its_form
from chevet.views.queries import Query
from chevet.views.state import public_state
from chevet.views.story import sentence, tell
from chevet.views.viewer import GM

# Each game checks its own typed commands, and says what their results and its state hold.
Order = str | dict[str, Any]
GameData = dict[str, Any]


class Outcome(Struct):
    """A seat gets no revision, which would count the GM's secret commands."""

    result: GameData
    story: list[str]
    moved: str | None = None
    revision: int | UnsetType = UNSET
    moved_text: str | UnsetType = UNSET
    warning: Forewarning | UnsetType = UNSET  # nothing was played


class Play(Request, tag="play"):
    """Refused as stale unless the campaign is still at `revision`, or the seat's view still has `tag`."""

    command: Order
    revision: int | None = None
    tag: str | None = None
    as_form: bool = False  # a line takes from the moment what its form would
    careful: bool = False  # time does not pass over a hero who could be saved

    changes = for_seats = True

    def answer(self, visit: Visit) -> Outcome | Job[Outcome]:
        if visit.viewer is not GM:
            # No result: an answer can finish a command whose result is about someone else.
            return visit.once(
                Outcome, lambda: Outcome({}, _story(visit, play_from_seat(visit, self.command, self.tag)))
            )
        command = visit.campaign.read(self.command)
        if isinstance(command, Query):
            return _answering(visit.campaign.asking(command, visit.words.language))
        return visit.once(Outcome, lambda: self._play(visit))

    def _play(self, visit: Visit) -> Outcome:
        campaign, language = visit.campaign, visit.words.language
        game, world, order = campaign.game, campaign.world(), campaign.read(self.command)
        if order and self.as_form:
            order = as_its_form(game, world, order)
        if order and self.careful and (warning := forewarning(game, world, order, visit.words)):
            return Outcome({}, [], warning=warning)
        done = campaign.do(order or self.command, language, revision=self.revision)
        moved = describe_command(campaign.game, done.moved, language) if done.moved else None
        text = sentences.sentence(done.moved, visit.words) if done.moved else UNSET
        return Outcome(done.result, _story(visit, done.events), moved, done.revision, text)


class ReadState(Request, tag="state"):
    for_seats = True

    def answer(self, visit: Visit) -> GameData:
        campaign = visit.campaign
        return visit.room.view(
            ("state", visit.viewer), lambda: public_state(campaign.game, campaign.world(), visit.viewer)
        )


def _answering(query: Job[Done]) -> Job[Outcome]:
    done = yield from query
    return Outcome(done.result, [], revision=done.revision)


def _story(visit: Visit, events: list[Event]) -> list[str]:
    return [sentence(line, visit.words) for line in tell(events, visit.words, visit.viewer)]
