"""What names what. References are plain names, so renaming and forgetting both come through here.

A name stands in one of three places:
- a parameter of a kept command, which says what it names by its kind and its `choices`;
- a field of a sheet or of a model, which says so by its `source`;
- any other stored struct, which lists such fields of its own in a class attribute, `refers`.
  There, `formula` stands for a text that may name fields.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from chevet.core.model.commands import Add, Command, Model
from chevet.core.model.pinned import Pinned
from chevet.core.model.plans import MEAL, Stored
from chevet.core.model.sheet import Sheet
from chevet.core.model.state import Character, Lingering
from chevet.core.model.syntax import Param
from chevet.core.model.who import GONE, split_names
from chevet.core.notation.text import fold, slug
from chevet.core.play import agenda, kept
from chevet.core.play.run import Run
from chevet.core.seam.game import Game
from chevet.core.seam.rules import FIELD_SOURCES, Rules
from chevet.core.verbs import fields, sheets

Kind = Literal["character", "team", "model", "scene", "homebrew", "supply", "field"]
# What the values of each source of choices may name.
_NAMED_BY: dict[str, tuple[Kind, ...]] = {
    "team": ("team",),
    "stock": ("team",),
    "model": ("model",),
    "original": ("model",),
    "scene": ("scene",),
    "need": ("supply",),
    "lack": ("homebrew",),
    **dict.fromkeys(("stat", *FIELD_SOURCES), ("field",)),
    **dict.fromkeys(
        ("toxin", "poison", "disease", "hazard", "peril", "effect", "spared", "condition", "handicap"),
        ("homebrew",),
    ),
}
_MOST_USERS_TOLD = 6
_COPY = re.compile(r"(?P<model>.+)-(?P<number>[0-9]+|\*)")


class Renaming:
    """New names for things of one kind, by each word that named them. Who has left starts with `GONE`."""

    def __init__(
        self,
        kind: Kind,
        names: Mapping[str, str],
        retitle: Callable[[Any], Any] = lambda value: value,
        rules: Rules | None = None,
    ) -> None:
        """`retitle` finishes each pinned definition, whose own name no reference covers.

        Fields need the `rules`, by which a formula is read.
        """
        self.kind, self._retitle, self._rules, self._old = kind, retitle, rules, list(names)
        self._key = slug if kind in ("homebrew", "supply", "field") else fold
        self._names = {self._key(old): new for old, new in names.items()}
        self._pinned: dict[Pinned[Any], Pinned[Any]] = {}

    def of(self, word: str) -> str:
        return self._names.get(self._key(word), word)

    def in_words(self, value: Any) -> Any:
        """One name, several with commas between, or a tuple of them."""
        if isinstance(value, tuple):
            return tuple(map(self.of, value))
        return ",".join(map(self.of, value.split(","))) if isinstance(value, str) else value

    def in_fields(self, rules: Rules, values: Mapping[str, Any]) -> dict[str, Any]:
        """Fields as `add` takes them, or as a sheet gives them."""
        if self.kind == "field":
            return self.in_keys(values)
        naming = {
            slug(word) for word, field in rules.spellings if self.kind in _NAMED_BY.get(field.source, ())
        }
        return {key: self.in_words(value) if slug(key) in naming else value for key, value in values.items()}

    def in_keys(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Each key may end with the sign of a relative change."""
        words = {key: fields.split_key(key)[0] for key in values}
        return {key.replace(words[key], self.of(words[key]), 1): value for key, value in values.items()}

    @cached_property
    def _field_words(self) -> re.Pattern[str]:
        """Finds the fields in a folded formula. A name may hold spaces, so the longest wins."""
        assert self._rules is not None
        words = {*map(fold, self._old), *(fold(word) for word, _ in self._rules.spellings)}
        known = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        return re.compile(rf"(?:(?<![^\W\d])|(?<=[\d)]x))(?:{known})(?!\w)")

    def in_formula(self, formula: Any) -> Any:
        if self.kind != "field" or self._rules is None or not isinstance(formula, str):
            return formula
        renamed = self._field_words.sub(lambda word: self.of(word[0]), fold(formula))
        return formula if renamed == fold(formula) else renamed

    def in_change(self, change: str) -> str:
        match = fields.CHANGE.fullmatch(fold(change))
        if not match or (new := self.of(match["to"])) == match["to"]:
            return change
        return new + match.string[match.end("to") :]

    def in_struct(self, value: Any) -> Any:
        """However deep in it."""
        if isinstance(value, Pinned):
            if value not in self._pinned:
                self._pinned[value] = Pinned(self._retitle(self.in_struct(value.value)))
            return self._pinned[value]
        if type(value) is tuple:
            return tuple(map(self.in_struct, value))
        if not isinstance(value, Struct):
            return value
        refers = getattr(value, "refers", {})
        readers: dict[str, Callable[[Any], Any]] = {self.kind: self.in_words, "formula": self.in_formula}
        changes = {
            field: readers.get(refers.get(field, ""), self.in_struct)(inner)
            for field, inner in zip(value.__struct_fields__, astuple(value), strict=True)
        }
        return replace(value, **changes)

    def in_commands(
        self, game: Game, rules: Rules, commands: Sequence[Command], in_play: Collection[str] = ()
    ) -> tuple[Command, ...]:
        """`in_play` are the names of the characters: copies that are already there keep theirs."""
        added = {fold(name) for c in kept.walk(commands) if isinstance(c, Add) for name in split_names(c.who)}
        # Commands that make something mean the one that they will make, not the one that they made last time.
        modelled = {fold(c.name) for c in kept.walk(commands) if isinstance(c, Model)}
        own = {"character": added, "model": modelled}.get(self.kind, set())

        def new_name(word: str) -> str:
            is_own = fold(word) in own or (self.kind == "character" and _model_of(word) in own)
            return word if is_own else self.of(word)

        def in_who(word: str) -> list[str] | None:
            new = word
            if self.kind in ("character", "team"):
                new = new_name(word)
            elif self.kind == "model" and (copy := _COPY.fullmatch(word)):
                model = _model_of(word)
                if model in added or model not in map(_model_of, in_play):
                    new = f"{new_name(copy['model'])}-{copy['number']}"
            if self.kind == "model" and new == word:
                new = new_name(word)  # it may be given an effect or a note
            return None if new == word else [new]

        def change(command: Command, param: Param, value: Any) -> Any:
            if param.kind == "who":
                return kept.respell(value, in_who)
            if param.kind == "pairs" and (param.choices, self.kind) == ("need", "supply"):
                return self.in_keys(value)
            if param.kind == "pairs":
                return self.in_fields(rules, value) if param.choices == "field" else value
            if param.kind == "changes":
                return tuple(map(self.in_change, value)) if self.kind == "field" else value
            is_named = self.kind in _NAMED_BY.get(param.choices, ())
            if param.choices == "kept":  # a `forget` that waits does not keep the thing from going sooner
                is_named = self.kind not in ("character", "team") and self.of(value) != GONE
            if param.kind in ("names", "words"):
                return tuple(map(new_name, split_names(value))) if is_named else value
            if is_named and isinstance(value, str) and (new := new_name(value)) != value:
                return new
            return (in_who(value) or [value])[0] if param.kind == "name" else value

        return kept.rewrite(game, commands, change)


class Mentions(Renaming):
    """Changes nothing, and gathers the `words` that it meets where a thing of its kind may be named."""

    def __init__(self, kind: Kind, rules: Rules) -> None:
        super().__init__(kind, {}, rules=rules)
        self.words: set[str] = set()

    def of(self, word: str) -> str:
        self.words.add(slug(word))
        return word


def _model_of(word: str) -> str:
    return fold(copy["model"]) if (copy := _COPY.fullmatch(word)) else ""


def _in_stored(run: Run, renaming: Renaming, stored: tuple[Stored, ...]) -> tuple[Stored, ...]:
    return kept.store(renaming.in_commands(run.game, run.rules, kept.load(run.game, stored), run.characters))


def follow_in_agenda(run: Run, renaming: Renaming) -> None:
    entries = (
        replace(entry, commands=_in_stored(run, renaming, entry.commands)) for entry in run.table.agenda
    )
    run.change_table(agenda=tuple(entries))


def follow(run: Run, renaming: Renaming) -> None:
    """Give the things their new names, wherever these stand."""
    follow_in_agenda(run, renaming)
    run.change_table(
        prepared={name: _in_stored(run, renaming, stored) for name, stored in run.table.prepared.items()},
        traits={name: _in_stored(run, renaming, stored) for name, stored in run.table.traits.items()},
    )
    table, of = run.table, renaming.of
    match renaming.kind:
        case "character":
            _follow_characters(run, of)
        case "team":
            stops = (
                replace(stop, about=stop.about | {"team": of(stop.about["team"])})
                if "team" in stop.about
                else stop
                for stop in table.stops
            )
            run.change_table(
                teams=_rekeyed(table.teams, of), stocks=_rekeyed(table.stocks, of), stops=tuple(stops)
            )
        case "supply":
            _follow_supplies(run, of)
        case "scene":
            run.change_table(prepared=_rekeyed(table.prepared, of))
        case "model":
            run.change_table(models=_rekeyed(table.models, of), traits=_rekeyed(table.traits, of))
            _follow_in_sheets(run, renaming)
        case "homebrew" | "field":
            run.change_table(
                fields=renaming.in_struct(table.fields),
                on_cards=renaming.in_words(table.on_cards) if renaming.kind == "field" else table.on_cards,
                on_rows=renaming.in_words(table.on_rows) if renaming.kind == "field" else table.on_rows,
                homebrew=renaming.in_struct(table.homebrew),
                supplies=renaming.in_struct(table.supplies),
                models={name: renaming.in_fields(run.rules, values) for name, values in table.models.items()},
                recent_effects=_in_stored(run, renaming, table.recent_effects),
            )
            _follow_in_sheets(run, renaming)


def _rekeyed(things: Mapping[str, Any], of: Callable[[str], str]) -> dict[str, Any]:
    return {of(name): thing for name, thing in things.items()}


def _follow_supplies(run: Run, of: Callable[[str], str]) -> None:
    table = run.table
    run.change_table(
        supplies=tuple(replace(need, name=of(need.name)) for need in table.supplies),
        stocks={team: _rekeyed(rations, of) for team, rations in table.stocks.items()},
        stops=tuple(
            replace(stop, about=stop.about | {"need": of(stop.about["need"])})
            if "need" in stop.about
            else stop
            for stop in table.stops
        ),
    )
    if meal := agenda.find(table, MEAL):
        unserved = (key.partition(",") for key in meal.memory)
        agenda.remember(run, MEAL, {f"{of(need)},{id}": 1 for need, _, id in unserved})


def _follow_characters(run: Run, of: Callable[[str], str]) -> None:
    def staying(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(new for name in names if not (new := of(name)).startswith(GONE))

    table, run.due = run.table, None
    run.characters = {
        new: character if new == name else replace(character, name=new)
        for name, character in run.characters.items()
        for new in staying([name])
    }
    # A test's consequence may rename or dismiss someone who has yet to test.
    tasks = (replace(task, who=task.who and of(task.who)) for task in run.tasks)
    run.tasks = [task for task in tasks if not (task.who or "").startswith(GONE)]
    fight = table.combat
    run.change_table(
        teams={team: staying(members) for team, members in table.teams.items()},
        stops=tuple(replace(stop, who=new) for stop in table.stops for new in staying([stop.who])),
        combat=fight
        and replace(fight, order=staying(fight.order), played=staying(fight.played), turn=of(fight.turn)),
        lingering=tuple(
            Lingering(of(group.giver), group.round, tuple((of(name), slot) for name, slot in group.effects))
            for group in table.lingering
        ),
    )


def _follow_in_sheets(run: Run, renaming: Renaming) -> None:
    for name, character in run.characters.items():
        if renaming.kind == "model" and (model := renaming.of(character.model)) != character.model:
            run.characters[name] = character = replace(character, model=model)
        if renaming.kind == "field":
            run.actor(name).sheet = Sheet(renaming.in_keys(character.sheet))
        changed = _changed_fields(run.rules, renaming, character)
        if changed or renaming.in_struct(character.effects) != character.effects:
            actor = run.actor(name)
            actor.effects = renaming.in_struct(actor.effects)
            if changed:
                sheets.assign(run, actor, changed)


def _changed_fields(rules: Rules, renaming: Renaming, character: Character) -> dict[str, Any]:
    if renaming.kind == "field":  # their values name nothing
        return {}
    values = fields.field_values(rules, character)
    return {id: value for id, value in renaming.in_fields(rules, values).items() if value != values[id]}


def users(run: Run, kind: Kind, name: str, words: Collection[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """What names this thing by one of these words, each as a phrase. Not what holds its own copy."""
    table, gone = run.table, Renaming(kind, dict.fromkeys(words, GONE), rules=run.rules)
    for scene, stored in table.prepared.items():
        if (kind, name) != ("scene", scene) and _is_named_in(run, gone, stored):
            yield "user.scene", {"name": scene}
    for entry in table.agenda:
        if _is_named_in(run, gone, entry.commands):
            yield "user.entry", {"number": entry.number}
    if kind not in ("homebrew", "field"):
        return
    for field in table.fields:
        if (kind, name) != ("field", field.id) and gone.in_struct(field.levels) != field.levels:
            yield "user.field", {"name": field.id}
    for need in table.supplies:
        if gone.in_struct(need) != need:
            yield "user.supply", {"name": need.name}
    for model, values in table.models.items():
        # A value goes with its field, on a model as on a sheet.
        is_valued = kind == "homebrew" and gone.in_fields(run.rules, values) != values
        if is_valued or _is_named_in(run, gone, table.traits.get(model, ())):
            yield "user.model", {"name": model}
    for other in table.homebrew:
        if (kind, name) != ("homebrew", other.value.id) and gone.in_struct(other) != other:
            yield "user.homebrew", {"name": other.value.label}
    for character in run.characters.values():
        # A toxin or a hazard that runs has its own copy. What it holds or brings is looked up.
        parts = tuple(e for e in character.effects if e.kind in ("condition", "") or e.id != name)
        parts = tuple(e for e in parts if not e.poisons)
        if kind == "field":  # which even a copy reads on his sheet
            parts = tuple(e for e in character.effects if e.kind != "level")
        if _changed_fields(run.rules, gone, character) or gone.in_struct(parts) != parts:
            yield "user.sheet", {"name": character.name}


def drop_recent_effects(run: Run, kind: Kind, words: Collection[str]) -> None:
    """Those that name what is forgotten. They are only suggestions, so they do not keep it from going."""
    gone = Renaming(kind, dict.fromkeys(words, GONE))
    left = (stored for stored in run.table.recent_effects if not _is_named_in(run, gone, (stored,)))
    run.change_table(recent_effects=tuple(left))


def first_users(run: Run, kind: Kind, name: str, words: Collection[str]) -> list[tuple[str, dict[str, Any]]]:
    """As many as a refusal lists."""
    found = list(islice(users(run, kind, name, words), _MOST_USERS_TOLD + 1))
    return found[:_MOST_USERS_TOLD] + [("user.others", {})] * (len(found) > _MOST_USERS_TOLD)


def _is_named_in(run: Run, gone: Renaming, stored: tuple[Stored, ...]) -> bool:
    # Rewriting alone may change how a command is stored, so both sides go through it.
    return _in_stored(run, gone, stored) != _in_stored(run, Renaming(gone.kind, {}), stored)
