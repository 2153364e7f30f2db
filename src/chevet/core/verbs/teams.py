"""Teams: a name for several characters."""

import re

from chevet.core import limits
from chevet.core.model import happened
from chevet.core.model.commands import Team
from chevet.core.model.who import GONE, GROUPS, NOBODY, find_name, match_name, split_names
from chevet.core.notation.text import fold
from chevet.core.play import agenda
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import references
from chevet.core.verbs.names import check_free, clean_name

_RULE = "ruling:teams"


def dissolves(run: Run, command: Team) -> bool:
    words = split_names(command.who)
    return len(words) == 1 and fold(words[0]) in NOBODY and not match_name(words[0], run.characters)


def check_name(run: Run, name: str) -> None:
    if fold(name) in (*GROUPS, *NOBODY):
        raise Refusal("reserved-name", word=name)
    if re.search(r"^-|[*/=]", fold(name)):
        raise Refusal("bad-team-name", word=name)
    check_free(run, name, but="team")


def _rename_in_agenda(run: Run, old: str, new: str) -> None:
    """In a WHO, a dissolved team names nobody, like someone who has left, until it is made again."""
    references.follow_in_agenda(run, references.Renaming("character", {old: new}))


def team(run: Run, command: Team) -> None:
    teams = run.table.teams
    if dissolves(run, command):
        name = find_name(command.name, teams, "team")
        stocks = dict(run.table.stocks)
        rations = stocks.pop(name, None)
        run.say(
            (happened.TeamDissolvedStocked if rations else happened.TeamDissolved)(name),
            _RULE,
        )
        run.change_table(
            teams={team: members for team, members in teams.items() if team != name}, stocks=stocks
        )
        _rename_in_agenda(run, name, GONE + name)
        return
    name = match_name(command.name, teams) or clean_name(command.name)
    check_name(run, name)
    if name not in teams and len(teams) >= limits.TEAMS:
        raise Refusal("too-many-teams", limit=limits.TEAMS)
    members = run.targets(command.who)
    if name not in teams:
        _rename_in_agenda(run, GONE + name, name)
    run.change_table(teams=teams | {name: tuple(members)})
    run.say(happened.TeamMade(team=name, names=members), _RULE)
    agenda.rouse_all(run)
