"""From the words after a verb to the values of its parameters."""

import difflib
import re
from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import Any

from msgspec.structs import replace

from chevet.core.model.commands import Add, Combat, Command, Every, Model, Part
from chevet.core.model.state import Table
from chevet.core.model.syntax import Param, Verb
from chevet.core.model.who import split_names
from chevet.core.notation.clock import UNITS
from chevet.core.notation.numbers import parse_integer, parse_number, parse_yes, tidy
from chevet.core.notation.text import Text, fold, slug, unknown
from chevet.core.notation.when import parse_when, read_hour
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.verbs.fields import split_key
from chevet.core.verbs.names import clean_name
from chevet.effects.model.commands import DeclareField, Effect
from chevet.effects.model.definition import OTHER_TARGETS
from chevet.language.free_text import split_sentence, take_amount, take_when
from chevet.language.tokens import (
    QUOTED,
    Token,
    join_units,
    scan,
    without_comment,
)

# A parameter of these kinds, when it is the last, takes all the words that are left.
_GREEDY = ("word", "duration", "amount", "number", "parts", "integers", "when", "changes")


def required_fields(verb: Verb) -> set[str]:
    names = verb.command.__struct_fields__
    return set(names[: len(names) - len(verb.command.__struct_defaults__)])


class Reader:
    def __init__(self, game: Game, verb: Verb, typed: str) -> None:
        self.game, self.verb, self.typed = game, verb, typed
        self.values: dict[str, Any] = {}
        self.required = required_fields(verb)
        self.named = {slug(word): param for param in verb.params for word in param.spellings}
        self.pairs = next((param for param in verb.params if param.kind == "pairs"), None)
        self.positional = [param for param in verb.params if param.is_positional]
        self.rows = next((param for param in verb.params if param.kind == "rows"), None)
        self.words: list[list[str]] = []
        if self.pairs:
            self.values[self.pairs.field] = {}

    def read_line(self, text: str) -> None:
        tokens = list(scan(text))
        if tokens and self.positional and self.positional[0].kind == "names":
            # A comma within quotes was meant as part of a name.
            for quoted in re.findall(QUOTED, text[: tokens[0].end]):
                clean_name(quoted[1:-1])
        self.read(tokens)

    def read(self, tokens: Iterable[Token]) -> None:
        hour_follows = ""
        for token, following in zip_longest(joined := join_units(tokens), joined[1:]):
            named = self.find_named(token)
            if token.key is not None and not named and self.verb.command is Combat and self.words:
                self.initiative(token)
            elif token.quoted and "=" in token.text and self.verb.command is Combat and self.words[1:]:
                name, _, score = token.text.rpartition("=")
                self.initiative(replace(token, key=name, text=score))
            elif token.key is not None:
                self.keyed(named, token.key, token.text, quoted=token.quoted)
            elif named and named.kind == "flag" and not token.quoted and not self.awaits_a_word():
                self.put(named, True)
                hour_follows = token.text if named.field == "until" and not self.words else hour_follows
            elif self.goes_on_with_a_new_name(token, following):
                self.words[-1].append(token.text)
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
        written = " ".join(self.words[0]) if self.words else ""
        if hour_follows and (written.isdigit() or read_hour(written) is not None):
            # « jusqu’à 18h » is a time of day, and not the flag before a duration.
            del self.values["until"]
            self.words[0].insert(0, hour_follows)
        for param, words in zip(self.positional, self.words, strict=False):
            self.put(param, _convert(param, words))

    def goes_on_with_a_new_name(self, token: Token, following: Token | None) -> bool:
        """`add Jean le Borgne pv=9`, but no word that could be a field or a condition that lacks its key."""
        param = self.positional[len(self.words) - 1] if self.words else None
        if self.verb.command is DeclareField:  # its kind is the last word before any option
            return len(self.words) == 1 and following is not None and not self.find_named(following)
        if following and re.match(r"[-+](?:$|[0-9(]|d[0-9])", fold(following.text)) and not following.key:
            return False  # `Navigation + 20`
        gives_a_name = self.verb.command in (Add, Model, Effect)
        if not (gives_a_name and param and (param.kind == "names" or param.field == "name")):
            return False
        if any(self.values.values()) or "," in self.words[-1][0] or token.quoted or self.find_named(token):
            return False
        if not re.fullmatch(r"[^\W\d]+(?:['’-][^\W\d]+)*", token.text) or self.looks_like_option(token.text):
            return False
        conditions = (
            word for id in self.game.choices("condition", Table()) for word in self.game.spellings(id)
        )
        changes = (word for id, words in OTHER_TARGETS.items() for word in (id, *words))
        fields = (word for word, _ in self.game.rules(Table()).spellings)
        return slug(token.text) not in map(slug, chain(conditions, changes, fields))

    def unknown_option(self, word: str) -> Refusal:
        pairs = {
            known: Text(param.spellings[:2][-1], param.spellings[0]) for known, param in self.named.items()
        }
        return unknown(word, "option", {known: known for known in self.named}, pairs)

    def find_named(self, token: Token) -> Param | None:
        return self.named.get(slug(token.key or token.text))

    def initiative(self, token: Token) -> None:
        """`A=14 B=17` is the WHO `A=14,B=17`."""
        if not re.match(r"[-+−]?[0-9]", token.text):
            raise self.unknown_option(token.key or "")
        self.words[1:] = [
            [",".join([*(self.words[1] if self.words[1:] else ()), f"{token.key}={token.text}"])]
        ]

    def read_with_free_text(self, line: str, position: int) -> None:
        """A verb whose last argument is the rest of its line."""
        *leading, last = self.positional
        for param in leading:
            position = self.read_leading_options(line, position)
            if param.kind in ("when", "amount"):
                text, position = (take_when if param.kind == "when" else take_amount)(line, position)
            else:
                word = next(scan(line, position), None)
                text, position = (word.text, word.end) if word else ("", position)
            if text and param.kind == "when":
                # A WHEN that was left out must not read as a slip in what follows.
                parse_when(text, repeats=self.verb.command is Every)
            if text:
                self.put(param, text)
        if last.kind == "sentence":
            text, options = split_sentence(line[position:], self.is_flag, self.is_key)
            self.read(options)
        else:
            text = without_comment(line[self.read_leading_options(line, position) :])
        if text:
            self.put(last, text)

    def is_flag(self, token: Token) -> bool:
        named = self.find_named(token)
        return named is not None and named.kind == "flag" and not token.quoted

    def is_key(self, token: Token, is_spaced: bool) -> bool:
        """In a sentence, `prix = 10` and `2+2=4` are text, but `prix=10` reads as an option."""
        key = token.key or ""
        is_row = self.rows and re.match("[-−]?[0-9]", key)
        if is_row and not token.quoted:
            raise Refusal("bad-row", word=f"{key}={token.text}")
        if is_row or self.find_named(token):
            return True
        if is_spaced or not re.fullmatch(r"[^\W\d][\w-]*[+−]?", key):
            return False
        if self.looks_like_option(key):
            raise self.unknown_option(key)
        raise Refusal("key-in-text", key=key, verb=self.typed)

    def read_leading_options(self, line: str, position: int) -> int:
        while (key := re.compile(r"\s*([^\s=]+)\s*=").match(line, position)) and slug(key[1]) in self.named:
            text, position = take_when(line, key.end())
            self.keyed(self.named[slug(key[1])], key[1], text)
        return position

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
            return self.unknown_option(word)
        return Refusal("extra-word", word=word, verb=self.typed)

    def keyed(self, param: Param | None, key: str, text: str, *, quoted: bool = False) -> None:
        # `Arme=""` empties a text.
        may_be_empty = param.field == "default" if param else self.pairs and self.pairs.choices == "field"
        if not text and not (quoted and may_be_empty):
            raise Refusal("missing-value", name=key)
        if param and split_key(key)[1]:
            raise Refusal("not-relative", name=split_key(key)[0])
        if param and param.kind == "texts":
            self.values[param.field] = (*self.values.get(param.field, ()), text)
        elif param:
            self.put(param, _convert(param, [text]))
        elif any(param.kind == "changes" for param in self.positional) and not self.looks_like_option(key):
            raise Refusal("bad-change", word=f"{key}={text}")
        elif self.rows and key in self.values.setdefault(self.rows.field, {}):
            raise Refusal("given-twice", name=key)
        elif self.rows:
            self.values[self.rows.field][key] = text
        elif self.pairs and key in self.values[self.pairs.field]:
            raise Refusal("given-twice", name=key)
        elif self.pairs:
            self.values[self.pairs.field][key] = text
        elif self.named:
            raise self.unknown_option(key)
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


def _convert(param: Param, words: list[str]) -> Any:
    text = " ".join(filter(None, words))
    if param.read:
        return param.read(text)
    match param.kind:
        case "changes":
            return _changes(words)
        case "who" | "names" | "words":
            return tuple(split_names(text))
        case "integer":
            return parse_integer(text)
        case "integers":
            return tuple(
                100 if word == "00" else parse_integer(word) for word in re.split(r"[,\s]+", text) if word
            )
        case "number":
            return tidy(
                parse_number(text, "k?m|metres?|meters?|°c?") * (1000 if fold(text).endswith("km") else 1)
            )
        case "yes" | "flag":
            return parse_yes(text)
        case "parts":
            return _parts([word for word in words if word])
    return text


def _changes(words: list[str]) -> tuple[str, ...]:
    """`COM + 10` and `pv+2/3 jours` are one change each."""
    changes: list[str] = []
    for word in filter(None, (part for typed in words for part in re.split(r",\s*(?![0-9])", typed))):
        plain, last = fold(word), fold(changes[-1]) if changes else ""
        goes_on = (
            re.match(r"[-+/%]", plain)
            or re.search(r"[-+/]$", last)
            or (plain in UNITS and re.search(r"/ ?[0-9]+$", last))
        )
        if changes and goes_on:
            changes[-1] += f" {word}" if plain in UNITS and last[-1].isdigit() else word
        else:
            changes.append(word)
    return tuple(changes)


def _parts(words: list[str]) -> tuple[Part, ...]:
    """`1d6 + 4 2 feu` is two parts: an amount that is complete ends where the next one begins."""
    parts: list[tuple[list[str], list[str]]] = []
    for position, word in enumerate(words):
        is_type = bool(parts) and bool(re.match(r"(?![dx][0-9]|x$)[a-z]", fold(word)))
        # A last number with no type, or one that starts with 0, is no part of its own: `1 500` is refused.
        follows_amount = (
            0 < position < len(words) - 1
            and re.search(r"[0-9)]$", words[position - 1])
            and re.match(r"[1-9(]|d[0-9]", fold(word))
        )
        if not parts or (not is_type and (parts[-1][1] or follows_amount)):
            parts.append(([], []))
        parts[-1][is_type].append(word)
    return tuple(Part(" ".join(amount), " ".join(kind) or None) for amount, kind in parts)
