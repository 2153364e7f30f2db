"""How long the hardest prognoses take at the default effort, and the peak memory (not on Windows)."""

import resource
import sys
import time

import chevet

TANGLE = "; ".join(["apply A poison-exemple", "apply A maladie-exemple", "apply A amanite-du-veuf"] * 2)
ILLS = [
    f"apply A {id} save=no" for id in ("grippe", "verdasse", "langue-noire", "variole", "berlue", "arsenic")
]
HARD = {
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

for name, (game, *lines, question) in HARD.items():
    with chevet.Campaign.create(game, seed=1) as campaign:
        for line in lines:
            campaign.do(line)
        start = time.perf_counter()
        try:
            result = campaign.do(question).result
            answer = "exact" if result["exact"] else f"sampled ({result.get('samples', 'some cells')})"
        except chevet.Refusal as refusal:
            answer = f"refused ({refusal.code})"
        print(f"{name:22}{time.perf_counter() - start:6.2f} s  {answer}")
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
print(f"peak memory {peak:.0f} MB")
