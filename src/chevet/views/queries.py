"""The commands that only ask: `odds`, `danger` and `coming`. They read a world and change nothing."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Census, Coming, Command, Danger, Odds
from chevet.core.model.state import World
from chevet.core.notation.clock import parse_seconds
from chevet.core.play.who import census, find_targets
from chevet.core.refusal import Refusal
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import Ruleset
from chevet.language.parser import parse
from chevet.views.board import coming
from chevet.views.viewer import GM
from chevet.wording.words import Words

Query = Odds | Danger | Coming | Census
# Called with the share of the work budget spent so far.
Progress = Callable[[float], None]


def ask(
    game: Ruleset[Any], world: World, query: Query, words: Words, progress: Progress | None = None
) -> dict[str, Any]:
    if isinstance(query, Odds):
        return _odds(game, world, query, words, progress)
    if isinstance(query, Danger):
        # Imported here and below because NumPy would double the time that every other command takes to start.
        from chevet.odds.danger import danger_table

        return danger_table(game, world.table, query.id, query.duration)
    if isinstance(query, Census):
        characters = {character.name: character for character in world.characters}
        return dict(census(characters[name] for name in find_targets(query.who, characters, world.table)))
    names = (
        find_targets(query.who, {character.name: character for character in world.characters}, world.table)
        if query.who
        else None
    )
    items = [item for item in coming(game, world, words, GM) if names is None or item.who in names]
    return {
        "coming": [
            {"time": i.time, "who": i.who, "kind": i.kind, "id": i.id, "text": i.text}
            | ({"number": i.number} if i.number else {})
            for i in items
        ]
    }


def _what_if_commands(game: Ruleset[Any], text: str) -> tuple[Command, ...]:
    commands = tuple(command for line in text.split(";") if (command := parse(game, line)))
    for verb in (game.verb_of[type(command)] for command in commands):
        if not (verb.whole or verb.each) or verb.name in ("dice", "combat", "next"):
            raise Refusal("not-here", verb=verb.name)
    return commands


def _odds(
    game: Ruleset[Any], world: World, query: Odds, words: Words, progress: Progress | None
) -> dict[str, Any]:
    from chevet.odds.prognosis import BUDGET, prognose_all
    from chevet.odds.tally import Case

    characters = {character.name: character for character in world.characters}
    targets = find_targets(query.who, characters, world.table)
    names = [name for name in targets if not characters[name].dead] or targets[:1]
    if len(names) > limits.PROGNOSES:
        raise Refusal("list-length", limit=limits.PROGNOSES)
    horizon, commands = (
        world.now + parse_seconds(query.duration),
        _what_if_commands(game, query.what_if or ""),
    )
    label = words.say("odds.if", commands=query.what_if) if commands else words.say("odds.as-is")
    cases: list[tuple[str, Case]] = []
    for name in names:
        case, character = Case(game, world, name, horizon, commands, query.act), characters[name]
        cases.append((label, case))
        if query.compare:
            for what_if in game.what_ifs(character, world.characters):
                cases.append(
                    (
                        words.say(what_if.phrase, **what_if.params),
                        replace(case, commands=commands + what_if.commands, optional=True),
                    )
                )
            if not query.act and _has_actions(character.effects):
                cases.append((words.say("odds.acting"), replace(case, act=True, optional=True)))
    work, spent = BUDGET * query.effort, 0.0

    def on_spend(units: float) -> None:
        nonlocal spent
        spent += units
        if progress:
            progress(min(1.0, spent / work))

    each: dict[str, dict[str, Any]] = {}
    answers = prognose_all([case for _, case in cases], work, on_spend)
    for number, figures in answers.items():
        title, case = cases[number]
        figures |= {
            "who": case.who,
            "label": title,
            "assumptions": _assumptions(world, query, case.act, figures, words),
        }
        if case.who in each:
            each[case.who]["alternatives"].append(figures)
        else:
            each[case.who] = figures | {"alternatives": []}
    return each[names[-1]] | {"each": each}


def _has_actions(effects: tuple[Any, ...]) -> bool:
    phases = (
        phase for effect in effects if isinstance(effect, Affliction) for phase in effect.entry.value.phases
    )
    return any(
        trigger.when == "action" and not trigger.rule for phase in phases for trigger in phase.triggers
    )


def _assumptions(world: World, query: Odds, act: bool, figures: dict[str, Any], words: Words) -> list[str]:
    holds = {
        "if": query.what_if,
        "steady": True,
        "act" if act else "alone": True,
        "combat": world.table.combat,
        "queue": world.table.queue,
        "fallen": True,
        "sampled": not figures["exact"],
    }
    return [
        words.say(f"odds.assume.{name}", commands=query.what_if, samples=figures.get("samples"))
        for name, held in holds.items()
        if held
    ]
