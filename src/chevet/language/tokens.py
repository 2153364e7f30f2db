"""Cutting a line into words."""

import re
from collections.abc import Iterator

from msgspec import Struct

from chevet.core import limits
from chevet.core.notation.text import is_printable
from chevet.core.refusal import Refusal

_QUOTED = r'["“”][^"“”]*["“”]|«[^»]*»'
_PLAIN = r'[^\s"“”«»]'
# Spaces around `=` and after a comma do not end a word.
_WORD = re.compile(rf"(?:{_QUOTED}|\s*[=,]\s*(?![\s#])|{_PLAIN})+")
_KEY = re.compile(r'([^\s"“”«»=]+)\s*=\s*')


class Token(Struct, frozen=True):
    text: str  # without its key or its quotes
    key: str | None
    quoted: bool
    start: int
    end: int


def check_line(line: str) -> None:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal("line-too-long", limit=limits.LINE_LENGTH)
    if not is_printable(re.sub(r"\s", " ", line)):
        raise Refusal("control-character")


def scan(line: str) -> Iterator[Token]:
    position = 0
    while (start := len(line) - len(line[position:].lstrip())) < len(line) and line[start] != "#":
        word = _WORD.match(line, start)
        if word is None:
            raise Refusal("open-quote", word=line[start:])
        key = _KEY.match(word[0])
        value = word[0][key.end() :] if key else word[0]
        text = re.sub(_QUOTED, lambda quoted: quoted[0][1:-1].strip(), value)
        position = word.end()
        yield Token(text, key[1] if key else None, text != value, start, position)


def without_comment(text: str) -> str:
    return re.split(r"(?:^|\s)#", text)[0].strip()


def quote(word: str) -> str:
    if word and not re.search(r'[\s=#"“”«»]', word):
        return word
    return f"«{word}»" if re.search('["“”]', word) else f'"{word}"'
