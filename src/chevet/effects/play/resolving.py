"""From the words that a GM writes in an entry to ids: any case, either language, a name for an id.

What names nothing is left as it is, for `checking` to refuse with its key.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from chevet.core.model.pinned import Pinned
from chevet.core.model.state import Table
from chevet.core.notation.text import slug
from chevet.effects.model import definition as data
from chevet.effects.model.definition import OTHER_TARGETS, RESISTANCES, Definition
from chevet.effects.ruleset import Ruleset

T = TypeVar("T")

# The list of choices that each key takes its ids from.
_SOURCES: Mapping[type, Mapping[str, str]] = {
    Definition: {"replaces": "condition", "test_to_act": "to-act"},
    data.Phase: {"conditions": "condition", "spared": "spared", **dict.fromkeys(RESISTANCES, "damage")},
    data.Bonus: {"to": "number"},
    data.Edge: {"skills": "stat"},
    data.Save: {"stat": "stat"},
    data.Damage: {"type": "loss"},
    data.Heal: {"leaves": "damage"},
    data.Adjust: {"stat": "adjustable"},
    data.Apply: {"id": "effect"},
    data.Remove: {"id": "effect"},
}


def with_ids(definitions: Sequence[Definition], game: Ruleset, table: Table) -> list[Definition]:
    """They may name one another, and whatever the table has."""
    resolver = Resolver(game, replace(table, homebrew=(*table.homebrew, *map(Pinned, definitions))))
    return [resolver.within(definition) for definition in definitions]


class Resolver:
    def __init__(self, game: Ruleset, table: Table) -> None:
        self.game, self.table = game, table
        self._ids: dict[str, dict[str, str]] = {}

    def within(self, value: T) -> T:
        """However deep in it."""
        within: Any = value
        if isinstance(value, Pinned):
            within = Pinned(self.within(value.value))
        elif type(value) is tuple:
            within = tuple(map(self.within, within))
        elif isinstance(value, Struct):
            sources = _SOURCES.get(type(value), {})
            changes = {
                key: self._named(sources[key], inner) if key in sources and inner else self.within(inner)
                for key, inner in asdict(value).items()
            }
            within = replace(value, **changes)
        return within  # type: ignore[no-any-return]

    def _named(self, source: str, written: str | tuple[str, ...]) -> str | tuple[str, ...]:
        if source not in self._ids:
            ids = self.game.choices(source, self.table)
            words = {slug(word): id for id in ids for word in self._spellings(id)}
            self._ids[source] = words | {slug(id): id for id in ids}
        known = self._ids[source]
        if isinstance(written, str):
            return known.get(slug(written), written)
        return tuple(known.get(slug(word), word) for word in written)

    def _spellings(self, id: str) -> list[str]:
        entry = self.game.catalogue(self.table).get(id)
        names = entry.value.names if entry else OTHER_TARGETS.get(id, ())
        return [*self.game.spellings(id), *self.game.spellings(f"field.{id}"), *names]
