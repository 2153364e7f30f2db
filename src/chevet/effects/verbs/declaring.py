"""`field` and `display`: the GM's own fields, and which numbers he wants in sight."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model.sheet import Field, Kind, Sheet, read_sheet
from chevet.core.model.state import Table
from chevet.core.model.who import NOBODY, split_names
from chevet.core.notation.text import fold, pick, slug
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.core.verbs import fields, references
from chevet.core.verbs.names import clean_name
from chevet.effects.model import happened
from chevet.effects.model.commands import DeclareField, Display, Ids, Pin
from chevet.effects.model.definition import OTHER_TARGETS, Definition
from chevet.effects.model.formula import TICKS
from chevet.effects.model.reading import parse_levels
from chevet.effects.play.checking import check_levels
from chevet.effects.play.resolving import Resolver
from chevet.effects.ruleset import Ruleset, ruleset

RULE = "gm"
# As the GM says them, each with its French, and as a sheet holds them.
KINDS: dict[str, tuple[str, Kind]] = {
    "number": ("nombre", "integer"),
    "gauge": ("jauge", "gauge"),
    "text": ("texte", "text"),
}
# A spreadsheet's first column, and a model's other keys in a pack.
_FILE_KEYS = ("name", "nom", "commands", "commandes")
# It is typed before `=`, `+` or `/`, and in formulas, so it must read as neither dice nor a sum.
_TYPABLE = re.compile(r"(?![dx]\d*(?:$|\s)|d\d|.*- ?[d(]?\d)[^\W\d_][^=;#+/*]*(?<=[\w)])")


def kind_of(field: Field) -> str:
    return next(word for word, (_, kind) in KINDS.items() if kind == field.kind)


def find_own(table: Table, word: str) -> Field | None:
    return next((field for field in table.fields if slug(field.id) == slug(word)), None)


def _taken(game: Ruleset) -> Iterator[str]:
    """The words that already mean something where a field's name may stand."""
    yield from (word for word, _ in game.rules(Table()).spellings)
    verbs = (game.verb_by_word["add"], game.verb_by_word["effect"])
    yield from (word for verb in verbs for param in verb.params for word in param.spellings)
    yield from (word for id, words in OTHER_TARGETS.items() for word in (id, *words))
    yield from (TICKS, *_FILE_KEYS, *NOBODY)


def read_name(game: Ruleset, written: str) -> str:
    name = clean_name(written)
    if not _TYPABLE.fullmatch(fold(name)):
        raise Refusal("bad-field-name", word=name)
    if slug(name) in map(slug, _taken(game)):
        raise Refusal("field-name-taken", word=name)
    return name


def with_field(game: Ruleset, table: Table, command: DeclareField) -> tuple[Table, Field]:
    """The table once this field is declared. A default or levels that it leaves out stay as they were."""
    name = read_name(game, command.name)
    spellings = [(word, kind) for english, (french, kind) in KINDS.items() for word in (english, french)]
    kind, old = pick(command.kind, spellings, "field-kind", bilingual=True), find_own(table, name)
    if old and old.kind != kind:
        raise Refusal("field-kind-fixed", name=old.id, kind=f"field-kind.{kind_of(old)}")
    if not old and len(table.fields) >= limits.FIELDS:
        raise Refusal("too-many-fields", limit=limits.FIELDS)
    if not old and kind == "gauge" and command.default is None:
        raise Refusal("gauge-needs-default", name=name)
    field = replace(old or _blank(name, kind), secret=command.secret)
    if command.default is not None:
        field = replace(field, default=_read_default(game, table, field, str(command.default)))
    if command.levels is not None:
        if command.levels and kind == "text":
            raise Refusal("text-has-no-levels", name=name)
        # They may name the field itself.
        resolver = Resolver(game, replace(table, fields=(*table.fields, field)))
        field = replace(field, levels=resolver.within(parse_levels(field.id, command.levels)))
    # Its levels may name it.
    field = replace(field, levels=Resolver(game, _including(table, field)).within(field.levels))
    table = _including(table, field)
    check_levels(field, game, table)
    return table, field


def _including(table: Table, field: Field) -> Table:
    return replace(table, fields=tuple(({one.id: one for one in table.fields} | {field.id: field}).values()))


def _blank(name: str, kind: Kind) -> Field:
    low = -limits.AMOUNT if kind == "integer" else 0
    return Field(name, kind, low, limits.AMOUNT, "" if kind == "text" else 0, tested=kind != "text")


def _read_default(game: Ruleset, table: Table, field: Field, text: str) -> int | str | tuple[int, int]:
    value = fields.parse_field(game, field, text, table)
    if field.kind != "gauge":
        return value  # type: ignore[no-any-return]
    current, maximum = fields.fill_gauge(field.id, value, 0)
    return current, maximum


def declare(run: Run, command: DeclareField) -> None:
    old = find_own(run.table, clean_name(command.name))
    run.table, field = with_field(ruleset(run), run.table, command)
    if old and old != field and replace(old, levels=field.levels) == field:
        run.say(happened.LevelsSet(field.id, len(field.levels)), RULE)
    else:
        start = {"value": fields.write_field(field, field.default)}
        details = [("field-default", start)] * bool(field.default) + [("field-secret", {})] * field.secret
        details += [("field-public", {})] * bool(old and old.secret and not field.secret)
        told = happened.FieldChanged if old else happened.FieldMade
        run.say(told(field.id, f"field-kind.{kind_of(field)}", details), RULE)
    for actor in map(run.actor, run.characters):
        if not old:
            actor.update(read_sheet({field.id: field.default}))
        if not actor.dead:
            run.game.settle(actor)


def rename(run: Run, old: str, written: str) -> None:
    new = read_name(ruleset(run), written)
    if (taken := find_own(run.table, new)) and taken.id != old:
        raise Refusal("name-in-use", word=taken.id)

    def retitle(definition: Definition) -> Definition:
        return (
            replace(definition, name=new)
            if (definition.kind, definition.name) == ("level", old)
            else definition
        )

    references.follow(run, references.Renaming("field", {old: new}, retitle, run.rules))
    run.say(happened.ThingRenamed(kind="field", old=old, new=new), RULE)


def forget(run: Run, id: str) -> None:
    references.drop_recent_effects(run, "field", [id])
    table = run.table
    cards, rows = (ids and tuple(one for one in ids if one != id) for ids in (table.on_cards, table.on_rows))
    run.change_table(
        fields=tuple(field for field in table.fields if field.id != id),
        models={name: {key: v for key, v in own.items() if key != id} for name, own in table.models.items()},
        on_cards=cards,
        on_rows=rows,
    )
    run.say(happened.FieldForgotten(id), RULE)
    for actor in map(run.actor, run.characters):
        actor.sheet = Sheet({key: value for key, value in actor.sheet.items() if key != id})
        if not actor.dead:
            run.game.settle(actor)


def _read_shown(run: Run, written: Ids) -> tuple[str, ...]:
    words: Sequence[str] = split_names(written)
    if len(words) == 1 and fold(words[0]) in NOBODY:
        return ()
    allowed = run.game.choices("shown", run.table)
    spellings = [(word, field.id) for word, field in run.rules.spellings if field.id in allowed]
    return tuple(dict.fromkeys(pick(word, spellings, "shown") for word in words))


def pin(run: Run, command: Pin) -> None:
    run.change_table(pins=tuple(dict.fromkeys(command.tools)))


def display(run: Run, command: Display) -> None:
    if command.cards is None and command.rows is None:
        raise Refusal("missing-option", verb="display", option=["cartes", "cards"])
    for place, written in (("cards", command.cards), ("rows", command.rows)):
        if written is not None:
            ids = _read_shown(run, written)
            run.change_table(**{f"on_{place}": ids})
            told = happened.NumbersShown if ids else happened.NumbersHidden
            run.say(told(place, [f"field.{id}" for id in ids]), RULE)
