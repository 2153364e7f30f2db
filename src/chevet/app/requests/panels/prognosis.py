"""The prognosis panel and the forecast of a form: plans for some characters, side by side."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from chevet.app.request import Request, Visit
from chevet.core import limits
from chevet.core.job import Job
from chevet.core.model.commands import Command, Heal, Odds
from chevet.core.model.state import Character, World
from chevet.core.notation.clock import LONGEST, parse_seconds
from chevet.core.notation.text import fold
from chevet.core.refusal import Refusal
from chevet.effects.model.commands import Remove
from chevet.effects.model.definition import PERILS
from chevet.effects.ruleset import Ruleset
from chevet.language.writer import describe_command
from chevet.odds.case import Case
from chevet.odds.figures import Answer
from chevet.odds.plans import Plan, work_out
from chevet.odds.prognosis import TOO_HEAVY, TOO_LONG
from chevet.views.prognosis.arrivals import until_arrival
from chevet.views.prognosis.asking import plan_label, plan_texts, proposals, read_plan, subjects
from chevet.views.prognosis.horizons import sensible_horizon
from chevet.views.prognosis.panel import Comparison, Moment, compare
from chevet.wording.words import Words

_REFINED_EFFORT = 5
_HEALINGS = (2, 5, 10)


class AskedPlan(Struct, forbid_unknown_fields=True):
    """Each command is typed, or is lines joined by `;`. With none, things go on as they stand."""

    label: str
    commands: list[str | dict[str, Any]]


class OddsQuestion(Struct):
    who: list[str]
    plans: list[AskedPlan]
    seconds: int
    act: bool
    refine: bool


class Idea(Struct):
    """A what-if that a GM can pick without knowing the command language."""

    group: str
    label: str
    line: str


class Unanswered(Struct):
    label: str
    reason: str


class Prognosis(Struct):
    """`shorter` is a horizon that would fit, if a plan took too much work."""

    seconds: int
    within: str
    comparison: Comparison | None
    unanswered: list[Unanswered]
    shorter: Moment | None
    ideas: list[Idea]


class ReadPrognosis(Request, tag="prognosis"):
    """With `propose`, the what-ifs that fit the first plan follow those asked for.

    With no `seconds`, a plan that holds a journey is followed to its own arrival. While a slow answer is
    worked out, its progress carries this same view, from the plays so far.
    """

    who: list[str]
    plans: Annotated[list[AskedPlan], Meta(min_length=1, max_length=limits.PLANS + 1)]
    seconds: Annotated[int, Meta(ge=0, le=LONGEST)] | None = None
    propose: bool = False
    act: bool = False
    refine: bool = False

    def answer(self, visit: Visit) -> Job[Prognosis]:
        game, world, words = visit.campaign.game, visit.campaign.world(), visit.words
        party = subjects(world, tuple(self.who))
        seconds = sensible_horizon(game, world, party) if self.seconds is None else self.seconds
        as_is = Case(
            game, world, tuple(character.id for character in party), world.now + seconds, act=self.act
        )
        plans, refused = list[Plan](), list[tuple[str, Refusal]]()
        for asked in self.plans:
            try:
                plans.append(Plan(asked.label, replace(as_is, commands=_read(game, asked))))
            except Refusal as refusal:
                refused.append((asked.label, refusal))
        arrivals = set[int]()
        for place, plan in enumerate(plans if self.seconds is None else ()):
            if case := until_arrival(plan.case):
                plans[place] = replace(plan, case=case)
                arrivals.add(case.horizon)
        if arrivals:
            seconds = max(arrivals) - world.now
        plans += proposals(plans[0].case, party, words) if self.propose and plans else []
        ideas = list(_ideas(game, world, party, words)) if self.propose else []

        def view_of(answers: Sequence[Answer | Refusal | None]) -> Prognosis:
            outcomes = list(zip(plans, answers, strict=True))
            answered = [(plan, answer) for plan, answer in outcomes if isinstance(answer, Answer)]
            failed = [(plan, answer) for plan, answer in outcomes if isinstance(answer, Refusal)]
            told = [
                (p.label, why) for p, why in failed if not p.proposed_for or why.code in (TOO_LONG, TOO_HEAVY)
            ]
            fits = [why.params["seconds"] for p, why in failed if why.code == TOO_LONG and not p.proposed_for]
            return Prognosis(
                seconds,
                words.duration(seconds),
                compare(answered, words, arrivals) if answered else None,
                [Unanswered(label, _reason(refusal, words)) for label, refusal in refused + told],
                Moment(min(fits), words.duration(min(fits))) if fits else None,
                ideas,
            )

        effort = _REFINED_EFFORT if self.refine else 1
        return view_of((yield from work_out(plans, effort, view_of)) if plans else [])


class ReadOddsLine(Request, tag="odds-line"):
    """A typed `odds`, as the question that the panel would ask."""

    line: str

    def answer(self, visit: Visit) -> OddsQuestion:
        query = visit.campaign.read(self.line)
        if not isinstance(query, Odds):
            raise Refusal("wrong-value", word=self.line)
        who = [character.name for character in subjects(visit.campaign.world(), query.who)]
        texts = plan_texts(query)
        for text in texts:
            read_plan(visit.campaign.game, text)
        plans = [AskedPlan(plan_label(text, visit.words), [text]) for text in texts]
        return OddsQuestion(who, plans, parse_seconds(query.duration), query.act, query.effort > 1)


def _read(game: Ruleset, plan: AskedPlan) -> tuple[Command, ...]:
    orders = (order if isinstance(order, str) else (order,) for order in plan.commands)
    return tuple(command for order in orders for command in read_plan(game, order))


def _reason(refusal: Refusal, words: Words) -> str:
    # Their usual words give advice in the command language.
    return words.say("odds.too-heavy") if refusal.code in (TOO_LONG, TOO_HEAVY) else words.explain(refusal)


def _ideas(game: Ruleset, world: World, party: list[Character], words: Words) -> Iterator[Idea]:
    who = tuple(character.name for character in party)

    def idea(group: str, command: Command, **params: Any) -> Idea:
        label = words.say(f"odds.idea.{group}", **params)
        return Idea(words.say(f"odds.ideas.{group}"), label, describe_command(game, command, words.language))

    effects = [effect for character in party for effect in character.effects]
    borne = {effect.id: effect.label for effect in effects if effect.kind in PERILS}
    for id, label in borne.items():
        yield idea("rid", Remove(who, id), cause=label)
    for points in _HEALINGS:
        yield idea("healed", Heal(who, points), points=points)
    perils = {id: entry.value.label for id, entry in game.catalogue(world.table, *PERILS).items()}
    for id, label in sorted(perils.items(), key=lambda peril: fold(words.name(peril[1]))):
        if id not in borne:
            yield idea("exposed", replace(game.plain_apply("", id), who=who), cause=label)
