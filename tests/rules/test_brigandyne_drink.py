"""Doses, stages, moods and the hangover."""

import pytest
from rules.scripts import brigandyne

TIPSY = "add A FOR=10 END=45; dice 1; drink A vin"


@pytest.mark.parametrize(("fields", "doses"), [("FOR=49", 4), ("FOR=5", 1), ("FOR=60 drinker=no", 1)])
def test_the_threshold_dose_needs_no_test(fields, doses):
    table = brigandyne(f"add A {fields}" + "; drink A vin" * (doses - 1))
    assert (table["conditions"], table["mood"]) == ([], None)
    table.do("dice 7; drink A vin")
    assert (table["conditions"], table["mood"]) == (["emeche"], 7)


@pytest.mark.parametrize(
    ("drink", "difficulty"),
    [
        *((name, 20) for name in ("cidre", "Cidre halfelin", "alcool léger")),
        *((name, 10) for name in ("biere", "vin sélénien")),
        *((name, 0) for name in ("vin", "Vins de table", "vin falconnais", "bière naine")),
        *((name, -10) for name in ("alcool-fort", "Tord-boyaux rivdenien")),
        *((name, -20) for name in ("eau-de-vie", "Eau-de-vie volgite")),
        ("vin meal", 10),
    ],
)
def test_strengths(drink, difficulty):
    table = brigandyne(f"{TIPSY}; dice {45 + difficulty}; drink A {drink}")
    assert table["conditions"] == ["emeche"]
    assert table.do(f"dice {46 + difficulty}; drink A {drink}")["conditions"] == ["affaibli", "ivre"]


@pytest.mark.parametrize(("face", "edge"), [(10, 2), (5, 1), (11, 0), (46, 0), (95, -1), (50, -2)])
def test_a_degree_carries_to_the_next_dose_only(face, edge):
    table = brigandyne(f"{TIPSY}; dice {face} 11; drink A vin doses=2")
    assert f"d100 (11), needed {45 + 10 * edge} or less" in table.story
    assert "d100 (12), needed 45 or less" in table.do("dice 12; drink A vin").story


def test_tipsy_hampers_and_helps():
    table = brigandyne(TIPSY)
    assert [table.target(skill) for skill in ("HAB", "PER", "TIR", "SOC", "VOL", "COM")] == [
        25,
        25,
        25,
        45,
        45,
        35,
    ]


def test_drunk_replaces_tipsy():
    table = brigandyne(f"{TIPSY}; dice 46; drink A vin")
    assert [table.target(skill) for skill in ("HAB", "SOC")] == [25, 25]


def test_a_new_scene_restarts_the_doses_and_the_carried_edge():
    table = brigandyne("add A FOR=20 END=45; dice 1 10; drink A vin doses=3; scene; drink A vin doses=2")
    assert table["conditions"] == ["emeche"]
    assert table.do("dice 46; drink A vin")["conditions"] == ["affaibli", "ivre"]


@pytest.mark.parametrize("more", ["dice 11; drink A vin", "dice 46; drink A vin", "apply A ivre"])
def test_tipsy_and_drunk_end_six_hours_after_the_last_dose_with_no_hangover(more):
    table = brigandyne(f"{TIPSY}; advance 5h; {more}; advance 359min")
    assert table["mood"] == 1
    table.do("advance 1min")
    assert (table["conditions"], table["mood"]) == ([], None)


@pytest.mark.parametrize(("hours_in", "asleep", "hung_over"), [(12, 10, 18), (18, 8, 14)])
def test_the_dead_drunk_wake_at_six_or_after_eight_hours(hours_in, asleep, hung_over):
    table = brigandyne(f"advance {hours_in}h; {TIPSY}; dice 46 46; drink A vin doses=9")
    assert table.refuses("drink A vin") == "dead-drunk"
    table.do(f"advance {asleep * 60 - 1}min")
    assert (table["conditions"], table["can_act"]) == (["ivre-mort"], False)
    assert table.do(f"advance {hung_over}h")["conditions"] == ["affaibli"]
    assert table.do("advance 1min")["conditions"] == []


def test_the_others_drink_on():
    table = brigandyne(f"{TIPSY}; add B FOR=10; dice 46 46; drink A vin doses=2; dice 3; drink all vin")
    assert table["B.mood"] == 3


def test_the_gm_sobers_someone_up():
    assert brigandyne(f"{TIPSY}; dice 46; drink A vin; remove A ivre")["conditions"] == []


def test_each_mood_has_its_own_words():
    stories = [brigandyne(f"add A FOR=10; dice {face}; drink A vin").story for face in range(1, 11)]
    assert len({story.rpartition(":")[2] for story in stories}) == 10
