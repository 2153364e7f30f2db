"""What a phone or a TV shows."""

import hashlib
from functools import partial

import msgspec
from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.model.events import Event
from chevet.views.board import Board, board
from chevet.views.summary import summarise
from chevet.views.viewer import world_seen

# Counted in the viewer's own lines: a count of commands would move when the GM rolls in secret.
STORY_LINES = 40


class Told(Struct, frozen=True):
    when: str
    text: str
    tone: str


class SeatView(Struct, frozen=True):
    """`story` is newest first. `tag` stands in for a revision, which would betray secret commands.

    It changes from one die asked of a player to the next.
    """

    campaign: str
    who: str  # empty on the shared screen, and while his character is away
    board: Board
    turn: str
    story: list[Told]
    tag: str


class ReadSeat(Request, tag="seat"):
    for_seats = True

    def answer(self, visit: Visit) -> SeatView:
        return seat_view(visit)


class _StorySoFar(Struct):
    """A seat's story as of one command, so that a hit adds its lines and reads no older ones."""

    number: int = 0
    stamp: str = ""
    story: list[Told] = []


def seat_view(visit: Visit) -> SeatView:
    return visit.room.view(("seat", visit.viewer, visit.words.language), lambda: _build(visit))


def _build(visit: Visit) -> SeatView:
    file, words, viewer = visit.campaign.file, visit.words, visit.viewer
    world = world_seen(file.world, viewer)
    combat, shown = world.table.combat, board(file.game, file.world, words, viewer, visit.room.card_cache)
    who = next((one.name for one in world.characters if one.id == viewer and not one.npc), "")
    turn = words.say("web.seat.turn", who=combat.turn) if combat else ""
    seen = (visit.room.name, who, shown, turn, _story(visit))
    # One command can ask him for the same die twice running, with nothing to show between them.
    given = sum(one.roll.who == who and not one.roll.by_gm for one in file.rolled()) if shown.question else 0
    tag = hashlib.sha256(msgspec.json.encode((seen, given))).hexdigest()[:16]
    return SeatView(*seen, tag)


def _story(visit: Visit) -> list[Told]:
    file, reader = visit.campaign.file, f"seat {visit.viewer} {visit.words.language}"
    known: _StorySoFar = visit.room.kept.get(reader, _StorySoFar())
    is_kept = 0 < known.number <= file.head and file.heading(known.number).stamp == known.stamp
    if not is_kept or file.is_corrected(known.number):
        known = _StorySoFar()
    story: list[Told] = []
    for number in range(file.head, known.number, -1):
        story += file.summary(number, reader, list[Told], partial(_tell, visit))
        if len(story) >= STORY_LINES:
            break
    story = (story + known.story)[:STORY_LINES]
    if file.head:
        visit.room.kept[reader] = _StorySoFar(file.head, file.heading(file.head).stamp, story)
    return story


def _tell(visit: Visit, events: list[Event]) -> list[Told]:
    lines = reversed(summarise(events, visit.words, visit.viewer)[-STORY_LINES:])
    return [Told(visit.words.moment(line.time, exact=line.exact), line.text, line.tone) for line in lines]
