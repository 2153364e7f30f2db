"""The d100 test: its target, its Avantages and its six degrees."""

from operator import itemgetter
from typing import Any

from chevet.core.model.events import Term, has_secret, total
from chevet.core.model.state import HasEffects
from chevet.core.notation.text import Label
from chevet.core.seam.actor import Actor, Face
from chevet.core.seam.rules import Rules
from chevet.effects.model.definition import TESTS
from chevet.effects.play.standing import standing
from chevet.effects.ruleset import Check
from chevet.games.brigandyne.rules import happened
from chevet.games.brigandyne.rules.sheet import SKILLS, score_terms

D100 = (1, 100)
EDGE = 10
EDGE_CAP = 3
BLIND_EDGE = -2
NEED_EYES = ("HAB", "TIR")
_POINTS = itemgetter(0)

CRITICAL_SUCCESS, MAJOR_SUCCESS, SUCCESS = "reussite-critique", "reussite-majeure", "reussite-mineure"
FAILURE, MAJOR_FAILURE, CRITICAL_FAILURE = "echec-mineur", "echec-majeur", "echec-critique"
DEGREES = {
    CRITICAL_SUCCESS: True, MAJOR_SUCCESS: True, SUCCESS: True,
    FAILURE: False, MAJOR_FAILURE: False, CRITICAL_FAILURE: False,
}  # fmt: skip


def target_terms(
    character: HasEffects,
    rules: Rules,
    skill: str | int,
    bonuses: list[Term],
    *,
    is_action: bool,
    edges: tuple[Term, ...] = (),
    sight: bool = False,
    sight_only: bool = False,
) -> list[Term]:
    """The terms whose sum is the target. `edges` count Avantages; saves and tests to act are no actions."""
    his = standing(character)
    sight = sight or sight_only
    counted = list(edges)
    for blindness in his.marked("blind")[:1]:
        if sight_only or skill in NEED_EYES or (sight and skill == "PER"):
            return [(0, blindness, False)]
        if sight or skill == "COM":
            counted.append((BLIND_EDGE, blindness, False))
    for edge, source in his.edges:
        reached = skill in edge.skills if edge.skills else is_action or rules["weakened-saves"] == "yes"
        if reached and (sight or not edge.sight):
            counted.append((edge.edge, source.label, source.secret))
    if isinstance(skill, int):
        terms: list[Term] = [(skill, "term.skill", False)]
    else:
        terms = score_terms(character, skill, f"skill.{skill}" if skill in SKILLS else "")
    terms += his.terms(TESTS)
    terms += filter(_POINTS, bonuses)
    if counted:
        terms += [(EDGE * count, source, secret) for count, source, secret in counted if count]
        net = total(counted)
        if rules["edge-cap"] != "none" and abs(net) > EDGE_CAP:
            terms.append((EDGE * (max(-EDGE_CAP, min(EDGE_CAP, net)) - net), "term.edge-cap", False))
    return terms


def degree_of(face: int, target: int) -> str:
    if face <= min(target, 99):
        return (
            CRITICAL_SUCCESS if face % 10 == 0 else MAJOR_SUCCESS if face < 10 and target >= 20 else SUCCESS
        )
    return CRITICAL_FAILURE if face % 10 == 0 else MAJOR_FAILURE if face > 90 and target < 80 else FAILURE


def passes(
    actor: Actor, terms: list[Term], what: str, cause: Label, rule: str, need_hidden: bool = False
) -> bool:
    """A test whose degree changes nothing."""
    target, need_hidden = total(terms), need_hidden or has_secret(terms)
    face, success = (
        actor.check(D100, (1, min(target, 99)), what, cause, need_hidden) if target > 0 else (None, False)
    )
    if actor.telling:
        _tell(actor, terms, face, "success" if success else "failure", what, cause, rule, need_hidden)
    return success


def graded(
    actor: Actor, terms: list[Term], what: str, cause: Label, rule: str, *, his_own: bool = True
) -> str:
    target, face, degree = total(terms), None, FAILURE
    if target > 0:
        face, word = actor.grade(
            D100, (1, min(target, 99)), lambda roll: degree_of(roll, target), what, cause, has_secret(terms)
        )
        degree = {"success": SUCCESS, "failure": FAILURE}.get(word, word)
    denied = (
        degree in (CRITICAL_SUCCESS, MAJOR_SUCCESS) and his_own and standing(actor).marked("disheartened")
    )
    _tell(actor, terms, face, "no-r-plus" if denied else degree, what, cause, rule)
    return SUCCESS if denied else degree


def _tell(
    actor: Actor,
    terms: list[Term],
    face: Face,
    outcome: str,
    what: str,
    cause: Label,
    rule: str,
    need_hidden: bool = False,
) -> None:
    target = total(terms)
    told = happened.TestHopeless if target <= 0 else happened.TestTold if face is None else happened.Test
    actor.say(told(what, cause, face, target, terms, outcome, need_hidden), rule)


def check(actor: Actor, check: Check) -> dict[str, Any]:
    """A `test` is an action and has a degree. A save only succeeds or fails."""
    bonuses: list[Term] = [
        (check.difficulty or 0, check.difficulty_label, False),
        (check.bonus, "term.remedy", False),
    ]
    cause, test = check.cause or str(check.stat), check.test
    if test is None:
        terms = target_terms(actor, actor.rules, check.stat, bonuses, is_action=False)
        return {"success": passes(actor, terms, check.what, cause, check.rule, check.need_hidden)}
    for condition in standing(actor).in_force.values():
        # Outside combat they are not rolled, so the GM is reminded of them.
        if condition.test_to_act and not actor.fighting:
            actor.say(happened.TestOwed(condition.cause, condition.test_to_act), condition.rule)
    terms = target_terms(
        actor, actor.rules, check.stat, bonuses, is_action=True,
        edges=((test.edge, "term.edge", False),), sight=test.sight, sight_only=test.sight_only,
    )  # fmt: skip
    degree = graded(actor, terms, check.what, cause, check.rule)
    return {"success": DEGREES[degree], "target": total(terms), "degree": degree}
