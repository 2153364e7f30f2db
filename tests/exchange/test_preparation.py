"""Models and prepared scenes in packs, and sheets imported as models."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.tables import attempt, draw_line, seat

from chevet.exchange.exporting import export
from chevet.wording.words import LANGUAGES, Words

from .tools import ASTRALE, BRIGANDYNE, desk_of, notes, plan, refusal_of, sample, sheets

FIEL = {"verb": "brew", "entries": {"fiel": {"kind": "poison", "phases": [{"duration": "9 days"}]}}}
CRYPT = [
    FIEL,
    "add Aubin pv=20",
    "model Goule pv=2d6+3 END=45 venom=fiel fear=2 resistant=froid,toxique spared=diseases",
    'prepare "La crypte" add Goule count=2 offstage; note Une odeur de terre… public',
    'prepare Piège test @ MOU fail="damage @ 1d6 feu; effect @ Boiteux MOU-10 for=2h"; later 1h heal @ 1',
]


def pack_of(campaign, language="fr"):
    return export(campaign, "pack", Words(language, campaign.game)).decode()


def taken_in(*contents, game=BRIGANDYNE, before=(), **options):
    campaign = desk_of(game, *before)
    campaign.do(plan(campaign, *contents, **options).command)
    return campaign


@pytest.mark.parametrize("language", LANGUAGES)
def test_preparation_plays_the_same_in_another_campaign(language):
    home = desk_of(BRIGANDYNE, *CRYPT)
    away = taken_in(pack_of(home, language), before=["add Aubin pv=20"])
    for line in ("dice 7 4 99 5", 'play "La crypte"', "play Piège Aubin", "advance 1h"):
        assert away.do(line).events == home.do(line).events
    assert sheets(away) == sheets(home)
    assert sheets(away)["Goule-1"].items() >= {"pv": "10/10", "venom": "fiel", "offstage": "yes"}.items()
    assert plan(away, pack_of(home, language)).command is plan(home, pack_of(home, language)).command is None


@pytest.mark.parametrize("game", [BRIGANDYNE, ASTRALE])
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32), language=st.sampled_from(LANGUAGES))
def test_whatever_can_be_prepared_travels(game, seed, language):
    campaign, chance = seat(game, seed), random.Random(seed)
    campaign.do("model Ombre pv=3")
    for number in range(30):
        attempt(campaign, f"prepare Scène-{number} {draw_line(chance, campaign)}")
    text = pack_of(campaign, language)
    copy = taken_in(text, game=game)
    assert pack_of(copy, language) == text
    assert plan(campaign, text).command is None


def test_a_pack_as_people_type_it():
    text = """
        [[Modèle]]
        Nom = “Loup gris”
        Vitalité = "2d6"
        Force = "45 %"
        Résistances = ["Froid", "Feu"]

        [[scène]]
        nom = "Meute"
        commandes = 'ajoute "Loup gris" nombre=2; note Des hurlements'
    """
    campaign = taken_in(text)
    campaign.do("play Meute")
    assert sheets(campaign)["Loup gris-2"].items() >= {"FOR": "45", "resistant": "feu,froid"}.items()


def test_an_entry_may_still_be_called_model():
    entry = {"verb": "brew", "entries": dict.fromkeys(("model", "scene"), FIEL["entries"]["fiel"])}
    campaign = desk_of(BRIGANDYNE, entry, "model Rat pv=1", "prepare Nid add Rat")
    assert taken_in(pack_of(campaign)).world().table == campaign.world().table


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[[model]]\npv = 3", "[[model]] section needs a name"),
        ('[[model]]\nname = "Rat"\nforse = 3', "Model “Rat”: “forse”"),
        ('[[model]]\nname = "Rat"\npv = 3\nvenom = "fiel"', "Model “Rat”: “fiel”"),
        ('[[model]]\nname = "Rat"\n[[model]]\nname = "rat"', "twice"),
        ('[[scene]]\nname = "Nuit"\ncommands = ["advance 8h"]', "Scene “Nuit”: "),
        ('[[scene]]\nname = "Nuit"\ncommands = ["dammage A 3"]', "Scene “Nuit”: “dammage”"),
        ('[[scene]]\nname = "Nuit"\ncommands = ["heal A 3"]\nsecret = true', "just two keys"),
    ],
)
def test_a_mistake_names_its_model_or_scene(text, says):
    assert says in refusal_of(text)[1]


@pytest.mark.parametrize(
    ("choice", "models", "scenes"),
    [
        ("skip", {"Rat": "1"}, {"Nid": 1}),
        ("replace", {"Rat": "5"}, {"Nid": 2}),
        ("rename", {"Rat": "1", "rat-2": "5"}, {"Nid": 1, "nid-2": 2}),
    ],
)
def test_each_choice_for_a_model_and_a_scene(choice, models, scenes):
    campaign = desk_of(BRIGANDYNE, "model Rat pv=1", "prepare Nid add Rat")
    text = pack_of(desk_of(BRIGANDYNE, "model rat pv=5", "prepare nid add rat; add rat", "model Puce pv=1"))
    assert "Rat, Nid" in refusal_of(text, campaign=campaign)[1]
    campaign.do(plan(campaign, text, on_clash=choice).command)
    table = campaign.world().table
    assert {name: fields["pv"] for name, fields in table.models.items()} == models | {"Puce": "1"}
    assert {name: len(commands) for name, commands in table.prepared.items()} == scenes


def test_names_within_a_pack_follow_what_comes_in_beside_the_campaigns_own():
    lines = (
        "model Goule pv=8 venom=fiel",
        "prepare Crypte add Goule count=2; apply Goule-* fiel",
        "prepare Porte later 1h play Crypte",
    )
    stronger = {"verb": "brew", "entries": {"fiel": FIEL["entries"]["fiel"] | {"virulence": -20}}}
    campaign = desk_of(BRIGANDYNE, FIEL, *lines)
    campaign.do(plan(campaign, pack_of(desk_of(BRIGANDYNE, stronger, *lines)), on_clash="rename").command)
    table, words = campaign.world().table, Words("en", campaign.game)
    assert {name: fields["venom"] for name, fields in table.models.items()} == {
        "Goule": "fiel",
        "Goule-2": "fiel-2",
    }
    assert {name: words.lines(commands) for name, commands in table.prepared.items()} == {
        "Crypte": "add Goule count=2; apply Goule-* fiel",
        "Porte": "later 1h play Crypte",
        "Crypte-2": "add Goule-2 count=2; apply Goule-2-* fiel-2",
        "Porte-2": "later 1h play Crypte-2",
    }


def test_sheets_and_actors_come_in_as_models_whose_copies_are_whole_npcs():
    table = "Nom;PV;PNJ;Venin;Peur\nGoule;2d6;oui;Fièvre des tourbières;2\nAubin;11/14;non;;"
    campaign = taken_in(table, sample("actor.json"), sample("pack.toml"), models=True)
    assert not sheets(campaign)
    for line in ("dice 9", 'add Goule,Aubin,"Hélène d’Orme"'):
        campaign.do(line)
    assert {
        name: (sheet["pv"], sheet["npc"], sheet["venom"]) for name, sheet in sheets(campaign).items()
    } == {
        "Goule-1": ("9/9", "yes", "fievre-des-tourbieres"),
        "Aubin-1": ("14/14", "yes", "none"),
        "Hélène d’Orme-1": ("20/20", "yes", "none"),
    }
    assert "PV 2d6" in notes("Nom;PV\nGoule;2d6", "read")


@pytest.mark.parametrize(
    ("before", "models", "code"),
    [
        (["model Rat pv=1"], False, "name-of-a-model"),
        (["add A pv=1", "team Rat A"], False, "name-of-a-team"),
        (["add Rat pv=1"], True, "name-taken"),
    ],
)
def test_a_name_never_passes_from_one_kind_of_thing_to_another(before, models, code):
    campaign, text = desk_of(BRIGANDYNE, *before), "Nom;PV\nRat;4"
    assert refusal_of(text, campaign=campaign, models=models)[0] == "names-clash"
    assert refusal_of(text, campaign=campaign, models=models, on_clash="replace")[0] == code
    assert plan(campaign, text, models=models, on_clash="rename").names == ["Rat-2"]
