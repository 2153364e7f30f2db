"""The rules reference, built from the data and the constants that run the rules.

Its texts are in each game's reference.toml and in wording/reference.toml, which no other code loads.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chevet.core.model.state import Character, Table
from chevet.core.model.syntax import HouseRule
from chevet.core.notation import clock
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.text import slug, unknown
from chevet.effects.model import definition as data
from chevet.effects.model.course import applies, courses
from chevet.effects.model.definition import PERILS, TOXINS, Definition, Phase, Step, Trigger, as_text
from chevet.effects.model.formula import is_plain
from chevet.effects.play.describing import describe_condition, describe_phase
from chevet.effects.ruleset import Ruleset
from chevet.wording.words import LANGUAGES, Words, load


class Topic(Struct, frozen=True):
    """`kind` is disease, poison, condition, hazard, damage, section, addition or house-rule.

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
    names = [(name, id) for id in by_id for name in game.spellings(id)]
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
    return list(_Course(_Writer(game, words, {}), definition).lines())


def _pages(game: Ruleset) -> dict[str, Any]:
    """The game's own first. What it says of a shared topic follows the shared lines."""
    own, shared = game.texts("reference").get("topics", {}), load("reference")["topics"]
    pages = {id: page for id, page in own.items() if id not in shared}
    for id, page in shared.items():
        pages[id] = page | {key: page.get(key, []) + lines for key, lines in own.get(id, {}).items()}
    return pages


class _Writer:
    def __init__(self, game: Ruleset, words: Words, rules: Mapping[str, str]) -> None:
        self.words, self.pages, self.reference = words, _pages(game), game.reference()
        self.game, self.rules, self.defaults = game, rules, game.default_rules
        self.phrases = load("reference")["phrases"] | game.texts("reference").get("phrases", {})

    def say(self, key: str, /, **params: Any) -> str:
        pair = self.phrases.get(key)
        return self.fill(pair, **params) if pair else self.words.say(key, **params)

    def fill(self, pair: Sequence[str], /, **params: Any) -> str:
        return self.words.fill(self.words.choose(pair), self.reference.figures | params)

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
            rows += _Course(self, entry).lines()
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
        course = _Course(self, definition)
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


class _Course:
    """A definition in words: as it runs under the writer's house rules, if he has any."""

    def __init__(self, writer: _Writer, definition: Definition) -> None:
        self.say, self.words, self.definition = writer.say, writer.words, definition
        self.game, self.rules = writer.game, writer.rules
        self.rules_read: set[str] = set()

    def lines(self) -> Iterator[str]:
        definition = self.definition
        if definition.first_save and definition.kind in TOXINS:
            yield self.say("first-save", save=self.say("save", difficulty=definition.virulence))
        for key in ("symptoms", "contagion"):
            if text := getattr(definition, key):
                yield self.say(key, text=as_text(text))
        for index, phase in enumerate(definition.phases):
            yield from self.phase(index, phase)
        yield from (self.say(key, **params) + "." for key, params in describe_condition(definition))
        if definition.duration:
            yield self.say("usual-duration", length=self.span(definition.duration))
        if definition.handicap:
            yield self.say("handicap")
        if definition.aftermath:
            yield self.say("aftermath", steps=self.steps(definition.aftermath))
        if not definition.remedy:
            yield self.say("no-remedy")
        if definition.note:
            yield self.say("note", text=as_text(definition.note))

    def phase(self, index: int, phase: Phase) -> Iterator[str]:
        phases, say = self.definition.phases, self.say
        length = self.span(phase.duration) if phase.duration else say("open-ended")
        is_instant = phase.duration is not None and clock.parse_span(phase.duration).amount.highest <= 0
        self.rules_read |= {trigger.rule.partition("=")[0] for trigger in phase.triggers if trigger.rule}
        triggers = [trigger for trigger in phase.triggers if not self.rules or applies(trigger, self.rules)]
        opening = [trigger for trigger in triggers if trigger.when == "start" and phase.latent]
        yield from (self.trigger(trigger, phase) for trigger in opening)
        if phase.latent and not is_instant:
            yield say(f"latent.{self.definition.kind}", length=length)
        elif sum(not other.latent for other in phases) > 1 and not phase.latent:
            yield say("phase", number=self.number(index), length=length)
        elif not phase.latent and (self.definition.kind in TOXINS or phase.duration):
            yield say("lasts", length=length)
        if phase.symptoms:
            yield say("symptoms", text=as_text(phase.symptoms))
        if phase.conditions:
            yield say("conditions", conditions=phase.conditions)
        yield from (say(key, **params) + "." for key, params in describe_phase(phase))
        yield from (self.trigger(trigger, phase) for trigger in triggers if trigger not in opening)
        after = self.definition.phase_after(index)
        if phase.duration and after != index + 1:
            yield say("then", steps=self.move_to(after))

    def number(self, index: int) -> int:
        """Latent phases are told as a wait, and have no number."""
        return sum(not phase.latent for phase in self.definition.phases[: index + 1])

    def move_to(self, index: int) -> str:
        phases = self.definition.phases
        if index >= len(phases):
            return self.say("step.end")
        return self.say("step.go-latent" if phases[index].latent else "step.go", number=self.number(index))

    def trigger(self, trigger: Trigger, phase: Phase) -> str:
        say, terms = self.say, []
        if trigger.every:
            period = clock.parse_span(trigger.every)
            usual = _UNITS.get(0 if period.amount.rolls else period.amount.constant * period.unit)
            when = say(f"every.{usual}") if usual else say("every", length=self.span(trigger.every))
        elif trigger.at:
            when = say("at", hour=self.words.hour(clock.parse_hour(trigger.at) - clock.START))
        elif trigger.when == "action":
            when = say("when.action", action=as_text(trigger.label or ""))
        else:
            when = say(f"when.{trigger.when}" + ("-latent" if phase.latent else ""))
        if trigger.cost:
            terms.append(say("cost", cost=trigger.cost))
        if trigger.delay:
            terms.append(say("delay", length=self.span(trigger.delay)))
        if trigger.unless_zone:
            terms.append(say("unless-zone", zones=trigger.unless_zone))
        if trigger.rule and not self.rules:
            rule, _, value = trigger.rule.partition("=")
            terms.append(say("under-rule", rule=f"rule.{rule}", value=f"rule.{rule}.{value}"))
        when += f" ({', '.join(terms)})" if terms else ""
        return say("trigger", when=when, steps=self.steps(trigger.steps))

    def steps(self, steps: tuple[Step, ...]) -> str:
        return ", ".join(map(self.step, steps))

    def step(self, step: Step) -> str:
        say = self.say
        match step:
            case data.Save():
                difficulty = self.definition.virulence if step.difficulty is None else step.difficulty
                branches = (("success", step.success), ("failure", step.failure))
                told = [say(f"step.{name}", steps=self.steps(steps)) for name, steps in branches if steps]
                return self.save(step.stat, difficulty) + "".join(told)
            case data.Damage():
                return say("step.damage", amount=_amount(step.amount), type=step.type or "")
            case data.Heal():
                return say("step.heal", amount=_amount(step.amount))
            case data.Apply(duration=str(duration)) if not clock.is_forever(duration):
                return say("step.apply-for", cause=step.id, length=self.span(duration))
            case data.Apply() | data.Remove():
                return say("step.apply" if isinstance(step, data.Apply) else "step.remove", cause=step.id)
            case data.Roll():
                return say("step.roll", dice=_amount(step.dice)) + "".join(map(self.row, step.rows))
            case data.Die():
                return say("step.die")
            case data.Adjust():
                return say("step.adjust", change=self.change(step.amount), stat=self.stat(step.stat))
            case data.Count(needed=int()):
                return say("step.count", needed=step.needed, steps=self.steps(step.then))
            case data.Count(needed=str(rule)) if self.rules:
                self.rules_read.add(rule)
                return say("step.count", needed=self.rules[rule], steps=self.steps(step.then))
            case data.Count():
                return say("step.count-rule", rule=f"rule.{step.needed}", steps=self.steps(step.then))
            case data.Go():
                return self.move_to(self.definition.phase_index(step.to))
            case data.Show():
                return self.words.name(as_text(step.symptoms))
        return say("step.end" if isinstance(step, data.End) else "step.reset")

    def save(self, stat: str | None, difficulty: int | str) -> str:
        if stat is None and isinstance(difficulty, int):
            return self.say("save", difficulty=difficulty)
        label = self.stat(stat or self.game.resists_with)
        return self.say("save-of", stat=label, difficulty=_amount(difficulty))

    def row(self, row: data.Row) -> str:
        totals = str(row.low) if row.last == row.low else f"{row.low}–{row.last}"
        return self.say("step.row", totals=totals, steps=self.steps(row.steps))

    def stat(self, stat: str) -> str:
        return self.say("stat.pv-max") if stat == "pv-max" else self.words.name(f"field.{stat}")

    def change(self, written: int | str) -> str:
        if not is_plain(written):
            return _amount(written) if str(written)[0] in "+-" else f"+({_amount(written)})"
        amount = parse_amount(written)
        if not amount.rolls:
            return self.words.signed(amount.constant)
        return amount.text.replace("-", "−") if amount.text[0] in "+-" else f"+{amount.text}"

    def span(self, written: str) -> str:
        span = clock.parse_span(written)
        if span.amount.rolls:
            return self.say(f"dice-of.{_UNITS[span.unit]}", dice=span.amount.text)
        return self.words.duration(span.amount.constant * span.unit, turns=span.in_turns)


def _amount(written: int | str) -> str:
    text = parse_amount(written).text if is_plain(written) else str(written).replace(" x ", " × ")
    return text.replace("-", "−")


_UNITS: Mapping[int, str] = {
    clock.UNITS[name]: name for name in ("second", "turn", "minute", "hour", "day", "week", "month", "year")
}
