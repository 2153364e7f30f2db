"""`import` and `export`."""

import os
from pathlib import Path

import pytest


def names(chevet, file):
    return list(chevet("show", file, "--json").json["characters"])


def test_an_import_shows_its_report_and_is_one_step(chevet, campaign):
    Path("party.csv").write_bytes("Nom;PV;END;Couleur\nCôme;14;40;bleu\nDenise;9;30;vert\n".encode("cp1252"))
    out = chevet("import", campaign, "party.csv", "--npc").out
    assert "Couleur" in out and "Imported: Côme, Denise" in out
    assert chevet("show", campaign, "--json").json["characters"]["Côme"]["npc"]
    chevet("do", campaign, "undo")
    assert names(chevet, campaign) == ["Aubin", "Berthe"]


def test_a_name_that_exists_is_refused_until_the_gm_chooses(chevet, campaign):
    rows, before = "name,pv\nAubin,3\n", campaign.read_bytes()
    assert "--on-clash" in chevet("import", campaign, "-", stdin=rows, status=2).err
    assert "Nothing was imported" in chevet("import", campaign, "-", "--on-clash", "skip", stdin=rows).out
    assert campaign.read_bytes() == before
    chevet("import", campaign, "-", "--on-clash", "renomme", stdin=rows)
    assert len(names(chevet, campaign)) == 3


def test_a_whole_campaign_never_replaces_another(chevet, campaign):
    Path("all.json").write_text(chevet("export", campaign).out, encoding="utf-8")
    assert "already exists" in chevet("import", campaign, "all.json", status=2).err
    assert "alone" in chevet("import", "copy.chevet", "all.json", "all.json", status=2).err
    chevet("import", "copy.chevet", "all.json")
    assert chevet("log", "copy.chevet") == chevet("log", campaign)


def test_a_whole_campaign_fills_one_of_its_game_in_which_nothing_was_played(chevet, campaign):
    chevet("export", campaign, "-o", "all.json")
    for file, game in (("empty", "brigandyne"), ("undone", "brigandyne"), ("other", "guerre-astrale")):
        chevet("new", file, "--game", game)
    chevet("play", "undone", stdin="add Zoé\nundo")
    for file, cause in (("undone", "history"), ("other", "Brigandyne"), ("all.json", "not a Chevet")):
        before = Path(file).read_bytes()
        assert cause in chevet("import", file, "all.json", status=2).err
        assert Path(file).read_bytes() == before
    chevet("import", "empty", "all.json")
    assert chevet("export", "empty") == chevet("export", campaign)


@pytest.mark.parametrize(
    ("extension", "format"), [("json", "json"), ("CSV", "csv"), ("md", "markdown"), ("html", "html")]
)
def test_the_format_follows_the_extension(chevet, campaign, extension, format):
    output = Path(f"out.{extension}")
    chevet("--lang", "fr", "export", campaign, "--output", output)
    chevet("do", campaign, "damage Aubin 1")
    chevet("export", campaign, "--output", output)
    assert output.read_bytes().decode() == chevet("export", campaign, "--format", format).out
    assert b"Aubin" in output.read_bytes()


def test_homebrew_travels_as_a_pack(chevet):
    for file in ("a.chevet", "b.chevet"):
        chevet("new", file, "--game", "guerre-astrale")
    assert "no homebrew" in chevet("export", "a.chevet", "-o", "pack.toml", status=2).err
    chevet("do", "a.chevet", "define hemlock Immédiat: force(14), effet(-1d6 PV)")
    for _ in range(2):
        chevet("export", "a.chevet", "-o", "pack.toml")
    chevet("import", "b.chevet", "pack.toml")
    assert chevet("show", "b.chevet", "--json").json["homebrew"] == ["hemlock"]


def test_sheets_fill_the_bestiary(chevet, campaign):
    assert "bestiary" in chevet("import", campaign, "-", "--models", stdin="Nom;PV\nGoule;2d6").out
    assert chevet("show", campaign, "--json").json["models"] == ["Goule"]
    assert names(chevet, campaign) == ["Aubin", "Berthe"]


def test_an_option_that_would_do_nothing_is_refused(chevet, campaign):
    assert "--whole" in chevet("export", campaign, "-o", "all.json", "--whole", status=2).err
    chevet("export", campaign, "-o", "all.json")
    assert "--models" in chevet("import", "copy.chevet", "all.json", "--models", status=2).err


def test_a_recap_starts_at_the_last_evening_unless_asked(chevet, campaign):
    chevet("play", campaign, stdin="note Le pont cède public\nevening")
    assert "pont" not in chevet("export", campaign, "--format", "markdown").out
    assert "pont" in chevet("export", campaign, "--format", "markdown", "--whole").out


def test_a_recap_keeps_secrets_only_when_asked(chevet, campaign):
    chevet("do", campaign, "apply Aubin arsenic secret incubation=2days")
    assert "Arsenic" not in chevet("export", campaign, "--format", "markdown").out
    assert "Arsenic" in chevet("export", campaign, "--format", "markdown", "--secrets").out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", "# Mes notes\n\nLe duc ment."),
        ("groupe.csv", "\ufeffNom;PV;PV max\r\nAubin;3;9"),
        ("acteur.json", '{"name": "Aubin"}'),
        ("page.html", "<!doctype html><h1>Carte</h1><p>Au nord</p>"),
        ("marais", 'game = "brigandyne"\n\n[fiel]'),
    ],
)
def test_a_file_that_is_no_export_is_replaced_only_by_force(chevet, campaign, name, text):
    Path(name).write_bytes(text.encode())
    assert "--force" in chevet("export", campaign, "-o", name, status=2).err
    assert Path(name).read_bytes() == text.encode()
    chevet("export", campaign, "-o", name, "--force")
    assert b"Berthe" in Path(name).read_bytes()


def test_a_file_that_excel_holds_open_is_named_as_such(chevet, campaign, monkeypatch):
    def as_on_windows(draft, target):
        raise PermissionError(13, "Access is denied")

    chevet("export", campaign, "-o", "party.csv")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert "open in another program" in chevet("export", campaign, "-o", "party.csv", status=2).err
    assert sorted(path.name for path in Path().iterdir()) == ["c.chevet", "party.csv"]


def test_an_export_never_overwrites_a_campaign(chevet, campaign):
    os.link(campaign, "link.json")
    before = campaign.read_bytes()
    for output in (campaign, "./c.chevet", "link.json", "other.chevet"):
        assert (
            "campaign"
            in chevet("export", campaign, "--format", "json", "-o", output, "--force", status=2).err
        )
    assert "--format" in chevet("export", campaign, "-o", "party.xlsx", status=2).err
    assert "folder" in chevet("export", campaign, "-o", "nowhere/x.json", status=2).err
    assert (campaign.read_bytes(), sorted(path.name for path in Path().iterdir())) == (
        before,
        ["c.chevet", "link.json"],
    )
