"""A game that the core has never heard of gets the clock, files, real dice, undo, secrets and odds."""

import sys
from pathlib import Path
from types import SimpleNamespace
from typing import ClassVar

import pytest

import chevet
from chevet import games
from chevet.core.model import body
from chevet.core.model.syntax import Field
from chevet.core.play.actor import tell_loss
from chevet.core.play.game import COMMON_RULES
from chevet.core.verbs.common import COMMON_VERBS
from chevet.effects.checking import Vocabulary
from chevet.effects.host import EffectRules
from chevet.effects.ruleset import Ruleset, common_timers
from chevet.effects.traits import CommonSheet
from chevet.effects.verbs import effect_verbs


class Sheet(CommonSheet, frozen=True):
    grit: int = 3


class RollUnderGrit(EffectRules):
    stats = ()
    ordinary_damage = "ouch"

    def save(self, actor, affliction, difficulty):
        return actor.check((1, 6), (1, actor.sheet.grit), "save")[1]

    def save_chance(self, bearer, rules, difficulty, bonus):
        return bearer.sheet.grit / 6

    def harm(self, actor, affliction, amount, kind):
        actor.change(body.hurt, body.Wound("ouch", actor.total(amount, "damage")))
        tell_loss(actor, "ouch", (), affliction.entry.value.label, "gm", is_hit=False)

    def adjust(self, actor, affliction, stat, amount):
        raise AssertionError("this game has no stat to adjust")


class Pocket(Ruleset):
    id = "pocket"
    folder = Path(__file__).parent / "pocket_game"
    sheet_type = Sheet
    fields = (Field("grit", "integer", 1, 5),)
    house_rules = COMMON_RULES
    verbs = (*COMMON_VERBS, *effect_verbs())
    damage_types = ("ouch",)
    host = RollUnderGrit()
    hazards: ClassVar = {}
    vocabulary = Vocabulary((), damage_types, (), COMMON_RULES)
    timer_handlers: ClassVar = common_timers(host)

    def create(self, name, values):
        return Sheet(), 2

    def assign(self, actor, values):
        actor.update(grit=values.get("grit", actor.sheet.grit))

    def field_values(self, character):
        return {"grit": character.sheet.grit}

    def facts(self, character):
        return {"grit": character.sheet.grit}


def test_a_third_game_needs_nothing_in_the_core(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pocket", SimpleNamespace(GAME=Pocket(), __spec__=None))
    monkeypatch.setitem(games.MODULES, "pocket", "pocket")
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
