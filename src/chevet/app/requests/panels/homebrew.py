"""The homebrew panel's answers. Its forms edit the very tables that a TOML file holds."""

from statistics import median_low
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chevet.app.request import Request, Visit
from chevet.app.requests.panels.danger import AimedBrew, DangerTable, aim_in_words, danger_in_words
from chevet.app.requests.panels.drafts import BrewProblem, Draft, PackEntry, problem_of, rehearse
from chevet.core import limits
from chevet.core.job import Job
from chevet.core.model.commands import Aim, RollDice
from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.notation.text import fold
from chevet.core.play import kept
from chevet.core.refusal import Refusal
from chevet.core.verbs.fields import write_field
from chevet.effects.model.course import applies
from chevet.effects.model.definition import TOXINS, Definition
from chevet.effects.model.reading import table_of, table_of_level
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs.declaring import kind_of
from chevet.effects.verbs.stocks import need_label
from chevet.exchange.importing.sources import read_homebrew
from chevet.views.creations import BrewForms, brew_forms
from chevet.wording.words import Words


class BrewEntry(Struct):
    id: str
    entry: PackEntry
    label: str = ""


class BrewCatalogue(Struct):
    """`built_in` is as this campaign plays it."""

    homebrew: list[BrewEntry]
    built_in: list[BrewEntry]
    supplies: list[BrewEntry]
    fields: list[BrewEntry]
    tables: list[str]
    usual_virulence: int
    forms: BrewForms


class CheckedBrew(Struct):
    """Either a `problem`, or the `command` that saves it."""

    problem: BrewProblem | None = None
    command: dict[str, Any] | None = None
    lines: list[str] = []
    replaces: str | None = None
    has_danger: bool = False


def _as_played(definition: Definition, game: Ruleset, table: Table) -> PackEntry:
    """Under this campaign's house rules, so that a variant of it is tied to none."""
    rules = game.rules(table)
    phases = tuple(
        replace(phase, triggers=tuple(replace(t, rule=None) for t in phase.triggers if applies(t, rules)))
        for phase in definition.phases
    )

    def settled(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(settled, part))
        if not isinstance(part, dict):
            return part
        return {k: int(rules[v]) if k == "needed" and v in rules else settled(v) for k, v in part.items()}

    return dict(settled(table_of(replace(definition, phases=phases))))


def _is_table(game: Ruleset, table: Table, name: str) -> bool:
    commands = kept.load(game, table.prepared[name])
    return len(commands) == 1 and isinstance(commands[0], RollDice) and bool(commands[0].rows)


def _supply(name: str, lack: str, words: Words) -> BrewEntry:
    label = words.name(need_label(name))
    return BrewEntry(name, {"kind": "supply", "name": label} | ({"lack": lack} if lack else {}), label)


def _field(field: Field) -> BrewEntry:
    entry = {"kind": "field", "name": field.id, "holds": kind_of(field), "secret": field.secret}
    entry |= {"default": write_field(field, field.default)} if field.default else {}
    return BrewEntry(field.id, entry | {"levels": [table_of_level(one) for one in field.levels]}, field.id)


class ReadHomebrew(Request, tag="homebrew"):
    def answer(self, visit: Visit) -> BrewCatalogue:
        game, table, words = visit.campaign.game, visit.campaign.world().table, visit.words
        own, book = [entry.value for entry in table.homebrew], [e.value for e in game.built_in.values()]

        def by_name(definitions: list[Definition]) -> list[tuple[Definition, str]]:
            return sorted(((one, words.name(one.label)) for one in definitions), key=lambda p: fold(p[1]))

        return BrewCatalogue(
            homebrew=[BrewEntry(one.id, table_of(one), name) for one, name in by_name(own)],
            built_in=[BrewEntry(one.id, _as_played(one, game, table), name) for one, name in by_name(book)],
            supplies=[_supply(need.name, need.lack, words) for need in table.supplies],
            fields=[_field(field) for field in table.fields],
            tables=[name for name in sorted(table.prepared, key=fold) if _is_table(game, table, name)],
            usual_virulence=median_low([one.virulence for one in book if one.kind in TOXINS] or [0]),
            forms=brew_forms(game, table, words),
        )


class CheckBrew(Request, tag="check-brew"):
    """A half-written draft is an ordinary thing, so its mistake is an answer and not a refusal."""

    draft: Draft

    def answer(self, visit: Visit) -> CheckedBrew:
        try:
            found = rehearse(visit.campaign, self.draft, visit.words)
        except Refusal as refusal:
            return CheckedBrew(problem_of(refusal, visit.words))
        return CheckedBrew(
            None, msgspec.to_builtins(found.command), found.lines, found.replaces, bool(found.peril)
        )


class WeighBrew(Request, tag="brew-danger"):
    draft: Draft
    duration: str | None = None

    def answer(self, visit: Visit) -> Job[DangerTable]:
        found = rehearse(visit.campaign, self.draft, visit.words)
        return danger_in_words(visit.campaign.game, found.table, found.peril, self.duration, visit.words)


class AimBrew(Request, tag="brew-aim"):
    """The virulence at which the draft fells `down` percent of such characters within `duration`."""

    draft: Draft
    down: Annotated[float, Meta(ge=0, le=100)]
    duration: str | None = None
    score: Annotated[int, Meta(ge=-limits.STAT, le=limits.STAT)] | None = None
    pv: Annotated[int, Meta(ge=1, le=limits.PV)] | None = None

    def answer(self, visit: Visit) -> Job[AimedBrew]:
        found = rehearse(visit.campaign, self.draft, visit.words)
        query = Aim(found.peril, self.down, self.duration, self.score, self.pv)
        return aim_in_words(visit.campaign.game, found.table, query, visit.words)


class ReadPastedBrew(Request, tag="read-brew"):
    """The entries of pasted TOML or of a stat block, for the form to take up."""

    text: str

    def answer(self, visit: Visit) -> list[BrewEntry]:
        entries = read_homebrew(visit.campaign.game, self.text, visit.words.say("exchange.unnamed"))
        if not entries:
            raise Refusal("no-homebrew-pasted")
        return [BrewEntry(entry.id, table_of(entry)) for entry in entries]
