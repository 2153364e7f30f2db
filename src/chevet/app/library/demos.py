"""What each game's folder offers the home page: its about.toml, and a ready table for each demos/ID.toml."""

from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from chevet.core.seam.game import Game
from chevet.open_campaign import OpenCampaign

_SEED = 1


class About(Struct, forbid_unknown_fields=True):
    dice: str = ""
    icon: str = "dice"


class Demo(Struct, forbid_unknown_fields=True):
    """`name` and `text` are in French, then in English."""

    name: tuple[str, str]
    text: tuple[str, str]
    lines: str

    def write(self, game: str, path: Path) -> None:
        with closing(OpenCampaign.create(game, seed=_SEED)) as campaign:
            for line in self.lines.splitlines():
                campaign.do(line)
            campaign.file.copy_to(path)


def about(game: Game) -> About:
    return msgspec.convert(game.texts("about"), About)


def demos(game: Game) -> dict[str, Demo]:
    paths = sorted(game.folder.glob("demos/*.toml"))
    return {path.stem: msgspec.toml.decode(path.read_bytes(), type=Demo) for path in paths}
