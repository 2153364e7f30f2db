"""A stop has a cause, and ways out that can be played as they are."""

import pytest

from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.viewer import GM, TABLE
from chevet.wording.words import Words


def table(*lines):
    campaign = OpenCampaign.create("brigandyne", seed=1)
    for line in ("add Aubin pv=3", "add Berthe pv=20", *lines):
        campaign.do(line)
    return campaign


def stop(campaign, viewer=GM, language="fr"):
    return board(campaign.game, campaign.world(), Words(language, campaign.game), viewer).stop


STOPS = [
    (("apply Aubin incendie", "advance 1h"), "Arrêt : Aubin à terre.", 2),
    (("remind 1h La torche", "advance 2h"), "Rappel : La torche", 0),
    (("stock party water=1", "advance 1day"), "Plus d’eau (groupe) pour Berthe.", 3),
    (("every 1h spend Aubin 99 sf", "advance 2h"), "L’entrée n° 1 de l’agenda n’a pas pu être jouée. ", 1),
]


@pytest.mark.parametrize(("lines", "text", "count"), STOPS)
def test_a_stop_gives_its_cause_and_each_way_out_mends_it(lines, text, count):
    campaign = table(*lines)
    (cause,) = stop(campaign).causes
    assert cause.text.startswith(text)
    assert stop(campaign, language="en").causes[0].text != cause.text
    assert stop(campaign, TABLE) is None
    assert len(cause.ways) == count
    for way in cause.ways:
        campaign.do(way.command)
        assert way not in stop(campaign).causes[0].ways
        campaign.do("undo")
    campaign.do(stop(campaign).resume.command)
    assert not (later := stop(campaign)) or later.resume is None


def test_a_stop_follows_a_rename_and_leaves_with_its_character():
    campaign = table("apply Aubin incendie", "advance 1h", "rename Aubin Zoé")
    assert stop(campaign).causes[0].ways[0].label == "Zoé — Fin du danger (Incendie)"
    campaign.do("dismiss Zoé")
    assert stop(campaign).causes == []


def test_a_reminder_shows_for_one_round_of_a_fight():
    campaign = table("remind 1turn Les renforts", "combat start", "next round")
    assert ([cause.text for cause in stop(campaign).causes], stop(campaign).resume) == (
        ["Rappel : Les renforts"],
        None,
    )
    campaign.do("next round")
    assert stop(campaign) is None


def test_a_fall_that_holds_the_march_up_is_said_once():
    campaign = table("journey party distance=90 daily=30", "later 1h damage Aubin 3 chute", "advance 1day")
    texts = [cause.text for cause in stop(campaign).causes]
    assert texts == ["Arrêt : Aubin à terre.", "La marche est interrompue."]
