"""What the language asks of a game: how each of its ids may be spelt."""

import tomllib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar

from chevet.core.notation.text import slug, unknown

# Other spellings of the ids that no game owns, the French one first.
COMMON_SPELLINGS = {
    "field.pv": ("hp", "vitalité", "points de vie", "hit points"),
    "field.dead": ("mort", "morte"),
    "field.rolls": ("jets",),
    "field.npc": ("pnj",),
    "field.offstage": ("coulisses",),
    "field.isolated": ("isolé", "isolée"),
    "field.resistant": ("résistances", "résistance", "résistante"),
    "field.vulnerable": ("vulnérabilités", "vulnérabilité", "vulnerability", "vulnerabilities"),
    "field.immune": ("immunités", "immunité", "immunisé", "immunisée", "immunity", "immunities"),
    "field.spared": ("insensible",),
    "field.venom": ("venin",),
    "number": ("nombre",),
    "gauge": ("jauge",),
    "text": ("texte",),
    "manual": ("manuel", "manuels"),
    "diseases": ("maladies",),
}


class Spelling:
    folder: ClassVar[Path]

    @cached_property
    def wording(self) -> dict[str, Any]:
        return self.texts("play")

    @cache  # noqa: B019 - a game lives as long as the program
    def texts(self, name: str) -> dict[str, Any]:
        """A file of its `wording` folder. It may lack any but `play`."""
        path = self.folder / "wording" / f"{name}.toml"
        return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}

    def spellings(self, id: str) -> list[str]:
        return [id, *self.wording["names"].get(id, ()), *COMMON_SPELLINGS.get(id, ())]

    def pick(self, word: str, ids: Iterable[str], what: str) -> str:
        """The id that `word` names, by the id itself or by its French or English name."""
        known = tuple(ids)
        if word in known:
            return word
        spellings = self._by_slug(known)
        if slug(word) not in spellings:
            raise unknown(word, what, spellings)
        return spellings[slug(word)]

    @lru_cache(maxsize=256)  # noqa: B019
    def _by_slug(self, ids: tuple[str, ...]) -> dict[str, str]:
        return {slug(spelling): id for id in ids for spelling in self.spellings(id)} | {
            slug(id): id for id in ids
        }
