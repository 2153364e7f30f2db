import json

import pytest
from helpers import brigandyne, guerre_astrale, refused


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
    question = 'odds A 1day if="damage A 60d100; damage Nobody 3"'
    assert refused(brigandyne("add A pv=90000"), question).params["word"] == "Nobody"


def test_each_plan_starts_from_the_present_and_comes_before_those_proposed():
    campaign = brigandyne("add A,B pv=5/14")
    result = odds(campaign, 'all 1h compare if="heal all 1" or="heal A 3" or="damage B 5"')
    first, second, *proposed = result["alternatives"]
    assert [plan["each"]["A"]["mean"]["pv"] for plan in (result, first, second)] == [6, 8, 5]
    assert (second["group"]["any_down"], second["group"]["mean_down"]) == (1, 1)
    assert [plan["each"]["B"]["mean"]["pv"] for plan in proposed if plan["label"] == "Dans un bon lit"] == [6]
    assert refused(campaign, "odds A 1h" + ' or="heal A 1"' * 4).code == "too-many-plans"


def test_an_npc_is_proposed_as_doctor_if_he_would_do_better():
    campaign = brigandyne("add A pv=5/9", "add B CNS=40", "add Orc npc", "add Mire CNS=70 npc")
    labels = [plan["label"] for plan in odds(campaign, "A 5days compare")["alternatives"]]
    assert labels[:2] == ["Avec les soins de B (CNS 40)", "Avec les soins de Mire (CNS 70)"]


def test_shared_dice_tie_a_group():
    campaign = brigandyne("add A,B pv=4")
    for flag, any_down in (("shared", 0.5), ("", 0.75)):
        assert (
            odds(campaign, f'all 1h if="later 1min damage all 1d6 {flag}"')["group"]["any_down"] == any_down
        )


def test_an_entry_refused_for_one_changes_nothing_for_the_other():
    campaign = guerre_astrale("add A,B pv=9 move=5 sleep=8h", "set A fatigue=5", "damage A 8")
    campaign.do("later 22:00 move all normal for=8h meanwhile")
    assert odds(campaign, "A 23h")["mean"]["fatigue"] == 5
    assert odds(campaign, 'A 23h if="damage B 9"')["mean"]["fatigue"] == 0


@pytest.mark.parametrize(("order", "pv"), [("A,Orc", 20), ("Orc,A", 24)])
def test_a_strangler_who_falls_lets_go_at_his_place_in_the_instant(order, pv):
    campaign = brigandyne(f"add {order} pv=30 END=0 FOR=40", "apply A asphyxie strangler=Orc")
    campaign.do("effect Orc Plaie pv-30/turn")
    assert odds(campaign, "A 30s")["mean"]["pv"] == pv


def test_someone_whom_the_agenda_dismisses_counts_as_he_left_and_a_death_as_a_fall():
    campaign = brigandyne("add A,B pv=5/9", "later 1day dismiss A", "later 1day set B dead=yes")
    each = odds(campaign, "all 9days")["each"]
    assert (each["A"]["mean"]["pv"], each["B"]["down"]) == (6, 1)


def test_a_combat_that_a_prepared_scene_starts_is_played_on_the_clock():
    campaign = brigandyne("add A pv=9", "prepare Piege combat start A; apply A ensanglante")
    assert odds(campaign, 'A 1min if="play Piege"')["mean"]["pv"] == 6


def test_a_group_is_offered_what_its_ailing_members_need():
    campaign = brigandyne("add A,B pv=5/9", "add Doc CNS=55", "apply A grippe save=no")
    assert [plan["label"] for plan in odds(campaign, "all 5days compare")["alternatives"]] == [
        "Avec les soins de Doc (CNS 55)",
        "Avec un remède (Grippe), pour A",
        "Dans un bon lit",
    ]


def test_the_agenda_does_not_get_up_someone_who_is_down_but_a_plan_does():
    campaign = brigandyne("add A pv=0/9", "later 1h heal A 5")
    assert [odds(campaign, f"A 2h {plan}")["mean"]["pv"] for plan in ("", 'if="heal A 1"')] == [0, 6]


def test_an_empty_stock_is_said_not_to_count_in_guerre_astrale():
    table = guerre_astrale("add A pv=20", "stock party water=1")
    assert any("la soif, absentes du livre" in line for line in odds(table, "A 5days")["assumptions"])
