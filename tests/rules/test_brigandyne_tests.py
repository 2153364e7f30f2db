"""The d100 test, and what the handicaps do to it."""

import pytest
from rules.scripts import brigandyne


@pytest.mark.parametrize(
    ("target", "face", "degree"),
    [
        (45, 40, "reussite-critique"),
        (45, 1, "reussite-majeure"),
        (20, 9, "reussite-majeure"),
        (19, 9, "reussite-mineure"),
        (45, 11, "reussite-mineure"),
        (45, 45, "reussite-mineure"),
        (99, 95, "reussite-mineure"),
        (45, 46, "echec-mineur"),
        (5, 7, "echec-mineur"),
        (45, 89, "echec-mineur"),
        (80, 91, "echec-mineur"),
        (79, 91, "echec-majeur"),
        (5, 10, "echec-critique"),
        (120, 100, "echec-critique"),
    ],
)
def test_degrees(target, face, degree):
    result = brigandyne(f"add A DIS={target}; dice {face}; test A DIS").result
    assert (result["degree"], result["success"]) == (degree, degree.startswith("reussite"))


def test_a_target_of_zero_is_a_minor_failure_with_no_roll():
    assert brigandyne("add A; test A MAG").result["degree"] == "echec-mineur"


@pytest.mark.parametrize(("cap", "edge", "target"), [(3, 3, 80), (3, 4, 80), (3, -4, 20), ("none", -4, 10)])
def test_edge_cap(cap, edge, target):
    assert brigandyne(f"rule edge-cap={cap}; add A DIS=50").target(f"DIS edge={edge}") == target


def test_edges_are_netted_before_the_cap():
    assert brigandyne("add A DIS=50; apply A affaibli").target("DIS edge=4 mod=-5") == 75


def test_defaults_and_derived_values():
    table = brigandyne("add A; add B FOR=49 END=44 VOL=39 CNS=24 COM=59")
    assert (table["pv_max"], table["sf"], table["stats"]["MAG"], len(table["stats"])) == (17, 17, 0, 13)
    assert (table["B.pv_max"], table["B.sf"]) == (9 + 8 + 3, 7 + 4 + 5)


@pytest.mark.parametrize("condition", ["affame", "assoiffe", "demoralise", "intimide"])
@pytest.mark.parametrize("face", [5, 20])
def test_no_r_plus(condition, face):
    table = brigandyne(f"add A; apply A {condition}; dice {face}; test A DIS")
    assert (table.result["degree"], table["damage_modifier"]) == ("reussite-mineure", -1)


def test_a_row_counts_once_and_rows_add_up():
    table = brigandyne("add A; apply A affame; apply A assoiffe; apply A affame")
    assert table["damage_modifier"] == -1
    assert table.do("apply A intimide")["damage_modifier"] == -2


def test_a_diseases_own_edge_adds_to_weakened():
    assert brigandyne("add A SOC=50; apply A rhume save=no; apply A affaibli").target("SOC") == 30


@pytest.mark.parametrize(("rule", "caught"), [("no", []), ("yes", ["pneumonie"])])
def test_weakened_saves(rule, caught):
    table = brigandyne(
        f"rule weakened-saves={rule}; add A END=40; apply A affaibli; dice 35; apply A pneumonie"
    )
    assert table["afflictions"] == caught


@pytest.mark.parametrize(("rule", "acts"), [("no", True), ("yes", False)])
def test_weakened_tests_to_act(rule, acts):
    table = brigandyne(f"rule weakened-saves={rule}; add A; apply A affaibli; apply A sonne")
    assert table.do("dice 35; combat start A")["can_act"] is acts


def test_an_edge_that_names_a_skill_falls_on_tests_to_act():
    table = brigandyne("add A MOU=50; dice 99; apply A boiteuse save=no; apply A ralenti")
    assert table.do("dice 31; combat start A")["can_act"] is False


@pytest.mark.parametrize(("test", "target"), [("COM", 15), ("COM sight", 15), ("DIS sight", 15), ("PER", 35)])
def test_blindness_hampers(test, target):
    assert brigandyne("add A; apply A aveugle").target(test) == target


@pytest.mark.parametrize("test", ["HAB", "TIR edge=3", "PER sight", "CNS sight-only mod=20"])
def test_blindness_forbids(test):
    assert brigandyne(f"add A; apply A aveugle; test A {test}").result["target"] == 0


@pytest.mark.parametrize(("lasting", "seconds"), [("", 30), ("for=5turns", 50), ("for=2min", 120)])
def test_a_conditions_duration(lasting, seconds):
    table = brigandyne(f"add A; apply A confus {lasting}; advance {seconds - 1}s")
    assert table["conditions"] == ["confus"]
    assert table.do("advance 1s")["conditions"] == []


def test_a_condition_lasts_until_its_last_source_ends():
    table = brigandyne("add A; apply A confus for=1h; apply A confus; advance 59min")
    assert table["conditions"] == ["confus"]
    assert table.do("apply A confus for=ever; advance 1year")["conditions"] == ["confus"]


def test_the_gm_overrides_a_duration():
    table = brigandyne("add A; apply A confus; last A confus 1h; advance 59min")
    assert table["conditions"] == ["confus"]
    assert table.do("advance 1min")["conditions"] == []


def test_removing_a_condition_leaves_what_an_affliction_holds():
    table = brigandyne("add A; apply A affaibli for=ever; apply A pneumonie save=no; remove A affaibli")
    assert table["conditions"] == ["affaibli"]
    assert table.do("remove A pneumonie")["conditions"] == []
    assert table.refuses("remove A affaibli") == "does-not-have"


def test_speech_while_paralysed_is_left_to_the_gm():
    assert "You decide whether speech" in brigandyne("add A; apply A paralyse").story
