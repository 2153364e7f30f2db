"""Six prognoses, by Chevet and by icepool, in one run: python benchmarks/odds.py [ROUNDS]

Each time is the best of the rounds. The two alternate, and every cache that Chevet's answer could use is
emptied first. Chevet's time runs from the typed line to the whole result, curves included.
"""

import gc
import math
import sys
import time

from icepool_models import WORKLOADS

import chevet
from chevet.core.notation import clock, dice, text


def timed(function, *args):
    gc.collect()
    start = time.perf_counter()
    result = function(*args)
    return time.perf_counter() - start, result


def time_chevet(scene):
    game, *lines, question = scene.splitlines()
    with chevet.Campaign.create(game.split()[1]) as campaign:
        for line in lines:
            campaign.do(line)
        for cached in (clock.parse_span, clock.parse_hour, dice.parse_amount, text.fold, text.slug):
            cached.cache_clear()
        seconds, outcome = timed(campaign.do, question)
    return seconds, outcome.result


def check(name, result, reference):
    for path, wanted in reference.items():
        value = result
        for key in path.split("."):
            value = value[key]
        if not result["exact"] or abs(value - wanted) > 1e-9:
            sys.exit(f"{name}: {path} is {value}, and icepool gives {wanted}")


def main(rounds):
    print(f"{'workload':16}{'icepool':>12}{'Chevet':>12}{'ratio':>8}")
    ratios = []
    for name, (model, scene) in WORKLOADS.items():
        theirs, ours = [], []
        for _ in range(rounds):
            seconds, reference = timed(model)
            theirs.append(seconds)
            seconds, result = time_chevet(scene)
            ours.append(seconds)
            check(name, result, reference)
        ratios.append(min(theirs) / min(ours))
        print(f"{name:16}{min(theirs) * 1000:9.2f} ms{min(ours) * 1000:9.2f} ms{ratios[-1]:8.1f}")
    print(f"{'geometric mean':40}{math.prod(ratios) ** (1 / len(ratios)):8.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
