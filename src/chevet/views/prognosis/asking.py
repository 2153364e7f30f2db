"""From a question to the plans that it compares."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Batch, Command, Commands, Odds, Who
from chevet.core.model.state import AnyCharacter, World
from chevet.core.model.who import find_targets
from chevet.core.play.idling import waking_time
from chevet.core.refusal import Refusal
from chevet.effects.model.definition import Affliction
from chevet.effects.ruleset import Ruleset
from chevet.language.parser import read_commands
from chevet.odds.case import Case
from chevet.odds.plans import Plan
from chevet.wording.words import Words

_MOST_NAMED = 3


def subjects(world: World, who: Who) -> list[AnyCharacter]:
    characters = {character.name: character for character in world.characters}
    named = [characters[name] for name in find_targets(who, characters, world.table)]
    living = [character for character in named if not character.dead]
    if not living:
        raise Refusal("is-dead", who=named[0].name)
    return living


def plan_texts(query: Odds) -> list[str]:
    if len(query.plans) > limits.PLANS:
        raise Refusal("too-many-plans", limit=limits.PLANS)
    return [query.what_if or "", *query.plans]


def read_plan(game: Ruleset[Any], given: Commands) -> tuple[Command, ...]:
    commands = read_commands(game, given, 0)
    for command in commands:
        for part in command.commands if isinstance(command, Batch) else [command]:
            verb = game.verb_of[type(part)]
            if not (verb.whole or verb.each) or verb.name in ("dice", "combat", "next"):
                raise Refusal("not-here", verb=verb.name)
    return commands


def plan_label(commands: str, words: Words) -> str:
    return words.say("odds.if", commands=commands) if commands else words.say("odds.as-is")


def proposals(case: Case, party: Sequence[AnyCharacter], words: Words) -> list[Plan]:
    """The what-ifs that fit. One that fits several is played for them all."""
    found: dict[str, Plan] = {}

    def propose(label: str, id: str, commands: tuple[Command, ...] = (), act: bool = case.act) -> None:
        plan = found.get(label, Plan(label, case))
        changed = replace(case, commands=plan.case.commands + commands, act=act)
        found[label] = Plan(label, changed, plan.proposed_for | {id})

    rules, goes_on = case.game.rules(case.world.table), case.commands or case.world.table.agenda
    ailing = [
        c for c in party if goes_on or c.body.wounds or waking_time(case.game, c, rules) is not None
    ] or party
    for character in ailing:
        for what_if in case.game.what_ifs(character, case.world):
            propose(words.say(what_if.phrase, **what_if.params), character.id, what_if.commands)
        if not case.act and _has_actions(character):
            propose(words.say("odds.acting"), character.id, act=True)
    return [_for_whom(plan, ailing, words) for plan in found.values()]


def _for_whom(plan: Plan, ailing: Sequence[AnyCharacter], words: Words) -> Plan:
    names = [character.name for character in ailing if character.id in plan.proposed_for]
    if len(names) == len(ailing):
        return plan
    named = names if len(names) <= _MOST_NAMED else [words.say("odds.characters", count=len(names))]
    return replace(plan, label=words.say("odds.for", label=plan.label, names=named))


def _has_actions(character: AnyCharacter) -> bool:
    afflictions = [effect for effect in character.effects if isinstance(effect, Affliction)]
    phases = [phase for affliction in afflictions for phase in affliction.entry.value.phases]
    return any(
        trigger.when == "action" and not trigger.rule for phase in phases for trigger in phase.triggers
    )


def assumptions(case: Case, samples: int | None, words: Words) -> list[str]:
    table = case.world.table
    holds = {
        "steady": True,
        "agenda": table.agenda,
        "act" if case.act else "alone": True,
        "combat": table.combat,
        "queue": table.queue,
        "fallen": True,
        "sampled": samples,
    }
    return [words.say(f"odds.assume.{name}", samples=samples) for name, held in holds.items() if held]
