"""The acceptance cases.

A case begins with `#= its name` and is a scene, played with strict dice. `#? PATH JSON` claims a value of
the state or of the last result, and `#! LINE` claims that a line is refused. `#< FILE` imports a file.
"""

import json
from pathlib import Path

import pytest
from helpers import refused

import chevet
import chevet.cli

CASES = Path(__file__).parent / "cases"


def read_cases():
    for path in sorted(CASES.glob("*.scene")):
        for block in ("\n" + path.read_text(encoding="utf-8")).split("\n#= ")[1:]:
            name, *lines = block.splitlines()
            yield pytest.param([line for line in lines if line.strip()], id=f"{path.stem}: {name}")


@pytest.mark.parametrize("lines", list(read_cases()))
def test_case(lines, tmp_path):
    file = tmp_path / "case.chevet" if any(line.startswith("#< ") for line in lines) else None
    with chevet.Campaign.create(lines[0].split()[1], file, strict_dice=True) as campaign:
        play_case(campaign, lines, file)


def play_case(campaign, lines, file):
    result = None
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
        elif line.startswith("#< "):
            source, *options = line[3:].split()
            assert not chevet.cli.main(["import", str(file), str(CASES / source), *options]), line
        else:
            result = campaign.do(line).result
    assert campaign.state()["dice_left"] == 0
    assert campaign.log(language="fr") != campaign.log(language="en") or not campaign.log()
