"""From a line to a typed command, by the game's table of verbs."""

import difflib
import re
from collections.abc import Iterable
from typing import Any

from chevet.core.model.commands import Command, Part
from chevet.core.model.syntax import Param, Verb
from chevet.core.notation.clock import UNITS
from chevet.core.notation.numbers import parse_integer, parse_number, parse_yes
from chevet.core.notation.text import fold, pick, slug, unknown
from chevet.core.play.game import Game
from chevet.core.play.run import split_names
from chevet.core.refusal import Refusal
from chevet.games import MODULES, load_game
from chevet.language.checking import check_command
from chevet.language.tokens import Token, check_line, scan, without_comment

# A parameter of these kinds, when it is the last, takes all the words that are left.
_GREEDY = ("word", "duration", "amount", "number", "parts", "integers")


def spoken_verbs(game: Game[Any]) -> list[Verb]:
    return [verb for verb in game.verbs if verb.french]


def find_verb(game: Game[Any], word: str) -> Verb:
    try:
        return pick(
            word, [(name, verb) for verb in spoken_verbs(game) for name in (verb.name, verb.french)], "verb"
        )
    except Refusal:
        if slug(word) in ("game", "jeu"):
            raise Refusal("game-line-misplaced") from None
        for other in map(load_game, MODULES):
            if any(slug(word) in (verb.name, verb.french) for verb in spoken_verbs(other)):
                raise Refusal("other-game-verb", word=word, game=f"game.{other.id}") from None
        raise


def parse(game: Game[Any], line: str) -> Command | None:
    """None for a blank line or a comment."""
    check_line(line)
    tokens = scan(line)
    first = next(tokens, None)
    if first is None:
        return None
    verb = find_verb(game, line[first.start : first.end])
    reader = _Reader(verb, first.text)
    if verb.params and verb.params[-1].kind == "rest":
        if word := next(tokens, None):
            reader.values[verb.params[0].field] = word.text
            if rest := without_comment(line[word.end :]):
                reader.values[verb.params[-1].field] = rest
    else:
        reader.read(tokens)
    return check_command(game, reader.command())


def required_fields(verb: Verb) -> set[str]:
    names = verb.command.__struct_fields__
    return set(names[: len(names) - len(verb.command.__struct_defaults__)])


class _Reader:
    def __init__(self, verb: Verb, typed: str) -> None:
        self.verb, self.typed = verb, typed
        self.values: dict[str, Any] = {}
        self.required = required_fields(verb)
        self.named = {slug(word): param for param in verb.params for word in param.spellings}
        self.pairs = next((param for param in verb.params if param.kind == "pairs"), None)
        self.positional = [param for param in verb.params if not param.spellings and param.kind != "pairs"]
        self.words: list[list[str]] = []
        if self.pairs:
            self.values[self.pairs.field] = {}

    def read(self, tokens: Iterable[Token]) -> None:
        for token in _join_units(tokens):
            named = self.named.get(slug(token.key or token.text))
            if token.key is not None:
                self.keyed(named, token.key, token.text)
            elif named and named.kind == "flag" and not token.quoted and not self.awaits_a_word():
                self.put(named, True)
            elif len(self.words) < len(self.positional):
                self.words.append([token.text])
            elif (
                self.words and self.positional[-1].kind in _GREEDY and not self.looks_like_option(token.text)
            ):
                self.words[-1].append(token.text)
            elif named:
                raise Refusal("missing-value", name=token.text)
            else:
                raise self.stray(token.text)
        for param, words in zip(self.positional, self.words, strict=False):
            self.put(param, _convert(param, words))

    def awaits_a_word(self) -> bool:
        waiting = self.positional[len(self.words) :]
        return (
            bool(waiting)
            and waiting[0].field in self.required
            and waiting[0].kind in ("who", "names", "word")
        )

    def looks_like_option(self, word: str) -> bool:
        """A slip keeps its first letter: the `snake` of an unquoted name is not `naked`."""
        typed = slug(word[:40])
        alike = [known for known in self.named if known[0] == typed[:1]]
        return len(word) > 3 and bool(difflib.get_close_matches(typed, alike, cutoff=0.8))

    def stray(self, word: str) -> Refusal:
        if self.pairs and not self.looks_like_option(word):
            return Refusal("pair-expected", word=word)
        if self.looks_like_option(word):
            return unknown(word, "option", {known: known for known in self.named})
        return Refusal("extra-word", word=word, verb=self.typed)

    def keyed(self, param: Param | None, key: str, text: str) -> None:
        if not text:
            raise Refusal("missing-value", name=key)
        if param:
            self.put(param, _convert(param, [text]))
        elif self.pairs and key in self.values[self.pairs.field]:
            raise Refusal("given-twice", name=key)
        elif self.pairs:
            self.values[self.pairs.field][key] = text
        elif self.named:
            raise unknown(key, "option", {known: known for known in self.named})
        else:
            raise Refusal("extra-word", word=f"{key}={text}", verb=self.typed)

    def put(self, param: Param, value: Any) -> None:
        if param.field in self.values:
            raise Refusal("given-twice", name=param.spellings[0])
        self.values[param.field] = value

    def command(self) -> Command:
        for param in self.verb.params:
            if param.field in self.required and param.field not in self.values:
                if param.spellings:
                    raise Refusal(
                        "missing-option", verb=self.typed, option=[param.spellings[1], param.spellings[0]]
                    )
                raise Refusal(
                    "missing-argument",
                    verb=self.typed,
                    what=f"a.{param.choices if param.kind == 'word' and param.choices else param.kind}",
                )
        return self.verb.command(**self.values)


def _join_units(tokens: Iterable[Token]) -> list[Token]:
    """`for=2 jours` needs no quotes."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else None
        if last and last.key and token.key is None and last.text[-1:].isdigit() and fold(token.text) in UNITS:
            joined[-1] = Token(f"{last.text} {token.text}", last.key, False, last.start, token.end)
        else:
            joined.append(token)
    return joined


def _convert(param: Param, words: list[str]) -> Any:
    text = " ".join(filter(None, words))
    match param.kind:
        case "who" | "names":
            return tuple(split_names(text))
        case "integer":
            return parse_integer(text)
        case "integers":
            return tuple(
                100 if word == "00" else parse_integer(word) for word in re.split(r"[,\s]+", text) if word
            )
        case "number":
            return parse_number(text, "m|metres?|meters?")
        case "yes" | "flag":
            return parse_yes(text)
        case "parts":
            return _parts([word for word in words if word])
    return text


def _parts(words: list[str]) -> tuple[Part, ...]:
    """`1d6 + 4 2 feu` is two parts: an amount that is complete ends where the next one begins."""
    parts: list[tuple[list[str], list[str]]] = []
    for position, word in enumerate(words):
        is_type = bool(parts) and bool(re.match(r"(?![dx][0-9]|x$)[a-z]", fold(word)))
        # A last number with no type, or one that starts with 0, is the thousands of `1 500`.
        follows_amount = (
            0 < position < len(words) - 1
            and re.search(r"[0-9)]$", words[position - 1])
            and re.match(r"[1-9(]|d[0-9]", fold(word))
        )
        if not parts or (not is_type and (parts[-1][1] or follows_amount)):
            parts.append(([], []))
        parts[-1][is_type].append(word)
    return tuple(Part(" ".join(amount), " ".join(kind) or None) for amount, kind in parts)
