"""The party as a CSV file for French Excel: a byte-order mark, semicolons and decimal commas."""

import csv
import io

from chevet.core.model.sheet import Field
from chevet.core.model.state import World
from chevet.core.seam.game import Game
from chevet.core.verbs.fields import written_fields
from chevet.exchange.tables.cells import guard, text_of
from chevet.wording.words import LANGUAGES, Words


def party_csv(game: Game, world: World, words: Words) -> bytes:
    rules, file = game.rules(world.table), io.StringIO()
    fields = rules.fields.values()
    writer = csv.writer(file, delimiter=";")
    writer.writerow([words.say("exchange.name"), *(h for field in fields for h in _headings(field, words))])
    for character in world.characters:
        sheet = written_fields(rules, character)
        cells = (cell for field in fields for cell in _cells(field, sheet[field.id], words))
        writer.writerow([guard(character.name), *cells])
    return file.getvalue().encode("utf-8-sig")


def is_party_csv(text: str) -> bool:
    """By its mark, and by headings that nobody would type."""
    headings = text.partition("\r\n")[0].split(";")
    return any(
        headings[:3] == ["\ufeff" + words.say("exchange.name"), "PV", "PV max"]
        and all(words.name(f"field.{id}") in headings for id in ("rolls", "npc", "dead"))
        for words in map(Words, LANGUAGES)
    )


def _headings(field: Field, words: Words) -> list[str]:
    name = words.name(f"field.{field.id}")
    return list(map(guard, [name, f"{name} max"] if field.kind == "gauge" else [name]))


def _cells(field: Field, written: str, words: Words) -> list[str]:
    match field.kind:
        case "gauge":  # in one cell, 11/14 would become a date
            return written.split("/")
        case "integer" | "number":
            return [text_of(float(written)).replace(".", ",")]
        case "text":
            return [written and guard(written)]
        case "amount":
            return [written if written.isdigit() else guard(written)]
    if field.id == "rolls":
        return [words.say(f"exchange.rolls.{written}")]
    return [words.field_value(field.kind, written)]
