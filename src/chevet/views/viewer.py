"""Who is looking."""

from chevet.core.model.state import AnyCharacter, Roll, World
from chevet.core.play.run import find_name

# A viewer is GM, a character's name, or TABLE: what every player may see, as on a shared screen.
Viewer = str | None
GM: Viewer = None
TABLE = ""


def find_viewer(world: World, word: Viewer) -> Viewer:
    return (
        word
        if word in (GM, TABLE)
        else find_name(str(word), (character.name for character in world.characters))
    )


def owns(viewer: Viewer, character: AnyCharacter) -> bool:
    return viewer is GM or (viewer == character.name and not character.npc)


def visible_question(world: World, viewer: Viewer) -> Roll | None:
    """A player sees only the roll that he must make himself."""
    roll = world.pending.question if world.pending else None
    if roll is None or viewer is GM:
        return roll
    is_his = not roll.by_gm and any(c.name == roll.who and owns(viewer, c) for c in world.characters)
    return roll if is_his else None
