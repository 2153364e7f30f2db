"""What may come next in a half-typed line."""

import re
from collections.abc import Iterable

from chevet.core.engine import ANSWER_WORDS
from chevet.core.model import who
from chevet.core.model.plans import MEAL
from chevet.core.model.state import World
from chevet.core.model.syntax import Param, Verb
from chevet.core.notation.text import fold, slug
from chevet.core.notation.when import AT, IN
from chevet.core.play import combat
from chevet.core.play.timeline import CROWD
from chevet.core.refusal import Refusal
from chevet.core.seam.rules import Rules
from chevet.core.verbs.fields import split_key
from chevet.effects.model.course import courses
from chevet.effects.model.definition import OTHER_TARGETS
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs import declaring, giving, naming, stocks
from chevet.language.free_text import take_when
from chevet.language.labels import spelt_out
from chevet.language.parser import find_verb, spoken_verbs
from chevet.language.tokens import QUOTED, Token, check_line, quote, scan
from chevet.language.writer import field_key

MOST = 40
# In English, then in French.
_DURATIONS = (("1turn", "1min", "1h", "8h", "1day", "1week"), ("1tour", "1min", "1h", "8h", "1j", "1sem"))
_HOURS = (("dawn", "noon", "dusk", "midnight"), ("aube", "midi", "crepuscule", "minuit"))
_DELAYS = (("10min", "1h", "1day", "1week"), ("10min", "1h", "1j", "1sem"))
_YES_NO = (("yes", "no"), ("oui", "non"))
_NONE = ("none", "aucun")
# `fail="heal A 1; dam`
_OPEN_VALUE = re.compile(rf'(?:{QUOTED}|[^"“”«»])*?(?P<key>[^\s"=]+)\s*=\s*"(?P<inside>[^"]*)')
_LAST_COMMAND = re.compile(rf'(?:(?:{QUOTED}|[^"“”«»;])*;)*\s*')


def complete(game: Ruleset, world: World, line: str, language: str = "fr") -> tuple[int, list[str]]:
    """Where the word being typed starts, and what could replace it."""
    try:
        check_line(line)
        # A label counts once it is whole, and if what follows it stays at the end of the line.
        spelt = spelt_out(game, line + "…")
        spelt = spelt[:-1] if spelt.endswith("…") else line
        start, words = _Completer(game, world, language == "fr").complete(spelt)
        return start + len(line) - len(spelt), words
    except Refusal:
        return len(line), []


class _Completer:
    def __init__(self, game: Ruleset, world: World, french: bool) -> None:
        self.game, self.world, self.french = game, world, french
        self.place = ""  # where the command being typed will be kept, if it is inside another
        self.has_him = self.is_in_quotes = False

    def complete(self, line: str) -> tuple[int, list[str]]:
        offset = 0
        while inner := self.enter_inner_command(line[offset:]):
            offset += inner
        line = line[offset:]
        tokens = list(scan(line + '"' * (line.count('"') % 2)))
        is_begun = tokens and tokens[-1].end >= len(line)
        typing = tokens.pop() if is_begun else Token("", None, False, len(line), len(line))
        words = (
            self.options(find_verb(self.game, tokens[0].text), tokens[1:], typing) if tokens else self.verbs()
        )
        written = line[typing.start :]
        start = max(written.rfind(","), written.find("=") if typing.key else -1) + 1
        if any(word in who.GROUPS for word in words):  # `Garnison/sick`, `all,-Berthe`
            start = max(start + written.startswith("-", start), written.rfind("/") + 1)
        typed = slug(written[start:])
        matching = [word for word in dict.fromkeys(words) if f"-{typed}" in f"-{slug(word)}"]
        matching.sort(key=lambda word: not slug(word).startswith(typed))
        return offset + typing.start + start, [self.written(word) for word in matching[:MOST]]

    def written(self, word: str) -> str:
        if word.endswith("=") or quote(word) == word:
            return word
        return f"“{word}”" if self.is_in_quotes else quote(word)

    def enter_inner_command(self, line: str) -> int:
        """Where the command being typed starts, if it is an argument of this line's; or 0."""
        head = re.match(r"\s*(\S+)\s", line)
        if not head:
            return 0
        verb = find_verb(self.game, head[1])
        held = [param for param in verb.params if param.kind in ("commands", "text", "texts")]
        if held and not held[0].spellings:
            param, start = held[0], _after_arguments(verb, line, head.end(1))
        elif (found := _OPEN_VALUE.fullmatch(line)) and (keyed := _by_key(held).get(slug(found["key"]))):
            param, start, self.is_in_quotes = keyed, found.start("inside"), True
        elif found and (rows := next((param for param in verb.params if param.kind == "rows"), None)):
            param, start, self.is_in_quotes = rows, found.start("inside"), True
        else:
            return 0
        if not start:
            return 0
        self.place, self.has_him = param.choices or self.place, self.has_him or param.choices == "scene"
        earlier = _LAST_COMMAND.match(line, start)
        return earlier.end() if earlier else start

    def verbs(self) -> list[str]:
        return [
            verb.french if self.french else verb.name
            for verb in spoken_verbs(self.game)
            if not self.place or (self.place in verb.kept_in and (verb.whole or verb.each))
        ]

    def options(self, verb: Verb, before: list[Token], typing: Token) -> list[str]:
        named, kinds = _by_key(verb.params), {param.kind for param in verb.params}
        pairs = next((param.choices for param in verb.params if param.kind == "pairs"), "")
        if typing.key is not None:
            key = slug(split_key(typing.key)[0])
            return self.values(verb, named[key]) if key in named else self.pair_values(pairs, key)
        flags_or_leads = {*named, *map(slug, (*AT, *IN))} if "when" in kinds else named
        given = [token for token in before if token.key is None and slug(token.text) not in flags_or_leads]
        positional = [param for param in verb.params if param.is_positional]
        if len(given) < len(positional):
            param = positional[len(given)]
            is_optional = verb.name in ("advance", "dice") or param.kind == "changes"
            words = [] if param.kind == "parts" else self.values(verb, param)
            return words + (self.keys(verb, before) if is_optional else [])
        last = positional[-1].kind if positional else ""
        goes_on = last == "changes" or (last == "parts" and given[-1].text[-1:].isdigit())
        more = self.values(verb, positional[-1]) if goes_on else []
        return more + self.keys(verb, before) + self.pair_keys(pairs)

    def keys(self, verb: Verb, before: list[Token]) -> list[str]:
        used = {slug(token.key or token.text) for token in before}
        return [
            param.spellings[self.french and len(param.spellings) > 1] + ("" if param.kind == "flag" else "=")
            for param in verb.params
            if param.spellings and (param.kind == "texts" or used.isdisjoint(map(slug, param.spellings)))
        ]

    def values(self, verb: Verb, param: Param) -> list[str]:
        table, french = self.world.table, self.french
        match param.kind, param.choices or f"{verb.name} {param.field}":
            case "who", _:
                return (
                    self.everyone()
                    + list(table.models if verb.on_model else ())
                    + [_NONE[french]] * (verb.name == "team")
                )
            case "name", _:
                return [
                    *self.game.choices(param.choices, table),
                    *self.him(),
                    *self.names(),
                    *self.names(True),
                ]
            case "duration", _:
                return list(_DURATIONS[french])
            case "when", _:
                return [*(_DURATIONS if verb.name == "advance" else _DELAYS)[french], *_HOURS[french]]
            case "yes", _:
                return list(_YES_NO[french])
            case "changes", _:
                return self.changes()
            case _, "combat-action":
                return self.either(combat.ACTIONS.items())
            case _, "field-kind":
                return self.either((kind, french) for kind, (french, _) in declaring.KINDS.items())
            case _, "field name":
                return [field.id for field in table.fields]
            case _, "answer":
                answers = [(id, words[0] if words else id) for id, words in ANSWER_WORDS.items()]
                return [*self.either(answers), *self.game.degrees]
            case _, "stock":
                return [*self.either(who.SIDES)[1:2], *table.teams]
            case _, "cancel number":
                return [str(number) for number in sorted(e.number for e in table.agenda if e.number != MEAL)]
            case _, "effect name":
                return [stored["name"] for stored in table.recent_effects]
            case _, "epidemic contacts":
                return ["1", "2", "3", *self.either(who.SIDES)[:1]]
            case _, "forget kind" | "rename kind":
                kinds = naming.KINDS.items()
                return self.either(pair for pair in kinds if verb.name == "rename" or pair[0] != "team")
            case _, "need":
                return self.needs()
            case _, "journey start":
                return list(_HOURS[french])
        choices = self.game.choices(param.choices, table)
        return self.running(choices) + choices if verb.name in ("remove", "last", "reveal") else choices

    def either(self, spellings: Iterable[tuple[str, ...]]) -> list[str]:
        return [words[self.french] for words in spellings]

    def needs(self) -> list[str]:
        ids = self.game.choices("need", self.world.table)
        return self.either((id, stocks.SPELLINGS.get(id, id)) for id in ids)

    def him(self) -> list[str]:
        return [who.HIM] * self.has_him

    def names(self, npc: bool = False) -> list[str]:
        return [character.name for character in self.world.characters if character.npc == npc]

    def everyone(self) -> list[str]:
        """Many NPCs come last, so that they do not push out the words that stand for them."""
        npcs = self.names(True)
        patterns = [pattern for pattern, copies in who.families(npcs).items() if len(copies) > 1]
        groups = [*self.world.table.teams, *patterns, *self.either(who.SIDES), *self.either(who.STATES)]
        return self.him() + self.names() + (npcs + groups if len(npcs) <= CROWD else groups + npcs)

    @property
    def rules(self) -> Rules:
        return self.game.rules(self.world.table)

    def running(self, ids: list[str]) -> list[str]:
        borne = [course for character in self.world.characters for course in courses(character)]
        return [
            course.definition.label.fr if course.kind == "effect" else course.id
            for course in borne
            if course.kind == "effect" or course.id in ids
        ]

    def changes(self) -> list[str]:
        """Each ends on its sign, and the GM types the number."""
        names = [
            OTHER_TARGETS[id][0] if self.french and id in OTHER_TARGETS else self.field(id)
            for _, id in giving.targets(self.rules)
        ]
        return [f"{name}+" for name in names]

    def field(self, id: str) -> str:
        return field_key(self.game, id, self.french)

    def pair_keys(self, pairs: str) -> list[str]:
        keys = {
            "house-rule": self.either((rule.id, rule.french) for rule in self.game.house_rules),
            "need": self.needs(),
            "field": [self.field(field.id) for field in self.rules.fields.values()],
        }
        return [f"{key}=" for key in keys.get(pairs, ())]

    def pair_values(self, pairs: str, key: str) -> list[str]:
        if pairs == "house-rule":
            rules = [rule for rule in self.game.house_rules if key in (rule.id, rule.french)]
            return [word for rule in rules for word in self.either(rule.values.items())]
        if pairs == "need":
            return [_NONE[self.french]]
        fields = [field for spelling, field in self.rules.spellings if pairs and slug(spelling) == key]
        return [
            word
            for field in fields
            for word in (
                _YES_NO[self.french]
                if field.kind == "yes"
                else field.choices or self.game.choices(field.source, self.world.table)
            )
        ]


def _by_key(params: Iterable[Param]) -> dict[str, Param]:
    return {slug(word): param for param in params for word in param.spellings}


def _after_arguments(verb: Verb, line: str, position: int) -> int:
    """Where the command starts in `every WHEN for=… COMMAND`; 0 while what comes before is being typed."""
    text, position = take_when(line, position)
    keys = _by_key(verb.params)
    while (key := re.compile(r"\s*([^\s=]+)\s*=").match(line, position)) and slug(key[1]) in keys:
        text, position = take_when(line, key.end())
    awaits_more = verb.params[0].kind == "when" and fold(text) in (*AT, *IN)
    return position if text and position < len(line) and not awaits_more else 0
