"""run.py and the launchers, in a copy of the folder."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
NEEDED = ("run.py", "Chevet.cmd", "Chevet.command", "pyproject.toml", "pins.txt", "README.md", "LICENSE")


@pytest.fixture
def folder(tmp_path):
    copy = tmp_path / "Jérôme & l’été" / "mon chevet"
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in NEEDED:
        shutil.copy(ROOT / name, copy)
    return copy


def start(*command, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    variables = inherited | {"PYTHONUTF8": "1"} | variables
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=variables)


@pytest.mark.skipif(not os.environ.get("CI"), reason="set CI=true to test the installation")
def test_a_broken_environment_is_remade_once_and_survives_a_move(folder, monkeypatch):
    monkeypatch.setenv("PIP_COMPILE", "false")  # most of an installation's time
    (folder / ".venv/bin").mkdir(parents=True)
    (folder / ".venv/bin/python").write_text("not a program")
    first = start(sys.executable, folder / "run.py", "--version")
    assert first.stdout.startswith("Chevet ") and ".venv folder is damaged" in first.stderr
    [link] = folder.glob(".venv/**/*chevet.pth")
    assert link.read_bytes().isascii(), "Windows reads this file in its own code page"
    second = start(sys.executable, folder.rename(folder.with_name("ailleurs")) / "run.py", "--version")
    assert (second.stdout, second.stderr) == (first.stdout, "")


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "pins.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(not pin.url and str(pin.specifier).startswith("==") for pin in pins)
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        versions = [str(pin.specifier).removeprefix("==") for pin in pins if pin.name == wanted.name]
        assert versions and all(version in wanted.specifier for version in versions), f"{wanted}: run .ci/pin"


@pytest.mark.skipif(sys.platform == "win32", reason="a shell script")
def test_the_launcher_hands_its_arguments_to_run_py(folder):
    (folder / "run.py").write_text("import sys; print(sys.argv[1:])")
    assert start(folder / "Chevet.command", "serve", "un été").stdout == "['serve', 'un été']\n"
