"""A resistance on ticks, and on hits of several parts; what a hit sets off and carries."""

import pytest
from rules.scripts import astrale, brigandyne


@pytest.mark.parametrize(
    ("kind", "cause", "period"),
    [("feu", "enflamme", "1turn"), ("froid", "grand-froid", "1h"), ("toxique", "pneumonie save=no", "1day")],
)
def test_a_resistance_takes_every_other_point_of_a_loss_of_one(kind, cause, period):
    table = brigandyne(f"add A pv=9 resistant={kind}; apply A {cause}")
    assert [table.do(f"advance {period}")["pv"] for _ in range(4)] == [9, 8, 8, 7]


def test_each_loss_carries_its_own_half():
    table = brigandyne("add A pv=9 resistant=toxique; apply A pneumonie save=no; apply A peste save=no")
    assert [table.do("advance 1day")["pv"] for _ in range(2)] == [9, 7]


def test_the_half_outlasts_a_count_of_successes():
    table = brigandyne("add A pv=9 resistant=toxique; apply A verdasse save=no")
    assert table.do("dice 88 11 88; advance 3days")["pv"] == 8


def test_the_half_is_carried_in_a_fight():
    table = brigandyne("add A pv=9 resistant=feu; combat start A; apply A enflamme; next; next")
    assert table["pv"] == 8


def test_rounding_up_drops_no_half():
    assert brigandyne("rule rounding=up; add A pv=9 resistant=feu; apply A enflamme; advance 30s")["pv"] == 6


def test_only_ticks_carry_a_half():
    table = astrale("add A pv=30 resistant=feu; damage A 3 feu; damage A 3 feu; apply A chaleur-extreme")
    assert table["pv"] == 28
    assert table.do("dice 3 3; advance 2turns")["pv"] == 25


def test_armour_comes_off_each_part_and_the_resistance_off_their_sum():
    table = brigandyne("add A pv=20 armour=2 resistant=normal; damage A 5 normal 1 normal 5 normal")
    assert table["pv"] == 17


@pytest.mark.parametrize("parity", ["after-armour", "before-armour"])
@pytest.mark.parametrize("fields", ["pv=9 armour=4", "pv=9 immune=feu", "pv=0/9"])
def test_a_hit_that_takes_no_pv_sets_off_nothing(parity, fields):
    assert brigandyne(f"rule parity={parity}; add A {fields}; damage A 4 feu")["conditions"] == []


@pytest.mark.parametrize(
    ("hit", "is_poisoned"),
    [("3", True), ("2 feu 1 normal", True), ("3 acide", False), ("3 clean", False), ("2 torch", False)],
)
@pytest.mark.parametrize("source", ["set B venom=arsenic", "coat B arsenic"])
def test_venom_and_a_coating_go_with_a_plain_hit(source, hit, is_poisoned):
    table = brigandyne(f"add A pv=20 END=10; add B; {source}; damage A {hit} by=B")
    assert bool(table["afflictions"]) == is_poisoned


@pytest.mark.parametrize(
    ("hit", "is_poisoned"),
    [("3", True), ("3 feu", False), ("3 sans-venin", False), ("3 save=vitesse difficulty=40", False)],
)
def test_venom_in_guerre_astrale(hit, is_poisoned):
    table = astrale("define mal Virulence(40), Durée(3 jours), Effet(-2 PV par jour); add A pv=20")
    table.do(f"add B pv=5 venom=mal; damage A {hit} by=B")
    assert bool(table["afflictions"]) == is_poisoned


def test_a_clean_hit_still_deals_its_own_toxin():
    table = brigandyne("add A END=10; add B venom=arsenic; damage A 3 by=B clean toxin=peste")
    assert table["afflictions"] == ["peste-bubonique"]
