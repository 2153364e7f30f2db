"""Sampled prognoses beside plain play, in processor time: python benchmarks/odds_crowd.py [PART OF A NAME]

Plain play is a few real skips, in memory and with nothing saved, scaled to 1,000. "First" is the time to the
screen's first estimate, and "slice" the longest that the work runs without a pause. Memory is not measured on
Windows.
"""

import resource
import sys
import time

from msgspec.structs import replace

from chevet import Refusal
from chevet.commands import Advance
from chevet.core.engine import play
from chevet.core.notation.clock import parse_seconds
from chevet.odds.case import Case
from chevet.odds.plans import Plan, work_out
from chevet.open_campaign import OpenCampaign

PLAIN_PLAYS = 5


def siege(guards, rations, disease="pneumonie", copies=True):
    garrison = [f"add Garde-{n + 1} pv={6 + n % 9} END={25 + n % 31} npc" for n in range(guards)]
    return [
        "brigandyne",
        *(f"add {name} pv={11 + n} END={35 + 5 * n}" for n, name in enumerate("ABCD")),
        *([f"add Garde pv=9 END=35 npc count={guards}"] if copies else garrison),
        "team Garnison all",
        f"stock Garnison food={rations}",
        f"apply Garde-1,Garde-2 {disease} save=no",
        f"epidemic {disease} among=all contacts=2",
    ]


HEROES = [f"add {name} pv={9 + n} END={30 + 3 * n}" for n, name in enumerate("ABCDEFGH")]
WALKERS = [
    f"add {name} pv={20 + n} robustesse={2 + n % 4} move={8 + n} sleep=8h"
    for n, name in enumerate("ABCDEFGH")
]
QUESTIONS = {
    "the siege: 40, 3 weeks": (*siege(36, 700), "3weeks"),
    "200, 90 days": (*siege(196, 15_000), "90days"),
    "200 all different": (*siege(196, 15_000, copies=False), "90days"),
    "200 and a nurse": (
        *siege(196, 15_000),
        "every dawn set sick isolated=yes",
        "every dusk heal wounded 1",
        "every noon doctor sick by=A",
        "90days",
    ),
    "200 who may die": (*siege(196, 15_000), "every dawn set fallen dead=yes", "90days"),
    "200, hourly": (*siege(196, 15_000), "effect all Fumée pv-1d2/1h pv+1d3/1h", "90days"),
    "200 who drink": (*siege(196, 15_000), "every dusk drink all biere doses=3", "90days"),
    "8, a year of fever": (
        "brigandyne",
        *HEROES,
        "every 30days apply A grippe",
        "epidemic grippe among=all contacts=2",
        "1year",
    ),
    "8, a year, hourly": (
        "brigandyne",
        *HEROES,
        "every 1h damage all 1d2 shared",
        "every 1h heal wounded 1d3",
        "1year",
    ),
    "8, a year on the road": (
        "guerre-astrale",
        *WALKERS,
        "journey all distance=9000km day=40+1d6 night=5",
        "1year",
    ),
    "5 who drop on the road": (
        "guerre-astrale",
        *WALKERS[:5],
        "journey all distance=460km hours=14h day=54+1d6 night=5",
        "20days",
    ),
    "4 who drink, a week": ("brigandyne", *HEROES[:4], "every dusk drink all eau-de-vie doses=5", "1week"),
    "a famine among 60": ("brigandyne", "add Garde pv=9 count=60", "stock party food=100", "30days"),
}


def prognosis(case):
    """The times to the end and to the first estimate, the longest slice, and the number of plays."""
    start, estimates, longest = time.process_time(), [], 0
    job = work_out([Plan("", case)], view_of=lambda _: estimates.append(time.process_time() - start))
    try:
        while True:
            before = time.process_time()
            next(job)
            longest = max(longest, time.process_time() - before)
    except StopIteration as done:
        total, [answer] = time.process_time() - start, done.value
    plays = "refused" if isinstance(answer, Refusal) else answer.each[0].samples or "exact"
    return total, min([total, *estimates]), longest, plays


def plain_play(campaign, duration):
    start = time.process_time()
    try:
        for seed in range(PLAIN_PLAYS):
            play(campaign.game, replace(campaign.world(), seed=seed), Advance(duration, through=True))
    except Refusal:  # too long for one command
        return None
    return (time.process_time() - start) * 1000 / PLAIN_PLAYS


def main(wanted=""):
    print(f"{'':24}{'plays':>8}{'time':>9}{'first':>9}{'slice':>9}{'plain':>9}{'ratio':>7}{'peak':>9}")
    for name, (game, *lines, duration) in QUESTIONS.items():
        if wanted in name:
            campaign = OpenCampaign.create(game, seed=1)
            for line in lines:
                campaign.do(line)
            world = campaign.world()
            ids = tuple(character.id for character in world.characters)
            case = Case(campaign.game, world, ids, world.now + parse_seconds(duration))
            total, first, longest, plays = prognosis(case)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (
                20 if sys.platform == "darwin" else 10
            )
            plain = plain_play(campaign, duration) if name.startswith(("the siege", "200, 90")) else None
            against = f"{plain:7.0f} s{plain / total:7.0f}" if plain else " " * 16
            print(
                f"{name:24}{plays:>8}{total:7.1f} s{first:7.1f} s{longest * 1000:6.0f} ms{against}{peak:6} MB"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
