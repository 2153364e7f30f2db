import pytest
from helpers import brigandyne, refused

from chevet.core.verbs.fields import written_fields
from chevet.open_campaign import OpenCampaign


@pytest.mark.parametrize("move", ["0", "100", "4,5", "0,000001"])
def test_written_fields_read_back_unchanged(move):
    campaign = OpenCampaign.create("guerre-astrale")
    campaign.do(f"add A pv=-2/9 move={move} temperature=-20,5 sleep=7h30 resistant=feu,acide pc=1/4")
    campaign.do(
        {
            "verb": "add",
            "who": "B",
            "fields": written_fields(
                campaign.game.rules(campaign.world().table), campaign.world().characters[0]
            ),
        }
    )
    original, copy = campaign.world().characters
    assert (copy.sheet, copy.body.pv, copy.body.pv_max) == (original.sheet, -2, 9)


@pytest.mark.parametrize(
    ("field", "name"), [("pv=100001", "PV"), ("armour=2000", "Armure"), ("sf=1/2000", "Sang-froid")]
)
def test_a_field_out_of_range_is_named_in_words(field, name):
    assert refused(brigandyne(), f"add Z {field}").message.startswith(f"{name} : ")


def test_who_rolls_the_dice_is_told_in_a_sentence():
    campaign = brigandyne("add A")
    told = [
        [event.name for event in campaign.do(f"set A {fields}").events]
        for fields in ("rolls=manual", "rolls=auto END=40")
    ]
    assert told == [["rolls-own-dice"], ["set", "leaves-dice"]]
