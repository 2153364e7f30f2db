"""The homebrew panel's answers. Its form edits the very tables that a TOML file holds."""

from statistics import median_low
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from chevet.app.request import Request, Visit
from chevet.app.requests.panels.danger import AimedBrew, DangerTable, aim_in_words, danger_in_words
from chevet.app.requests.panels.rules import setting_label
from chevet.core import limits
from chevet.core.job import Job
from chevet.core.model.commands import Aim, Batch, Command, Rename
from chevet.core.model.state import Table, World
from chevet.core.notation.clock import UNITS
from chevet.core.notation.text import fold, slug
from chevet.core.refusal import Refusal
from chevet.effects.model.commands import Brew
from chevet.effects.model.definition import TOXINS, Definition
from chevet.effects.model.reading import table_of
from chevet.effects.verbs.naming import id_after_renaming
from chevet.exchange.importing.sources import read_homebrew
from chevet.open_campaign import OpenCampaign
from chevet.views.reference import describe_definition
from chevet.wording.words import Words

# What the checker says to the author of a file, said again for someone who fills in a form.
_FORM_PROBLEMS = ("missing-key", "wrong-type", "aftermath-moves", "trigger-timing", "bad-duration")


# An entry as a pack writes it. A draft may hold anything, until it is checked.
PackEntry = dict[str, Any]
Labelled = list[tuple[str, str]]


class BrewVocabulary(Struct):
    conditions: Labelled
    damage_types: Labelled
    stats: Labelled
    skills: Labelled
    zones: Labelled
    doubles: Labelled
    numbers: Labelled
    spared: Labelled
    settings: Labelled
    counts: Labelled
    has_costs: bool
    has_remedies: bool
    usual_virulence: int
    units: dict[str, int]


class BrewEntry(Struct):
    id: str
    entry: PackEntry
    label: str = ""


class BrewCatalogue(Struct):
    homebrew: list[BrewEntry]
    built_in: list[BrewEntry]
    vocabulary: BrewVocabulary


class BrewProblem(Struct):
    """`key` says where in the entry the mistake is."""

    key: str
    message: str


class CheckedBrew(Struct):
    """Either a `problem`, or the `command` that saves it."""

    problem: BrewProblem | None = None
    command: dict[str, Any] | None = None
    lines: list[str] = []
    replaces: str | None = None


class Draft(Struct):
    """`id` is that of the entry being edited; a new one takes its id from its name."""

    entry: PackEntry
    id: str | None = None


class _Brewed(Struct):
    command: Command
    table: Table
    definition: Definition


def _brewed(campaign: OpenCampaign, draft: Draft, words: Words) -> _Brewed:
    """What saving the draft would do."""
    name = draft.entry.get("name")
    written = str((name.get(words.language) if isinstance(name, dict) else name) or "")
    if not written.strip():
        raise Refusal("bad-entry", entry="", key="name", problem=Refusal("missing-key"))
    world = campaign.world()
    table = world.table
    old = next((entry.value for entry in table.homebrew if entry.value.id == draft.id), None)
    id, renaming = old.id if old else written, list[Command]()
    if old and written not in (old.label.fr, old.label.en):
        id = id_after_renaming(old, written, campaign.game.built_in)
        renaming.append(Rename(old.id, written, "homebrew"))
    command = Batch((*renaming, Brew({id: draft.entry}))) if renaming else Brew({id: draft.entry})
    bare = World(campaign.game.id, 0, table=Table(table.rules, homebrew=table.homebrew, fields=table.fields))
    after = campaign.rehearse(bare, command).world.table
    return _Brewed(command, after, campaign.game.catalogue(after)[slug(id)].value)


def _problem(refusal: Refusal, words: Words) -> BrewProblem:
    if refusal.code != "bad-entry":
        key = "name" if refusal.code in ("bad-id", "bad-name", "id-reserved", "entry-name-taken") else ""
        return BrewProblem(key, words.explain(refusal))
    key, problem = refusal.params["key"], refusal.params["problem"]
    if problem.code == "trigger-timing":
        key += ".every"
    if problem.code == "missing-key" and key.endswith(".steps"):
        message = words.say("panels.brew.problem.no-step")
    elif key.endswith((".to", ".then")):
        message = words.say("panels.brew.problem.no-phase")
    elif problem.code in _FORM_PROBLEMS:
        message = words.say(f"panels.brew.problem.{problem.code}")
    else:
        message = words.explain(problem)
    return BrewProblem(key, message[:1].upper() + message[1:])


def _vocabulary(campaign: OpenCampaign, words: Words) -> BrewVocabulary:
    game, table = campaign.game, campaign.world().table
    toxins = [entry.value for entry in game.built_in.values() if entry.value.kind in TOXINS]

    def named(source: str) -> list[tuple[str, str]]:
        return [(id, words.name(id)) for id in game.choices(source, table)]

    def stat_label(id: str) -> str:
        own = f"panels.brew.stat.{id}"
        return words.say(own) if words.phrase(own) else words.name(f"field.{id}")

    return BrewVocabulary(
        conditions=sorted(named("condition"), key=lambda pair: fold(pair[1])),
        damage_types=named("damage"),
        stats=[(id, stat_label(id)) for id in game.choices("adjustable", table)],
        skills=named("stat") if game.has_edges else [],
        zones=named("zone"),
        doubles=[(id, words.say(f"panels.brew.doubles.{id}")) for id in game.choices("doubles", table)],
        numbers=[(id, stat_label(id)) for id in game.choices("number", table)],
        spared=named("spared"),
        settings=[
            (f"{rule.id}={value}", f"{words.name(f'rule.{rule.id}')} — {setting_label(rule, value, words)}")
            for rule in game.house_rules
            for value in rule.values
        ],
        counts=[
            (rule.id, words.name(f"rule.{rule.id}"))
            for rule in game.house_rules
            if all(value.isdigit() and int(value) for value in rule.values)
        ],
        has_costs=bool(game.pays_with),
        has_remedies=any(verb.name == "buy" for verb in campaign.game.verbs),
        usual_virulence=median_low([toxin.virulence for toxin in toxins] or [0]),
        units=dict(UNITS),
    )


class ReadHomebrew(Request, tag="homebrew"):
    def answer(self, visit: Visit) -> BrewCatalogue:
        campaign, words = visit.campaign, visit.words

        def listed(definitions: list[Definition]) -> list[BrewEntry]:
            return [
                BrewEntry(one.id, table_of(one), words.name(one.label))
                for one in sorted(definitions, key=lambda one: fold(words.name(one.label)))
            ]

        return BrewCatalogue(
            homebrew=listed([entry.value for entry in campaign.world().table.homebrew]),
            built_in=listed([e.value for e in campaign.game.built_in.values() if e.value.kind in TOXINS]),
            vocabulary=_vocabulary(campaign, words),
        )


class CheckBrew(Request, tag="check-brew"):
    """A half-written draft is an ordinary thing, so its mistake is an answer and not a refusal."""

    draft: Draft

    def answer(self, visit: Visit) -> CheckedBrew:
        campaign, words = visit.campaign, visit.words
        try:
            brewed = _brewed(campaign, self.draft, words)
        except Refusal as refusal:
            return CheckedBrew(_problem(refusal, words))
        definition = brewed.definition
        taken = campaign.game.catalogue(campaign.world().table).get(definition.id)
        is_own = self.draft.id is not None and slug(self.draft.id) == definition.id
        return CheckedBrew(
            command=msgspec.to_builtins(brewed.command),
            lines=describe_definition(campaign.game, definition, words),
            replaces=words.name(taken.value.label) if taken and not is_own else None,
        )


class WeighBrew(Request, tag="brew-danger"):
    draft: Draft

    def answer(self, visit: Visit) -> Job[DangerTable]:
        campaign, words = visit.campaign, visit.words
        brewed = _brewed(campaign, self.draft, words)
        table, definition = brewed.table, brewed.definition
        return danger_in_words(campaign.game, table, definition.id, None, words)


class AimBrew(Request, tag="brew-aim"):
    """The virulence at which the draft fells `down` percent of such characters within `duration`."""

    draft: Draft
    down: Annotated[float, Meta(ge=0, le=100)]
    duration: str | None = None
    score: Annotated[int, Meta(ge=-limits.STAT, le=limits.STAT)] | None = None
    pv: Annotated[int, Meta(ge=1, le=limits.PV)] | None = None

    def answer(self, visit: Visit) -> Job[AimedBrew]:
        brewed = _brewed(visit.campaign, self.draft, visit.words)
        query = Aim(brewed.definition.id, self.down, self.duration, self.score, self.pv)
        return aim_in_words(visit.campaign.game, brewed.table, query, visit.words)


class ReadPastedBrew(Request, tag="read-brew"):
    """The entries of pasted TOML or of a stat block, for the form to take up."""

    text: str

    def answer(self, visit: Visit) -> list[BrewEntry]:
        entries = read_homebrew(visit.campaign.game, self.text, visit.words.say("exchange.unnamed"))
        if not entries:
            raise Refusal("no-homebrew-pasted")
        return [BrewEntry(entry.id, table_of(entry)) for entry in entries]
