"""Any command as a plain sentence, from its verb's declaration. wording/sentences.toml explains the words."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from chevet.core.model.commands import Batch, Combat, Command
from chevet.core.model.plans import Stored
from chevet.core.model.sheet import Field
from chevet.core.model.syntax import WHO, Param
from chevet.core.model.who import GONE, HIM, NOBODY, SIDES, STATES, split_names
from chevet.core.notation import clock
from chevet.core.notation.numbers import parse_yes
from chevet.core.notation.text import fold, pick, slug
from chevet.core.notation.when import parse_time_of_day, parse_when
from chevet.core.play import combat, kept
from chevet.core.refusal import Refusal
from chevet.core.seam.rules import Rules
from chevet.core.verbs import fields, rolling
from chevet.effects.model.commands import Brew
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs import giving, stocks
from chevet.language.writer import describe_command
from chevet.wording.words import Words, load

_MOST_OF_A_BATCH = 3
_GROUPS = {word: spellings[0] for spellings in (*SIDES, *STATES) for word in spellings}
_TOXINS = ("toxin", "poison", "disease", "effect")
_FORMAT = re.compile(r"\{value:[^}]*\}")


class Step(Struct, frozen=True):
    """A kept command: as data, as the GM would type it, and as he reads it."""

    command: dict[str, Any]
    line: str
    text: str


def sentence(command: Command, words: Words, *, is_held: bool = False) -> str:
    text = _Writer(words).write(command, is_held=is_held)
    return text[:1].upper() + text[1:]


def sentences(stored: Iterable[Stored], words: Words) -> str:
    assert words.game
    return words.say("semicolon").join(sentence(command, words) for command in kept.load(words.game, stored))


def step(stored: Stored, words: Words) -> Step:
    return Step(stored, words.lines([stored]), sentences([stored], words))


def who_in_words(who: Iterable[str], words: Words) -> str:
    return _Writer(words).who(tuple(who))


class _Writer:
    def __init__(self, words: Words) -> None:
        assert isinstance(words.game, Ruleset)
        self.words, self.game = words, words.game
        self.books = (self.game.texts("sentences"), load("sentences"))

    def pair(self, key: str, *sections: str) -> str | None:
        """The game's own words come first."""
        found = (book.get(section, {}).get(key) for section in sections for book in self.books)
        return next((self.words.choose(pair) for pair in found if pair), None)

    def say(self, key: str, /, **params: Any) -> str:
        return self.words.fill(self.pair(key, "words") or key, params)

    def write(self, command: Command, *, is_held: bool = False) -> str:
        """A held command leaves out an `@` that is alone, since it goes without saying."""
        if isinstance(command, Batch):
            parts = [self.write(part) for part in command.commands[:_MOST_OF_A_BATCH]]
            return self.words.say("semicolon").join(parts + ["…"] * (len(command.commands) > len(parts)))
        if isinstance(command, Brew):
            return self.say("brew", names=self.words.few([self.id("homebrew", id) for id in command.entries]))
        verb, kind = self.game.verb_of[type(command)], type(command)
        defaults = dict(zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False))
        given = {
            param: value
            for param in verb.params
            if (value := getattr(command, param.field)) not in ((), {}, defaults.get(param.field))
        }
        text = (
            self.head(command, given) or describe_command(self.game, command, self.words.language).split()[0]
        )
        values = {param.field: self.value(verb.name, param, value) for param, value in given.items()}
        unplaced = [param for param in given if not re.search(rf"\{{{param.field}\b", text)]
        has_subject = WHO in unplaced and self.pair(WHO.field, verb.name) is None
        clauses = [
            self.clause(verb.name, param, values[param.field])
            for param in unplaced
            if not (has_subject and param == WHO)
        ]
        text = self.words.fill(text, {param.field: "…" for param in verb.params} | values) + "".join(clauses)
        if has_subject and not (is_held and tuple(split_names(given[WHO])) == (HIM,)):
            return self.say("subject", who=values[WHO.field], text=text)
        return text

    def head(self, command: Command, given: Mapping[Param, Any]) -> str | None:
        name = self.game.verb_of[type(command)].name
        keys = [f"with-{param.field}" for param in given]
        if isinstance(command, Combat):
            keys = [
                f"with-{id}" for id, french in combat.ACTIONS.items() if fold(command.action) in (id, french)
            ]
        return next(filter(None, (self.pair(key, name) for key in (*keys, "head"))), None)

    def clause(self, verb: str, param: Param, value: Any) -> str:
        is_taken_away = value is False or value == self.say("none")
        template = self.pair(f"{param.field}-no", verb, "options") if is_taken_away else None
        template = template or (None if value is False else self.pair(param.field, verb, "options"))
        if template is None:
            spelling = param.spellings[:2][-(self.words.language == "fr")] if param.spellings else ""
            shown = "" if value is True else self.words.name("no").lower() if value is False else str(value)
            return ", " * bool(spelling) + f"{spelling} {shown}".rstrip()
        # A number may also be given as dice, which take no number's format.
        template = (
            _FORMAT.sub("{value}", template)
            if param.kind == "number" and isinstance(value, str)
            else template
        )
        return self.words.fill(template, {"value": value})

    def value(self, verb: str, param: Param, value: Any) -> Any:
        """What does not read, such as the name of something that is not made yet, stays as it was written."""
        with suppress(Refusal):
            return self._value(verb, param, value)
        return str(value)

    def _value(self, verb: str, param: Param, value: Any) -> Any:
        words = self.words
        if isinstance(value, str) and param.kind in ("duration", "number") and fold(value) in NOBODY:
            return self.say("none")
        match param.kind:
            case "who" | "names" | "name":
                return self.who(value)
            case "word" if param.field == "start":
                return self.hour(parse_time_of_day(value))
            case "word" if param.field == "contacts":
                return self.someone(str(value))
            case "word":
                return self.id(param.choices, str(value))
            case "words" if fold(",".join(split_names(value))) in NOBODY:
                return self.say("none")
            case "words":
                return ", ".join(self.id(param.choices, word) for word in split_names(value))
            case "duration" if param.field == "every":
                return self.every(clock.parse_span(value))
            case "duration":
                return self.say("ever") if clock.is_forever(value) else self.span(clock.parse_span(value))
            case "when":
                return self.when(verb, value)
            case "number" if isinstance(value, str) and (days := re.fullmatch(r"([\d.]+)days", value)):
                return words.say("unit.days", count=float(days[1]))
            case "integers":
                return ", ".join(map(str, value))
            case "sentence" | "text" | "rest":
                return words.quote(" ".join(str(value).split()))
            case "parts":
                return " + ".join(
                    f"{part.amount} ({self.id('damage', part.type).lower()})"
                    if part.type
                    else str(part.amount)
                    for part in value
                )
            case "pairs":
                return ", ".join(self.setting(param.choices, key, str(item)) for key, item in value.items())
            case "changes":
                return ", ".join(map(self.change, value))
            case "commands":
                return self.held(value, is_held=bool(param.spellings))
            case "rows":
                rows = (
                    self.say("row", row=row, text=self.held(value[row])) for row in rolling.in_order(value)
                )
                return " · ".join(rows)
        return value

    def held(self, commands: Iterable[Command], *, is_held: bool = False) -> str:
        return self.words.say("semicolon").join(self.write(one, is_held=is_held) for one in commands)

    def who(self, who: str | tuple[str, ...]) -> str:
        listed = split_names(who)
        text = self.words.few([self.someone(word) for word in listed if not word.startswith("-")])
        if left_out := [self.someone(word[1:]) for word in listed if word.startswith("-")]:
            return self.say("except", who=text or self.say("who-all"), others=self.words.few(left_out))
        return text

    def someone(self, word: str) -> str:
        first, slash, rest = word.partition("/")
        name, equals, score = word.rpartition("=")
        if equals:
            return f"{self.someone(name)} ({score})"
        if slash:
            return self.say("among", who=self.someone(rest), others=self.someone(first))
        if word.startswith(GONE):
            return self.say("gone", who=word[1:])
        if word.endswith("-*"):
            return self.say("copies", who=word[:-2])
        key = "him" if word == HIM else "nobody" if fold(word) in NOBODY else _GROUPS.get(fold(word))
        return self.say(f"who-{key}") if key else word

    def id(self, source: str, word: str) -> str:
        """Under the name that it has now."""
        table = self.words.table()
        if source == "stock":
            return self.someone(word)
        if source == "need":
            need = stocks.match_need(word, table)
            return self.words.name(f"need.{need}").lower() if need in stocks.SPELLINGS else need or word
        if source == "lack" and fold(word) in NOBODY:
            return self.say("none")
        if source in ("", "team", "scene"):
            return word
        catalogue, id = self.game.catalogue(table), word
        try:
            id = self.game.choose(source, word, table)
        except Refusal:
            if id not in catalogue:
                # The past may name a toxin that has been renamed since. Its id was made from its name.
                is_toxin = source in _TOXINS and word == slug(word)
                return word.replace("-", " ").capitalize() if is_toxin else word
        if id in catalogue:
            return self.words.name(catalogue[id].value.label)
        return id if id.isupper() else self.words.choice(source, id)

    def span(self, span: clock.Span) -> str:
        if not span.amount.rolls:
            return self.words.duration(span.amount.constant * span.unit, turns=span.in_turns)
        count, _, unit = self.words.duration(2 * span.unit, turns=span.in_turns).partition(" ")
        return f"{span.amount.text} " + (unit if count == "2" else f"× {self.words.duration(span.unit)}")

    def every(self, span: clock.Span) -> str:
        return self.span(span) if span.amount.rolls else self.words.every(span.amount.constant * span.unit)

    def hour(self, seconds: int) -> str:
        return self.words.hour(seconds - clock.START)

    def when(self, verb: str, text: str) -> str:
        when = parse_when(text, bare_is_duration=True)
        if isinstance(when, int):
            return self.words.fill(self.pair("at", verb, "words") or "", {"hour": self.hour(when)})
        template = self.pair("in", verb, "words") or ""
        return self.words.fill(template, {"span": self.span(when), "every": self.every(when)})

    @property
    def rules(self) -> Rules:
        return self.game.rules(self.words.table())

    def setting(self, source: str, key: str, written: str) -> str:
        words, (word, sign) = self.words, fields.split_key(key)
        value = self.say("none") if fold(written) in NOBODY else written
        if source == "house-rule":
            rule = pick(word, [(w, r) for r in self.game.house_rules for w in (r.id, r.french)], source)
            chosen = pick(written, [(w, en) for en, fr in rule.values.items() for w in (en, fr)], "value")
            return f"{words.name(f'rule.{rule.id}')} → {words.name(f'rule.{rule.id}.{chosen}')}"
        if source == "need":
            label = self.id(source, word)
        else:
            label = word
            with suppress(Refusal):
                field = self.rules.find_field(word)
                label = words.name(f"field.{field.id}")
                value = self.field_value(field, written) or value
        return f"{label} {'+' if sign > 0 else '−' if sign else '→ '}{value}"

    def field_value(self, field: Field, written: str) -> str:
        if field.kind == "text":
            return self.words.quote(written)
        if fold(written) in NOBODY:
            return ""
        if field.kind == "yes":
            return self.words.name("yes" if parse_yes(written) else "no").lower()
        if field.kind == "duration":
            return self.span(clock.parse_span(written))
        if field.source:
            return ", ".join(self.id(field.source, word) for word in split_names(written))
        if field.choices:
            ids = (self.game.pick(word, field.choices, "value") for word in split_names(written))
            return ", ".join(self.words.name(id).lower() for id in ids)
        return written.replace("-", "−")

    def change(self, written: str) -> str:
        to, sign, amount, every = giving.read_change(self.rules, written)
        label = self.pair(f"to-{to}", "words") or self.words.name(f"field.{to}")
        text = f"{label} {'+' if sign > 0 else '−'}{amount.text}"
        return text if every is None else f"{text} {self.every(clock.parse_span(every))}"
