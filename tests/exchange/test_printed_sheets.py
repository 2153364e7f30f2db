"""Whole sheets, for the screen and for paper."""

import pytest

from chevet.core.refusal import Refusal
from chevet.exchange.printed_sheets import sheets_html
from chevet.open_campaign import OpenCampaign
from chevet.views.sheets import whole_sheet
from chevet.views.viewer import GM


@pytest.fixture
def play():
    opened = []

    def start(game, *lines):
        opened.append(OpenCampaign.create(game, seed=1))
        for line in lines:
            opened[-1].do(line)
        return opened[-1].game, opened[-1].world(), opened[-1].words("fr")

    yield start
    for campaign in opened:
        campaign.close()


def cells(table, viewer=GM):
    blocks = whole_sheet(*table, viewer, "A").blocks
    return {cell.id: (cell.base, cell.value) for block in blocks for cell in block.cells}


def test_a_sheet_counts_effects_and_a_players_only_those_he_knows_of(play):
    lines = "add A pv=9 COM=40 armour=1", "effect A Rage COM+10 armour-3", "effect A Sort COM-5 secret"
    table = play("brigandyne", *lines)
    assert (cells(table)["COM"], cells(table)["armour"]) == (("40", "45"), ("1", "0"))
    assert cells(table, table[1].characters[0].id)["COM"] == ("40", "50")


def test_every_kind_of_field_reads_in_words(play):
    table = play("guerre-astrale", "add A pv=9 pm=3/5 move=7,5 sleep=8h", "field Or number default=-4")
    shown = {id: value.replace("\xa0", " ") for id, (_, value) in cells(table).items()}
    assert [shown[id] for id in ("pm", "move", "sleep", "Or")] == ["3/5", "7,5", "8 h", "−4"]
    assert "pc" not in shown


def test_the_tables_copy_is_the_same_whatever_the_secrets(play):
    public = "add A,B pv=9", "note Connu about=A public"
    secrets = (
        "field Dette number secret",
        "effect A Sort COM-5 absorbs=4 secret",
        "note Traître about=A",
        "add Espion pv=3 npc",
        "add Absent pv=3 offstage",
    )
    plain, full = play("brigandyne", *public), play("brigandyne", *public, *secrets)
    assert sheets_html(*full, secrets=False) == sheets_html(*plain, secrets=False)
    assert all(word in sheets_html(*full, secrets=True) for word in ("Dette", "Sort", "Traître", "Absent"))
    assert "Espion" in sheets_html(*full, secrets=True, who=["espion"])
    for name in ("Espion", "Absent"):
        with pytest.raises(Refusal) as refused:
            sheets_html(*full, secrets=False, who=["A", name])
        assert refused.value.code == "no-sheet-for-the-table"


def test_an_empty_table_has_nothing_to_print(play):
    with pytest.raises(Refusal) as refused:
        sheets_html(*play("brigandyne"), secrets=True)
    assert refused.value.code == "no-sheet-to-print"
