import pytest

from chevet.core.refusal import Refusal

from .tools import BRIGANDYNE, desk_of, plan, refusal_of, sample, sheets

PARTY = "Nom;PV\nÉLISE;9\nElise-2;8\n"
PACK = sample("pack.toml")


@pytest.fixture
def desk():
    return desk_of(BRIGANDYNE, "add Élise pv=14 metal=3", "apply Élise rhume save=no")


def homebrew(desk):
    return {entry.value.id: entry.value for entry in desk.world().table.homebrew}


def test_an_import_of_several_files_is_one_undo_step(desk):
    before = desk.world()
    found = plan(
        desk, sample("brigandyne.csv").replace("Hélène", "Irène"), sample("actor.json"), PACK, npc=True
    )
    assert desk.world() == before
    desk.do(found.command)
    assert [sheet["npc"] for sheet in sheets(desk).values()] == ["no"] + ["yes"] * 4
    assert list(homebrew(desk)) == ["fievre-des-tourbieres"]
    desk.do("undo")
    assert desk.world() == before


def test_one_bad_file_refuses_them_all(desk):
    with pytest.raises(Refusal):
        plan(desk, sample("brigandyne.csv"), "Nom;PV\nZ;beaucoup")


def test_a_clash_is_refused_unless_the_gm_chooses(desk):
    code, message = refusal_of(PARTY, desk=desk)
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
def test_each_choice(desk, choice, pv):
    found = plan(desk, PARTY, on_clash=choice)
    assert found.clashes == ["Élise"]
    desk.do(found.command)
    assert {name: sheet["pv"] for name, sheet in sheets(desk).items()} == pv
    assert sheets(desk)["Élise"]["metal"] == "3"
    assert "rhume" in [effect.id for effect in desk.world().characters[0].effects]


def test_a_name_twice_in_one_import_needs_renaming(desk):
    text = "Nom;PV\nGarde;3\ngarde;4"
    assert refusal_of(text, desk=desk, on_clash="replace")[0] == "name-twice"
    assert plan(desk, text, on_clash="rename").names == ["Garde", "garde-2"]


def test_the_campaigns_own_characters_count_toward_the_limit():
    full = desk_of(BRIGANDYNE, "add A count=1000")
    assert refusal_of("Nom;PV\nB;3", desk=full)[0] == "too-many-characters"


def test_homebrew_clashes(desk):
    desk.do(plan(desk, PACK).command)
    assert plan(desk, PACK).command is None
    harsher = PACK.replace("-10", "-30")
    assert refusal_of(harsher, desk=desk)[0] == "names-clash"
    assert plan(desk, harsher, on_clash="skip").command is None
    desk.do(plan(desk, harsher, on_clash="rename").command)
    assert [(d.name, d.virulence) for d in homebrew(desk).values()] == [
        ("Fièvre des tourbières", -10),
        ("Fièvre des tourbières 2", -30),
    ]


def test_a_built_in_entry_is_not_hidden_silently(desk):
    assert refusal_of(PACK.replace("fievre-des-tourbieres", "grippe"), desk=desk)[0] == "names-clash"


def test_replacing_an_entry_leaves_the_afflicted_alone(desk):
    desk.do(plan(desk, PACK).command)
    desk.do("apply Élise fievre-des-tourbieres save=no")
    before = desk.world().characters
    desk.do(plan(desk, PACK.replace("-10", "-30"), on_clash="replace").command)
    assert homebrew(desk)["fievre-des-tourbieres"].virulence == -30
    assert desk.world().characters == before


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"SQLite format 3\0", "source-is-campaign-file"),
        (b'{"format": "chevet-campaign"}', "source-is-campaign"),
    ],
)
def test_a_whole_campaign_is_not_merged_into_another(data, code):
    assert refusal_of(data)[0] == code
