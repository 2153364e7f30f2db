"""The parts of a line that are not cut into words: a WHEN, dice before a sentence, and the sentence."""

import re
from collections.abc import Callable

from chevet.core.notation.clock import UNITS
from chevet.core.notation.text import fold
from chevet.core.notation.when import AT, EACH, IN
from chevet.core.refusal import Refusal
from chevet.language.tokens import QUOTED, Token, join_units, scan, without_comment

_CHUNK = re.compile(rf"\s*({QUOTED}|[^\s#]\S*)")
_LEADS = (*AT, *IN, "un", "une", "an", "one")


def _take_while(line: str, position: int, goes_on: Callable[[list[str], str], object]) -> tuple[str, int]:
    """One word, and each next one for which `goes_on(words so far, it)`; then where they end."""
    words: list[str] = []
    while (chunk := _CHUNK.match(line, position)) and (
        not words or goes_on([*map(fold, words)], fold(chunk[1]))
    ):
        words.append(chunk[1])
        position = chunk.end()
    text = " ".join(words)
    return text[1:-1].strip() if re.fullmatch(QUOTED, text) else text, position


def take_when(line: str, position: int) -> tuple[str, int]:
    """`18:00`, `à 18h`, `à 18 h 30`, `dans 2 jours`, `jour à midi`."""
    return _take_while(
        line,
        position,
        lambda words, word: (
            words[-1] in _LEADS
            or (len(words) == 1 and words[0] in EACH and word in AT)
            or (word in UNITS and re.fullmatch(r"[0-9d+x(),.]*[0-9)]", words[-1]))
            or (words[-1] == "h" and re.fullmatch("[0-5][0-9]", word))
        ),
    )


def take_amount(line: str, position: int) -> tuple[str, int]:
    """`2d6 + 1`, but not the dash or the number that a sentence may start with."""
    end = re.compile(
        r"\s*[-+−0-9d(][0-9dD()+−x×*-]*(?:\s*[-+−x×*]\s*[0-9dD(][0-9dD()+−x×*-]*)*(?!\S)", re.I
    ).match(line, position)
    return (end[0].strip(), end.end()) if end else _take_while(line, position, lambda words, word: False)


def split_sentence(
    text: str, is_flag: Callable[[Token], bool], is_key: Callable[[Token, bool], bool]
) -> tuple[str, list[Token]]:
    """A sentence as it was typed, and its options: keys wherever they stand, and flags at its end."""
    text = without_comment(text)
    try:
        tokens = join_units(scan(text))
    except Refusal:  # a lone quote is only a letter of the sentence
        tokens = join_units(scan(re.sub('["“”«»]', "'", text)))
    options = [
        t for t in tokens if t.key and is_key(t, bool(re.match(r"[^=]*(\s=|=\s)", text[t.start : t.end])))
    ]
    words = [token for token in tokens if token not in options]
    while words and not words[-1].key and is_flag(words[-1]):
        options.append(words.pop())
    for option in sorted(options, key=lambda token: -token.start):
        text = text[: option.start].rstrip() + text[option.end :]
    sentence = text.strip()
    return sentence[1:-1].strip() if re.fullmatch(QUOTED, sentence) else sentence, options
