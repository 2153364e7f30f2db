"""A game that the core has never heard of gets the clock, files, real dice, undo, secrets and odds."""

import pytest

import chevet
from chevet import games


def test_a_third_game_needs_nothing_in_the_core(monkeypatch, tmp_path):
    monkeypatch.setitem(games.MODULES, "pocket", "pocket_game.game")
    with chevet.Campaign.create("pocket", tmp_path / "p.chevet", strict_dice=True) as campaign:
        campaign.do("add A cran=2 rolls=manual")
        assert campaign.do('odds A 2h if="apply A sting"').result["down"] == pytest.approx((4 / 6) ** 3)
        campaign.do("apply A sting save=no")
        campaign.do("advance 2h")
    with chevet.Campaign.open(tmp_path / "p.chevet") as campaign:
        assert campaign.state()["question"]["dice"] == "1d6"
        campaign.do("answer 3")
        told = campaign.log(viewer="A", language="en")[-1]
        assert told == "Day 1, 09:00 — A rolls (Sting): 3, failure. Loses 1 PV → 1/2."
        campaign.do("undo")
        assert campaign.state()["characters"]["A"]["pv"] == 2


def test_it_gets_every_shared_verb(monkeypatch):
    monkeypatch.setitem(games.MODULES, "pocket", "pocket_game.game")
    with chevet.Campaign.create("pocket", strict_dice=True) as campaign:
        for line in ("add A pv=10 coat=1 luck=3", "effect A Bless grit+1 for=1h", "dice 4 5 2"):
            campaign.do(line)
        assert campaign.do("test A grit").result["success"]
        campaign.do('test A grit fail="spend @ 2 luck"')
        campaign.do("damage A 8 save=grit")
        hero = campaign.state()["characters"]["A"]
        assert (hero["pv"], hero["grit"], hero["luck"], hero["effects"]) == (7, 4, 1, ["Bless"])
        campaign.do("apply A crachin")
        assert campaign.state()["characters"]["A"]["conditions"] == ["sore"]
        # Grit is 3 at the first tick, which lands as the blessing ends, and 2 at the second.
        assert campaign.do("odds A 2h").result["mean"]["pv"] == pytest.approx(7 - 3 / 6 - 4 / 6)
        assert campaign.do("danger drizzle").result["down"][0][1] == pytest.approx(1)
        assert "A loses 3 PV" in " ".join(campaign.log(language="en"))
