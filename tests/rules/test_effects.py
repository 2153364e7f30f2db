"""A GM's own effects, resistances and what a character is spared."""

import pytest
from rules.scripts import astrale, brigandyne


def test_each_sum_names_the_effect():
    table = brigandyne(
        "add A,B pv=20 COM=40; effect A Rage COM+10 damage+2; effect B Écu armour+1 resistant=feu"
    )
    table.do("dice 11; test A COM; damage B 4 feu by=A")
    assert "COM 40 + 10 Rage" in table.story and "4 + 2 Rage − 1 Écu − 3 Écu" in table.story
    assert table["B.pv"] == 18


def test_dice_are_rolled_once_for_each_target():
    table = brigandyne("add A,B FOR=30; dice 2 5; effect A,B Rage FOR+1d6; advance 1day")
    assert (table["stats"]["FOR"], table["B.stats"]["FOR"]) == (32, 35)


def test_starred_skills_follow_and_maximums_do_not():
    table = brigandyne("add A END=30; effect A Vigueur END+30; damage A 9; dice 31; first-aid A skill=50")
    assert (table["pv"], table["pv_max"]) == (13, 16)


def test_nothing_takes_a_skill_or_an_armour_below_zero():
    table = brigandyne("add A pv=9 armour=1 MAG=5; effect A Rouille armour-3 MAG-20; damage A 2")
    assert (table["pv"], table["armour"], table["stats"]["MAG"]) == (7, 0, 0)


def test_a_sleeping_regeneration_keeps_its_rhythm():
    table = brigandyne("add A pv=9 lifestyle=none; effect A Sève pv+1/7min; advance 10years; damage A 3")
    left = 420 - 10 * 365 * 86400 % 420
    assert table.do(f"advance {left - 1}s")["pv"] == 6
    assert table.do("advance 1s")["pv"] == 7


def test_an_entry_wakes_a_sleeping_regeneration():
    table = brigandyne("add A pv=9; effect A Sève pv+1/turn; later 1h damage A 5; advance 3625s")
    assert table["pv"] == 6


def test_a_per_turn_effect_counts_its_time_in_turns():
    table = brigandyne(
        "add A,B pv=20; effect A Poix pv-1/turn for=30s; combat start A,B; combat end; advance 1min"
    )
    assert (table["pv"], table["effects"]) == (17, [])


def test_gauges_and_fatigue_recur_within_their_bounds():
    table = astrale("add A pv=9 pm=1/3; effect A Source pm+1/10min fatigue+1/2h; advance 23h")
    assert (table["pm"], table["fatigue"], table["conditions"]) == (3, 11, ["extenue"])


def test_a_bonus_to_tests_counts_in_guerre_astrale():
    table = astrale("add A pv=9; effect A Chance tests+2 robustesse+1; dice 8; strain A")
    assert table.result["total"] == 11


def test_last_and_reveal_take_its_name():
    table = brigandyne("add A; effect A Sort COM-5 secret; last A sort 1h")
    assert table.campaign.state("A")["characters"]["A"]["effects"] == []
    assert table.do("reveal A SORT").campaign.state("A")["characters"]["A"]["effects"] == ["Sort"]
    assert table.do("advance 1h")["effects"] == []


def test_a_held_condition_outlasts_remove_but_not_its_effect():
    table = brigandyne("add A; effect A Sort conditions=aveugle; remove A aveugle")
    assert table["conditions"] == ["aveugle"]
    assert table.do("remove A Sort")["conditions"] == []


def test_what_he_is_spared_is_never_rolled_for():
    table = brigandyne(
        "add A pv=9 spared=diseases,enflamme,asphyxie; apply A grippe; apply A asphyxie; damage A 2 feu"
    )
    assert (table["afflictions"], table["conditions"], table["hazards"]) == ([], [], [])
    assert table.story.count("is spared") == 3


def test_an_immunity_covers_toxins_falls_and_flames():
    table = brigandyne("add A pv=9 immune=toxique,chute,feu lifestyle=none; dice 9; fall A 3 test=no")
    assert table.do("apply A enflamme; apply A pneumonie save=no; advance 3days")["pv"] == 9


def test_lists_grow_and_shrink():
    table = astrale("add A pv=9 resistant=feu; set A resistant+=acide,froid; set A resistant-=feu")
    assert table.do("effect A Écu resistant=poison")["resistant"] == ["acide", "froid", "poison"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("effect A Sonné", "effect-name-taken"),
        ("effect A COM+10", "effect-name-missing"),
        ("effect A X pv+2", "change-needs-period"),
        ("effect A X COM+2/turn", "change-takes-no-period"),
        ("effect A X pv+1/1s", "period-too-short"),
        ("effect A X COM=+10", "bad-change"),
        ("effect A X COM+1 except=feu", "except-needs-healing"),
        ("effect A X lifestyle+1", "unknown-word-among"),
    ],
)
def test_mistakes(line, code):
    assert brigandyne("add A").refuses(line) == code


def test_a_latent_toxin_never_takes_hold_on_someone_who_is_spared_it_since():
    table = brigandyne("add A; apply A grippe save=no incubation=2h; effect A Amulette spared=diseases")
    assert table.do("advance 3days")["afflictions"] == []


def test_a_temperature_may_be_given_in_degrees():
    assert astrale("add A pv=9; effect A Cape temperature+20°")["temperature"] == 40
