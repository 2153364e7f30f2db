"""Epidemics: an entry of the agenda that has carriers meet others each evening."""

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Command
from chevet.core.model.plans import AgendaEntry
from chevet.core.model.state import Character
from chevet.core.model.who import named_by
from chevet.core.notation.clock import DAY, HOUR, next_at
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import fold
from chevet.core.play import agenda, kept
from chevet.core.play.run import Run
from chevet.effects.model import happened
from chevet.effects.model.commands import Epidemic, Recovered
from chevet.effects.play.standing import listed
from chevet.effects.ruleset import ruleset

RULE = "ruling:epidemics"
EVENING = 20 * HOUR


def read_contacts(run: Run, command: Epidemic) -> int:
    return contacts_of(command)


def contacts_of(command: Epidemic) -> int:
    if fold(str(command.contacts)) in ("all", "tous", "toutes"):
        return limits.CHARACTERS
    check_range("contacts", contacts := parse_integer(str(command.contacts)), 1, limits.CHARACTERS)
    return contacts


def begin(run: Run, command: Epidemic) -> None:
    game = ruleset(run)
    id, members = game.choose("disease", command.id, run.table), run.targets(command.among)
    command, cause = replace(command, id=id), game.find_entry(id, run.table).value.label
    if running := _same_epidemic(run, command, members):
        # It keeps its number, and its memory of who has had the disease.
        anew = replace(running, commands=kept.store([command]))
        agenda.keep(run, (anew if entry is running else entry for entry in run.table.agenda))
        run.say(happened.EpidemicReplaced(number=running.number, cause=cause), RULE)
        return
    entry = agenda.add(run, next_at(EVENING, run.now), [command], period=DAY, by_its_verb=True)
    run.say(happened.Epidemic(number=entry.number, due=entry.due, cause=cause, count=len(members)), RULE)
    if run.telling and not any(e.id == id for name in members for e in run.characters[name].effects):
        run.say(happened.EpidemicUnseeded(cause), RULE)


def _same_epidemic(run: Run, command: Epidemic, members: list[str]) -> AgendaEntry | None:
    for entry in run.table.agenda:
        for other in kept.load(run.game, entry.commands) if entry.by_its_verb else ():
            if not isinstance(other, Epidemic) or other.id != command.id:
                continue
            if set(named_by(other.among, run.characters, run.table)) == set(members):
                return entry
    return None


class Mingle(Command, frozen=True):
    """An evening among these members. Those `over_it` have had the disease."""

    id: str
    names: tuple[str, ...]
    over_it: tuple[str, ...]
    contacts: int
    secret: bool


def mingles(character: Character) -> bool:
    return not (character.dead or character.isolated)


def spread(run: Run, entry: AgendaEntry, command: Epidemic) -> None:
    members = (run.characters[name] for name in named_by(command.among, run.characters, run.table))
    names = tuple(member.name for member in members if mingles(member))
    over_it = tuple(name for name in names if run.characters[name].id in entry.memory)
    run.then(
        Mingle(command.id, names, over_it, min(read_contacts(run, command), len(names) - 1), command.secret)
    )


def part(character: Character, id: str) -> tuple[bool, bool]:
    """Whether he carries it, and whether he may catch it."""
    if borne := [effect for effect in character.effects if effect.id == id]:
        return any(effect.sickens for effect in borne), False
    return False, listed(character, "spared").isdisjoint((id, "diseases"))


def mingle(run: Run, task: Mingle) -> None:
    game, names, carriers, exposed = ruleset(run), task.names, dict[str, int](), list[int]()
    for place, name in enumerate(names):
        carries, may_catch = run.characters[name].ask(part, task.id)
        if carries:
            # Not the entry's number: entries that players know nothing of must not change who falls ill.
            carriers[f"{run.seed}/{task.id}/{run.now}/{name}"] = place
        elif may_catch and name not in task.over_it:
            exposed.append(place)
    if carriers and exposed:
        run.work += len(carriers) * task.contacts / 100
        met = (
            exposed
            if task.contacts == len(names) - 1
            else run.chance.met(carriers, len(names), task.contacts, exposed)
        )
        for place in met:
            run.then(game.plain_apply(names[place], task.id, secret=task.secret), names[place])


def recovered(run: Run, task: Recovered) -> None:
    for entry in run.table.agenda:
        if any((stored["verb"], stored.get("id")) == ("epidemic", task.id) for stored in entry.commands):
            agenda.remember(run, entry.number, entry.memory | {run.characters[task.name].id: 1})
