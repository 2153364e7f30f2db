"""What the GM's screen shows live. Only the newest chapter travels: the page keeps the older ones."""

from msgspec import Struct
from msgspec.structs import replace

from chevet.app.request import Request, Visit
from chevet.app.requests.screen.story import Chapter, chapter
from chevet.core.notation.dice import dice_text
from chevet.core.play.chance import Rolled
from chevet.core.seam.game import Game
from chevet.language.writer import describe_command
from chevet.storage.file import CampaignFile
from chevet.views.board import Board, board
from chevet.views.sentences import sentence
from chevet.views.viewer import GM
from chevet.wording.words import Words

CORRECTABLE_DICE = 30


class Die(Struct, frozen=True):
    """A die of the last command. `number` is what `correct` calls it."""

    number: int
    who: str
    what: str
    dice: str
    value: str
    given: bool
    when: str
    success: bool | None  # for a test


class Screen(Struct, frozen=True, kw_only=True):
    revision: int
    head: int
    board: Board
    rules: dict[str, str]
    latest: Chapter | None
    dice: list[Die]
    undo: str  # what each would move, as a sentence
    redo: str
    undo_line: str
    redo_line: str
    pins: tuple[str, ...]
    homebrew: str  # changes whenever what the forms offer does
    locked_out: bool = False  # its players' phones were cut off by a restart
    unplayed: list[str] = []  # in a rehearsal, why some steps could not be played


class ReadScreen(Request, tag="screen"):
    def answer(self, visit: Visit) -> Screen:
        screen = visit.room.view(("screen", visit.words.language), lambda: _screen(visit))
        return replace(screen, locked_out=True) if _is_locked_out(visit) else screen


def _is_locked_out(visit: Visit) -> bool:
    if not (visit.installation and (tokens := visit.installation.locked_out)):
        return False
    return any(seat.token in tokens for seat in visit.library.keys.seats(visit.room.path).values())


def _screen(visit: Visit) -> Screen:
    campaign, game, words = visit.campaign, visit.campaign.game, visit.words
    with campaign.reading() as file:
        world, revision, head = file.world, file.revision, file.head
        done, undone = file.command(head), file.command(head + 1)
        latest, dice = chapter(file, head, words) if head else None, _dice(file, words)
    table = world.table
    return Screen(
        revision=revision,
        head=head,
        board=board(game, world, words, GM, visit.room.card_cache),
        rules=game.rules(world.table),
        latest=latest,
        dice=dice,
        undo=sentence(done, words) if done else "",
        redo=sentence(undone, words) if undone else "",
        undo_line=describe_command(game, done, words.language) if done else "",
        redo_line=describe_command(game, undone, words.language) if undone else "",
        pins=table.pins,
        homebrew=str(hash((table.homebrew, table.fields, table.supplies, table.on_cards, table.on_rows))),
        unplayed=[
            words.say("screen.scene.unplayed", number=number, problem=words.explain(problem))
            for number, problem in visit.room.unplayed.items()
        ],
    )


def _dice(file: CampaignFile, words: Words) -> list[Die]:
    return [
        Die(
            number,
            rolled.roll.who or words.say("roll.nobody"),
            words.say(f"what.{rolled.roll.what}", cause=rolled.roll.cause),
            dice_text(rolled.roll.dice),
            words.name(rolled.value) if isinstance(rolled.value, str) else str(rolled.value),
            rolled.given,
            words.moment(rolled.time),
            _succeeded(file.game, rolled),
        )
        for number, rolled in list(enumerate(file.rolled(), 1))[-CORRECTABLE_DICE:]
    ]


def _succeeded(game: Game, rolled: Rolled) -> bool | None:
    if rolled.roll.need is None:
        return None
    if isinstance(rolled.value, str):
        return game.degrees.get(rolled.value, rolled.value == "success")
    return rolled.roll.need[0] <= rolled.value <= rolled.roll.need[1]
