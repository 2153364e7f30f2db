"""What the home page does with whole campaigns."""

import tempfile
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from chevet.app.library.campaigns import SUFFIX, Library
from chevet.app.library.demos import about, demos
from chevet.app.library.names import backup_name, name_from_file
from chevet.app.request import Download, Request, Upload, Visit
from chevet.core.refusal import Refusal
from chevet.exchange.archive import restore
from chevet.games import MODULES, load_game
from chevet.open_campaign import OpenCampaign
from chevet.wording.words import Words

BACKUP_BYTES = 200_000_000


class Named(Struct):
    name: str


class Shelved(Struct):
    """`file` is given for a campaign outside the data folder, `problem` for one that cannot be opened."""

    name: str
    seats: int
    changed: float = 0
    file: str | None = None
    game: str | None = None
    clock: str = ""
    party: list[str] = []
    problem: str | None = None


class ShelvedGame(Struct):
    id: str
    name: str
    dice: str
    icon: str


class ShelvedDemo(Struct):
    game: str
    id: str
    name: str
    text: str
    icon: str


class Discarded(Struct):
    name: str
    changed: float


class Shelf(Struct):
    folder: str
    campaigns: list[Shelved]
    games: list[ShelvedGame]
    demos: list[ShelvedDemo]
    discarded: list[Discarded]


class ReadShelf(Request, tag="shelf"):
    def answer(self, visit: Visit) -> Shelf:
        library, words = visit.library, visit.words
        found = [_shelved(library, name, path, words) for name, path in library.files().items()]
        binned = [Discarded(name, path.stat().st_mtime) for name, path in library.discarded().items()]
        found.sort(key=lambda one: -one.changed)
        binned.sort(key=lambda one: -one.changed)
        shelf = Shelf(str(library.folder), found, [], [], binned)
        for game in map(load_game, MODULES):
            look, name = about(game), Words(words.language, game).name(f"game.{game.id}")
            shelf.games.append(ShelvedGame(game.id, name, look.dice, look.icon))
            shelf.demos += [
                ShelvedDemo(game.id, id, words.choose(demo.name), words.choose(demo.text), look.icon)
                for id, demo in demos(game).items()
            ]
        return shelf


class CreateCampaign(Request, tag="create-campaign"):
    name: str
    game: str

    changes = True

    def answer(self, visit: Visit) -> Named:
        return Named(visit.library.add(self.name, lambda path: OpenCampaign.create(self.game, path).close()))


class CreateDemo(Request, tag="create-demo"):
    game: str
    id: str

    changes = True

    def answer(self, visit: Visit) -> Named:
        demo = demos(load_game(self.game)).get(self.id)
        if demo is None:
            raise Refusal("bad-request", detail=self.id)
        name = visit.words.choose(demo.name)
        return Named(visit.library.add(name, lambda path: demo.write(self.game, path), numbered=True))


class Restore(Request, tag="restore"):
    """From a campaign file or its JSON export. It never replaces a campaign."""

    file: Upload

    changes = True

    def answer(self, visit: Visit) -> Named:
        data, name = self.file.data, name_from_file(self.file.name, visit.words.say("web.restored"))
        shown = self.file.name or name
        if len(data) > BACKUP_BYTES:
            raise Refusal("body-too-large", megabytes=BACKUP_BYTES // 10**6)

        return Named(visit.library.add(name, lambda path: restore(data, shown, path), numbered=True))


class RenameCampaign(Request, tag="rename-campaign"):
    name: str
    to: str

    changes = True

    def answer(self, visit: Visit) -> Named:
        return Named(visit.library.rename(self.name, self.to))


class DiscardCampaign(Request, tag="discard-campaign"):
    name: str

    changes = True

    def answer(self, visit: Visit) -> Named:
        visit.library.discard(self.name)
        return Named(self.name)


class BringBack(Request, tag="bring-back"):
    name: str

    changes = True

    def answer(self, visit: Visit) -> Named:
        return Named(visit.library.bring_back(self.name))


class BackUp(Request, tag="backup"):
    name: str

    def answer(self, visit: Visit) -> Download:
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch) / f"copy{SUFFIX}"
            with visit.library.room(self.name).campaign.reading() as file:
                file.copy_to(copy)
            return Download(backup_name(self.name, SUFFIX), "application/octet-stream", copy.read_bytes())


class Quit(Request, tag="quit"):
    changes = True

    def answer(self, visit: Visit) -> None:
        visit.installed.quit()


def _about_file(refusal: Refusal, file_name: str) -> Refusal:
    """The same refusal, naming the file as the GM knows it."""
    return Refusal(refusal.code, **refusal.params | {"file": file_name})


def _shelved(library: Library, name: str, path: Path, words: Words) -> Shelved:
    outside = None if path.parent == library.folder else str(path)
    shelved = Shelved(name, len(library.keys.seats(path)), file=outside)
    try:
        with closing(OpenCampaign.open(path)) as campaign:
            world, shelved.changed = campaign.world(), path.stat().st_mtime
    except Refusal as refusal:
        shelved.problem = words.explain(_about_file(refusal, path.name))
    else:
        shelved.game, shelved.clock = world.game, words.moment(world.now)
        shelved.party = [character.name for character in world.characters if not character.npc]
    return shelved
