"""Files past a limit are refused before they are loaded."""

import pytest

from chevet.core.refusal import Refusal
from chevet.exchange.decoding import read_file

from .tools import ASTRALE, BRIGANDYNE, imported, ods, ods_cell, ods_row, refusal_of, unzipped, xlsx, zipped

SHEET = "xl/worksheets/sheet1.xml"
STRINGS = "xl/sharedStrings.xml"


def workbook_with(cells="", strings="<sst/>"):
    sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    return zipped(unzipped(xlsx(["Nom", "PV"])) | {SHEET: sheet, STRINGS: strings})


def party(size):
    return "Nom;PV\n" + "".join(f"A{number};3\n" for number in range(size))


LAUGHS = '<!DOCTYPE s [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><sst><si><t>&b;</t></si></sst>'
OVERSIZED = {
    "file": (lambda: b"a" * 10_000_001, "source-too-large"),
    "characters": (lambda: party(1001), "too-many-characters"),
    "rows": (lambda: "Nom;PV" + "\n" * 9_000_000, "table-too-large"),
    "columns": (lambda: "Nom;PV\nA;3" + ";" * 600, "table-too-large"),
    "cells": (lambda: "Nom;PV\n" + (";" * 400 + "\n") * 19_000, "table-too-large"),
    "cell": (lambda: "Nom;PV\nA;" + "1" * 9_000_000, "cell-quotes"),
    "long value": (lambda: "Nom;PV\nA;" + "1" * 100_000, "line-too-long"),
    "one line": (lambda: "a" * 9_000_000, "no-header"),
    "brackets on each line": (lambda: ("[" + "a" * 50 + "\n") * 150_000, "no-header"),
    "piled accents": (lambda: "a" + "\u0301\u0323" * 2_000_000, "not-text"),
    "pv": (lambda: "Nom;PV\nA;100001", "out-of-range"),
    "json arrays": (lambda: "[" * 5_000_000, "too-deep"),
    "json objects": (lambda: '{"a":' * 1_000_000, "too-deep"),
    "json actors": (lambda: "[" + "{}," * 3_000_000 + "{}]", "too-deep"),
    "json number": (
        lambda: '{"name":"A","system":{"competences":{"force":' + "9" * 9999 + "}}}",
        "actor-value",
    ),
    "toml size": (lambda: "[a]\n" + "# a\n" * 300_000, "source-too-large"),
    "toml line": (lambda: "[a]\nb = " + "[" * 20_000, "line-too-long"),
    "toml arrays": (lambda: "[a]\nb = " + "[\n" * 400_000, "too-deep"),
    "toml tables": (lambda: "[a]\nb = " + "{a=" * 3_000, "too-deep"),
    "toml keys": (lambda: "".join(f"[k{n}{'.a' * 4000}]\n" for n in range(100)), "too-deep"),
    "toml quotes": (lambda: "[a]\n" + ("“" * 9_000 + "\n") * 100, "bad-toml"),
    "toml entries": (lambda: "".join(f"[k{n}]\n" for n in range(90_000)), "too-much-homebrew"),
    "zip bomb": (lambda: zipped({"xl/workbook.xml": b" " * 60_000_000}), "workbook-too-large"),
    "zip parts": (lambda: zipped({f"{n}.xml": "" for n in range(1001)}), "workbook-too-large"),
    "xml tags": (lambda: workbook_with("<c/>" * 5_000_000), "workbook-too-large"),
    "xml entities": (lambda: workbook_with(strings=LAUGHS), "bad-workbook"),
    "far cell": (
        lambda: workbook_with('<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'),
        "table-too-large",
    ),
    "claimed strings": (lambda: workbook_with(strings='<sst uniqueCount="99999999999"/>'), "table-too-large"),
    "shared string": (
        lambda: workbook_with(
            ("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>") * 100,
            strings=f"<sst><si><t>{'a' * 1_000_000}</t></si></sst>",
        ),
        "table-too-large",
    ),
    "repeated cells": (lambda: ods(ods_row(ods_cell("a", times=16_000), times=10**6)), "table-too-large"),
    "repeated text": (lambda: ods(ods_row(ods_cell("a" * 10**6, times=400), times=900)), "table-too-large"),
    "repeated spaces": (lambda: ods(ods_row(ods_cell('<text:s text:c="2000000000"/>'))), "table-too-large"),
    "repeated attribute": (
        lambda: ods(ods_row(ods_cell("", f'office:string-value="{"a" * 10**6}"', 400), times=900)),
        "table-too-large",
    ),
}
OVERSIZED_BLOCKS = {
    "block": (lambda: "force(3)\n" + "effet(a)\n" * 10_000, "line-too-long"),
    "lines": (lambda: "force(3)" + " x" * 4_000 + "\n" * 980_000, "too-many-lines"),
    "blocks": (lambda: "A : Immédiat: force(3), effet(a)\n" * 15_000, "too-much-homebrew"),
}


@pytest.mark.parametrize("case", OVERSIZED | OVERSIZED_BLOCKS)
def test_past_a_limit_the_refusal_names_it(case):
    make, code = (OVERSIZED | OVERSIZED_BLOCKS)[case]
    assert refusal_of(make(), ASTRALE if case in OVERSIZED_BLOCKS else BRIGANDYNE)[0] == code


def test_the_largest_party_is_imported():
    assert len(imported(party(1000), ASTRALE)) == 1000


def test_the_empty_rows_that_libreoffice_adds_do_not_count():
    padding = ods_cell("", "", times=16_382)
    rows = [ods_row(ods_cell(name), ods_cell(pv), padding) for name, pv in (("Nom", "PV"), ("A", "9"))]
    assert imported(ods("".join(rows) + ods_row(padding, times=1_048_574)))["A"]["pv"] == "9/9"


def test_only_an_archive_is_read_past_the_limit_of_a_file(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b'{"format": "chevet-campaign"' + b" " * 200)
    assert read_file(path, 100) == path.read_bytes()
    path.write_bytes(b" " * 200)
    with pytest.raises(Refusal) as caught:
        read_file(path, 100)
    assert caught.value.params["problem"].code == "source-too-large"
