"""The GM's handing out and taking back of seats. `address` is the one that he picked for the QR codes."""

from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.refusal import Refusal
from chevet.views.viewer import TABLE


class Place(Struct):
    """`id` is a character's, or empty for the shared screen. Only a seat that is given has a `token`."""

    id: str
    who: str
    token: str | None = None
    url: str | None = None
    qr: str | None = None


class Seating(Struct):
    phones: bool
    addresses: list[str]
    address: str | None
    places: list[Place]


class ReadSeats(Request, tag="seats"):
    address: str | None = None

    is_never_rehearsed = True

    def answer(self, visit: Visit) -> Seating:
        return _seating(visit, self.address)


class GiveSeat(Request, tag="give-seat"):
    id: str
    address: str | None = None

    changes = True

    def answer(self, visit: Visit) -> Seating:
        character = next((one for one in visit.campaign.world().characters if one.id == self.id), None)
        if character and character.npc:
            raise Refusal("seat-npc", who=character.name)
        keys, path = visit.library.keys, visit.room.path
        if not (character or self.id == TABLE or self.id in keys.seats(path)):
            raise Refusal("stale")
        keys.grant(path, self.id)
        return _seating(visit, self.address)


class RevokeSeat(Request, tag="revoke-seat"):
    id: str
    address: str | None = None

    changes = True

    def answer(self, visit: Visit) -> Seating:
        visit.library.keys.revoke(visit.room.path, self.id)
        return _seating(visit, self.address)


class LetPhonesIn(Request, tag="phones"):
    on: bool
    address: str | None = None

    changes = True

    def answer(self, visit: Visit) -> Seating:
        visit.installed.let_phones_in(self.on)
        return _seating(visit, self.address)


def _seating(visit: Visit, chosen: str | None) -> Seating:
    phones = bool(visit.installation and visit.installation.phones)
    addresses = visit.installed.addresses() if phones else []
    address = chosen if chosen in addresses else next(iter(addresses), None)
    if visit.entered is None:
        return Seating(phones, addresses, address, [])
    seats, characters = visit.library.keys.seats(visit.room.path), visit.campaign.world().characters
    names = {TABLE: ""} | {character.id: character.name for character in characters}
    # A seat whose character has left still shows the table, so it stays in sight.
    ids = [character.id for character in characters if not character.npc] + [id for id in seats if id]
    places = {id: Place(id, names.get(id, id)) for id in (*ids, TABLE)}
    for id, seat in seats.items():
        places[id].token = seat.token
        if address:
            url = places[id].url = visit.installed.seat_url(address, seat.token)
            places[id].qr = _qr_code(url)
    return Seating(phones, addresses, address, list(places.values()))


def _qr_code(url: str) -> str:
    # Imported here because the page edition, which has no phones, does not carry it.
    import segno

    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
