import csv
import io
from functools import partial

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from chevet.core.refusal import Refusal
from chevet.exchange.tables.party import party_csv
from chevet.wording.words import LANGUAGES, Words

from .tools import ASTRALE, BRIGANDYNE, desk_of, imported, plan, sheets

CONVERTED = [
    "=1+1",
    "+33",
    "-2",
    "@SUM(A1)",
    "\uff1dA1",
    "11/14",
    "Mars-1",
    "007",
    "1e5",
    "VRAI",
    "#N/A",
    "3 pm",
]
AWKWARD = ["'=1", "'t Hooft", "a;b", "Total", "-", "n/a", "Éloïse", "Nom", "Garde-1"]
SHEETS = {
    BRIGANDYNE: [
        "add A pv=11/14 sf=0/9 END=100 metal=3 drinker=no lifestyle=aise rolls=manual",
        "add B npc dead=yes",
        "add C offstage isolated=yes fear=3 venom=arsenic resistant=feu,chute spared=diseases,faim,ivre-mort",
    ],
    ASTRALE: [
        "add A pv=-3/14 robustesse=-2 move=1,125 temperature=-26,5 pc=1/3 health=5 sleep=7h30 light=lune",
        "add B pv=1000 fatigue=40 resistant=feu,lumiere immune=poison health=-1+2d6 move=0,000001",
        "add C pv=0/9 stabilised=yes travelled=12,5 spared=poisons,extenue",
    ],
}


def exported(campaign, language="fr"):
    return party_csv(campaign.game, campaign.world(), Words(language, campaign.game))


def rows(campaign):
    return list(csv.DictReader(io.StringIO(exported(campaign).decode("utf-8-sig")), delimiter=";"))


def named(names):
    return desk_of(BRIGANDYNE, {"verb": "add", "who": names})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", SHEETS)
def test_a_party_imports_back_unchanged(game, language):
    campaign = desk_of(game, *SHEETS[game])
    assert imported(exported(campaign, language), game) == sheets(campaign)


@pytest.mark.parametrize("game", SHEETS)
def test_only_those_who_changed_since_the_export_clash(game):
    campaign = desk_of(game, *SHEETS[game])
    file = exported(campaign)
    assert plan(campaign, file).command is None
    campaign.do("set B pv=2/20")
    found = plan(campaign, file, on_clash="rename")
    assert (found.clashes, found.names) == (["B"], ["B-2"])
    assert plan(campaign, file, on_clash="skip", npc=True).clashes == ["A", "B", "C"]


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_a_sheet_can_name_comes_back(game, language):
    entry = {"kind": "poison", "name": "Fiel et bile", "phases": [{}]}
    brew = {"verb": "brew", "entries": {"Sang de l’hydre": entry, "1": entry | {"name": "Un"}}}
    campaign, copy = desk_of(game, brew), desk_of(game, brew)
    choices = partial(campaign.game.choices, table=campaign.world().table)
    for number, toxin in enumerate(choices("toxin")):
        campaign.do(f"add P{number} pv=1 venom={toxin}")
    for number, id in enumerate(choices("spared")):
        campaign.do(f"add S{number} pv=1 spared={id},poisons")
    copy.do(plan(copy, exported(campaign, language)).command)
    assert sheets(copy) == sheets(campaign)


def test_it_is_written_for_french_excel():
    campaign = desk_of(ASTRALE, *SHEETS[ASTRALE])
    assert exported(campaign).startswith("\ufeffNom;PV;PV max;Robustesse;".encode())
    assert exported(campaign).endswith(b"\r\n")
    first, second, _ = rows(campaign)
    assert [first[key] for key in ("PV", "PV max", "Température")] == ["-3", "14", "-26,5"]
    assert not any("/" in cell for cell in first.values())
    assert not second["Santé de Base"].startswith("-")


def test_no_name_becomes_a_formula_a_date_or_a_number():
    assert [row["Nom"] for row in rows(named([*CONVERTED, "Garde-1"]))] == [
        *(f"'{name}" for name in CONVERTED),
        "Garde-1",
    ]


def test_awkward_names_come_back():
    assert list(imported(exported(named(CONVERTED + AWKWARD)))) == CONVERTED + AWKWARD


@settings(max_examples=150)
@given(st.text("=+-@'#;|/\\:.%01aeéM (", min_size=1, max_size=6))
def test_any_name_comes_back(name):
    try:
        campaign = named([name])
    except Refusal:
        reject()
    assert rows(campaign)[0]["Nom"][0] not in "=+-@"
    assert imported(exported(campaign)) == sheets(campaign)
