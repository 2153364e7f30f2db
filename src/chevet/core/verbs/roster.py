"""Who is in the campaign: adding, copying, renaming and dismissing characters."""

import difflib
import re
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import happened
from chevet.core.model.body import Body
from chevet.core.model.commands import Add, Command, Dismiss
from chevet.core.model.sheet import Gauge, Sheet, read_sheet
from chevet.core.model.state import Character
from chevet.core.model.who import GONE, find_name, match_name
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import fold, slug
from chevet.core.play import agenda, combat, kept
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.seam.rules import Rules
from chevet.core.verbs import fields, references, sheets
from chevet.core.verbs.names import check_free, clean_name, clean_names


class Erase(Command, frozen=True):
    names: tuple[str, ...]


def read_fields(run: Run, command: Add) -> dict[str, Any]:
    values = fields.parse_fields(run.game, command.fields, run.table)
    for flag in ("npc", "offstage"):
        if getattr(command, flag) and not values.setdefault(flag, True):
            raise Refusal("given-twice", name=flag)
    return values


def add(run: Run, command: Add) -> None:
    names, given = clean_names(command.who), read_fields(run, command)
    if not names:
        raise Refusal("nobody")
    if len(run.characters) + len(names) * (command.count or 1) > limits.CHARACTERS:
        raise Refusal("too-many-characters", limit=limits.CHARACTERS)
    taken = {fold(name): name for name in run.characters}
    for name in names:
        own_model = match_name(name, run.table.models)
        if not (own_model or command.source or command.fields):
            _require_unlike_a_model(run, name)
        model, copied = _original(run, command.source or own_model)
        count = command.count or (1 if own_model else 0)
        is_seen = not (copied | given).get("offstage")
        copies = _numbered(run, own_model or name, count, taken, is_seen) if count else [name]
        for new in copies:
            if fold(new) in taken:
                raise Refusal("name-taken", who=taken[fold(new)])
            check_free(run, new, but="character")
            taken[fold(new)] = new
            _create(run, new, model, copied | given)
        _give_traits(run, model, copies)
    agenda.rouse_all(run)


def _give_traits(run: Run, model: str, copies: list[str]) -> None:
    for trait in kept.bind(run.game, kept.load(run.game, run.table.traits.get(model, ())), copies):
        # Straight to each of them, since it is no effect that the GM has just given.
        for name in copies if run.game.verb_of[type(trait)].each else [None]:
            run.then(trait, name)


def _require_unlike_a_model(run: Run, name: str) -> None:
    """`add Goules` would otherwise make a hero with every default."""
    models = {slug(model): model for model in run.table.models}
    if near := difflib.get_close_matches(slug(name), models, cutoff=0.75):
        raise Refusal("nearly-a-model", word=name, near=[models[model] for model in near])


def _numbered(run: Run, name: str, count: int, taken: dict[str, str], is_seen: bool) -> list[str]:
    """A gap in the numbers would tell players of those offstage, who therefore give up theirs."""
    pattern = re.compile(re.escape(fold(name)) + "-([0-9]{1,9})")
    used = [*taken, *map(fold, [*run.table.models, *run.table.teams])]
    numbers = {other: int(match[1]) for other in used if (match := pattern.fullmatch(other))}
    unseen = {fold(c.name) for c in run.characters.values() if c.offstage} if is_seen else set()
    last = max((number for other, number in numbers.items() if other not in unseen), default=0)
    names = [clean_name(f"{name}-{last + number}") for number in range(1, count + 1)]
    spare = max([last + count, *numbers.values()])
    for step, other in enumerate((fold(new) for new in names if fold(new) in unseen), 1):
        moved = clean_name(f"{name}-{spare + step}")
        rename(run, taken.pop(other), moved)
        taken[fold(moved)] = moved
    return names


def _original(run: Run, word: str | None) -> tuple[str, dict[str, Any]]:
    """The name of the model that a copy comes from, and the fields that it inherits."""
    if word is None:
        return "", {}
    name = find_name(word, [*run.table.models, *run.characters], "original")
    if name in run.table.models:
        return name, {"npc": True} | fields.parse_fields(run.game, run.table.models[name], run.table)
    character = run.characters[name]
    values = fields.field_values(run.rules, character)
    lasting = [field for field in run.rules.fields.values() if not field.passing]
    whole = {f.id: fields.as_new(f, values[f.id][1]) if f.kind == "gauge" else values[f.id] for f in lasting}
    return character.model, {"npc": True} | whole


def _blank_sheet(rules: Rules, given: dict[str, Any]) -> Sheet:
    """A gauge that starts full has no maximum yet if a value is given: that value will be both."""
    sheet = read_sheet({field.id: field.default for field in rules.sheet_fields if not field.in_body})
    full = [id for id in given if type(gauge := sheet.get(id)) is Gauge and gauge.value == gauge.maximum]
    return sheet.with_values(dict.fromkeys(full, Gauge(0, 0)))


def _create(run: Run, name: str, model: str, values: dict[str, Any]) -> None:
    values = run.game.derive(values) | values
    if "pv" not in values:
        raise Refusal("pv-required", who=name)
    sheet = _blank_sheet(run.rules, values)
    run.change_table(added=run.table.added + 1)
    # An undo takes the count back, so the name is in the id too: a seat must not pass to a stranger.
    blank: Character = Character(f"{name},{run.table.added}", name, sheet, Body(1, 1), model=model)
    run.actors[name] = actor = LiveActor(run, blank)
    pv = values["pv"]
    current, pv_max = fields.fill_gauge(
        "pv", (max(1, actor.total(pv, "pv")), None) if isinstance(pv, Amount) else pv, 0
    )
    if pv_max < 1:
        raise Refusal("no-maximum", name="pv")
    born = replace(
        actor.as_he_is(),
        body=Body(pv_max, pv_max),
        npc=values.get("npc", False),
        offstage=values.get("offstage", False),
    )
    run.actors[name] = actor = LiveActor(run, born)
    actor.say((happened.AddedOffstage if born.offstage else happened.Added)(pv=current, pv_max=pv_max), "gm")
    sheets.assign(run, actor, values | {"pv": (current, pv_max)})


def rename(run: Run, old: str, new: str) -> None:
    if fold(new) != fold(old):
        check_free(run, new)
    references.follow(run, references.Renaming("character", {old: new}))
    run.actor(new).say(happened.Renamed(old), "gm")


def dismiss(run: Run, command: Dismiss) -> None:
    names = run.targets(command.who)
    combat.withdraw(run, names)
    run.then(Erase(tuple(names)))


def erase(run: Run, task: Erase) -> None:
    for name in task.names:
        actor = run.actor(name)
        actor.say(happened.Dismissed(), "gm")
        if actor.died_at is None:
            # Whatever he was doing to others ends as it would at his death.
            actor.died_at = run.now
            run.game.settle(actor)
    run.commit()
    references.follow(run, references.Renaming("character", {name: GONE + name for name in task.names}))
