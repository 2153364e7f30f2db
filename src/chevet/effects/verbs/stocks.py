"""Supplies: the `supply` and `stock` commands, and the meal that the agenda serves each noon."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Command
from chevet.core.model.plans import MEAL, AgendaEntry, Need
from chevet.core.model.state import Character, Table
from chevet.core.model.who import NOBODY, PARTY, find_name
from chevet.core.notation.clock import DAY, NOON, next_at, time_of_day
from chevet.core.notation.dice import Amount, parse_positive
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import Label, fold, pick, slug, verbatim
from chevet.core.play import agenda, kept
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import split_key
from chevet.core.verbs.names import clean_name
from chevet.effects.model import happened
from chevet.effects.model.commands import Stock, Supply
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

    outlives_homebrew = True


def spellings(table: Table) -> list[tuple[str, str]]:
    """Each word for a supply, with its id. That of the GM's own is its name."""
    built_in = [(word, id) for id, french in SPELLINGS.items() for word in (id, french)]
    return built_in + [(need.name, need.name) for need in table.supplies if need.name not in SPELLINGS]


def find_need(word: str, table: Table) -> str:
    return pick(word, spellings(table), "need", bilingual=True)


def match_need(word: str, table: Table) -> str | None:
    return next((id for spelling, id in spellings(table) if slug(spelling) == slug(word)), None)


def need_label(need: str) -> Label:
    return f"need.{need}" if need in SPELLINGS else verbatim(need)


def told_as_lacking(need: str) -> dict[str, str]:
    """The parameters of the phrases `lack.…`."""
    return {"need": need} if need in SPELLINGS else {"need": "own", "supply": need}


def clean_supply_name(written: str) -> str:
    """`stock` must be able to read it before an `=`."""
    name = clean_name(written)
    if not slug(name) or "=" in name or split_key(name)[1]:
        raise Refusal("bad-supply-name", word=written)
    return name


def declare(run: Run, command: Supply) -> None:
    game, table = ruleset(run), run.table
    name = match_need(command.name, table) or clean_supply_name(command.name)
    if command.lack is None:
        lack = game.needs.get(name, "")
    else:
        lack = "" if fold(command.lack) in NOBODY else game.choose("lack", command.lack, table)
    needs = {need.name: need for need in table.supplies} | {name: Need(name, lack)}
    if lack == game.needs.get(name):
        del needs[name]
    if len(needs) > limits.SUPPLIES:
        raise Refusal("too-many-supplies", limit=limits.SUPPLIES)
    run.change_table(supplies=tuple(needs.values()))
    hazard = run.rules.entries.get(lack)
    run.say(happened.SupplyDeclared(need_label(name), hazard.value.cause if hazard else ""), RULE)


def forget(run: Run, name: str) -> None:
    """Food and water stay, and go back to the game's lack. Whoever lacked it recovers at the next noon."""
    table = run.table
    run.change_table(supplies=tuple(need for need in table.supplies if need.name != name))
    if name not in SPELLINGS:
        run.change_table(stocks={team: _without(rations, name) for team, rations in table.stocks.items()})
    run.say(happened.SupplyForgotten(need_label(name)), RULE)


def _without(rations: Mapping[str, int], need: str) -> dict[str, int]:
    return {other: count for other, count in rations.items() if other != need}


def read_changes(run: Run, command: Stock) -> dict[str, tuple[int, Amount | None]]:
    """Each need with the sign of a relative change, or 0, and the amount."""
    if not command.fields:
        raise Refusal("missing-option", verb="stock", option=["vivres", "food"])
    changes: dict[str, tuple[int, Amount | None]] = {}
    for key, value in command.fields.items():
        (word, sign), text = split_key(key), str(value)
        need = find_need(word, run.table)
        if need in changes:
            raise Refusal("given-twice", name=word)
        if not sign and text.lstrip().startswith("+"):
            raise Refusal("plus-or-value", name=word, word=text.strip("+ "))
        if not sign and "d" not in fold(text) and fold(text) not in NOBODY:
            check_range(need_label(need), parse_integer(text), 0, limits.AMOUNT)
        changes[need] = sign, None if not sign and fold(text) in NOBODY else parse_positive(text)
    return changes


def stock(run: Run, command: Stock) -> None:
    team = (
        PARTY
        if fold(command.team) in (PARTY, "groupe")
        else find_name(command.team, run.table.teams, "stock")
    )
    rations = run.table.stocks.get(team, {})
    for need, (sign, amount) in read_changes(run, command).items():
        before, count = (
            rations.get(need),
            None if amount is None else max(0, run.total(amount, "rations", secret=True)),
        )
        if sign < 0 and before is None:
            raise Refusal("not-counted", need=need_label(need))
        if sign and count is not None:
            count = max(0, min(limits.AMOUNT, (before or 0) + sign * count))
        rations = _without(rations, need) if count is None else rations | {need: count}
        run.say(
            (happened.StockUncounted if count is None else happened.StockSet)(
                team=team_label(team), need=need_label(need), count=count
            ),
            RULE,
        )
    # One that was no longer counted is stocked anew, after the others.
    others = {name: left for name, left in run.table.stocks.items() if name != team or left}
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


def _changes_of_fare(character: Character, lacks: tuple[str, ...]) -> tuple[str, ...]:
    """The hazards that end because he was served, then those that begin because he was not."""
    had = {hazard.id: hazard.holder for hazard in courses(character, "hazard")}
    ended = [id for id, holder in had.items() if holder == HOLDER and id not in lacks]
    return (*ended, *(id for id in lacks if id not in had))


def eaters(
    game: Ruleset, characters: Mapping[str, Character], table: Table
) -> Iterator[tuple[str, str, list[Character]]]:
    """Each counted need of each stock, with those whom no earlier stock will have served, in order."""
    supplies = game.supplies(table)
    fed: dict[str, set[str]] = {need: set() for need in supplies}
    # Whoever is spared the game's hunger or thirst does without, whatever the GM's lack.
    lacks = (*supplies.values(), *game.needs.values())
    for team, rations in table.stocks.items():
        names = (
            table.teams[team]
            if team != PARTY
            else [c.name for c in characters.values() if not (c.npc or c.offstage)]
        )
        members = [characters[name] for name in names if not characters[name].dead]
        spared = [member.ask(_needless, lacks) for member in members]
        for need, hazard in supplies.items():
            if need in rations:
                hungry = [
                    m
                    for m, ids in zip(members, spared, strict=True)
                    if m.name not in fed[need] and hazard not in ids and game.needs.get(need) not in ids
                ]
                fed[need].update(member.name for member in hungry[: rations[need]])
                yield team, need, hungry


def serve(run: Run, entry: AgendaEntry, command: Stock) -> None:
    game, stocks, unserved = ruleset(run), dict(run.table.stocks), dict[str, float]()
    queues = [(*queue, stocks[queue[0]][queue[1]]) for queue in eaters(game, run.characters, run.table)]
    fed = {f"{need},{character.id}" for _, need, hungry, count in queues for character in hungry[:count]}
    for team, need, hungry, count in queues:
        stocks[team] = stocks[team] | {need: max(0, count - len(hungry))}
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
                    team=team_label(team), names=list(without.values()), **told_as_lacking(need)
                ),
                RULE,
            )
            for name in without.values() if is_new else ():
                run.stop("stock", name, team=team, need=need)
    run.change_table(stocks=stocks)
    hazards = {need: id for need, id in game.supplies(run.table).items() if id in run.rules.entries}
    for character in run.characters.values() if unserved or entry.memory else ():
        lacks = {id: None for need, id in hazards.items() if f"{need},{character.id}" in unserved}
        for id in () if character.dead else character.ask(_changes_of_fare, tuple(lacks)):
            run.then(Fare(character.name, id), character.name)
    agenda.remember(run, MEAL, unserved)
    if not any(stocks.values()):
        agenda.drop(run, entry)


def fare(run: Run, task: Fare) -> None:
    game, actor = ruleset(run), run.actor(task.name)
    if hazard := actor.find(Course, task.hazard):
        interpreter.end(actor, hazard)
    else:
        applying.start_hazard(actor, run.rules.entries[task.hazard], holder=HOLDER)
    game.settle(actor)
