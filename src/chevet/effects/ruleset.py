"""A game whose characters can bear conditions, hazards, diseases and poisons."""

import tomllib
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeVar, cast

import msgspec
from msgspec import Struct

from chevet.core.model.body import Origin, is_down
from chevet.core.model.commands import Command
from chevet.core.model.state import END, Character, Condition, Hazard, Ongoing, Pinned, Table, Timer
from chevet.core.notation.clock import Span
from chevet.core.notation.text import Label, slug, unknown
from chevet.core.play.actor import Actor
from chevet.core.play.game import Game, Modifier, Offer
from chevet.core.play.run import Run
from chevet.effects import actions
from chevet.effects.checking import ZONES, Vocabulary
from chevet.effects.commands import Action, Apply
from chevet.effects.course import LIMIT, REMEDY_SAVE, ToxinRules, applies
from chevet.effects.definition import Affliction, Definition, Entry, Save, as_text

S = TypeVar("S")


class WhatIf(Struct, frozen=True):
    """A change of circumstances worth comparing. `phrase` is a key of the wording."""

    phrase: str
    commands: tuple[Command, ...]
    params: dict[str, Any] = {}


class Reference(Struct, frozen=True):
    """The constants that the game's reference.toml quotes, and the rows of its tables, by topic."""

    figures: dict[str, Any]
    rows: dict[str, list[Modifier]]


class Ruleset(Game[S]):
    host: ClassVar[ToxinRules]
    vocabulary: ClassVar[Vocabulary]
    hazards: ClassVar[Mapping[str, str]]  # each with the duration that its danger table covers
    # The field that resists toxins, with the scores and the PV that a danger table shows.
    danger_axes: ClassVar[tuple[str, tuple[int, ...], tuple[int, ...]]]

    @abstractmethod
    def start_hazard(
        self, run: Run, actor: Actor[S], hazard: Hazard, command: Apply, is_new: bool
    ) -> None: ...

    def end_hazard(self, actor: Actor[S], hazard: Hazard) -> None:
        actor.drop(hazard)
        actor.say("hazard-ended", f"book:{hazard.id}", cause=hazard.id)

    def give_condition(self, actor: Actor[S], id: str, span: Span | None, origin: Origin) -> None:
        give_condition(actor, id, span, origin, f"book:{id}")

    def condition_span(self, id: str) -> Span | None:
        """How long a condition lasts when the GM does not say; None is for ever."""
        return None

    def remove_condition(self, actor: Actor[S], id: str) -> None:
        for condition in actor.every(Condition, id):
            actor.drop(condition)

    def poison_swallowed(self, actor: Actor[S]) -> None:
        """He has just taken a poison with no save."""

    def what_ifs(self, character: Character[S, Any], party: Iterable[Character[S, Any]]) -> list[WhatIf]:
        return []

    def reference(self) -> Reference:
        return Reference({}, {})

    def load_catalogue(self) -> Iterable[Definition]:
        tables = tomllib.loads((self.folder / "toxins.toml").read_text(encoding="utf-8"))
        return [msgspec.convert({"id": id, **table}, Definition) for id, table in tables.items()]

    @cached_property
    def built_in(self) -> dict[str, Entry]:
        return {definition.id: Pinned(definition) for definition in self.load_catalogue()}

    def catalogue(self, table: Table) -> dict[str, Entry]:
        """Homebrew hides a built-in entry of the same id."""
        return self.built_in | {entry.value.id: entry for entry in table.homebrew}

    def identify(
        self, word: str, entries: Iterable[Entry], others: Iterable[str] = (), what: str = "toxin"
    ) -> str:
        """The id that `word` names, among definitions and the game's `others`."""
        definitions, ids = [entry.value for entry in entries], list(others)
        if word in ids or any(definition.id == word for definition in definitions):
            return word
        spellings = {slug(name): d.id for d in definitions for name in (*d.aliases, d.label.en, d.label.fr)}
        spellings |= {slug(spelling): id for id in ids for spelling in self.spellings(id)}
        spellings |= {definition.id: definition.id for definition in definitions}
        if slug(word) not in spellings:
            raise unknown(word, what, spellings)
        return spellings[slug(word)]

    def find_entry(self, word: str, table: Table) -> Entry:
        catalogue = self.catalogue(table)
        return catalogue[self.identify(word, catalogue.values())]

    def choices(self, source: str, table: Table) -> list[str]:
        match source:
            case "toxin":
                return list(self.catalogue(table))
            case "poison":
                return [id for id, entry in self.catalogue(table).items() if entry.value.kind == "poison"]
            case "homebrew":
                return [entry.value.id for entry in table.homebrew]
            case "peril":
                return [*self.hazards, *self.catalogue(table)]
            case "effect":
                return [*self.vocabulary.conditions, *self.hazards, *self.catalogue(table)]
            case "zone":
                return list(ZONES)
        return super().choices(source, table)

    def offers(self, character: Character[S, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
        offers: list[Offer] = []
        if is_down(character.body):  # he chooses nothing, though the GM may still command it
            return offers
        for affliction in (effect for effect in character.effects if isinstance(effect, Affliction)):
            for tag, trigger in actions.actions_of(affliction, rules):
                if actions.obstacle(self.host, character, 0, affliction, tag):
                    continue
                first, chance = trigger.steps[0], None
                if isinstance(first, Save):
                    difficulty = (
                        affliction.entry.value.virulence if first.difficulty is None else first.difficulty
                    )
                    chance = self.host.save_chance(character, rules, difficulty, affliction.bonus)
                params = {"action": as_text(trigger.label or ""), "cost": trigger.cost}
                command = Action((character.name,), affliction.id)
                offers.append(
                    Offer(
                        "offer.paid" if trigger.cost else "offer.free",
                        command,
                        params,
                        chance,
                        affliction.secret,
                    )
                )
        return offers

    def foresee(
        self, character: Character[S, Any], effect: Any, timer: Timer, rules: Mapping[str, str]
    ) -> str:
        tag = timer[3]
        if isinstance(effect, Condition | Hazard):
            return "end" if tag == END else "tick"
        if not isinstance(effect, Affliction):
            return ""
        if tag == END:
            definition = effect.entry.value
            is_last = effect.phase >= 0 and definition.phase_after(effect.phase) >= len(definition.phases)
            return "onset" if effect.current.latent else "end" if is_last else "phase"
        if tag in (LIMIT, REMEDY_SAVE):
            return "end" if tag == LIMIT else "remedy-save"
        trigger = effect.current.triggers[tag]
        if not applies(trigger, rules):
            return ""
        return (
            "offer" if trigger.when == "action" else "save" if isinstance(trigger.steps[0], Save) else "tick"
        )


def ruleset(run: Run) -> Ruleset[Any]:
    return cast(Ruleset[Any], run.game)


def give_condition(
    actor: Actor[Any], id: str, span: Span | None, origin: Origin, rule: str, cause: Label = ""
) -> None:
    if span is None:
        # One that has no end is enough, however often it is given.
        timed = {timer[2] for timer in actor.timers + actor.turn_timers}
        if any(condition.slot not in timed for condition in actor.every(Condition, id)):
            return
    seconds = actor.expire_after(actor.add(Condition(id=id, origin=origin)), span, id)
    if span is None:
        actor.say("condition-gained", rule, condition=id, cause=cause)
    else:
        actor.say("condition-timed", rule, condition=id, seconds=seconds, turns=span.in_turns, cause=cause)


def end_effect(actor: Actor[Any], effect: Ongoing, tags: list[int]) -> None:
    actor.drop(effect)
