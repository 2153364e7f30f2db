"""A game whose characters can bear conditions, hazards, diseases and poisons."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, TypeVar, cast

import msgspec
from msgspec import Struct

from chevet.core.model.body import Origin
from chevet.core.model.commands import Command
from chevet.core.model.state import (
    END,
    Bearer,
    Character,
    Condition,
    Hazard,
    Ongoing,
    Pinned,
    Table,
    Timer,
    World,
)
from chevet.core.notation.clock import parse_lasting
from chevet.core.notation.text import Label, slug, unknown
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.actor import Actor
from chevet.core.seam.game import Game
from chevet.core.seam.portraits import Modifier, Offer
from chevet.effects.model import happened
from chevet.effects.model.checking import WHOLE_KINDS, ZONES, Vocabulary
from chevet.effects.model.commands import Action, Apply
from chevet.effects.model.definition import Affliction, Definition, Entry, Save, as_text
from chevet.effects.model.likeness import BodyClasses
from chevet.effects.model.traits import LISTS, GivenEffect
from chevet.effects.play import actions, course, recurring
from chevet.effects.play.course import LIMIT, REMEDY_SAVE, applies
from chevet.effects.play.describing import describe, describe_recurring
from chevet.effects.play.host import EffectRules

S = TypeVar("S")

# What a stock counts, and the hazard that comes of lacking it in a game that has one.
NEEDS = {"food": "faim", "water": "soif"}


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
    host: ClassVar[EffectRules]
    vocabulary: ClassVar[Vocabulary]
    hazards: ClassVar[Mapping[str, str]]  # each with the duration that its danger table covers
    # The counts of the body that the prognosis follows beside PV. Full health has them all at 0.
    burdens: ClassVar[tuple[str, ...]] = ()
    # The field that resists toxins, with the scores and the PV that a danger table shows.
    danger_axes: ClassVar[tuple[str, tuple[int, ...], tuple[int, ...]]]

    def check_options(self, run: Run, id: str, command: Apply) -> None:
        """Refuse the game's own options of `apply` where they mean nothing."""

    def plain_apply(self, name: str, id: str, *, secret: bool = False) -> Apply:
        """The game's own `apply`, with none of its options."""
        return cast(type[Apply], self.command_types["apply"])((name,), id, secret=secret)

    def toxin_options(self, run: Run, command: Apply) -> dict[str, Any]:
        """The fields of `Affliction` that the game's own options of `apply` set."""
        return {}

    def start_hazard(
        self, run: Run, actor: LiveActor[S], hazard: Hazard, command: Apply, is_new: bool
    ) -> None:
        """Set a hazard's timers, if it is new, and its options."""

    def end_hazard(self, actor: Actor[S], hazard: Hazard) -> None:
        actor.drop(hazard)
        actor.say(happened.HazardEnded(hazard.id), f"book:{hazard.id}")

    def give_condition(self, actor: Actor[S], id: str, duration: str | None, origin: Origin) -> None:
        """Without a duration, it lasts as long as the game's table says."""
        table = self.host.conditions
        table.give(
            actor,
            id,
            table.usual_span(id) if duration is None else parse_lasting(duration),
            origin,
            f"book:{id}",
        )

    def conditions(self, bearer: Bearer[S]) -> set[str]:
        return set(self.host.conditions.standing(bearer).conditions)

    def out_by(self, bearer: Bearer[S]) -> str:
        """A condition that puts him out of action, if any does."""
        return self.host.conditions.standing(bearer).out_by

    def abilities(self, sheet: S) -> dict[str, int]:
        """The fields whose fall is a lasting loss."""
        return {}

    def body_classes(
        self, bearers: Collection[Bearer[S]], rules: Mapping[str, str], to_come: Sequence[Command]
    ) -> BodyClasses:
        """For someone who bears any of these, with these commands yet to be played."""
        return BodyClasses(keeps_sources=bool(to_come))

    def news(self, gained: set[str], lost: set[str]) -> str:
        rules = self.host.conditions.rules
        if any(rules[id].news == "gained" for id in gained):
            return "drops"
        return "wakes" if any(rules[id].news == "lost" for id in lost) else ""

    def modifiers(self, character: Character[S, Any], rules: Mapping[str, str]) -> list[Modifier]:
        found = [m for source in self.host.conditions.standing(character).sources for m in describe(source)]
        for effect in character.effects:
            if isinstance(effect, GivenEffect) and effect.is_public:
                found += describe_recurring(effect.recurring, effect.label)
        return found

    def notes(self, character: Character[S, Any]) -> list[Modifier]:
        sheet: Any = character.sheet
        found = [
            Modifier("modifier.list", "", {"field": f"field.{name}", "ids": list(ids)})
            for name in LISTS
            if (ids := getattr(sheet, name))
        ]
        found += (
            [Modifier("modifier.list", "", {"field": "field.venom", "ids": [sheet.venom]})]
            if sheet.venom
            else []
        )
        for effect in character.effects:
            if isinstance(effect, GivenEffect) and not effect.is_public:
                found += describe_recurring(effect.recurring, effect.label, secret=True)
        return found

    def remove_condition(self, run: Run, actor: LiveActor[S], id: str) -> None:
        for condition in actor.every(Condition, id):
            actor.drop(condition)

    def poison_swallowed(self, actor: Actor[S]) -> None:
        """He has just taken a poison with no save."""

    def what_ifs(self, character: Character[S, Any], world: World) -> list[WhatIf]:
        return []

    def take_held(self, actor: Actor[S]) -> None:
        """Take what he carries that would help him now, as a prognosis with `act` assumes."""

    def unused_remedy(self, character: Character[S, Any]) -> Label | None:
        """What ails him, if he carries a remedy for it."""
        return None

    def reference(self) -> Reference:
        return Reference({}, {})

    def load_catalogue(self) -> Iterable[Definition]:
        tables = tomllib.loads((self.folder / "toxins.toml").read_text(encoding="utf-8"))
        return [msgspec.convert({"id": id, **table}, Definition) for id, table in tables.items()]

    @cached_property
    def built_in(self) -> dict[str, Entry]:
        return {definition.id: Pinned(definition) for definition in self.load_catalogue()}

    def catalogue(self, table: Table) -> Mapping[str, Entry]:
        """Homebrew hides a built-in entry of the same id."""
        homebrew = table.homebrew
        return self.built_in | {entry.value.id: entry for entry in homebrew} if homebrew else self.built_in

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
            case "poison" | "disease":
                return [id for id, entry in self.catalogue(table).items() if entry.value.kind == source]
            case "condition":
                return list(self.vocabulary.conditions)
            case "spared":
                return list(dict.fromkeys([*self.choices("effect", table), *NEEDS.values(), *WHOLE_KINDS]))
            case "kept":
                return [*self.choices("homebrew", table), *table.models, *table.prepared]
            case "homebrew":
                return [entry.value.id for entry in table.homebrew]
            case "hazard":
                return list(self.hazards)
            case "peril":
                return [*self.hazards, *self.catalogue(table)]
            case "effect":
                return [*self.vocabulary.conditions, *self.hazards, *self.catalogue(table)]
            case "zone":
                return list(ZONES)
        return super().choices(source, table)

    def choose(self, source: str, word: str, table: Table) -> str:
        if source in ("toxin", "peril", "effect") and word in self.built_in:
            return word
        ids = self.choices(source, table)
        if source not in ("toxin", "poison", "disease", "peril", "effect", "spared"):
            return self.pick(word, ids, source)
        catalogue = self.catalogue(table)
        entries = [catalogue[id] for id in ids if id in catalogue]
        return self.identify(word, entries, [id for id in ids if id not in catalogue], source)

    def offers(self, character: Character[S, Any], rules: Mapping[str, str], his_turn: bool) -> list[Offer]:
        offers: list[Offer] = []
        if character.down or self.host.conditions.standing(character).helpless:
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
        if isinstance(effect, GivenEffect):
            return (
                "end"
                if tag == END
                else ""
                if self.idle_period(character, character.body, timer, rules)
                else "tick"
            )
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


def end_effect(actor: Actor[Any], effect: Ongoing, tags: list[int]) -> None:
    actor.drop(effect)


def common_timers(host: EffectRules) -> dict[type[Ongoing], Callable[..., None]]:
    """The start of a game's `timer_handlers`."""
    return {
        Affliction: partial(course.fire, host),
        GivenEffect: partial(recurring.fire, host),
        Condition: end_effect,
    }


def common_idle_rules(host: EffectRules) -> dict[type[Ongoing], Callable[..., int]]:
    return {GivenEffect: partial(recurring.idle_effect, host)}
