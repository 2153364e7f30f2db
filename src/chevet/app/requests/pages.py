"""What a page needs before its first script runs."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

import chevet
from chevet.app.request import Request, Visit
from chevet.app.requests.seats.view import seat_view
from chevet.views.viewer import GM, TABLE
from chevet.wording.words import load

UI = Path(chevet.__file__).parent / "ui"
Kind = Literal["home", "screen", "phone", "tv"]


class Page(Struct):
    """`styles` and `scripts` load in order, from ui/… or games/FOLDER/…. `who` is a phone's character."""

    kind: Kind
    title: str
    language: str
    words: dict[str, str]
    campaign: str
    game: str
    who: str
    installed: bool
    styles: list[str]
    scripts: list[str]


class _Parts(Struct):
    script: str
    styled_folders: tuple[str, ...]
    phrases: tuple[str, ...]


_PARTS: dict[Kind, _Parts] = {
    "home": _Parts("home/home.js", ("home",), ("web", "screen")),
    "screen": _Parts("screen/main.js", ("screen", "panels"), ("web", "screen", "panels", "odds")),
    "phone": _Parts("seat/phone.js", ("seat",), ("web", "screen")),
    "tv": _Parts("seat/tv.js", ("seat",), ("web", "screen")),
}


class OpenPage(Request, tag="page"):
    for_seats = True

    def answer(self, visit: Visit) -> Page:
        room, words, kind = visit.entered, visit.words, _kind(visit)
        parts, game = _PARTS[kind], room.campaign.game if room else None
        campaign, who = room.name if room else "", seat_view(visit).who if kind == "phone" else ""
        sheets = [sheet for folder in parts.styled_folders for sheet in sorted((UI / folder).rglob("*.css"))]
        scripts = [f"ui/{parts.script}"]
        if game and kind == "screen" and (game.folder / "forms.js").exists():
            scripts.insert(0, f"games/{game.folder.name}/forms.js")
        return Page(
            kind,
            f"{who or campaign} · Chevet" if room else "Chevet",
            words.language,
            {
                f"{file}.{key}": words.choose(words.phrase(f"{file}.{key}") or pair)
                for file in parts.phrases
                for key, pair in load(f"phrases/{file}").items()
            },
            campaign,
            game.id if game else "",
            who,
            visit.installation is not None,
            ["ui/base.css", *(sheet.relative_to(UI.parent).as_posix() for sheet in sheets)],
            scripts,
        )


def _kind(visit: Visit) -> Kind:
    if visit.viewer is GM:
        return "screen" if visit.entered else "home"
    return "tv" if visit.viewer == TABLE else "phone"
