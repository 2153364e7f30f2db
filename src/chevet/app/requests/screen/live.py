"""What the GM's screen shows live. Only the newest chapter travels: the page keeps the older ones."""

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.app.requests.screen.story import Chapter, chapter
from chevet.core.notation.dice import dice_text
from chevet.language.writer import describe_command
from chevet.open_campaign import OpenCampaign
from chevet.storage.file import CampaignFile
from chevet.views.board import Board, board, roll_label
from chevet.views.viewer import GM
from chevet.wording.words import Words

CORRECTABLE_DICE = 30


class Die(Struct, frozen=True):
    """A die of the last command. `number` is what `correct` calls it."""

    number: int
    label: str
    value: str
    given: bool


class Screen(Struct, frozen=True, kw_only=True):
    revision: int
    head: int
    board: Board
    rules: dict[str, str]
    latest: Chapter | None
    dice: list[Die]
    undo: str
    redo: str
    remainder: str
    homebrew: str  # changes whenever the catalogue of toxins does


class ReadScreen(Request, tag="screen"):
    def answer(self, visit: Visit) -> Screen:
        return visit.room.view(("screen", visit.words.language), lambda: _screen(visit.campaign, visit.words))


def _screen(campaign: OpenCampaign, words: Words) -> Screen:
    game = campaign.game
    with campaign.reading() as file:
        world, revision, head = file.world, file.revision, file.head
        entry, undone = next(file.entries(newest_first=True), None), file.command(head + 1)
        dice = _dice(file, words)
    return Screen(
        revision=revision,
        head=head,
        board=board(game, world, words, GM),
        rules=game.rules(world.table),
        latest=chapter(entry, words) if entry else None,
        dice=dice,
        undo=describe_command(game, entry.command, words.language) if entry else "",
        redo=describe_command(game, undone, words.language) if undone else "",
        remainder=words.duration(world.table.remainder) if world.table.remainder else "",
        homebrew=str(hash(world.table.homebrew)),
    )


def _dice(file: CampaignFile, words: Words) -> list[Die]:
    return [
        Die(
            number,
            f"{roll_label(rolled.roll, words)}, {dice_text(rolled.roll.dice)}",
            words.name(rolled.value) if isinstance(rolled.value, str) else str(rolled.value),
            rolled.given,
        )
        for number, rolled in list(enumerate(file.rolled(), 1))[-CORRECTABLE_DICE:]
    ]
