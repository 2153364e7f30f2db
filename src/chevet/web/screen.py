"""All that the GM's screen shows, as one value."""

from msgspec import Struct

from chevet.desk import Desk
from chevet.views.board import Board, board
from chevet.wording.words import Words


class Screen(Struct, frozen=True):
    revision: int
    board: Board
    rules: dict[str, str]


def gm_screen(desk: Desk, words: Words) -> Screen:
    with desk.reading() as file:
        return Screen(file.revision, board(desk.game, file.world, words), desk.game.rules(file.world.table))
