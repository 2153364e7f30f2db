"""How Brigandyne's commands are spelt, and its house rules."""

from msgspec.structs import replace

from chevet.core.model.syntax import BY, SECRET, WHO, HouseRule, Verb, arg, flag, key
from chevet.core.seam.game import COMMON_RULES
from chevet.core.verbs import consequences
from chevet.effects.verbs.common import APPLY, DAMAGE, HIT_PARAMS, REMOVE, TEST
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import applying, drink, healing, hits, remedies, turns
from chevet.games.standard import with_shared_verbs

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


_MOD = key("mod", "mod modif", "integer")
_ITEM = arg("item", "word", "item")
_ZONE = key("zone", "zone", "word", "zone")
_SKILL = key("skill", "skill competence", "integer", low=1)

VERBS = with_shared_verbs(
    replace(
        APPLY,
        command=commands.Apply,
        params=(
            *APPLY.params,
            key("strangler", "strangler etrangleur", "name"),
            flag("naked", "naked nu nue"),
            _ZONE,
        ),
        each=applying.apply,
        check=applying.check_apply,
        tasks={applying.Squeeze: applying.squeeze},
    ),
    replace(REMOVE, each=applying.remove),
    replace(
        DAMAGE,
        command=commands.Damage,
        params=(
            *HIT_PARAMS,
            _MOD,
            key("pierce", "pierce perce", "integer", low=0),
            flag("continuous", "continuous continu"),
            flag("torch", "torch torche"),
            flag("groin", "groin entrejambe"),
            flag("ignore_armour", "ignore-armour ignore-armure ignore-armor"),
            _ZONE,
        ),
        whole=hits.prepare_hit,
        each=hits.hit,
        check=hits.check_hit,
    ),
    replace(
        TEST,
        command=commands.Test,
        params=(
            WHO,
            arg("skill", "word", "stat", is_closed=False),
            _MOD,
            key("edge", "edge avantage avantages", "integer", low=-20, high=20),
            flag("sight", "sight vue"),
            flag("sight_only", "sight-only vue-seule"),
            *consequences.PARAMS,
        ),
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
