"""Bytes to text, however the file was saved. Every reader of text goes through here."""

import codecs
import re
import unicodedata
from pathlib import Path

from chevet.core import limits
from chevet.core.refusal import Refusal

ARCHIVE_BYTES = 100_000_000
_ARCHIVE = re.compile(rb'"format"\s*+:\s*+"chevet-campaign"')
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_LEGACY = ("cp1252", "mac-roman", "cp850")
_SMALL = "àâäçéèêëîïôöùûüÿœæáíóúñãõåøß"
_RARE = re.compile("[áíóúñãõåøßä]", re.IGNORECASE)
_UNLIKELY = re.compile(
    rf"[^\x00-\x7f{_SMALL}{_SMALL.upper()}‘’“”«»…–—°×€•\xa0]"
    rf"|(?<=[a-z])[{_SMALL.upper().replace('SS', '')}‘“]"
    r"|(?<=\w)[…•”](?=\w)"
)
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xbf]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")
# Between two words; those that French sets before punctuation are meant.
_HARD_SPACE = re.compile(r"(?<=\w)[\xa0\u202f](?=\w)")
_SAMPLE = 100_000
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
        return tidy_text(decode(data).rstrip("\x1a"))
    except Refusal as problem:
        raise in_file(name, problem) from None


def decode(data: bytes) -> str:
    """The text exactly as it was written."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:4]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if _NOT_TEXT.search(data[:_SAMPLE].decode("latin-1")):
            raise Refusal("not-text") from None
        if encoding or _UTF8_ACCENT.search(data):
            raise Refusal("mixed-encodings", line=data.count(b"\n", 0, error.start) + 1) from None
        text = min((data.decode(legacy, "replace") for legacy in _LEGACY), key=_oddness)
    if _NOT_TEXT.search(text):
        raise Refusal("not-text")
    return text.lstrip("\ufeff")


def _oddness(text: str) -> tuple[int, int]:
    """Detectors need pages of text; a party has three accents, but they are French."""
    return len(_UNLIKELY.findall(text, 0, _SAMPLE)), len(_RARE.findall(text, 0, _SAMPLE))


def tidy_text(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = _HARD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    # Normalising a pile of accents takes quadratic time.
    marks = "".join(c for c in set(text) if unicodedata.combining(unicodedata.normalize("NFD", c)[0]))
    if marks and re.search(f"[{marks}]{{{_MOST_ACCENTS_ON_A_LETTER}}}", text):
        raise Refusal("not-text")
    return unicodedata.normalize("NFC", text)
