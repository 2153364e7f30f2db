"""From a draft to the fields of a new character, of one who is replaced, or of a model."""

from collections.abc import Iterable

from chevet.core import engine, limits
from chevet.core.model.commands import Add, FieldValue
from chevet.core.model.state import Character, Table, World
from chevet.core.notation.numbers import parse_integer, parse_yes
from chevet.core.refusal import Refusal
from chevet.core.seam.game import Game
from chevet.core.verbs.fields import as_new, written_fields
from chevet.effects.verbs.declaring import find_own
from chevet.exchange.importing.report import Report
from chevet.exchange.tables.cells import is_dice
from chevet.games.importing import Draft, Remark, listed

Fields = dict[str, FieldValue]


class Sheets:
    """Each method also reports what the sheet will be. A sheet may name the homebrew of `table`."""

    def __init__(self, game: Game, table: Table, report: Report) -> None:
        self.game, self.report = game, report
        self.blank = World(game.id, 0, table=Table(homebrew=table.homebrew, fields=table.fields))
        self.rules = game.rules(self.blank.table)
        self.fields = self.rules.fields

    def name_fields(self, draft: Draft) -> None:
        """Put his values under the ids of the fields that the campaign has by now."""
        written, draft.fields = draft.fields, {}
        for key, value in written.items():
            if (id := self.rules.find_field(key[: limits.NAME_LENGTH]).id) in draft.fields:
                raise Refusal("given-twice", name=key)
            draft.fields[id] = value
        left = []
        for name, value in draft.extras.items():
            if field := find_own(self.blank.table, name):
                draft.fields[field.id] = value.partition("/")[0] if field.kind == "integer" else value
            elif value != "0":
                left.append(f"{name} {value}")
        draft.remarks += [Remark("ignored", "no-field", {"items": listed(left)})] * bool(left)

    def new(self, name: str, draft: Draft) -> Fields:
        fields: Fields = {
            id: value if self.fields[id].kind == "text" else value.removeprefix("+")
            for id, value in draft.fields.items()
        }
        sheet = self.describe(name, draft, fields)
        for id, half in draft.halves.items():
            if half == "current":
                self.report.note(name, "guessed", "no-maximum", field=f"field.{id}")
        if "pv" not in fields:
            self.report.suspect_pv(draft.unread_numbers)
        given = {*fields, *(field.id for field in self.rules.own_fields)}
        missing = [id for id in self.fields if id not in given and sheet[id] not in ("0", "0/0")]
        if gauges := [id for id in missing if self.fields[id].kind == "gauge"]:
            self.report.note(name, "derived", "fields", fields=self.shown(gauges, sheet))
        if scores := [id for id in missing if self.fields[id].kind in ("integer", "amount")]:
            self.report.note(name, "guessed", "defaults", fields=self.shown(scores, sheet))
        return fields

    def model(self, name: str, draft: Draft) -> Fields:
        """Its copies are NPCs, and unhurt, whatever became of the character whose sheet it was."""
        was_hero, was_hurt = not parse_yes(draft.fields.pop("npc", "yes")), False
        for id, value in draft.fields.items():
            if self.fields[id].kind == "gauge" and "/" in value:
                current, maximum = map(parse_integer, value.split("/"))
                fresh = as_new(self.fields[id], maximum).value
                draft.fields[id] = str(maximum) if fresh == maximum else f"{fresh}/{maximum}"
                was_hurt |= current != fresh
        fields = self.new(name, draft)
        if was_hero or was_hurt:
            self.report.note(name, "derived", "fresh-copies")
        return fields

    def is_same(self, existing: Character, draft: Draft) -> bool:
        """Whether he already has every value that the file gives."""
        before = written_fields(self.rules, existing)
        try:
            given = self.replacing(existing, draft)
        except Refusal:
            return False  # it is told if the GM chooses to replace him
        sheet = self.describe(existing.name, draft, {"pv": before["pv"], **given})
        return all(sheet[id] == before[id] for id in given)

    def replacing(self, existing: Character, draft: Draft) -> Fields:
        name, before = existing.name, written_fields(self.rules, existing)
        fields: Fields = {}
        for id, value in draft.fields.items():
            field = self.fields[id]
            if value.startswith("+") and field.kind != "text" and (field.low >= 0 or field.kind == "gauge"):
                raise Refusal("cell-signed", word=value, field=f"field.{id}")
            if field.kind == "gauge" and (id in draft.halves or "/" not in value):
                value = self.whole_gauge(name, id, value, draft.halves.get(id), before[id])
            fields[id] = value
        self.describe(name, draft, {"pv": before["pv"], **fields})
        self.report.note(name, "read", "replaces")
        return fields

    def whole_gauge(self, name: str, id: str, value: str, half: str | None, before: str) -> str:
        current, maximum = map(int, before.split("/"))
        given = parse_integer(value.partition("/")[0])
        if half != "maximum":
            return f"{given}/{maximum if half and maximum else given}"
        # He keeps what he has lost.
        left = given - (maximum - current)
        if (kept := max(left, int(self.fields[id].low))) != left:
            self.report.note(name, "guessed", "bounded", field=f"field.{id}", value=left, kept=kept)
        return f"{kept}/{given}"

    def describe(self, name: str, draft: Draft, fields: Fields) -> dict[str, str]:
        """Gives these fields as the game reads them, with its defaults for the others."""
        [born] = engine.play(self.game, self.blank, Add((name,), fields)).world.characters
        sheet = written_fields(self.rules, born)
        if is_dice(pv := str(fields.get("pv", ""))):
            sheet["pv"] = pv
        if read := [id for id in self.fields if id in draft.fields and id not in draft.derived]:
            self.report.note(name, "read", "fields", fields=self.shown(read, sheet))
        self.report.pass_on(draft.remarks, name)
        return sheet

    def shown(self, ids: Iterable[str], sheet: dict[str, str]) -> list[str]:
        words = self.report.words
        return [
            f"{words.name(f'field.{id}')} {words.field_value(self.fields[id].kind, sheet[id])}" for id in ids
        ]
