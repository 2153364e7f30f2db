"""The homebrew panel's answers. Its form edits the very tables that a TOML file holds."""

from typing import Any

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from msgspec import Struct

from chevet.core.model.state import Table, World
from chevet.core.notation.clock import UNITS
from chevet.core.notation.text import fold, slug
from chevet.core.refusal import Refusal
from chevet.effects.checking import ZONES
from chevet.effects.commands import Brew
from chevet.effects.definition import Definition
from chevet.exchange.blocks import has_blocks
from chevet.exchange.packs import is_pack, table_of
from chevet.exchange.sources import read_source
from chevet.open_campaign import OpenCampaign
from chevet.views.reference import describe_definition
from chevet.web.panel_rules import danger_in_words, setting_label
from chevet.wording.words import Words

# What the checker says to the author of a file, said again for someone who fills in a form.
_FORM_PROBLEMS = ("missing-key", "wrong-type", "aftermath-moves", "trigger-timing", "bad-duration")


class Draft(Struct):
    """`id` is that of the entry being edited; a new one takes its id from its name."""

    entry: dict[str, Any]
    id: str | None = None


class Pasted(Struct):
    text: str


def _brewed(campaign: OpenCampaign, draft: Draft, words: Words) -> tuple[Table, Definition]:
    """The draft once checked, and a table that has nothing else but the house rules."""
    name = draft.entry.get("name")
    written = str((name.get(words.language) if isinstance(name, dict) else name) or "")
    if not written.strip():
        raise Refusal("bad-entry", entry="", key="name", problem=Refusal("missing-key"))
    bare = World(campaign.game.id, 0, table=Table(campaign.world().table.rules))
    table = campaign.rehearse(bare, Brew({draft.id or written: draft.entry})).world.table
    return table, table.homebrew[0].value


def _problem(refusal: Refusal, words: Words) -> dict[str, str]:
    """Where in the entry the mistake is, and what it is."""
    if refusal.code != "bad-entry":
        key = "name" if refusal.code in ("bad-id", "id-reserved") else ""
        return {"key": key, "message": words.explain(refusal)}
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
    return {"key": key, "message": message[:1].upper() + message[1:]}


def _vocabulary(campaign: OpenCampaign, words: Words) -> dict[str, Any]:
    """Each list is of (id, label)."""
    vocabulary = campaign.game.vocabulary

    def named(ids: tuple[str, ...], prefix: str = "") -> list[tuple[str, str]]:
        return [(id, words.name(prefix + id)) for id in ids]

    def stat_label(id: str) -> str:
        own = f"panels.brew.stat.{id}"
        return words.say(own) if words.phrase(own) else words.name(f"field.{id}")

    return {
        "conditions": sorted(named(vocabulary.conditions), key=lambda pair: fold(pair[1])),
        "damage_types": named(vocabulary.damage_types),
        "stats": [(id, stat_label(id)) for id in vocabulary.stats],
        "skills": named(vocabulary.skills),
        "zones": named(ZONES),
        "doubles": [(id, words.say(f"panels.brew.doubles.{id}")) for id in vocabulary.doubles],
        "settings": [
            (f"{rule.id}={value}", f"{words.name(f'rule.{rule.id}')} — {setting_label(rule, value, words)}")
            for rule in vocabulary.house_rules
            for value in rule.values
        ],
        "counts": [
            (rule.id, words.name(f"rule.{rule.id}"))
            for rule in vocabulary.house_rules
            if all(value.isdigit() and int(value) for value in rule.values)
        ],
        "has_costs": vocabulary.has_costs,
        "units": UNITS,
    }


@get("/panels/homebrew", sync_to_thread=True)
def catalogue(campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words]) -> dict[str, Any]:
    def listed(definitions: list[Definition]) -> list[dict[str, Any]]:
        return [
            {"id": one.id, "label": words.name(one.label), "entry": table_of(one)}
            for one in sorted(definitions, key=lambda one: fold(words.name(one.label)))
        ]

    return {
        "homebrew": listed([entry.value for entry in campaign.world().table.homebrew]),
        "built_in": listed([entry.value for entry in campaign.game.built_in.values()]),
        "vocabulary": _vocabulary(campaign, words),
    }


@post("/panels/homebrew/check", sync_to_thread=True, status_code=200)
def check(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], data: JSONBody[Draft]
) -> dict[str, Any]:
    """A half-written draft is an ordinary thing, so its mistake is an answer and not a refusal."""
    try:
        _, definition = _brewed(campaign, data, words)
    except Refusal as refusal:
        return {"problem": _problem(refusal, words)}
    taken = campaign.game.catalogue(campaign.world().table).get(definition.id)
    is_own = data.id is not None and slug(data.id) == definition.id
    return {
        "id": definition.id,
        "lines": describe_definition(campaign.game, definition, words),
        "replaces": words.name(taken.value.label) if taken and not is_own else None,
    }


@post("/panels/homebrew/danger", sync_to_thread=True, status_code=200)
def draft_danger(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], data: JSONBody[Draft]
) -> dict[str, Any]:
    table, definition = _brewed(campaign, data, words)
    return danger_in_words(campaign.game, table, definition.id, None, words)


@post("/panels/homebrew/read", sync_to_thread=True, status_code=200)
def read_pasted(
    campaign: NamedDependency[OpenCampaign], words: NamedDependency[Words], data: JSONBody[Pasted]
) -> list[dict[str, Any]]:
    """The entries of pasted TOML or of a stat block, for the form to take up."""
    # Anything else would be refused as a spreadsheet with no headings.
    is_homebrew = is_pack(data.text) or has_blocks(data.text)
    entries = read_source(campaign.game, "", data.text.encode("utf-8"), words).entries if is_homebrew else {}
    if not entries:
        raise Refusal("no-homebrew-pasted")
    return [{"id": id, "entry": entry} for id, entry in entries.items()]
