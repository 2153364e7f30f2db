"""Cutting a line into words."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from chevet.core import limits
from chevet.core.notation.clock import UNITS
from chevet.core.notation.numbers import THOUSANDS
from chevet.core.notation.text import fold, is_printable
from chevet.core.refusal import Refusal

# A pair of curly quotes may stand inside straight ones.
QUOTED = r'"(?:[^"“”]|“[^"“”]*”)*["“”]|[“”][^"“”]*["“”]|«[^»]*»'
_PLAIN = rf'{THOUSANDS}|[^\s"“”«»]'
# Spaces around `=` and after a comma do not end a word.
_WORD = re.compile(rf"(?:{QUOTED}|\s*(?:[-+−]?=|,)\s*(?![\s#])|{_PLAIN})+")
_QUOTED = re.compile(QUOTED)
_KEY = re.compile(r'([^\s"“”«»=]+)\s*([-+−]?)=\s*')


class Token(Struct, frozen=True):
    text: str  # without its key or its quotes
    key: str | None
    quoted: bool
    start: int
    end: int


def check_line(line: str) -> None:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    if not is_printable("".join(line.split())):
        raise Refusal("control-character")


def scan(line: str, position: int = 0) -> Iterator[Token]:
    while (start := len(line) - len(line[position:].lstrip())) < len(line) and line[start] != "#":
        word = _WORD.match(line, start)
        if word is None:
            raise Refusal("open-quote", word=line[start:])
        value, position = word[0], word.end()
        if value.isalnum():
            yield Token(value, None, False, start, position)
            continue
        if key := _KEY.match(value):
            value = value[key.end() :]
        text = _QUOTED.sub(_unquote, value).strip()
        yield Token(text, key[1] + key[2] if key else None, text != value.strip(), start, position)


def join_units(tokens: Iterable[Token]) -> list[Token]:
    """`for=2 jours` needs no quotes."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else None
        if last and last.key and token.key is None and last.text[-1:].isdigit() and fold(token.text) in UNITS:
            joined[-1] = Token(f"{last.text} {token.text}", last.key, False, last.start, token.end)
        else:
            joined.append(token)
    return joined


def _unquote(quoted: re.Match[str]) -> str:
    # French quotes come with a space on each side.
    return quoted[0][1:-1].strip() if quoted[0][0] == "«" else quoted[0][1:-1]


def _outside_quotes(text: str, pattern: str) -> Iterator[int]:
    return (match.start() for match in re.finditer(f"{QUOTED}|({pattern})", text) if match[1])


def without_comment(text: str) -> str:
    return text[: next(_outside_quotes(text, r"(?<!\S)#"), None)].strip()


def split_commands(text: str) -> list[str]:
    """The lines of `COMMAND; COMMAND`, which may stand between quotes as a whole."""
    text = without_comment(text)
    text = text[1:-1] if _QUOTED.fullmatch(text) else text
    cuts = [-1, *_outside_quotes(text, ";"), len(text)]
    return [line for start, end in pairwise(cuts) if (line := text[start + 1 : end].strip())]


def quote(word: str) -> str:
    return word if word and not re.search(r'[\s=#;"“”«»]', word) else in_quotes(word)


def in_quotes(text: str) -> str:
    return f"«{text}»" if re.search('["“”]', text) else f'"{text}"'
