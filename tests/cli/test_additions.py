"""The GM's own things, as the terminal shows them."""

import pytest

SCENE = """game brigandyne seed=1
add Aubin,Berthe pv=14
model Garde pv=12 END=40
add Garde count=12
add Spectre pv=9 npc offstage
team Garnison Garde-*
team Veilleurs Aubin,Garde-1
stock Garnison food=30
damage Garde-2,Garde-3 4
effect party Bénédiction COM+10 for=1h
note doit dix pièces about=Berthe
prepare Piège damage @ 1d6
remind 20min la torche
"""


@pytest.fixture
def show(chevet):
    chevet("run", "-", "--campaign", "c.chevet", stdin=SCENE)
    return lambda *arguments: " ".join(chevet("show", "c.chevet", *arguments).out.split())


def test_the_gm_sees_all_that_he_has_set_up(show):
    shown = show()
    for text in (
        "Bénédiction (1 h left)",
        "Note: doit dix pièces",
        "NPC · offstage",
        "Garnison 12 NPCs · 2 wounded",
        "Veilleurs Aubin, Garde-1",
        "Garnison Food: 30, for 2 days",
        "Models Garde",
        "Scenes Piège",
        "in 20 min Agenda no. 1 — la torche",
        "in 1 h Aubin, Berthe — Bénédiction ends",
    ):
        assert text in shown
    assert "8/12" not in shown


def test_a_player_sees_none_of_it(chevet, show):
    shown = show("--as", "Berthe")
    assert "Garde-* 12 NPCs" in shown and "Garde-12" in show("--as", "Berthe", "Garde-*")
    for secret in ("Spectre", "Garnison", "Veilleurs", "Piège", "torche", "pièces", "wounded"):
        assert secret not in shown
        assert "Choose from" in chevet("show", "c.chevet", "--as", "Berthe", secret, status=2).err


def test_a_crowd_a_model_and_a_scene_open_by_name(chevet, show):
    assert show("Garnison/wounded").count("8/12 PV") == 2 and "Aubin" not in show("Garnison")
    assert (show("garde"), show("piege")) == (
        "Garde pv=12 END=40",
        "Piège The target: hit of 1d6 > damage @ 1d6",
    )
    assert "Garde-12" in chevet("play", "c.chevet", stdin="groupe Garnison").out


def test_fighters_are_never_folded(chevet, show):
    chevet("do", "c.chevet", "combat start all")
    assert show().count("8/12 PV") == 2


def test_the_queries_tell_the_agenda_and_the_counts(chevet, show):
    assert "Day 1, 08:20  Agenda no. 1 — la torche" in chevet("do", "c.chevet", "coming").out
    assert "Of 12: 2 wounded." in chevet("do", "c.chevet", "census Garnison").out


def test_several_steps_undone_are_counted(chevet, show):
    assert (
        "2 commands undone, back to this one: Prepare the scene Piège"
        in chevet("do", "c.chevet", "undo 2").out
    )
    assert "2 commands redone, up to this one: Reminder in 20 min" in chevet("do", "c.chevet", "redo 2").out


def test_help_explains_who_and_when_where_a_verb_takes_them(chevet, show):
    assert "all,-Berthe" in chevet("do", "c.chevet", "help heal").out
    assert "dawn" in (every := chevet("do", "c.chevet", "help every").out) and "Who:" not in every
    assert "groupe, Garnison" in chevet("do", "c.chevet", "aide reserves", "--lang", "fr").out
