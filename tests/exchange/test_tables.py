import io
from datetime import date, time

import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from .tools import (
    ASTRALE,
    BRIGANDYNE,
    SAMPLES,
    desk_of,
    imported,
    notes,
    ods,
    ods_cell,
    ods_row,
    plan,
    refusal_of,
    sample,
    unzipped,
    xlsx,
    zipped,
)

PLAIN = "Nom,PV,END,SF\nAubin,11/14,45,9\n"


def test_a_sheet_is_read_field_by_field():
    party = imported(sample("guerre-astrale.csv"), ASTRALE)
    assert list(party) == ["Cédric", "Dragon d’Écume"]
    wanted = {"pv": "30/30", "move": "7.5", "resistant": "feu,froid", "temperature": "-26", "sleep": "8h"}
    assert party["Cédric"].items() >= wanted.items()
    assert party["Dragon d’Écume"].items() >= {"robustesse": "-2", "npc": "yes", "health": "2d6+1"}.items()


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Vitalité;Endurance;Sang-froid\nAubin;11/14;45%;9",
        "NAME\thit points\tendurance\tsang froid\nAubin\t11 / 14\t45 %\t9\n\n",
        "sep=;\nNom;PV;END;SF\nAubin;11/14;45;9",
        '"sep=:"\nNom:PV:END:SF\nAubin:11/14:45:9',
        "Hiver 1512, les PJ, enfin\n;;;\n\nNom;PV;END;SF\n;;;\nAubin;11/14;45;9\nTotal;11;45;9\nÀ jour;;;",
        '[Campagne]\n;Nom;PV;END;SF;Notes\n;Aubin;\'11/14;45,0;9;"a;b\nc"',
        ' Nom , "PV" , Endurance (END) , SF\n Aubin , "11/14" , 4.5E+01 , 9 ',
        "Personnage;PV actuels;PV (max);END (%);SF max\nAubin;11;14;45;9",
        "Nom;PV;END;SF\nPJ\nNom;SF;END;PV;FOR\nAubin;9;45;11/14;-",
        "Nom;PdV;END;SF\nAubin;11/14;45;9",
        "Nom;Vie;END;SF\nAubin;11/14;+45;9",
        "Nom;Santé;Santé actuelle;END;SF\nAubin;14;11;45;9",
        "Nom;PV restants;PV;END;SF\nAubin;11;14;45;9",
        "Nom;PV;;Endurance;Sang-\n;actuels;max;(%);froid\nAubin;11;14;45;9",
        "Nom;Vitalité;;Compétences;\n;max;actuelle;END;SF\nAubin;14;11;45;9",
        "Les PJ;Points de vie;;Le reste\nNom;Actuels;Max;END;SF\nAubin;11;14;45;9",
        "Hiver 1512\n\nNom;Aubin\nPV;11/14\nEND;45\nMétier;forgeron\nSF;9",
        ";Nom;Aubin;;Total\nPV;actuels;11;0;11\n;max;14;0;14\nCompétences;END;45;;45\n;SF;9",
        "Nom;PV;END;SF;PNJ\nAubin;11/14;45;9;☐\n;0/0;0%;#N/A;FAUX\n;;;;☐",
        'Nom\tNotes\tPV\tEND\tSF\nAubin\t"Le Borgne", pour ses "amis"\t11/14\t45\t9',
        'Nom;Notes;PV;END;SF\nAubin;"a;""b"" c\n""d"" e";11/14;45;9',
        "| Nom | PV | END | SF |\n|--|--|--|--|\n| Aubin | 11/14 | 45 | 9 |",
        "| Nom | PV | END | SF |\n| --- | :-: | ---: | ----- |\n| Aubin | 11/14 | 45 | 9 |",
    ],
)
def test_tables_as_people_lay_them_out(text):
    assert imported(text) == imported(PLAIN)


def test_decimal_commas_minus_signs_and_hours():
    party = imported("Nom;PV;Mouvement;Température;Sommeil\nA;1\u202f200;7,125;−26,5 °C;07:30", ASTRALE)
    wanted = {"pv": "1200/1200", "move": "7.125", "temperature": "-26.5", "sleep": "450min"}
    assert party["A"].items() >= wanted.items()


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("Nom;PV\nA;3\nB;nov-14", "cell-date", "Line 3: column “PV”"),
        ("Nom;PV\nA;14-Nov", "cell-date", "'11/14"),
        ("Nom;PV\nA;05-déc", "cell-date", "05-déc"),
        ("Nom;PV\nA;01/11/2014", "cell-date", "01/11/2014"),
        ("Nom;PV\nA;1,000", "cell-thousands", "1,000"),
        ("Nom;PV\nA;11 14", "not-a-number", "11 14"),
        ("Nom;END\nA;0,45", "not-whole", "0,45"),
        ("Nom;END\nA;#DIV/0!", "cell-formula", "#DIV/0!"),
        ("Nom,PV,END\nA,12,5,40", "row-too-long", "Line 2"),
        ("Nom;PV;Vitalité\nA;3;4", "column-twice", "“PV” and “Vitalité”"),
        ("Nom;PV;PV max\nA;3/9;4", "two-maxima", "3/9"),
        ("Nom;PV\nA;15/14", "above-maximum", "Line 2"),
        ("Nom;PV\n;3", "row-without-name", "Line 2"),
        ("Nom;PV\nTous;3", "reserved-name", "Line 2"),
        ("Nom;Vitalité\n\x1b[32mA;3", "bad-name", "\ufffd[32mA"),
        ('Nom;PV;Notes\nA;3;"oups\nB;4;', "cell-quotes", "Line 2"),
        ("Nom;Aubin;Berthe\nPV;14;douze", "not-a-number", "Column C: row “PV”"),
        ("Nom;PV;PV restants;PV max\nA;3;3;3", "column-twice", "“PV” and “PV max”"),
        ("Héros;Points\nA;14", "no-header", "one character a row"),
        ("Nom;PV", "nothing-to-import", "no character"),
        ("", "nothing-to-import", "no character"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, code, says):
    found, message = refusal_of(text)
    assert found == code
    assert says in message


def test_the_report_accounts_for_every_value():
    text = "Les PJ\nNom;END;FOR;VOL;Force (bonus);\nAubin;45;40;30;4;gaucher\nTotal;45"
    assert notes(text, "read") == "Endurance 45, Strength 40, Willpower 30."
    assert notes(text, "derived") == "From the skills: PV 20/20, Sang-froid 16/16."
    assert "Combat 35" in notes(text, "guessed")
    for left_out in ("1 (Les PJ)", "4 (Total)", "Force (bonus)", "gaucher"):
        assert left_out in notes(text, "ignored")


def test_the_report_cannot_drive_a_terminal():
    assert "\ufffd[2J" in notes("Nom;Vitalité;\x1b[2J\nA;3;1", "ignored")


def test_xlsx_percentages_are_read_as_they_show():
    formats = {"C4": "0%", "D4": "0.0\\ %", "E4": '0"%"', "F4": "0%", "G4": "0_%"}
    header = [None, "Nom", "END", "FOR", "VOL", "TIR", "MAG"]
    party = imported(xlsx(["Les PJ"], [], header, [None, "A", 0.45, 1, 30, 0.57, 5], formats=formats))
    assert party["A"].items() >= {"END": "45", "FOR": "100", "VOL": "30", "TIR": "57", "MAG": "5"}.items()


@pytest.mark.parametrize(
    "kinds", ["Feu et Froid", "Feu / Froid", "feu + froid.", '"Fire\nand cold"', "Feu, Froid,"]
)
@pytest.mark.parametrize(("hours", "sleep"), [("8", "8h"), ("7,5", "450min"), ("0", "none")])
def test_lists_and_hours_as_people_write_them(kinds, hours, sleep):
    party = imported(f"Nom;PV;Rob;Résistances;Sommeil\nA;20;+3;{kinds};{hours}", ASTRALE)
    assert party["A"].items() >= {"robustesse": "3", "resistant": "feu,froid", "sleep": sleep}.items()


def test_derived_pv_beside_an_unknown_column_of_numbers_open_the_report():
    report = plan(desk_of(BRIGANDYNE), "Nom;PV\nB;3", "Les PJ\nNom;Cœurs;Métier;FOR\nA;11;duc;40").report
    assert "No PV column" in report[0].text and "“Cœurs”" in report[0].text and "Métier" not in report[0].text
    assert "No PV column" not in notes("Nom;PV;Cœurs\nA;3;11", "guessed")


def merging(*areas):
    return lambda book: [book.active.merge_cells(area) for area in areas]


@pytest.mark.parametrize(
    ("rows", "areas"),
    [
        ([["Nom", "FOR", "END", "PNJ"], ["A", 40, None, "oui"], ["B", 40, 40]], ["B2:C2", "D2:D3"]),
        ([["Nom", "A", "B"], ["FOR", 40], ["END"], ["PNJ", "oui"]], ["B2:C3", "B4:C4"]),
        (
            [["Nom", "FOR", "END", "PNJ", "Armes"], ["Les loups"], ["A", 40, 40, "x", "crocs"],
             [None, None, None, None, "griffes"], ["B", 40, 40]],
            ["A2:E2", "A3:A4", "B3:B4", "D3:D900"],
        ),
    ],
)  # fmt: skip
def test_a_merged_cell_counts_wherever_it_reaches(rows, areas):
    assert imported(xlsx(*rows, edit=merging(*areas))) == imported("Nom;FOR;END;PNJ\nA;40;40;x\nB;40;40;x")


def test_so_it_does_in_ods():
    merged = ods_cell("9", 'office:value-type="string" table:number-rows-spanned="2"')
    rows = (
        (ods_cell("Nom"), ods_cell("PV")),
        (ods_cell("A"), merged),
        (ods_cell("B"), "<table:covered-table-cell/>"),
    )
    assert imported(ods("".join(ods_row(*row) for row in rows))) == imported("Nom;PV\nA;9\nB;9")


def test_a_workbook_with_a_header_on_two_rows_and_rows_that_wait_to_be_filled_in():
    rows = ["Nom", "PV", None, "END", "SF", "PNJ"], [None, "actuels", "max"], ["Aubin", 11, 14, 45, 9, False]
    data = xlsx(*rows, [None, 0, 0, None, 0, False], [0, 0, 0], edit=merging("A1:A2", "B1:C1", "D1:D2"))
    assert (imported(data), notes(data, "ignored")) == (imported(PLAIN), "")


def test_a_workbook_whose_parts_are_named_with_backslashes():
    parts = unzipped(xlsx(["Nom", "PV", "END", "SF"], ["Aubin", "11/14", 45, 9]))
    assert imported(zipped({name.replace("/", "\\"): part for name, part in parts.items()})) == imported(
        PLAIN
    )


def test_xlsx_cells_of_every_type():
    party = imported(
        xlsx(["Nom", "PV", "PNJ", "Sommeil", "Mouvement"], [7, 12.0, True, time(8), 7.5]), ASTRALE
    )
    assert party["7"].items() >= {"pv": "12/12", "npc": "yes", "sleep": "8h", "move": "7.5"}.items()


@pytest.mark.parametrize(
    ("cell", "code"), [(date(2014, 11, 1), "cell-date"), ("#REF!", "cell-formula"), ("=1+1", "cell-formula")]
)
def test_xlsx_cells_that_lost_their_value_are_refused(cell, code):
    found, message = refusal_of(xlsx([], ["Nom", "END", "PV"], ["A", 40, cell]))
    assert found == code
    assert "Line 3: column “PV”" in message


def test_every_visible_sheet_with_a_header_is_read():
    def add_sheets(book):
        for title, rows in {"PNJ": [["Nom", "PV"], ["B", 4]], "Vieux": [["Nom", "PV"], ["C", 5]]}.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book["Vieux"].sheet_state = "hidden"
        book.create_sheet("Butin", 0).append(["épée", 3])

    data = xlsx(["Nom", "PV"], ["A", 3], edit=add_sheets)
    assert list(imported(data)) == ["A", "B"]
    assert "Butin, Vieux" in notes(data, "ignored")


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.ods"])
def test_files_saved_by_libreoffice(name):
    """Under a title, its cells were typed as 45%, 100%, =20+10 and 12."""
    assert imported((SAMPLES / name).read_bytes()) == imported("Nom;END;FOR;VOL;PV\nA;45;100;30;12")


def test_ods_as_a_library_writes_it():
    document, table, file = OpenDocumentSpreadsheet(), Table(name="PJ"), io.BytesIO()
    text, percent = {"valuetype": "string"}, {"valuetype": "percentage", "value": "0.45"}
    for cells in (
        [(heading, text) for heading in ("Nom", "PV", "END", "SF")],
        [("Aubin", text), ("11/14", text), ("45 %", percent), ("9", {"valuetype": "float", "value": "9"})],
    ):
        table.addElement(row := TableRow())
        for shown, attributes in cells:
            row.addElement(cell := TableCell(**attributes))
            cell.addElement(P(text=shown))
    document.spreadsheet.addElement(table)
    document.save(file)
    assert imported(file.getvalue()) == imported(PLAIN)


def test_ods_text_with_no_declared_type_is_read_as_it_shows():
    rows = (("Nom", "PV"), ("Jean<text:s/><text:span>Paul</text:span>", "11/14"))
    party = imported(ods("".join(ods_row(*(ods_cell(text, "") for text in row)) for row in rows)))
    assert party["Jean Paul"]["pv"] == "11/14"


def test_ods_repeated_rows_and_cells_keep_their_places():
    header = ods_row(*map(ods_cell, ("Nom", "END", "FOR")))
    full = ods_cell("100%", 'office:value-type="percentage" office:value="1"', times=2)
    party = imported(ods(ods_row(ods_cell("", ""), times=3) + header + ods_row(ods_cell("A"), full)))
    assert party["A"].items() >= {"END": "100", "FOR": "100"}.items()


@pytest.mark.parametrize(
    ("attributes", "code"),
    [
        ('office:value-type="date" office:date-value="2014-11-01"', "cell-date"),
        ('office:value-type="string" office:string-value="" calcext:value-type="error"', "cell-formula"),
    ],
)
def test_ods_cells_that_lost_their_value_are_refused(attributes, code):
    rows = ods_row(ods_cell("Nom"), ods_cell("PV")) + ods_row(ods_cell("A"), ods_cell("?", attributes))
    assert refusal_of(ods(rows))[0] == code


@pytest.mark.parametrize(
    "data", [xlsx(["Nom"])[:900], b"\xd0\xcf\x11\xe0" + bytes(600), b"PK\x05\x06" + bytes(18)]
)
def test_other_workbooks_are_refused_with_the_mend(data):
    assert "Save it as XLSX, ODS or CSV" in refusal_of(data)[1]


@pytest.mark.parametrize("step", ["_covered", "_percent_styles"])
def test_a_fault_of_ours_is_not_called_a_damaged_workbook(monkeypatch, step):
    monkeypatch.setattr(f"chevet.exchange.tables.workbook.{step}", lambda *_: {}["bug"])
    with pytest.raises(KeyError):
        imported(xlsx(["Nom", "PV"], ["A", 3]))
