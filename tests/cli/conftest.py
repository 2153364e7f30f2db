import io
import json
import sys
from typing import NamedTuple

import pytest

from chevet.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def chevet(capsys, monkeypatch, tmp_path):
    """Runs the program in an empty folder, in English, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")

    def run(*arguments, stdin="", status=0, warns=False):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        ran = Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())
        assert ran.status == status, ran
        assert bool(ran.err) == (status == 2 or warns), ran
        return ran

    return run


@pytest.fixture
def campaign(chevet, tmp_path):
    scene = "game brigandyne seed=1\nadd Aubin pv=14 END=40\nadd Berthe pv=12"
    chevet("run", "-", "--campaign", "c.chevet", stdin=scene)
    return tmp_path / "c.chevet"
