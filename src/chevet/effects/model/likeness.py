"""Which bodies will fare alike, so that the prognosis may take them as one."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from chevet.core.model.body import NO_ORIGIN, Body, Wound
from chevet.core.model.commands import Command, Heal, Set
from chevet.core.model.state import HasEffects
from chevet.core.notation.text import slug
from chevet.core.seam.rules import Rules
from chevet.core.verbs.fields import split_key
from chevet.effects.model import definition
from chevet.effects.model.commands import Effect
from chevet.effects.model.course import Course
from chevet.effects.model.definition import Step


class BodyClasses(Struct, frozen=True):
    """By default, bodies are alike only if they differ by the sources of wounds. A game may merge more."""

    keeps_sources: bool = False
    holds_wounds: bool = True  # whether it matters that a wound's cause is still running

    def plain_body(self, body: Body) -> Body:
        """Without the counts that no longer matter."""
        return body

    def plain(self, wound: Wound) -> Wound:
        """The wound without the details that no longer matter."""
        return Wound(wound.kind, wound.amount, NO_ORIGIN, wound.held_by, wound.beyond_medicine)

    def ordered(self, wound: Wound) -> bool:
        """Whether its place among the wounds matters. The others may be sorted, but never across it."""
        return True


def foreseeable_steps(
    characters: Iterable[HasEffects], rules: Rules, to_come: Sequence[Command]
) -> list[Step]:
    """Every step that may come to run on them."""
    borne = {e.entry for character in characters for e in character.effects if type(e) is Course}
    steps = [step for entry in borne for step in entry.value.steps()]
    may_meet_more = to_come or any(isinstance(step, definition.Apply | definition.Adjust) for step in steps)
    if may_meet_more or any(phase.conditions for entry in borne for phase in entry.value.phases):
        # Only the steps that heal matter here, and a test holds that the book's entries have none.
        steps += [
            step for entry in rules.entries.values() if not entry.value.book for step in entry.value.steps()
        ]
    return steps


def healing_ahead(
    characters: Iterable[HasEffects], rules: Rules, to_come: Sequence[Command]
) -> tuple[bool, bool]:
    """Whether anything but rest may heal them, oldest wound first; and whether it may leave some types."""
    characters = list(characters)
    gains = [
        step for step in foreseeable_steps(characters, rules, to_come) if isinstance(step, definition.Heal)
    ]
    given = [command for command in to_come if isinstance(command, Effect)]
    keys = {slug(split_key(key)[0]) for c in to_come if isinstance(c, Set) for key in c.fields}
    sets_pv = bool(keys) and any(field.id == "pv" and slug(word) in keys for word, field in rules.spellings)
    heals = sets_pv or bool(gains or given) or any(isinstance(command, Heal) for command in to_come)
    return heals, any(step.leaves for step in gains) or any(command.leaves for command in given)
