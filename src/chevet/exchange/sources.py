"""Telling what a file is from its content, and handing it to its reader."""

import re
from pathlib import PurePath
from typing import Any

from msgspec import Struct, field

from chevet.core import limits
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.exchange import blocks, delimited, foundry, packs, workbook
from chevet.exchange.decoding import check_size, decode_text, is_archive
from chevet.exchange.report import Draft, Note, in_sheet, listed
from chevet.exchange.table import Tables
from chevet.storage.disk import SQLITE_HEADER
from chevet.wording.words import Words

_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"
# Around text copied from a chat or from the manual.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_JSON = re.compile(r"\s*+(?:\[\s*+)*+[{]|\s*+\[\s*+\[\s*+\[")


class Found(Struct):
    drafts: list[Draft] = field(default_factory=list)
    entries: dict[str, Any] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def read_source(game: Ruleset[Any], name: str, data: bytes, words: Words) -> Found:
    """The caller adds the file's name to a refusal."""
    if data.startswith(SQLITE_HEADER):
        raise Refusal("source-is-campaign-file")
    if is_archive(data):
        raise Refusal("source-is-campaign")
    check_size(data, "")
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise Refusal("bad-workbook")
    found = (
        _read_workbook(game, data, words)
        if workbook.is_workbook(data)
        else _read_text(game, name, decode_text(data, ""), words)
    )
    if not found.drafts and not found.entries:
        raise Refusal("nothing-to-import")
    return found


def _read_text(game: Ruleset[Any], name: str, text: str, words: Words) -> Found:
    text = _FENCE.sub("", text)
    if not text.strip():
        return Found()
    if _JSON.match(text):
        return Found(foundry.read_actors(game, text, words))
    tables = Tables(game, words)
    if rows := delimited.read_rows(text, tables.score):
        return Found(tables.read(rows), notes=tables.notes)
    if packs.is_pack(text):
        return Found(entries=packs.read_pack(game, text, ""))
    if blocks.has_blocks(text):
        entries, notes = blocks.read_blocks(game, text, PurePath(name).stem, words)
        return Found(entries=entries, notes=notes)
    raise Refusal("no-header")


def _read_workbook(game: Ruleset[Any], data: bytes, words: Words) -> Found:
    tables, sheets = Tables(game, words), workbook.read_sheets(data)
    drafts, unread = [], []
    for sheet in sheets:
        if sheet.hidden or not tables.has_header(sheet.rows):
            unread += [sheet.name] if sheet.rows else []
            continue
        label = sheet.name if len(sheets) > 1 else ""
        try:
            drafts += tables.read(sheet.rows, label)
        except Refusal as problem:
            raise in_sheet(label, problem) from None
        if len(drafts) > limits.CHARACTERS:
            raise Refusal("too-many-characters", limit=limits.CHARACTERS)
    if unread and not drafts:
        raise Refusal("no-header")
    if unread:
        tables.ignore("sheets", items=listed(unread))
    return Found(drafts, notes=tables.notes)
