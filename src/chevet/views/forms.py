"""The GM's forms, derived from the verbs' declarations.

wording/forms.toml and a game's forms.toml add words and layout. A verb that neither names still has a form.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from chevet.core.model.sheet import Field
from chevet.core.model.state import Table
from chevet.core.model.syntax import Kind, Param, Verb
from chevet.core.notation.text import fold
from chevet.core.seam.game import Game
from chevet.core.seam.rules import Rules
from chevet.core.verbs.fields import write_field
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs import giving
from chevet.effects.verbs.declaring import kind_of
from chevet.wording.words import Words, load

Pair = tuple[str, str]
# Whom a form is for: nobody, the selection, the selection or else the party, the selection if there is one.
Aim = Literal["", "some", "party", "any"]
# When the top bar offers a form: always, in a fight, out of one, or out of one while someone is so.
Moment = Literal["", "fight", "calm", "sick", "wounded"]
# Where a field's first value comes from: see docs/developers/screens.md.
Follows = Literal["", "turn", "fight", "kept", "borne", "opener"]
# These lists are long, so they are searched by kind and not shown whole.
_SEARCHED = {
    "effect": ["condition", "hazard", "poison", "disease"],
    "peril": ["hazard", "poison", "disease"],
    "toxin": ["poison", "disease"],
    "poison": ["poison"],
    "disease": ["disease"],
}


class Option(Struct, frozen=True):
    id: str
    label: str
    kind: str = ""


class FormField(Struct, frozen=True, kw_only=True):
    """A parameter of a verb. `key` is its name in the typed command."""

    key: str
    kind: Kind
    label: str
    required: bool
    initial: bool | float | str | None
    placeholder: str
    signed: bool
    options: list[Option]
    searched: list[str]  # kinds of `Options.effects`
    presets: list[str]
    folded: bool
    follows: Follows
    only: dict[str, list[str]]  # it is shown while each of these fields has one of these values


class Form(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    submit: str
    hint: str
    icon: str
    aim: Aim
    who_key: str
    under: str  # the form of which it is a tab
    tab: str
    listed: bool
    moment: Moment
    previewed: bool
    wide: bool
    name: str  # among the commands that another form may hold
    inset_in: list[str]  # the places where it may be so held: "scene", "agenda" or "test"
    fields: list[FormField]


class SheetField(Struct, frozen=True):
    id: str
    label: str
    kind: str
    choices: list[Option]
    passing: bool
    erased: str  # what it is set to when the GM empties it


class DeclaredField(Struct, frozen=True):
    """One of the GM's own. `kind` and `default` are as `field` takes them."""

    name: str
    kind: str
    default: str
    secret: bool
    levels: int


class Options(Struct, frozen=True, kw_only=True):
    """All that the forms offer. `icons` and `hues` are by the id of a condition, a gauge or a damage type."""

    forms: list[Form]
    effects: list[Option]
    degrees: list[Option]
    fields: list[SheetField]
    toolbar: list[str]
    first_fields: list[str]
    model_fields: list[str]
    changes: list[Option]  # what an effect may change: a "number", or something "recurring"
    own_fields: list[DeclaredField]
    showable: list[Option]
    card_gauges: list[str]
    row_gauges: list[str]
    has_initiative: bool
    travel_fields: list[str]
    travel_hazards: list[str]
    new_hero: dict[str, str]
    icons: dict[str, str]
    hues: dict[str, str]
    phrases: dict[str, str]


class _FieldLayout(Struct, frozen=True, forbid_unknown_fields=True):
    label: Pair | None = None
    placeholder: Pair | None = None
    initial: bool | float | str | None = None
    presets: str = ""
    folded: bool = False
    hidden: bool = False
    follows: Follows = ""
    only: dict[str, str] = {}


class _FormLayout(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    title: Pair | None = None
    submit: Pair | None = None
    hint: Pair | None = None
    tab: Pair | None = None
    icon: str = "spark"
    aim: Aim | None = None
    under: str = ""
    listed: bool = True
    moment: Moment = ""
    previewed: bool = True
    wide: bool = False
    name: Pair | None = None
    inset: bool | None = None  # by default, if it is listed
    follows_a_test: bool = False
    verbless: bool = False
    fields: dict[str, _FieldLayout] = {}


class _Layout(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A forms.toml. Its lists of ids are written with spaces between."""

    toolbar: str = ""
    first_fields: str = ""
    model_fields: str = ""
    row_gauges: str = ""
    travel_fields: str = ""
    travel_hazards: str = ""
    new_hero: dict[str, str] = {}
    icons: dict[str, str] = {}
    hues: dict[str, str] = {}
    phrases: dict[str, Pair] = {}
    fields: dict[str, _FieldLayout] = {}  # for a parameter of that name in any form
    forms: dict[str, _FormLayout] = {}


def _merged(common: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return common | {
        key: _merged(common.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in own.items()
    }


@cache
def _layout(game: Ruleset) -> _Layout:
    return msgspec.convert(_merged(load("forms"), game.texts("forms")), _Layout)


def options(game: Ruleset, table: Table, words: Words) -> Options:
    layout, rules = _layout(game), game.rules(table)
    verbs = {verb.name: verb for verb in game.verbs if verb.french and (verb.whole or verb.each)}
    ids = [id for id, form in layout.forms.items() if form.verbless or id in verbs]
    unnamed = [id for id in verbs if id not in layout.forms]
    own_hazards = [entry.value.id for entry in table.homebrew if entry.value.kind == "hazard"]
    return Options(
        forms=[_form(game, table, words, id, verbs.get(id)) for id in ids + unnamed],
        effects=[Option(id, words.name(e.value.label), e.value.kind) for id, e in rules.entries.items()],
        degrees=_named(words, game.degrees),
        fields=[_sheet_field(game, table, words, field) for field in rules.fields.values()],
        toolbar=layout.toolbar.split() or unnamed[:5],
        first_fields=["pv", *(layout.first_fields.split() or [field.id for field in game.fields[:3]])],
        model_fields=layout.model_fields.split(),
        changes=_changes(rules, words),
        own_fields=[
            DeclaredField(f.id, kind_of(f), write_field(f, f.default), f.secret, len(f.levels))
            for f in table.fields
        ],
        showable=_showable(game, table, words),
        card_gauges=[f.id for f in rules.sheet_fields if f.shown]
        if table.on_cards is None
        else list(table.on_cards),
        row_gauges=layout.row_gauges.split() if table.on_rows is None else list(table.on_rows),
        has_initiative=type(game).initiative is not Game.initiative,
        travel_fields=layout.travel_fields.split(),
        travel_hazards=[*layout.travel_hazards.split(), *own_hazards] if layout.travel_hazards else [],
        new_hero=layout.new_hero,
        icons={id: icon for icon, ids in layout.icons.items() for id in ids.split()},
        hues={id: hue for hue, ids in layout.hues.items() for id in ids.split()},
        phrases={key: words.choose(pair) for key, pair in layout.phrases.items()},
    )


def followed(game: Ruleset, verb: Verb) -> dict[str, Follows]:
    """What each of its fields takes from the moment, by its name in the typed command."""
    fields = _layout(game).forms.get(verb.name, _FormLayout()).fields
    return {key: field.follows for key, field in fields.items() if field.follows}


def is_previewed(game: Ruleset, verb: Verb) -> bool:
    return _layout(game).forms.get(verb.name, _FormLayout()).previewed


def _named(words: Words, ids: Iterable[str], kind: str = "") -> list[Option]:
    return [Option(id, words.name(id), kind) for id in ids]


def _choices(game: Ruleset, table: Table, words: Words, source: str) -> list[Option]:
    toxins = game.catalogue(table) if source in ("spared", *_SEARCHED) else {}

    def label(id: str) -> str:
        name = words.name(toxins[id].value.label) if id in toxins else words.choice(source, id)
        return f"{name} ({words.signed(game.bonuses[id])})" if id in game.bonuses else name

    return [Option(id, label(id)) for id in game.choices(source, table)]


def _sheet_field(game: Ruleset, table: Table, words: Words, field: Field) -> SheetField:
    choices = _choices(game, table, words, field.source) if field.source else _named(words, field.choices)
    if field.source == "toxin":
        choices.sort(key=lambda option: fold(option.label))
    erased = "" if field.id == "pv" else write_field(field, field.default)
    return SheetField(field.id, words.name(f"field.{field.id}"), field.kind, choices, field.passing, erased)


def _showable(game: Ruleset, table: Table, words: Words) -> list[Option]:
    """The GM's own first, then those that the game shows."""
    fields = [game.rules(table).fields[id] for id in game.choices("shown", table)]
    fields.sort(key=lambda field: (field not in table.fields, not field.shown))
    return [Option(field.id, words.name(f"field.{field.id}")) for field in fields]


def _changes(rules: Rules, words: Words) -> list[Option]:
    labels = {field.id: words.name(f"field.{field.id}") for field in rules.fields.values()}
    return [
        *(Option(id, words.say(f"screen.change.{id}"), "number") for id in giving.other_targets(rules)),
        *(
            Option(id, words.say("screen.change.recurring", label=labels[id]), "recurring")
            for id in giving.recurring_targets(rules)
        ),
        *(Option(id, labels[id], "number") for id in rules.numbers),
    ]


def _said(words: Words, pair: Pair | None, *spellings: str) -> str:
    """Failing `pair`, the word of the command language: English first, then French."""
    if pair or not spellings:
        return words.choose(pair) if pair else ""
    return words.choose((spellings[:2][-1], spellings[0])).replace("-", " ").capitalize()


def _form(game: Ruleset, table: Table, words: Words, id: str, verb: Verb | None) -> Form:
    shared = _layout(game)
    layout, title = shared.forms.get(id, _FormLayout()), (id, verb.french if verb else id)
    declared = {field.name: field for field in msgspec.structs.fields(verb.command)} if verb else {}
    params = verb.params if verb else ()
    who = next((declared[param.field] for param in params if param.kind == "who"), None)
    is_inset = layout.listed if layout.inset is None else layout.inset
    aim: Aim = "" if who is None else "some" if who.required else "any"

    def layout_of(param: Param) -> _FieldLayout:
        key = declared[param.field].encode_name
        return layout.fields.get(key) or shared.fields.get(key) or _FieldLayout()

    def field(param: Param) -> FormField:
        key, default, own = declared[param.field].encode_name, declared[param.field].default, layout_of(param)
        initial = default if own.initial is None else own.initial
        listed = param.choices and param.choices not in _SEARCHED and param.kind != "pairs"
        return FormField(
            key=key,
            kind=param.kind,
            label=_said(words, own.label, *(param.spellings or (key,))),
            required=declared[param.field].required,
            initial=initial if isinstance(initial, bool | int | float | str) else None,
            placeholder=_said(words, own.placeholder),
            signed=param.low < 0,
            options=_choices(game, table, words, param.choices) if listed else [],
            searched=_SEARCHED.get(param.choices, []),
            presets=own.presets.split(),
            folded=own.folded,
            follows=own.follows,
            only={other: values.split() for other, values in own.only.items()},
        )

    return Form(
        id=id,
        title=_said(words, layout.title, *title),
        submit=_said(words, layout.submit or layout.title, *title),
        hint=_said(words, layout.hint),
        icon=layout.icon,
        aim=aim if layout.aim is None else layout.aim,
        who_key=who.encode_name if who else "",
        under=layout.under,
        tab=_said(words, layout.tab or layout.title, *title),
        listed=layout.listed and not layout.under,
        moment=layout.moment,
        previewed=layout.previewed,
        wide=layout.wide,
        name=_said(words, layout.name or layout.title, *title),
        inset_in=[*verb.kept_in, *["test"] * layout.follows_a_test] if verb and is_inset else [],
        fields=[
            field(param)
            for param in params
            if not layout_of(param).hidden and (who is None or param.field != who.name)
        ],
    )
