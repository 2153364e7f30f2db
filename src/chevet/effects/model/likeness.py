"""Which bodies will fare alike, so that the prognosis may take them as one."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from chevet.core.model.body import NO_ORIGIN, Body, Wound
from chevet.core.model.commands import Command, Heal, Set
from chevet.core.model.state import Bearer
from chevet.core.notation.text import slug
from chevet.core.seam.game import Game
from chevet.core.verbs.fields import split_key
from chevet.effects.model.commands import Effect
from chevet.effects.model.traits import GivenEffect


class BodyClasses(Struct, frozen=True):
    """This one tells all bodies apart, but for what dealt their wounds. A game may know better."""

    keeps_sources: bool = False
    holds_wounds: bool = True  # whether it matters that a wound's cause is still running

    def plain_body(self, body: Body) -> Body:
        """Without the counts that no longer matter."""
        return body

    def plain(self, wound: Wound) -> Wound:
        """Without all that no longer matters."""
        return Wound(wound.kind, wound.amount, NO_ORIGIN, wound.held_by, wound.beyond_medicine)

    def ordered(self, wound: Wound) -> bool:
        """Wounds that are not may swap places with each other, but never cross one that is."""
        return True


def healing_ahead(
    game: Game[Any], bearers: Iterable[Bearer[Any]], to_come: Sequence[Command]
) -> tuple[bool, bool]:
    """Whether anything but rest may heal them, oldest wound first; and whether it may leave some types."""
    effects = [effect for bearer in bearers for effect in bearer.effects if type(effect) is GivenEffect]
    gains = [item for effect in effects for item in effect.recurring if item.to == "pv" and item.sign > 0]
    if not (gains or to_come):
        return False, False
    given = [command for command in to_come if isinstance(command, Effect)]
    fields = {
        slug(split_key(key)[0]) for command in to_come if isinstance(command, Set) for key in command.fields
    }
    sets_pv = bool(fields) and not fields.isdisjoint(map(slug, ("pv", *game.spellings("field.pv"))))
    heals = sets_pv or bool(gains or given) or any(isinstance(command, Heal) for command in to_come)
    return heals, any(item.leaves for item in gains) or any(command.leaves for command in given)
