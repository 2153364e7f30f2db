"""Poisons, diseases, the catalogue, and stat blocks."""

import pytest
from helpers import guerre_astrale, refused
from rules.scripts import astrale

from chevet.core.model.state import Table
from chevet.effects.model.definition import TOXINS
from chevet.games import load_game

# For someone who fails every roll, with every die showing its lowest: dice, seconds, PV lost, Fatigue.
WORST_COURSES = {
    "poison-exemple": ([1] * 25, 25 * 3600, 24, 4),
    "maladie-exemple": ([1] * 8, 8 * 86400, 7, 7),
    "ortie-des-sables": ([], 0, 1, 1),
    "pavot-gris": ([], 70 * 60, 0, 8),
    "venin-de-vipere-cendree": ([1] * 8, 61 * 60, 7, 0),
    "amanite-du-veuf": ([2] + [1] * 12, 74 * 3600, 12, 12),
    "larme-de-basilic": ([2] + [1] * 11, 110, 12, 3),
    "toux-des-relais": ([1], 5 * 86400, 0, 4),
    "flux-des-camps": ([1], 7 * 86400, 12, 6),
    "mal-des-cendres": ([1] * 21, 11 * 86400, 20, 10),
}


def test_only_the_two_examples_claim_to_be_the_books():
    catalogue = load_game("guerre-astrale").catalogue(Table(), *TOXINS)
    assert catalogue.keys() == WORST_COURSES.keys()
    assert [id for id, entry in catalogue.items() if entry.value.book] == [
        "poison-exemple",
        "maladie-exemple",
    ]


@pytest.mark.parametrize("toxin", WORST_COURSES)
def test_each_entry_runs_its_course(toxin):
    dice, seconds, lost, fatigue = WORST_COURSES[toxin]
    table = astrale("add A pv=99 robustesse=-30")
    if dice:
        table.campaign.do(f"dice {' '.join(map(str, dice))}")
    table.campaign.do(f"apply A {toxin}")
    if seconds:
        table.campaign.do(f"advance {seconds - 1}s")
        assert table["afflictions"] == [toxin]
    table.do("advance 1s")
    assert (table["pv"], table["fatigue"], table["afflictions"]) == (99 - lost, fatigue, [])


def test_passing_the_first_diffuse_save_ends_it():
    table = astrale("add A pv=30 robustesse=5; dice 9 1 12; apply A poison-exemple; advance 1h")
    assert (table["pv"], table["afflictions"]) == (30, [])


def test_save_no_skips_both_first_saves_but_not_the_later_ones():
    table = astrale("add A pv=30 robustesse=5; dice 1 16; apply A poison-exemple save=no; advance 2h")
    assert (table["fatigue"], table["afflictions"]) == (4, [])


@pytest.mark.parametrize(("order", "dice", "pv"), [("save-first", "20", 30), ("harm-first", "6 20", 24)])
def test_tick_order(order, dice, pv):
    table = astrale(
        f"rule tick-order={order}; add A pv=30 robustesse=5; dice 1; apply A poison-exemple save=no"
    )
    assert table.do(f"dice {dice}; advance 2h")["pv"] == pv


def test_immunity_spares_pv_only():
    table = astrale("add A pv=30 robustesse=-9 immune=poison; dice 1 6; apply A poison-exemple; advance 2h")
    assert (table["pv"], table["fatigue"]) == (30, 4)


def test_a_second_dose_runs_alone_but_a_disease_is_caught_once():
    table = astrale(
        "add A pv=30 robustesse=-9; dice 1 1 2 3; apply A poison-exemple; apply A poison-exemple; advance 2h"
    )
    assert (table["pv"], table["fatigue"]) == (25, 8)
    assert (
        "already has" in astrale("add A pv=9; dice 1; apply A maladie-exemple; apply A maladie-exemple").story
    )


def test_the_gm_sets_the_incubation_and_the_duration():
    table = astrale(
        "add A pv=30 robustesse=-9; apply A maladie-exemple incubation=1h for=2days; dice 4 4; advance 49h"
    )
    assert (table["pv"], table["afflictions"]) == (22, [])
    assert "You decide who is exposed" in table.story


def test_the_chapters_blocks_read_as_its_examples():
    poison = (
        "Immédiat: force(13), effet (Fatigue +4) "
        "Diffus: force(16), latence(1d4 heures), durée(24h), effet(-1d6 PV par heure, pâleur)"
    )
    table = astrale(f"define p {poison}; add A pv=30 robustesse=5; dice 7 2 14 15 5; apply A p; advance 3h")
    assert (table["pv"], table["fatigue"], table["symptoms"][0]["fr"]) == (25, 4, "pâleur")
    disease = (
        "Maladie Xxx : Virulence(17), Incubation(1d6 jours), Durée(7 jours), "
        "Effet(-1d4 PV par jour, +1 fatigue par jour, nausées, contagion par l'air)"
    )
    table = astrale(f"define m {disease}; add A pv=30; dice 1 17 17 3; apply A m; advance 2days")
    assert (table["pv"], table["fatigue"], table["symptoms"][0]["fr"]) == (27, 1, "nausées")


@pytest.mark.parametrize(
    ("effect", "field", "value"),
    [
        ("-2 PV par heure", "pv", 91),
        ("−2 pv/h", "pv", 91),
        ("PV -2 chaque heure", "pv", 91),
        ("2 points de dommages par heure", "pv", 91),
        ("-2 HP per hour", "pv", 91),
        ("-2 PV toutes les deux heures", "pv", 95),
        ("-2 PV toutes les 90 minutes", "pv", 95),
        ("-2 PV", "pv", 97),
        ("-1 PV par heure, -1 PV toutes les 60 min", "pv", 91),
        ("Fatigue +1 par heure", "fatigue", 4),
        ("1 niveau de Fatigue par heure", "fatigue", 4),
        ("-2 PM par heure", "pm", 0),
        ("-1 PC", "pc", 4),
        ("-1 en Vitesse par heure", "vitesse", -4),
    ],
)
def test_effects_as_people_write_them(effect, field, value):
    table = astrale(
        f"define p Diffus : Force (40), Durée (4 heures), Effet ({effect}); add A pv=99 pc=5 pm=5"
    )
    assert table.do("apply A p; advance 1day")[field] == value


def test_two_rhythms_that_meet_give_one_save():
    table = astrale(
        "define p Diffus: force(10), effet(-1 PV par heure, -1 PV toutes les 2 heures); add A pv=9"
    )
    assert table.do("apply A p save=no; dice 2 2; advance 2h")["pv"] == 6


@pytest.mark.parametrize(
    "block", ["Immédiat: force(40), effet(-3 PV)", "Diffus: force(40), latence(aucune), effet(-3 PV)"]
)
def test_a_poison_that_acts_once_leaves_the_sheet(block):
    table = astrale(f"define p {block}; add A pv=9; apply A p")
    assert (table["pv"], table["afflictions"]) == (6, [])


def test_a_poison_by_the_turn_follows_its_bearer_into_combat():
    table = astrale(
        "define p Diffus: force(40), latence(1 tour), durée(2 tours), effet(-1 PV par tour de combat)"
    )
    table.do("add A pv=9; apply A p; combat start A")
    assert [table["pv"], table.do("next")["pv"], table.do("next; next")["pv"]] == [9, 8, 7]


@pytest.mark.parametrize(
    ("block", "code"),
    [
        ("un poison violent", "block-rest"),
        (";", "block-form"),
        ("Diffus: force(12", "block-parenthesis"),
        ("Diffus: force(12)", "block-missing"),
        ("Diffus: forse(12), effet(-1 PV)", "unknown-word"),
        ("Diffus: force(12), force(13), effet(-1 PV)", "given-twice"),
        ("Diffus: force(12), effet(-1d6 PW par heure)", "block-effect"),
        ("Diffus: force(12), effet(+1 PV par heure)", "block-effect"),
        ("Diffus: force(12), effet(-1 PV par lune)", "bad-duration"),
        ("Diffus: force(12), effet(-1 PV toutes les 0 heures)", "zero-period"),
        ("Immédiat: force(12), effet(-1 PV par heure)", "block-immediate"),
        ("force(12), effet(-1 PV)", "block-mode"),
    ],
)
def test_a_mistaken_block_is_refused(block, code):
    assert astrale("").refuses(f"define p {block}") == code


def test_a_running_dose_keeps_its_definition():
    table = astrale("define p Diffus: force(40), effet(-1 PV par heure); add A pv=30; apply A p")
    assert table.do("define p Diffus: force(40), effet(-9 PV par heure); forget p; advance 2h")["pv"] == 28
    assert table.do("remove A p")["afflictions"] == []


def test_a_refusal_quotes_only_the_start_of_what_it_cannot_read():
    refusal = refused(guerre_astrale(), "define x Immédiat: force(3), effet(-1 PV) " + "9 " * 3000)
    assert refusal.code == "block-rest" and len(refusal.message) < 300
