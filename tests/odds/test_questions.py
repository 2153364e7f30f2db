import json

import pytest
from helpers import brigandyne, guerre_astrale, refused

from chevet.odds.prognosis import BUDGET, prognose
from chevet.odds.tally import Case
from chevet.open_campaign import OpenCampaign


def odds(campaign, question):
    return campaign.do(f"odds {question}").result


def test_odds_change_nothing_ignore_the_queue_and_are_no_undo_step():
    campaign = brigandyne("add A pv=14 END=40", "dice 99")
    before = campaign.state()
    result = odds(campaign, 'A 1h if="apply A pneumonie"')
    assert result["clear"] == pytest.approx(0.4)
    assert campaign.state() == before
    assert json.loads(json.dumps(result)) == result
    assert "Les dés en attente sont ignorés." in result["assumptions"]
    campaign.do("undo")
    assert campaign.state()["dice_left"] == 0


def test_curves_distribution_and_time_to_full_health():
    result = odds(brigandyne("add A pv=11/14"), "A 4days")
    curves = dict(zip(result["curves"]["time"], result["curves"]["pv"], strict=True))
    assert [curves[day * 86400] for day in range(5)] == [11, 12, 13, 14, 14]
    assert result["distribution"]["pv"] == [[14, 1.0]]
    assert result["full_health"] == {"median": 70 * 3600, "p90": 70 * 3600}
    assert odds(brigandyne("add A pv=11/14"), "A 1day")["full_health"] == {"median": None, "p90": None}


def test_the_median_and_the_ninetieth_percentile_differ():
    result = odds(brigandyne("add A END=50", "apply A gauchere save=no"), "A 1week")
    assert result["full_health"] == {"median": 86400, "p90": 4 * 86400}


def test_a_remedy_bought_in_a_what_if_may_be_fake_but_one_already_held_is_known():
    campaign = brigandyne("add A", "apply A syphilis save=no")
    assert odds(campaign, 'A 1h if="buy A remede for=syphilis; use A remede"')["clear"] == pytest.approx(0.8)
    campaign.do("dice 20")
    campaign.do("buy A remede for=syphilis")
    assert odds(campaign, 'A 1h if="use A remede"')["clear"] == 0


def test_what_ifs_stand_side_by_side():
    campaign = brigandyne(
        "add A pv=4/9", "add Doc CNS=55", "apply A pneumonie save=no", "apply A soif for=1h"
    )
    result = odds(campaign, "A 10days compare")
    assert result["down"] == 1
    assert {other["label"]: round(other["down"], 9) for other in result["alternatives"]} == {
        "Avec les soins de Doc (CNS 55)": 0.45,
        "Avec un remède (Pneumonie)": 0.2,
        "Dans un bon lit": 1,
        "À l’abri de tout danger": 1,
    }


def test_offered_actions_are_taken_only_when_asked_and_while_they_can_be_paid():
    campaign = brigandyne("add A pv=14 END=50 sf=11", "apply A peste-bubonique save=no")
    assert odds(campaign, "A 20days")["down"] == 1
    assert odds(campaign, "A 20days act")["down"] == pytest.approx(0.7**2)


def test_an_action_on_offer_now_is_taken_at_once():
    campaign = brigandyne("add A pv=1", "apply A sang-des-diables save=no")
    assert odds(campaign, "A 1min act")["down"] == 0


def test_the_time_of_what_ifs_counts_toward_the_duration():
    campaign = brigandyne("add A pv=9", "apply A pneumonie save=no")
    assert odds(campaign, 'A 5days if="advance 3days; remove A pneumonie"')["mean"]["pv"] == 8
    assert odds(campaign, 'A 2days if="advance 3days; remove A pneumonie"')["mean"]["pv"] == 7


def test_the_fallen_stay_as_they_fell():
    campaign = brigandyne("add A pv=3", "add B pv=0/9")
    assert odds(campaign, 'A 9days if="damage A 3; heal A 3"')["down"] == 1
    assert odds(campaign, "B 9days")["down"] == 1
    assert odds(campaign, 'B 9days if="heal B 1"')["down"] == 0


def test_another_characters_fall_does_not_stop_the_clock():
    campaign = brigandyne("add A pv=5/9", "add B pv=1", "apply B ensanglante")
    assert odds(campaign, 'A 2days if="advance 1day; heal A 1"')["mean"]["pv"] == 8


def test_a_running_combat_is_played_on_the_clock():
    campaign = brigandyne("add A pv=9", "combat start A", "apply A ensanglante")
    assert odds(campaign, "A 1min")["mean"]["pv"] == 6
    assert campaign.state()["turn"] == "A"


def test_odds_can_be_asked_while_a_roll_waits():
    campaign = brigandyne("add A pv=1 END=40 rolls=manual", "apply A verdasse save=no", "advance 3days")
    assert campaign.state()["question"]["chance"] == pytest.approx(0.4)
    assert odds(campaign, "A 0s")["down"] == pytest.approx(0.6)


def test_a_command_that_some_outcomes_refuse_is_skipped_there():
    campaign = brigandyne("add A")
    assert odds(campaign, 'A 1h if="apply A rhume; remove A rhume"')["clear"] == 1
    assert refused(campaign, 'odds A 1h if="remove A rhume"').code == "does-not-have"


@pytest.mark.parametrize("line", ["undo", "odds A 1h", "dice 3", "damage Nobody 3", "frobnicate"])
def test_a_bad_what_if_is_refused(line):
    assert refused(brigandyne("add A"), f'odds A 1h if="{line}"')


def test_past_the_budget_it_samples_says_so_and_repeats_itself():
    campaign = OpenCampaign.create("brigandyne", seed=1)
    for line in (
        "add A pv=14 END=40",
        *(f"apply A {id} save=no" for id in ("grippe", "verdasse", "langue-noire")),
    ):
        campaign.do(line)
    case = Case(campaign.game, campaign.world(), "A", 30 * 86400)
    exact, sampled = prognose(case), prognose(case, BUDGET / 4, exact_share=0)
    low, high = sampled["interval"]["down"]
    assert exact["exact"] and not sampled["exact"]
    assert low < exact["down"] < high < low + 0.2
    assert sampled == prognose(case, BUDGET / 4, exact_share=0)


def test_a_tangle_of_random_onsets_falls_back_to_sampling():
    doses = "; ".join(["apply A poison-exemple", "apply A maladie-exemple", "apply A amanite-du-veuf"] * 2)
    result = odds(guerre_astrale("add A pv=200 robustesse=4"), f'A 10days if="{doses}"')
    assert not result["exact"]
    assert "estimation" in result["assumptions"][-1]


def test_a_century_at_ease_is_exact():
    assert odds(guerre_astrale("add A pv=3/20 sleep=8h"), "A 100years")["fit"] == 1


def test_a_danger_table_covers_scores_and_pv():
    table = brigandyne().do("danger pneumonie for=10days").result
    assert table["exact"]
    assert table["down"][table["scores"].index(45)] == [pytest.approx(0.55), 0, 0, 0]


def test_a_danger_table_covers_homebrew_and_hazards():
    campaign = guerre_astrale("define x Immédiat: force(40), effet(-15 PV)")
    assert campaign.do("danger x").result["down"][0] == [1, 0, 0, 0]
    assert campaign.do("danger chaleur-extreme for=2turns").result["down"][0][0] == pytest.approx(6 / 36)


def test_someone_at_ease_has_true_odds_while_a_skip_waits_for_another():
    lines = ("add A rolls=manual", "add B pv=9", "apply A poudre-de-mort-lente save=no", "advance 2weeks")
    campaign = brigandyne(*lines)
    assert odds(campaign, 'B 1day if="damage B 5"')["mean"]["pv"] == 5


def test_the_work_that_easy_cases_leave_goes_to_a_hard_one():
    campaign = guerre_astrale("add Idle pv=9 count=20", "add A pv=20 robustesse=5 temperature=-25 sleep=8h")
    assert odds(campaign, "all 12days")["exact"]


def test_a_proposed_what_if_that_no_longer_applies_is_left_out():
    result = odds(brigandyne("add A pv=9", "apply A faim"), 'A 5days compare if="remove A faim"')
    labels = [other["label"] for other in result["alternatives"]]
    assert labels == ["Avec un médecin (CNS 60)", "Dans un bon lit"]


def test_forgotten_homebrew_does_not_spoil_a_comparison():
    brew = {"verb": "brew", "entries": {"z": {"kind": "poison", "first-save": False, "phases": [{}]}}}
    result = odds(brigandyne("add A pv=9", brew, "apply A z", "forget z"), "A 5days compare")
    assert (result["clear"], len(result["alternatives"])) == (0, 2)


def test_a_mistaken_what_if_is_refused_when_sampling_too():
    question = 'odds A 1day if="damage A 1000d100; damage Nobody 3"'
    assert refused(brigandyne("add A pv=90000"), question).params["word"] == "Nobody"
