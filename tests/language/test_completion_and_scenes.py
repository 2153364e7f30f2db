"""Completion, and scene files."""

import pytest

from chevet import Refusal
from chevet.core.verbs.fields import all_fields, parse_fields, written_fields
from chevet.games import MODULES
from chevet.language.completion import complete, field_key
from chevet.language.scene import read_scene
from chevet.open_campaign import OpenCampaign


def completed(line, language="fr"):
    campaign = OpenCampaign.create("brigandyne")
    campaign.do('add Aubin,"Côme le Jeune"')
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
    ],
)
def test_completion(line, language, first):
    assert completed(line, language)[0] == first


@pytest.mark.parametrize("line", ["zzz ", "degats «", "degats Aubin 3 torche torc"])
def test_nothing_to_propose(line):
    assert completed(line) == []


@pytest.mark.parametrize("id", MODULES)
def test_the_french_keys_proposed_are_accepted(id):
    campaign = OpenCampaign.create(id)
    campaign.do("add A pv=9")
    written = written_fields(campaign.game, campaign.world().characters[0])
    in_french = {
        field_key(campaign.game, field.id, True): written[field.id] for field in all_fields(campaign.game)
    }
    assert parse_fields(campaign.game, in_french) == parse_fields(campaign.game, written)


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
