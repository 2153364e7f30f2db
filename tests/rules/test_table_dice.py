"""A die that was rolled stands, whatever is refused after it."""

import pytest
from helpers import brigandyne, refused, sheet

# One day in two, the die empties his Sang-froid, and the entry is then refused.
GAMBLE = 'every noon roll 1d2 1="set A sf=0"; spend A 1 sf; damage A 1 chute'
OWN_GAMBLE = 'every noon test A VOL fail="set @ sf=0"; spend A 1 sf; damage A 1 chute'


@pytest.mark.parametrize("entry", [GAMBLE, OWN_GAMBLE])
def test_a_refused_entry_rolls_a_new_die_the_next_day_as_the_odds_assume(entry):
    lines = ("add A pv=1 sf=9 VOL=50 lifestyle=none", entry)
    assert brigandyne(*lines).do("odds A 5days").result["down"] == pytest.approx(31 / 32, abs=0.02)
    fallen = [sheet(brigandyne(*lines, "advance 5days through", seed=seed))["down"] for seed in range(30)]
    assert sum(fallen) >= 26


def test_the_odds_pass_over_a_consequence_as_play_does():
    campaign = brigandyne("add A pv=9 sf=1 VOL=50 lifestyle=none")
    campaign.do('later 1h test A VOL fail="spend @ 2 sf; remove @ sonne; damage @ 2 chute"')
    assert campaign.do("odds A 2h").result["mean"]["pv"] == pytest.approx(8)


def test_what_is_passed_over_is_told():
    campaign = brigandyne("add A sf=1", "dice 1", 'roll 1d6 1="spend A 2 sf; combat end"', language="en")
    assert [line.partition(" — ")[2].partition(".")[0] for line in campaign.log(language="en")[-2:]] == [
        "Passed over: A",
        "Nothing follows",
    ]


def test_a_corrected_die_plays_the_other_row():
    campaign = brigandyne("add A pv=9", "dice 1", 'roll 1d6 1="damage A 1" 6="damage A 5"', "correct 6")
    assert sheet(campaign)["pv"] == 4


def test_the_limit_is_two_hundred_effects_beside_his_routines():
    campaign = brigandyne("add A pv=9", *(f"effect A E{number}" for number in range(200)))
    assert refused(campaign, "effect A Encore").code == "too-many-effects"
    campaign.do("damage A 1 temporaire")
    campaign.do("advance 1min")
    assert sheet(campaign)["pv"] == 9
