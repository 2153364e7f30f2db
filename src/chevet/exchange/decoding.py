"""Bytes to text, however the file was saved. Every reader of text goes through here."""

import re
import unicodedata
from pathlib import Path

from chevet.core import limits
from chevet.core.refusal import Refusal

ARCHIVE_BYTES = 100_000_000
_ARCHIVE = re.compile(rb'"format"\s*+:\s*+"chevet-campaign"')
# Adding a rarer code page, such as Mac Roman, would make short French files misread.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252",
)  # fmt: skip
_GUESSES = {"cp1252": "Windows-1252"}
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
# Between two words; those that French sets before punctuation are meant.
_HARD_SPACE = re.compile(r"(?<=\w)[\xa0\u202f](?=\w)")
_HEAD = 100_000
_MOST_ACCENTS_ON_A_LETTER = 30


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


def decode_text(data: bytes, name: str) -> str:
    """The text, with composed accents, plain line ends and no invisible marks."""
    check_size(data, name)
    try:
        return tidy_text(decode(data)[0])
    except Refusal as problem:
        raise in_file(name, problem) from None


def decode(data: bytes) -> tuple[str, str]:
    """The text exactly as it was written, and the name of its encoding if that is only a guess."""
    import chardet  # which takes longer to load than most commands take to run

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    if found["encoding"] is None:
        raise Refusal("not-text")
    try:
        return data.decode(found["encoding"]).lstrip("\ufeff"), _GUESSES.get(found["encoding"], "")
    except UnicodeDecodeError as error:
        raise Refusal("bad-encoding", line=data.count(b"\n", 0, error.start) + 1) from None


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
