"""First aid and doctors."""

from msgspec.structs import replace

from chevet.core.model import body
from chevet.core.model.body import Body, Origin, Source, Wound
from chevet.core.model.events import Term, total
from chevet.core.model.state import Character
from chevet.core.notation.clock import DAY, Span
from chevet.core.notation.dice import Amount
from chevet.core.notation.text import Label
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects.play import interpreter
from chevet.effects.play.actions import require_able
from chevet.effects.play.standing import standing
from chevet.games.brigandyne import commands
from chevet.games.brigandyne.rules import checks, damage, happened
from chevet.games.brigandyne.rules.sheet import dawn_of, tens

AID_CONDITIONS = {"bonnes": 20, "correctes": 10, "fortune": 0, "mauvaises": -10, "tres-mauvaises": -20}
AID_BONUS = {checks.SUCCESS: 0, checks.MAJOR_SUCCESS: 1, checks.CRITICAL_SUCCESS: 2}
BEYOND_FIRST_AID = ("toxique", *damage.PRIVATIONS)
DOCTOR_HARMS = ("pv", "affaibli")
Care = commands.FirstAid | commands.Doctor


def aid_heals(wound: Wound, origin: Origin) -> bool:
    return wound.origin == origin and wound.kind not in BEYOND_FIRST_AID


def owing_sources(patient: Body) -> list[tuple[Source, int]]:
    """Each source with the PV that first aid could give back for it, if there are any."""
    owed = ((source, body.owed(patient, aid_heals, source.origin)) for source in patient.sources)
    return [(source, points) for source, points in owed if points]


def use_up(patient: Body, number: int) -> Body:
    sources = tuple(replace(s, treated=True) if s.number == number else s for s in patient.sources)
    return replace(patient, sources=sources)


def check_healer(run: Run, command: Care) -> None:
    if command.by is None and command.skill is None:
        raise Refusal("healer-needed")
    if command.by is not None and command.skill is not None:
        raise Refusal("one-or-the-other", one=["par", "by"], other=["competence", "skill"])


def require_able_healer(run: Run, command: Care) -> None:
    if command.by is not None:
        healer = run.helper(command.by).was
        require_able(healer)
        if condition := standing(healer).stopped_by:
            raise Refusal("is-helpless", who=healer.name, cause=condition.cause)


def _healer_tests(
    run: Run, patient: LiveActor, command: Care, skill: str, bonuses: list[Term], what: str
) -> str:
    if command.by is not None:
        healer = run.helper(command.by)
        terms = checks.target_terms(healer, run.rules, skill, bonuses, is_action=True)
        return checks.graded(healer, terms, what, "", f"book:{what}")
    terms = [(command.skill or 0, "term.skill", False), *(term for term in bonuses if term[0])]
    patient.gm_rolls = True
    return checks.graded(patient, terms, f"{what}-given", "", f"book:{what}", his_own=False)


def _healer(run: Run, command: Care) -> Label:
    return "term.healer" if command.by is None else run.helper(command.by).seen_as


def find_source(run: Run, patient: Character, command: commands.FirstAid) -> Source:
    owing = [source for source, _ in owing_sources(patient.body) if command.source in (None, source.number)]
    untreated = [source for source in owing if not source.treated]
    if not untreated:
        raise Refusal("already-treated" if owing else "nothing-to-treat", who=patient.name)
    return untreated[-1]


def first_aid(run: Run, actor: LiveActor, command: commands.FirstAid) -> None:
    bonuses: list[Term] = [(command.mod, "term.conditions", False)]
    if command.conditions is not None:
        conditions = run.game.pick(command.conditions, AID_CONDITIONS, "value")
        bonuses.append((AID_CONDITIONS[conditions], "term.conditions", False))
    source = find_source(run, actor.was, command)
    actor.say(happened.FirstAid(_healer(run, command)), "book:first-aid")
    degree = _healer_tests(run, actor, command, "HAB", bonuses, "first-aid")
    actor.change(use_up, source.number)
    if degree in AID_BONUS:
        gain: list[Term] = [
            (tens(actor, "END"), "term.end-tens", False),
            (AID_BONUS[degree], degree, False),
        ]
        actor.change(body.heal, total(gain), aid_heals, source.origin)
        aided = happened.Aided(terms=[term for term in gain if term[0]], source=source.number)
        actor.say_pv(aided, "book:first-aid", always=True)
    else:
        actor.say(happened.AidFailed(source.number), "book:first-aid")
        if degree == checks.CRITICAL_FAILURE:
            damage.botch(actor, source.origin, "cause.botched-aid", "book:first-aid")
    run.report(actor.name, success=checks.DEGREES[degree], degree=degree, source=source.number)


def doctor(run: Run, actor: LiveActor, command: commands.Doctor) -> None:
    harm = run.game.pick(command.harm, DOCTOR_HARMS, "value")
    degree = _healer_tests(run, actor, command, "CNS", [], "doctor")
    told = happened.InCare if checks.DEGREES[degree] else happened.DoctorFailed
    actor.say(told(_healer(run, command)), "book:doctor")
    if checks.DEGREES[degree]:
        actor.edit(dawn_of(actor), in_care=True)
    elif degree != checks.FAILURE and harm == "pv":
        damage.botch(actor, actor.origin("doctor"), "cause.bad-doctor", "book:doctor")
    elif degree != checks.FAILURE:
        interpreter.give(actor, "affaibli", Span(Amount(DAY)), actor.origin("doctor"), "book:doctor")
    run.report(actor.name, success=checks.DEGREES[degree], degree=degree)
