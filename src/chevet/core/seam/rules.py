"""The rules in force in one campaign: a game, with what its GM has changed and added."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from chevet.core.model.pinned import Pinned
from chevet.core.model.sheet import NUMBERS, TABLE_FIELDS, Field
from chevet.core.notation.text import pick
from chevet.core.seam.spelling import Spelling

# The lists of choices that hold fields.
FIELD_SOURCES = ("gauge", "spent", "shown")


class Rules(dict[str, str]):
    """Its items are the house rules. Like tables share one, so it is compared by identity."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(
        self,
        house_rules: Mapping[str, str],
        game: Spelling,
        entries: Mapping[str, Pinned[Any]],
        built_in_fields: tuple[Field, ...],
        own_fields: tuple[Field, ...],
    ) -> None:
        super().__init__(house_rules)
        self.game, self.entries, self.own_fields = game, entries, own_fields
        self.fields = {field.id: field for field in (*built_in_fields, *own_fields)}
        self.sheet_fields = [f for f in self.fields.values() if f.id != "pv" and f not in TABLE_FIELDS]
        self.fields_with_levels = [field for field in self.sheet_fields if field.levels]
        # Those that an effect may add to.
        self.numbers = [f.id for f in self.sheet_fields if f.kind in NUMBERS and not f.passing]
        self.spendable = [
            f for f in self.sheet_fields if f.kind == "gauge" or (f.kind == "integer" and f in own_fields)
        ]
        self.secret_fields = frozenset(field.id for field in own_fields if field.secret)
        self._found: dict[str, Field] = {}

    @cached_property
    def spellings(self) -> list[tuple[str, Field]]:
        """Every accepted spelling of a field. The ids come first, so that they win."""
        return list(self.fields.items()) + [
            (spelling, field)
            for id, field in self.fields.items()
            if field not in self.own_fields
            for spelling in (*self.game.spellings(f"field.{id}")[1:], *self.game.spellings(id))
        ]

    def find_field(self, word: str) -> Field:
        if word not in self._found:
            self._found[word] = pick(word, self.spellings, "field", bilingual=True)
        return self._found[word]
