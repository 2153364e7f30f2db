"""From a question to the plans that it compares."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Batch, Command, Commands, Every, Odds, Set, Who
from chevet.core.model.state import Character, World
from chevet.core.model.who import find_targets, is_sick
from chevet.core.notation.clock import DAY, MINUTE, NOON, next_at, write_hour
from chevet.core.play import kept
from chevet.core.play.idling import waking_time
from chevet.core.play.timeline import CROWD
from chevet.core.refusal import Refusal
from chevet.effects.model.commands import Epidemic, Stock
from chevet.effects.model.course import courses
from chevet.effects.model.definition import TOXINS
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs.epidemics import EVENING
from chevet.effects.verbs.stocks import eaters
from chevet.language.parser import read_commands
from chevet.odds.case import Case
from chevet.odds.plans import Plan
from chevet.wording.words import Words

_MOST_NAMED = 3


def subjects(world: World, who: Who) -> list[Character]:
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


def read_plan(game: Ruleset, given: Commands) -> tuple[Command, ...]:
    commands = read_commands(game, given, 0)
    for command in commands:
        for part in command.commands if isinstance(command, Batch) else [command]:
            verb = game.verb_of[type(part)]
            if not (verb.whole or verb.each) or verb.name in ("dice", "combat", "next"):
                raise Refusal("not-here", verb=verb.name)
    return commands


def plan_label(commands: str, words: Words) -> str:
    return words.say("odds.if", commands=commands) if commands else words.say("odds.as-is")


def proposals(case: Case, party: Sequence[Character], words: Words) -> list[Plan]:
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
    for character in ailing if len(party) <= CROWD else ():
        for what_if in case.game.what_ifs(character, case.world):
            propose(words.say(what_if.phrase, **what_if.params), character.id, what_if.commands)
        if not case.act and (_has_actions(character) or case.game.remedy_at_hand(character)):
            propose(words.say("odds.acting"), character.id, act=True)
    everyone = frozenset(case.subjects)
    shared = [
        Plan(label, replace(case, commands=case.commands + commands), everyone)
        for label, commands in _measures(case, words)
    ]
    return [*shared, *(_for_whom(plan, ailing, words) for plan in found.values())]


def _measures(case: Case, words: Words) -> Iterator[tuple[str, tuple[Command, ...]]]:
    """What can be done for all at once: against an epidemic, and against a stock that will not last."""
    game, world = case.game, case.world
    if any(isinstance(command, Epidemic) for command in kept.foreseeable(game, world.table, case.commands)):
        isolate, just_before = Set(("sick",), {"isolated": True}), EVENING - MINUTE
        daily = Every(write_hour(just_before), (isolate,))
        is_too_late = next_at(EVENING, world.now) < next_at(just_before, world.now)
        at_once = [isolate] * (is_too_late and any(map(is_sick, world.characters)))
        yield words.say("odds.isolating"), (daily, *at_once)
    characters, meals = (
        {c.name: c for c in world.characters},
        (case.horizon - next_at(NOON, world.now)) // DAY + 1,
    )
    lacking = [
        (team, need, count)
        for team, need, hungry in eaters(game, characters, world.table)
        if (count := len(hungry) * meals - world.table.stocks[team][need]) > 0
        and game.supplies(world.table)[need] in game.catalogue(world.table)
        and any(character.id in case.subjects for character in hungry)
    ]
    if lacking:
        more = tuple([Stock(team, {f"{need}+": min(count, limits.AMOUNT)}) for team, need, count in lacking])
        yield words.say("odds.fed", count=sum(count for *_, count in lacking)), more


def _for_whom(plan: Plan, ailing: Sequence[Character], words: Words) -> Plan:
    names = [character.name for character in ailing if character.id in plan.proposed_for]
    if len(names) == len(ailing):
        return plan
    named = names if len(names) <= _MOST_NAMED else [words.say("odds.characters", count=len(names))]
    return replace(plan, label=words.say("odds.for", label=plan.label, names=named))


def _has_actions(character: Character) -> bool:
    afflictions = courses(character, *TOXINS)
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
        "crowd": len(case.subjects) > CROWD,
        "sampled": samples,
    }
    return [words.say(f"odds.assume.{name}", samples=samples) for name, held in holds.items() if held]
