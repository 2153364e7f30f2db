"""The result of the `odds` command, as docs/prognosis.md describes it."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from chevet.core.job import Job
from chevet.core.model.commands import Odds
from chevet.core.model.state import World
from chevet.core.notation.clock import parse_seconds
from chevet.core.refusal import Refusal
from chevet.effects.ruleset import Ruleset
from chevet.language.writer import describe_command
from chevet.odds.case import Case
from chevet.odds.figures import Answer
from chevet.odds.plans import Plan, work_out
from chevet.odds.prognosis import TOO_HEAVY, TOO_LONG
from chevet.views.prognosis.asking import assumptions, plan_label, plan_texts, proposals, read_plan, subjects
from chevet.views.prognosis.headlines import headline, plan_headline, recovery, unused_remedies
from chevet.wording.words import Words

Result = dict[str, Any]


def odds(game: Ruleset, world: World, query: Odds, words: Words) -> Job[Result]:
    party, texts = subjects(world, query.who), plan_texts(query)
    ids = tuple(character.id for character in party)
    as_is = Case(game, world, ids, world.now + parse_seconds(query.duration), act=query.act)
    plans = [
        Plan(
            plan_label(text, words),
            replace(as_is, commands=read_plan(game, text)),
        )
        for text in texts
    ]
    plans += proposals(plans[0].case, party, words) if query.compare else []
    answers = yield from work_out(plans, query.effort)
    results, left_out = [], []
    for number, (plan, answer) in enumerate(zip(plans, answers, strict=True)):
        if not isinstance(answer, Refusal):
            text = texts[0 if plan.proposed_for else number]
            results.append((plan, _plan_result(plan, answer, text, words)))
        elif not plan.proposed_for:
            raise _with_advice(game, query, answer, words)
        elif answer.code in (TOO_LONG, TOO_HEAVY):
            left_out.append(plan.label)
    (_, first), *alternatives = results
    each = {
        character.name: first["each"][character.name]
        | {"alternatives": [
            result["each"][character.name] for plan, result in alternatives
            if not plan.proposed_for or character.id in plan.proposed_for
        ]}
        for character in party
    }  # fmt: skip
    return first | {
        "each": each,
        "alternatives": [result for _, result in alternatives],
        "left_out": left_out,
    }


def _plan_result(plan: Plan, answer: Answer, commands: str, words: Words) -> Result:
    assumed = [words.say("odds.assume.if", commands=commands)] if commands else []
    assumed += assumptions(plan.case, answer.each[0].samples, words)
    each = {}
    for figures in answer.each:
        each[figures.who] = {key: value for key, value in asdict(figures).items() if value is not None} | {
            "full_health": asdict(figures.full_health),
            "label": plan.label,
            "headline": headline(figures, words) + unused_remedies(plan.case, [figures.who], words),
            "recovery": recovery(Answer([figures], None), words),
            "assumptions": assumed,
        }
    result = each[answer.each[-1].who] | {"each": each}
    if answer.group:
        headlined = plan_headline(answer, words) + unused_remedies(plan.case, each, words)
        sentences = {"headline": headlined, "recovery": recovery(answer, words)}
        result["group"] = msgspec.to_builtins(answer.group) | sentences
    return result


def _with_advice(game: Ruleset, query: Odds, refusal: Refusal, words: Words) -> Refusal:
    if refusal.code != TOO_LONG:
        return refusal
    shorter = replace(query, duration=words.duration(refusal.params["seconds"]).replace("\xa0", " "))
    return Refusal(TOO_LONG, line=describe_command(game, shorter, words.language), **refusal.params)
