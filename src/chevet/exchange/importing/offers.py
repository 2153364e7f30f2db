"""What files hold beyond the sheet's fields, offered as new ones, each with its kind guessed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress

from chevet.core import limits
from chevet.core.model.sheet import Field, Gauge
from chevet.core.model.state import Table
from chevet.core.notation.text import slug
from chevet.core.refusal import Refusal
from chevet.core.verbs import fields
from chevet.effects.model.commands import DeclareField
from chevet.effects.ruleset import Ruleset
from chevet.effects.verbs.declaring import find_own, read_name
from chevet.exchange.tables.cells import Cell, read_cell
from chevet.exchange.tables.headings import halves_of
from chevet.games.importing import Found

_ANY_GAUGE = Field("", "gauge", -limits.AMOUNT, limits.AMOUNT)


def offered(game: Ruleset, table: Table, files: Iterable[Found]) -> list[DeclareField]:
    """A heading that cannot be a field's name is left out, and the report lists it as unknown."""
    names: dict[str, str] = {}
    cells: dict[str, list[Cell]] = defaultdict(list)
    for title, column in (pair for found in files for pair in found.strangers.items()):
        with suppress(Refusal):
            if not find_own(table, name := read_name(game, title)):
                names.setdefault(slug(name), name)
                cells[slug(name)] += column
    offers: dict[str, DeclareField | None] = {}
    for word, name in names.items():
        readings = _readings(game, cells[word])
        halves = {heading: half for heading, half in halves_of(word).items() if heading in names}
        if readings and halves and all(others := [_readings(game, cells[heading]) for heading in halves]):
            pair = (readings, others[0]) if "maximum" in halves.values() else (others[0], readings)
            readings = [(value, maximum) for (value, _), (maximum, _) in zip(*pair, strict=False)]
            offers.update(dict.fromkeys(halves))
        offers.setdefault(word, _declaration(name, readings))
    return [offer for word in names if (offer := offers[word])]


def _readings(game: Ruleset, column: list[Cell]) -> list[fields.Reading]:
    """Its whole numbers, each with any maximum. There are none in a column of text."""
    readings = []
    for cell in column:
        try:
            readings.append(fields.parse_field(game, _ANY_GAUGE, read_cell(game, _ANY_GAUGE, cell), Table()))
        except Refusal as problem:
            # These were numbers until a spreadsheet got at them. Reading the row will say how to mend them.
            if problem.code not in ("cell-date", "cell-thousands"):
                return []
    return readings


def _declaration(name: str, readings: list[fields.Reading]) -> DeclareField:
    if not (gauges := [Gauge(value, top) for value, top in readings if top is not None]):
        return DeclareField(name, "number" if readings else "text")
    [(maximum, _)] = Counter(gauge.maximum for gauge in gauges).most_common(1)
    # One that is mostly empty fills up, as Corruption does.
    starts_full = 2 * sum(gauge.value for gauge in gauges) >= sum(gauge.maximum for gauge in gauges)
    return DeclareField(name, "gauge", f"{maximum if starts_full else 0}/{maximum}")
