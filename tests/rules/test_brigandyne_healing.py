"""First aid, rest, doctors, remedies and potions."""

import pytest
from rules.scripts import brigandyne

PARTY = "add A pv=30 END=45; add B HAB=40 CNS=40"


@pytest.mark.parametrize(("face", "gain"), [(33, 4), (5, 5), (30, 6), (41, 0), (95, 0), (50, -1)])
def test_first_aid_by_degree(face, gain):
    table = brigandyne(f"{PARTY}; damage A 10; dice {face}; first-aid A by=B")
    assert table["pv"] == 20 + gain
    assert table.refuses("first-aid A by=B") == "already-treated"


@pytest.mark.parametrize(
    ("conditions", "target"),
    [("bonnes", 61), ("correctes", 51), ("fortune", 41), ("mauvaises", 31), ("tres-mauvaises", 21)],
)
def test_first_aid_conditions(conditions, target):
    table = brigandyne("add A,C pv=1/9; add B HAB=41")
    table.do(f"dice {target} {target + 1}; first-aid A,C by=B conditions={conditions}")
    assert (table["pv"], table["C.pv"]) == (4, 1)


def test_the_healers_handicaps_count():
    assert brigandyne(f"{PARTY}; damage A 9; apply B affaibli; dice 31; first-aid A by=B")["pv"] == 21
    assert brigandyne(f"{PARTY}; damage A 9; apply B affame; dice 30; first-aid A by=B")["pv"] == 25
    assert brigandyne(f"{PARTY}; damage A 9; apply B aveugle; first-aid A by=B")["pv"] == 21


def test_first_aid_gives_no_more_than_its_source_owes():
    table = brigandyne(f"{PARTY}; damage A 9; damage A 1; dice 33; first-aid A by=B")
    assert (table["pv"], table.result["source"]) == (21, 2)
    assert table.do("dice 33; first-aid A by=B")["pv"] == 25


def test_sources_are_numbered_as_they_first_hurt():
    table = brigandyne(f"{PARTY}; set A pv=29; damage A 0; damage A 2 toxique; damage A 3; damage A 9")
    assert table.refuses("first-aid A by=B source=2") == "nothing-to-treat"
    assert table.do("dice 33; first-aid A by=B source=3")["pv"] == 18
    assert table.do("dice 33; first-aid A by=B source=1")["pv"] == 19


def test_a_source_keeps_its_number_when_older_ones_have_healed():
    table = brigandyne(f"{PARTY}; damage A 1; heal A 1; damage A 2; dice 33; first-aid A by=B")
    assert table.result["source"] == 2


@pytest.mark.parametrize(
    "hurt",
    [
        "damage A 2 feu; advance 4turns; remove A enflamme",
        "apply A grand-froid; advance 6h",
        "combat start A; damage A 3; apply A ensanglante; combat end; advance 1min",
    ],
)
def test_one_source_covers_all_that_it_set_off(hurt):
    table = brigandyne(f"{PARTY}; {hurt}; dice 33; first-aid A by=B")
    assert table["pv"] == 28
    assert table.refuses("first-aid A by=B") == "already-treated"


def test_two_fights_are_two_sources():
    fight = "combat start A; damage A 5; combat end"
    assert (
        brigandyne(f"{PARTY}; {fight}; {fight}; dice 33 33; first-aid A by=B; first-aid A by=B")["pv"] == 28
    )


@pytest.mark.parametrize(
    "hurt",
    ["", "damage A 3 toxique", "apply A faim; dice 99; advance 1day", "apply A soif; dice 99; advance 1day"],
)
def test_first_aid_needs_something_that_it_can_treat(hurt):
    assert brigandyne(f"{PARTY}; {hurt}").refuses("first-aid A by=B") == "nothing-to-treat"


@pytest.mark.parametrize(
    ("lifestyle", "gain"), [("none", 0), ("miserable", 2), ("pauvre", 7), ("ordinaire", 14), ("aise", 28)]
)
def test_rest_by_lifestyle(lifestyle, gain):
    assert brigandyne(f"add A pv=1/30 lifestyle={lifestyle}; advance 2weeks")["pv"] == 1 + gain


def test_rest_comes_at_six():
    table = brigandyne("add A pv=1/9; advance 1319min")
    assert [table["pv"], table.do("advance 1min")["pv"]] == [1, 2]


def test_nights_with_nothing_to_heal_do_not_count():
    table = brigandyne("add A pv=9 lifestyle=pauvre; advance 1day; damage A 3; advance 1day")
    assert [table["pv"], table.do("advance 1day")["pv"]] == [6, 7]


@pytest.mark.parametrize(
    ("rule", "during", "after"), [("after-end", 7, 8), ("always", 9, 10), ("never", 7, 7)]
)
def test_toxic_rest(rule, during, after):
    table = brigandyne(f"rule toxic-rest={rule}; add A pv=10; apply A pneumonie save=no; advance 3days")
    assert [table["pv"], table.do("remove A pneumonie; advance 1day")["pv"]] == [during, after]


def test_never_concerns_toxic_damage_alone():
    table = brigandyne("rule toxic-rest=never; add A pv=10; apply A soif; dice 99 99; advance 2days")
    assert [table["pv"], table.do("remove A soif; advance 1day")["pv"]] == [4, 5]


def test_rest_passes_over_a_wound_that_it_cannot_heal():
    assert brigandyne("add A pv=10; apply A soif; dice 99; advance 1day; damage A 2; advance 23h")["pv"] == 6


def test_a_doctor_adds_a_point_until_the_patient_is_well():
    table = brigandyne(f"{PARTY}; damage A 4; dice 40; doctor A by=B; advance 2days")
    assert table["pv"] == 30
    assert table.do("damage A 4; advance 1day")["pv"] == 27


@pytest.mark.parametrize(("toxin", "pv"), [("pneumonie", 29), ("peste-bubonique", 27)])
def test_a_doctor_heals_a_running_toxin_that_has_a_treatment(toxin, pv):
    assert brigandyne(f"{PARTY}; apply A {toxin} save=no; dice 40; doctor A by=B; advance 3days")["pv"] == pv


def test_a_doctor_does_not_heal_variole_or_thirst():
    table = brigandyne(f"{PARTY}; apply A variole save=no; apply A soif; dice 40; doctor A by=B")
    assert table.do("dice 99 99 99; advance 2days")["pv"] == 22


@pytest.mark.parametrize(
    ("face", "harm", "pv", "conditions"),
    [(41, "pv", 30, []), (95, "pv", 29, []), (50, "pv", 29, []), (95, "affaibli", 30, ["affaibli"])],
)
def test_a_bad_doctor(face, harm, pv, conditions):
    table = brigandyne(
        f"{PARTY}; set A lifestyle=none; dice {face}; doctor A by=B harm={harm}; advance 1439min"
    )
    assert (table["pv"], table["conditions"]) == (pv, conditions)
    assert table.do("advance 1min")["conditions"] == []


@pytest.mark.parametrize(("face", "left"), [(20, ["lepre"]), (21, [])])
def test_one_remedy_in_five_is_a_fake(face, left):
    table = brigandyne(f"{PARTY}; apply A lepre save=no; dice {face}; buy A remede for=lepre; use A remede")
    assert table["afflictions"] == left
    assert table.refuses("use A remede") == "no-item"


@pytest.mark.parametrize(("grave", "price"), [("", "2 to 5 silver"), ("grave", "1 to 2 gold")])
def test_the_price_is_shown(grave, price):
    assert price in brigandyne(f"add A; dice 50; buy A remede for=lepre {grave}").story


@pytest.mark.parametrize("toxin", ["peste-bubonique", "variole", "poudre-de-mort-lente"])
def test_no_remedy_is_sold(toxin):
    assert brigandyne("add A").refuses(f"buy A remede for={toxin}") == "no-remedy"


def dosed(toxin, *bonuses):
    doses = "; ".join(f"dice 50; buy A remede for={toxin} bonus={bonus}; use A remede" for bonus in bonuses)
    return brigandyne(f"{PARTY}; apply A {toxin} save=no; advance 1h; {doses}")


def test_bonuses_do_not_stack():
    table = dosed("gauchere", 30, 20).do("dice 76; advance 23h")
    assert table["afflictions"] == ["gauchere"]
    assert table.do("dice 75; advance 1day")["afflictions"] == []


def test_a_bonus_grants_a_daily_save_where_there_was_none():
    table = dosed("syphilis", 20).do("advance 1439min").do("dice 66; advance 1min")
    assert table["afflictions"] == ["syphilis"]
    assert table.do("dice 65; advance 1day")["afflictions"] == []


def test_a_bonus_lets_arsenic_be_ended():
    table = dosed("arsenic", 30).do("dice 55 55; advance 1day")
    assert (table["pv"], table["afflictions"]) == (28, [])


def test_a_remedy_for_another_ill_does_nothing():
    table = brigandyne("add A; apply A lepre save=no; dice 50; buy A remede for=rhume; use A remede")
    assert table["afflictions"] == ["lepre"]


def test_potions_are_used_oldest_first_and_rolled_even_if_fake():
    table = brigandyne(f"{PARTY}; damage A 9 toxique; dice 1 99; buy A potion pv=1d4; buy A potion pv=1d8")
    assert table.do("dice 4; use A potion")["pv"] == 21
    assert table.do("dice 8; use A potion")["pv"] == 29


def test_healing_is_not_rolled_at_full_pv():
    assert brigandyne("add A pv=9; heal A 1d6; dice 50; buy A potion pv=1d6; use A potion")["pv"] == 9


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("buy A potion", "potion-form"),
        ("buy A remede", "remedy-form"),
        ("buy A remede for=rhume bonus=25", "remedy-form"),
    ],
)
def test_a_purchase_must_say_what_it_is(line, code):
    assert brigandyne("add A").refuses(line) == code
