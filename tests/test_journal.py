"""The journal of one character, and a search in it."""

import sqlite3
from contextlib import closing

import pytest

from chevet import Campaign, Refusal
from chevet.core.notation.text import fold

STORY = [
    "add Aubin,Côme pv=500 END=45",
    "add Espion pv=5 npc offstage",
    "field Dette number secret",
    "set Côme Dette=40",
    "damage Aubin 2 feu",
    'note "Un œil crevé à l’Écluse" about=Côme public',
    'note "Vendu au baron" about=Côme',
    "apply Côme lepre save=no secret",
    "apply Aubin faim",
    "advance 40days",
    "rename Côme Pacôme",
    "damage Pacôme 3",
]


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create("brigandyne", tmp_path / "ville.chevet", seed=1) as made:
        for line in STORY:
            made.do(line)
        yield made


def test_a_character_is_followed_through_his_names_and_once_he_has_left(campaign):
    his = campaign.log(who="pacome")
    assert "Côme entre en scène" in his[0]
    assert "Pacôme" in his[-1]
    assert not any("Aubin" in line for line in his)
    assert campaign.log(who="Côme") == his
    assert campaign.log(who="Pacôme", last=2) == his[-2:]
    campaign.do("dismiss Pacôme")
    assert campaign.log(who="Pacôme")[:-1] == his
    campaign.do("add Pacôme pv=3")
    assert len(campaign.log(who="Pacôme")) == 1


def test_a_name_passed_on_does_not_pass_on_its_past(campaign):
    campaign.do("rename Aubin Côme")
    campaign.do("note Héritier about=Côme")
    assert "Aubin entre en scène" in campaign.log(who="Côme")[0]
    assert campaign.log(who="Côme", search="baron") == campaign.log(who="Pacôme", search="héritier") == []


def test_a_disguise_taken_offstage_holds(campaign):
    for line in ("enter Espion", "note Balafré about=Espion public", "set Espion offstage=yes"):
        campaign.do(line)
    campaign.do("rename Espion Marchand")
    campaign.do("enter Marchand")
    assert len(campaign.log(who="Marchand", search="balafré")) == 1
    assert not any("Espion" in line for line in campaign.log("Aubin", who="Marchand"))
    assert not any("Marchand" in line for line in campaign.log("Aubin", who="Espion"))


def test_a_search_ignores_case_accents_and_the_order_of_words(campaign):
    [line] = campaign.log(search="ECLUSE oeil")
    assert "Un œil crevé" in line
    assert campaign.log(search="l'écl", who="Pacôme") == [line]
    assert campaign.log(search="écluse", who="Aubin") == []
    assert campaign.log(search="%") == campaign.log(search="_") == []


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("viewer", [None, "Pacôme", ""])
def test_every_word_finds_exactly_the_lines_that_hold_it(campaign, viewer, language):
    def texts(**asked):
        return [line.partition(" — ")[2] for line in campaign.log(viewer, language, **asked)]

    whole = texts()
    for word in {word for text in whole for word in fold(text).split() if not word[-1].isdigit()}:
        assert texts(search=word) == [text for text in whole if word in fold(text)], word


def test_what_is_undone_is_not_found(campaign):
    campaign.do("note Licorne")
    campaign.do("undo")
    assert campaign.log(search="licorne") == []
    campaign.do("redo")
    assert len(campaign.log(search="licorne")) == 1
    campaign.do("undo")
    campaign.do("note Dragon")
    assert (len(campaign.log(search="licorne")), len(campaign.log(search="dragon"))) == (0, 1)


def test_what_an_answer_leads_to_is_found(campaign):
    campaign.do("set Aubin rolls=manual")
    campaign.do('test Aubin END fail="note Licorne"')
    assert campaign.log(search="licorne") == []
    campaign.do("answer 98")
    assert len(campaign.log(search="licorne")) == 1


@pytest.mark.parametrize("secret", ["lèpre", "baron", "dette", "espion"])
def test_a_player_finds_no_secret(campaign, secret):
    assert campaign.log(search=secret)
    assert campaign.log("Pacôme", search=secret) == []


def test_someone_offstage_is_unknown_to_players(campaign):
    for name in ("Espion", "Espio"):
        with pytest.raises(Refusal) as refused:
            campaign.log("Aubin", who=name)
        assert "Espion" not in refused.value.message.replace(name, "", 1)


def test_a_search_too_long_is_refused(campaign):
    with pytest.raises(Refusal, match="200 caractères"):
        campaign.log(search="a" * 201)


def test_a_file_with_no_keywords_yet_is_searched_and_then_gains_them(campaign, tmp_path):
    found = campaign.log(search="écluse")
    with closing(sqlite3.connect(tmp_path / "ville.chevet", isolation_level=None)) as file:
        file.execute("UPDATE keywords SET words = NULL")
        assert campaign.log(search="écluse") == found
        campaign.do("heal Aubin 1")
        assert file.execute("SELECT count(*) FROM keywords WHERE words IS NULL").fetchone() == (0,)
    assert campaign.log(search="écluse") == found


def test_a_corrected_roll_is_found_once_and_as_corrected(campaign):
    campaign.do("add Berthe pv=9")
    campaign.do("dice 98")
    campaign.do('test Berthe FOR fail="note Licorne about=@" success="note Dragon about=@"')
    campaign.do("correct 3")
    for who in (None, "Berthe"):
        assert [len(campaign.log(who=who, search=word)) for word in ("licorne", "dragon")] == [0, 1]
    campaign.do("undo")
    assert [len(campaign.log(search=word)) for word in ("licorne", "dragon")] == [1, 0]
