"""What names a model, a scene, a team or a toxin follows its renaming, and keeps it from being forgotten."""

import pytest
from helpers import brigandyne, refused, sheet

ROT = {"kind": "disease", "name": "Mal des tourbières", "phases": [{"duration": "9 days"}]}
BREW = {"verb": "brew", "entries": {"tourbe": ROT}}


def agenda(campaign):
    return [entry["text"] for entry in campaign.state()["agenda"]]


def table(*lines):
    return brigandyne(BREW, "add A,B pv=20", *lines, seed=1, language="en")


def test_a_scene_adds_and_reaches_the_copies_of_a_renamed_model():
    campaign = table(
        "model Goule pv=8",
        "add Goule",
        "prepare Crypte add Goule count=2; damage Goule-* 1; add Chef from=Goule",
        "prepare Coup damage Goule-1 3",
        "rename goule Spectre",
        "play Crypte",
        "play Coup",
    )
    pv = {name: one["pv"] for name, one in campaign.state()["characters"].items() if one["pv_max"] == 8}
    assert (campaign.state()["models"], pv) == (
        ["Spectre"],
        {"Goule-1": 5, "Spectre-1": 7, "Spectre-2": 7, "Chef": 8},
    )


def test_a_renamed_model_frightens_nobody_twice():
    campaign = table(
        "model Goule pv=8 fear=1", "add Goule", "combat start A,Goule-1", "combat end", "advance 1h"
    )
    for line in ("rename Goule Spectre", "add Spectre", "combat start A,npcs"):
        campaign.do(line)
    assert sheet(campaign)["conditions"] == []


def test_a_renamed_team_keeps_its_stock_and_its_entries():
    campaign = table(
        "team Nord A",
        "stock Nord food=5",
        "prepare Pluie damage Nord/wounded,-B 1 chute; stock Nord food+=2",
        "later 1h damage Nord 2 chute; play Pluie",
        "rename Nord Éclaireurs",
        "advance 5h",
    )
    state = campaign.state()
    assert (state["teams"], state["stocks"]["Éclaireurs"]["food"]) == ({"Éclaireurs": ["A"]}, 6)
    assert sheet(campaign)["pv"] == 17


def test_the_agenda_plays_a_renamed_scene_and_undo_takes_the_name_back():
    campaign = table(
        "prepare Pluie damage A 1 chute", 'later 1h roll 1d2 1-2="play Pluie"', "rename Pluie Orage"
    )
    assert "Orage" in agenda(campaign)[0]
    campaign.do("advance 1h")
    assert sheet(campaign)["pv"] == 19
    campaign.do("undo 2")
    assert campaign.state()["prepared"] == ["Pluie"] and "Pluie" in agenda(campaign)[0]


@pytest.mark.parametrize(("old", "new"), [("tourbe", "tourbe"), ("mal-des-tourbieres", "fievre-noire")])
def test_a_renamed_toxin_is_the_same_one_everywhere(old, new):
    campaign = brigandyne(
        {"verb": "brew", "entries": {old: ROT}},
        "add A,B pv=20",
        f"apply A {old} save=no",
        "dice 99",
        f"buy A remede for={old}",
        f"effect B Amulette spared={old}",
        f"model Goule pv=8 venom={old}",
        "add Goule",
        'epidemic "Mal des tourbières" among=all contacts=1',
        "prepare Marais apply @ Mal des tourbières save=no",
        f'rename {old} "Fièvre noire"',
        seed=1,
    )
    assert sheet(campaign)["afflictions"] == [new] and new in agenda(campaign)[0]
    told = len(campaign.log())
    for line in ("use A remede", "play Marais B", "add Goule", "add C from=Goule-1", "play Marais C"):
        campaign.do(line)
    assert [sheet(campaign, name)["afflictions"] for name in "ABC"] == [[], [], [new]]
    assert "tourbi" not in str(campaign.log()[told:])
    assert "la fiche de Goule-1" in refused(campaign, "forget Fièvre noire").message


def test_a_kept_command_outlives_the_name_that_it_called_a_toxin_by():
    campaign = table("prepare Marais apply @ Mal des tourbières save=no")
    campaign.do({"verb": "brew", "entries": {"tourbe": ROT | {"name": "Fièvre noire"}}})
    campaign.do("play Marais A")
    assert sheet(campaign)["afflictions"] == ["tourbe"]


@pytest.mark.parametrize(
    ("line", "user"),
    [
        ("model Goule pv=8 venom=tourbe", "the model Goule"),
        ("set B spared=tourbe", "B’s sheet"),
        ("effect B Amulette spared=tourbe", "B’s sheet"),
        ("buy B remede for=tourbe", "B’s sheet"),
        ("epidemic tourbe among=all contacts=1", "agenda entry 1"),
        ('prepare Marais test @ END fail="apply @ Mal des tourbières"', "the scene Marais"),
        ("prepare Nid add Rat pv=2 venin=tourbe", "the scene Nid"),
    ],
)
def test_forget_says_what_still_names_it(line, user):
    assert f"is still in use: {user}." in refused(table(line), "forget tourbe").message


def test_forget_names_an_entry_as_the_gm_does():
    campaign = brigandyne(BREW, "add A", "set A spared=tourbe")
    assert refused(campaign, "forget tourbe").message.startswith("« Mal des tourbières » sert encore")


def test_what_holds_its_own_copy_does_not_stand_in_the_way():
    campaign = table(
        "apply A tourbe save=no",
        "model Goule pv=8",
        "add Goule",
        "prepare Nid model Goule pv=3; add Goule",
        "later 1h forget Goule",
        "forget tourbe",
        "forget Goule",
    )
    assert (campaign.state()["models"], sheet(campaign)["afflictions"]) == ([], ["tourbe"])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("rename Goule A", "name-taken"),
        ("rename Goule rat", "name-in-use"),
        ("rename Nord tous", "reserved-name"),
        ("rename tourbe Grippe", "entry-name-taken"),
        ("rename tourbe Sonné", "id-reserved"),
        ("rename Rat Souris", "forget-which"),
        ("rename Gole Spectre", "unknown-word"),
    ],
)
def test_a_renaming_never_overwrites_or_guesses(line, code):
    campaign = table("model Goule pv=8", "model Rat pv=1", "prepare Rat add Rat", "team Nord A")
    assert refused(campaign, line).code == code


def test_a_journey_goes_on_under_its_teams_new_name():
    campaign = table("journey A,B days=3 name=Caravane food=20", "rename Caravane Convoi", "advance 1day")
    campaign.do("journey Convoi hours=4h")
    assert (list(campaign.state()["teams"]), campaign.state()["stocks"]["Convoi"]["food"]) == (["Convoi"], 18)
    assert "Caravane" not in str(agenda(campaign))


def test_forgotten_homebrew_is_told_by_its_name():
    assert "Homebrew removed: Mal des tourbières." in table("forget tourbe").log()[-1]


def test_an_entry_that_goes_on_for_the_living_does_not_mourn_the_dead():
    campaign = table("team Nord A,B", "prepare Pluie damage @ 1 chute", "every 1h play Pluie Nord")
    for line in ("set B dead=yes", "later 1h heal B 1", "advance 3h"):
        campaign.do(line)
    assert sheet(campaign)["pv"] == 17
    assert sum("B is dead, and is skipped" in line for line in campaign.log()) == 1
