"""The acceptance cases.

A case begins with `#= its name` and is a scene, played with strict dice. `#? PATH JSON` claims a value of
the state or of the last result, and `#! LINE` claims that a line is refused.
"""

import json
from pathlib import Path

import pytest
from helpers import play, refused


def read_cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.scene")):
        for block in ("\n" + path.read_text(encoding="utf-8")).split("\n#= ")[1:]:
            name, *lines = block.splitlines()
            yield pytest.param([line for line in lines if line.strip()], id=f"{path.stem}: {name}")


@pytest.mark.parametrize("lines", list(read_cases()))
def test_case(lines):
    campaign, result = play(lines[0].split()[1]), None
    for line in lines[1:]:
        if line.startswith("#? "):
            path, wanted = line[3:].split(" ", 1)
            state, wanted = campaign.state(), json.loads(wanted)
            value = {**state, **state["characters"], "result": result}
            for key in path.split("."):
                value = value[int(key)] if isinstance(value, list) else value[key]
            assert value == (pytest.approx(wanted, abs=1e-9) if isinstance(wanted, float) else wanted), line
            assert isinstance(value, bool) == isinstance(wanted, bool), line
        elif line.startswith("#! "):
            refused(campaign, line[3:])
        else:
            result = campaign.do(line).result
    assert campaign.state()["dice_left"] == 0
    assert campaign.log(language="fr") != campaign.log(language="en") or not campaign.log()
