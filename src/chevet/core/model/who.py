"""WHO: the characters that a list of names, teams, patterns and states stands for."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from chevet.core.model.commands import Who
from chevet.core.model.state import Character, Table
from chevet.core.notation.text import fold, slug, unknown
from chevet.core.refusal import Refusal

# In a kept command, HIM stands for whoever it is played on, and GONE marks someone dismissed since.
HIM, GONE = "@", "†"
PARTY = "party"
NOBODY = ("none", "aucun", "aucune", "personne")


def is_wounded(character: Character) -> bool:
    return not character.dead and character.body.pv < character.body.pv_max


def is_fallen(character: Character) -> bool:
    return not character.dead and character.down


def is_sick(character: Character) -> bool:
    return not character.dead and any(effect.sickens for effect in character.effects)


Test = Callable[[Character], bool]
# Each by its English, then its French spellings. No character may take the name of a side.
SIDES: dict[tuple[str, ...], Test] = {
    ("all", "tous", "toutes"): lambda character: True,
    (PARTY, "groupe"): lambda character: not character.npc,
    ("npcs", "pnjs"): lambda character: character.npc,
}
STATES: dict[tuple[str, ...], Test] = {
    ("wounded", "blesses"): is_wounded,
    ("fallen", "tombes"): is_fallen,
    ("sick", "malades"): is_sick,
}
GROUPS = {word: test for words, test in (SIDES | STATES).items() for word in words}


def census(characters: Iterable[Character]) -> dict[str, int]:
    everyone = list(characters)
    counts = {words[0]: sum(map(test, everyone)) for words, test in STATES.items()}
    return {"total": len(everyone), "dead": sum(character.dead for character in everyone), **counts}


def families(names: Iterable[str]) -> dict[str, list[str]]:
    """Numbered copies, under the pattern that names them."""
    found: dict[str, list[str]] = {}
    for name in names:
        if stem := re.match(r".+-(?=[0-9]+$)", name):
            found.setdefault(f"{stem[0]}*", []).append(name)
    return found


def match_name(word: str, names: Iterable[str]) -> str | None:
    typed = fold(word)
    return next((name for name in names if fold(name) == typed), None)


def find_name(word: str, names: Iterable[str], what: str = "character") -> str:
    known = list(names)
    if name := match_name(word, known):
        return name
    if word == HIM:
        raise Refusal("stray-at")
    if word.startswith(GONE):
        raise Refusal("gone", who=word.removeprefix(GONE))
    raise unknown(word, what, {slug(name): name for name in known})


def split_names(who: Who) -> list[str]:
    return [word.strip() for word in who.split(",") if word.strip()] if isinstance(who, str) else list(who)


def named_by(who: Who, characters: Mapping[str, Character], table: Table) -> list[str]:
    """In order, each once. It may be nobody, but a word that means nothing is refused."""
    finder = _Finder(characters, table)
    names: dict[str, None] = {}
    for word in split_names(who):
        if word not in characters and fold(word).startswith("-") and finder.exactly(word) is None:
            for name in finder.find(word[1:] or word):
                names.pop(name, None)
        else:
            names |= dict.fromkeys(finder.find(word))
    return list(names)


def find_targets(who: Who, characters: Mapping[str, Character], table: Table) -> list[str]:
    if names := named_by(who, characters, table):
        return names
    words = split_names(who)
    raise Refusal("names-nobody", word=",".join(words)) if words and characters else Refusal("nobody")


@lru_cache(maxsize=8)
def _by_fold(names: tuple[str, ...]) -> dict[str, str]:
    return {fold(name): name for name in names}


class _Finder:
    def __init__(self, characters: Mapping[str, Character], table: Table) -> None:
        self.characters, self.teams = characters, table.teams

    @property
    def folded(self) -> dict[str, str]:
        return _by_fold(tuple(self.characters))

    def exactly(self, word: str) -> str | None:
        return word if word in self.characters else self.folded.get(fold(word))

    def find(self, word: str) -> Sequence[str]:
        if "/" not in word:
            return self.one(word.strip())
        if name := self.exactly(word):
            return [name]
        first, *others = (self.one(part.strip() or word) for part in word.split("/"))
        also = [set(other) for other in others]
        return [name for name in first if all(name in other for other in also)]

    def one(self, word: str) -> Sequence[str]:
        if name := self.exactly(word):
            return [name]
        if team := match_name(word, self.teams):
            return self.teams[team]
        if test := GROUPS.get(fold(word)):
            is_side = test in SIDES.values()
            return [
                c.name
                for c in self.characters.values()
                if not c.offstage and (test(c) if is_side else c.ask(test))
            ]
        if word.startswith(GONE):
            return []
        if "*" in word:
            pattern = re.sub(r"[\[?]", r"[\g<0>]", fold(word))
            return [name for folded, name in self.folded.items() if fnmatchcase(folded, pattern)]
        return [find_name(word, [*self.characters, *self.teams])]
