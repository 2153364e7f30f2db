"""A long skip on one screen, and its details on demand."""

import re

import pytest

from chevet.open_campaign import OpenCampaign
from chevet.views.summary import summarise
from chevet.views.viewer import GM
from chevet.wording.words import Words

SCREEN = 24
WINTER = """game guerre-astrale seed=3
add Aubin,Berthe,Côme,Dagna pv=400 robustesse=4
apply Côme maladie-exemple
set all temperature=-24
"""
GARRISON = """game brigandyne seed=3
add Aubin,Berthe pv=60 END=30
add Garde count=36 pv=60 npc
apply all grippe save=no
"""


def start(chevet, scene):
    chevet("run", "-", "--campaign", "c.chevet", stdin=scene)


def rows(text):
    return dict(re.findall(r"^  (\S.*?)  +(\S.*)$", text, re.MULTILINE))


@pytest.mark.parametrize("days", [2, 12, 40, 365])
def test_a_party_has_a_row_a_day_and_a_row_each_however_long_the_skip(chevet, days):
    start(chevet, WINTER)
    out = chevet("do", "c.chevet", f"advance {days}days").out
    assert len(out.splitlines()) <= SCREEN
    assert {"Aubin", "Berthe", "Côme", "Dagna"} <= rows(out).keys()
    assert any(label.startswith("Day") for label in rows(out))


def test_the_totals_are_those_of_the_sheet_and_of_the_rolls(chevet):
    start(chevet, "game brigandyne seed=1\nadd A pv=90 END=1\napply A verdasse save=no")
    row = rows(chevet("do", "c.chevet", "advance 30days").out)["A"]
    pv = chevet("show", "c.chevet", "--json").json["characters"]["A"]["pv"]
    rolls = chevet("log", "c.chevet", "--detail").out.count("d100")
    assert pv < 90 and f"−{90 - pv} PV → {pv}/90" in row and f"{rolls} rolls" in row


def test_a_crowd_is_one_row_beside_the_heroes_and_opens_down_to_each_roll(chevet):
    start(chevet, GARRISON)
    out = chevet("do", "c.chevet", "advance 3weeks").out
    assert len(out.splitlines()) <= SCREEN and {"Aubin", "Berthe", "36 others"} <= rows(out).keys()
    assert "Garde-20" not in rows(out) and "Garde-20" in rows(
        chevet("log", "c.chevet", "--who", "others").out
    )
    day = chevet("log", "c.chevet", "--who", "garde-20", "--day", "2").out
    assert day.count("d100") == 1 and set(re.findall(r"Garde-\d+", day)) == {"Garde-20"}
    assert (
        day.splitlines()[1:]
        == chevet("play", "c.chevet", stdin="detail Garde-20 jour 2").out.splitlines()[1:]
    )


def test_a_blow_on_a_crowd_still_tells_the_heroes_in_full(chevet):
    start(chevet, GARRISON)
    out = chevet("do", "c.chevet", "damage all 5").out
    assert "Aubin loses 5 PV" in out and rows(out)["36 others"] == "−180 PV in all."


def test_a_player_reads_no_figure_of_an_npc_in_a_summary(chevet):
    start(chevet, f"{GARRISON}damage all 7\nadvance 3weeks")
    out = chevet("log", "c.chevet", "--as", "Aubin").out
    assert "36 others" in rows(out) and "PV in all" not in out
    guard = chevet("log", "c.chevet", "--as", "Aubin", "--who", "Garde-1").out
    assert "Garde-1 is hit" in guard and "PV" not in guard


def test_a_character_is_followed_through_a_new_name(chevet):
    start(chevet, "game brigandyne\nadd A,B pv=9\ndamage A 1\ndamage B 2\nrename A C\nrename B A")
    out = chevet("log", "c.chevet", "--who", "C").out
    assert "A loses 1 PV" in out and "loses 2" not in out
    assert "nothing" in chevet("log", "c.chevet", "--day", "9").out
    assert "Zoé" in chevet("log", "c.chevet", "--who", "Zoé", status=2).err


def commands_of(chevet, example):
    lines = chevet("examples", example).out.splitlines()
    return [line for line in lines if line and not line.startswith(("#", "jeu"))]


def test_twenty_days_of_desert(chevet):
    assert len(commands_of(chevet, "desert")) <= 20
    out = chevet("run", "desert", "--campaign", "c.chevet").out
    state = chevet("show", "c.chevet", "--json").json
    travelled = {name: character["travelled"] for name, character in state["characters"].items()}
    assert state["elapsed"] // 86400 == 19 and state["agenda"] == []
    assert travelled["Nour"] == 20 * 28_800 and travelled["Ilyas"] == 17 * 28_800 + 3 * 36_000
    assert rows(out)["Day 2"].startswith("March 2: 28.8 km") and "Water: 35, for 7 days" in out
    assert all(len(told.splitlines()) <= SCREEN for told in out.partition("\n\n")[0].split("\n> "))


def test_three_weeks_of_siege_fit_on_one_screen(chevet, monkeypatch):
    assert len(commands_of(chevet, "siege")) <= 12
    for name, value in (("FORCE_COLOR", "1"), ("COLUMNS", "80")):
        monkeypatch.setenv(name, value)
    out = re.sub(r"\x1b\[[0-9;]*m", "", chevet("run", "siege", "--lang", "fr").out)
    [summary] = [told for told in out.split("\n> ") if told.startswith("avance 3sem")]
    assert len(summary.splitlines()) <= SCREEN and max(map(len, summary.splitlines())) <= 80
    assert rows(summary)["Jour"].split() == [str(day) for day in range(1, 22)]
    assert {"Malades", "Aubin", "36 autres"} <= rows(summary).keys()


def test_a_fall_or_a_death_is_never_left_out_of_its_row(chevet):
    start(chevet, GARRISON + "later 8days damage Garde-30 500\nlater 9days set Garde-31 dead=yes")
    row = rows(chevet("do", "c.chevet", "advance 3weeks through").out)["36 others"]
    assert "Down: Garde-30 (day 9)" in row and "Dead: Garde-31 (day 10)" in row


def test_what_comes_back_each_day_is_told_once(chevet):
    start(chevet, "game brigandyne\nadd A,B pv=9\nevery noon apply all sonne for=1h")
    out = chevet("do", "c.chevet", "advance 10days").out
    assert "Stunned: A, B (10 times, days 1 to 10)" in rows(out)["Day 1"] and out.count("Stunned: A, B") == 2


def test_a_quiet_crowd_has_counts_if_anyone_ails_and_nothing_otherwise(chevet):
    start(chevet, "game brigandyne\nadd Loup npc count=9 lifestyle=none")
    assert chevet("do", "c.chevet", "advance 3days").out.split() == ["→", "Day", "4,", "08:00"]
    chevet("do", "c.chevet", "damage Loup-1 1")
    assert rows(chevet("do", "c.chevet", "advance 3days").out) == {"Day": "4 5 6", "Wounded": "1 1 1"}


def test_a_row_does_not_repeat_its_name(chevet):
    start(chevet, "game brigandyne seed=1\nadd A,Éloi pv=90 END=1\napply A verdasse save=no")
    chevet("do", "c.chevet", "apply Éloi sonne for=2days")
    assert "Éloi" not in rows(chevet("do", "c.chevet", "advance 30days").out)["Éloi"]


def test_the_end_of_an_effect_does_not_repeat_the_name_either(chevet):
    start(chevet, "game brigandyne seed=1\nadd A,Éloi pv=90 END=1\napply A verdasse save=no")
    chevet("do", "c.chevet", "effect Éloi Ward COM+10 for=2days")
    row = rows(chevet("do", "c.chevet", "advance 30days").out)["Éloi"]
    assert "Ward" in row and "Éloi" not in row


def test_the_day_of_arrival_counts_its_own_march_and_not_the_whole_journey(chevet):
    start(chevet, "game guerre-astrale seed=1\nadd A,B pv=30 robustesse=9 move=10 sleep=8h")
    chevet("do", "c.chevet", "journey all distance=180km day=47 night=5 water=4")
    row = rows(chevet("do", "c.chevet", "advance 8days through").out)["Day 7"]
    assert " ".join(row.split()) == "March 7: 7.2 km in 2 h. Arrival for A, B: 180 km in 7 days on the way."


def told_of(*lines, game="brigandyne"):
    """The GM's story of the last line."""
    campaign = OpenCampaign.create(game, seed=1)
    events = [campaign.do(line).events for line in lines][-1]
    return [line.text for line in summarise(events, Words("fr", campaign.game), GM)]


def test_a_failure_of_any_degree_is_counted_as_one():
    entry = 'every 18:00 for=4days test A SUR fail="apply @ grand-froid for=4h"'
    lines = told_of("add A pv=90 SUR=25", "dice 88 77 66 55", entry, "advance 4days")
    assert any("4 jets ratés" in line for line in lines), lines


def test_who_resists_at_the_end_of_an_incubation_never_fell_ill():
    lines = ("add G count=30 pv=9 robustesse=90", "apply all maladie-exemple", "advance 20days")
    text = " ".join(told_of(*lines, game="guerre-astrale"))
    assert "Mal évité" in text
    assert "Guérison" not in text


def test_a_row_ends_as_his_story_does():
    lines = ["add G count=30 pv=1", "every 2h damage G-1 1", "every 3h heal G-1 1", "advance 11h through"]
    lines.insert(1, "every 1h test all 50")
    assert re.findall("À terre|Retour", " ".join(told_of(*lines))) == [
        "À terre",
        "Retour",
        "Retour",
        "À terre",
    ]


@pytest.mark.parametrize(
    ("hit", "text"),
    [
        ("damage A 9", "A perd 3 PV (normal : 9 − 1 armure − 2 armure métallique − 3 faute de PV à perdre)"),
        ("damage A 2", "A perd 0 PV (normal : 2 − 1 armure − 2 armure métallique + 1 "),
    ],
)
def test_a_sum_that_meets_a_bound_still_adds_up(hit, text):
    assert told_of("add A pv=3 armour=1 metal=2", hit)[0].startswith(text)


def test_twenty_who_come_or_go_take_one_line():
    names = ", ".join(f"G-{number}" for number in range(1, 8)) + " et 13 autres"
    lines = ["add G count=20 pv=1d6 npc offstage", "enter G-*", "dismiss G-*"]
    assert [told_of(*lines[:count]) for count in (1, 2, 3)] == [
        [f"{names} {verb}."] for verb in ("attendent en coulisses", "entrent en scène", "quittent la scène")
    ]


def test_a_night_march_is_told_under_the_day_on_which_it_began(chevet):
    start(chevet, "game guerre-astrale seed=1\nadd A,B pv=30 move=10")
    chevet("do", "c.chevet", "journey all days=400 start=22:00 sleep=8h")
    assert "March 1: 28.8 km in 8 h." in rows(chevet("do", "c.chevet", "advance 9days").out)["Day 1"]
    assert re.search(
        r"Marches 10–[0-9]+: [0-9.]+ km in [0-9]+ h", chevet("do", "c.chevet", "advance 90days").out
    )


def test_the_log_is_searched(chevet):
    start(chevet, GARRISON + 'note "Vendu à l’Écluse" about=Berthe\n')
    [_, found] = chevet("log", "c.chevet", "--search", "ecluse", "--who", "berthe").out.splitlines()
    assert found.endswith("Vendu à l’Écluse")
    assert "Vendu" not in chevet("log", "c.chevet", "--search", "ecluse", "--as", "Berthe").out


def test_a_row_says_how_far_the_gms_own_numbers_moved_and_keeps_the_secret_ones():
    campaign, events = OpenCampaign.create("brigandyne"), []
    for line in (
        *("field Or number default=50", "field Corruption gauge default=0/30 secret", "add A,B pv=20"),
        *("effect A Ombre Corruption+1/1day secret", "every 1day spend party 3 Or", "every 1day set B Or+=1"),
        "advance 15days",
    ):
        events = campaign.do(line).events
    campaign.do("rename Corruption Souillure")
    world = campaign.world()
    words = Words("fr", campaign.game, lambda: world.table)

    def row(viewer, who):
        (line,) = (one for one in summarise(events, words, viewer) if one.label == who)
        return sorted(re.findall(r"(?:Or|Corruption) [−+]\d+", line.text)), line.secret

    assert row(GM, "A") == (["Corruption +15", "Or −45"], True)
    assert row(GM, "B") == (["Or −30"], False)
    assert row(world.characters[0].id, "A") == (["Or −45"], False)


def test_marches_that_are_added_up_are_dated_from_the_first_to_the_last(chevet):
    start(chevet, "game guerre-astrale seed=1\nadd A pv=30 move=10\nadd G count=20 pv=9 npc")
    for line in ("journey A days=4 sleep=8h", "every 1day damage G-1 1"):
        chevet("do", "c.chevet", line)
    out = chevet("do", "c.chevet", "advance 8days through").out
    assert "Marches 1–4: 115.2 km in 32 h (days 1 to 4)" in " ".join(out.split())
