"""Matching words as people type them: any case, with or without accents."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from chevet.core.refusal import Refusal

T = TypeVar("T")

QUOTES = '"“”«»'
# Letters and symbols that draw nothing, beside the marks and formats that Unicode names as such.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "œ": "oe", "æ": "ae", "−": "-", "–": "-", "—": "-", "\u2010": "-"}
    | dict.fromkeys(QUOTES)
)


class Text(Struct, frozen=True, forbid_unknown_fields=True):
    """The same words in both languages."""

    fr: str
    en: str


# A key of the wording's `names` table, or the words themselves when a GM wrote them.
Label = str | Text


def verbatim(words: str) -> Text:
    """A GM's own words as a label, which no key of the wording can stand in for."""
    return Text(words, words)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    if text.isascii():
        return " ".join(text.lower().replace('"', "").split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf") and c not in _BLANKS)
    return " ".join(bare.translate(_PLAIN).split())


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    folded = fold(text)
    return folded if folded.isalnum() else re.sub(r"[\W_]+", "-", folded).strip("-")


def is_printable(text: str) -> bool:
    """False for text that could drive a terminal or reorder a line."""
    return text.isprintable() or not _CONTROL.search(text)


def nearest(word: str, spellings: Mapping[str, str]) -> list[str]:
    """Up to three suggestions; `spellings` maps each accepted slug to the form to suggest."""
    typed = slug(word[:80])
    candidates = difflib.get_close_matches(typed, spellings, n=6, cutoff=0.6)
    likeness = {known: difflib.SequenceMatcher(None, known, typed).ratio() for known in candidates}
    # A word that is only half like another is a slip if it starts alike and is about as long.
    close = [
        known
        for known, ratio in likeness.items()
        if ratio >= 0.75 or (known[0] == typed[0] and abs(len(known) - len(typed)) <= 1)
    ]
    best = [known for known in close if likeness[known] > likeness[close[0]] - 0.15]
    partial = [known for known in spellings if len(typed) > 2 and typed in known]
    return list(dict.fromkeys(spellings[known] for known in best + partial))[:3]


def unknown(word: str, what: str, spellings: Mapping[str, str], pairs: Mapping[str, Text] = {}) -> Refusal:
    """The refusal of a word that is not a `what`. `pairs` gives its spellings in both languages."""
    if near := nearest(word, spellings):
        told = {one: pairs[one] for one in near if one in pairs}
        return Refusal("unknown-word", word=word, what=f"a.{what}", near=near, pairs=told)
    known = list({pairs.get(one, one): one for one in spellings.values()}.values())
    if not known:
        return Refusal("nothing-to-name", word=word, what=f"a.{what}")
    shown, told = (
        known[:16] + ["…"] * (len(known) > 16),
        {one: pairs[one] for one in known[:16] if one in pairs},
    )
    return Refusal("unknown-word-among", word=word, what=f"a.{what}", known=shown, pairs=told)


def pick(word: str, choices: Iterable[tuple[str, T]], what: str, *, bilingual: bool = False) -> T:
    """The value whose spelling is `word`. If `bilingual`, each has its English first, then its French."""
    known = list(choices)
    for spelling, value in known:
        if spelling == word:
            return value
    for spelling, value in known:
        if slug(spelling) == slug(word):
            return value
    raise unknown(word, what, _by_slug(known), _in_both_languages(known) if bilingual else {})


def _in_both_languages(choices: list[tuple[str, T]]) -> dict[str, Text]:
    pairs = {}
    for spelling, value in choices:
        english, *others = (word for word, other in choices if other == value)
        # An abbreviation, such as `pv` or `END`, serves both.
        is_shared = not others or len(english) < 3 or english.isupper()
        pairs[spelling] = Text(english if is_shared else slug(others[0]), english)
    return pairs


def _by_slug(choices: list[tuple[str, T]]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for spelling, _ in choices:
        spellings.setdefault(slug(spelling), spelling)
    return spellings
