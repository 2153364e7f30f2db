"""The little that a phone may do: give its player's die, or take a choice on his card."""

from typing import Any

from chevet.app.request import Visit
from chevet.app.requests.seats.view import seat_view
from chevet.core.engine import read_answer
from chevet.core.model.commands import Answer, Command
from chevet.core.model.events import Event
from chevet.core.play.chance import ROLL_FOR_ME
from chevet.core.refusal import Refusal
from chevet.language.parser import parse
from chevet.views.viewer import visible_question


def play_from_seat(visit: Visit, order: str | dict[str, Any], tag: str | None) -> list[Event]:
    campaign = visit.campaign
    # With none of the campaign's names, which could tell of someone offstage.
    command = parse(campaign.game, order) if isinstance(order, str) else campaign.read(order)
    # One transaction, so that what was allowed is still so when it is done.
    with campaign.writing() as file:
        if tag is not None and tag != seat_view(visit).tag:
            raise Refusal("stale")
        if command is None or not _is_allowed(visit, command):
            raise Refusal("seat-limits")
        # Any new command would end the GM's redo.
        if file.length() > file.head:
            raise Refusal("seat-wait", why="undone")
        try:
            return campaign.do(command, visit.words.language).events
        except Refusal:
            # The real reason can name a roll or a command of the GM's.
            raise Refusal("seat-wait", why="busy") from None


def _is_allowed(visit: Visit, command: Command) -> bool:
    campaign = visit.campaign
    if isinstance(command, Answer):
        roll = visible_question(campaign.world(), visit.viewer)
        if roll is None:
            return False
        value = read_answer(campaign.game, roll, command.value)
        return isinstance(value, int) or value == ROLL_FOR_ME
    offers = (offer for card in seat_view(visit).board.cards for offer in card.offers)
    return any(campaign.read(offer.command) == command for offer in offers)
