import pytest

from chevet import games
from chevet.core.refusal import Refusal

from .tools import ASTRALE, BRIGANDYNE, desk_of, plan, refusal_of, sample, sheets

PARTY = "Nom;PV\nÉLISE;9\nElise-2;8\n"
PACK = sample("pack.toml")


@pytest.fixture
def campaign():
    return desk_of(BRIGANDYNE, "add Élise pv=14 metal=3", "apply Élise rhume save=no")


def homebrew(campaign):
    return {entry.value.id: entry.value for entry in campaign.world().table.homebrew}


def test_an_import_of_several_files_is_one_undo_step(campaign):
    before = campaign.world()
    found = plan(
        campaign, sample("brigandyne.csv").replace("Hélène", "Irène"), sample("actor.json"), PACK, npc=True
    )
    assert campaign.world() == before
    campaign.do(found.command)
    assert [sheet["npc"] for sheet in sheets(campaign).values()] == ["no"] + ["yes"] * 4
    assert list(homebrew(campaign)) == ["fievre-des-tourbieres"]
    campaign.do("undo")
    assert campaign.world() == before


def test_notes_on_whole_files_come_first_and_name_their_file(campaign):
    report = plan(campaign, PACK, "Nom;PV;Métier\nZ;3;duc", name="g.csv").report
    assert (report[0].who, report[0].text) == ("", "g.csv — Columns unknown in this game: Métier.")


def test_a_third_games_importer_is_found_in_its_folder(monkeypatch):
    monkeypatch.setitem(games.MODULES, "pocket", "pocket_game.game")
    campaign = desk_of("pocket")
    campaign.do(plan(campaign, "Name;Guts\nA;2", '{"name": "B", "system": {"nerve": 4}}').command)
    assert {name: sheet["grit"] for name, sheet in sheets(campaign).items()} == {"A": "2", "B": "4"}


def test_one_bad_file_refuses_them_all(campaign):
    with pytest.raises(Refusal):
        plan(campaign, sample("brigandyne.csv"), "Nom;PV\nZ;beaucoup")


def test_a_clash_is_refused_unless_the_gm_chooses(campaign):
    code, message = refusal_of(PARTY, campaign=campaign)
    assert code == "names-clash"
    assert "Élise" in message


@pytest.mark.parametrize(
    ("choice", "pv"),
    [
        ("skip", {"Élise": "14/14", "Elise-2": "8/8"}),
        ("replace", {"Élise": "9/9", "Elise-2": "8/8"}),
        ("rename", {"Élise": "14/14", "ÉLISE-3": "9/9", "Elise-2": "8/8"}),
    ],
)
def test_each_choice(campaign, choice, pv):
    found = plan(campaign, PARTY, on_clash=choice)
    assert found.clashes == ["Élise"]
    campaign.do(found.command)
    assert {name: sheet["pv"] for name, sheet in sheets(campaign).items()} == pv
    assert sheets(campaign)["Élise"]["metal"] == "3"
    assert "rhume" in [effect.id for effect in campaign.world().characters[0].effects]


@pytest.mark.parametrize(
    ("table", "pv", "sf"),
    [
        ("Nom;PV max;SF max\nA;16;12", "5/16", "7/12"),
        ("Nom;PV;PV restants\nA;16;", "5/16", "4/9"),
        ("Nom;PV max\nA;10", "0/10", "4/9"),
        ("Nom;PV;PV max\nA;9;16", "9/16", "4/9"),
        ("Nom;PV restants\nA;9", "9/14", "4/9"),
        ("Nom;PV\nA;16", "16/16", "4/9"),
    ],
)
def test_replacing_half_of_a_gauge_keeps_the_rest(table, pv, sf):
    campaign = desk_of(BRIGANDYNE, "add A pv=3/14 sf=4/9")
    found = plan(campaign, table, on_clash="replace")
    campaign.do(found.command)
    assert sheets(campaign)["A"].items() >= {"pv": pv, "sf": sf}.items()
    assert f"PV {pv}" in " ".join(note.text for note in found.report)


def test_replacing_needs_no_pv_and_takes_no_bonus_for_a_value():
    campaign = desk_of(ASTRALE, "add A pv=3/14")
    campaign.do(plan(campaign, "Nom;Rob\nA;+2", on_clash="replace").command)
    assert sheets(campaign)["A"].items() >= {"pv": "3/14", "robustesse": "2"}.items()
    assert refusal_of("Nom;Fatigue\nA;+2", campaign=campaign, on_clash="replace")[0] == "cell-signed"


def test_a_name_twice_in_one_import_needs_renaming(campaign):
    text = "Nom;PV\nGarde;3\ngarde;4"
    assert refusal_of(text, campaign=campaign, on_clash="replace")[0] == "name-twice"
    assert plan(campaign, text, on_clash="rename").names == ["Garde", "garde-2"]


def test_the_campaigns_own_characters_count_toward_the_limit():
    full = desk_of(BRIGANDYNE, "add A count=1000")
    assert refusal_of("Nom;PV\nB;3", campaign=full)[0] == "too-many-characters"


def test_homebrew_clashes(campaign):
    campaign.do(plan(campaign, PACK).command)
    assert plan(campaign, PACK).command is None
    harsher = PACK.replace("-10", "-30")
    assert refusal_of(harsher, campaign=campaign)[0] == "names-clash"
    assert plan(campaign, harsher, on_clash="skip").command is None
    campaign.do(plan(campaign, harsher, on_clash="rename").command)
    assert [(d.name, d.virulence) for d in homebrew(campaign).values()] == [
        ("Fièvre des tourbières", -10),
        ("Fièvre des tourbières 2", -30),
    ]


def test_a_built_in_entry_is_not_hidden_silently(campaign):
    assert refusal_of(PACK.replace("fievre-des-tourbieres", "grippe"), campaign=campaign)[0] == "names-clash"


def test_replacing_an_entry_leaves_the_afflicted_alone(campaign):
    campaign.do(plan(campaign, PACK).command)
    campaign.do("apply Élise fievre-des-tourbieres save=no")
    before = campaign.world().characters
    campaign.do(plan(campaign, PACK.replace("-10", "-30"), on_clash="replace").command)
    assert homebrew(campaign)["fievre-des-tourbieres"].virulence == -30
    assert campaign.world().characters == before


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"SQLite format 3\0", "source-is-campaign-file"),
        (b'{"format": "chevet-campaign"}', "source-is-campaign"),
    ],
)
def test_a_whole_campaign_is_not_merged_into_another(data, code):
    assert refusal_of(data)[0] == code
