import codecs
from pathlib import Path

import pytest

from chevet.cli.subcommands.run import EXAMPLES

HUNGER = "game brigandyne seed=1\nadd A,B pv=90\napply all faim\napply A grippe save=no\nadvance 8days"


def test_the_chapters_poisoned_arrow(chevet):
    out = chevet("run", "fleche-empoisonnee", "--lang", "fr").out
    assert "2d10 (7) + 5 Robustesse = 12, il fallait plus de 13 : échec. Fatigue +4" in out
    assert "2d10 (14) + 5 Robustesse − 4 Fatigue = 15" in out
    assert "Cédric  █████████░ 26/30 PV  Fatigue 4" in out
    state = chevet("run", "fleche-empoisonnee", "--json", "--strict-dice").json
    assert (state["elapsed"], state["dice_left"], state["characters"]["Cédric"]["pv"]) == (10800, 0, 26)


@pytest.mark.parametrize("name", [path.stem for path in EXAMPLES.glob("*.scene")])
def test_each_example_is_listed_and_plays_the_same_from_its_text(chevet, name):
    assert name in chevet("examples").out
    assert chevet("run", "-", stdin=chevet("examples", name).out) == chevet("run", name)


def test_a_file_comes_before_an_example_and_a_near_miss_is_named(chevet):
    assert "embuscade" in chevet("run", "embuscad", status=2).err
    assert "does not exist" in chevet("run", "zzz.txt", status=2).err
    Path("embuscade").write_text("game brigandyne\nadd Zoé pv=3", encoding="utf-8")
    assert list(chevet("run", "embuscade", "--json").json["characters"]) == ["Zoé"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_as_windows_saves_it(chevet, encoding):
    Path("s.txt").write_bytes(codecs.encode("jeu brigandyne\r\najoute Cédric pv=9\r\n", encoding))
    assert list(chevet("run", "s.txt", "--json", warns=encoding == "cp1252").json["characters"]) == ["Cédric"]


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["run", "-", "--campaign", "c.chevet"], "add Cédric pv=9"),
        (["play", "c.chevet"], "add Cédric pv=9"),
        (["import", "c.chevet", "-"], "Nom;PV\nCédric;9"),
    ],
)
def test_every_reader_tells_its_guess_and_takes_an_encoding(chevet, campaign, arguments, text):
    data = text.encode("mac-roman")
    guessed = chevet(*arguments, stdin=data, warns=arguments[0] != "import")
    assert "gives “CŽdric”" in guessed.out + guessed.err
    assert "--encoding mac-roman for “Cédric”" in guessed.out + guessed.err
    assert "uncertain" not in chevet(*arguments, "--encoding", "mac-roman", stdin=data).out
    assert "Cédric" in chevet("show", campaign, "--json").json["characters"]
    assert "mac-roman" in chevet(*arguments, "--encoding", "martian", stdin=data, status=2).err


@pytest.mark.parametrize(
    ("scene", "told"),
    [
        ("game brigandyne\n\n# note\nadd A pv=9\napply A gripe", ["Line 5", "gripe", "“grippe”"]),
        ("game brigandyne\ndamge A 3", ["Line 2", "“damage”"]),
        ("game brigandine", ["Line 1", "“brigandyne”"]),
        ("\nadd A pv=3", ["Line 2", "game brigandyne"]),
        ("", ["game brigandyne"]),
    ],
)
def test_a_mistake_gives_its_line_its_cause_and_the_nearest_match(chevet, scene, told):
    ran = chevet("run", "-", stdin=scene, status=2)
    assert ran.out == ""
    assert [part for part in told if part not in ran.err] == []


def test_strict_dice(chevet):
    scene = "game guerre-astrale\nadd A pv=9\nstrain A"
    assert "Line 3: 2d10" in chevet("run", "-", "--strict-dice", stdin=scene, status=2).err


def test_a_long_skip_is_summed_up_unless_the_detail_is_asked_for(chevet):
    summary, detail = (chevet("run", "-", *flag, stdin=HUNGER).out for flag in ([], ["--detail"]))
    assert "--detail" in summary and "--detail" not in detail
    assert summary.count("d100") < detail.count("d100")
    assert "Day 9" in summary


def test_time_that_passes_quietly_is_still_told(chevet):
    assert "→ Day 1, 11:00" in chevet("run", "-", stdin="game brigandyne\nadvance 3h").out


def test_a_scene_that_ends_on_a_roll_says_so(chevet):
    scene = "game brigandyne\nadd A pv=9 END=40 rolls=manual\napply A verdasse save=no\nadvance 2days"
    out = chevet("run", "-", stdin=scene).out
    assert "roll 1d100, needing 40 or less (40%)" in out and "The scene stops at this roll" in out
    assert "chevet play c.chevet" in chevet("run", "-", "--campaign", "c.chevet", stdin=scene).out
    assert chevet("show", "c.chevet", "--json").json["question"]["who"] == "A"


def test_a_scene_goes_into_a_campaign_whole_or_not_at_all(chevet, campaign):
    before = campaign.read_bytes()
    chevet("run", "-", "--campaign", campaign, stdin="damage Aubin 3\nundo\nundo\ndamage Zoé 1", status=2)
    chevet("run", "-", "--campaign", campaign, "--as", "Zoé", stdin="damage Aubin 3", status=2)
    assert "Guerre Astrale" in chevet("run", "grand-nord", "--campaign", campaign, status=2).err
    chevet("run", "-", "--campaign", "new.chevet", stdin="game brigandyne\nadd A pv=3\nnext", status=2)
    assert (campaign.read_bytes(), list(campaign.parent.iterdir())) == (before, [campaign])
    chevet("run", "-", "--campaign", campaign, stdin="damage Aubin 3\ndamage Aubin 2")
    chevet("do", campaign, "undo")
    assert chevet("show", campaign, "--json").json["characters"]["Aubin"]["pv"] == 11


@pytest.mark.parametrize("flags", [[], ["--detail"], ["--json"]])
def test_a_player_reads_the_same_with_or_without_what_he_cannot_know(chevet, flags):
    start, end = "game brigandyne seed=1\nadd A pv=9\n", "damage A 2\nadvance 1h"
    hidden = (
        "apply A grippe secret incubation=3days\nodds A 2days\ncoming\ndamage A 5\nundo\ndice 3\ndice clear\n"
    )
    plain, loaded = (
        chevet("run", "-", "--as", "a", *flags, stdin=start + middle + end) for middle in ("", hidden)
    )
    assert plain == loaded
    assert "7" in plain.out


def test_a_player_reads_only_the_scene_and_not_the_campaign_before_it(chevet, campaign):
    out = chevet("run", "-", "--campaign", campaign, "--as", "Aubin", stdin="damage Aubin 3").out
    assert "11/14" in out and "14/14" not in out
