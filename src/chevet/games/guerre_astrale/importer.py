"""Guerre Astrale's column names, and its stat blocks, pasted one after another, each under its name."""

import re

import msgspec
from msgspec import Struct

from chevet.core import limits
from chevet.core.model.state import Table
from chevet.core.notation.text import fold, is_printable, slug
from chevet.core.refusal import Refusal
from chevet.effects.play.checking import read_definition
from chevet.effects.ruleset import Ruleset
from chevet.games.guerre_astrale.stat_blocks import KEYS, MODES, read_stat_block
from chevet.games.importing import Found, Importer, Remark, at_line, listed

MOST_LINES = 20_000
_KEY = re.compile(rf"\b(?:{'|'.join(map(fold, KEYS))}) ?\(")
_MODE = re.compile(rf"(?:mode )?(?:{'|'.join(MODES)}) ?:")
# A misspelt key must be refused with its block, not taken for the next one's name.
_ANY_KEY = re.compile(r"\w+ ?\(.*\d")
_STRENGTH = re.compile(r"(?:force|strength|virulence)\s?\s?\(", re.IGNORECASE)
_DECORATION = ' \t\xa0\u202f*#•-–—>"“”«»:'


class _Block(Struct):
    row: int
    title: str
    text: str = ""


def _read_blocks(game: Ruleset, text: str, default_name: str) -> Found:
    if text.count("\n") > MOST_LINES:
        raise Refusal("too-many-lines", limit=MOST_LINES)
    blocks, prose = _split(text)
    entries, remarks = {}, []
    if prose:
        remarks.append(Remark("ignored", "rows", {"items": listed(prose)}))
    if len(blocks) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    for block in blocks:
        name = block.title or default_name
        try:
            if not is_printable(block.text):
                raise Refusal("control-character")
            plain = msgspec.to_builtins(read_stat_block(name, block.text))
            definition = read_definition(name, plain, game, Table())
            if definition.id in entries:
                raise Refusal("given-twice", name=name)
        except Refusal as problem:
            raise at_line(block.row, problem) from None
        entries[definition.id] = definition
        if not block.title:
            remarks.append(Remark("guessed", "block-name", about=name))
    if not entries:
        raise Refusal("nothing-to-import")
    return Found(entries=list(entries.values()), remarks=remarks)


def _split(text: str) -> tuple[list[_Block], list[str]]:
    """The blocks, and the lines that belong to none."""
    blocks, prose = [_Block(1, "")], []
    for number, written in enumerate(text.split("\n"), 1):
        last, line = blocks[-1], " ".join(written.replace("**", "").split())
        is_open = bool(line) and last.text.count("(") > last.text.count(")")
        if not (line := line if is_open else line.lstrip(_DECORATION)):
            continue
        plain, (title, _, rest) = fold(line), line.partition(":")
        if is_open or _MODE.match(plain) or _KEY.match(plain) or _ANY_KEY.match(plain):
            last.text += f" {line}"
        elif _KEY.search(plain):
            is_named = not _KEY.search(fold(title))
            blocks.append(_Block(number, _name(title), rest) if is_named else _Block(number, "", line))
        elif _name(line) or last.text:
            blocks.append(_Block(number, _name(line)))
            prose += [] if _name(line) else [(number, line)]
        else:
            prose.append((number, line))
        if len(blocks[-1].text) > limits.LINE_LENGTH:
            raise at_line(blocks[-1].row, Refusal("line-too-long", limit=limits.LINE_LENGTH))
    prose += [(block.row, block.title) for block in blocks if block.title and not block.text]
    return [block for block in blocks if block.text], [f"{row} ({line[:40]})" for row, line in sorted(prose)]


def _name(line: str) -> str:
    """A sentence describes a block, and does not name it."""
    name = line.strip(_DECORATION)
    return name if len(name) <= limits.NAME_LENGTH and slug(name) and not name.endswith(".") else ""


IMPORTER = Importer(
    headings={"pv": ("Vie",), "robustesse": ("Rob",), "move": ("Mvt",)},
    has_blocks=lambda text: bool(_STRENGTH.search(text)),
    read_blocks=_read_blocks,
)
