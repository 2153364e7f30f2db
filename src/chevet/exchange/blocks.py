"""Guerre Astrale stat blocks, pasted one after another, each under its name."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from chevet.afflictions.checking import read_definition
from chevet.afflictions.ruleset import Ruleset
from chevet.core import limits
from chevet.core.refusal import Refusal
from chevet.core.text import fold, slug
from chevet.exchange.packs import check_length, table_of
from chevet.exchange.report import Note, at_row, listed
from chevet.games.guerre_astrale.stat_blocks import KEYS, MODES, read_stat_block
from chevet.wording.words import Words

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


def has_blocks(text: str) -> bool:
    return bool(_STRENGTH.search(text))


def read_blocks(
    game: Ruleset[Any], text: str, file_stem: str, words: Words
) -> tuple[dict[str, Any], list[Note]]:
    if game.id != "guerre-astrale":
        raise Refusal("block-of-other-game")
    check_length(text)
    blocks, entries, notes = _split(text), {}, []
    if prose := [f"{block.row} ({block.title[:40]})" for block in blocks if not block.text]:
        notes.append(Note("", "ignored", words.say("exchange.ignored.rows", items=listed(prose))))
    blocks = [block for block in blocks if block.text]
    if len(blocks) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    for block in blocks:
        # "The poison is described thus:" introduces a block, and does not name it.
        is_name = 0 < len(block.title) <= limits.NAME_LENGTH and slug(block.title)
        name = block.title if is_name else file_stem[: limits.NAME_LENGTH] or words.say("exchange.unnamed")
        try:
            plain = msgspec.to_builtins(read_stat_block(name, block.text))
            definition = read_definition(name, plain, game.vocabulary)
            if definition.id in entries:
                raise Refusal("given-twice", name=name)
        except Refusal as problem:
            raise at_row(block.row, problem) from None
        entries[definition.id] = table_of(definition)
        if not is_name:
            notes.append(Note(name, "guessed", words.say("exchange.guessed.block-name")))
    return entries, notes


def _split(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    for number, written in enumerate(text.split("\n"), 1):
        line = written.replace("**", "").strip()
        is_open = bool(blocks) and blocks[-1].text.count("(") > blocks[-1].text.count(")")
        if not is_open:
            line = line.lstrip(_DECORATION)
        if not line:
            continue
        plain = fold(line)
        if is_open or _MODE.match(plain) or _KEY.match(plain) or _ANY_KEY.match(plain):
            blocks = blocks or [_Block(number, "")]
            blocks[-1].text += f" {line}"
        elif _KEY.search(plain):
            title, _, rest = line.partition(":")
            named = rest and not _KEY.search(fold(title))
            blocks.append(
                _Block(number, title.strip(_DECORATION), rest) if named else _Block(number, "", line)
            )
        else:
            blocks.append(_Block(number, line.strip(_DECORATION)))
        if len(blocks[-1].text) > limits.LINE_LENGTH:
            raise at_row(blocks[-1].row, Refusal("line-too-long", limit=limits.LINE_LENGTH))
    return blocks
