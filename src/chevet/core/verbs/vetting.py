"""Checking commands when they are kept, so that a slip is met at once and not in the middle of the night."""

from collections.abc import Iterable
from typing import Any

from chevet.core.model.commands import Command, Every, Play, Rename, Team
from chevet.core.model.syntax import Param, Place
from chevet.core.model.who import GONE, HIM, PARTY, find_name, match_name, named_by, split_names
from chevet.core.notation.clock import is_forever, parse_span
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.text import fold, slug, unknown
from chevet.core.notation.when import parse_period, parse_when
from chevet.core.play import kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import teams

_UNKNOWN = ("unknown-word", "unknown-word-among")


def check_place(run: Run, commands: Iterable[Command], place: Place) -> None:
    """Refuse what may not be played from there, in a test's consequences too."""
    for command in commands:
        verb = run.game.verb_of[type(command)]
        spelt = [verb.french or verb.name, verb.name]
        if verb.runs_clock and verb.runs_clock(command):
            raise Refusal("kept-runs-clock" if verb.kept_in else "kept-is-clock", verb=spelt)
        if place not in verb.kept_in or not (verb.whole or verb.each):
            raise Refusal("not-in-agenda" if place == "agenda" else "not-in-scene", verb=spelt)
        for param in verb.params:
            if param.kind == "commands":
                held = getattr(command, param.field)
                check_place(run, held, "agenda" if param.choices == "agenda" else "scene")
                if place == "agenda":
                    check_place(run, held, place)
            elif param.kind == "rows":
                for row in command.held(param.field):
                    check_place(run, row, place)


def check_row(run: Run, commands: Iterable[Command]) -> None:
    """A row holds what a scene may, and can play one. A table that is kept has also to fit where it is."""
    check_place(run, [command for command in commands if not isinstance(command, Play)], "scene")


def vet(run: Run, commands: Iterable[Command], *, with_at: bool) -> list[Refusal]:
    """Refuse what could never be played. Names that mean nothing yet are returned, not refused."""
    doubts: list[Refusal] = []
    may_exist = False
    for command in kept.bind(run.game, commands, [GONE]) if with_at else commands:
        verb = run.game.verb_of[type(command)]
        found = [problem for param in verb.params for problem in _vet_param(run, param, command)]
        try:
            if verb.check:
                verb.check(run, command)
        except Refusal as problem:
            if problem.code not in _UNKNOWN or all(
                param.is_closed for param in verb.params if param.field == "id"
            ):
                raise
            found.append(problem)
        doubts += [problem for problem in found if not may_exist or problem.code == "stray-at"]
        # What follows may use the name that this one gives.
        may_exist = may_exist or any(param.kind == "names" or param.field == "name" for param in verb.params)
    return doubts


def require_sound(run: Run, commands: Iterable[Command], *, with_at: bool) -> None:
    for problem in vet(run, commands, with_at=with_at):
        raise problem


def _vet_param(run: Run, param: Param, command: Any) -> list[Refusal]:
    value = getattr(command, param.field)
    if value is None or value == ():
        return []
    match param.kind:
        case "commands":
            return vet(run, value, with_at=param.choices == "scene")
        case "rows":
            return [doubt for row in value.values() for doubt in vet(run, row, with_at=False)]
        case "parts":
            for part in value:
                parse_amount(part.amount)
        case "amount":
            parse_amount(value)
        case "duration" if not is_forever(value):
            (parse_period if param.field == "every" else parse_span)(value)
        case "when":
            parse_when(value, repeats=isinstance(command, Every))
        case "name" if isinstance(command, Rename) and value != HIM:
            return []  # it may be anything that has a name
        case "who" | "name" if not (isinstance(command, Team) and teams.dissolves(run, command)):
            if param.kind == "who" and run.game.verb_of[type(command)].on_model:
                value = tuple(word for word in split_names(value) if not match_name(word, run.table.models))
            return _unknown_names(run, param, value)
        case "word" if param.choices == "stock" and fold(value) not in (PARTY, "groupe"):
            return [] if match_name(value, run.table.teams) else [_no_such(value, "stock", run.table.teams)]
        case "word" if param.choices == "scene":
            return (
                []
                if match_name(value, run.table.prepared)
                else [_no_such(value, "scene", run.table.prepared)]
            )
        case "word" if param.choices and param.is_closed:
            run.game.choose(param.choices, value, run.table)
    return []


def _no_such(word: str, what: str, names: Iterable[str]) -> Refusal:
    return unknown(word, what, {slug(name): name for name in names})


def _unknown_names(run: Run, param: Param, value: Any) -> list[Refusal]:
    try:
        if param.kind == "who":
            # An initiative is no part of a name.
            words = [
                word if word in run.characters else word.partition("=")[0] for word in split_names(value)
            ]
            named_by(tuple(words), run.characters, run.table)
        elif value == HIM or not value.startswith(GONE):
            find_name(value, [*run.characters, *(run.table.models if param.choices == "original" else ())])
    except Refusal as problem:
        return [problem]
    return []
