"""What the home page does with whole campaigns."""

import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path
from urllib.parse import quote

from litestar import Response, get, post
from litestar.params import JSONBody, RawBody
from msgspec import Struct

from chevet.core.refusal import Refusal
from chevet.exchange.archive import restore
from chevet.games import load_game
from chevet.open_campaign import OpenCampaign
from chevet.web.access import AnyRequest, admit, site_of, words_of
from chevet.web.library import SUFFIX
from chevet.web.names import name_from_file
from chevet.wording.words import Words

BACKUP_BYTES = 200_000_000
_DEMOS = Path(__file__).parent / "demos"
_DEMO_SEED = 1


class NewCampaign(Struct, forbid_unknown_fields=True):
    name: str
    game: str


class Demo(Struct, forbid_unknown_fields=True):
    game: str


class Named(Struct, forbid_unknown_fields=True):
    name: str


class Summary(Struct):
    """`file` is given for a campaign outside the data folder, `problem` for one that cannot be opened."""

    name: str
    changed: float = 0
    file: str | None = None
    game: str | None = None
    clock: str = ""
    party: list[str] = []
    problem: str | None = None


class Shelf(Struct):
    folder: str
    campaigns: list[Summary]


def _about(refusal: Refusal, file_name: str) -> Refusal:
    """The same refusal, naming the file as the GM knows it."""
    return Refusal(refusal.code, **refusal.params | {"file": file_name})


def _summary(name: str, path: Path, folder: Path, words: Words) -> Summary:
    summary = Summary(name, file=None if path.parent == folder else str(path))
    try:
        with closing(OpenCampaign.open(path)) as campaign:
            world, summary.changed = campaign.world(), path.stat().st_mtime
    except Refusal as refusal:
        summary.problem = words.explain(_about(refusal, path.name))
    else:
        summary.game, summary.clock = world.game, words.moment(world.now)
        summary.party = [character.name for character in world.characters if not character.npc]
    return summary


@get("/campaigns", sync_to_thread=True)
def list_campaigns(request: AnyRequest) -> Shelf:
    library, words = site_of(request).library, words_of(request)
    found = [_summary(name, path, library.folder, words) for name, path in library.files().items()]
    return Shelf(str(library.folder), sorted(found, key=lambda summary: -summary.changed))


@post("/campaigns", status_code=200, sync_to_thread=True)
def create_campaign(request: AnyRequest, data: JSONBody[NewCampaign]) -> Named:
    return Named(
        site_of(request).library.add(data.name, lambda path: OpenCampaign.create(data.game, path).close())
    )


@post("/demos", status_code=200, sync_to_thread=True)
def create_demo(request: AnyRequest, data: JSONBody[Demo]) -> Named:
    game = load_game(data.game).id
    with closing(OpenCampaign.create(game, seed=_DEMO_SEED)) as campaign:
        for line in (_DEMOS / f"{game}.txt").read_text(encoding="utf-8").splitlines():
            campaign.do(line)
        name = words_of(request).say(f"web.demo.{game}.name")
        return Named(site_of(request).library.add(name, campaign.file.copy_to, numbered=True))


@post("/restore", status_code=200, request_max_body_size=BACKUP_BYTES, sync_to_thread=True)
def restore_campaign(request: AnyRequest, body: RawBody) -> Named:
    """The body is a campaign file or its JSON export. It never replaces a campaign."""
    file_name = str(request.query_params.get("file", ""))
    name = name_from_file(file_name, words_of(request).say("web.restored"))
    library = site_of(request).library
    return Named(library.add(name, lambda path: restore(body, file_name or name, path), numbered=True))


@post("/c/{name:str}/rename", status_code=200, sync_to_thread=True)
def rename_campaign(request: AnyRequest, data: JSONBody[Named]) -> Named:
    return Named(site_of(request).library.rename(request.path_params["name"], data.name))


@post("/discard", status_code=200, sync_to_thread=True)
def discard_campaign(request: AnyRequest, data: JSONBody[Named]) -> Named:
    site_of(request).library.discard(data.name)
    return data


@get("/c/{name:str}/backup", sync_to_thread=True)
def download_backup(request: AnyRequest) -> Response[bytes]:
    room = admit(request).room
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / f"copy{SUFFIX}"
        with room.campaign.reading() as file:
            file.copy_to(copy)
        data = copy.read_bytes()
    file_name = quote(f"{room.name} {date.today().isoformat()}{SUFFIX}", safe="")
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{file_name}"}
    return Response(data, media_type="application/octet-stream", headers=disposition)


ROUTES = [
    list_campaigns,
    create_campaign,
    create_demo,
    restore_campaign,
    rename_campaign,
    discard_campaign,
    download_backup,
]
