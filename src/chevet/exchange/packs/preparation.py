"""A pack's models, supplies and prepared scenes, from their TOML tables and back."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from chevet.core import limits
from chevet.core.model.commands import Batch, Command, Note, Prepare
from chevet.core.model.plans import Stored
from chevet.core.model.state import Table
from chevet.core.model.who import HIM, split_names
from chevet.core.notation.text import slug
from chevet.core.play import kept
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.effects.model.commands import Effect, Supply
from chevet.games.importing import Draft
from chevet.language.parser import parse, read_typed
from chevet.language.writer import describe_command

MODELS, SCENES = ("model", "models", "modele", "modeles"), ("scene", "scenes")
SUPPLIES, _LACK = ("supply", "supplies", "denree", "denrees"), ("lack", "manque")
_NAME, _COMMANDS = ("name", "nom"), ("commands", "commandes")


def read_models(game: Game, tables: list[Any]) -> list[Draft]:
    if len(tables) > limits.MODELS:
        raise Refusal("too-many-models", limit=limits.MODELS)
    drafts = []
    for name, table in map(partial(named, MODELS[0]), tables):
        draft = Draft(name, locate=partial(_within, "in-model", name))
        try:
            for key, value in table.items():
                if slug(key) in _COMMANDS:
                    draft.traits += _read_traits(game, name, value)
                else:
                    draft.fields[key] = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        except Refusal as problem:
            raise draft.locate(problem) from None
        drafts.append(draft)
    return drafts


def _read_traits(game: Game, name: str, written: Any) -> tuple[Command, ...]:
    scene = read_typed(game, {"verb": "prepare", "name": name, "commands": written})
    assert isinstance(scene, Prepare)
    for command in (traits := kept.held(scene.commands)):
        who = (
            command.who if isinstance(command, Effect) else command.about if isinstance(command, Note) else ()
        )
        if split_names(who) != [HIM]:
            raise Refusal("not-a-trait")
    return traits


def read_scenes(game: Game, tables: list[Any]) -> list[Prepare]:
    if len(tables) > limits.PREPARED:
        raise Refusal("too-many-scenes", limit=limits.PREPARED)
    scenes = []
    for name, table in map(partial(named, SCENES[0]), tables):
        try:
            if [slug(key) in _COMMANDS for key in table] != [True]:
                raise Refusal("scene-keys")
            scene = read_typed(game, {"verb": "prepare", "name": name, "commands": table.popitem()[1]})
        except Refusal as problem:
            raise _within("in-scene", name, problem) from None
        assert isinstance(scene, Prepare)
        scenes.append(scene)
    return scenes


def read_supplies(tables: list[Any]) -> list[Supply]:
    if len(tables) > limits.SUPPLIES:
        raise Refusal("too-many-supplies", limit=limits.SUPPLIES)
    supplies = []
    for name, table in map(partial(named, SUPPLIES[0]), tables):
        for place, (key, lack) in enumerate(table.items()):
            if place or slug(key) not in _LACK:
                raise Refusal("bad-entry", entry=name, key=key, problem=Refusal("unknown-key"))
            if not isinstance(lack, str):
                problem = Refusal("wrong-type", expected="type.str")
                raise Refusal("bad-entry", entry=name, key=key, problem=problem)
        supplies.append(Supply(name, next(iter(table.values()), None)))
    return supplies


def model_table(game: Game, table: Table, name: str, language: str) -> dict[str, Any]:
    values = {
        id: int(v) if re.fullmatch("0|-?[1-9][0-9]{0,8}", v) else v for id, v in table.models[name].items()
    }
    traits = [_written(game, trait, language) for trait in table.traits.get(name, ())]
    return {"name": name, **values} | ({"commands": traits} if traits else {})


def scene_table(game: Game, name: str, commands: tuple[Stored, ...], language: str) -> dict[str, Any]:
    return {"name": name, "commands": [_written(game, command, language) for command in commands]}


def _written(game: Game, stored: Stored, language: str) -> str | Stored:
    """As a line, unless a form or a program gave it in a way that no line can."""
    command = kept.load_command(game, stored)
    line = describe_command(game, command, language)
    with suppress(Refusal):
        again, is_whole = parse(game, line), not any(isinstance(c, Batch) for c in kept.walk([command]))
        if again and is_whole and describe_command(game, again, language) == line:
            return line
    return stored


def named(kind: str, table: Any) -> tuple[str, dict[str, Any]]:
    """Its name, and the rest of it."""
    keys = [key for key in table if slug(key) in _NAME] if isinstance(table, dict) else []
    if len(keys) != 1 or not isinstance(name := table.pop(keys[0]), str):
        raise Refusal("section-without-name", section=f"[[{kind}]]")
    return name, table


def _within(code: str, name: str, problem: Refusal) -> Refusal:
    return Refusal(code, name=name, problem=problem)
