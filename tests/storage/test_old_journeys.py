"""A campaign of format 2 with journeys under way, beside what that release showed after each command."""

import json
import shutil
from pathlib import Path

import chevet

STORED = Path(__file__).parent / "journeys" / "under-way-v2.chevet"
STEPS = [json.loads(line) for line in STORED.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()]


def figures(campaign):
    return {name: [c["travelled"], c["temperature"]] for name, c in campaign.state()["characters"].items()}


def test_each_step_reads_as_it_did_whichever_way_it_is_reached(tmp_path):
    with chevet.Campaign.open(shutil.copy(STORED, tmp_path)) as campaign:
        campaign.do("undo 8")
        forwards = []
        for _, elapsed, wanted in STEPS[1:]:
            campaign.do("redo")
            forwards.append(state := campaign.state())
            assert (state["elapsed"], figures(campaign)) == (elapsed, wanted)
            assert [one["done"] for one in state["journeys"][:1]] in ([], [wanted["B"][0]])
        for state in reversed(forwards):
            assert campaign.state() == state
            campaign.do("undo")


def test_the_journey_goes_on_to_its_end_from_each_step(tmp_path):
    for step in range(2, len(STEPS)):
        with chevet.Campaign.open(shutil.copy(STORED, tmp_path / f"{step}.chevet")) as campaign:
            campaign.do("undo 8")
            campaign.do(f"redo {step}")
            if campaign.state()["question"]:
                campaign.do("answer 12")
            if campaign.state()["turn"]:
                campaign.do("combat end")
            campaign.do("set all rolls=auto")
            campaign.do("advance 9days through")
            after = figures(campaign)
            assert (after["B"], after["C"][1], campaign.state()["agenda"]) == ([150_000, 20], 12, []), step
