"""What the GM's own fields cost: python benchmarks/fields.py [ROUNDS]

Two campaigns of 200 characters are real files in the temporary folder. One has 30 fields, with other values
on every sheet. Each figure is the median CPU time of rounds that alternate between the two.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import chevet

CHARACTERS, OF_EACH_KIND = 200, 10
TABLE = (
    f"add G pv=5000 END=35 count={CHARACTERS}",
    "apply G-1* pneumonie save=no",
)
# Each with its target. A prognosis should cost the same, within the noise of the measure.
MEASURED = {
    "A hit": ("damage G-7 1d6", 1.3),
    "A hit on everyone": ("damage all 1", 1.3),
    "A skip of a day": ("advance 1day through", 1.3),
    "A skip of a week": ("advance 1week through", 1.3),
    "One prognosis": ("odds G-1 1week", 1.1),
    "Everyone's prognosis": ("odds all 3days", 1.1),
}


def with_fields():
    for n in range(OF_EACH_KIND):
        yield from (f"field Number{n} number", f"field Gauge{n} gauge default=0/500", f"field Text{n} text")
    for who in range(1, CHARACTERS + 1):
        values = (f'Number{n}={who * n} Gauge{n}={who} Text{n}="Épée n° {who}"' for n in range(OF_EACH_KIND))
        yield f"set G-{who} {' '.join(values)}"


def cost(campaign, line):
    began = time.process_time()
    campaign.do(line)
    spent = time.process_time() - began
    if not line.startswith("odds"):
        campaign.do("undo")
    return spent


def main(rounds):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        campaigns = []
        for name, lines in {"plain": TABLE, "own": (*TABLE, *with_fields())}.items():
            path = Path(folder, f"{name}.chevet")
            campaigns.append(stack.enter_context(chevet.Campaign.create("brigandyne", path, seed=1)))
            for line in lines:
                campaigns[-1].do(line)
        for label, (line, target) in MEASURED.items():
            times = [[cost(campaign, line) for campaign in campaigns] for _ in range(rounds)]
            plain, own = map(statistics.median, zip(*times, strict=True))
            print(
                f"{label}: {1000 * plain:.2f} ms with no field, {1000 * own:.2f} ms with 30: "
                f"{own / plain:.2f} × (target {target}: {'met' if own / plain <= target else 'MISSED'})"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 21)
