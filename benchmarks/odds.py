"""Six prognoses, by Chevet and by icepool, in one run: python benchmarks/odds.py [ROUNDS]

Each time is the least processor time of the rounds. The two alternate, and Chevet's caches are emptied
first. Its time runs from the typed line to the whole result, with curves and sentences.
"""

import functools
import gc
import math
import sys
import time

from icepool_models import WORKLOADS

import chevet

CACHE = type(functools.cache(len))
LOADED_ONCE = ("chevet.wording.words", "chevet.language.labels", "chevet.games")


def timed(function, *args):
    gc.collect()
    start = time.process_time()
    result = function(*args)
    return time.process_time() - start, result


@functools.cache
def caches():
    """All of Chevet's, but those of the files that a program reads once."""
    found = [cached for cached in gc.get_objects() if type(cached) is CACHE]
    return [c for c in found if c.__module__.startswith("chevet.") and c.__module__ not in LOADED_ONCE]


def empty_caches():
    for cached in caches():
        cached.cache_clear()


def time_chevet(scene):
    game, *lines, question = scene.splitlines()
    with chevet.Campaign.create(game.split()[1]) as campaign:
        for line in lines:
            campaign.do(line)
        empty_caches()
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
    # Imports are left out of the times, and the list of caches is then complete.
    for _, scene in WORKLOADS.values():
        time_chevet(scene)
    caches.cache_clear()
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
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
