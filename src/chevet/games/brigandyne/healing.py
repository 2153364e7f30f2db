"""First aid, doctors, remedies and potions."""

from msgspec.structs import replace

from chevet.core import limits
from chevet.core.model import body
from chevet.core.model.body import Body, Origin, Source, Wound
from chevet.core.model.events import Term
from chevet.core.notation.clock import DAY, Span
from chevet.core.notation.dice import Amount, parse_positive
from chevet.core.play.actor import Actor, seconds_left
from chevet.core.play.live import LiveActor
from chevet.core.play.run import Run
from chevet.core.refusal import Refusal
from chevet.effects import course
from chevet.effects.definition import Affliction
from chevet.effects.ruleset import give_condition, ruleset
from chevet.games.brigandyne import checks, commands, damage
from chevet.games.brigandyne.sheet import Item, Sheet
from chevet.games.brigandyne.toxins import HOST

AID_CONDITIONS = {"bonnes": 20, "correctes": 10, "fortune": 0, "mauvaises": -10, "tres-mauvaises": -20}
AID_BONUS = {checks.SUCCESS: 0, checks.MAJOR_SUCCESS: 1, checks.CRITICAL_SUCCESS: 2}
BEYOND_FIRST_AID = ("toxique", "faim", "soif")
DOCTOR_HARMS = ("pv", "affaibli")
ITEMS = ("remede", "potion")
REMEDY_BONUSES = (0, 20, 30)
FAKE_UP_TO = 20

Patient = LiveActor[Sheet]


def aid_heals(wound: Wound, origin: Origin) -> bool:
    return wound.origin == origin and wound.kind not in BEYOND_FIRST_AID


def owing_sources(patient: Body) -> list[tuple[Source, int]]:
    """Each source with the PV that first aid could give back for it, if there are any."""
    owed = ((source, body.owed(patient, aid_heals, source.origin)) for source in patient.sources)
    return [(source, points) for source, points in owed if points]


def use_up(patient: Body, number: int) -> Body:
    sources = tuple(replace(s, treated=True) if s.number == number else s for s in patient.sources)
    return replace(patient, sources=sources)


def first_aid(run: Run, actor: Patient, command: commands.FirstAid) -> None:
    healer = run.helper(command.by)
    bonuses: list[Term] = [(command.mod, "term.conditions", False)]
    if command.conditions is not None:
        bonuses.append(
            (
                AID_CONDITIONS[run.game.pick(command.conditions, AID_CONDITIONS, "value")],
                "term.conditions",
                False,
            )
        )
    owing = [source for source, _ in actor.ask(owing_sources) if command.source in (None, source.number)]
    untreated = [source for source in owing if not source.treated]
    if not untreated:
        raise Refusal("already-treated" if owing else "nothing-to-treat", who=actor.name)
    source = untreated[-1]
    actor.say("first-aid", "book:first-aid", by=healer.name)
    terms = checks.target_terms(healer, run.rules, "HAB", bonuses, is_action=True)
    degree = checks.graded(healer, terms, "first-aid", "", "book:first-aid")
    actor.change(use_up, source.number)
    if degree in AID_BONUS:
        gain: list[Term] = [
            (actor.sheet.tens("END"), "term.end-tens", False),
            (AID_BONUS[degree], degree, False),
        ]
        actor.change(body.heal, checks.total(gain), aid_heals, source.origin)
        actor.say_pv(
            "aided",
            "book:first-aid",
            always=True,
            terms=[term for term in gain if term[0]],
            source=source.number,
        )
    else:
        actor.say("aid-failed", "book:first-aid", source=source.number)
        if degree == checks.CRITICAL_FAILURE:
            damage.suffer(actor, Wound("normal", 1, source.origin), "cause.botched-aid", "book:first-aid")
    run.report(actor.name, success=checks.DEGREES[degree], degree=degree, source=source.number)


def doctor(run: Run, actor: Patient, command: commands.Doctor) -> None:
    healer, harm = run.helper(command.by), run.game.pick(command.harm, DOCTOR_HARMS, "value")
    terms = checks.target_terms(healer, run.rules, "CNS", [], is_action=True)
    degree = checks.graded(healer, terms, "doctor", "", "book:doctor")
    actor.say("in-care" if checks.DEGREES[degree] else "doctor-failed", "book:doctor", by=healer.name)
    if checks.DEGREES[degree]:
        actor.update(in_care=True)
    elif degree != checks.FAILURE and harm == "pv":
        damage.suffer(actor, Wound("normal", 1, actor.origin("doctor")), "cause.bad-doctor", "book:doctor")
    elif degree != checks.FAILURE:
        give_condition(actor, "affaibli", Span(Amount(DAY)), actor.origin("doctor"), "book:doctor")
    run.report(actor.name, success=checks.DEGREES[degree], degree=degree)


def buy(run: Run, actor: Patient, command: commands.Buy) -> None:
    if len(actor.sheet.items) >= limits.EFFECTS:
        raise Refusal("too-many-effects", who=actor.name, limit=limits.EFFECTS)
    if run.game.pick(command.item, ITEMS, "item") == "potion":
        if command.pv is None or command.against is not None or command.bonus:
            raise Refusal("potion-form")
        item = Item("potion", False, pv=parse_positive(command.pv).text)
        actor.say("bought-potion", "book:remedies", amount=item.pv)
    else:
        if command.against is None or command.pv is not None or command.bonus not in REMEDY_BONUSES:
            raise Refusal("remedy-form")
        definition = ruleset(run).find_entry(command.against, run.table).value
        if not definition.remedy:
            raise Refusal("no-remedy", cause=definition.label)
        item = Item("remede", False, definition.id, command.bonus)
        actor.say(
            "bought-remedy",
            "book:remedies",
            cause=definition.label,
            price="price.grave" if command.grave else "price.mild",
        )
    actor.secret = True
    face, genuine = actor.check(checks.D100, (FAKE_UP_TO + 1, 100), "genuine")
    actor.say(
        "genuine" if genuine else "fake",
        "book:remedies",
        face="—" if face is None else face,
        limit=FAKE_UP_TO,
    )
    actor.update(items=(*actor.sheet.items, replace(item, fake=not genuine)))


def use(run: Run, actor: Patient, command: commands.Use) -> None:
    kind, items = run.game.pick(command.item, ITEMS, "item"), list(actor.sheet.items)
    item = next((item for item in items if item.kind == kind), None)
    if item is None:
        raise Refusal("no-item", who=actor.name, item=kind)
    items.remove(item)
    actor.update(items=tuple(items))
    actor.say(f"used-{kind}", "book:remedies")
    if item.fake:
        actor.say("was-fake", "book:remedies")
    if kind == "potion":
        _drink_potion(actor, item)
    else:
        _take_remedy(actor, item)


def _drink_potion(actor: Actor[Sheet], item: Item) -> None:
    if actor.ask(body.is_whole):
        return
    amount = parse_positive(item.pv)
    total = max(0, actor.total(amount, "healing", "potion", own=True))
    if not item.fake:
        actor.change(body.heal, total)
        actor.say_pv("healed", "book:remedies", cause="potion", amount=[amount.text, total])


def _take_remedy(actor: Actor[Sheet], item: Item) -> None:
    doses = actor.every(Affliction, item.against)
    if not doses:
        actor.say("remedy-wasted", "book:remedies")
    for affliction in doses:
        if item.bonus:
            # True or fake, his saves now hide their target from him: it would tell which it was.
            affliction = actor.edit(affliction, dosed=True)
        if item.fake:
            continue
        if not item.bonus:
            course.cure(HOST, actor, affliction, "cured")
            continue
        actor.edit(affliction, bonus=max(affliction.bonus, item.bonus))
        actor.say(
            "remedy-helps",
            "book:remedies",
            cause=affliction.entry.value.label,
            bonus=max(affliction.bonus, item.bonus),
        )
        has_save = seconds_left(actor, actor.now, affliction, course.REMEDY_SAVE) is not None
        if not has_save and not course.can_be_saved_from(affliction, actor.rules):
            actor.schedule(affliction, course.REMEDY_SAVE, DAY)
