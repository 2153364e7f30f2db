"""Bytes to text, however the file was saved. Every reader of text goes through here."""

import codecs
import re
import unicodedata
from pathlib import Path

from msgspec import Struct

from chevet.core import limits
from chevet.core.refusal import Refusal

ARCHIVE_BYTES = 100_000_000
_ARCHIVE = re.compile(rb'"format"\s*+:\s*+"chevet-campaign"')
# Adding a rarer code page, such as Mac Roman, would make short French files misread.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252",
)  # fmt: skip
_GUESS = "cp1252"
# What is offered when the text is not Unicode: Windows, an old Mac, and Excel's "CSV (MS-DOS)".
_CHOICES = ("windows-1252", "mac-roman", "cp850")
# Python also has codecs that are no way of saving a file, such as unicode-escape.
_OF_FILES = re.compile(r"ascii|utf-(8|16|32).*|cp\d+|iso8859-\d+|mac-.+")
_ACCENT = re.compile(rb"[\x80-\xff]")
_ACCENTED_WORD = re.compile(rb"[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*")
_HALF_A_WORD = 20
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
# Between two words; those that French sets before punctuation are meant.
_HARD_SPACE = re.compile(r"(?<=\w)[\xa0\u202f](?=\w)")
_HEAD = 100_000
_MOST_ACCENTS_ON_A_LETTER = 30


class Reading(Struct, frozen=True):
    """A text's first accented word, as it reads in one encoding."""

    encoding: str
    word: str


def read_file(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A whole campaign is never held to less than its own limit."""
    name = str(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
            if limit < len(data) <= ARCHIVE_BYTES and is_archive(data):
                data, limit = data + file.read(ARCHIVE_BYTES + 1 - len(data)), ARCHIVE_BYTES
    except FileNotFoundError:
        raise Refusal("source-missing", file=name) from None
    except (OSError, ValueError):
        raise Refusal("source-unreadable", file=name) from None
    check_size(data, name, limit)
    return data


def read_head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEAD)
    except OSError:
        raise Refusal("source-unreadable", file=str(path)) from None


def is_archive(data: bytes) -> bool:
    """Whether this is meant to be a whole campaign, sound or not."""
    return bool(_ARCHIVE.search(data[: limits.FILE_BYTES].replace(b"\0", b"")))


def check_size(data: bytes, name: str, limit: int = limits.FILE_BYTES) -> None:
    if len(data) > limit:
        raise in_file(name, Refusal("source-too-large", megabytes=limit // 1_000_000))


def in_file(name: str, problem: Refusal) -> Refusal:
    """Pasted text has no name."""
    return Refusal("in-file", file=name, problem=problem) if name else problem


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with composed accents, plain line ends and no invisible marks."""
    check_size(data, name)
    try:
        return tidy_text(decode(data, encoding)[0])
    except Refusal as problem:
        raise in_file(name, problem) from None


def decode(data: bytes, encoding: str | None = None) -> tuple[str, Reading | None]:
    """The text exactly as it was written, and how it was read if that is only a guess."""
    codec = _detect(data) if encoding is None else find_encoding(encoding)
    if codec is None:
        raise Refusal("not-text")
    is_guess = encoding is None and codec == _GUESS
    try:
        text = data.decode(codec).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = len(re.findall("\r\n?|\n", data[: error.start].decode(codec, "replace"))) + 1
        raise Refusal(
            "bad-encoding", line=line, encoding=_CHOICES[0] if is_guess else encoding or codec
        ) from None
    return text, _reading(data, _CHOICES[0]) if is_guess else None


def readings(data: bytes) -> list[Reading]:
    """To choose from, the guess first. There are none if the encoding is certain."""
    return [_reading(data, encoding) for encoding in _CHOICES] if _detect(data) == _GUESS else []


def find_encoding(word: str) -> str:
    try:
        codec = codecs.lookup(word).name
    except (LookupError, ValueError):
        codec = ""
    if not _OF_FILES.fullmatch(codec):
        raise Refusal("unknown-encoding", word=word, known=["utf-8", "utf-16", *_CHOICES])
    return codec


def _detect(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF8):  # the file says what it is, even if one of its lines is wrong
        return "utf-8"
    import chardet  # which takes longer to load than most commands take to run

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"]


def _reading(data: bytes, encoding: str) -> Reading:
    at = accent.start() if (accent := _ACCENT.search(data)) else 0
    word = _ACCENTED_WORD.search(data, max(0, at - _HALF_A_WORD), at + _HALF_A_WORD)
    return Reading(encoding, word[0].decode(encoding, "replace") if word else "")


def tidy_text(text: str) -> str:
    text = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = _HARD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    # Normalising a pile of accents takes quadratic time.
    marks = "".join(c for c in set(text) if unicodedata.combining(unicodedata.normalize("NFD", c)[0]))
    if marks and re.search(f"[{marks}]{{{_MOST_ACCENTS_ON_A_LETTER}}}", text):
        raise Refusal("not-text")
    return unicodedata.normalize("NFC", text)
