"""Who is looking, and how much of the world there is for him."""

from enum import Enum
from typing import Final

from chevet.core.model.state import Character, Fight, Roll, Table, World
from chevet.core.model.who import find_name
from chevet.views.known import as_known


class Role(Enum):
    GM = "gm"


# A viewer is GM, a character's id, or TABLE: what every player may see, as on a shared screen.
Viewer = Role | str
GM: Final = Role.GM
TABLE: Final = ""


def find_viewer(world: World, name: str | None) -> Viewer:
    """The viewer that a user asks for by name. To name nobody is to be the GM."""
    if name is None:
        return GM
    ids = {character.name: character.id for character in world.characters}
    return ids[find_name(name, ids)] if name else TABLE


def world_seen(world: World, viewer: Viewer) -> World:
    """Every view starts from this. Players see no secret, nobody offstage, and no secret die's wait."""
    if viewer is GM:
        return world
    if shown := world.pending and world.pending.shown:
        world = World(world.game, world.seed, shown.now, shown.table, shown.characters)
    secret = {field.id for field in world.table.fields if field.secret}
    seen = tuple(as_known(character, secret) for character in world.characters if not character.offstage)
    on_cards = world.table.on_cards
    table = Table(
        rules=world.table.rules,
        homebrew=world.table.homebrew,
        combat=_fight_seen(world.table.combat, seen),
        fields=tuple(field for field in world.table.fields if not field.secret),
        on_cards=on_cards and tuple(id for id in on_cards if id not in secret),
    )
    return World(world.game, world.seed, world.now, table, seen, world.pending)


def _fight_seen(fight: Fight | None, seen: tuple[Character, ...]) -> Fight | None:
    names = {character.name for character in seen}
    if fight is None or names.isdisjoint(fight.order):
        return None
    order, played = (
        tuple(name for name in listed if name in names) for listed in (fight.order, fight.played)
    )
    # During the turn of someone unseen, it still seems to be that of the last who was seen to play.
    return Fight(order, fight.turn if fight.turn in names else (order[:1] + played)[-1], fight.round, played)


def owns(viewer: Viewer, character: Character) -> bool:
    return viewer is GM or (viewer == character.id and not character.npc)


def visible_question(world: World, viewer: Viewer) -> Roll | None:
    """A player sees only the roll that he must make himself."""
    roll = world.pending.question if world.pending else None
    if roll is None or viewer is GM:
        return roll
    is_his = not roll.by_gm and any(c.name == roll.who and owns(viewer, c) for c in world.characters)
    return roll if is_his else None
