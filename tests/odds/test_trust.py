"""An answer is exact, or rests on a thousand plays, or is refused with a question that fits."""

import subprocess
import sys

import pytest
from helpers import brigandyne, guerre_astrale, refused

from chevet.core import limits
from chevet.odds import plans

FEVER = ("apply A-1 grippe save=no", "epidemic grippe among=all contacts=2")


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(plans, "WORK", 300_000)
    monkeypatch.setattr(plans, "EXACT_WORK", 100_000)


def test_a_sampled_answer_says_so_and_repeats_itself():
    campaign = brigandyne("add A pv=9 count=5", *FEVER, seed=1)
    result = campaign.do("odds all 7days").result
    low, high = result["interval"]["down"]
    assert (result["exact"], result["samples"]) == (False, 1000)
    assert low < result["down"] < high < low + 0.07
    assert "environ" in result["headline"] and "1000 parties" in result["assumptions"][-1]
    assert campaign.do("odds all 7days").result == result
    assert campaign.do("odds all 7days effort=2").result["samples"] == 2000


@pytest.mark.parametrize(
    ("lines", "question"),
    [
        (("add A pv=9 count=50", *FEVER), "odds all 100years"),
        (("add A pv=100000", "apply A incendie"), "odds A 1day"),
        (("add A pv=9 count=6", *FEVER, "every 1h damage all 1d2-1 shared"), "odds all 60days"),
    ],
)
def test_a_refusal_names_a_question_that_is_answered(monkeypatch, lines, question):
    monkeypatch.setattr(plans, "WORK", 2_000_000)
    monkeypatch.setattr(plans, "EXACT_WORK", 100_000)
    monkeypatch.setattr(limits, "SAMPLED_DAYS", 400)
    refusal = refused(campaign := brigandyne(*lines, seed=1), question)
    assert refusal.params["line"] in refusal.message
    result = campaign.do(refusal.params["line"]).result
    assert result["exact"] or result["samples"] >= 1000


def test_a_proposed_what_if_that_takes_too_long_is_named_and_not_guessed(little_work):
    ills = [f"apply A {id} save=no" for id in ("grippe", "verdasse", "langue-noire")]
    result = brigandyne("add A pv=25 END=30", *ills).do("odds A 30days compare").result
    labels = [plan["label"] for plan in result["alternatives"]]
    assert "Dans un bon lit" in result["left_out"] and len({*labels, *result["left_out"]}) == 4
    assert all(plan["exact"] or plan["samples"] >= 1000 for plan in [result, *result["alternatives"]])


def test_a_danger_table_too_long_to_be_sound_is_refused():
    campaign = guerre_astrale("define x Diffus: force(40), durée(300j), effet(+1d6 Fatigue par heure)")
    assert refused(campaign, "danger x for=300days").code == "danger-too-long"


def test_a_crowd_that_only_eats_together_is_exact_and_one_that_catches_a_fever_is_sampled():
    campaign = brigandyne("add A pv=9 count=12", "stock party food=30", seed=1)
    assert campaign.do("odds all 6days").result["exact"]
    for line in FEVER:
        campaign.do(line)
    assert campaign.do("odds A-2 6days").result["samples"] == 1000


def test_strangers_do_not_weigh_on_a_question():
    crowd = ("add Garde pv=30 temperature=-22 npc count=200", "add A pv=9 temperature=-20")
    assert guerre_astrale(*crowd, "remind 1day Relève").do("odds A 30days").result["exact"]


def test_weeks_of_cold_are_exact_for_a_party_that_sleeps():
    party = [
        f"add {name} pv=20 robustesse={score} temperature=-22 sleep=8h" for score, name in enumerate("ABC", 3)
    ]
    assert guerre_astrale(*party).do("odds all 4weeks").result["exact"]


def test_numpy_is_imported_only_for_the_long_haul():
    script = """if True:
        import sys, chevet, chevet.app.application
        campaign = chevet.Campaign.create("brigandyne")
        for line in ("add A", "apply A faim", "odds A 2days", "odds A 1year"):
            campaign.do(line)
            print("numpy" in sys.modules)
    """
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["False", "False", "False", "True"]


def test_two_weeks_of_sickness_in_the_cold_are_answered():
    campaign = guerre_astrale("add A pv=20 robustesse=2 temperature=-18")
    result = campaign.do('odds A 2weeks if="apply A maladie-exemple"').result
    assert result["exact"] or result["samples"] >= 1000
    assert result["out"] > 0.99


def test_many_dice_at_one_instant_add_up_and_do_not_multiply():
    campaign = guerre_astrale("add A pv=2000", *(f"effect A Plaie{n} pv-1d6/1h" for n in range(12)))
    result = campaign.do("odds A 3h").result
    assert result["exact"] and result["mean"]["pv"] == pytest.approx(2000 - 3 * 12 * 3.5)


def test_a_huge_die_at_each_tick_stays_within_the_work_allowed(little_work):
    campaign = guerre_astrale("add A pv=100000", "effect A Plaie pv-1d1000/1h")
    assert refused(campaign, "odds A 2days").code in ("odds-too-long", "odds-too-heavy")


def test_a_step_with_hundreds_of_dice_is_refused_and_not_a_crash(little_work):
    steps = [{"do": "damage", "amount": "+".join(["1d2"] * 25)}] * 45
    phase = {"duration": "2h", "triggers": [{"every": "1h", "steps": steps}]}
    campaign = brigandyne("add A pv=100000")
    hail = {"kind": "poison", "first-save": False, "phases": [phase]}
    campaign.do({"verb": "brew", "entries": {"grele": hail}})
    campaign.do("apply A grele")
    assert refused(campaign, "odds A 3h").code in ("odds-too-long", "odds-too-heavy")


def test_an_instant_too_deep_to_follow_at_once_is_still_answered():
    phase = {"duration": "2h", "triggers": [{"every": "1h", "steps": [{"do": "damage", "amount": 1}] * 400}]}
    campaign = brigandyne("add A pv=100000")
    campaign.do(
        {"verb": "brew", "entries": {"grele": {"kind": "poison", "first-save": False, "phases": [phase]}}}
    )
    for _ in range(4):
        campaign.do("apply A grele")
    assert campaign.do("odds A 3h").result["mean"]["pv"] == 100000 - 4 * 2 * 400


def test_plain_play_answers_what_the_arrays_cannot_follow():
    campaign = brigandyne("add A,B pv=6", "dice 55", "buy A potion pv=1d6", "effect A Poix pv-1/1h for=8h")
    exact, plain = (campaign.do(f"odds A 9h act {plan}").result for plan in ("", 'if="rename B C"'))
    low, high = plain["interval"]["down"]
    assert (exact["down"], plain["samples"]) == (pytest.approx(1 / 3), 1000) and low < 1 / 3 < high
