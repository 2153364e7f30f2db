import pytest
from helpers import brigandyne, refused, sheet


def test_a_renamed_character_keeps_his_place_his_turn_and_his_ills():
    campaign = brigandyne("add Aubn,B pv=9", "apply Aubn ensanglante", "combat start Aubn,B")
    campaign.do("renomme aubn Aubin le Bref")
    state = campaign.state()
    assert (list(state["characters"]), state["order"]) == (["Aubin le Bref", "B"], ["Aubin le Bref", "B"])
    assert state["turn"] == "Aubin le Bref"
    campaign.do("next")
    campaign.do("next")
    assert sheet(campaign, "Aubin le Bref")["pv"] == 7
    for _ in range(3):
        campaign.do("undo")
    assert list(campaign.state()["characters"]) == ["Aubn", "B"]


def test_a_rename_may_change_only_case_or_accents():
    assert list(brigandyne("add come", "rename come Côme").state()["characters"]) == ["Côme"]


@pytest.mark.parametrize(
    ("new", "code"), [("b", "name-taken"), ("tous", "reserved-name"), ("X,Y", "name-with-comma")]
)
def test_a_new_name_is_checked(new, code):
    assert refused(brigandyne("add A,B"), f"rename A {new}").code == code
