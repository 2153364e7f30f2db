"""Every command reads as a sentence, under the names that things have now."""

import pytest

from chevet.core.model.syntax import WHO
from chevet.games import MODULES, load_game
from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.plans import preparation
from chevet.views.sentences import sentence
from chevet.views.story import tell
from chevet.views.viewer import GM
from chevet.wording.words import load

SENTENCES = [
    (
        'test @ MOU mod=-10 fail="damage @ 1d6; apply @ sonne for=2turns"',
        "La cible : test de MOU, modificateur −10 (en cas d’échec : coup de 1d6 ; Sonné pendant 2 tours)",
        "The target: test of MOU, modifier −10 (on a failure: hit of 1d6; Stunned for 2 turns)",
    ),
    (
        "every 18:00 for=1d4days heal groupe/blesses,-Aubin 2",
        "Chaque jour à 18:00 pendant 1d4 jours — les blessés parmi le groupe sauf Aubin : guérison de 2 PV",
        "Each day at 18:00 for 1d4 days — the wounded among the party but Aubin: healing of 2 PV",
    ),
    ("combat fin", "Terminer le combat", "End the combat"),
    (
        "journey party distance=30km food=2.5days",
        "Le groupe : voyage, 30 km à parcourir, vivres : 2,5 jours",
        "The party: journey, 30 km to cover, food: 2.5 days",
    ),
    (
        'roll 1d6 1-2="set Aubin sf-=1" 3-6="enter Loup-*"',
        "Jet du MJ, 1d6 (sur 1-2, Aubin : Sang-froid −1 · sur 3-6, faire entrer en scène chaque Loup)",
        "The GM’s roll, 1d6 (on 1-2, Aubin: Sang-froid −1 · on 3-6, bring every Loup on stage)",
    ),
    ("apply Aubin pas-encore-cree save=no", "Aubin : Pas encore cree, sans jet de résistance", None),
]


@pytest.mark.parametrize(("line", "french", "english"), SENTENCES)
def test_a_command_reads_as_a_sentence(line, french, english):
    campaign = OpenCampaign.create("brigandyne")
    assert sentence(campaign.read(line), campaign.words("fr")) == french
    assert english in (None, sentence(campaign.read(line), campaign.words("en")))


@pytest.mark.parametrize("id", MODULES)
def test_every_verb_and_parameter_has_its_words(id):
    game = load_game(id)
    common, own = load("sentences"), game.texts("sentences")
    missing = []
    for verb in (verb for verb in game.verbs if verb.french and (verb.whole or verb.each)):
        words = common["options"] | own["options"] | common.get(verb.name, {}) | own.get(verb.name, {})
        head = words.get("head", [""])[0]
        missing += [verb.name] * (not head) + [
            f"{verb.name}.{param.field}"
            for param in verb.params
            if param != WHO and f"{{{param.field}" not in head
            if not words.keys() & {param.field, f"{param.field}-no"}
        ]
    assert missing == []


def test_a_verb_with_no_words_reads_as_it_is_spelt(monkeypatch):
    campaign = OpenCampaign.create("brigandyne")
    monkeypatch.setitem(campaign.game.texts("sentences"), "fall", {})
    assert (
        sentence(campaign.read("fall A 7 soft test=no"), campaign.words("fr")) == "A : chute 7, mou, test non"
    )


def test_what_is_kept_is_told_under_its_present_names_beside_its_line():
    campaign = OpenCampaign.create("brigandyne", seed=1)
    poison = {"kind": "poison", "phases": [{"duration": "1h", "conditions": ["sonne"]}]}
    campaign.do({"verb": "brew", "entries": {"vieux": {"name": "Vieux", **poison}}})
    for line in (
        "add Anne",
        "prepare Piège apply Anne vieux",
        "later 2h apply Anne vieux",
        "rename Anne Zoé",
    ):
        campaign.do(line)
    campaign.do('rename vieux "Larme noire"')
    game, world, words = campaign.game, campaign.world(), campaign.words("fr")
    (step,), (entry,) = (
        preparation(game, world.table, words).scenes[0].steps,
        board(game, world, words, GM).coming,
    )
    assert (
        (step.text, step.line)
        == (entry.text, entry.line)
        == ("Zoé : Larme noire", "applique Zoé larme-noire")
    )
    (line,) = tell(campaign.do("cancel 1").events, words, GM)
    assert line.text.endswith("décommandé — Zoé : Larme noire")
