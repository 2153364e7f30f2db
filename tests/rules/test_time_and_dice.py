"""The order of one instant, falls that stop the clock, death, and real dice."""

import pytest
from rules.scripts import astrale, brigandyne


def test_characters_go_in_the_order_added_and_effects_in_the_order_applied():
    table = brigandyne("add A,B pv=20; apply B,A soif; apply A faim; dice 1 99 99; advance 1day")
    assert (table["pv"], table["B.pv"]) == (17, 17)
    assert "END test (Thirst): d100 (1)" in table.story.split("Day 2")[1]


def test_recovery_comes_after_effects_and_before_expiry():
    table = brigandyne("advance 22h; add A pv=9; apply A pneumonie save=no for=1day; advance 1day")
    assert (table["pv"], table["afflictions"]) == (8, [])


def test_someone_who_falls_recovers_nothing_at_that_instant():
    table = brigandyne("advance 22h; add A,B pv=1/9; apply A pneumonie save=no; advance 3days")
    assert (table["pv"], table["B.pv"], table.state["elapsed"]) == (0, 2, 46 * 3600)


def test_resume_plays_the_rest_and_effects_run_on():
    table = astrale("add A pv=1; apply A froid-extreme for=3turns; dice 1; advance 1min")
    assert table.state["elapsed"] == 10
    assert (table.do("dice 2 3; resume")["pv"], table.state["elapsed"]) == (-5, 60)
    assert table.refuses("resume") == "nothing-to-resume"


def test_another_advance_drops_the_remainder():
    table = brigandyne("add A pv=1; apply A ensanglante; advance 1h; advance 1s")
    assert table.refuses("resume") == "nothing-to-resume"


def test_time_stands_still_for_the_dead():
    table = brigandyne("add A pv=9; apply A ensanglante; advance 15s; set A dead=yes; advance 1week")
    assert (table["pv"], table["dead"]) == (8, True)
    assert table.do("set A dead=no; advance 5s")["pv"] == 7


def test_advance_until_stops_at_the_onset():
    table = brigandyne("add A; apply A rhume save=no incubation=3h; advance until")
    assert table.state["elapsed"] == 3 * 3600


@pytest.mark.parametrize(("change", "pv"), [("pv=6", (6, 14)), ("pv=6/8", (6, 8)), ("END=90", (14, 14))])
def test_set_keeps_the_maximum_unless_given(change, pv):
    table = brigandyne(f"add A pv=14; set A {change}")
    assert (table["pv"], table["pv_max"]) == pv


def test_an_impossible_die_refuses_the_command_that_would_use_it():
    table = astrale("add A pv=9")
    table.campaign.do("dice 1")
    assert table.refuses("strain A") == "impossible-queued-die"


def test_queued_dice_come_before_a_question():
    assert brigandyne("add A rolls=manual; dice 5; test A COM").result["degree"] == "reussite-majeure"


@pytest.mark.parametrize(
    ("answer", "degree"),
    [
        ("30", "reussite-critique"),
        ("00", "echec-critique"),
        ("success", "reussite-mineure"),
        ("échec", "echec-mineur"),
        ("echec-majeur", "echec-majeur"),
        ("réussite majeure", "reussite-majeure"),
    ],
)
def test_answers(answer, degree):
    assert brigandyne(f"add A rolls=manual; test A COM; answer {answer}").result["degree"] == degree


def test_an_answer_in_words_still_loses_its_r_plus():
    table = brigandyne("add A rolls=manual; apply A affame; test A COM; answer reussite-critique")
    assert table.result["degree"] == "reussite-mineure"


def test_a_question_shows_the_command_so_far_and_blocks_the_rest():
    table = brigandyne("add B pv=9; add A pv=9 rolls=manual; dice 99; apply B,A spores-veneneux")
    assert (table.state["question"]["who"], table.state["question"]["dice"], table["B.pv"]) == (
        "A",
        "1d100",
        7,
    )
    assert table.refuses("heal B 1") == "question-pending"
    table.campaign.do("undo")
    assert (table.state["question"], table["B.pv"], table.state["dice_left"]) == (None, 9, 1)


def test_the_healer_rolls_first_aid():
    assert brigandyne("add A pv=1/9; add B rolls=manual; first-aid A by=B").state["question"]["who"] == "B"


def test_a_player_rolls_his_healing_but_not_his_damage():
    table = astrale("add A pv=1/30 rolls=manual; rest A sleep=6h")
    assert table.refuses("answer success") == "number-needed"
    assert table.do("answer 2")["pv"] == 13
    assert table.refuses("damage A 1d6") == "no-dice-left"


@pytest.mark.parametrize(
    ("line", "dice"),
    [("damage A 2d6", "2d6"), ("apply A lotus-jaune save=no", "1d10"), ("apply A rhume secret", "1d100")],
)
def test_gm_rolls(line, dice):
    table = brigandyne("add A rolls=manual")
    assert table.refuses(line) == "no-dice-left"
    question = table.do(f"rule gm-rolls=manual; {line}").state["question"]
    assert (question["dice"], question["by_gm"]) == (dice, True)
