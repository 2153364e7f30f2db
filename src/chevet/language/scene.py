"""A scene file: a `game` line, then one command a line."""

import re

from msgspec import Struct

from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import fold, slug
from chevet.core.refusal import Refusal
from chevet.games import load_game
from chevet.language.tokens import check_line, scan, without_comment

# The lines of a stat block pasted under a `define`.
_BLOCK_LINE = re.compile(r"(?:immediate?|diffuse?) ?:|(?:maladie|disease|poison)\b[^:]*:|\w+ ?\(")


class Scene(Struct, frozen=True):
    """`game` is None for a scene that goes on with an existing campaign."""

    game: str | None
    seed: int | None
    lines: list[tuple[int, str]]


def at_line(number: int, problem: Refusal) -> Refusal:
    return Refusal("at-line", line=number, problem=problem)


def read_scene(text: str) -> Scene:
    lines: list[tuple[int, str]] = []
    in_define = False
    for number, written in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line = written.lstrip("\ufeff").strip()
        if not line or line.startswith("#"):
            continue
        try:
            check_line(line)
            if in_define and _BLOCK_LINE.match(fold(line)):
                lines[-1] = lines[-1][0], f"{without_comment(lines[-1][1])} {line}"
                check_line(lines[-1][1])
                continue
        except Refusal as problem:
            raise at_line(number, problem) from None
        lines.append((number, line))
        in_define = slug(line.split()[0]) in ("define", "definis")
    if not lines or slug(lines[0][1].split()[0]) not in ("game", "jeu"):
        return Scene(None, None, lines)
    try:
        return Scene(*_read_game_line(lines[0][1]), lines[1:])
    except Refusal as problem:
        raise at_line(lines[0][0], problem) from None


def _read_game_line(line: str) -> tuple[str, int | None]:
    verb, *tokens = scan(line)
    name, seed = " ".join(token.text for token in tokens if token.key is None), None
    for token in (token for token in tokens if token.key is not None):
        if slug(token.key or "") not in ("seed", "graine"):
            raise Refusal("extra-word", word=f"{token.key}={token.text}", verb=verb.text)
        seed = parse_integer(token.text)
    if not name:
        raise Refusal("missing-argument", verb=verb.text, what="a.game")
    return load_game(name).id, seed
