"""Journeys, beyond the acceptance cases."""

import pytest
from helpers import play, refused
from rules.scripts import astrale, brigandyne

import chevet
from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.viewer import GM
from chevet.wording.words import Words

WALKERS = "add A,B pv=30 move=10 robustesse=20"
HOUR, DAY = 3600, 86400


def journey(table):
    return table.state["journeys"][0]


def screen(campaign):
    return board(campaign.game, campaign.world(), Words("en", campaign.game), GM)


def opened(lines, game="guerre-astrale"):
    campaign = OpenCampaign.create(game, seed=1)
    for line in lines.split(";"):
        campaign.do(line)
    return campaign


def test_a_journey_stops_the_clock_on_arrival():
    table = astrale(f"{WALKERS}; journey all distance=36km day=40 night=5; advance 1week")
    assert (table["travelled"], table.state["elapsed"], table.state["agenda"]) == (36000, 26 * 3600, [])


def test_scouts_leave_a_journey_and_come_back_to_it():
    table = astrale(f"{WALKERS}; set B move=20; team T A,B; journey T days=3 day=40 night=5; advance 1day")
    table.do("journey B days=1 hours=1h; advance 1week")
    assert (table.state["elapsed"], table["B.travelled"]) == (25 * 3600, 28800 + 7200)
    table.do("resume")
    assert (table["travelled"], table["B.travelled"]) == (3 * 28800, 28800 + 7200 + 7 * 3600 + 28800)


def test_a_journey_in_haste_counts_toward_the_hour():
    campaign = play("guerre-astrale", WALKERS, "journey A hate days=2 hours=1h", "advance 40min")
    assert "20 min" in refused(campaign, "move A hate for=21min").message
    campaign.do("advance 30min")
    assert refused(campaign, "move A hate").code == "haste-spent"
    campaign.do("advance 10min")
    campaign.do("move A hate for=1h")


def test_a_change_of_gait_stops_the_count_of_haste():
    lines = WALKERS, "journey A hate days=2 hours=1h", "advance 10min", "journey A normal", "advance 10min"
    assert "50 min" in refused(play("guerre-astrale", *lines), "move A hate for=51min").message


def test_a_journey_in_haste_waits_for_whoever_has_spent_his_hour():
    table = astrale(f"{WALKERS}; move A hate for=40min; journey all hate days=1 hours=1h; advance 1h")
    assert (table.state["elapsed"], journey(table)["status"]) == (HOUR, "waiting")
    assert "A out of breath" in table.story
    assert table.do("resume")["B.travelled"] == 20 * 40 * 6


@pytest.mark.parametrize("key", ["hazard", "ambient"])
def test_a_journeys_hazard_is_back_as_soon_as_the_gms_own_expires(key):
    table = brigandyne(f"add A pv=30; journey A days=2 {key}=grand-froid; apply A grand-froid for=1h")
    assert table.do("advance 4h")["pv"] == 26
    assert table.do("remove A grand-froid; advance 3h")["pv"] == 26


def test_night_travellers_sleep_by_day():
    table = astrale("rule base-health=average; add A pv=5/30 move=10; journey A days=2 start=22:00 sleep=8h")
    assert table.do("advance 30h")["pv"] == 19 and "No Repos" not in table.story


def test_travellers_get_their_own_temperature_back_on_arrival():
    table = astrale(f"{WALKERS}; set A temperature=12; journey all days=2 day=40 night=5; advance 1week")
    assert (table["temperature"], table["B.temperature"]) == (12, 20)


def test_scouts_stay_under_the_sky_of_whichever_journey_goes_on():
    table = astrale(f"{WALKERS}; team T A,B; journey T days=3 day=40 night=5; advance 1h")
    assert table.do("journey B days=1 hours=1h; advance 2h")["B.temperature"] == 40
    table.do("journey B days=9; cancel 1")
    assert (table["temperature"], table["B.temperature"]) == (20, 40)
    assert table.do("cancel 3")["B.temperature"] == 20


def test_cancelling_a_journey_ends_the_march_and_leaves_a_temperature_set_since():
    table = astrale(f"{WALKERS}; journey all days=9 day=40 night=5; advance 1h; set B temperature=15")
    table.do("cancel 1; advance 5h")
    assert (table["travelled"], table["temperature"], table["B.temperature"]) == (3600, 20, 15)


def test_scouts_come_back_to_the_halt_that_they_left():
    table = astrale(
        f"{WALKERS}; journey all days=9; halt all; journey B days=1 hours=1h; advance 1day through"
    )
    assert (journey(table)["status"], journey(table)["done"], table["B.travelled"]) == ("halted", 0, 3600)


def test_a_day_on_which_they_cover_nothing_does_not_count():
    table = astrale(f"{WALKERS}; journey all days=2; advance 23h; rest A idle=12h; advance 1week")
    assert (table.state["elapsed"], table["travelled"]) == (2 * DAY + 8 * HOUR, 2 * 28800)
    assert "No march: 8 h of rest." in table.story


def test_a_fight_holds_the_others_up_and_is_told():
    table = astrale(f"{WALKERS}; journey all days=1; combat start A; next round; next round")
    assert journey(table)["status"] == "waiting"
    assert table.do("combat end; advance 1day")["B.travelled"] == 28800 - 20
    assert "20 s of fighting" in table.story and "The march goes on" in table.story


def test_a_wait_that_the_gm_did_not_order_stops_the_clock():
    table = astrale(f"{WALKERS}; journey all days=3; later 2h set B fatigue=11; advance 1week")
    assert table.state["elapsed"] == 2 * HOUR
    assert table.do("resume").state["elapsed"] == DAY


@pytest.mark.parametrize(
    ("harm", "labels"),
    [
        ("fatigue=11", ["All take shelter", "Go on without B", "Force B up"]),
        ("pv=0", ["All take shelter", "Go on without B"]),
        ("move=0", ["All take shelter", "Go on without B"]),
    ],
)
def test_no_way_out_leads_to_the_same_stop(harm, labels):
    campaign = opened(f"{WALKERS}; journey all days=9; later 2h set B {harm}; advance 3days")
    [ways] = [cause.ways for cause in screen(campaign).stop.causes if cause.why == "held-up"]
    assert [way.label for way in ways] == labels
    for way in ways:
        campaign.do(way.command)
        assert "held-up" not in [cause.why for cause in screen(campaign).stop.causes]
        campaign.do("resume")
        assert campaign.world().now == 3 * DAY
        campaign.do("undo 2")


@pytest.mark.parametrize("leaving", ["dismiss all", "set all dead=yes", "set A dead=yes; dismiss B"])
def test_it_ends_when_its_travellers_are_gone(leaving):
    assert astrale(f"{WALKERS}; journey all days=9 day=40; advance 1h; {leaving}").state["agenda"] == []


def test_it_follows_its_team_and_outlives_it():
    table = astrale(f"{WALKERS}; team T A; journey T days=1 day=40; advance 1h; team T B; advance 1h")
    assert (table["temperature"], table["B.temperature"], journey(table)["who"]) == (20, 40, ["B"])
    table.do("team T none; rename B C; advance 1day")
    assert (table["travelled"], table["C.travelled"], table.state["journeys"]) == (3600, 7 * 3600, [])


def test_a_new_hero_joins_the_partys_journey():
    table = astrale(f"{WALKERS}; journey party days=1; add C pv=9 move=5; add N pv=9 npc; advance 1h")
    assert (journey(table)["who"], journey(table)["done"]) == (["A", "B", "C"], 1800)


def test_it_ends_only_the_hazards_that_it_began():
    table = brigandyne("add A,B pv=90 lifestyle=none; apply A grand-froid")
    table.do("journey all days=1 hazard=grand-froid; advance 1day")
    assert (table["hazards"], table["B.hazards"]) == (["grand-froid"], [])


def test_ambient_hazards_go_on_at_night_but_not_in_shelter():
    table = brigandyne("add A,B pv=90 lifestyle=none; journey all days=3 ambient=grand-froid; advance 12h")
    table.do("halt B sheltered; advance 2h")
    assert (table["pv"], table["B.pv"]) == (76, 78)
    assert table.do("depart B")["B.hazards"] == ["grand-froid"]
    assert table.do("journey A ambient=none")["B.hazards"] == []


@pytest.mark.parametrize(("how", "pv"), [("", 5), ("carried daily=90km", 19)])
def test_only_a_march_on_foot_spoils_the_night(how, pv):
    table = astrale("rule base-health=average; add A pv=5/30 move=10 sleep=8h")
    assert table.do(f"journey A days=3 start=22:00 {how}; advance 23h")["pv"] == pv


def test_a_change_keeps_what_it_does_not_name_and_can_go_back_to_a_default():
    table = astrale(f"{WALKERS}; journey all distance=99km hours=2h difficult day=40; advance 1h")
    table.do("journey A hours=8h difficult=no; advance 9h")
    assert (journey(table)["done"], table["temperature"]) == (1800 + 7 * 3600, 20)
    assert table.do("advance 12h")["temperature"] == 40


def test_hours_that_are_added_to_a_day_do_not_count_it_twice():
    table = astrale(f"{WALKERS}; journey all days=2; advance 9h; journey A hours=10h; advance 1week")
    assert (table.state["elapsed"], table["travelled"]) == (DAY + 10 * HOUR, 19 * 3600)


def test_the_filled_in_plan_changes_nothing():
    campaign = opened(f"{WALKERS}; journey all distance=99km day=38+1d6 sleep=8h start=07:00; advance 25h")
    [before] = screen(campaign).plans.journeys
    campaign.do(before.command)
    assert screen(campaign).plans.journeys == [before]
    assert (before.text, before.status) == ("7.2 km of 99 km, 91.8 km left", "on the way")


def test_a_distance_that_the_pace_does_not_divide_is_reached_on_the_day():
    table = astrale(
        f"{WALKERS}; journey all distance=50km daily=25km hours=7h day=30 start=noon; advance 1week"
    )
    assert (table.state["elapsed"], table["travelled"]) == (DAY + 11 * HOUR, 50000)


def test_stocks_may_be_given_in_days():
    table = astrale(f"{WALKERS}; journey party days=9 water=2,5jours food=3")
    assert table.state["stocks"]["party"] == {"food": 3, "water": 5}


def test_the_gm_may_roll_the_weather_himself():
    table = astrale(f"{WALKERS}; rule gm-rolls=manual; journey all days=2 day=30+1d6; answer 2; advance 1day")
    assert (table.state["elapsed"], table.state["question"]["dice"]) == (22 * HOUR, "1d6")
    assert (table.do("answer 6")["B.temperature"], journey(table)["done"]) == (36, 28800)


def test_players_learn_of_the_departure_and_the_arrival_alone():
    lines = ("add A pv=9 move=10", "add Spy pv=9 move=10 offstage", "journey A,Spy days=1", "advance 1day")
    told = "\n".join(play("guerre-astrale", *lines).log("A", language="en"))
    assert "Setting out: A." in told and "Arrival for A:" in told and "Spy" not in told


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("journey A distance=-5km", "-5km"),
        ("journey A distance=0km", "0km"),
        ("journey A days=1 daily=0", "0"),
        ("journey A distance=900km daily=30", "30 m"),
        ("journey A days=1 hours=25h", "25h"),
        ("journey A days=1 hours=20h sleep=8h", "20 h"),
        ("journey A distance=9km carried", "par-jour"),
        ("journey A days=1 day=5km", "5km"),
        ("journey A days=1 water=2,5", "2,5jours"),
        ("journey A days=1 hazard=poison-exemple", "un danger"),
        ("journey A hours=4h", "distance"),
        ("halt A", "pas en voyage"),
        (chevet.commands.guerre_astrale.Journey("A", distance=-5000), "supérieure à zéro"),
    ],
)
def test_what_makes_no_sense_is_refused_in_the_gms_words(line, said):
    assert said in refused(play("guerre-astrale", WALKERS), line).message


def test_a_game_refuses_the_keys_that_it_lacks():
    campaign = play("brigandyne", "add A", "journey A days=2")
    for command in (chevet.commands.Journey("A", day=40), chevet.commands.Halt("A", temperature=9)):
        refused(campaign, command)
