"""Creating, renaming, backing up and restoring campaigns."""

import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest

from chevet.core.refusal import Refusal
from chevet.exchange.archive import export_campaign
from chevet.games import MODULES
from chevet.open_campaign import OpenCampaign
from chevet.web.names import check_name, name_from_file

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


def create(server, name, game="brigandyne"):
    return server.client.post("/ui/campaigns", json={"name": name, "game": game})


def shelf(server):
    return {campaign["name"]: campaign for campaign in server.client.get("/ui/campaigns").json()["campaigns"]}


def restore(server, file_name, data):
    return server.client.post("/ui/restore", params={"file": file_name}, content=data).json()


def files(server):
    return sorted(path.name for path in server.folder.parent.rglob("*") if path != server.folder)


@pytest.mark.parametrize("name", [*BAD_NAMES, *RESERVED_NAMES, "🎲" * 60])
def test_a_name_must_suit_every_file_system(name):
    with pytest.raises(Refusal):
        check_name(name)


@pytest.mark.parametrize(
    ("file", "name"), [("Hiver.chevet", "Hiver"), ("..\\../a:b.json", "a b"), ("nul.json", "x"), ("", "x")]
)
def test_an_uploads_name_is_made_safe(file, name):
    assert name_from_file(file, "x") == name


def test_a_bad_name_or_game_leaves_nothing_behind(server):
    create(server, "c")
    for name in BAD_NAMES + RESERVED_NAMES:
        assert create(server, name).json()["code"].startswith("campaign-name-"), name
        assert (
            server.client.post("/ui/c/c/rename", json={"name": name})
            .json()["code"]
            .startswith("campaign-name-")
        )
    assert create(server, "d", "chess").status_code == 422
    assert create(server, "C").json()["code"] == "campaign-name-taken"
    assert files(server) == ["c.chevet", "keys.json"]


def test_odd_names_work_everywhere(server):
    for name in ["L’hiver d'Éloi", "100%25 #1 & co", "v1.2", "Console", "[a]"]:
        assert create(server, name, "guerre-astrale").json() == {"name": name}
        server.do(name, "add A pv=5")
        assert shelf(server)[name]["party"] == ["A"]
        assert server.client.get(f"/c/{quote(name, safe='')}").status_code == 200


def test_renaming_keeps_the_campaign_and_replaces_none(server):
    server.new_campaign("brigandyne", "c", ["add A pv=5"])
    create(server, "other")
    state = server.state("c")
    assert server.client.post("/ui/c/c/rename", json={"name": "Other"}).status_code == 409
    assert server.client.post("/ui/c/c/rename", json={"name": " C "}).json() == {"name": "C"}
    assert server.state("C") == state and set(shelf(server)) == {"C", "other"}


def test_a_backup_or_an_export_is_restored_beside_the_original(server):
    server.new_campaign("brigandyne", "Été", ["add A pv=9", "damage A 2"])
    backup = server.client.get("/ui/c/Été/backup")
    assert "%C3%89t%C3%A9" in backup.headers["content-disposition"]
    with closing(OpenCampaign.open(server.folder / "Été.chevet")) as campaign:
        exported = export_campaign(campaign)
    for file, data, name in [("Été.chevet", backup.content, "Été 2"), ("Été.json", exported, "Été 3")]:
        assert restore(server, file, data) == {"name": name}
        assert server.state(name) == server.state("Été")
        server.do(name, "undo")
        assert server.state(name)["characters"]["A"]["pv"] == 9


def test_a_bad_backup_is_refused_by_its_own_name(server):
    server.new_campaign("brigandyne", "c", ["add A pv=9"])
    whole = server.client.get("/ui/c/c/backup").content
    for data in [b"", b"nom;pv\nA;3", whole[: len(whole) // 2], whole[:16] + bytes(4000), b"{}"]:
        message = restore(server, "vieux.chevet", data)["message"]
        assert "vieux.chevet" in message and str(server.folder) not in message
    assert files(server) == ["c.chevet", "keys.json"]


def test_a_backup_that_opens_but_could_not_be_undone_is_refused(server, tmp_path_factory):
    server.new_campaign("brigandyne", "c", ["add A pv=9", "damage A 2"])
    backup = tmp_path_factory.mktemp("backup") / "vieux.chevet"
    backup.write_bytes(server.client.get("/ui/c/c/backup").content)
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute(
            "UPDATE journal SET other_side = (SELECT other_side FROM journal WHERE number = 2)"
        )
    refusal = restore(server, backup.name, backup.read_bytes())
    assert refusal["code"] == "backup-unsound" and "vieux.chevet" in refusal["message"]
    assert files(server) == ["c.chevet", "keys.json"]


def test_a_damaged_file_is_listed_with_its_problem(server):
    (server.folder / "vieux.chevet").write_bytes(b"not a campaign, at all")
    create(server, "c")
    assert "vieux.chevet" in shelf(server)["vieux"]["problem"] and shelf(server)["c"]["problem"] is None


def test_discarding_loses_nothing(server):
    for _ in range(2):
        create(server, "c")
        server.do("c", "add A pv=5")
        server.client.post("/ui/discard", json={"name": "c"})
    assert not shelf(server)
    assert restore(server, "c.chevet", (server.folder / "bin" / "c 2.chevet").read_bytes()) == {"name": "c"}
    assert list(server.state("c")["characters"]) == ["A"]


def test_a_file_replaced_by_hand_is_read_afresh(server):
    server.new_campaign("brigandyne", "c", ["add A pv=5"])
    server.new_campaign("brigandyne", "d", ["add B pv=5"])
    assert list(server.state("c")["characters"]) == ["A"]
    (server.folder / "d.chevet").replace(server.folder / "c.chevet")
    assert list(server.state("c")["characters"]) == ["B"]


@pytest.mark.parametrize("game", MODULES)
def test_a_demo_is_a_living_table(server, game):
    first, second = (server.client.post("/ui/demos", json={"game": game}).json()["name"] for _ in range(2))
    state = server.state(first)
    party = [character for character in state["characters"].values() if not character["npc"]]
    assert second == f"{first} 2" and state["turn"] and not state["question"] and not state["dice_left"]
    assert any(c["afflictions"] for c in party) and any(c["pv"] < c["pv_max"] for c in party)
    assert not any(c["down"] for c in party)
    assert server.do(first, "next")["story"]


def test_the_language_is_remembered(server):
    assert '<html lang="fr">' in server.client.get("/").text
    server.client.get("/?lang=en")
    assert '<html lang="en">' in server.client.get("/?lang=klingon").text
