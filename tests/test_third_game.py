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
        assert campaign.log(viewer="A", language="en")[-1] == "Day 1, 09:00 — A loses 1 PV (Sting) → 1/2."
        campaign.do("undo")
        assert campaign.state()["characters"]["A"]["pv"] == 2
