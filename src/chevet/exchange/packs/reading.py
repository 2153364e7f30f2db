"""Reading a pack, as people type it."""

import re
import tomllib
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.effects.model.reading import DEEPEST, parse_definition
from chevet.effects.ruleset import Ruleset
from chevet.exchange.packs import own_fields, preparation
from chevet.games import load_game
from chevet.games.importing import Found, at_line

PACK_LETTERS = 1_000_000
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
# The parser takes quadratic time over a.b.c.d…
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{{DEEPEST}}}")
# What a word processor makes of TOML, outside comments and proper strings.
_TYPOGRAPHY = re.compile(
    rf"""#.*|\"\"\"[^\0]*?(?:\"\"\"|\Z)|'''[^\0]*?(?:'''|\Z)|{_STRING}|["'].*"""
    r"|(?:[“”„]|«\s*+|‘)(?P<quoted>.*?)(?:[”“\"’]|»|(?P<open>$))(?=[^\S\n]*+(?:[,\]}#=]|$))"
    r"|(?P<space>[^\S\n\t ])|(?P<minus>[−–])|(?P<truth>\b(?i:true|false)\b)"
    r"|(?<![\w-])(?P<key>[\w-]++)(?=[^\S\n]*+[=\].])",
    re.MULTILINE,
)
_NUMBERS = ("virulence", "difficulty", "edge", "cost", "needed")
_WORDS = {"maladie": "disease", "danger": "hazard", "etat": "condition"}
_LOOKS_LIKE_A_PACK = re.compile(r"^[^\S\n]*+(?:\[\[?[^\]\n]++\]|[\w-]++[^\S\n]*+=)", re.MULTILINE)


def is_pack(text: str) -> bool:
    return bool(_LOOKS_LIKE_A_PACK.search(text))


def check_length(text: str) -> None:
    if len(text) > PACK_LETTERS:
        raise Refusal("source-too-large", megabytes=PACK_LETTERS // 1_000_000)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.LINE_LENGTH:
            raise at_line(number, Refusal("line-too-long", limit=limits.LINE_LENGTH))


def read_pack(game: Ruleset, text: str) -> Found:
    tables = _parse(text)
    for key in [key for key in tables if slug(key) in ("game", "jeu") and isinstance(tables[key], str)]:
        if (other := load_game(tables.pop(key)).id) != game.id:
            raise Refusal("pack-of-other-game", game=f"game.{other}")
    models = preparation.read_models(game, _take_sections(tables, preparation.MODELS))
    scenes = preparation.read_scenes(game, _take_sections(tables, preparation.SCENES))
    supplies = preparation.read_supplies(_take_sections(tables, preparation.SUPPLIES))
    fields = [
        replace(field, levels=tuple(_canonical(level, "", 0) for level in field.levels or ()))
        for field in own_fields.read_fields(_take_sections(tables, own_fields.FIELDS))
    ]
    if len(tables) > limits.HOMEBREW:
        raise Refusal("too-much-homebrew", limit=limits.HOMEBREW)
    if not (tables or models or scenes or supplies or fields):
        raise Refusal("nothing-to-import")
    entries = {}
    for id, table in tables.items():
        definition = parse_definition(id, _canonical(table, "", 0))
        if definition.id in entries:
            raise Refusal("given-twice", name=id)
        entries[definition.id] = definition
    return Found(
        entries=list(entries.values()), models=models, scenes=scenes, supplies=supplies, fields=fields
    )


def _take_sections(tables: dict[str, Any], spellings: tuple[str, ...]) -> list[Any]:
    """Those in double brackets. In single ones, the same word is the id of an entry."""
    keys = [key for key, value in tables.items() if isinstance(value, list) and slug(key) in spellings]
    return [table for key in keys for table in tables.pop(key)]


def _parse(text: str) -> dict[str, Any]:
    check_length(text)
    text = _TYPOGRAPHY.sub(_plain, text)
    if _LONG_KEY.search(text):
        raise Refusal("too-deep")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal("too-deep") from None
    except ValueError as error:
        lines = text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(lines)) if found else len(lines)
        code = "toml-twice" if re.match("Cannot (declare|overwrite)|Duplicate", str(error)) else "bad-toml"
        raise at_line(number, Refusal(code, word=lines[number - 1].strip())) from None


def _plain(match: re.Match[str]) -> str:
    if match["quoted"] is not None and match["open"] is None:
        return '"' + re.sub(r'(?<!\\)"', r'\\"', match["quoted"].strip()) + '"'
    if match["key"] and not match["key"].isascii():
        return f'"{match["key"]}"'
    return " " if match["space"] else "-" if match["minus"] else (match["truth"] or "").lower() or match[0]


def _canonical(value: Any, key: str, depth: int) -> Any:
    """Keys and the format's own words, in any case and with or without accents."""
    if depth > DEEPEST:
        return value
    if isinstance(value, dict):
        table = {}
        for written, inner in value.items():
            if (plain := slug(written)) in table:
                raise Refusal("given-twice", name=written)
            table[plain] = _canonical(inner, plain, depth + 1)
        return table
    if isinstance(value, list):
        return [_canonical(inner, key, depth + 1) for inner in value]
    if not isinstance(value, str) or len(value) > limits.NAME_LENGTH:
        return value
    if key in _NUMBERS and re.fullmatch("[-+]?[0-9]+", value):
        return int(value)
    if key in ("kind", "do", "when", "doubles", "unless-zone", "then", "id", "to"):
        return _WORDS.get(slug(value), slug(value)) if key == "kind" else slug(value) or value
    return value
