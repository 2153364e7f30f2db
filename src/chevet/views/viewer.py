"""Who is looking, and how much of the world there is for him."""

from enum import Enum
from typing import Final

from chevet.core.model.state import AnyCharacter, Roll, World
from chevet.core.play.run import find_name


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
    """Every view starts from this. For players, nothing moves while a secret die waits."""
    if viewer is GM or not (shown := world.pending and world.pending.shown):
        return world
    return World(world.game, world.seed, shown.now, shown.table, shown.characters)


def owns(viewer: Viewer, character: AnyCharacter) -> bool:
    return viewer is GM or (viewer == character.id and not character.npc)


def visible_question(world: World, viewer: Viewer) -> Roll | None:
    """A player sees only the roll that he must make himself."""
    roll = world.pending.question if world.pending else None
    if roll is None or viewer is GM:
        return roll
    is_his = not roll.by_gm and any(c.name == roll.who and owns(viewer, c) for c in world.characters)
    return roll if is_his else None
