"""The games that Chevet plays. Each is a package that defines `GAME`, imported when first asked for."""

from importlib import import_module

from chevet.core.notation.text import pick
from chevet.effects.ruleset import Ruleset

MODULES = {"brigandyne": "chevet.games.brigandyne.game", "guerre-astrale": "chevet.games.guerre_astrale.game"}


def load_game(name: str) -> Ruleset:
    game: Ruleset = import_module(pick(name, MODULES.items(), "game")).GAME
    return game
