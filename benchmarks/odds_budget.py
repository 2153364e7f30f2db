"""The hardest prognoses at the default effort, in processor time; then the peak memory (not on Windows).

python benchmarks/odds_budget.py [PART OF A NAME]
"""

import resource
import sys
import time

import chevet

TANGLE = "; ".join(["apply A poison-exemple", "apply A maladie-exemple", "apply A amanite-du-veuf"] * 2)
ILLS = [
    f"apply A {id} save=no" for id in ("grippe", "verdasse", "langue-noire", "variole", "berlue", "arsenic")
]
CARAVAN = [
    *(f"add {name} pv={20 + 2 * n} robustesse={2 + n} move={8 + n}" for n, name in enumerate("ABCDE")),
    "team Caravane all",
]
DESERT = "journey Caravane {} hours=8h start={} day=50 night=5 sleep=8h water=60"
BY_DAY_OR_NIGHT = 'odds Caravane 20days if="{}" or="{}"'
BY_HAND = (
    "stock Caravane water=60",
    "set Caravane sleep=8h temperature=50",
    "every 08:00 move Caravane normal for=8h together meanwhile",
    "every dawn set Caravane temperature=50",
    "every dusk set Caravane temperature=5",
    'odds Caravane 20days or="cancel 1; every 20:00 move Caravane normal for=8h together meanwhile"',
)
BARRACKS = [f"add {name} pv={9 + n} END={30 + 3 * n}" for n, name in enumerate("ABCDEFGH")]
FEVER = ("apply A grippe save=no", "epidemic grippe among=all contacts=2")
HARD = {
    **{
        f"the desert, {aim}": (
            "guerre-astrale",
            *CARAVAN,
            BY_DAY_OR_NIGHT.format(DESERT.format(aim, "08:00"), DESERT.format(aim, "20:00")),
        )
        for aim in ("days=20", "distance=460000")
    },
    "the desert, by hand": ("guerre-astrale", *CARAVAN, *BY_HAND),
    "a month of cold": ("guerre-astrale", *CARAVAN, "set all temperature=-22 sleep=8h", "odds all 30days"),
    "an epidemic among 4": ("brigandyne", *BARRACKS[:4], *FEVER, "stock party food=40", "odds all 3weeks"),
    "an epidemic among 8": ("brigandyne", *BARRACKS, *FEVER, "odds all 3weeks"),
    "a nurse for 8": (
        "brigandyne",
        *BARRACKS,
        "apply all faim",
        "every dusk heal wounded 1",
        "odds all 30days",
    ),
    "three random onsets": (
        "guerre-astrale",
        "add A pv=60",
        f'odds A 10days if="{TANGLE[: len(TANGLE) // 2]}"',
    ),
    "six random onsets": ("guerre-astrale", "add A pv=200 robustesse=4", f'odds A 10days if="{TANGLE}"'),
    "six ills, a doctor": ("brigandyne", "add A pv=300", "add B", *ILLS, 'odds A 1year if="doctor A by=B"'),
    "six ills, compared": (
        "brigandyne",
        "add A pv=60",
        "add B",
        *ILLS,
        "apply A faim",
        "odds A 60days compare",
    ),
    "a century of hunger": ("brigandyne", "add A pv=100000", "apply A faim", "odds A 100years"),
    "a century of cold": ("guerre-astrale", "add A pv=9 temperature=-22 sleep=8h", "odds A 100years"),
    "a day in a blaze": ("brigandyne", "add A pv=100000", "apply A incendie", "odds A 1day"),
    "a thousand dice": ("brigandyne", "add A pv=100000", 'odds A 1week if="damage A 1000d200"'),
    "a long what-if": ("brigandyne", "add A pv=40", *ILLS, 'odds A 60days if="advance 30days; heal A 5"'),
    "fifty patients": ("brigandyne", "add A pv=14 count=50", "apply all grippe save=no", "odds all 30days"),
    "a danger table": ("guerre-astrale", "danger mal-des-cendres"),
}


def answer(campaign, question):
    try:
        result = campaign.do(question).result
    except chevet.Refusal as refusal:
        return f"refused: {refusal.params.get('line', refusal.code)[:40]}"
    plans = [result, *result.get("alternatives", ())]
    return ", ".join("exact" if plan["exact"] else f"{plan.get('samples', 1000)} plays" for plan in plans)


def main(wanted=""):
    for name, (game, *lines, question) in HARD.items():
        if wanted in name:
            with chevet.Campaign.create(game, seed=1) as campaign:
                for line in lines:
                    campaign.do(line)
                start = time.process_time()
                found = answer(campaign, question)
                print(f"{name:28}{time.process_time() - start:6.2f} s  {found}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1 << (20 if sys.platform == "darwin" else 10)
    )
    print(f"peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
