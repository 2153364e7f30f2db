"""Supplies: the `stock` command, and the meal that the agenda serves each noon."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Command
from chevet.core.model.plans import MEAL, AgendaEntry, Rations
from chevet.core.model.state import Character, Table
from chevet.core.model.who import NOBODY, PARTY, find_name
from chevet.core.notation.clock import DAY, NOON, next_at, time_of_day
from chevet.core.notation.dice import Amount, parse_positive
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import Label, fold, pick, verbatim
from chevet.core.play import agenda, kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import split_key
from chevet.effects.model import happened
from chevet.effects.model.commands import Stock
from chevet.effects.model.course import Course, courses
from chevet.effects.play import interpreter
from chevet.effects.play.standing import listed
from chevet.effects.ruleset import Ruleset, ruleset
from chevet.effects.verbs import applying

RULE = "ruling:stocks"
HOLDER = "stock"
SPELLINGS = {"food": "vivres", "water": "eau"}


class Fare(Command, frozen=True):
    """One character's hazard begins for lack of a ration, or ends with one."""

    name: str
    hazard: str


def read_changes(run: Run, command: Stock) -> dict[str, tuple[int, Amount | None]]:
    """Each need with the sign of a relative change, or 0, and the amount."""
    if not command.fields:
        raise Refusal("missing-option", verb="stock", option=["vivres", "food"])
    changes: dict[str, tuple[int, Amount | None]] = {}
    for key, value in command.fields.items():
        (word, sign), text = split_key(key), str(value)
        need = pick(word, [(w, en) for en, fr in SPELLINGS.items() for w in (en, fr)], "need", bilingual=True)
        if need in changes:
            raise Refusal("given-twice", name=word)
        if not sign and text.lstrip().startswith("+"):
            raise Refusal("plus-or-value", name=word, word=text.strip("+ "))
        if not sign and "d" not in fold(text) and fold(text) not in NOBODY:
            check_range(f"need.{need}", parse_integer(text), 0, limits.AMOUNT)
        changes[need] = sign, None if not sign and fold(text) in NOBODY else parse_positive(text)
    return changes


def stock(run: Run, command: Stock) -> None:
    team = (
        PARTY
        if fold(command.team) in (PARTY, "groupe")
        else find_name(command.team, run.table.teams, "stock")
    )
    rations = run.table.stocks.get(team, Rations())
    for need, (sign, amount) in read_changes(run, command).items():
        before, count = (
            getattr(rations, need),
            None if amount is None else max(0, run.total(amount, "rations", secret=True)),
        )
        if sign < 0 and before is None:
            raise Refusal("not-counted", need=f"need.{need}")
        if sign and count is not None:
            count = max(0, min(limits.AMOUNT, (before or 0) + sign * count))
        rations = replace(rations, **{need: count})
        run.say(
            (happened.StockUncounted if count is None else happened.StockSet)(
                team=team_label(team), need=f"need.{need}", count=count
            ),
            RULE,
        )
    # One that was no longer counted is stocked anew, after the others.
    others = {name: left for name, left in run.table.stocks.items() if name != team or left != Rations()}
    run.change_table(stocks=others | {team: rations})
    if not agenda.find(run.table, MEAL):
        meal = AgendaEntry(
            MEAL, next_at(NOON, run.now), kept.store([Stock(PARTY, {})]), period=DAY, by_its_verb=True
        )
        # The agenda goes first, so a stock that it fills at noon serves that very noon.
        is_now = run.entry and time_of_day(run.now) == NOON
        agenda.keep(run, (*run.table.agenda, replace(meal, due=run.now) if is_now else meal))


def team_label(team: str) -> Label:
    return "team.party" if team == PARTY else verbatim(team)


def _needless(character: Character, lacks: tuple[str, ...]) -> frozenset[str]:
    return frozenset(listed(character, "spared").intersection(lacks))


def _fares_anew(character: Character, id: str, served: bool) -> bool:
    hazard = next((e for e in courses(character, "hazard") if e.id == id), None)
    return bool(hazard and hazard.holder == HOLDER) if served else not hazard


def eaters(
    game: Ruleset, characters: Mapping[str, Character], table: Table
) -> Iterator[tuple[str, str, list[Character]]]:
    """Each counted need of each stock, with those whom no earlier stock will have served, in order."""
    fed: dict[str, set[str]] = {need: set() for need in game.needs}
    for team, rations in table.stocks.items():
        names = (
            table.teams[team]
            if team != PARTY
            else [c.name for c in characters.values() if not (c.npc or c.offstage)]
        )
        members = [characters[name] for name in names if not characters[name].dead]
        spared = [member.ask(_needless, tuple(game.needs.values())) for member in members]
        for need, hazard in game.needs.items():
            if (count := getattr(rations, need)) is not None:
                hungry = [
                    m
                    for m, ids in zip(members, spared, strict=True)
                    if m.name not in fed[need] and hazard not in ids
                ]
                fed[need].update(member.name for member in hungry[:count])
                yield team, need, hungry


def serve(run: Run, entry: AgendaEntry, command: Stock) -> None:
    game, stocks, unserved = ruleset(run), dict(run.table.stocks), dict[str, float]()
    queues = [
        (*queue, getattr(stocks[queue[0]], queue[1])) for queue in eaters(game, run.characters, run.table)
    ]
    fed = {f"{need},{character.id}" for _, need, hungry, count in queues for character in hungry[:count]}
    for team, need, hungry, count in queues:
        stocks[team] = replace(stocks[team], **{need: max(0, count - len(hungry))})
        without = {
            key: character.name
            for character in hungry[count:]
            if (key := f"{need},{character.id}") not in fed and key not in unserved
        }
        unserved |= dict.fromkeys(without, 1)
        if without:
            is_new = not without.keys() <= entry.memory.keys()
            run.say(
                (happened.WentWithout if is_new else happened.StillWithout)(
                    team=team_label(team), need=need, names=list(without.values())
                ),
                RULE,
            )
            for name in without.values() if is_new else ():
                run.stop("stock", name, team=team, need=need)
    run.change_table(stocks=stocks)
    for character in run.characters.values() if unserved or entry.memory else ():
        for need, id in game.needs.items():
            served = f"{need},{character.id}" not in unserved
            if id in run.rules.entries and not character.dead and character.ask(_fares_anew, id, served):
                run.then(Fare(character.name, id), character.name)
    agenda.remember(run, MEAL, unserved)
    if all(rations == Rations() for rations in stocks.values()):
        agenda.drop(run, entry)


def fare(run: Run, task: Fare) -> None:
    game, actor = ruleset(run), run.actor(task.name)
    if hazard := actor.find(Course, task.hazard):
        interpreter.end(actor, hazard)
    else:
        applying.start_hazard(actor, run.rules.entries[task.hazard], holder=HOLDER)
    game.settle(actor)
