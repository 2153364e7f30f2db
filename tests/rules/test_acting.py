"""Who can act, and what takes his action."""

import pytest
from rules.scripts import astrale, brigandyne


@pytest.mark.parametrize("state", ["set A pv=0", "apply A paralyse", "apply A endormi", "apply A ivre-mort"])
def test_those_who_cannot_act_test_only_end_and_vol(state):
    table = brigandyne(f"add A END=50 VOL=50; {state}; test A PER")
    assert (table.result["success"], table.result["degree"]) == (False, "echec-mineur")
    assert "A cannot act (" in table.story
    assert table.target("END") == table.target("VOL") == 50


def test_the_fallen_test_only_robustesse():
    table = astrale("add A pv=0/9 vitesse=30 robustesse=30; test A vitesse")
    assert not table.result["success"] and "A cannot act (down)" in table.story
    assert table.do("test A robustesse").result["success"]


@pytest.mark.parametrize("care", ["first-aid", "doctor"])
def test_the_terrified_treat_nobody(care):
    assert brigandyne("add A,B pv=5/9; apply B terrorise").refuses(f"{care} A by=B") == "is-helpless"


def test_outside_combat_a_test_recalls_the_test_to_act():
    table = brigandyne("add A; apply A sonne; dice 11; test A HAB")
    assert "must first pass a FOR test (Stunned)" in table.story
    assert table.do("dice 11 11; combat start A; test A HAB").story.count("must first pass") == 1


def test_putting_out_his_own_flames_takes_his_action():
    table = brigandyne("add A,B; apply A,B enflamme; combat start A,B; remove A,B enflamme")
    assert (table["can_act"], table["B.can_act"]) == (False, True)


def test_someone_who_cannot_act_is_put_out_by_an_ally():
    table = brigandyne("add A; apply A enflamme; apply A paralyse; combat start A; remove A enflamme")
    assert "spends the action" not in table.story


@pytest.mark.parametrize(("fatigue", "conditions"), [(11, ["extenue"]), (10, [])])
@pytest.mark.parametrize(
    ("spare", "cease"),
    [("set A spared=extenue", "set A spared=none"), ("effect A Café spared=extenue", "remove A Café")],
)
def test_exhaustion_comes_when_he_ceases_to_be_spared_it(spare, cease, fatigue, conditions):
    table = astrale(f"add A pv=9; {spare}; set A fatigue=12; set A fatigue={fatigue}")
    assert table["conditions"] == []
    assert table.do(cease)["conditions"] == conditions


def test_forcing_oneself_up_lasts():
    assert (
        astrale("add A pv=9 fatigue=12; remove A extenue; effect A Café for=1h; advance 2h")["conditions"]
        == []
    )


def test_a_sprint_uses_up_the_hour_of_haste():
    table = astrale("add A pv=9 robustesse=9 move=10; move A sprint for=10min")
    assert table.refuses("move A hate for=51min") == "haste-spent"
    table.do("advance 20min; move A hate for=1h")
