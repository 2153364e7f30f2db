"""Starting and ending a combat, and changing who is in it and in what order."""

from collections.abc import Sequence

from msgspec.structs import replace

from chevet.core.model import happened
from chevet.core.model.commands import Combat, Who
from chevet.core.model.state import Fight
from chevet.core.model.who import find_name, match_name, split_names
from chevet.core.notation.numbers import parse_number
from chevet.core.notation.text import pick
from chevet.core.play import turns
from chevet.core.play.run import Run
from chevet.core.play.turns import RULE, PassTurn, TurnStep
from chevet.core.refusal import Refusal

ACTIONS = {"start": "debut", "end": "fin", "join": "rejoint", "leave": "quitte", "order": "ordre"}


def propose_order(run: Run, names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: -(run.game.initiative(run.characters[name]) or 0))


def read_action(run: Run, command: Combat) -> str:
    action = pick(
        command.action,
        [(word, en) for en, fr in ACTIONS.items() for word in (en, fr)],
        "combat-action",
        bilingual=True,
    )
    spelt = [f"combat {ACTIONS[action]}", f"combat {action}"]
    if command.after is not None and action not in ("join", "order"):
        raise Refusal("option-not-for", option=["apres", "after"], what=spelt)
    if command.initiative and action != "start":
        raise Refusal("option-not-for", option=["initiative", "initiative"], what=spelt)
    if command.initiative and any(run.game.initiative(c) is None for c in run.characters.values()):
        raise Refusal("no-initiative")
    if command.who and action == "end":
        raise Refusal("end-takes-nobody")
    return action


def combat(run: Run, command: Combat) -> None:
    action = read_action(run, command)
    if action == "start":
        _start(run, command)
        return
    fight = turns.running_fight(run)
    if action == "end":
        _end(run, fight)
        for name in fight.order:
            run.then(TurnStep("leave", name))
    elif action == "join":
        names = _only(run, run.living(command.who), fight.order, inside=False)
        join(run, names, command.after)
    elif action == "leave":
        withdraw(run, _only(run, run.targets(command.who), fight.order, inside=True))
    else:
        order = _placed(
            fight.order, _only(run, run.targets(command.who), fight.order, inside=True), command.after, 0
        )
        run.change_table(combat=replace(fight, order=order))
        _tell_order(run, happened.CombatOrder, order)


def _only(run: Run, names: list[str], order: Sequence[str], *, inside: bool) -> list[str]:
    """Those who are in the combat, or those who are not."""
    others = [name for name in names if (name in order) != inside]
    problem = Refusal("not-in-combat", who=others[0]) if inside and others else Refusal("already-in-combat")
    if len(others) == len(names):
        raise problem
    if others:
        run.say(happened.PassedOver(names=others, problem=problem.plain()), RULE)
    return [name for name in names if name not in others]


def _placed(order: Sequence[str], names: list[str], after: str | None, default: int) -> tuple[str, ...]:
    others = [name for name in order if name not in names]
    if after is not None and (himself := match_name(after, names)):
        raise Refusal("after-himself", who=himself)
    place = default if after is None else others.index(find_name(after, others, "fighter")) + 1
    return (*others[:place], *names, *others[place:])


def _tell_order(run: Run, kind: type[happened.Ordered], order: Sequence[str]) -> None:
    if seen := run.on_stage(order):
        run.say(kind(seen), RULE)
    if len(seen) < len(order):
        run.say(happened.CombatUnseen(list(order)), RULE)


def _end(run: Run, fight: Fight) -> None:
    run.change_table(combat=None, lingering=())
    run.say((happened.CombatEnded if run.on_stage(fight.order) else happened.CombatEndedUnseen)(), RULE)


def _start(run: Run, command: Combat) -> None:
    if run.table.combat:
        raise Refusal("combat-running")
    names = _by_initiative(run, command.who)
    if names is not None and command.initiative:
        raise Refusal("initiatives-twice")
    if names is None:
        names = run.living(command.who or "all")
        names = propose_order(run, names) if command.initiative or not command.who else names
    if not names:
        raise Refusal("nobody")
    run.change_table(combat=Fight(tuple(names), names[0], played=(names[0],)))
    _tell_order(run, happened.CombatStarted, names)
    for name in names:
        run.actor(name).enter_fight()
    introduce(run, names)
    run.then(TurnStep("begin", names[0]))


def _by_initiative(run: Run, who: Who) -> list[str] | None:
    """The order that `A=14,B=17` gives, or None if WHO has no initiatives."""
    words = split_names(who)
    bare = [word for word in words if "=" not in word or match_name(word, run.characters)]
    if len(bare) == len(words):
        return None
    if bare:
        raise Refusal("initiative-missing", word=bare[0])
    scores: dict[str, float] = {}
    for name, _, score in (word.rpartition("=") for word in words):
        for fighter in run.living((name.strip(),)):
            if fighter in scores:
                raise Refusal("given-twice", name=fighter)
            scores[fighter] = parse_number(score)
    return sorted(scores, key=lambda name: -scores[name])


def introduce(run: Run, newcomers: list[str]) -> None:
    if task := run.game.meet(newcomers):
        run.then(task)


def join(run: Run, names: list[str], after: str | None = None) -> None:
    fight = turns.running_fight(run)
    run.change_table(combat=replace(fight, order=_placed(fight.order, names, after, len(fight.order))))
    for name in names:
        run.actor(name).say(happened.CombatJoined(), RULE)
        run.actor(name).enter_fight()
    introduce(run, names)


def withdraw(run: Run, names: list[str]) -> None:
    """Take characters out of the running combat, if they are in it."""
    fight = run.table.combat
    leaving = [name for name in names if fight and name in fight.order]
    if fight is None or not leaving:
        return
    for name in leaving:
        run.actor(name).say(happened.CombatLeft(), RULE)
        run.then(TurnStep("leave", name))
    order = tuple(name for name in fight.order if name not in leaving)
    if all(run.characters[name].dead for name in order):
        _end(run, fight)
        return
    run.change_table(
        combat=replace(fight, order=order, turn=order[0] if fight.turn in leaving else fight.turn)
    )
    # Between two rounds, the turn is about to be passed anyway.
    if fight.turn in leaving and fight.played:
        run.then(PassTurn())
