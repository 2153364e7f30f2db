"""The smallest of games: one stat, one poison and two verbs."""

from pathlib import Path
from typing import ClassVar

from chevet.core.model import body
from chevet.core.model.commands import Command, Who
from chevet.core.model.syntax import WHO, Field, Verb, arg, flag, key
from chevet.core.notation.dice import parse_positive
from chevet.core.seam.actor import tell_loss
from chevet.core.seam.game import COMMON_RULES
from chevet.core.verbs.common import COMMON_VERBS
from chevet.effects.model.checking import Vocabulary
from chevet.effects.model.traits import CommonSheet
from chevet.effects.play.host import EffectRules
from chevet.effects.ruleset import Ruleset, common_timers
from chevet.effects.verbs.common import effect_verbs


class Sheet(CommonSheet, frozen=True):
    grit: int = 3


class RollUnderGrit(EffectRules):
    stats = ()
    ordinary_damage = "ouch"

    def save(self, actor, affliction, difficulty):
        return actor.check((1, 6), (1, actor.sheet.grit), "save")[1]

    def save_chance(self, bearer, rules, difficulty, bonus):
        return bearer.sheet.grit / 6

    def harm(self, actor, affliction, amount, kind, *, is_tick):
        actor.change(body.hurt, body.Wound("ouch", actor.total(amount, "damage")))
        tell_loss(actor, "ouch", (), affliction.entry.value.label, "gm", is_hit=False)

    def adjust(self, actor, affliction, stat, amount):
        raise AssertionError("this game has no stat to adjust")


class Pinch(Command, frozen=True):
    who: Who
    amount: int | str
    twice: bool = False


class Dare(Command, frozen=True):
    who: Who
    handicap: int = 0


def hurt(actor, points):
    actor.change(body.hurt, body.Wound("ouch", points))
    tell_loss(actor, "ouch", (), "", "gm", is_hit=True)


def pinch(run, actor, command):
    hurt(actor, actor.total(parse_positive(command.amount), "damage") * (1 + command.twice))


def dare(run, actor, command):
    if not actor.check((1, 6), (1, actor.sheet.grit - command.handicap), "save")[1]:
        hurt(actor, 1)


class Pocket(Ruleset):
    id = "pocket"
    folder = Path(__file__).parent
    sheet_type = Sheet
    fields = (Field("grit", "integer", 1, 5),)
    house_rules = COMMON_RULES
    verbs = (
        *COMMON_VERBS,
        *effect_verbs(),
        Verb(Pinch, "pince", (WHO, arg("amount", "amount"), flag("twice", "twice deux-fois")), each=pinch),
        Verb(Dare, "defie", (WHO, key("handicap", "handicap malus", "integer", low=0, high=2)), each=dare),
    )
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


GAME = Pocket()
