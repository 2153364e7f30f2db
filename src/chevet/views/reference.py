"""The rules reference, built from the data and the constants that run the rules.

Its texts are in each game's reference.toml and in wording/reference.toml, which no other code loads.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from chevet.core.model.sheet import Field, Level
from chevet.core.model.state import Character, Table
from chevet.core.model.syntax import HouseRule
from chevet.core.notation.text import slug, unknown
from chevet.effects.model.course import courses
from chevet.effects.model.definition import PERILS, TOXINS, Definition
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs.stocks import need_label
from chevet.views.retelling import Retelling
from chevet.wording.words import LANGUAGES, Words, load


class Topic(Struct, frozen=True):
    """`kind` is disease, poison, condition, hazard, levels, supply, damage, section, addition or house-rule.

    `source` says in words where it comes from; `danger` is true if it has a danger table.
    """

    id: str
    kind: str
    title: str
    lines: list[str]
    source: str
    danger: bool = False


def topics(game: Ruleset, table: Table, words: Words, characters: Sequence[Character] = ()) -> list[Topic]:
    """With the forgotten homebrew that these characters still bear."""
    writer = _Writer(game, words, game.rules(table))
    titled = {id: page for id, page in writer.pages.items() if "title" in page}
    found = [writer.page(id, "section") for id, page in titled.items() if "addition" not in page]
    fixed = [entry.value for entry in game.built_in.values() if entry.value.kind not in TOXINS]
    found += [writer.page(one.id, one.kind, one) for one in fixed]
    found += [writer.page(id, "damage") for id in game.damage_types]
    found += [writer.addition(id) for id, page in titled.items() if "addition" in page]
    found += map(writer.house_rule, game.house_rules)
    homebrew = {entry.value.id for entry in table.homebrew}
    others = [entry.value for entry in game.catalogue(table).values() if entry.value not in fixed]
    toxins = [writer.toxin(definition, definition.id in homebrew) for definition in others]
    toxins += map(writer.forgotten, _forgotten(game, table, characters))
    own = writer.say("source.homebrew")
    toxins += [
        Topic(f"field.{field.id}", "levels", field.id, describe_levels(game, field, words), own)
        for field in table.fields
        if field.levels
    ]
    toxins += [
        Topic(
            f"supply.{name}",
            "supply",
            words.name(need_label(name)),
            describe_supply(game, table, lack, words),
            own,
        )
        for name, lack in map(astuple, table.supplies)
    ]
    # Homebrew may take the id of a section, and a card's tag must then lead to the homebrew.
    taken = {topic.id for topic in toxins}
    return [topic for topic in found if topic.id not in taken] + sorted(toxins, key=lambda t: t.kind)


def _forgotten(game: Ruleset, table: Table, characters: Sequence[Character]) -> list[Definition]:
    known = game.catalogue(table)
    borne = {course.id: course.definition for c in characters for course in courses(c, *PERILS)}
    return [definition for id, definition in borne.items() if id not in known]


def find_topic(
    game: Ruleset, table: Table, words: Words, word: str, characters: Sequence[Character] = ()
) -> Topic:
    """The topic that `word` names, by its id or by any of its names in either language."""
    by_id = {topic.id: topic for topic in topics(game, table, words, characters)}
    names = [(topic.title, id) for id, topic in by_id.items() if topic.kind in ("levels", "supply")]
    names += [(name, id) for id in by_id for name in game.spellings(id)]
    for id, page in _pages(game).items():
        names += [(name, id) for name in (*page.get("title", ()), *page.get("aliases", ()))]
    for rule in game.house_rules:
        titles = [Words(language, game).name(f"rule.{rule.id}") for language in LANGUAGES]
        names += [(name, rule.id) for name in (rule.french, *titles)]
    for toxin in (
        *(entry.value for entry in game.catalogue(table).values()),
        *_forgotten(game, table, characters),
    ):
        names += [(name, toxin.id) for name in (*toxin.aliases, toxin.label.en, toxin.label.fr)]
    spellings = {slug(name): id for name, id in names if id in by_id} | {id: id for id in by_id}
    if slug(word) not in spellings:
        # Section ids are English, so a suggestion is the spelling that came close, not the id.
        raise unknown(word, "topic", {spelling: spelling for spelling in spellings})
    return by_id[spellings[slug(word)]]


def describe_definition(game: Ruleset, definition: Definition, words: Words) -> list[str]:
    """Under every house rule at once, for its author."""
    return list(_Writer(game, words, {}).retell(definition).lines())


def describe_levels(game: Ruleset, field: Field, words: Words) -> list[str]:
    writer = _Writer(game, words, {})
    return [writer.level(field, level) for level in field.levels] or [writer.say("level.none")]


def describe_supply(game: Ruleset, table: Table, lack: str, words: Words) -> list[str]:
    writer, hazard = _Writer(game, words, game.rules(table)), game.catalogue(table).get(lack)
    if hazard is None:
        return [writer.say("supply"), writer.say("supply.harmless")]
    lacking = writer.say("supply.lack", cause=hazard.value.label)
    return [writer.say("supply"), lacking, *writer.retell(hazard.value).lines()]


def _pages(game: Ruleset) -> dict[str, Any]:
    """The game's own first. What it says of a shared topic follows the shared lines."""
    own, shared = game.texts("reference").get("topics", {}), load("reference")["topics"]
    pages = {id: page for id, page in own.items() if id not in shared}
    for id, page in shared.items():
        pages[id] = page | {key: page.get(key, []) + lines for key, lines in own.get(id, {}).items()}
    return pages


class _Writer:
    def __init__(self, game: Ruleset, words: Words, rules: Mapping[str, str]) -> None:
        self.words, self.pages, self.reference = words, _pages(game), game.reference
        self.game, self.rules, self.defaults = game, rules, game.default_rules
        self.phrases = load("reference")["phrases"] | game.texts("reference").get("phrases", {})

    def say(self, key: str, /, **params: Any) -> str:
        pair = self.phrases.get(key)
        return self.fill(pair, **params) if pair else self.words.say(key, **params)

    def fill(self, pair: Sequence[str], /, **params: Any) -> str:
        return self.words.fill(self.words.choose(pair), self.reference.figures | params)

    def retell(self, definition: Definition) -> Retelling:
        return Retelling(self.game, self.words, self.say, self.rules, definition)

    def level(self, field: Field, level: Level) -> str:
        bounds = "level" + "-from" * (level.low is not None) + "-to" * (level.high is not None)
        holds = " ".join(self.retell(level.entry.value).lines()) or self.say("level.empty")
        return self.say(bounds, name=field.id, low=level.low, high=level.high, holds=holds)

    def rulings(self, id: str) -> list[str]:
        pairs = [*self.pages.get(id, {}).get("ruling", ()), *self.in_force(id, by_default=True)]
        return [self.say("ruling", text=self.fill(pair)) for pair in pairs]

    def changes(self, id: str) -> list[str]:
        return [self.say("changed", text=self.fill(pair)) for pair in self.in_force(id, by_default=False)]

    def in_force(self, id: str, *, by_default: bool) -> Iterator[Sequence[str]]:
        for setting, pair in self.pages.get(id, {}).get("under", {}).items():
            rule, _, value = setting.partition("=")
            if self.rules[rule] == value and by_default == (self.defaults[rule] == value):
                yield pair

    def page(self, id: str, kind: str, entry: Definition | None = None) -> Topic:
        page, rulings, changes = self.pages.get(id, {}), self.rulings(id), self.changes(id)
        rows = [
            self.say(row.phrase, source=row.source, **row.params) for row in self.reference.rows.get(id, ())
        ]
        # A hazard that the game puts in its own words needs no more.
        if entry and not (kind == "hazard" and "book" in page):
            rows += self.retell(entry).lines()
        rows = [row if row.endswith(".") else f"{row}." for row in rows]
        prose = [self.fill(pair) for pair in page.get("book", ())]
        book = prose + rows if kind == "section" else rows + prose
        title = self.words.choose(page["title"]) if kind == "section" else self.words.name(id)
        source = "changed" if changes else "ruling" if not book else "book-and-rulings" if rulings else "book"
        lines = book + rulings + changes
        return Topic(id, kind, title, lines, self.say(f"source.{source}"), kind == "hazard")

    def addition(self, id: str) -> Topic:
        page = self.pages[id]
        lines = [self.fill(pair) for pair in page["addition"]]
        return Topic(id, "addition", self.words.choose(page["title"]), lines, self.say("source.addition"))

    def house_rule(self, rule: HouseRule) -> Topic:
        name, french, chosen = self.words.name, self.words.language == "fr", self.rules[rule.id]
        lines = [
            self.fill(self.pages[rule.id]["about"]),
            self.say("setting", value=f"rule.{rule.id}.{chosen}", default=f"rule.{rule.id}.{rule.default}"),
            self.say(
                "setting.change",
                rule=rule.french if french else rule.id,
                values=" | ".join(rule.values.values() if french else rule.values),
            ),
        ]
        return Topic(rule.id, "house-rule", name(f"rule.{rule.id}"), lines, self.say("source.house"))

    def toxin(self, definition: Definition, is_homebrew: bool) -> Topic:
        rulings = [] if is_homebrew else self.rulings(definition.id)
        course = self.retell(definition)
        lines = list(course.lines())
        changes = [
            self.say("departure", rule=f"rule.{rule}", value=f"rule.{rule}.{self.rules[rule]}")
            for rule in sorted(course.rules_read)
            if self.rules[rule] != self.defaults[rule]
        ]
        from_book = "changed" if changes else "book-and-rulings" if rulings else "book"
        built_in = from_book if definition.book else "invented"
        return Topic(
            definition.id,
            definition.kind,
            self.words.name(definition.label),
            [*lines, *rulings, *(self.say("changed", text=text) for text in changes)],
            self.say(f"source.{'homebrew' if is_homebrew else built_in}"),
            danger=definition.kind in PERILS,
        )

    def forgotten(self, definition: Definition) -> Topic:
        return replace(self.toxin(definition, True), source=self.say("source.forgotten"), danger=False)
