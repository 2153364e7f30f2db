"""Each of the book's 14 diseases and 11 poisons."""

import pytest
from rules.scripts import brigandyne

from chevet.core.model.state import Table
from chevet.effects.model.definition import TOXINS
from chevet.games import load_game

DISEASES = {
    "rhume": 20, "couillarde": 10, "berlue": 10, "fievre-des-marais": 10, "langue-noire": 10, "boiteuse": 0,
    "gauchere": 0, "grippe": 0, "lepre": -10, "peste-bubonique": -20, "pneumonie": 0, "syphilis": 0,
    "variole": -10, "verdasse": 0,
}  # fmt: skip
POISONS = {
    "arsenic": -20, "intoxication-alimentaire": 10, "lotus-jaune": 10, "poudre-de-mort-lente": -10,
    "sang-des-diables": -10, "seve-du-moleau": -10, "spores-veneneux": 10, "araignee-lion": 0,
    "serpent-d-argent": 0, "serpent-d-ombre": 0, "voile-de-brume": 10,
}  # fmt: skip
ROLLS_AT_ONSET = {"boiteuse", "lotus-jaune", "araignee-lion", "serpent-d-argent", "serpent-d-ombre"}


def ill(toxin, then="", dice="", rule="tick-order=save-first"):
    """A has END 40 and 30 PV, and never rests."""
    queued = f"dice {dice}" if dice else ""
    return brigandyne(
        f"rule {rule}; add A pv=30 END=40 lifestyle=none; {queued}; apply A {toxin} save=no; {then}"
    )


def test_the_catalogue_is_the_books():
    kinds = {
        id: entry.value.kind
        for id, entry in load_game("brigandyne").catalogue(Table(), *TOXINS).items()
        if entry.value.book
    }
    assert kinds == dict.fromkeys(DISEASES, "disease") | dict.fromkeys(POISONS, "poison")


@pytest.mark.parametrize(("toxin", "virulence"), (DISEASES | POISONS).items())
def test_virulence(toxin, virulence):
    onset = 5 if toxin in ROLLS_AT_ONSET else ""
    table = brigandyne(f"add A,B END=40; dice {40 + virulence} {41 + virulence} {onset}; apply A,B {toxin}")
    assert (table["afflictions"], table["B.afflictions"]) == ([], [toxin])
    assert table["B.symptoms"][0]["fr"] != table["B.symptoms"][0]["en"]


@pytest.mark.parametrize(
    ("toxin", "dice", "seconds", "conditions"),
    [
        ("rhume", "", 7 * 86400, []),
        ("couillarde", "", 7 * 86400, []),
        ("boiteuse", "41", 7 * 86400, []),
        ("boiteuse", "40", 84 * 3600, []),
        ("intoxication-alimentaire", "", 86400, ["affaibli"]),
        ("spores-veneneux", "", 3600, ["affaibli"]),
        ("lotus-jaune", "7", 7 * 3600, ["endormi"]),
        ("araignee-lion", "7", 7 * 60, ["paralyse"]),
        ("serpent-d-ombre", "7", 70, []),
        ("rhume for=2days", "", 2 * 86400, []),
        ("lotus-jaune for=20h", "", 20 * 3600, ["endormi"]),
        ("pneumonie for=3days", "", 3 * 86400, ["affaibli"]),
    ],
)
def test_durations(toxin, dice, seconds, conditions):
    table = ill(toxin, f"advance {seconds - 1}s", dice)
    assert (table["afflictions"], table["conditions"]) == (toxin.split()[:1], conditions)
    table.do("advance 1s")
    assert (table["afflictions"], table["conditions"]) == ([], [])


@pytest.mark.parametrize(
    ("toxin", "dice", "maluses"),
    [
        ("rhume", "", {"SOC": 10, "COM": 0}),
        ("syphilis", "", {"SOC": 10, "COM": 0}),
        ("berlue", "", {"HAB": 10, "TIR": 10, "PER sight": 10, "PER": 0, "COM sight": 0}),
        ("gauchere", "", {"HAB": 10, "TIR": 10, "PER sight": 0}),
        ("boiteuse", "41", {"COM": 10, "MOU": 20, "HAB": 0}),
        ("boiteuse", "40", {"COM": 10, "MOU": 20, "HAB": 0}),
        ("lepre", "", {"COM": 10, "HAB": 10}),
    ],
)
def test_maluses(toxin, dice, maluses):
    table = ill(toxin, dice=dice)
    assert {test: 35 - table.target(test) for test in maluses} == maluses


@pytest.mark.parametrize(
    ("toxin", "target", "period", "lost", "conditions"),
    [
        ("berlue", 50, "1day", 0, []),
        ("gauchere", 40, "1day", 0, []),
        ("langue-noire", 50, "1day", 4, []),
        ("variole", 30, "2days", 3, ["affaibli", "alite"]),
        ("seve-du-moleau", 40, "1h", 1, []),
        ("voile-de-brume", 50, "1day", 0, ["hallucinations", "ralenti"]),
    ],
)
def test_a_recurring_save_ends_it(toxin, target, period, lost, conditions):
    table = ill(toxin, f"dice {target + 1}; advance {period}")
    assert (table["afflictions"], table["conditions"]) == ([toxin], conditions)
    table.do(f"dice {target}; advance {period}")
    assert (table["afflictions"], table["pv"]) == ([], 30 - lost)


@pytest.mark.parametrize("toxin", ["fievre-des-marais", "pneumonie", "peste-bubonique"])
def test_a_point_a_day_with_no_save(toxin):
    table = ill(toxin, "advance 20days")
    assert (table["pv"], table["conditions"], table["afflictions"]) == (10, ["affaibli"], [toxin])


@pytest.mark.parametrize(("order", "pv"), [("save-first", 30), ("harm-first", 29)])
def test_tick_order(order, pv):
    table = ill("seve-du-moleau", "dice 1; advance 3h", rule=f"tick-order={order}")
    assert (table["pv"], table["afflictions"]) == (pv, [])


def test_couillarde_doubles_what_gets_through_to_the_groin():
    assert ill("couillarde", "set A armour=2; damage A 5 groin; damage A 5")["pv"] == 21
    assert ill("rhume", "damage A 5 groin")["pv"] == 25


def test_langue_noire_strikes_at_midnight():
    table = ill("langue-noire", "advance 959min")
    assert [table["pv"], table.do("advance 1min")["pv"]] == [30, 28]


def test_grippe_has_three_days_of_remission():
    table = ill("grippe", "dice 41 40; advance 119h")
    assert (table["pv"], table["conditions"], table["afflictions"]) == (28, [], ["grippe"])
    assert table.do("advance 1h")["afflictions"] == []


def test_flu_saves():
    assert ill("grippe").refuses("action A grippe") == "no-action"
    table = ill("grippe", "advance 2days; dice 41; action A grippe", rule="flu-saves=on-request")
    assert (table["pv"], table["conditions"]) == (26, ["affaibli"])
    assert table.refuses("action A grippe") == "action-too-soon"
    table.do("advance 1day; dice 40; action A grippe; advance 3days")
    assert (table["pv"], table["afflictions"]) == (24, [])


def test_lepre_worsens_once():
    table = ill("lepre", "advance 167h")
    assert table["stats"]["HAB"] == 35
    table.do("advance 1h; advance 3years")
    assert (table["stats"]["HAB"], table["stats"]["SOC"], table.target("COM")) == (25, 25, 15)


def test_peste_is_fought_every_two_days_for_five_sang_froid():
    table = ill("peste-bubonique", "set A sf=14; advance 47h")
    assert table.refuses("action A peste") == "action-too-soon"
    assert table.do("advance 2h; dice 21; action A peste; advance 47h")["sf"] == 9
    assert table.refuses("action A peste") == "action-too-soon"
    assert table.do("advance 1h; set A sf=4").refuses("action A peste") == "cannot-pay"
    table.do("set A sf=5; dice 20; action A peste")
    assert (table["sf"], table["afflictions"]) == (0, [])


@pytest.mark.parametrize("cure", ["remove A variole", "dice 1; advance 2days"])
def test_variole_scars_however_it_ends(cure):
    assert ill("variole", cure)["stats"]["SOC"] == 30


def test_variole_does_not_scar_before_it_breaks_out():
    assert ill("variole incubation=1day", "remove A variole")["stats"]["SOC"] == 35


def test_verdasse_needs_two_successes_in_a_row():
    table = ill("verdasse", "dice 40 41 40; advance 3days")
    assert (table["pv"], table["afflictions"]) == (29, ["verdasse"])
    assert table.do("dice 40; advance 1day")["afflictions"] == []


def test_arsenic_never_lets_go():
    table = ill("arsenic", "dice 20 21 1; advance 3days")
    assert (table["pv"], table["afflictions"]) == (23, ["arsenic"])


def test_poudre_de_mort_lente_lowers_both_figures():
    table = ill("poudre-de-mort-lente", "damage A 5; dice 60 61; advance 2weeks")
    assert (table["pv"], table["pv_max"]) == (24, 29)


@pytest.mark.parametrize("zone", ["torse", "tete"])
def test_sang_des_diables_is_stopped_only_in_a_limb(zone):
    assert ill(f"sang-des-diables zone={zone}").refuses("action A sang-des-diables") == "action-zone"
    assert ill("sang-des-diables", "advance 5turns; action A sang-des-diables; advance 1h")["pv"] == 25


def test_spores_hurt_at_once_and_each_dose_runs_alone():
    table = ill("spores-veneneux", "advance 30min; apply A spores-veneneux save=no; advance 59min")
    assert (table["pv"], table["conditions"]) == (26, ["affaibli"])


def test_serpent_d_ombre_lands_its_last_tick():
    assert ill("serpent-d-ombre", "advance 1h", dice="10")["pv"] == 20


@pytest.mark.parametrize(
    ("needed", "dice", "lost"), [(1, "3 30", 2), (2, "3 30 1 31 2 30", 5), (3, "1 1 1 1 10 1", 11)]
)
def test_long_action(needed, dice, lost):
    table = ill("serpent-d-argent", "advance 1h", dice, f"long-action={needed}")
    assert (table["pv"], table["afflictions"]) == (30 - lost, [])


def test_a_disease_is_not_caught_twice():
    assert ill("pneumonie", "apply A pneumonie; advance 1day")["pv"] == 29


def test_removing_a_poison_ends_every_dose():
    assert ill("arsenic", "apply A arsenic save=no; remove A arsenic; advance 2days")["pv"] == 30


def test_an_incubation_follows_the_first_save():
    table = brigandyne("add A pv=9; dice 99; apply A pneumonie incubation=2days; advance 47h")
    assert (table["afflictions"], table["conditions"]) == (["pneumonie"], [])
    assert table.do("advance 1h")["conditions"] == ["affaibli"]
    assert table.do("advance 1day")["pv"] == 8


def test_what_is_left_to_the_gm_is_said():
    assert "dies outright" in ill("arsenic").story
    assert "You decide who is exposed" in ill("syphilis").story
