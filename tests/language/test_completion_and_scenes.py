"""Completion, and scene files."""

import pytest

from chevet import Refusal
from chevet.core.model.state import Table
from chevet.core.verbs.fields import parse_fields, written_fields
from chevet.games import MODULES
from chevet.language.completion import complete
from chevet.language.scene import read_scene
from chevet.language.writer import field_key
from chevet.open_campaign import OpenCampaign

SET_UP = (
    'add Aubin,"Côme le Jeune"',
    "model Goule pv=9",
    "add Garde count=50 npc",
    "team Garnison Garde-*",
    "prepare Piège damage @ 1d6",
    "effect Aubin Bénédiction COM+10",
    "remind 1h la torche",
)


def completed(line, language="fr"):
    campaign = OpenCampaign.create("brigandyne")
    for each in SET_UP:
        campaign.do(each)
    start, words = complete(campaign.game, campaign.world(), line, language)
    return [line[:start] + word for word in words]


@pytest.mark.parametrize(
    ("line", "language", "first"),
    [
        ("dég", "fr", "degats"),
        ("dam", "en", "damage"),
        ("degats au", "fr", "degats Aubin"),
        ("degats Aubin,co", "fr", 'degats Aubin,"Côme le Jeune"'),
        ('degats "Côme l', "fr", 'degats "Côme le Jeune"'),
        ("degats Aubin 3 ac", "fr", "degats Aubin 3 acide"),
        ("degats Aubin 3 feu pa", "fr", "degats Aubin 3 feu par="),
        ("degats Aubin 3 par=A", "fr", "degats Aubin 3 par=Aubin"),
        ("applique Aubin ombre", "fr", "applique Aubin serpent-d-ombre"),
        ("apply Aubin rhume save=n", "en", "apply Aubin rhume save=no"),
        ("fixe Aubin arm", "fr", "fixe Aubin armure="),
        ("set Aubin arm", "en", "set Aubin armour="),
        ("fixe Aubin train-de-vie=ai", "fr", "fixe Aubin train-de-vie=aise"),
        ("regle arrondi=s", "fr", "regle arrondi=superieur"),
        ("combat d", "fr", "combat debut"),
        ("degats gar", "fr", "degats Garnison"),
        ("degats Garde-", "fr", "degats Garde-*"),
        ("soigne Garnison/bl", "fr", "soigne Garnison/blesses"),
        ("heal all,-si", "en", "heal all,-sick"),
        ("ajoute go", "fr", "ajoute Goule"),
        ("ajoute Chef d-apres=go", "fr", "ajoute Chef d-apres=Goule"),
        ("joue pi", "fr", "joue Piège"),
        ("retire Aubin be", "fr", "retire Aubin Bénédiction"),
        ("effet Aubin be", "fr", "effet Aubin Bénédiction"),
        ("effet Aubin Rage COM+5 deg", "fr", "effet Aubin Rage COM+5 degats+"),
        ("effet Aubin Rage etats=sonne,av", "fr", "effet Aubin Rage etats=sonne,aveugle"),
        ("fixe Aubin resistant+=f", "fr", "fixe Aubin resistant+=feu"),
        ("fixe Aubin venin=ars", "fr", "fixe Aubin venin=arsenic"),
        ("reserves gr", "fr", "reserves groupe"),
        ("stock Garnison wa", "en", "stock Garnison water="),
        ("epidemie grippe parmi=gar", "fr", "epidemie grippe parmi=Garnison"),
        ("decommande ", "fr", "decommande 1"),
        ("avance au", "fr", "avance aube"),
        ("chaque cre", "fr", "chaque crepuscule"),
        ("chaque à mi", "fr", "chaque à midi"),
        ("chaque 2 jours pendant=1sem soi", "fr", "chaque 2 jours pendant=1sem soigne"),
        ("later dawn heal Aubin 1; damage w", "en", "later dawn heal Aubin 1; damage wounded"),
        ("prepare Fosse chute ", "fr", "prepare Fosse chute @"),
        ('test Aubin END echec="applique @ so', "fr", 'test Aubin END echec="applique @ sonne'),
        ('odds Aubin 1day or="heal cô', "en", 'odds Aubin 1day or="heal “Côme le Jeune”'),
    ],
)
def test_completion(line, language, first):
    assert completed(line, language)[0] == first


@pytest.mark.parametrize("line", ["zzz ", "degats «", "degats Aubin 3 torche torc", "plus-tard 1h avan"])
def test_nothing_to_propose(line):
    assert completed(line) == []


@pytest.mark.parametrize("id", MODULES)
def test_the_french_keys_proposed_are_accepted(id):
    campaign = OpenCampaign.create(id)
    campaign.do("add A pv=9")
    rules = campaign.game.rules(Table())
    written = written_fields(rules, campaign.world().characters[0])
    in_french = {
        field_key(campaign.game, field.id, True): written[field.id] for field in rules.fields.values()
    }
    assert parse_fields(campaign.game, in_french, Table()) == parse_fields(campaign.game, written, Table())


def test_a_scene_keeps_its_line_numbers():
    scene = read_scene("\ufeff# Un soir\r\n\r\nJeu Guerre Astrale graine=7\r\n  add A pv=9\n# fin\nnext")
    assert (scene.game, scene.seed, scene.lines) == ("guerre-astrale", 7, [(4, "add A pv=9"), (6, "next")])


def test_a_scene_may_go_on_with_a_campaign():
    assert read_scene("add A").game is None


def test_a_stat_block_may_be_pasted_on_several_lines():
    scene = read_scene(
        "define p # pasted\nImmédiat: force(1), effet(-1 PV)\nDiffus: force(2),\neffet(-2 PV)\nnext"
    )
    assert scene.lines == [
        (1, "define p Immédiat: force(1), effet(-1 PV) Diffus: force(2), effet(-2 PV)"),
        (5, "next"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("\ngame", 2, "missing-argument"),
        ("game brigandine", 1, "unknown-word"),
        ("game brigandyne sed=1", 1, "extra-word"),
        ("game brigandyne\n\nadd \x00", 3, "control-character"),
    ],
)
def test_a_mistake_gives_its_line(text, line, code):
    with pytest.raises(Refusal) as caught:
        read_scene(text)
    assert (caught.value.params["line"], caught.value.params["problem"].code) == (line, code)
