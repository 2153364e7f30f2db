"""What the GM is writing in « Vos créations »: the command that would save it, and what it would then be."""

import re
from typing import Any

from msgspec import Struct

from chevet.core.model.commands import Batch, Command, Rename
from chevet.core.model.state import Table, World
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.effects.model.commands import Brew, DeclareField, Supply
from chevet.effects.model.definition import PERILS
from chevet.effects.verbs import declaring, stocks
from chevet.effects.verbs.naming import id_after_renaming
from chevet.open_campaign import OpenCampaign
from chevet.views.reference import describe_definition, describe_levels, describe_supply
from chevet.wording.words import Words

# An entry as a pack writes it. A draft may hold anything, until it is checked.
PackEntry = dict[str, Any]
# What the checker says to the author of a file, said again for someone who fills in a form.
_FORM_PROBLEMS = {
    **{
        code: code
        for code in ("missing-key", "wrong-type", "aftermath-moves", "trigger-timing", "bad-duration")
    },
    **dict.fromkeys(("range-backwards", "level-reversed"), "range-backwards"),
}
_EMPTY_LISTS = {"steps": "no-step", "rows": "no-row"}
_KEYS_AT_FAULT = {
    **dict.fromkeys(("bad-id", "bad-name", "id-reserved", "entry-name-taken", "name-in-use"), "name"),
    **dict.fromkeys(("bad-supply-name", "bad-field-name", "field-name-taken", "too-many-fields"), "name"),
    **dict.fromkeys(("text-has-no-levels", "too-many-levels"), "levels"),
    "field-kind-fixed": "holds",
}
_NAMES_A_PHASE = re.compile(r"(phases\[\d+\]\.then|(?<!rows)(?<!bonuses)(?<!levels)\[\d+\]\.to)$")


class Draft(Struct):
    """`id` is that of what is being edited. Beside an entry's kinds, `kind` may be "supply" or "field"."""

    entry: PackEntry
    id: str | None = None


class BrewProblem(Struct):
    """`key` says where in the entry the mistake is."""

    key: str
    message: str


class Rehearsed(Struct):
    """`peril` is the id of what a danger table would be about, in `table`."""

    command: Command
    table: Table
    lines: list[str]
    peril: str = ""
    replaces: str | None = None


def rehearse(campaign: OpenCampaign, draft: Draft, words: Words) -> Rehearsed:
    name = draft.entry.get("name")
    written = str((name.get(words.language) if isinstance(name, dict) else name) or "")
    if not written.strip():
        raise Refusal("bad-entry", entry="", key="name", problem=Refusal("missing-key"))
    kind = draft.entry.get("kind")
    return (_supply if kind == "supply" else _field if kind == "field" else _entry)(
        campaign, draft, written, words
    )


def _after(campaign: OpenCampaign, words: Words, *commands: Command) -> tuple[Command, Table, Words]:
    """On the rules alone: a draft is checked even while a die is awaited."""
    now, game = campaign.world().table, campaign.game
    bare = Table(now.rules, homebrew=now.homebrew, fields=now.fields, supplies=now.supplies)

    def leaves(command: Command) -> Table:
        return campaign.rehearse(World(game.id, 0, table=bare), command).world.table

    command = Batch(commands) if len(commands) > 1 else commands[0]
    table = leaves(command)
    # When only its name has changed, the journal must not tell of a new definition.
    command = next((one for one in commands if isinstance(one, Rename) and leaves(one) == table), command)
    return command, table, Words(words.language, game, lambda: table)


def _entry(campaign: OpenCampaign, draft: Draft, name: str, words: Words) -> Rehearsed:
    game, before = campaign.game, campaign.world().table
    old = next((entry.value for entry in before.homebrew if entry.value.id == draft.id), None)
    id, renaming = old.id if old else name, list[Command]()
    if old and name not in (old.label.fr, old.label.en):
        id = id_after_renaming(old, name, game.built_in)
        renaming.append(Rename(old.id, name, "homebrew"))
    entry = _renamed(draft.entry, old.id, id) if old else draft.entry
    command, table, words = _after(campaign, words, *renaming, Brew({id: entry}))
    definition = game.catalogue(table)[slug(id)].value
    taken = None if old else game.catalogue(before).get(definition.id)
    return Rehearsed(
        command,
        table,
        describe_definition(game, definition, words),
        definition.id if definition.kind in PERILS else "",
        words.name(taken.value.label) if taken else None,
    )


def _renamed(part: Any, old: str, new: str) -> Any:
    """A draft whose steps name itself goes on doing so under its new id."""
    if isinstance(part, list):
        return [_renamed(inner, old, new) for inner in part]
    if not isinstance(part, dict):
        return part
    renamed = {key: _renamed(inner, old, new) for key, inner in part.items()}
    if "do" in part and part.get("id") == old:
        renamed["id"] = new
    if isinstance(spared := part.get("spared"), list):
        renamed["spared"] = [new if id == old else id for id in spared]
    return renamed


def _supply(campaign: OpenCampaign, draft: Draft, name: str, words: Words) -> Rehearsed:
    before = campaign.world().table
    old, taken = stocks.match_need(draft.id or "", before), stocks.match_need(name, before)
    is_renamed = old and old not in stocks.SPELLINGS and old != name
    renaming = [Rename(old, name, "supply")] if old and is_renamed else []
    supply = Supply(name, str(draft.entry.get("lack") or "none"))
    command, table, words = _after(campaign, words, *renaming, supply)
    lack = campaign.game.supplies(table)[stocks.find_need(name, table)]
    return Rehearsed(
        command,
        table,
        describe_supply(campaign.game, table, lack, words),
        lack,
        words.name(stocks.need_label(taken)) if taken and taken != old else None,
    )


def _field(campaign: OpenCampaign, draft: Draft, name: str, words: Words) -> Rehearsed:
    before, entry = campaign.world().table, draft.entry
    old, taken = declaring.find_own(before, draft.id or ""), declaring.find_own(before, name)
    levels, default = entry.get("levels", []), entry.get("default")
    if not (isinstance(levels, list) and all(isinstance(level, dict) for level in levels)):
        raise Refusal("bad-entry", entry=name, key="levels", problem=Refusal("not-a-table"))
    kind, is_secret = str(entry.get("holds")), bool(entry.get("secret"))
    # An emptied default is none, where `field` would keep the old one.
    written = {"number": "0", "text": ""}.get(kind) if default is None else str(default)
    declared = DeclareField(old.id if old else name, kind, written, is_secret, tuple(levels))
    renaming = [Rename(old.id, name, "field")] if old and old.id != name else []
    try:
        command, table, words = _after(campaign, words, declared, *renaming)
    except Refusal as problem:
        if problem.code == "bad-entry" or problem.code in _KEYS_AT_FAULT:
            raise
        raise Refusal("bad-entry", entry=name, key="default", problem=problem) from None
    field = campaign.game.rules(table).find_field(name)
    return Rehearsed(
        command,
        table,
        describe_levels(campaign.game, field, words),
        replaces=taken.id if taken and not old else None,
    )


def problem_of(refusal: Refusal, words: Words) -> BrewProblem:
    if refusal.code != "bad-entry":
        return BrewProblem(_KEYS_AT_FAULT.get(refusal.code, ""), words.explain(refusal))
    key, problem = refusal.params["key"], refusal.params["problem"]
    phrase = _FORM_PROBLEMS.get(problem.code)
    if problem.code == "trigger-timing":
        key += ".every"
    elif problem.code == "missing-key":
        phrase = _EMPTY_LISTS.get(key.rpartition(".")[2], phrase)
    elif _NAMES_A_PHASE.search(key):
        phrase = "no-phase"
    message = words.say(f"panels.brew.problem.{phrase}") if phrase else words.explain(problem)
    return BrewProblem(key, message[:1].upper() + message[1:])
