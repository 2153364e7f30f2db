"""What the GM's forms and command bar ask for. None of it changes the campaign."""

from typing import Any

import msgspec
from msgspec import Struct

from chevet.app.request import Request, Visit
from chevet.core.model.commands import Rename, Who
from chevet.core.model.state import World
from chevet.core.model.who import named_by, split_names
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import written_fields
from chevet.language.completion import complete
from chevet.views.forms import Options, options
from chevet.views.help import VerbHelp, verb_help, verbs_help

FURTHEST_BACK = 500


class ReadOptions(Request, tag="options"):
    def answer(self, visit: Visit) -> Options:
        return options(visit.campaign.game, visit.campaign.world().table, visit.words)


class Sheet(Struct, frozen=True):
    name: str
    initiative: int
    fields: dict[str, str]


class ReadSheets(Request, tag="sheets"):
    def answer(self, visit: Visit) -> list[Sheet]:
        game, characters = visit.campaign.game, visit.campaign.world().characters
        return [
            Sheet(
                c.name, game.initiative(c) or 0, written_fields(game.rules(visit.campaign.world().table), c)
            )
            for c in characters
        ]


class Played(Struct, frozen=True):
    """`who` has its targets, under their present names."""

    command: dict[str, Any]
    who: list[str]


class ReadLately(Request, tag="lately"):
    """The commands of one verb, newest first, back to `seconds` or `commands` ago, or to one of `since`."""

    verb: str
    since: tuple[str, ...] = ()
    seconds: int | None = None
    commands: int = FURTHEST_BACK

    def answer(self, visit: Visit) -> list[Played]:
        game, found = visit.campaign.game, []
        with visit.campaign.reading() as file:
            present = {fold(character.name): character.name for character in file.world.characters}
            for number in range(file.head, max(0, file.head - min(self.commands, FURTHEST_BACK)), -1):
                heading = file.heading(number)
                command, verb = heading.command, game.verb_of[type(heading.command)].name
                is_old = self.seconds is not None and file.world.now - heading.ended > self.seconds
                if is_old or verb in self.since:
                    break
                if isinstance(command, Rename) and fold(command.name) in present:
                    present[fold(command.who)] = present.pop(fold(command.name))
                if verb == self.verb:
                    typed = msgspec.to_builtins(command)
                    found.append(Played(typed, _targets(file.world, typed.get("who", ()), present)))
        return found


def _targets(world: World, who: Who, present: dict[str, str]) -> list[str]:
    written, characters = split_names(who), {character.name: character for character in world.characters}
    try:
        return named_by(tuple(present.get(fold(word), word) for word in written), characters, world.table)
    except Refusal:  # one of them has left
        return [present[fold(word)] for word in written if fold(word) in present]


class Completion(Struct, frozen=True):
    """Each of `words` could follow what is `kept` of the line."""

    kept: str
    words: list[str]


class Complete(Request, tag="complete"):
    line: str

    def answer(self, visit: Visit) -> Completion:
        start, found = complete(visit.campaign.game, visit.campaign.world(), self.line, visit.words.language)
        return Completion(self.line[:start], found)


class ReadHelp(Request, tag="help"):
    """One verb in full or, without one, all in brief."""

    verb: str = ""

    def answer(self, visit: Visit) -> list[VerbHelp]:
        if not self.verb:
            return verbs_help(visit.words)
        return [verb_help(visit.words, visit.campaign.world().table, self.verb)]
