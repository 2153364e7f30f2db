"""The agenda, teams, scenes and what stops the clock."""

import pytest
from helpers import play
from rules.scripts import astrale, brigandyne

from chevet.core import limits


def kept(table, *lines):
    """Lines that hold semicolons of their own."""
    for line in lines:
        table.result = table.campaign.do(line).result
    return table


def test_a_refused_entry_changes_nothing_and_says_why():
    table = kept(brigandyne("add A pv=9 sf=1"), "later 1h damage A 3; spend A 2 sf").do("advance 2h")
    assert (table["pv"], table.state["elapsed"], table.state["remainder"]) == (9, 3600, 3600)
    assert "has only 1 of the 2" in table.story


def test_an_entry_asks_for_real_dice_and_goes_on():
    table = kept(brigandyne("add A,B pv=9 rolls=manual"), 'later 1h test all END fail="damage @ 2"')
    assert table.do("advance 2h; answer 99").state["question"]["who"] == "B"
    table.do("answer 1")
    assert (table["pv"], table["B.pv"], table.state["elapsed"]) == (7, 9, 7200)


def test_a_missing_die_refuses_the_skip_and_not_the_entry():
    assert brigandyne("add A; later 1h damage A 1d6").refuses("advance 2h") == "no-dice-left"


def test_entries_come_due_between_rounds():
    table = brigandyne("add A,B,C pv=9; later 1turn dismiss A; every 1turn damage B 1; combat start A,B,C")
    table.do("next round")
    assert (table.state["turn"], table.state["order"], table["B.pv"]) == ("B", ["B", "C"], 8)


def test_a_rename_is_followed_and_a_newcomer_inherits_nothing():
    table = brigandyne(
        "add A,B pv=9; team T A,B; later 1h damage all,-B 1; later 2h damage B 2; prepare S damage B 3"
    )
    table.do("rename B C; add B pv=9; advance 2h; play S")
    assert (table["pv"], table["B.pv"], table["C.pv"], table.state["teams"]) == (8, 8, 4, {"T": ["A", "C"]})
    table.do("later 1h damage C 1; dismiss C; add C pv=9; advance 1h; play S")
    assert (table["C.pv"], table.state["teams"]) == (9, {"T": ["A"]})


def test_a_scene_that_adds_its_own_character_can_be_played_again():
    table = kept(brigandyne("add A"), "prepare S add Chef pv=9; damage Chef 2; combat start A=1,Chef=2")
    table.do("play S; combat end; dismiss Chef; play S")
    assert (table["Chef.pv"], table.state["turn"]) == (7, "Chef")


def test_an_entry_made_by_a_scene_remembers_its_target():
    table = brigandyne("add A,B pv=9; prepare Mèche later 1h damage @ 4; play Mèche B; advance 1h")
    assert (table["pv"], table["B.pv"]) == (9, 5)


def test_a_consequence_passes_over_one_of_several_whom_it_cannot_fit():
    table = kept(brigandyne("add A,B; apply B sonne"), "dice 1 1", 'test all FOR success="remove @ sonne"')
    assert table["B.conditions"] == [] and table.result["success"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("later 1h apply A gripe", "unknown-word"),
        ("later 1h damage A 1x", "bad-amount"),
        ("later 1h damage @ 1", "stray-at"),
        ("later 1h set A COM=+1", "plus-or-value"),
        ("later 1h rule nothing=1", "unknown-word-among"),
        ("later 1h dice 3", "not-in-agenda"),
        ("later 1h remind 1h x", "not-in-agenda"),
        ('later 1h test A END fail="remind 1h x"', "not-in-agenda"),
        ("later 1h play Boucle", "not-in-agenda"),
        ("later 1h odds A 1h", "not-in-agenda"),
        ("later 0s heal A 1", "zero-duration"),
        ("every 8h heal A 1", "hour-or-period"),
        ("every 1s heal A 1", "period-too-short"),
        ("every 2h for=1h heal A 1", "never-due"),
        ("prepare X play Boucle", "not-in-scene"),
        ("prepare X next", "kept-is-clock"),
        ("play Boucle A", "scene-takes-nobody"),
        ("team sick A", "reserved-name"),
        ("add Groupe", "reserved-name"),
        ("add \u200b", "bad-name"),
        ("advance 1h until through", "one-or-the-other"),
    ],
)
def test_mistakes(line, code):
    assert brigandyne("add A; prepare Boucle later 1h play Boucle").refuses(line) == code


def test_an_entry_that_comes_round_too_often_refuses_the_skip(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 500)
    assert brigandyne("add A; every 1turn heal wounded 1").refuses("advance 1year") == "entry-too-busy"
    table = brigandyne("add A")
    table.campaign.do("every 1turn " + "; ".join(["evening"] * 100))
    assert table.refuses("advance 2min") == "entry-too-busy"


@pytest.mark.parametrize(
    ("limit", "line", "code"),
    [
        ("AGENDA", "remind 1h x{}", "too-many-entries"),
        ("TEAMS", "team T{} A", "too-many-teams"),
        ("MODELS", "model M{}", "too-many-models"),
        ("PREPARED", "prepare S{} heal A 1", "too-many-scenes"),
        ("NOTES", "note n{} about=A", "too-many-notes"),
    ],
)
def test_what_can_grow_has_a_limit(monkeypatch, limit, line, code):
    monkeypatch.setattr(limits, limit, 2)
    assert brigandyne(f"add A; {line.format(1)}; {line.format(2)}").refuses(line.format(3)) == code


@pytest.mark.parametrize(
    ("game", "lines", "elapsed", "says"),
    [
        (brigandyne, "add A pv=8; effect A X pv-1/1h", 4 * 3600, "at half PV"),
        (brigandyne, "add A; apply A endormi for=3h", 3 * 3600, "awake"),
        (brigandyne, "add A,B pv=7/9; heal A 1; add C pv=1/9 npc", 46 * 3600, "whole party"),
        (astrale, "add A pv=9 fatigue=9 temperature=-40", 2 * 3600, "exhausted"),
        (brigandyne, "add A; every dusk heal wounded 1", 30 * 86400, "Nothing of note"),
    ],
)
def test_a_watch_says_what_stopped_it(game, lines, elapsed, says):
    table = game(lines).do("advance until")
    assert table.state["elapsed"] == elapsed and says in table.story.splitlines()[-1]


def test_a_round_stops_at_the_turn_of_someone_who_falls():
    table = brigandyne("add A,C; add B pv=1 npc; apply B ensanglante; combat start A,B,C; next round")
    assert table.state["turn"] == "B"


def test_fallen_npcs_play_by_house_rule_or_when_nobody_else_is_left():
    assert brigandyne("add A,B pv=0/5 npc; combat start A,B; next").state["turn"] == "B"
    table = brigandyne("rule fallen-npcs=play; add A; add B pv=0/5 npc; combat start A,B; next")
    assert table.state["turn"] == "B"


def test_too_many_steps_undo_none():
    assert brigandyne("add A; add B").refuses("undo 3") == "too-few-steps"


def test_a_correction_leaves_each_his_own_die():
    campaign = play(
        "brigandyne", "add A,B END=40", "dice 38 7 3", "apply A,B serpent-d-ombre", "correct 83 die=1"
    )
    state = campaign.state()
    assert [sheet["afflictions"] for sheet in state["characters"].values()] == [["serpent-d-ombre"], []]
    assert "d100 (7)" in "".join(campaign.log()) and state["dice_left"] == 0
    campaign.do("correct 38 die=1")
    assert "d100 (7)" in "".join(campaign.log()) and campaign.state()["characters"]["A"]["afflictions"] == []


def test_a_copy_of_a_character_is_unhurt():
    table = astrale("add A pv=3/9 pm=0/4 fatigue=5 robustesse=2; effect A X vitesse+1; add B from=A")
    assert [table[f"B.{key}"] for key in ("pv", "pm", "fatigue", "robustesse", "vitesse", "npc")] == [
        9,
        4,
        0,
        2,
        0,
        True,
    ]


def test_a_name_that_two_kept_things_have_must_be_told_apart():
    table = brigandyne("model Troll; prepare Troll add Troll")
    assert table.refuses("forget Troll") == "forget-which"
    state = table.do("forget Troll kind=scene").state
    assert (state["models"], state["prepared"]) == (["Troll"], [])


@pytest.mark.parametrize(
    ("consequence", "tested"),
    [("dismiss B", ["A"]), ("set B dead=yes", ["A"]), ("rename B C", ["A", "C"])],
)
def test_a_consequence_may_take_away_or_rename_someone_who_has_yet_to_test(consequence, tested):
    dice = " ".join(("77", "11")[: len(tested)])
    table = brigandyne(f'add A,B; dice {dice}; test A,B END fail="{consequence}"')
    assert list(table.result["each"]) == tested


def test_a_dissolved_team_names_nobody_in_the_agenda_until_it_is_made_again():
    table = brigandyne("add A,B pv=9; team T A; every 1h damage T,B 1; team T none; advance 2h")
    assert (table.state["elapsed"], table["pv"], table["B.pv"]) == (7200, 9, 7)
    assert table.do("team T A; advance 1h")["pv"] == 8


def test_a_team_may_have_the_name_of_its_model():
    table = brigandyne("model Garde pv=9; add Garde count=2; team Garde Garde-*; add Garde; damage Garde 1")
    assert (table["Garde-2.pv"], table["Garde-3.pv"]) == (8, 9)


@pytest.mark.parametrize(
    ("game", "line", "code"),
    [
        (brigandyne, "later 1h roll 7", "no-dice"),
        (brigandyne, "later 1h heal A -3", "negative-amount"),
        (brigandyne, "later 1h damage A 1 secret", "option-needs-toxin"),
        (brigandyne, "later 1h stock Nord food=1", "nothing-to-name"),
        (brigandyne, "later damage A 1", "bad-duration"),
        (astrale, "later 1h move A sprint difficult for=1min meanwhile", "no-sprint-here"),
        (astrale, "later 1h define x Diffus: force(9), effet(grande fatigue)", "block-effect"),
    ],
)
def test_what_could_never_be_played_is_refused_when_it_is_entered(game, line, code):
    assert game("add A pv=9").refuses(line) == code


@pytest.mark.parametrize(
    ("line", "due", "text"),
    [
        ("rappelle à 18 h 30 Le bac part", 37_800, "Le bac part"),
        ("rappelle à 18h 30 gardes arrivent", 36_000, "30 gardes arrivent"),
        ('later 1h "heal A 1"', 3600, "heal A 1"),
    ],
)
def test_an_entry_as_people_type_it(line, due, text):
    assert brigandyne(f"add A; {line}").state["agenda"] == [{"number": 1, "due": due, "text": text}]


def test_a_watch_stops_when_a_sleeper_wakes():
    table = astrale("add A pv=9; rest A sleep=8h meanwhile; advance until")
    assert table.state["elapsed"] == 8 * 3600 and "awake" in table.story.splitlines()[-1]


def test_an_entry_that_waits_for_a_die_shows_how_far_it_has_got():
    table = brigandyne("add A,B pv=9 rolls=manual")
    table.campaign.do('later 1h test A,B END fail="damage @ 2"')
    table.do("advance 2h; answer failure")
    assert (table.state["question"]["who"], table["pv"], table["B.pv"]) == ("B", 7, 9)
    table.do("answer failure")
    assert (table.state["elapsed"], table["pv"], table["B.pv"]) == (7200, 7, 7)


def test_an_entry_refused_after_its_answers_still_changes_nothing():
    table = brigandyne("add A,B pv=9 sf=1 rolls=manual")
    table.campaign.do("later 1h damage A 1; test A END; spend A 2 sf")
    assert table.do("advance 2h")["pv"] == 8
    assert (table.do("answer failure")["pv"], table.state["elapsed"]) == (9, 3600)


@pytest.mark.parametrize("branch", ["fail", "success"])
@pytest.mark.parametrize("skill", [2, 98])
def test_a_die_is_asked_for_unless_the_command_is_refused_however_it_falls(branch, skill):
    table = brigandyne("add A sf=1 rolls=manual")
    table.campaign.do(f'prepare Pari test A {skill} {branch}="set @ sf=0"; spend A 1 sf')
    table.do("play Pari")
    assert table.state["question"]["who"] == "A"
    table.do("undo")
    table.campaign.do(f"prepare Pari test A {skill}; spend A 2 sf")
    assert table.refuses("play Pari") == "too-few-points"
