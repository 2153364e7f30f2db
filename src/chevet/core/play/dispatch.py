"""From a task to the code that plays it, and from a command to its targets."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from chevet.core.model import happened
from chevet.core.model.commands import Command
from chevet.core.model.state import Character
from chevet.core.model.syntax import Verb
from chevet.core.model.who import HIM, match_name, named_by, split_names
from chevet.core.play.run import Run, Task
from chevet.core.refusal import Refusal


class Cue(Command, frozen=True):
    """Commands that were kept for this moment. One whose WHO names nobody by now does nothing."""

    commands: tuple[Any, ...]
    follows_a_die: bool = False  # one that cannot apply is then passed over, since the die must stand

    nested = ("commands",)


class Attempt(Command, frozen=True):
    """One command that follows from a die, or its part for one target."""

    commands: tuple[Any, ...]

    nested = ("commands",)


def handle(run: Run, task: Task) -> None:
    command, game, is_for_one = task.command, run.game, False
    if isinstance(command, Attempt):
        attempt(run, command, task.who)
    elif handler := game.task_handlers.get(type(command)):
        handler(run, command)
    elif task.who is None:
        _begin(run, game.verb_of[type(command)], command)
    elif (verb := game.verb_of[type(command)]).each:
        if run.characters[task.who].dead and not verb.reaches_the_dead:  # since the command began
            return
        verb.each(run, run.actor(task.who), command)
        is_for_one = True
    if run.actors:
        # Settle a verb's targets. After other tasks, settle only those whose state bears on someone else.
        for actor in run.actors.values():
            if actor.died_at is None and (is_for_one or any(effect.ties for effect in actor.effects)):
                game.settle(actor)
        run.due = None


def _begin(run: Run, verb: Verb, command: Any) -> None:
    if verb.check:
        verb.check(run, command)
    if verb.on_model and (command := _past_models(run, verb, verb.on_model, command)) is None:
        return
    names = fitting(run, verb, command) if verb.each else []
    if verb.whole:
        command = verb.whole(run, command) or command
    for name in names:
        run.then(command, name)


def _past_models(run: Run, verb: Verb, play: Callable[..., None], command: Command) -> Command | None:
    """Play it on the models that it names. Gives what is left of it for characters, if anything is."""
    field = next(param.field for param in verb.params if param.kind == "who")
    models = {word: match_name(word, run.table.models) for word in split_names(getattr(command, field))}
    if not any(models.values()):
        return command
    for model in filter(None, models.values()):
        play(run, model, replace(command, **{field: (HIM,)}))
    others = tuple(word for word, model in models.items() if not model)
    return replace(command, **{field: others}) if others else None


def fitting(run: Run, verb: Verb, command: Any) -> list[str]:
    """The targets to whom a command can apply. The story says who is passed over."""
    names: list[str] = []
    unfit: dict[str, tuple[Refusal, list[str]]] = {}
    targets = run.targets(command.who)
    # An entry that goes on for the living would otherwise mourn the dead each time that it is played.
    is_routine = run.entry and not all(run.characters[name].dead for name in targets)
    for name in targets:
        if run.characters[name].dead and not verb.reaches_the_dead:
            if not is_routine:
                run.actor(name).say(happened.Skipped(), "ruling:time")
        elif problem := _obstacle(run, verb, name, command):
            unfit.setdefault(problem.code, (problem, []))[1].append(name)
        else:
            names.append(name)
    for problem, passed_over in unfit.values():
        if not names:
            raise problem
        run.say(happened.PassedOver(names=passed_over, problem=problem.plain()), "ruling:tests")
    return names


def _obstacle(run: Run, verb: Verb, name: str, command: Command) -> Refusal | None:
    return run.characters[name].ask(_unfit, run, verb.fits, command) if verb.fits else None


def _unfit(character: Character, run: Run, fits: Callable[..., object], command: Command) -> Refusal | None:
    try:
        fits(run, character, command)
    except Refusal as problem:
        return problem
    return None


def cue(run: Run, task: Cue) -> None:
    command, *others = task.commands
    if task.follows_a_die:
        run.then(Attempt((command,)))
    elif _aimed_at(run, run.game.verb_of[type(command)], command) != []:
        run.then(command)
    if others:
        run.work += 1  # a command that touches nobody would otherwise cost nothing
        run.then(Cue(tuple(others), task.follows_a_die))


def attempt(run: Run, task: Attempt, who: str | None = None) -> None:
    [command] = task.commands
    outcome = run.attempt(Task(command, who))
    if isinstance(outcome, Refusal):
        if run.telling:
            names = [who] if who else _aimed_at(run, run.game.verb_of[type(command)], command) or []
            kind = happened.PassedOver if names else happened.NothingFollows
            run.say(kind(names=names, problem=outcome.plain()), "ruling:tests")
        return
    for follower in outcome:
        if type(follower.command) in run.game.verb_of:
            run.then(Attempt((follower.command,)), follower.who)
        elif isinstance(follower.command, Cue):
            run.then(Cue(follower.command.commands, follows_a_die=True))
        else:
            run.then(follower.command, follower.who)


def _aimed_at(run: Run, verb: Verb, command: Command) -> list[str] | None:
    """The names that its WHO gives. None if it has no WHO, or one that only its verb can read or refuse."""
    who = next((getattr(command, param.field) for param in verb.params if param.kind == "who"), ())
    try:
        return named_by(who, run.characters, run.table) if who else None
    except Refusal:
        return None
