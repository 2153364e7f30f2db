"""The d100 test: its target, its Avantages and its six degrees."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from chevet.core import limits
from chevet.core.model.events import Term, has_secret
from chevet.core.model.state import Bearer
from chevet.core.notation.numbers import check_range, parse_integer
from chevet.core.notation.text import Label, fold
from chevet.core.seam.actor import Actor, Face
from chevet.core.seam.game import Game
from chevet.effects.model.traits import TESTS
from chevet.games.brigandyne.rules import handicaps, happened
from chevet.games.brigandyne.rules.sheet import SKILLS, Sheet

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
    bearer: Bearer[Sheet],
    rules: Mapping[str, str],
    skill: str | int,
    bonuses: list[Term],
    *,
    is_action: bool,
    edges: tuple[Term, ...] = (),
    sight: bool = False,
    sight_only: bool = False,
) -> list[Term]:
    """The terms whose sum is the target. `edges` count Avantages; saves and tests to act are no actions."""
    standing = handicaps.standing(bearer)
    sight = sight or sight_only
    counted = list(edges)
    for id, condition in standing.in_force.items():
        if condition.blinds and (sight_only or skill in NEED_EYES or (sight and skill == "PER")):
            return [(0, id, False)]
        if condition.blinds and (sight or skill == "COM"):
            counted.append((BLIND_EDGE, id, False))
    for edge, source in standing.edges:
        reached = skill in edge.skills if edge.skills else is_action or rules["weakened-saves"] == "yes"
        if reached and (sight or not edge.sight):
            counted.append((edge.edge, source.label, source.secret))
    terms: list[Term] = (
        [(skill, "term.skill", False)]
        if isinstance(skill, int)
        else handicaps.number_terms(bearer, skill, f"skill.{skill}")
    )
    terms += standing.terms(TESTS)
    terms += filter(_POINTS, bonuses)
    if counted:
        terms += [(EDGE * count, source, secret) for count, source, secret in counted if count]
        net = total(counted)
        if rules["edge-cap"] != "none" and abs(net) > EDGE_CAP:
            terms.append((EDGE * (max(-EDGE_CAP, min(EDGE_CAP, net)) - net), "term.edge-cap", False))
    return terms


def read_skill(game: Game[Any], written: int | str) -> str | int:
    """A skill of the sheet, or the score of one that it lacks."""
    if not fold(str(written)).lstrip("+-")[:1].isdigit():
        return game.pick(str(written), SKILLS, "skill")
    check_range("test", score := parse_integer(str(written)), 0, limits.STAT)
    return score


def total(terms: list[Term]) -> int:
    return sum(map(_POINTS, terms))


def chance(terms: list[Term]) -> float:
    return max(0, min(total(terms), 99)) / 100


def degree_of(face: int, target: int) -> str:
    if face <= min(target, 99):
        return (
            CRITICAL_SUCCESS if face % 10 == 0 else MAJOR_SUCCESS if face < 10 and target >= 20 else SUCCESS
        )
    return CRITICAL_FAILURE if face % 10 == 0 else MAJOR_FAILURE if face > 90 and target < 80 else FAILURE


def passes(
    actor: Actor[Sheet], terms: list[Term], what: str, cause: Label, rule: str, need_hidden: bool = False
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
    actor: Actor[Sheet], terms: list[Term], what: str, cause: Label, rule: str, *, his_own: bool = True
) -> str:
    target, face, degree = total(terms), None, FAILURE
    if target > 0:
        face, word = actor.grade(
            D100, (1, min(target, 99)), lambda roll: degree_of(roll, target), what, cause, has_secret(terms)
        )
        degree = {"success": SUCCESS, "failure": FAILURE}.get(word, word)
    denied = degree in (CRITICAL_SUCCESS, MAJOR_SUCCESS) and his_own and _is_disheartened(actor)
    _tell(actor, terms, face, "no-r-plus" if denied else degree, what, cause, rule)
    return SUCCESS if denied else degree


def _is_disheartened(bearer: Bearer[Sheet]) -> bool:
    return any(condition.disheartens for condition in handicaps.standing(bearer).in_force.values())


def _tell(
    actor: Actor[Sheet],
    terms: list[Term],
    face: Face,
    outcome: str,
    what: str,
    cause: Label,
    rule: str,
    need_hidden: bool = False,
) -> None:
    target = total(terms)
    actor.say(
        (happened.TestHopeless if target <= 0 else happened.TestTold if face is None else happened.Test)(
            what=what,
            cause=cause,
            face=face,
            target=target,
            terms=terms,
            outcome=outcome,
            need_hidden=need_hidden,
        ),
        rule,
    )


def save_terms(bearer: Bearer[Sheet], rules: Mapping[str, str], bonuses: list[Term]) -> list[Term]:
    return target_terms(bearer, rules, "END", bonuses, is_action=False)
