"""Whom a night heals, and when."""

import pytest
from rules.scripts import astrale, brigandyne

import chevet

# Each Repos Long heals 2 PV, with no die.
SLEEPER = "add A pv=10/40 health=1 sleep=8h"


@pytest.mark.parametrize(
    "cause", ["apply A ensanglante", "apply A sang-des-diables save=no", "effect A Plaie pv-1/turn"]
)
def test_neither_night_nor_doctor_heals_someone_who_loses_pv_every_turn(cause):
    table = brigandyne("add A pv=9/14; dice 11; doctor A skill=60; advance 21h59; advance 50s")
    assert table.do(f"{cause}; advance 1turn")["pv"] == 8


@pytest.mark.parametrize(
    ("cause", "pv"),
    [
        ("apply A pneumonie save=no", 0),
        ("apply A faim", 0),
        ("apply A grand-froid", 0),
        ("apply A rhume save=no", 1),
        ("apply A pneumonie save=no incubation=1week", 1),
        ("set A immune=toxique; apply A pneumonie save=no", 1),
        ("rule weather-armour=protects; set A armour=1; apply A grand-froid", 1),
    ],
)
def test_the_fallen_get_up_only_once_nothing_takes_their_pv(cause, pv):
    assert brigandyne(f"add A pv=0/14; {cause}; advance 22h")["pv"] == pv


def test_a_repos_long_does_not_heal_the_dying():
    table = astrale(f"{SLEEPER}; advance 21h59; advance 50s; apply A chaleur-extreme; dice 1; advance 10s")
    assert table["pv"] == 9
    table.do("remove A chaleur-extreme; define mal Virulence(40), Durée(2 jours), Effet(-2 PV par 30 heures)")
    assert table.do("set A pv=0; apply A mal; advance 1day")["pv"] == 0
    assert table.do("remove A mal; advance 1day")["pv"] == 2


@pytest.mark.parametrize(
    ("start", "added", "pv"), [(brigandyne, "add A pv=10/14", 11), (astrale, SLEEPER, 12)]
)
@pytest.mark.parametrize(("end", "heals"), [("combat end", True), ("set A dead=yes", False)])
def test_a_fighter_gets_the_night_when_the_combat_ends(start, added, pv, end, heals):
    table = start(f"{added}; advance 21h59; advance 50s; combat start A; next; next")
    assert table["pv"] == 10
    assert table.do("odds A 1h").result["mean"]["pv"] == pv
    assert table.do(end)["pv"] == (pv if heals else 10)


@pytest.mark.parametrize(
    ("lifestyle", "sf"), [("miserable", 2), ("pauvre", 7), ("ordinaire", 14), ("aise", 14), ("none", 0)]
)
def test_rest_may_give_sang_froid_back(lifestyle, sf):
    table = brigandyne(f"add A sf=0/20 lifestyle={lifestyle}; advance 1week")
    assert table["sf"] == 0
    assert table.do("rule sf-rest=yes; advance 2weeks")["sf"] == sf


@pytest.mark.parametrize(
    ("changes", "pv"),
    [
        ("advance 20h; set A sleep=none", 12),
        ("advance 19h; set A sleep=none", 10),
        ("advance 19h; set A sleep=1h", 12),
        ("advance 18h; set A sleep=1h", 10),
        ("advance 18h; set A sleep=5h", 12),
        ("advance 20h; set A sleep=none; set A sleep=8h", 12),
    ],
)
def test_hours_slept_count_when_the_routine_changes(changes, pv):
    assert astrale(f"{SLEEPER}; {changes}; advance 07:00")["pv"] == pv


def test_a_routine_that_was_ended_heals_no_later_night():
    assert astrale(f"{SLEEPER}; advance 21h; set A sleep=none; advance 1week")["pv"] == 12


@pytest.mark.parametrize("hours", [22, 23, 40, 44, 46, 72, 100])
def test_a_long_rest_heals_as_much_as_the_routine(hours):
    rested, slept = astrale(f"{SLEEPER}; rest A sleep={hours}h"), astrale(f"{SLEEPER}; advance {hours}h")
    assert rested["pv"] == slept["pv"]
    assert rested.do("advance 07:00")["pv"] == slept.do("advance 07:00")["pv"]


def test_a_rest_that_is_broken_off_keeps_the_night_that_it_covered():
    table = astrale(f"{SLEEPER} move=5; rest A sleep=30h meanwhile; advance 24h")
    assert table.do("move A normal for=1min")["pv"] == 12


def test_a_repos_long_is_not_forgotten_when_the_skip_waits_for_a_die():
    campaign = chevet.Campaign.create("guerre-astrale", language="en")
    for line in (
        "add A pv=9/30 health=1d6 rolls=manual",
        "later 20:00 rest A sleep=8h meanwhile",
        "advance 1day",
    ):
        campaign.do(line)
    assert [event.name for event in campaign.do("answer 3").events] == ["long-rest"]
