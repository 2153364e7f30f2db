"""The one sentence that names the real danger, and the one that says when all will be well."""

from collections.abc import Container

from msgspec import Struct

from chevet.core.notation.clock import DAY
from chevet.odds.case import Case
from chevet.odds.figures import Answer, Band, Figures, GroupFigures
from chevet.views.prognosis.columns import NEGLIGIBLE, count_text, telling_point
from chevet.wording.words import Words

# Death outweighs a fall, which outweighs a lasting loss, and that a spell out of action.
_DEATH, _FALL, _LOSS, _OUT = 8, 4, 2, 1
_WORTH_A_MENTION = 0.05
_MOST_HOLDERS = 3


class _Danger(Struct):
    gravity: int
    chance: float
    verb: str  # in the infinitive


def _spoken(seconds: int) -> int:
    """Past a week, nobody says the hours."""
    return seconds if seconds < 7 * DAY else round(seconds / DAY) * DAY


def is_down(figures: Figures) -> bool:
    return bool(figures.curves["down"][0] >= 1)


def _is_out(figures: Figures) -> bool:
    return bool(figures.curves["out"][0] >= 1)


def _out_verb(causes: dict[str, float], words: Words) -> str:
    key = f"odds.out-by.{max(causes, key=causes.__getitem__)}"
    return words.say(key if words.phrase(key) else "odds.verb.out")


def _falls(down: float, dead: float, words: Words) -> list[_Danger]:
    """The dead are among the fallen, so a fall is named only if it can come without death."""
    fall, death = (
        _Danger(_FALL, down, words.say("odds.verb.down")),
        _Danger(_DEATH, dead, words.say("odds.verb.dead")),
    )
    return [fall] if dead < NEGLIGIBLE else [death] if down - dead < NEGLIGIBLE else [death, fall]


def _dangers(figures: Figures, words: Words) -> list[_Danger]:
    dangers = _falls(figures.down, figures.dead, words)
    if figures.lasting:
        field = max(figures.lasting, key=figures.lasting.__getitem__)
        name = field if field.isupper() else words.name(f"field.{field}")
        verb = words.say("odds.verb.wither" if field == "pv-max" else "odds.verb.loss", field=name)
        dangers.append(_Danger(_LOSS, figures.lasting[field], verb))
    if figures.out_by and not _is_out(figures):
        dangers.append(
            _Danger(_OUT, round(sum(figures.out_by.values()), 12), _out_verb(figures.out_by, words))
        )
    return dangers


def _weight(danger: _Danger) -> float:
    return danger.gravity * danger.chance


def _clauses(dangers: list[_Danger], exact: bool, words: Words) -> list[str]:
    """The gravest danger, and the next if it is worth the breath."""
    first, *others = sorted(dangers, key=_weight, reverse=True)
    if first.chance < NEGLIGIBLE:
        return []
    named = [first, *[danger for danger in others if danger.chance >= _WORTH_A_MENTION][:1]]
    return [words.say(f"odds.{_likelihood(d.chance, exact)}", chance=d.chance, verb=d.verb) for d in named]


def _likelihood(chance: float, exact: bool) -> str:
    if chance > 1 - NEGLIGIBLE:
        return "sure" if exact and chance >= 1 else "nearly-sure"
    return "risk" if exact else "risk-sampled"


def _sentence(who: str, clauses: list[str], each: list[Figures], words: Words) -> str:
    if not clauses:
        is_safe = all(one.exact and not one.ever_out and not one.lasting for one in each)
        is_ill = any(one.clear < 0.5 for one in each)
        clauses = [words.say("odds.still-ill" if is_ill else "odds.safe" if is_safe else "odds.nearly-safe")]
    said = words.say("odds.and").join(clauses)
    return words.say("odds.headline", who=who, clauses=said, seconds=_spoken(each[0].duration))


def headline(figures: Figures, words: Words) -> str:
    if is_down(figures) and figures.down >= 1:
        return words.say("odds.already-down", who=figures.who)
    clauses = _clauses(_dangers(figures, words), figures.exact, words)
    if clauses or not _is_out(figures):
        return _sentence(figures.who, clauses, [figures], words)
    fate = "stays" if figures.out >= 1 else "may-stay" if figures.out >= NEGLIGIBLE else "recovers"
    return words.say(
        f"odds.out.{fate}", who=figures.who, chance=figures.out, seconds=_spoken(figures.duration)
    )


def plan_headline(answer: Answer, words: Words) -> str:
    """Of the group if a danger is shared, and otherwise of whoever is the worst off."""
    each, group = answer.each, answer.group
    if group is None:
        return headline(each[0], words)
    if group.counts and (group.any_down >= NEGLIGIBLE or max(group.counts["sick"].high)):
        return _crowd_headline(group.counts, len(each), each[0].duration, words)
    gravest = [(max(_dangers(one, words), key=_weight), one) for one in each if not is_down(one)]
    if not gravest:
        return words.say("odds.all-down")
    danger, worst = max(gravest, key=lambda pair: (_weight(pair[0]), _is_out(pair[1]), -pair[1].clear))
    if fallen := [one.who for one in each if is_down(one)]:
        text = _lower(headline(worst, words))
        return words.say("odds.without", names=fallen, count=len(fallen), text=text)
    threatened = sum(own.chance >= NEGLIGIBLE for own, _ in gravest)
    is_shared = danger.gravity >= _FALL or (danger.gravity == _OUT and not any(map(_is_out, each)))
    if (threatened > 1 and is_shared) or (not threatened and not worst.out and worst.clear >= 0.5):
        return _sentence(words.say("odds.group"), _group_clauses(each, group, words), each, words)
    return headline(worst, words)


def _crowd_headline(counts: dict[str, Band], count: int, seconds: int, words: Words) -> str:
    clauses = {}
    for name in ("down", "dead", "sick"):
        point = telling_point(name, (band := counts[name]).mean)
        if (mean := band.mean[point]) >= _WORTH_A_MENTION:
            text = count_text(mean, band.low[point], band.high[point], words)
            clauses[name] = words.say(f"odds.crowd.{name}", count=text, mean=round(mean))
    said = "".join(({"down": words.say("odds.crowd.nobody")} | clauses).values())
    return words.say("odds.crowd.headline", seconds=_spoken(seconds), count=count, clauses=said)


def _group_clauses(each: list[Figures], group: GroupFigures, words: Words) -> list[str]:
    dangers = _falls(group.any_down, group.any_dead, words)
    causes = max((one.out_by for one in each), key=lambda causes: sum(causes.values()))
    if causes and not any(map(_is_out, each)) and group.any_out > group.any_down + NEGLIGIBLE:
        dangers.append(_Danger(_OUT, group.any_out, _out_verb(causes, words)))
    for danger in dangers:
        danger.verb = words.say("odds.verb.someone", verb=danger.verb)
    return _clauses(dangers, each[0].exact, words)


def unused_remedies(case: Case, who: Container[str], words: Words) -> str:
    """To follow a headline about these names, unless the plan may have them taken."""
    if case.act or case.commands:
        return ""
    held = [(c.name, case.game.remedy_at_hand(c)) for c in case.world.characters if c.name in who]
    return "".join(
        [words.say("odds.holds", who=name, **offer.params) for name, offer in held if offer][:_MOST_HOLDERS]
    )


def _lower(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:] if sentence.startswith(("D’ici", "Within")) else sentence


def recovery(answer: Answer, words: Words) -> str:
    """When he, or everyone who stands, will be at full health."""
    first = answer.each[0]
    if answer.group:
        curves, chance = answer.group.curves, answer.group.all_fit
        median, p90 = (
            next(
                (at for at, fit in zip(curves["time"], curves["all_fit"], strict=True) if fit >= level), None
            )
            for level in (0.5, 0.9)
        )
    else:
        median, p90, chance = first.full_health.median, first.full_health.p90, first.fit
    if median is None or (median == 0 and chance < 0.9):
        kind = ("group-" if answer.group else "") + ("chance" if chance else "never")
    else:
        kind = "now" if median == 0 else "likely" if p90 is None else "sure" if p90 == median else "both"
    who = words.say("odds.everyone") if answer.group else first.who
    return words.say(
        f"odds.recovery.{kind}",
        who=who,
        median=median,
        p90=p90,
        chance=chance,
        seconds=_spoken(first.duration),
    )
