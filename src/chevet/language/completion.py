"""What may come next in a half-typed line."""

from typing import Any

from chevet.core.engine import ANSWER_WORDS
from chevet.core.model.state import World
from chevet.core.model.syntax import Param, Verb
from chevet.core.notation.text import slug
from chevet.core.play import combat
from chevet.core.play.game import Game
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import all_fields, field_spellings
from chevet.language.parser import find_verb, spoken_verbs
from chevet.language.tokens import Token, check_line, quote, scan

MOST = 40
_DURATIONS = (("1turn", "1min", "1h", "8h", "1day", "1week"), ("1tour", "1min", "1h", "8h", "1j", "1sem"))
_YES_NO = (("yes", "no"), ("oui", "non"))


def complete(game: Game[Any], world: World, line: str, language: str = "fr") -> tuple[int, list[str]]:
    """Where the word being typed starts, and what could replace it."""
    try:
        check_line(line)
        tokens = list(scan(line + '"' * (line.count('"') % 2)))
        typing = (
            tokens.pop()
            if tokens and tokens[-1].end >= len(line)
            else Token("", None, False, len(line), len(line))
        )
        completer = _Completer(game, world, language == "fr")
        words = (
            completer.options(find_verb(game, tokens[0].text), tokens[1:], typing)
            if tokens
            else completer.verbs()
        )
    except Refusal:
        return len(line), []
    written = line[typing.start :]
    start = typing.start + max(written.rfind(","), written.find("=") if typing.key else -1) + 1
    typed = slug(line[start:])
    matching = [word for word in dict.fromkeys(words) if typed in slug(word)]
    matching.sort(key=lambda word: not slug(word).startswith(typed))
    return start, [word if word.endswith("=") else quote(word) for word in matching[:MOST]]


def field_key(game: Game[Any], id: str, french: bool) -> str:
    """The spelling of a field to propose. An abbreviation, such as `pv` or `END`, serves both languages."""
    if not french or len(id) < 3 or id.isupper():
        return id
    names = (*game.spellings(f"field.{id}")[1:], id)
    return slug(names[0])


class _Completer:
    def __init__(self, game: Game[Any], world: World, french: bool) -> None:
        self.game, self.world, self.french = game, world, french

    def verbs(self) -> list[str]:
        return [verb.french if self.french else verb.name for verb in spoken_verbs(self.game)]

    def options(self, verb: Verb, before: list[Token], typing: Token) -> list[str]:
        named = {slug(word): param for param in verb.params for word in param.spellings}
        pairs = next((param.choices for param in verb.params if param.kind == "pairs"), "")
        if typing.key is not None:
            param = named.get(slug(typing.key))
            return self.values(param) if param else self.pair_values(pairs, slug(typing.key))
        given = [token for token in before if token.key is None and slug(token.text) not in named]
        positional = [param for param in verb.params if not param.spellings and param.kind != "pairs"]
        if len(given) < len(positional):
            param = positional[len(given)]
            words = [] if param.kind == "parts" else self.values(param)
            return words + (self.keys(verb, before) if verb.name in ("advance", "dice") else [])
        types = (
            self.values(positional[-1])
            if positional and positional[-1].kind == "parts" and given[-1].text[-1:].isdigit()
            else []
        )
        return types + self.keys(verb, before) + self.pair_keys(pairs)

    def keys(self, verb: Verb, before: list[Token]) -> list[str]:
        used = {slug(token.key or token.text) for token in before}
        return [
            param.spellings[self.french and len(param.spellings) > 1] + ("" if param.kind == "flag" else "=")
            for param in verb.params
            if param.spellings and used.isdisjoint(map(slug, param.spellings))
        ]

    def values(self, param: Param) -> list[str]:
        names = [character.name for character in self.world.characters]
        if param.kind in ("who", "name"):
            return names + (["tous" if self.french else "all"] if param.kind == "who" else [])
        if param.kind in ("duration", "when", "yes"):
            return list((_YES_NO if param.kind == "yes" else _DURATIONS)[self.french])
        if param.choices == "combat-action":
            return list(combat.ACTIONS.values() if self.french else combat.ACTIONS)
        if param.choices == "answer":
            return [words[0] if self.french and words else id for id, words in ANSWER_WORDS.items()] + list(
                self.game.degrees
            )
        return self.game.choices(param.choices, self.world.table)

    def pair_keys(self, pairs: str) -> list[str]:
        if pairs == "house-rule":
            return [f"{rule.french if self.french else rule.id}=" for rule in self.game.house_rules]
        return [f"{field_key(self.game, f.id, self.french)}=" for f in all_fields(self.game)] if pairs else []

    def pair_values(self, pairs: str, key: str) -> list[str]:
        if pairs == "house-rule":
            rules = [rule for rule in self.game.house_rules if key in (rule.id, rule.french)]
            return [word for rule in rules for word in (rule.values.values() if self.french else rule.values)]
        fields = [field for spelling, field in field_spellings(self.game) if pairs and slug(spelling) == key]
        return [
            word
            for field in fields
            for word in (_YES_NO[self.french] if field.kind == "yes" else field.choices)
        ]
