import pytest

from chevet.open_campaign import OpenCampaign
from chevet.views.board import CardCache, board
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


@pytest.mark.parametrize("elapsed", ["1s", "3h", "11h", "27h"])
@pytest.mark.parametrize(
    "plan",
    ["days=3", "distance=61234", "days=3 start=18:00", "distance=57600 start=6:00", "days=2 distance=99000"],
)
def test_a_journey_ends_when_the_board_says_it_will(plan, elapsed):
    campaign = OpenCampaign.create("guerre-astrale")

    def journeys():
        return board(campaign.game, campaign.world(), Words("fr", campaign.game), GM).plans.journeys

    for line in ("add A pv=20 move=10", f"journey A hours=8h {plan}", f"advance {elapsed}"):
        campaign.do(line)
    campaign.do(f"advance {journeys()[0].progress.seconds_left}s")
    assert not journeys()
    assert campaign.world().table.remainder == 0


def test_the_clock_has_seconds_only_while_turns_are_counted():
    campaign, clocks = OpenCampaign.create("brigandyne", seed=1), []
    for line in ("add A", "combat start", "next", "combat end", "apply A sonne", "advance 1h"):
        campaign.do(line)
        clocks.append(board(campaign.game, campaign.world(), Words("fr", campaign.game), GM).clock)
    assert [clock.removeprefix("Jour 1, ") for clock in clocks[2:]] == [
        "08:00:10",
        "08:00",
        "08:00:10",
        "09:00",
    ]


def test_the_kept_sentences_of_the_agenda_follow_every_change():
    campaign, card_cache = OpenCampaign.create("brigandyne", seed=1), CardCache()
    poison = {"kind": "poison", "phases": [{}]}
    for order in (
        "add Aubin pv=90",
        {"verb": "brew", "entries": {"fiel": poison | {"name": "Fiel"}}},
        "every 2h apply Aubin fiel",
        "journey all distance=100km daily=20km",
        "damage Aubin 1",
        {"verb": "brew", "entries": {"fiel": poison | {"name": "Bile"}}},
        "rename Aubin Aubry",
        "advance 3h",
        "undo",
    ):
        campaign.do(order)
        for language in ("fr", "en"):
            view = campaign.game, campaign.world(), campaign.words(language), GM
            assert board(*view, card_cache).coming == board(*view).coming


@pytest.mark.parametrize(
    ("other", "ends"),
    [
        ("apply A confus for=3h", ["dans 3 h"]),
        ("apply A confus for=1h", ["dans 2 h"]),
        ("apply A confus for=2h", ["dans 2 h"]),
        ("apply A sonne for=3h", ["dans 2 h"]),
    ],
)
def test_a_condition_that_is_given_twice_has_one_end_to_come(other, ends):
    campaign = OpenCampaign.create("brigandyne")
    for line in ("add A", "apply A confus for=2h", other):
        campaign.do(line)
    coming = board(campaign.game, campaign.world(), Words("fr", campaign.game), GM).coming
    assert [" ".join(item.when.split()) for item in coming if item.id == "confus"] == ends
