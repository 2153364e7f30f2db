"""Grids from XLSX and ODS files.

Calamine lays a sheet out as a full rectangle and aborts the process when memory runs out, so it only
gets parts that were measured first. It also reads 45% as 0.45, and an error or an ODS text with no
declared type as an empty cell, so the survey notes what those cells show.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from msgspec import Struct

from chevet.core.refusal import Refusal
from chevet.exchange.decoding import tidy_text
from chevet.exchange.tables.cells import Cell, text_of
from chevet.exchange.tables.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Address, Grid, too_large

UNPACKED_BYTES = 30_000_000
MOST_PARTS = 1_000
MOST_SHEETS = 100
MOST_TAGS = 600_000
_PERCENT_FORMATS = {"9", "10"}
_NO_VALUE = "#N/A"
_ADDRESS = re.compile("([A-Za-z]{1,3})([0-9]{1,9})")
# What `zipfile` raises for a cut, garbled or encrypted archive.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)
# By name, since the class of a Rust panic cannot be imported. Calamine's other errors are for a wrong call.
_BAD_FOR_CALAMINE = {
    "CalamineError", "PanicException", "PasswordError", "WorksheetNotFound", "XmlError", "ZipError",
}  # fmt: skip

# By row and column from 0: a text to show instead of the value, or "%".
Marks = dict[tuple[int, int], str]
# The first and the last cell of a merged one, from 0.
Span = tuple[tuple[int, int], tuple[int, int]]


class Sheet(Struct, frozen=True):
    name: str
    hidden: bool
    grid: Grid


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_sheets(data: bytes) -> list[Sheet]:
    parts = _unpack(data)
    survey = _Survey({name: _tree(part) for name, part in parts.items() if name != "mimetype" and part})
    marks = survey.ods() if "content.xml" in parts else survey.xlsx()
    return _load(parts, marks, survey.spans)


def _damaged() -> Refusal:
    return Refusal("bad-workbook")


@contextmanager
def _damage_from(*errors: type[Exception]) -> Iterator[None]:
    """Kept close around what reads the file's bytes, so that a fault of ours is not blamed on it."""
    try:
        yield
    except errors:
        raise _damaged() from None


@contextmanager
def _damage_from_calamine() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if type(error).__name__ in _BAD_FOR_CALAMINE:
            raise _damaged() from None
        raise


def _unpack(data: bytes) -> dict[str, bytes]:
    parts, room = {}, UNPACKED_BYTES
    oversize = Refusal("workbook-too-large", megabytes=UNPACKED_BYTES // 1_000_000)
    with _damage_from(*_BAD_ZIP), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if len(archive.infolist()) > MOST_PARTS:
            raise oversize
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")  # as some Windows programs write them
            if not name.endswith((".xml", ".rels", "mimetype")):
                continue
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged()
            with archive.open(member) as file:
                parts[name] = part = file.read(room + 1)
            if (room := room - len(part)) < 0:
                raise oversize
    if sum(p.count(b"<") - p.count(b"</") + p.count(b"=") // 4 for p in parts.values()) > MOST_TAGS:
        raise oversize
    if ("content.xml" in parts) == any(name.lower().endswith("workbook.xml") for name in parts):
        raise _damaged()
    return parts


def _tree(part: bytes) -> Element:
    """Names keep their prefixes, as calamine sees them."""

    def refuse_entities(*_: object) -> None:
        raise _damaged()

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_entities
    with _damage_from(expat.ExpatError, LookupError, ValueError):  # the last two are for its encoding
        parser.Parse(part, True)
    return builder.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _all(root: Element, tag: str) -> Iterator[Element]:
    return (element for element in root.iter() if _local(element.tag) == tag)


def _child(parent: Element, tag: str) -> Element | None:
    return next((element for element in parent if _local(element.tag) == tag), None)


def _whole(text: str | int, least: int = 0) -> int:
    try:
        number = int(text)
    except ValueError:
        raise _damaged() from None
    if number < least:
        raise _damaged()
    return number


def _count(element: Element, attribute: str) -> int:
    return _whole(element.get(attribute, 1), least=1)


class _Survey:
    """Refuses a workbook that would be too large once loaded, and marks its misleading cells."""

    def __init__(self, trees: dict[str, Element]) -> None:
        self.trees = trees
        self.area = self.letters = self.height = self.width = 0
        self.spans: dict[str, list[Span]] = {}  # calamine gives only those of XLSX

    def begin_sheet(self) -> None:
        self.area += self.height * self.width
        self.height = self.width = 0

    def fill(self, height: int, width: int, letters: int) -> None:
        self.height, self.width = max(self.height, height), max(self.width, width)
        self.letters += letters
        if (
            self.height > MOST_ROWS
            or self.width > MOST_COLUMNS
            or self.area + self.height * self.width > MOST_CELLS
            or self.letters > UNPACKED_BYTES
        ):
            raise too_large()

    def named(self, ending: str) -> list[Element]:
        return [tree for name, tree in self.trees.items() if name.lower().endswith(ending)]

    def xlsx(self) -> dict[str, Marks]:
        lengths = []
        for strings in self.named("sharedstrings.xml"):
            if any(_whole(table.get("uniqueCount", 0)) > MOST_TAGS for table in _all(strings, "sst")):
                raise too_large()
            lengths += [sum(map(len, item.itertext())) for item in strings]
        percent = {style for styles in self.named("styles.xml") for style in _percent_styles(styles)}
        targets = {
            link.get("Id"): link.get("Target", "").replace("\\", "/").lower().lstrip("/")
            for links in self.named("workbook.xml.rels")
            for link in links
        }
        sheets = [sheet for book in self.named("workbook.xml") for sheet in _all(book, "sheet")]
        if len(sheets) > MOST_SHEETS:
            raise Refusal("too-many-sheets", limit=MOST_SHEETS)
        marks: dict[str, Marks] = {}
        for sheet in sheets:
            with _damage_from(KeyError, ValueError):
                [link] = (value for key, value in sheet.items() if _local(key) == "id")
                [tree] = self.named(targets[link])
            marks[sheet.get("name", "")] = self.xlsx_sheet(tree, lengths, percent)
        return marks

    def xlsx_sheet(self, tree: Element, lengths: list[int], percent: set[str]) -> Marks:
        self.begin_sheet()
        marks, row, column = {}, 0, 0
        for element in tree.iter():
            tag = _local(element.tag)
            if tag == "row":
                row, column = _whole(element.get("r", row + 1)), 0
            elif tag == "c":
                at, column = _address(element.attrib["r"]) if "r" in element.attrib else (row, column + 1)
                if not len(element):
                    continue
                kind, stored = element.get("t"), _child(element, "v")
                value = (stored.text or "") if stored is not None else ""
                shared = _whole(value) if kind == "s" and value else None
                if shared is not None and shared >= len(lengths):
                    raise _damaged()
                self.fill(at, column, len(value) if shared is None else lengths[shared])
                if kind == "e" or (not value and kind != "str" and _child(element, "f") is not None):
                    marks[at - 1, column - 1] = value or _NO_VALUE
                elif element.get("s") in percent:
                    marks[at - 1, column - 1] = "%"
        return marks

    def ods(self) -> dict[str, Marks]:
        marks: dict[str, Marks] = {}
        sheet: Marks = {}
        spans: list[Span] = []
        row = rows = column = copies = sheets = 0
        if "content.xml" not in self.trees:
            raise _damaged()
        for element in self.trees["content.xml"].iter():
            if element.tag == "table:table":
                self.begin_sheet()
                sheet, row, rows = marks.setdefault(element.get("table:name", ""), {}), 0, 0
                spans = self.spans.setdefault(element.get("table:name", ""), [])
                if (sheets := sheets + 1) > MOST_SHEETS:
                    raise Refusal("too-many-sheets", limit=MOST_SHEETS)
            elif element.tag == "table:table-row":
                row, rows, column = row + rows, _count(element, "table:number-rows-repeated"), 0
            elif element.tag in ("table:table-cell", "table:covered-table-cell"):
                first, columns = column, _count(element, "table:number-columns-repeated")
                column += columns
                copies = 0
                down, across = (_count(element, f"table:number-{way}-spanned") for way in ("rows", "columns"))
                if down * across > 1:
                    spans.append(((row, first), (row + down - 1, first + across - 1)))
                mark = _ods_mark(element)
                if mark or any(key.startswith("office:") for key in element.attrib):
                    copies = rows * columns
                    self.fill(row + rows, column, copies * sum(map(len, element.attrib.values())) // 8)
                    if mark:
                        sheet |= {(row + r, first + c): mark for r in range(rows) for c in range(columns)}
            else:
                spaces = _count(element, "text:c") if element.tag == "text:s" else 0
                self.fill(0, 0, max(copies, 1) * (spaces + len(element.text or "") + len(element.tail or "")))
        return marks


def _ods_mark(cell: Element) -> str:
    kind = cell.get("office:value-type")
    if cell.get("calcext:value-type") == "error" or (kind is None and "table:formula" in cell.attrib):
        return _NO_VALUE
    if kind is None:
        try:
            return " ".join(_ods_text(part) for part in cell if part.tag == "text:p").strip()
        except RecursionError:
            raise _damaged() from None
    return "%" if kind == "percentage" else ""


def _ods_text(element: Element) -> str:
    inner = (
        (_ods_text(child) if child.tag in ("text:span", "text:a") else " ") + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)


def _address(text: str) -> tuple[int, int]:
    match = _ADDRESS.fullmatch(text)
    if not match:
        raise _damaged()
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column


def _percent_styles(styles: Element) -> Iterator[str]:
    """A % that is quoted, escaped or used as padding is only decoration, and scales nothing."""
    formats = _PERCENT_FORMATS | {
        code.get("numFmtId", "")
        for code in _all(styles, "numFmt")
        if "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^\]]*]', "", code.get("formatCode", ""))
    }
    table = _child(styles, "cellXfs")
    for index, style in enumerate(() if table is None else table):
        if style.get("numFmtId") in formats:
            yield str(index)


def _load(parts: dict[str, bytes], marks: dict[str, Marks], spans: dict[str, list[Span]]) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    sheets, is_xlsx = [], "content.xml" not in parts
    with _damage_from_calamine(), CalamineWorkbook.from_filelike(packed) as book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            if (own := marks.get(about.name)) is None:
                raise _damaged()
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=is_xlsx)
            with _damage_from(OverflowError):  # a duration of millions of years
                grid = sheet.to_python(skip_empty_area=False)
            rows: list[list[Cell]] = [
                [tidy_text(cell) if isinstance(cell, str) and cell else cell for cell in row] for row in grid
            ]
            for (row, column), mark in own.items():
                rows += [[] for _ in range(row + 1 - len(rows))]
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = _shown(rows[row][column], mark)
            covered = _covered(sheet.merged_cell_ranges if is_xlsx else spans[about.name], rows)
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(Sheet(about.name, is_hidden, Grid([*enumerate(rows, 1)], covered)))
    return sheets


def _covered(spans: list[Span], rows: list[list[Cell]]) -> dict[Address, Address]:
    covered, room, width = {}, MOST_CELLS, max(map(len, rows), default=0)
    for (top, left), (bottom, right) in spans:
        down, across = range(top, min(bottom + 1, len(rows))), range(left, min(right + 1, width))
        if (room := room - len(down) * len(across)) < 0:
            raise too_large()
        for row, column in product(down, across):
            covered[row + 1, column + 1] = top + 1, left + 1
    return covered


def _shown(cell: Cell, mark: str) -> Cell:
    if mark != "%":
        return tidy_text(mark)
    return f"{text_of(cell * 100.0)}%" if isinstance(cell, int | float) else cell
