from helpers import brigandyne, sheet

from chevet.core import limits
from chevet.open_campaign import OpenCampaign


def test_a_year_of_mixed_wounds_keeps_a_short_list_and_every_point():
    campaign = OpenCampaign.create("brigandyne", seed=1)
    for line in ("add A pv=9000 END=0", "apply A pneumonie save=no", "apply A soif", "advance 365days"):
        campaign.do(line)
    body = campaign.world().characters[0].body
    assert len(body.wounds) <= limits.WOUNDS
    lost = {kind: sum(w.amount for w in body.wounds if w.kind == kind) for kind in ("toxique", "soif")}
    assert (lost, body.pv) == ({"toxique": 365, "soif": 3 * 365}, 9000 - 4 * 365)


def test_the_latest_sources_stay_apart_among_hundreds():
    campaign = brigandyne("add A pv=900 END=90", *["damage A 2"] * 300, "dice 11 11")
    assert [campaign.do("first-aid A by=A").result["source"] for _ in range(2)] == [300, 299]
    assert sheet(campaign)["pv"] == 304


def test_first_aid_heals_what_an_old_source_owes():
    campaign = brigandyne(
        "add A pv=999 END=990", *[f"damage A {2 + hit % 3}" for hit in range(60)], "dice 11"
    )
    before = sheet(campaign)["pv"]
    campaign.do("first-aid A skill=50 source=3")
    assert sheet(campaign)["pv"] == before + 4


def test_rest_finds_the_one_wound_that_it_heals_among_many_that_it_cannot():
    campaign = brigandyne("rule toxic-rest=never", "add A pv=900", *["damage A 1 toxique"] * 50, "damage A 5")
    campaign.do("advance 9days")
    assert sheet(campaign)["pv"] == 850


def test_many_open_wounds_do_not_use_up_a_long_skip(monkeypatch):
    # A year for fifty, scaled down to one.
    monkeypatch.setattr(limits, "STEPS", limits.STEPS // 50)
    ills = ("fievre-des-marais save=no", "pneumonie save=no", "faim")
    campaign = OpenCampaign.create("brigandyne", seed=1)
    for line in ("add A pv=9000 END=40", *(f"apply A {ill}" for ill in ills), "advance 365days"):
        campaign.do(line)
    assert campaign.world().now == 365 * 86400
