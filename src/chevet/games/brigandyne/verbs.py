"""How Brigandyne's commands are spelt, and its house rules."""

from chevet.core.model.syntax import BY, SECRET, WHO, HouseRule, Verb, arg, flag, key
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.seam.game import COMMON_RULES
from chevet.core.seam.road import Road
from chevet.core.verbs import consequences
from chevet.core.verbs.common import COMMON_VERBS
from chevet.effects.model.happened import CannotAct
from chevet.effects.verbs import blows
from chevet.effects.verbs.common import effect_verbs
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, drink, hazards, healing, hits, remedies, turns
from chevet.games.brigandyne.rules.sheet import Sheet
from chevet.journeys.verbs import journey_verbs

HOUSE_RULES = (
    *COMMON_RULES,
    HouseRule("edge-cap", "plafond-avantages", {"3": "3", "none": "aucun"}),
    HouseRule("weakened-saves", "resistance-affaiblie", {"no": "non", "yes": "oui"}),
    HouseRule("minimum-damage", "degats-minimum", {"0": "0", "1": "1"}),
    HouseRule("parity", "parite", {"after-armour": "apres-armure", "before-armour": "avant-armure"}),
    HouseRule("weather-armour", "armure-au-froid", {"ignored": "ignoree", "protects": "protege"}),
    HouseRule("flu-saves", "jets-de-grippe", {"daily": "quotidiens", "on-request": "sur-demande"}),
    HouseRule("long-action", "action-longue", {str(count): str(count) for count in (2, 1, *range(3, 11))}),
    HouseRule(
        "toxic-rest", "repos-toxique", {"after-end": "apres-la-fin", "always": "toujours", "never": "jamais"}
    ),
    HouseRule("sf-rest", "repos-sang-froid", {"no": "non", "yes": "oui"}),
)
# What even someone who cannot act may test.
_PASSIVE_SKILLS = ("END", "VOL")


def check_test(run: Run, command: commands.Test) -> None:
    checks.read_skill(run.game, command.skill)


def test(run: Run, actor: LiveActor[Sheet], command: commands.Test) -> None:
    skill, actor.secret = checks.read_skill(run.game, command.skill), command.secret
    if skill not in _PASSIVE_SKILLS and blows.fails_unrolled(run, actor, CannotAct):
        consequences.conclude(run, command, actor.name, success=False, target=0, degree=checks.FAILURE)
        return
    turns.recall_tests_to_act(actor)
    terms = checks.target_terms(
        actor, run.rules, skill, [(command.mod, "term.difficulty", False)], is_action=True,
        edges=((command.edge, "term.edge", False),), sight=command.sight, sight_only=command.sight_only,
    )  # fmt: skip
    degree = checks.graded(actor, terms, "test", str(skill), "ruling:tests")
    consequences.conclude(
        run, command, actor.name, success=checks.DEGREES[degree], target=checks.total(terms), degree=degree
    )


_MOD = key("mod", "mod modif", "integer")
_ITEM = arg("item", "word", "item")
_ZONE = key("zone", "zone", "word", "zone")
_SKILL = key("skill", "skill competence", "integer", low=1)

VERBS = (
    *COMMON_VERBS,
    *journey_verbs(Road()),
    *effect_verbs(
        commands.Apply, key("strangler", "strangler etrangleur", "name"), flag("naked", "naked nu nue"), _ZONE
    ),
    Verb(
        commands.Damage,
        "degats",
        (
            *blows.PARAMS,
            _MOD,
            key("pierce", "pierce perce", "integer", low=0),
            flag("continuous", "continuous continu"),
            flag("torch", "torch torche"),
            flag("groin", "groin entrejambe"),
            flag("ignore_armour", "ignore-armour ignore-armure ignore-armor"),
            _ZONE,
        ),
        hits.prepare_hit,
        hits.hit,
        check=hits.check_hit,
        tasks={hazards.Squeeze: hazards.squeeze},
    ),
    Verb(
        commands.Test,
        "test",
        (
            WHO,
            arg("skill", "word", "skill", is_closed=False),
            _MOD,
            key("edge", "edge avantage avantages", "integer", low=-20, high=20),
            flag("sight", "sight vue"),
            flag("sight_only", "sight-only vue-seule"),
            *consequences.PARAMS,
        ),
        consequences.vet,
        test,
        check=check_test,
        tasks=consequences.TASKS,
    ),
    Verb(
        commands.Fall,
        "chute",
        (
            WHO,
            arg("height", "number", low=0, high=hits.HIGHEST_FALL),
            flag("soft", "soft mou"),
            key("test", "test test", "yes"),
        ),
        each=hits.fall,
    ),
    Verb(
        commands.Ignore,
        "ignore",
        (WHO, arg("condition", "word", "handicap")),
        each=turns.ignore,
        fits=turns.can_ignore,
    ),
    Verb(
        commands.Fear,
        "peur",
        (WHO, arg("creature", "word"), key("turns", "turns tours", "integer", low=1)),
        each=turns.fear,
        tasks={turns.Meet: turns.meet},
    ),
    Verb(
        commands.Coat,
        "enduis",
        (WHO, arg("poison", "word", "poison"), SECRET),
        each=hits.coat,
        fits=hits.can_coat,
    ),
    Verb(
        commands.Drink,
        "bois",
        (
            WHO,
            arg("drink", "word", "drink"),
            key("doses", "doses doses", "integer", low=1, high=100),
            flag("meal", "meal repas"),
        ),
        each=drink.drink,
        fits=drink.can_drink,
        tasks={drink.Dose: drink.take_dose},
    ),
    Verb(commands.Scene, "scene", (), drink.new_scene),
    Verb(
        commands.FirstAid,
        "secours",
        (
            WHO,
            BY,
            _MOD,
            key("conditions", "conditions conditions", "word", "aid-conditions"),
            key("source", "source source", "integer", low=1, high=10**9),
            _SKILL,
        ),
        healing.require_able_healer,
        healing.first_aid,
        check=healing.check_healer,
        fits=healing.find_source,
    ),
    Verb(
        commands.Doctor,
        "medecin",
        (WHO, BY, key("harm", "harm tort", "word", "harm"), _SKILL),
        healing.require_able_healer,
        healing.doctor,
        check=healing.check_healer,
    ),
    Verb(
        commands.Buy,
        "achete",
        (
            WHO,
            _ITEM,
            key("against", "for pour contre", "word", "toxin"),
            key("bonus", "bonus bonus", "integer"),
            flag("grave", "grave grave"),
            key("pv", "pv pv", "amount"),
        ),
        each=remedies.buy,
        check=remedies.read_item,
    ),
    Verb(commands.Use, "utilise", (WHO, _ITEM, BY), each=remedies.use, fits=remedies.can_use),
    Verb(
        commands.Give,
        "donne",
        (WHO, _ITEM, key("to", "to a", "name")),
        each=remedies.give,
        fits=remedies.can_give,
    ),
)
