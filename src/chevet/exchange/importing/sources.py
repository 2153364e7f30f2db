"""Telling what a file is from its content, and handing it to its reader."""

import re
from collections.abc import Iterable

from chevet.core import limits
from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.refusal import Refusal
from chevet.effects.model.definition import Definition
from chevet.effects.play.resolving import with_ids
from chevet.effects.ruleset import Ruleset
from chevet.exchange.decoding import Reading, check_size, decode, is_archive, readings, tidy_text
from chevet.exchange.importing import foundry
from chevet.exchange.packs.reading import check_length, is_pack, read_pack
from chevet.exchange.tables import delimited, workbook
from chevet.exchange.tables.characters import Tables
from chevet.games import MODULES, load_game
from chevet.games.importing import Found, Remark, importer_of
from chevet.storage.disk import SQLITE_HEADER

_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"
# Around text copied from a chat or from the manual.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_source(
    game: Ruleset, data: bytes, title: str, encoding: str | None, own_fields: tuple[Field, ...]
) -> Found:
    """`title` names a stat block that has no name. The caller adds the file's name to a refusal."""
    if data.startswith(SQLITE_HEADER):
        raise Refusal("source-is-campaign-file")
    if is_archive(data):
        raise Refusal("source-is-campaign")
    check_size(data, "")
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise Refusal("bad-workbook")
    if workbook.is_workbook(data):
        return _read_workbook(game, data, own_fields)
    text, guess = decode(data, encoding)
    found = _read_text(game, tidy_text(text), title, own_fields)
    if guess:
        found.remarks.insert(0, Remark("guessed", "encoding", {"word": guess.word}))
    return found


def readings_of(files: Iterable[bytes]) -> list[Reading]:
    """The encodings to choose from, for the first text whose own is not certain."""
    for data in files:
        is_text = not (workbook.is_workbook(data) or data.startswith((SQLITE_HEADER, _OLD_OR_LOCKED_EXCEL)))
        if is_text and len(data) <= limits.FILE_BYTES and (found := readings(data)):
            return found
    return []


def read_homebrew(game: Ruleset, text: str, title: str) -> list[Definition]:
    """The entries of a pasted pack or of stat blocks; none if it is anything else."""
    found = _read_homebrew(game, _FENCE.sub("", tidy_text(text)), title)
    return with_ids(found.entries, game, Table()) if found else []


def _read_text(game: Ruleset, text: str, title: str, own_fields: tuple[Field, ...]) -> Found:
    text = _FENCE.sub("", text)
    if not text.strip():
        raise Refusal("nothing-to-import")
    if foundry.is_json(text):
        return foundry.read_actors(game, text)
    tables = Tables(game, own_fields)
    if grid := delimited.read_grid(text, tables.score):
        tables.read(grid)
        return _with_characters(tables.found)
    if found := _read_homebrew(game, text, title):
        return found
    raise Refusal("no-header")


def _read_homebrew(game: Ruleset, text: str, title: str) -> Found | None:
    if is_pack(text):
        return read_pack(game, text)
    if importer_of(game).has_blocks(text):
        check_length(text)
        return importer_of(game).read_blocks(game, text, title[: limits.NAME_LENGTH])
    for id in MODULES:
        if importer_of(load_game(id)).has_blocks(text):
            raise Refusal("block-of-other-game", game=f"game.{id}")
    return None


def _read_workbook(game: Ruleset, data: bytes, own_fields: tuple[Field, ...]) -> Found:
    tables, sheets, unread = Tables(game, own_fields), workbook.read_sheets(data), []
    for sheet in sheets:
        if not sheet.hidden and tables.score(sheet.grid):
            tables.read(sheet.grid, sheet.name if len(sheets) > 1 else "")
        elif sheet.grid.rows:
            unread.append(sheet.name)
    if unread and not tables.found.drafts:
        raise Refusal("no-header")
    tables.ignore("sheets", unread)
    return _with_characters(tables.found)


def _with_characters(found: Found) -> Found:
    if not found.drafts:
        raise Refusal("nothing-to-import")
    return found
