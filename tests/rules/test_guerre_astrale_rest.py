"""Blocks of rest, the Repos Long and the nightly routine."""

import pytest
from rules.scripts import astrale

SLOW_ILL = "define mal Virulence(40), Incubation(1h), Durée(6h), Effet(-1 PV par heure)"


@pytest.mark.parametrize(
    ("rest", "heals"),
    [
        ("sleep=6h", True),
        ("sleep=5h idle=1h", True),
        ("sleep=30h", True),
        ("sleep=359min", False),
        ("sleep=299min idle=5h", False),
        ("idle=9h", False),
        ("sleep=3h; rest A sleep=3h", False),
    ],
)
def test_what_makes_a_long_rest(rest, heals):
    assert astrale(f"add A pv=1/50 robustesse=1; {'dice 3' * heals}; rest A {rest}")["pv"] == 1 + 16 * heals


@pytest.mark.parametrize(
    ("rules", "gain"), [("base-health=average", 16), ("base-health=average rounding=up", 18)]
)
def test_base_health(rules, gain):
    assert astrale(f"rule {rules}; add A pv=1/50 robustesse=1; rest A sleep=6h")["pv"] == 1 + gain


def test_another_peoples_base_health():
    assert astrale("add A pv=0/50 health=2d4+1; dice 8; rest A sleep=6h")["pv"] == 18


@pytest.mark.parametrize(("robustesse", "pv"), [(2, -4), (-5, -8)])
def test_the_stabilised_heal_slowly(robustesse, pv):
    assert (
        astrale(f"add A pv=-9/20 robustesse={robustesse} stabilised=yes; dice 3; rest A sleep=6h")["pv"] == pv
    )


@pytest.mark.parametrize(("loss", "pv"), [("damage A 1", -3), ("set A pv=-3", -3)])
def test_losing_pv_ends_stabilisation(loss, pv):
    assert astrale(f"add A pv=-2/20 stabilised=yes; {loss}; rest A sleep=6h")["pv"] == pv


def test_blocks_stay_within_bounds():
    table = astrale("add A pv=9 fatigue=2 pc=0/1 pm=0/9; rest A idle=79min")
    assert (table["fatigue"], table["pc"], table["pm"]) == (0, 1, 3)


@pytest.mark.parametrize(("between", "fatigue"), [("", 2), ("damage A 1", 2), ("advance 1s", 3)])
def test_a_part_block_carries_only_into_a_rest_that_follows_at_once(between, fatigue):
    assert (
        astrale(f"add A pv=9 fatigue=3; rest A idle=15min; {between}; rest A idle=5min")["fatigue"] == fatigue
    )


def test_only_those_who_rest_recover():
    table = astrale("add A,B pv=9 fatigue=3; rest A idle=1h")
    assert (table["fatigue"], table["B.fatigue"]) == (0, 3)


def test_fatigue_goes_as_the_time_passes():
    table = astrale("define p Diffus: force(10), latence(1h), effet(-1 PV); add A pv=9 fatigue=9; apply A p")
    assert "2d10 (18) − 7 Fatigue" in table.do("dice 18; rest A idle=2h").story.replace(" + 0 Robustesse", "")


@pytest.mark.parametrize(("then", "pv"), [("dice 1; resume", 11), ("advance 9h", 1)])
def test_a_rest_cut_short_heals_only_if_resumed(then, pv):
    table = astrale("add A pv=1/50; add B pv=1; apply B froid-extreme for=1turn; dice 1; rest A sleep=6h")
    assert table.do(then)["pv"] == pv


def test_the_routine_ends_at_six():
    table = astrale("add A pv=1/50 sleep=8h pm=0/99; advance 1319min")
    assert (table["pv"], table["pm"]) == (1, 23)
    table.do("dice 1; advance 1min")
    assert (table["pv"], table["pm"]) == (11, 24)


def test_a_short_routine_gives_blocks_only():
    table = astrale("add A pv=1/50 sleep=5h pm=0/99; advance 2days")
    assert (table["pv"], table["pm"]) == (1, 30)


@pytest.mark.parametrize(("hours_in", "blocks"), [(12, 30), (14, 24), (16, 30)])
def test_a_night_rested_by_command_counts_once(hours_in, blocks):
    table = astrale(
        f"add A pv=1/50 sleep=8h pm=0/99; advance {hours_in}h; dice 1; rest A sleep=8h; advance 8h"
    )
    assert (table["pv"], table["pm"]) == (11, blocks)


def test_a_rest_that_ends_at_bedtime_leaves_the_night_its_healing():
    assert astrale("add A pv=1/50 sleep=8h; advance 8h; dice 1 1; rest A sleep=6h; advance 8h")["pv"] == 21


def test_a_nap_in_the_night_does_not_spoil_it():
    assert astrale("add A pv=1/50 sleep=8h; advance 15h; rest A idle=1h; dice 1; advance 6h")["pv"] == 11


def test_the_routine_can_be_stopped():
    assert astrale("add A pv=1/50 sleep=8h; set A sleep=none; advance 1week")["pv"] == 1


@pytest.mark.parametrize(("rule", "dice", "pv"), [("no", "dice 1", 30), ("yes", "", 24)])
def test_disease_blocks_rest_until_after_its_last_instant(rule, dice, pv):
    table = astrale(
        f"rule disease-blocks-rest={rule}; {SLOW_ILL}; add A pv=30; apply A mal; {dice}; rest A sleep=7h"
    )
    assert (table["pv"], table["afflictions"]) == (pv, [])
    assert table.do("damage A 1; dice 1; rest A sleep=6h")["pv"] == 30


def test_the_routine_also_recovers_before_a_disease_expires():
    table = astrale(f"rule disease-blocks-rest=yes; {SLOW_ILL}; add A pv=30; advance 15h; apply A mal")
    assert table.do("set A sleep=8h; advance 7h")["pv"] == 24


def test_a_rest_needs_a_length():
    assert astrale("add A pv=9").refuses("rest A") == "rest-form"
