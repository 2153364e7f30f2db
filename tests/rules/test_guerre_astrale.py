"""Rolls, movement, resistance, Fatigue, light and temperature."""

import pytest
from rules.scripts import astrale


@pytest.mark.parametrize(("face", "success"), [(8, False), (9, True)])
def test_a_tie_fails(face, success):
    result = astrale(f"add A pv=9 vitesse=3 fatigue=1; dice {face}; test A vitesse").result
    assert (result["success"], result["total"]) == (success, face + 2)


@pytest.mark.parametrize(
    ("dice", "difficulty", "success", "total"),
    [("", 1, True, None), ("dice 2", 2, False, 2), ("dice 20", 19, True, 20), ("", 20, False, None)],
)
def test_a_certain_result_is_not_rolled(dice, difficulty, success, total):
    result = astrale(f"add A pv=9; {dice}; test A 0 difficulty={difficulty}").result
    assert (result["success"], result["total"]) == (success, total)


@pytest.mark.parametrize(
    ("light", "malus"),
    [
        ("noir", 12),
        ("etoiles", 8),
        ("lune", 4),
        ("suffisante", 0),
        ("forte", 4),
        ("eclat", 8),
        ("eblouissement", 12),
    ],
)
def test_light(light, malus):
    table = astrale(f"add A pv=9 light={light}; dice 15; test A 5 sight")
    assert [table.result["total"], table.do("dice 15; test A 5").result["total"]] == [20 - malus, 20]


@pytest.mark.parametrize(
    ("gait", "distance"),
    [
        ("normal difficult", 3.5),
        ("normal", 7),
        ("hate difficult", 7),
        ("hate", 17),
        ("sprint", 34),
        ("normal difficult combat", 7),
        ("hate difficult combat", 7),
        ("normal combat", 17),
        ("hate combat", 17),
        ("sprint difficult combat", 14),
        ("sprint combat", 34),
    ],
)
def test_movement(gait, distance):
    table = astrale(f"add A pv=9 move=7 vitesse=3; {'dice 20' * ('sprint' in gait)}; move A {gait}")
    assert (table.result["distance"], table.state["elapsed"]) == (distance, 0)


def test_a_running_combat_uses_the_combat_rows():
    table = astrale("add A pv=9 move=7; combat start A; move A normal")
    assert table.result["distance"] == 14
    assert table.refuses("move A normal for=1min") == "skip-in-combat"


def test_a_distance_is_never_negative():
    assert astrale("add A pv=9 move=1 vitesse=-5; move A hate").result["distance"] == 0


def test_the_limits_of_movement():
    table = astrale("add A pv=9 move=5; move A hate for=1h")
    assert (table.result["distance"], table.state["elapsed"]) == (3600, 3600)
    assert (
        table.refuses("move A hate for=3601s")
        == table.refuses("move A hate combat for=2h")
        == "haste-too-long"
    )
    assert table.refuses("move A sprint difficult") == "no-sprint-here"


def test_each_sprinter_stops_after_his_own_failure():
    table = astrale("add A,B pv=9 move=5; dice 10 11 11 10; move A,B sprint for=1min")
    assert {name: figures["distance"] for name, figures in table.result["each"].items()} == {"A": 20, "B": 60}
    assert (table.state["elapsed"], table["fatigue"], table["conditions"]) == (30, 1, [])


def test_a_fall_stops_a_sprint_even_across_a_question():
    table = astrale("add A,B,C pv=1 move=5 robustesse=9; rule gm-rolls=manual; apply B,C chaleur-extreme")
    table.do("set C pv=50/50; move A sprint for=1min; answer 6; answer 6")
    assert (table.state["question"], table.state["elapsed"], table.result["distance"]) == (None, 10, 20)


@pytest.mark.parametrize("kind", ["physique", "acide", "electricite", "feu", "froid", "lumiere", "poison"])
def test_each_type_is_resisted_doubled_or_ignored(kind):
    table = astrale(
        f"add A pv=20; add B pv=20 resistant={kind}; add C pv=20 vulnerable={kind};"
        f"add D pv=20 resistant={kind} vulnerable={kind}; add E pv=20 vulnerable={kind} immune={kind};"
        f"damage all 7 {kind}"
    )
    assert [table[f"{name}.pv"] for name in "ABCDE"] == [13, 17, 6, 13, 20]


@pytest.mark.parametrize(("rule", "pv"), [("down", 17), ("up", 16)])
def test_rounding(rule, pv):
    assert astrale(f"rule rounding={rule}; add A pv=20 resistant=physique; damage A 7")["pv"] == pv


def test_the_attackers_fatigue_comes_off_before_resistance():
    assert (
        astrale("add A pv=20 vulnerable=feu; add B pv=9 fatigue=3; damage A 5 feu 2 froid by=B")["pv"] == 14
    )


@pytest.mark.parametrize(("rule", "conditions"), [("as-written", ["extenue"]), ("threshold-only", [])])
def test_exhaustion(rule, conditions):
    table = astrale(f"rule exhaustion={rule}; add A pv=9 robustesse=3 fatigue=2; dice 9; strain A cause=nage")
    assert (table["fatigue"], table["conditions"], table["damage_modifier"]) == (3, conditions, -3)


def test_exhaustion_comes_each_time_fatigue_rises_past_ten():
    table = astrale("add A pv=9 fatigue=10; add B pv=9 fatigue=11")
    assert (table["conditions"], table["B.conditions"]) == ([], ["extenue"])
    assert table.do("set A fatigue=13; remove A extenue; set A fatigue=12")["conditions"] == []
    assert table.do("set A fatigue=13")["conditions"] == ["extenue"]


def test_exhaustion_ends_with_the_block_that_leaves_ten():
    table = astrale("add A pv=9 fatigue=12; rest A idle=20min")
    assert [table["conditions"], table.do("rest A idle=20min")["conditions"]] == [["extenue"], []]


@pytest.mark.parametrize(
    ("temperature", "difficulty"), [(-16, 3), (-30, 17), (46, 3), (55, 12), ("−20,5°", 7)]
)
def test_the_hourly_roll(temperature, difficulty):
    table = astrale(f"add A,B pv=9 temperature={temperature}; advance 59min")
    table.do(f"dice {difficulty} {difficulty + 1}; advance 1min")
    assert (table["fatigue"], table["conditions"], table["B.fatigue"]) == (1, [], 0)


@pytest.mark.parametrize("temperature", [-15, 45])
def test_the_safe_band(temperature):
    assert astrale(f"add A pv=9 robustesse=-20 temperature={temperature}; advance 1week")["fatigue"] == 0


def test_the_hour_counts_from_the_exposure_at_the_temperature_of_the_moment():
    table = astrale("add A pv=9 temperature=-16; advance 40min; set A temperature=-60; advance 20min")
    assert table["fatigue"] == 1
    table.do("advance 40min; set A temperature=0; set A temperature=-60; advance 59min")
    assert table["fatigue"] == 0
    assert table.do("advance 1min")["fatigue"] == 1


def test_only_the_weathers_fatigue_is_not_recovered_while_exposed():
    table = astrale("add A pv=9 fatigue=1 pc=0/5 temperature=90; advance 2h; rest A idle=40min")
    assert (table["fatigue"], table["pc"]) == (2, 2)
    assert table.do("set A fatigue=1; set A fatigue=4; set A temperature=20")["fatigue"] == 3


def test_the_weathers_fatigue_is_still_the_weathers_after_a_moment_of_shelter():
    table = astrale("rule warmth=rest; add A pv=9 temperature=90; advance 3h; set A temperature=20")
    assert table.do("rest A idle=20min; set A temperature=90; rest A idle=40min")["fatigue"] == 2


@pytest.mark.parametrize(("rule", "fatigue"), [("rest", 5), ("instant", 2)])
def test_warmth(rule, fatigue):
    table = astrale(
        f"rule warmth={rule}; add A pv=9 fatigue=2 temperature=-60; advance 3h; set A temperature=10"
    )
    assert table["fatigue"] == fatigue


@pytest.mark.parametrize(("hazard", "kind"), [("chaleur-extreme", "feu"), ("froid-extreme", "froid")])
def test_extreme_temperatures(hazard, kind):
    table = astrale(f"add A pv=30 vulnerable={kind}; apply A {hazard}; dice 6 1; advance 2turns")
    assert (table["pv"], table["hazards"]) == (16, [hazard])
    assert table.do(f"remove A {hazard}; advance 1h")["pv"] == 16


def test_pv_are_required():
    assert astrale("").refuses("add A") == "pv-required"


def test_pv_go_no_lower_than_a_sheet_can_say():
    assert astrale("add A pv=9; damage A 1000000; damage A 1")["pv"] == -100_000
