"""Creating, renaming, backing up and restoring campaigns."""

import sqlite3
import sys
from contextlib import closing

import pytest
from calling import content, upload

from chevet.app.library.names import check_name, name_from_file
from chevet.core.refusal import Refusal
from chevet.games import MODULES

BAD_NAMES = [
    "",
    " ",
    ".",
    "..",
    "../x",
    "a/b",
    "a\\b",
    "/x",
    "C:x",
    "x.",
    ".x",
    "a\0",
    "a\u202eb",
    "a?",
    "x" * 61,
]
RESERVED_NAMES = ["CON", "nul", "Aux.txt", "com1", "LPT¹", "prn .x", "CONIN$"]


def create(gm, name, game="brigandyne"):
    return gm.at().ask("create-campaign", name=name, game=game)


def shelf(gm):
    return {campaign["name"]: campaign for campaign in gm.at().ask("shelf")["campaigns"]}


def restore(gm, file_name, data):
    return gm.at().ask("restore", file=upload(data, file_name))


def back_up(gm, name):
    return content(gm.at().ask("backup", name=name))


def files(gm):
    return sorted(path.name for path in gm.folder.parent.rglob("*") if path != gm.folder)


@pytest.mark.parametrize("name", [*BAD_NAMES, *RESERVED_NAMES, "🎲" * 60])
def test_a_name_must_suit_every_file_system(name):
    with pytest.raises(Refusal):
        check_name(name)


@pytest.mark.parametrize(
    ("file", "name"), [("Hiver.chevet", "Hiver"), ("..\\../a:b.json", "a b"), ("nul.json", "x"), ("", "x")]
)
def test_an_uploads_name_is_made_safe(file, name):
    assert name_from_file(file, "x") == name


def test_a_bad_name_or_game_leaves_nothing_behind(gm):
    create(gm, "c")
    for name in BAD_NAMES + RESERVED_NAMES:
        assert gm.refusal("create-campaign", name=name, game="brigandyne").code.startswith("campaign-name-")
        assert gm.refusal("rename-campaign", name="c", to=name).code.startswith("campaign-name-")
    assert "chess" in gm.refusal("create-campaign", name="d", game="chess").message
    assert gm.refusal("create-campaign", name="C", game="brigandyne").code == "campaign-name-taken"
    assert files(gm) == ["c.chevet", "keys.json"]


def test_odd_names_work_everywhere(gm):
    for name in ["L’hiver d'Éloi", "100%25 #1 & co", "v1.2", "Console", "[a]"]:
        assert create(gm, name, "guerre-astrale") == {"name": name}
        gm.at(name).do("add A pv=5")
        assert shelf(gm)[name]["party"] == ["A"]


def test_renaming_keeps_the_campaign_and_replaces_none(gm):
    gm.start("brigandyne", "c", ["add A pv=5"])
    create(gm, "other")
    state = gm.at("c").state()
    assert gm.refusal("rename-campaign", name="c", to="Other").code == "campaign-name-taken"
    assert gm.at().ask("rename-campaign", name="c", to=" C ") == {"name": "C"}
    assert gm.at("C").state() == state and set(shelf(gm)) == {"C", "other"}


def test_a_backup_or_an_export_is_restored_beside_the_original(gm):
    gm.start("brigandyne", "Été", ["add A pv=9", "damage A 2"])
    backup, exported = gm.ask("backup", name="Été"), content(gm.ask("export", format="json"))
    assert backup["name"].startswith("Été 2")
    for file, data, name in [("Été.chevet", content(backup), "Été 2"), ("Été.json", exported, "Été 3")]:
        assert restore(gm, file, data) == {"name": name}
        assert gm.at(name).state() == gm.at("Été").state()
        gm.at(name).do("undo")
        assert gm.at(name).state()["characters"]["A"]["pv"] == 9


def test_a_restored_name_is_kept_whole_and_shortened_only_for_its_number(gm):
    create(gm, "c")
    name, data = "x" * 60, back_up(gm, "c")
    assert [restore(gm, f"{name}.chevet", data)["name"] for _ in range(2)] == [name, f"{name[:58]} 2"]


def test_a_bad_backup_is_refused_by_its_own_name(gm):
    gm.start("brigandyne", "c", ["add A pv=9"])
    whole = back_up(gm, "c")
    for data in [b"", b"nom;pv\nA;3", whole[: len(whole) // 2], whole[:16] + bytes(4000), b"{}"]:
        message = gm.refusal("restore", file=upload(data, "vieux.chevet")).message
        assert "vieux.chevet" in message and str(gm.folder) not in message
    assert files(gm) == ["c.chevet", "keys.json"]


def test_a_backup_that_opens_but_could_not_be_undone_is_refused(gm, tmp_path_factory):
    gm.start("brigandyne", "c", ["add A pv=9", "damage A 2"])
    backup = tmp_path_factory.mktemp("backup") / "vieux.chevet"
    backup.write_bytes(back_up(gm, "c"))
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute(
            "UPDATE journal SET other_side = (SELECT other_side FROM journal WHERE number = 2)"
        )
    refusal = gm.refusal("restore", file=upload(backup.read_bytes(), backup.name))
    assert refusal.code == "backup-unsound" and "vieux.chevet" in refusal.message
    assert files(gm) == ["c.chevet", "keys.json"]


def test_a_damaged_file_is_listed_with_its_problem(gm):
    (gm.folder / "vieux.chevet").write_bytes(b"not a campaign, at all")
    create(gm, "c")
    assert "vieux.chevet" in shelf(gm)["vieux"]["problem"] and shelf(gm)["c"]["problem"] is None


@pytest.mark.parametrize("name", ["L’hiver du Loup", "Partie du 2026-03-01", "x" * 60])
def test_a_copy_of_either_kind_comes_back_under_its_campaigns_name(gm, name):
    gm.at().ask("create-campaign", name=name, game="brigandyne")
    for copy in (gm.at().ask("backup", name=name), gm.at(name).ask("export", format="json")):
        for file in (copy["name"], copy["name"].replace(".", " (1).")):
            gm.at().ask("discard-campaign", name=name)
            assert restore(gm, file, content(copy)) == {"name": name}


def test_a_discarded_campaign_comes_back_beside_one_that_took_its_name(gm):
    home = gm.at()
    for game in ("guerre-astrale", "brigandyne"):
        home.ask("create-campaign", name="Col", game=game)
        if game == "guerre-astrale":
            home.ask("discard-campaign", name="Col")
    assert [one["name"] for one in home.ask("shelf")["discarded"]] == ["Col"]
    assert home.refusal("bring-back", name="../Col").code == "no-campaign"
    assert home.ask("bring-back", name="Col") == {"name": "Col 2"}
    shelf = home.ask("shelf")
    games = {one["name"]: one["game"] for one in shelf["campaigns"]}
    assert (games["Col"], games["Col 2"], shelf["discarded"]) == ("brigandyne", "guerre-astrale", [])


def test_discarding_loses_nothing(gm):
    for _ in range(2):
        create(gm, "c")
        gm.at("c").do("add A pv=5")
        gm.ask("discard-campaign", name="c")
    assert not shelf(gm)
    assert restore(gm, "c.chevet", (gm.folder / "bin" / "c 2.chevet").read_bytes()) == {"name": "c"}
    assert list(gm.at("c").state()["characters"]) == ["A"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be replaced")
def test_a_file_replaced_by_hand_is_read_afresh(gm):
    gm.start("brigandyne", "c", ["add A pv=5"])
    gm.start("brigandyne", "d", ["add B pv=5"])
    assert list(gm.at("c").state()["characters"]) == ["A"]
    (gm.folder / "d.chevet").replace(gm.folder / "c.chevet")
    assert list(gm.at("c").state()["characters"]) == ["B"]


@pytest.mark.parametrize("game", MODULES)
def test_a_demo_is_a_living_table(gm, game):
    demo = next(demo for demo in gm.ask("shelf")["demos"] if demo["game"] == game)
    first, second = (gm.ask("create-demo", game=game, id=demo["id"])["name"] for _ in range(2))
    state = gm.at(first).state()
    party = [character for character in state["characters"].values() if not character["npc"]]
    assert second == f"{first} 2" and state["turn"] and not state["question"] and not state["dice_left"]
    assert any(c["afflictions"] for c in party) and any(c["pv"] < c["pv_max"] for c in party)
    assert not any(c["down"] for c in party)
    assert gm.at(first).do("next")["story"]


def test_the_desert_demo_is_a_journey_under_way(gm):
    name = gm.ask("create-demo", game="guerre-astrale", id="desert")["name"]
    plans = gm.at(name).ask("screen")["board"]["plans"]
    assert plans["journeys"][0]["progress"]["day"] == 4
    assert {stock["need"]: stock["days"] for stock in plans["stocks"]} == {"food": 16, "water": 8}
