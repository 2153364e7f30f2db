"""Epidemics: an entry of the agenda that has carriers meet others each evening."""

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.plans import AgendaEntry
from chevet.core.model.state import AnyCharacter
from chevet.core.notation.clock import DAY, HOUR, next_at
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import fold
from chevet.core.play import agenda
from chevet.core.play.run import Run
from chevet.core.play.who import named_by
from chevet.effects import happened
from chevet.effects.commands import Epidemic, Recovered
from chevet.effects.ruleset import ruleset

RULE = "ruling:epidemics"
EVENING = 20 * HOUR


def read_contacts(run: Run, command: Epidemic) -> int:
    if fold(str(command.contacts)) in ("all", "tous", "toutes"):
        return limits.CHARACTERS
    check_range("contacts", contacts := parse_integer(str(command.contacts)), 1, limits.CHARACTERS)
    return contacts


def begin(run: Run, command: Epidemic) -> None:
    game = ruleset(run)
    id, members = game.choose("disease", command.id, run.table), run.targets(command.among)
    entry = agenda.add(
        run, next_at(EVENING, run.now), [replace(command, id=id)], period=DAY, by_its_verb=True
    )
    cause = game.find_entry(id, run.table).value.label
    run.say(happened.Epidemic(number=entry.number, due=entry.due, cause=cause, count=len(members)), RULE)
    if not any(effect.id == id for name in members for effect in run.characters[name].effects):
        run.say(happened.EpidemicUnseeded(cause), RULE)


def _carries(character: AnyCharacter, id: str) -> bool:
    return any(effect.id == id and effect.sickens for effect in character.effects)


def spread(run: Run, entry: AgendaEntry, command: Epidemic) -> None:
    game, id = ruleset(run), command.id
    members = (run.characters[name] for name in named_by(command.among, run.characters, run.table))
    mingling = [member for member in members if not (member.dead or member.isolated)]
    others = len(mingling) - 1
    contacts, met = min(read_contacts(run, command), others), set[int]()
    for place, member in enumerate(mingling):
        if _carries(member, id):
            # Not the entry's number: entries that players know nothing of must not change who falls ill.
            key = f"{run.seed}/{id}/{run.now}/{member.name}"
            picks = range(others) if contacts == others else run.chance.pick(key, others, contacts)
            met.update(pick + (pick >= place) for pick in picks)
            run.work += contacts / 100
    for member in (mingling[place] for place in sorted(met)):
        has_had_it = member.id in entry.memory or any(effect.id == id for effect in member.effects)
        if not has_had_it and game.host.conditions.listed(member, "spared").isdisjoint((id, "diseases")):
            run.then(game.plain_apply(member.name, id, secret=command.secret), member.name)


def recovered(run: Run, task: Recovered) -> None:
    for entry in run.table.agenda:
        if any((stored["verb"], stored.get("id")) == ("epidemic", task.id) for stored in entry.commands):
            agenda.remember(run, entry.number, entry.memory | {run.characters[task.name].id: 1})
