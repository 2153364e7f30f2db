"""Campaign names, which are also file names on any system."""

import re
import unicodedata
from datetime import date

from chevet.core.notation.text import is_printable
from chevet.core.refusal import Refusal

LONGEST = 60
_LONGEST_IN_BYTES = 200
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
# Windows takes these for devices, whatever follows the first dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
# What `backup_name` adds, then the number that a browser gives to a second download.
_DATED = re.compile(r"(.+) \d{4}-\d\d-\d\d(?: ?\(\d+\)|[ -]\d+)?")


def check_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise Refusal("campaign-name-empty")
    if _FORBIDDEN.search(name) or not is_printable(name) or name.startswith(".") or name.endswith("."):
        raise Refusal("campaign-name-signs", word=name)
    if len(name) > LONGEST or len(name.encode()) > _LONGEST_IN_BYTES:
        raise Refusal("campaign-name-long", limit=LONGEST)
    if _DEVICE.match(name):
        raise Refusal("campaign-name-reserved", word=name)
    return name


def same_name(one: str, other: str) -> bool:
    """As Windows and macOS compare file names."""
    return unicodedata.normalize("NFC", one).casefold() == unicodedata.normalize("NFC", other).casefold()


def with_number(name: str, number: int) -> str:
    return f"{name[: LONGEST - len(str(number)) - 1].rstrip()} {number}"


def backup_name(name: str, suffix: str) -> str:
    return f"{name} {date.today().isoformat()}{suffix}"


def name_from_file(file_name: str, fallback: str) -> str:
    """A good name from the name of an uploaded file: for a backup, its campaign's."""
    stem = _FORBIDDEN.sub(" ", re.split(r"[/\\]", file_name)[-1].rsplit(".", 1)[0])
    if dated := _DATED.fullmatch(stem):
        stem = dated[1]
    try:
        return check_name(stem[:LONGEST].strip(". "))
    except Refusal:
        return fallback
