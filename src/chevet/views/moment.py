"""A line of the command bar takes from the moment what its form would: see ui/screen/kit/derived.js."""

from msgspec.structs import replace

from chevet.core.model.commands import Command
from chevet.core.model.state import World
from chevet.core.model.syntax import WHO
from chevet.core.model.who import NOBODY, match_name, named_by
from chevet.core.notation.text import fold
from chevet.effects.ruleset import Ruleset
from chevet.views.forms import followed


def as_its_form(game: Ruleset, world: World, command: Command) -> Command:
    """What the GM has written stands, and `by=none` says that nobody deals it."""
    characters = {character.name: character for character in world.characters}
    for key, follows in followed(game, game.verb_of[type(command)]).items():
        if follows == "fight" and world.table.combat:
            command = replace(command, **{key: True})
        elif follows == "turn" and (given := getattr(command, key)) is not None:
            if fold(given) in NOBODY and not match_name(given, characters):
                command = replace(command, **{key: None})
        elif follows == "turn" and (fight := world.table.combat):
            acting = characters[fight.turn]
            targets = named_by(getattr(command, WHO.field), characters, world.table)
            if not (acting.down or acting.dead) and targets != [acting.name]:
                command = replace(command, **{key: acting.name})
    return command
