from chevet.open_campaign import OpenCampaign
from chevet.views.board import board
from chevet.views.viewer import GM
from chevet.wording.words import Words


def test_what_a_question_holds_up_is_due_now_and_not_this_turn():
    campaign = OpenCampaign.create("brigandyne")
    for line in ("add A rolls=manual", "apply A verdasse save=no", "advance 1day"):
        campaign.do(line)
    assert (
        board(campaign.game, campaign.world(), Words("fr", campaign.game), GM).coming[0].when == "maintenant"
    )


def test_a_revealed_disease_is_listed_once_among_what_is_coming():
    campaign = OpenCampaign.create("brigandyne")
    for line in ("add A", "apply A grippe save=no secret", "reveal A grippe"):
        campaign.do(line)
    world = campaign.world()
    seen = board(campaign.game, world, Words("fr", campaign.game), world.characters[0].id)
    assert [item.text for item in seen.coming] == ["jet contre : Grippe"]
