"""A character as players may know him. Every number that they see is worked out from this."""

from collections.abc import Collection

from msgspec.structs import replace

from chevet.core.model.sheet import Sheet
from chevet.core.model.state import Character, Ongoing, known_pv
from chevet.core.notation.text import Text
from chevet.effects.model.course import Course


class Felt(Ongoing, frozen=True, kw_only=True):
    """All that shows of a secret: its symptoms, and the conditions that it holds."""

    conditions: tuple[str, ...]
    symptoms: Text | None

    @property
    def holds(self) -> tuple[str, ...]:
        return self.conditions


def as_known(character: Character, secret_fields: Collection[str] = ()) -> Character:
    if secret_fields:
        sheet = Sheet({id: value for id, value in character.sheet.items() if id not in secret_fields})
        character = replace(character, sheet=sheet)
    hidden = {effect.slot for effect in character.effects if not effect.is_public}
    if not hidden:
        return character
    known = (effect if effect.is_public else _felt(effect) for effect in character.effects)
    pv, pv_max = known_pv(character.body, character.effects)
    return replace(
        character,
        body=replace(character.body, pv=pv, pv_max=pv_max),
        effects=tuple(filter(None, known)),
        timers=tuple(timer for timer in character.timers if timer.slot not in hidden),
        turn_timers=tuple(timer for timer in character.turn_timers if timer.slot not in hidden),
    )


def _felt(effect: Ongoing) -> Felt | None:
    if not isinstance(effect, Course):
        return None
    return Felt(id="", slot=effect.slot, conditions=effect.holds, symptoms=effect.symptoms)


def symptoms_of(character: Character) -> list[Text]:
    found = (effect.symptoms for effect in character.effects if isinstance(effect, Course | Felt))
    return list(dict.fromkeys(filter(None, found)))
