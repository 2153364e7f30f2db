"""Timed moves, stocks and epidemics."""

import pytest
from helpers import play
from rules.scripts import astrale, brigandyne

WALKERS = "add A,B pv=30 move=10 robustesse=20"


def test_the_distance_is_counted_as_time_passes():
    assert astrale(f"{WALKERS}; move A normal for=8h meanwhile; advance 90min")["travelled"] == 5400


def test_the_pace_follows_an_effect_for_all_who_keep_together():
    table = astrale(f"{WALKERS}; effect B Boue move-5 for=1h; move A,B normal for=2h together")
    assert table["travelled"] == table["B.travelled"] == 1800 + 3600


def test_a_march_ends_for_all_when_one_drops():
    table = astrale(
        f"{WALKERS}; later 1h damage B 30; move A,B normal for=8h meanwhile; advance 1day through"
    )
    assert table["travelled"] == table["B.travelled"] == 3600


def test_a_fight_only_pauses_what_goes_on_meanwhile():
    table = astrale(f"{WALKERS}; set B fatigue=3; move A normal for=1h meanwhile; rest B idle=1h meanwhile")
    table.do("advance 1190s; combat start all; next round; next round; combat end; advance 2410s")
    assert (table["travelled"], table["B.fatigue"], table.state["elapsed"]) == (3600, 0, 3620)


def test_a_new_rest_ends_the_march():
    table = astrale(f"{WALKERS}; move A normal for=8h meanwhile; advance 1h; rest A idle=5h")
    assert table["travelled"] == 3600


def test_a_march_cut_short_goes_on_with_resume_and_with_nothing_else():
    lines = f"{WALKERS}; remind 1h x; move A normal for=3h"
    assert astrale(lines).result["distance"] == 3600
    assert astrale(f"{lines}; resume")["travelled"] == 10800
    assert astrale(f"{lines}; advance 2h")["travelled"] == 3600


@pytest.mark.parametrize(("hours", "pv"), [(2, 19), (3, 5)])
def test_a_night_needs_six_hours_left_of_it(hours, pv):
    table = astrale("rule base-health=average; add A pv=5/30 move=10 sleep=8h; advance 23:00")
    table.do(f"move A normal for={hours}h; advance dawn")
    assert table["pv"] == pv and ("march ate into" in table.story) == (pv == 5)


def test_a_skip_says_once_who_had_no_long_rest():
    table = astrale(
        "add A,B,C pv=9; set B sleep=8h; add N pv=9 npc; rest C sleep=1week meanwhile; advance 5days"
    )
    assert [line.partition("— ")[2] for line in table.story.splitlines() if "No Repos" in line] == [
        "No Repos Long for A: no sleep is set on the sheet."
    ]


def test_each_eats_from_the_first_stock_and_the_spared_from_none():
    table = brigandyne(
        "add A,B,C; set C spared=faim; team N A,B; team S B,C; stock N food=9; stock S food=9 water=9"
    )
    assert table.do("advance 1day").state["stocks"] == {
        "N": {"food": 7, "water": None},
        "S": {"food": 9, "water": 7},
    }


def test_the_agenda_goes_before_the_meal():
    table = brigandyne("add A; stock party food=0; every noon stock party food+=1; advance 3days")
    assert (table["hazards"], table.state["elapsed"]) == ([], 3 * 86400)


def test_a_meal_ends_only_the_hunger_that_its_stock_began():
    table = brigandyne("add A; stock party food=5 water=0; advance 5h; apply A faim; stock party water=none")
    assert table["hazards"] == ["faim", "soif"]
    assert table.do("dice 1 1; advance 1day")["hazards"] == ["faim"]


def test_each_carrier_meets_that_many_others():
    for seed in range(8):
        lines = (
            "add G count=12 END=0",
            "apply G-5 pneumonie save=no",
            "epidemic pneumonie among=all contacts=3",
        )
        assert play("brigandyne", *lines, "advance 20:00", seed=seed).do("census").result["sick"] == 4


def test_someone_who_resisted_is_exposed_again():
    table = brigandyne(
        "add A,B pv=99 END=40; apply A pneumonie save=no; epidemic pneumonie among=all contacts=1"
    )
    assert table.do("dice 1 99; advance 2days")["B.afflictions"] == ["pneumonie"]


def test_a_crowd_is_counted_at_the_end_of_each_day():
    events = play("brigandyne", "add G count=9 pv=9", "damage G-1,G-2 2").do("advance 3days").events
    assert [event.params["wounded"] for event in events if event.name == "census"] == [2, 2, 0]


def test_a_stock_that_is_no_longer_counted_feeds_nobody_and_starves_nobody():
    table = brigandyne("add A; stock party food=0; stock party food=none; advance 3days")
    assert (table.state["stocks"], table["hazards"]) == ({"party": {"food": None, "water": None}}, [])


def test_a_march_that_is_replaced_as_it_begins_is_not_told():
    assert "covers" not in astrale(f"{WALKERS}; move A normal for=1h meanwhile; rest A idle=1h").story
