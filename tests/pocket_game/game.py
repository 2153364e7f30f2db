"""The smallest of whole games: roll under Grit with a d6, with a coat for armour and two verbs of its own."""

from pathlib import Path

from chevet.core.model.commands import Command, Who
from chevet.core.model.events import Happening
from chevet.core.model.sheet import Field, gauge_field
from chevet.core.model.syntax import WHO, Verb, arg, flag, key
from chevet.core.notation.dice import parse_positive
from chevet.effects.model.definition import TESTS
from chevet.effects.play.standing import number, standing
from chevet.effects.ruleset import Check, Harm, common_fields
from chevet.games.standard import StandardGame, with_shared_verbs

DAMAGE_TYPES = ("ouch", "venomous", "feu")


class Checked(Happening):
    cause: object
    face: object
    outcome: str


class Pinch(Command, frozen=True):
    who: Who
    amount: int | str
    twice: bool = False


class Dare(Command, frozen=True):
    who: Who
    handicap: int = 0


def hurt(actor, points):
    GAME.suffer(actor, Harm("ouch", [[(points, "", False)]], actor.origin("hit"), "", "gm", is_hit=True))


def pinch(run, actor, command):
    hurt(actor, actor.total(parse_positive(command.amount), "damage") * (1 + command.twice))


def dare(run, actor, command):
    if not GAME.check(actor, Check("grit", command.handicap, "save", "", "gm"))["success"]:
        hurt(actor, 1)


class Pocket(StandardGame):
    id = "pocket"
    folder = Path(__file__).parent
    fields = (
        Field("grit", "integer", 1, 5, default=3, tested=True),
        Field("coat", "integer", shown=True),
        gauge_field("luck", shown=True),
        *common_fields(DAMAGE_TYPES),
    )
    verbs = with_shared_verbs(
        Verb(Pinch, "pince", (WHO, arg("amount", "amount"), flag("twice", "twice deux-fois")), each=pinch),
        Verb(Dare, "defie", (WHO, key("handicap", "handicap malus", "integer", low=0, high=2)), each=dare),
    )
    damage_types = DAMAGE_TYPES
    toxic_damage = "venomous"
    resists_with = "grit"
    danger_axes = ((1, 3, 5), (2, 4))

    def derive(self, given):
        return {"pv": (2, None)}

    def check(self, actor, check):
        score = check.stat if isinstance(check.stat, int) else number(actor, check.stat)
        target = standing(actor).total(TESTS, score) - (check.difficulty or 0)
        face, success = actor.check((1, 6), (1, target), check.what, check.cause, check.need_hidden)
        actor.say(Checked(check.cause, face or "—", "success" if success else "failure"), check.rule)
        return {"success": success}

    def protection(self, character, harm):
        return [(-coat, "field.coat", False)] if (coat := number(character, "coat")) else []


GAME = Pocket()
