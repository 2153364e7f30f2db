"""A character as players may know him. Every number that they see is worked out from this."""

from msgspec.structs import replace

from chevet.core.model.state import AnyCharacter, Ongoing
from chevet.core.notation.text import Text
from chevet.effects.model.definition import Affliction
from chevet.effects.model.traits import Traits, WithTraits


class Felt(WithTraits, frozen=True, kw_only=True):
    """All that shows of a secret: its symptoms, and the conditions that it brings or keeps away."""

    shown: Traits
    symptoms: Text | None

    @property
    def traits(self) -> Traits:
        return self.shown


def as_known(character: AnyCharacter) -> AnyCharacter:
    hidden = {effect.slot for effect in character.effects if not effect.is_public}
    if not hidden:
        return character
    known = (effect if effect.is_public else _felt(effect) for effect in character.effects)
    return replace(
        character,
        effects=tuple(filter(None, known)),
        timers=tuple(timer for timer in character.timers if timer[2] not in hidden),
        turn_timers=tuple(timer for timer in character.turn_timers if timer[2] not in hidden),
    )


def _felt(effect: Ongoing) -> Felt | None:
    if not isinstance(effect, WithTraits):
        return None
    shown = Traits(conditions=effect.holds, spared=effect.traits.spared)
    symptoms = effect.symptoms if isinstance(effect, Affliction) else None
    return Felt(id="", slot=effect.slot, secret=True, shown=shown, symptoms=symptoms)


def symptoms_of(character: AnyCharacter) -> list[Text]:
    found = (effect.symptoms for effect in character.effects if isinstance(effect, Affliction | Felt))
    return list(dict.fromkeys(filter(None, found)))
