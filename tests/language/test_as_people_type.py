"""The screen's words, unquoted names and periods, as a GM types them in mid-game."""

import re

import pytest
from helpers import brigandyne, guerre_astrale, refused, sheet

from chevet.core.model.state import Table, World
from chevet.core.refusal import Refusal
from chevet.games import MODULES, load_game
from chevet.language.completion import complete
from chevet.language.labels import labels, spelt_out
from chevet.language.parser import find_verb, parse
from chevet.language.writer import describe_command
from chevet.views.forms import options
from chevet.wording.words import LANGUAGES, Words

GAME = load_game("brigandyne")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Coup A 3 feu", "damage A 3 feu"),
        ("tour suivant", "next"),
        ("Fin du combat", "combat fin"),
        ("saignement A pendant=2tours", "apply A ensanglante for=2tours"),
        ("ivre mort A", "apply A ivre-mort"),
        ("mort A,B # enfin", "set A,B mort=oui"),
        ("retirer de la table A", "dismiss A"),
        ("retirer A sonne", "remove A sonne"),
        ("premiers soins A par=B", "first-aid A by=B"),
        ("plus tard 1h coup A 1", "later 1h damage A 1"),
        ("toutes les 6h coup A 1", "every dans 6h damage A 1"),
        ("tous les jours à 18h coup A 1", 'every "jours à 18h" damage A 1'),
        ("effet A Peau de pierre armure+2", 'effect A "Peau de pierre" armure+2'),
        ("ajoute Jean le Borgne pv=9 pnj", 'add "Jean le Borgne" pv=9 npc'),
    ],
)
def test_it_reads_as_the_plain_command(typed, meant):
    assert parse(GAME, typed) == parse(GAME, meant)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", MODULES)
def test_the_title_of_each_form_is_a_command(id, language):
    game, unknown = load_game(id), []
    for form in options(game, Table(), Words(language, game)).forms:
        try:
            if form.id in game.verb_by_word:
                find_verb(game, spelt_out(game, form.title).split()[0])
        except Refusal:
            unknown.append(form.title)
    assert unknown == []


@pytest.mark.parametrize("id", MODULES)
def test_no_label_hides_a_verb(id):
    assert labels(load_game(id)).keys().isdisjoint(load_game(id).verb_by_word)


def test_completion_goes_on_after_a_label():
    assert complete(GAME, World(GAME.id, 0), "premiers soins tous pa") == (20, ["par="])


@pytest.mark.parametrize(("language", "advice"), [("fr", "toutes les 6h"), ("en", "every 6 hours")])
def test_the_advice_for_a_period_can_be_typed_back(language, advice):
    campaign = brigandyne("add A pv=20", language=language)
    assert advice in refused(campaign, "chaque 6h degats A 1 chute").message
    campaign.do(f"{advice} degats A 1 chute")
    campaign.do("advance 13h")
    assert sheet(campaign)["pv"] == 18


def test_a_period_is_written_as_the_french_say_it():
    line = "toutes les 6h degats A 1"
    assert describe_command(GAME, parse(GAME, line), "fr") == line


@pytest.mark.parametrize("line", ["avance jusqu'à 9", "avance à 9", "advance until 9"])
def test_a_bare_number_is_an_hour_where_one_is_announced(line):
    assert brigandyne(line).state()["elapsed"] == 3600
    assert refused(brigandyne(), "avance 9").code == "bad-duration"


def test_only_a_percentage_takes_a_percent_sign():
    campaign = brigandyne("add A", "effect A Rage COM +10 % FOR+5%")
    assert (sheet(campaign)["stats"]["COM"], sheet(campaign)["stats"]["FOR"]) == (45, 40)
    refused(campaign, "effect A Peau armour+10 %")
    refused(guerre_astrale("add A pv=9"), "effect A Rage tests+10 %")


def test_a_bare_percentage_bears_on_every_test():
    bare, named = (brigandyne("add A", f"effet A Béni {change}") for change in ("+10 %", "tests+10"))
    assert bare.state() == named.state()
    assert refused(bare, "effet A COM +10 %").code == "effect-name-missing"
    refused(guerre_astrale("add A pv=9"), "effet A Béni +10 %")


def test_a_name_with_spaces_needs_no_quotes():
    campaign = brigandyne(
        "add Jean le Borgne pv=20",
        "add Jean,B pv=20",
        'team "Les Gardes" Jean le Borgne,B',
        "damage jean le borgne 1",
        "damage Jean 2 by=Jean le Borgne",
        "damage Les Gardes,-Jean le Borgne 3",
        "later 1min damage Jean le Borgne 4",
        "note Jean le Borgne ment about=Jean le Borgne",
        "advance 1min",
        "combat start B=3 Jean le Borgne=14",
    )
    state = campaign.state()
    assert {name: one["pv"] for name, one in state["characters"].items()} == {
        "Jean le Borgne": 15,
        "Jean": 18,
        "B": 17,
    }
    assert state["turn"] == "Jean le Borgne" and any(
        line.endswith(" Jean le Borgne ment") for line in campaign.log()
    )


def test_nor_does_it_in_a_plan():
    campaign = brigandyne("add Jean le Borgne pv=20")
    assert campaign.do('odds Jean le Borgne 1h if="damage Jean le Borgne 2"').result["mean"]["pv"] == 18


def test_a_line_with_two_readings_is_not_guessed():
    campaign = brigandyne('add Garde,"Garde 2" pv=20', "damage Garde 2", "damage Garde 2 3")
    assert refused(campaign, "damage Garde 2 4 chute").code == "two-readings"
    campaign.do('damage "Garde" 2 4 chute')
    assert (sheet(campaign, "Garde")["pv"], sheet(campaign, "Garde 2")["pv"]) == (12, 17)


@pytest.mark.parametrize(
    "line", ["add B pv 12", "add Garde 2", "effect A Toile paralysé", "effect A Rage COM 10"]
)
def test_a_forgotten_sign_does_not_lengthen_a_name(line):
    refused(brigandyne("add A"), line)


@pytest.mark.parametrize(
    "order",
    [
        'add "Jean, Le Borgne"',
        {"verb": "add", "who": "Jean, dit le Borgne"},
        'rename A "Jean, dit le Borgne"',
    ],
)
def test_a_comma_in_a_name_is_named(order):
    assert "virgule" in refused(brigandyne("add A"), order).message


@pytest.mark.parametrize(
    ("line", "french", "english"),
    [
        ("docteur A", "medecin", "doctor"),
        ("ataque A 3", "degats", "damage"),
        ("damage A 3 torhce", "torche", "torch"),
        ("set A armur=2", "armure", "armour"),
        ("combat stat A", "debut", "start"),
    ],
)
def test_a_suggestion_is_in_the_readers_language(line, french, english):
    assert re.findall(r"\w+", refused(brigandyne("add A"), line).message.partition("dire")[2]) == [french]
    assert refused(brigandyne("add A", language="en"), line).message.endswith(f"mean “{english}”?")


def test_a_word_that_is_far_from_all_gets_no_suggestion():
    assert refused(brigandyne("add A"), "plaque A").code == "unknown-word-among"


def test_an_entrys_type_is_its_kind():
    entry = {"type": "poison", "phases": [{"duration": "1 day"}]}
    assert (
        "“kind”" in refused(brigandyne(language="en"), {"verb": "brew", "entries": {"fiel": entry}}).message
    )
