"""Turns, and effects that move between the clock and their bearer's turns."""

import pytest
from rules.scripts import astrale, brigandyne


def test_the_clock_moves_after_the_last_turn():
    table = brigandyne("add A,B; combat start B,A")
    seen = [(table.state["turn"], table.state["elapsed"])]
    seen += [(table.do("next").state["turn"], table.state["elapsed"]) for _ in range(3)]
    assert seen == [("B", 0), ("A", 0), ("B", 10), ("A", 10)]
    assert table.refuses("advance 1s") == "skip-in-combat"
    assert table.do("combat end").state["turn"] is None
    assert table.refuses("next") == "no-combat"


def test_the_order_proposed_follows_initiative():
    assert brigandyne("add A; add B MOU=60; add C COM=49; combat start").state["order"] == ["B", "C", "A"]


@pytest.mark.parametrize("before", ["", "advance 5s", "advance 1turn", "advance 25s"])
@pytest.mark.parametrize("turns", range(7))
@pytest.mark.parametrize("order", ["A,B", "B,A"])
def test_a_fight_neither_loses_nor_doubles_a_tick(before, turns, order):
    table = brigandyne(
        f"add A,B pv=9; apply A ensanglante; {before}; combat start {order}" + "; next" * turns
    )
    assert table.do("combat end; advance 1min")["pv"] == 6


def test_after_the_fight_the_next_tick_is_ten_seconds_away():
    table = brigandyne("add A,B pv=9; combat start B,A; apply A ensanglante; combat end; advance 9s")
    assert [table["pv"], table.do("advance 1s")["pv"]] == [9, 8]


def test_the_turn_in_which_a_condition_came_does_not_count():
    table = brigandyne("add A; combat start A; apply A aveugle for=1turn; next")
    assert [table["conditions"], table.do("next")["conditions"]] == [["aveugle"], []]


def test_a_duration_in_seconds_stays_on_the_clock():
    table = brigandyne("add A,B; combat start A,B; apply B aveugle for=10s; next")
    assert [table["B.conditions"], table.do("next")["B.conditions"]] == [["aveugle"], []]


def test_someone_outside_the_fight_ticks_on_the_clock():
    table = brigandyne("add A,B,C pv=9; apply C ensanglante; combat start A,B; next")
    assert [table["C.pv"], table.do("next")["C.pv"]] == [9, 8]


def test_joining_and_leaving():
    table = brigandyne("add A,B,C pv=9; apply C ensanglante; combat start A,B; combat join C after=A; next")
    assert (table.state["turn"], table["C.pv"]) == ("C", 8)
    assert table.do("combat leave C").state["turn"] == "B"
    assert table.do("next" + "; next" * 9)["C.pv"] == 6


def test_the_dead_are_skipped():
    table = brigandyne("add A,B,C pv=9; apply B ensanglante; combat start all; set B dead=yes; next")
    assert table.state["turn"] == "C"
    assert table.do("next; next; next; combat end; damage all 1; heal B 5; advance 1h")["B.pv"] == 9
    assert table.refuses("damage A 1 by=B") == "is-dead"


def test_a_fall_does_not_stop_a_round():
    table = brigandyne("add A,B pv=1; apply B ensanglante; combat start A; next")
    assert (table["B.down"], table.state["elapsed"], table.state["remainder"]) == (True, 10, 0)


def test_extreme_heat_burns_at_the_start_of_the_bearers_turn():
    table = astrale("add A,B pv=9; apply B chaleur-extreme; combat start A,B")
    assert table.do("dice 4; next")["B.pv"] == 5


@pytest.mark.parametrize(
    ("condition", "skill"),
    [("apeure", "VOL"), ("confus", "PER"), ("essouffle", "END"), ("ralenti", "MOU"), ("sonne", "FOR")],
)
def test_tests_to_act(condition, skill):
    table = brigandyne(f"add A,B {skill}=61; apply A {condition}; advance 1turn; dice 62; combat start A,B")
    assert "attack of opportunity" in table.story
    assert [table["can_act"], table.do("next")["can_act"], table.do("dice 61; next")["can_act"]] == [
        False,
        False,
        True,
    ]


def test_tests_to_act_go_in_the_tables_order_and_stop_at_a_failure():
    table = brigandyne(
        "add A VOL=90 PER=10; apply A sonne; apply A confus; apply A apeure; dice 50 50; combat start A"
    )
    assert "test to act (Confused)" in table.story.splitlines()[-1]
    assert table.do("combat end")["can_act"] is True


@pytest.mark.parametrize(
    "cause", ["apply A paralyse", "apply A terrorise", "apply A endormi", "apply A ivre-mort", "damage A 99"]
)
def test_someone_who_cannot_act_rolls_nothing(cause):
    table = brigandyne(f"add A; apply A sonne; {cause}")
    assert [table["can_act"], table.do("combat start A")["can_act"]] == [False, False]


def test_ticks_come_before_tests_to_act():
    assert brigandyne("add A pv=1; apply A sonne; apply A ensanglante; combat start A")["down"] is True


def test_putting_out_flames_takes_the_action_in_combat_only():
    table = brigandyne("add A,B pv=9; apply A enflamme; remove A enflamme")
    assert table["can_act"] is True
    table.do("apply A enflamme; combat start A,B; remove A enflamme")
    assert [table["can_act"], table.do("next")["can_act"], table.do("next")["can_act"]] == [
        False,
        False,
        True,
    ]
    assert table["pv"] == 8


def test_ignoring_lasts_until_the_turn_ends():
    table = brigandyne("add A,B sf=5; apply A affaibli; combat start A,B; ignore A affaibli")
    assert (table["sf"], table.target("COM"), table["conditions"]) == (3, 35, ["affaibli"])
    assert table.refuses("ignore A affaibli") == "already-ignored"
    assert table.do("next").target("COM") == 25


def test_ignoring_lasts_ten_seconds_outside_combat():
    table = brigandyne("add A; apply A intimide; ignore A intimide; advance 9s")
    assert [table["damage_modifier"], table.do("advance 1s")["damage_modifier"]] == [0, -1]


def test_ignoring_a_failed_test_rolls_only_those_that_remain():
    table = brigandyne("add A; apply A apeure; apply A confus; apply A sonne; dice 1 99; combat start A")
    assert table.do("dice 99; ignore A confus")["can_act"] is False
    assert table.do("ignore A sonne")["can_act"] is True


def test_ignoring_paralysis_gives_the_turn_back():
    assert brigandyne("add A; apply A paralyse; combat start A; ignore A paralyse")["can_act"] is True


def test_ignoring_needs_the_handicap_and_the_points():
    table = brigandyne("add A sf=1; apply A sonne")
    assert (table.refuses("ignore A sonne"), table.refuses("ignore A confus")) == (
        "cannot-pay",
        "does-not-have",
    )


def test_each_creature_frightens_each_character_once():
    table = brigandyne("add A,B; fear A Troll turns=2; advance 19s")
    assert table["conditions"] == ["apeure"]
    table.do("advance 1s; fear all troll turns=2")
    assert (table["conditions"], table["B.conditions"]) == ([], ["apeure"])
    assert table.do("fear A spectre turns=1")["conditions"] == ["apeure"]
