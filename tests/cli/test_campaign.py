"""`new`, `do`, `show`, `log` and `rules`."""

import pytest


def sheet(chevet, file, name):
    return chevet("show", file, "--json").json["characters"][name]


def test_new_makes_an_empty_campaign_once(chevet):
    assert "Guerre Astrale" in chevet("new", "g.chevet", "--game", "guerre-astrale").out
    assert "Nobody yet" in chevet("show", "g.chevet").out
    assert "Nothing has happened" in chevet("log", "g.chevet").out
    assert "already exists" in chevet("new", "g.chevet", "--game", "brigandyne", status=2).err
    assert chevet("show", "g.chevet", "--json").json["game"] == "guerre-astrale"


@pytest.mark.parametrize(
    "words",
    [
        ['damage "Jean Paul" 3'],
        ["damage", "Jean Paul", "3"],
        ["damage", '"Jean Paul"', "3"],
        ["damage", "«", "Jean", "Paul", "»", "3"],
        ["damage", "Aubin,Jean Paul", "1d1 + 2"],
        ["damage", "Jean Paul", "1d1", "+4", "-2"],
        ["damage", "Jean Paul", "3", "by=Jean Paul"],
        ["--", "damage", "Jean Paul", "3"],
    ],
)
def test_do_takes_a_line_or_the_words_that_a_shell_made_of_it(chevet, campaign, words):
    chevet("do", campaign, "add", "Jean Paul", "pv=10")
    chevet("do", campaign, *words)
    assert sheet(chevet, campaign, "Jean Paul")["pv"] == 7


def test_do_with_negative_numbers_nested_quotes_and_a_stat_block(chevet):
    chevet("new", "g.chevet", "--game", "guerre-astrale")
    chevet("do", "g.chevet", "add", "A b", "pv=10", "robustesse=-1")
    chevet("do", "g.chevet", "dice", "15")
    assert "= 13" in chevet("do", "g.chevet", "test", "A b", "-2").out
    chevet("do", "g.chevet", "define", "vieux vin", "Immédiat: force(30), effet(-3 PV)")
    out = chevet("do", "g.chevet", "odds", "A b", "1h", 'if=apply "A b" vieux-vin; damage "A b" 7').out
    assert "100%" in next(line for line in out.splitlines() if "Down" in line)


@pytest.mark.parametrize("words", [["damage", "Aubin", "3", "#1"], ["damage", "Aubin", "3", "--secrt"], [""]])
def test_do_drops_no_word_silently(chevet, campaign, words):
    before = campaign.read_bytes()
    chevet("do", campaign, *words, status=2)
    assert campaign.read_bytes() == before


def test_undo_and_redo_name_their_command(chevet, campaign):
    chevet("do", campaign, "damage Aubin 3 feu")
    assert chevet("do", campaign, "undo", "--lang", "fr").out.strip() == "Annulé — Aubin : coup de 3 (feu)"
    assert "Redone — Aubin: hit of 3 (fire)" in chevet("do", campaign, "redo").out


def test_the_party_at_a_glance(chevet, campaign):
    lines = (
        "damage Aubin 13\napply Berthe sonne for=2turns\napply Aubin grippe secret incubation=2days save=no"
    )
    chevet("run", "-", "--campaign", campaign, stdin=lines + "\ncombat start Aubin,Berthe\ndice 42")
    out = chevet("show", campaign).out
    for part in (
        "▸ Aubin   █░░░░░░░░░  1/14 PV",
        "(2 turns left)",
        "(secret, latent, 2 days)",
        "in 2 days",
        "42",
    ):
        assert part in out
    seen = chevet("show", campaign, "--as", "Aubin").out + chevet("log", campaign, "--as", "Aubin").out
    assert "1/14" in seen
    assert not [word for word in ("secret", "grippe", "flu", "2 days", "42") if word in seen.lower()]


def test_an_offer_shows_the_line_that_takes_it(chevet, campaign):
    chevet("run", "-", "--campaign", campaign, stdin="apply Aubin peste-bubonique save=no\nadvance 2days")
    assert "%) > action Aubin peste-bubonique" in " ".join(chevet("show", campaign).out.split())


def test_names_are_never_markup(chevet, campaign):
    name = "[bold]:fire:[/x]"
    assert name in chevet("do", campaign, "add", name, "pv=5").out
    for arguments in (["show"], ["log"], ["do", "odds", name, "1h"]):
        assert name in chevet(arguments[0], campaign, *arguments[1:]).out
    assert "[/red]" in chevet("do", campaign, "[/red]", status=2).err
    assert "\x1b" not in chevet("show", "\x1b[2J.chevet", status=2).err


def test_odds_side_by_side_danger_and_coming(chevet, campaign):
    assert "Nothing is coming" in chevet("do", campaign, "coming").out
    chevet("do", campaign, "apply Aubin verdasse save=no")
    assert "Day 2, 08:00  Aubin" in chevet("do", campaign, "coming").out
    out = chevet("do", campaign, "odds Aubin 2days compare").out
    clear = next(line for line in out.splitlines() if line.startswith("  No poison or disease"))
    assert clear.split()[-2:] == ["·" * 29 + "▂", "16%"]  # two saves at 40%
    assert "As things stand" in out and "Nobody intervenes" in out
    assert chevet("do", campaign, "danger verdasse for=1day").out.count("0%") == 20


def test_a_comparison_shows_the_fatigue_that_shelter_spares(chevet):
    chevet("new", "g.chevet", "--game", "guerre-astrale")
    chevet("do", "g.chevet", "add Ys pv=30 temperature=-40 sleep=8h")
    out = chevet("do", "g.chevet", "odds Ys 3h compare").out
    head, exposed, sheltered = (line.split() for line in out.split("\n\n")[1].splitlines())
    assert (head[-2:], exposed[4:6], sheltered[4:6]) == (["PV", "Fatigue"], ["30", "3"], ["30", "0"])


def test_rules_are_searched_in_both_games_or_in_one(chevet, campaign):
    assert "Brigandyne" in chevet("rules", "Peste", "bubonique").out
    assert "Guerre Astrale" in chevet("rules", "poison-exemple").out
    both = chevet("rules", "rounding").out
    assert "Brigandyne" in both and "Guerre Astrale" in both
    assert "Brigandyne" not in chevet("rules", "--game", "guerre-astrale").out
    assert "verdasse" in chevet("rules", "verdase", status=2).err
    assert "lists them" in chevet("rules", "zzzzzz", status=2).err
    before = chevet("rules", "rounding", "--campaign", campaign).out
    chevet("do", campaign, "rule rounding=up")
    assert chevet("rules", "rounding", "--campaign", campaign).out != before


@pytest.mark.parametrize("language", ["fr", "en"])
def test_each_title_in_the_list_of_rules_can_be_looked_up(chevet, language):
    for game in ("brigandyne", "guerre-astrale"):
        for row in chevet("rules", "--game", game, "--lang", language).out.splitlines()[1:]:
            title = row.split("  ")[-1].strip().split(" · ")[-1]
            assert chevet("rules", title, "--game", game, "--lang", language).out.startswith(title)


@pytest.mark.parametrize("option", ["--json", "--as=Aubin", "--strict-dice"])
def test_an_option_of_another_command_is_not_taken_for_a_word_of_the_line(chevet, campaign, option):
    before = campaign.read_bytes()
    assert "not an option" in chevet("do", campaign, "add", "Zoé", option, status=2).err
    assert campaign.read_bytes() == before


def test_forgotten_homebrew_keeps_its_topic_while_someone_bears_it(chevet):
    scene = "game guerre-astrale\nadd A pv=30\ndefine cigue Virulence(30), Effet(-1 PV par jour)\n"
    chevet("run", "-", "--campaign", "g.chevet", stdin=scene + "apply A cigue\nforget cigue")
    page = chevet("rules", "cigue", "--campaign", "g.chevet").out
    assert "still running" in page and "danger" not in page
    chevet("do", "g.chevet", "remove A cigue")
    chevet("rules", "cigue", "--campaign", "g.chevet", status=2)


def test_someone_down_is_offered_no_choice(chevet, campaign):
    chevet("do", campaign, "apply Aubin sang-des-diables save=no")
    assert "action Aubin" in chevet("show", campaign).out
    chevet("do", campaign, "set Aubin pv=0")
    assert "action Aubin" not in chevet("show", campaign).out
