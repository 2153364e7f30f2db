"""The GM's handing out and taking back of seats."""

import sys
from pathlib import Path

import segno
from litestar import get, post
from litestar.params import JSONBody
from msgspec import Struct

from chevet.core.refusal import Refusal
from chevet.views.viewer import TABLE, find_viewer
from chevet.web import network
from chevet.web.access import AnyRequest, admit, site_of


class Choice(Struct, forbid_unknown_fields=True):
    """A character's name, or TABLE for the shared view."""

    who: str


class Place(Struct):
    """`path`, `url` and `qr` are None until the seat is given; the last two also without a network."""

    who: str
    path: str | None = None
    url: str | None = None
    qr: str | None = None


class Restart(Struct):
    """What to type to start again with phones let in."""

    from_clone: str
    installed: str


class Seating(Struct):
    lan: bool
    restart: Restart
    addresses: list[str]
    address: str | None
    places: list[Place]


def _restart(guest: Path | None) -> Restart:
    python = "py" if sys.platform == "win32" else "python3"
    arguments = f'serve "{guest}" --lan' if guest else "--lan"
    return Restart(f"{python} run.py {arguments}", f"chevet {arguments}")


def _seating(request: AnyRequest) -> Seating:
    site, room = site_of(request), admit(request).room
    addresses = network.lan_addresses() if site.lan else []
    chosen = request.query_params.get("address")
    address = chosen if chosen in addresses else next(iter(addresses), None)
    names = {character.id: character.name for character in room.campaign.world().characters}
    seats = {names.get(id, id): seat for id, seat in site.library.keys.seats(room.path).items()}
    players = [character.name for character in room.campaign.world().characters if not character.npc]
    # A seat whose character has left still shows the table, so it stays in sight.
    places = {who: Place(who) for who in (*players, *seats, TABLE)}
    for who, seat in seats.items():
        place = places[who]
        place.path = f"/seat/{seat.token}"
        if address:
            place.url = f"http://{address}:{site.port}{place.path}"
            place.qr = segno.make_qr(place.url, error="m").svg_data_uri(light="white", omitsize=True)
    return Seating(site.lan, _restart(site.library.guest), addresses, address, list(places.values()))


@get("/seats", sync_to_thread=True)
def list_seats(request: AnyRequest) -> Seating:
    return _seating(request)


@post("/seats", status_code=200, sync_to_thread=True)
def give_seat(request: AnyRequest, data: JSONBody[Choice]) -> Seating:
    room = admit(request).room
    world = room.campaign.world()
    who = str(find_viewer(world, data.who))
    if any(character.npc and character.id == who for character in world.characters):
        raise Refusal("seat-npc", who=data.who)
    site_of(request).library.keys.grant(room.path, who)
    return _seating(request)


@post("/seats/revoke", status_code=200, sync_to_thread=True)
def revoke_seat(request: AnyRequest, data: JSONBody[Choice]) -> Seating:
    room = admit(request).room
    ids = {character.name: character.id for character in room.campaign.world().characters}
    site_of(request).library.keys.revoke(room.path, ids.get(data.who, data.who))
    return _seating(request)


ROUTES = [list_seats, give_seat, revoke_seat]
