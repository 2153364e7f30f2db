"""What a phone or a TV shows, and the little that a phone may do."""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from chevet.core.engine import read_answer
from chevet.core.model.commands import Answer, Command
from chevet.core.model.events import Event
from chevet.core.play.chance import ROLL_FOR_ME
from chevet.core.refusal import Refusal
from chevet.storage.file import CampaignFile
from chevet.views.board import Board, board
from chevet.views.story import summarise
from chevet.views.viewer import visible_question
from chevet.web.access import Visit

# Counted in the viewer's own lines: a count of commands would move when the GM rolls in secret.
STORY_LINES = 40


class Told(Struct, frozen=True):
    when: str
    text: str
    tone: str


class SeatView(Struct, frozen=True):
    """`story` is newest first. `tag` stands in for a revision, which would betray secret commands."""

    board: Board
    turn: str
    story: list[Told]
    tag: str


class _Journal:
    """Each command's events and their digest, newest first, read once for all the seats."""

    def __init__(self, file: CampaignFile) -> None:
        self._unread = file.entries(newest_first=True)
        self._read: list[tuple[bytes, list[Event]]] = []

    def __iter__(self) -> Iterator[tuple[bytes, list[Event]]]:
        yield from self._read
        for entry in self._unread:
            self._read.append((hashlib.sha256(msgspec.json.encode(entry.events)).digest(), entry.events))
            yield self._read[-1]


def seat_view(visit: Visit) -> SeatView:
    return visit.room.view(("seat", visit.viewer, visit.words.language), lambda: _build(visit))


def _build(visit: Visit) -> SeatView:
    file, words = visit.room.campaign.file, visit.words
    combat = file.world.table.combat
    turn = words.say("web.seat.turn", who=combat.turn) if combat else ""
    seen = (board(file.game, file.world, words, visit.viewer), turn, _story(visit))
    return SeatView(*seen, hashlib.sha256(msgspec.json.encode(seen)).hexdigest()[:16])


def _story(visit: Visit) -> list[Told]:
    room = visit.room
    story: list[Told] = []
    for digest, events in room.view("journal", lambda: _Journal(room.campaign.file)):
        story += room.piece((digest, visit.viewer, visit.words.language), partial(_tell, visit, events))
        if len(story) >= STORY_LINES:
            break
    return story[:STORY_LINES]


def _tell(visit: Visit, events: list[Event]) -> list[Told]:
    lines = reversed(summarise(events, visit.words, visit.viewer))
    return [Told(visit.words.moment(line.time), line.text, line.tone) for line in lines]


def play_from_seat(visit: Visit, order: str | dict[str, Any], tag: str | None) -> list[Event]:
    campaign = visit.room.campaign
    command = campaign.read(order)
    # One transaction, so that what was allowed is still so when it is done.
    with campaign.writing():
        if command is None or not _is_allowed(visit, command):
            raise Refusal("seat-limits")
        if tag is not None and tag != seat_view(visit).tag:
            raise Refusal("stale")
        try:
            return campaign.do(command, visit.words.language).events
        except Refusal:
            # The real reason can name a roll or a command of the GM's.
            raise Refusal("seat-wait") from None


def _is_allowed(visit: Visit, command: Command) -> bool:
    campaign = visit.room.campaign
    if isinstance(command, Answer):
        roll = visible_question(campaign.world(), visit.viewer)
        if roll is None:
            return False
        value = read_answer(campaign.game, roll, command.value)
        return isinstance(value, int) or value == ROLL_FOR_ME
    offers = (offer for card in seat_view(visit).board.cards for offer in card.offers)
    return any(campaign.read(offer.command) == command for offer in offers)
