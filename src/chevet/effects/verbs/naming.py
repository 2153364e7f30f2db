"""`rename` and `forget`, for everything that the GM keeps under a name."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.commands import Rename
from chevet.core.model.who import GONE, HIM, find_name, match_name
from chevet.core.notation.text import Text, pick, slug, unknown
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import references, roster, teams
from chevet.core.verbs.names import check_free, clean_name
from chevet.core.verbs.references import Kind, Renaming
from chevet.effects.model import happened
from chevet.effects.model.commands import Forget
from chevet.effects.model.definition import Definition
from chevet.effects.ruleset import ruleset
from chevet.effects.verbs import declaring, stocks
from chevet.effects.verbs.homebrew import check_names, names_of

# With their French.
KINDS: dict[Kind, str] = {
    "homebrew": "creation",
    "model": "modele",
    "scene": "scene",
    "team": "equipe",
    "supply": "denree",
    "field": "champ",
}
_FORGETTABLE: tuple[Kind, ...] = ("homebrew", "model", "scene", "supply", "field")
_RULE = "ruling:preparation"


def _find(run: Run, word: str, asked: str | None, kinds: Sequence[Kind]) -> tuple[Kind, str] | None:
    """Its kind, and its id or name."""
    table = run.table
    found = {
        "homebrew": next((e.value.id for e in table.homebrew if slug(word) in names_of(e.value)), None),
        "model": match_name(word, table.models),
        "scene": match_name(word, table.prepared),
        "field": own.id if (own := declaring.find_own(table, word)) else None,
        "team": match_name(word, table.teams),
        "supply": next((s.name for s in table.supplies if s.name == stocks.match_need(word, table)), None),
    }
    if asked:
        kinds = [
            pick(
                asked,
                [(spelt, kind) for kind in kinds for spelt in (kind, KINDS[kind])],
                "value",
                bilingual=True,
            )
        ]
    matches = [(kind, name) for kind in kinds if (name := found[kind])]
    if len(matches) > 1:
        raise Refusal("forget-which", word=word, kind=[KINDS[matches[-1][0]], matches[-1][0]])
    return matches[0] if matches else None


def _words_for(run: Run, id: str) -> Collection[str]:
    """Those that name this homebrew, and would not name the book's entry that it may hide."""
    game = ruleset(run)
    hidden = names_of(game.built_in[id].value) if id in game.built_in else {}
    return names_of(game.catalogue(run.table)[id].value).keys() - hidden.keys()


def rename(run: Run, command: Rename) -> None:
    new = clean_name(command.name)
    if not command.kind and (match_name(command.who, run.characters) or command.who.startswith((HIM, GONE))):
        roster.rename(run, find_name(command.who, run.characters), new)
        return
    if not (found := _find(run, command.who, command.kind, list(KINDS))):
        known = [
            *(() if command.kind else run.characters),
            *run.table.teams,
            *run.game.choices("kept", run.table),
        ]
        raise unknown(command.who, "named", {slug(name): name for name in known})
    kind, old = found
    if kind == "homebrew":
        _rename_homebrew(run, old, new)
        return
    if kind == "field":
        declaring.rename(run, old, new)
        return
    if kind == "supply" and old in stocks.SPELLINGS:
        raise Refusal("reserved-name", word=command.who)
    taken = (
        stocks.match_need(stocks.clean_supply_name(new), run.table)
        if kind == "supply"
        else match_name(new, run.game.choices(kind, run.table))
    )
    if taken and taken != old:
        raise Refusal("name-in-use", word=taken)
    if kind == "team":
        teams.check_name(run, new)
    elif kind == "model":
        check_free(run, new, but="model")
    references.follow(run, Renaming(kind, {old: new}))
    run.say(happened.ThingRenamed(kind=kind, old=old, new=new), _RULE)


def id_after_renaming(old: Definition, name: str, built_in: Collection[str]) -> str:
    """An id that came from the name changes with it, unless it hides the book's entry."""
    follows = old.id in (slug(old.label.fr), slug(old.label.en)) and old.id not in built_in
    return slug(name) if follows else old.id


def _rename_homebrew(run: Run, old: str, name: str) -> None:
    game = ruleset(run)
    catalogue = game.catalogue(run.table)
    before = catalogue[old].value
    id = id_after_renaming(before, name, game.built_in)
    if not id:
        raise Refusal("bad-id", word=name, limit=limits.NAME_LENGTH)
    if id != old and id in catalogue:
        raise Refusal("entry-name-taken", word=name, other=catalogue[id].value.label, id=id)

    def retitle(definition: Definition) -> Definition:
        return (
            replace(definition, id=id, name=name)
            if definition.id == old and not definition.book
            else definition
        )

    references.follow(run, Renaming("homebrew", dict.fromkeys(_words_for(run, old), id), retitle))
    check_names(game, game.catalogue(run.table), [retitle(before)])
    run.say(happened.HomebrewRenamed(old=before.label, new=name), "gm")


def forget(run: Run, command: Forget) -> None:
    table, found = run.table, _find(run, command.id, command.kind, _FORGETTABLE)
    if found is None:
        raise unknown(command.id, "kept", {slug(name): name for name in run.game.choices("kept", table)})
    kind, id = found
    words = _words_for(run, id) if kind == "homebrew" else [id]
    if kind == "supply" and id in stocks.SPELLINGS:  # it stays, and so may whatever names it
        words = []
    if users := references.first_users(run, kind, id, words):
        name = run.rules.entries[id].value.label if kind == "homebrew" else Text(id, id)
        raise Refusal("still-named", name=name, users=users)
    if kind == "model":
        run.change_table(
            models={name: fields for name, fields in table.models.items() if name != id},
            traits={name: kept for name, kept in table.traits.items() if name != id},
        )
        run.say(happened.ModelForgotten(id), _RULE)
    elif kind == "supply":
        stocks.forget(run, id)
    elif kind == "field":
        declaring.forget(run, id)
    elif kind == "scene":
        run.change_table(prepared={name: kept for name, kept in table.prepared.items() if name != id})
        run.say(happened.SceneForgotten(id), _RULE)
    else:
        label = ruleset(run).catalogue(table)[id].value.label
        run.change_table(homebrew=tuple(entry for entry in table.homebrew if entry.value.id != id))
        references.drop_recent_effects(run, kind, words)
        run.say(happened.HomebrewForgotten(label, id), "gm")
