"""Damage types, armour, regeneration and hazards."""

import pytest
from rules.scripts import brigandyne


@pytest.mark.parametrize(
    ("kind", "lost"),
    [
        ("normal", 3),
        ("acide", 3),
        ("feu", 3),
        ("froid", 3),
        ("temporaire", 3),
        ("electrique", 7),
        ("asphyxiant", 9),
        ("chute", 9),
        ("psychique", 9),
        ("toxique", 9),
        ("feu continuous", 9),
        ("normal ignore-armour", 9),
    ],
)
def test_armour_by_type(kind, lost):
    table = brigandyne(f"add A pv=20 armour=2 metal=4; damage A 9 {kind}")
    assert (table["pv"], table["conditions"]) == (20 - lost, [])


@pytest.mark.parametrize(
    ("kind", "conditions"),
    [
        ("electrique", ["sonne"]),
        ("feu", ["enflamme"]),
        ("froid", ["ralenti"]),
        ("psychique", ["confus"]),
        ("normal", []),
    ],
)
def test_an_even_total(kind, conditions):
    assert brigandyne(f"add A; damage A 2 {kind}")["conditions"] == conditions
    assert brigandyne(f"add A; damage A 0 {kind}")["conditions"] == []


@pytest.mark.parametrize(
    ("rule", "amount", "burns"),
    [
        ("after-armour", 3, True),
        ("after-armour", 4, False),
        ("before-armour", 3, False),
        ("before-armour", 4, True),
    ],
)
def test_parity(rule, amount, burns):
    table = brigandyne(f"rule parity={rule}; add A armour=1; damage A {amount} feu")
    assert bool(table["conditions"]) is burns


@pytest.mark.parametrize(("rule", "kind", "pv"), [(0, "normal", 10), (1, "normal", 9), (1, "froid", 10)])
def test_minimum_damage(rule, kind, pv):
    assert brigandyne(f"rule minimum-damage={rule}; add A pv=10 metal=5; damage A 3 {kind}")["pv"] == pv


def test_acid_takes_one_point_a_hit_from_metal_first():
    table = brigandyne("add A pv=10 armour=1 metal=1; damage A 1 acide 1 acide")
    assert (table["pv"], table["armour"], table["metal"]) == (10, 1, 0)
    assert table.do("damage A 2 acide; damage A 2 acide")["armour"] == 0
    assert table["pv"] == 7


def test_each_target_has_its_own_dice_and_each_part_its_armour():
    table = brigandyne("add A,B pv=20 armour=1; dice 2 6; damage B,A 1d6 4 acide")
    assert (table["pv"], table["B.pv"]) == (12, 16)


def test_the_attackers_malus_falls_on_the_first_amount_only():
    table = brigandyne("add A,B pv=20; apply B affame; apply B intimide; damage A 1 normal 3 chute by=B")
    assert table["pv"] == 17


def test_a_torch_adds_one_and_burns():
    table = brigandyne("add A pv=20; damage A 1 torch")
    assert (table["pv"], table["conditions"]) == (18, ["enflamme"])


def test_burning_ignores_armour_counts_once_and_lasts_until_removed():
    table = brigandyne("add A pv=30 metal=9; apply A enflamme; apply A enflamme; advance 2min")
    assert table["pv"] == 18
    assert table.do("remove A enflamme; advance 1min")["pv"] == 18


def test_two_bleeds_take_one_point_a_turn():
    assert (
        brigandyne("add A pv=9; apply A ensanglante; apply A ensanglante for=4turns; advance 1h")["pv"] == 5
    )


@pytest.mark.parametrize("kind", ["asphyxiant", "psychique", "temporaire"])
def test_regeneration(kind):
    table = brigandyne(f"add A pv=10; damage A 1; damage A 3 {kind}; advance 59s")
    assert [table["pv"], table.do("advance 1s")["pv"], table.do("advance 1h")["pv"]] == [6, 7, 9]


def test_the_three_types_regenerate_side_by_side():
    assert brigandyne("add A pv=10; damage A 3 asphyxiant 3 psychique 3 temporaire; advance 1min")["pv"] == 4


def test_only_breath_comes_back_in_a_fight():
    table = brigandyne("add A pv=10; combat start A; damage A 3 asphyxiant 3 psychique" + "; next" * 6)
    assert table["pv"] == 5


def test_a_fall_to_zero_ends_all_regeneration():
    assert brigandyne("add A pv=10; damage A 5 temporaire; damage A 9; heal A 1; advance 1h")["pv"] == 1


def test_healing_takes_the_oldest_wound():
    assert brigandyne("add A pv=10; damage A 3 temporaire; damage A 3; heal A 3; advance 1h")["pv"] == 7


def test_a_new_wound_waits_its_own_minute():
    table = brigandyne("add A pv=10; damage A 1 temporaire; advance 50s; heal A 1; damage A 1 temporaire")
    assert table.do("advance 59s")["pv"] == 9


def test_asphyxia_worsens_each_minute_and_stops_regeneration():
    table = brigandyne("add A pv=20 END=20; apply A asphyxie; dice 21 20 20 20 20 20; advance 1min")
    assert table["pv"] == 18
    assert table.do("dice 10 10 10 10 10 11; advance 1min")["pv"] == 16
    assert table.do("advance 1turn")["pv"] == 14
    assert table.do("remove A asphyxie; advance 119s")["pv"] == 15


def test_a_strangler_adds_his_strength():
    assert (
        brigandyne("add A pv=20; add B FOR=59; apply A asphyxie strangler=B; dice 99; advance 1turn")["pv"]
        == 13
    )


@pytest.mark.parametrize(
    ("fall", "dice", "lost"),
    [
        ("3m", "9 36", 9),
        ("5,9m", "9 35", 7),
        ("6", "15 5", 11),
        ("6 m", "15 30", 9),
        ("6 soft", "15 35", 5),
        ("9 test=no", "30", 30),
        ("3", "1 30", 0),
    ],
)
def test_falls(fall, dice, lost):
    assert brigandyne(f"add A pv=40 metal=5; dice {dice}; fall A {fall}")["pv"] == 40 - lost


def test_a_soft_fall_rounds_by_the_house_rule():
    assert brigandyne("rule rounding=up; add A pv=9; dice 7; fall A 3 soft test=no")["pv"] == 5


def test_weakened_falls_on_the_landing():
    assert brigandyne("add A pv=9; apply A affaibli; dice 5 26; fall A 3")["pv"] == 4


def test_hunger():
    table = brigandyne("add A pv=10; apply A faim; dice 35; advance 1day")
    assert (table["pv"], table["conditions"]) == (10, [])
    table.do("dice 36 36; advance 2days; remove A affame")
    assert (table["pv"], table["conditions"]) == (8, ["affame"])
    table.do("remove A faim; advance 1day")
    assert (table["pv"], table["conditions"], table["hazards"]) == (9, [], [])


def test_thirst():
    table = brigandyne("add A pv=10; apply A soif")
    assert table["conditions"] == []
    table.do("dice 35 36; advance 2days")
    assert (table["pv"], table["conditions"]) == (5, ["assoiffe"])


def test_a_blaze_ignites_and_the_flames_outlast_it():
    table = brigandyne("add A pv=30 metal=9; apply A incendie for=2turns; dice 4 3; advance 4turns")
    assert (table["pv"], table["hazards"], table["conditions"]) == (20, [], ["enflamme"])


@pytest.mark.parametrize(
    ("rule", "clothes", "pv", "conditions"),
    [
        ("protects", "", 10, []),
        ("protects", "naked", 8, []),
        ("ignored", "", 8, []),
        ("ignored", "naked", 6, ["ralenti"]),
    ],
)
def test_weather_armour(rule, clothes, pv, conditions):
    table = brigandyne(
        f"rule weather-armour={rule}; add A pv=10 armour=1; apply A grand-froid {clothes}; advance 2h"
    )
    assert (table["pv"], table["conditions"]) == (pv, conditions)


def test_applying_a_hazard_again_keeps_its_rhythm():
    table = brigandyne(
        "add A pv=10; apply A grand-froid; advance 30min; apply A grand-froid naked; advance 30min"
    )
    assert table["pv"] == 8


@pytest.mark.parametrize(
    "line", ["apply A faim naked", "apply A sonne strangler=A", "apply A soif zone=tete"]
)
def test_an_option_of_something_else_is_refused(line):
    assert brigandyne("add A").refuses(line) == "option-misplaced"


def test_a_coated_weapon_exposes_every_victim_that_it_wounds():
    table = brigandyne(
        "add A,B,C; add D metal=5; coat A arsenic; advance 59min; dice 99 1; damage B,C,D 1 by=A"
    )
    assert [table[f"{name}.afflictions"] for name in "BCD"] == [["arsenic"], [], []]
    assert table.do("advance 1min; damage C 1 by=A")["C.afflictions"] == []
    assert table.refuses("coat A grippe") == "not-a-poison"
