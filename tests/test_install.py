"""Chevet as a stranger installs it, away from the checkout. Slow, and it downloads: CI only."""

import os
import re
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="set CI=true to test the installation")


def output(*command, **options):
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def wheel(folder):
    output(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    [built] = folder.glob("*.whl")
    tracked = output("git", "ls-files", cwd=ROOT / "src").splitlines()
    with zipfile.ZipFile(built) as archive:
        assert set(tracked) <= set(archive.namelist())
    return built


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


def check_screen(address):
    place = urlsplit(address)
    with httpx.Client(base_url=f"http://{place.netloc}", follow_redirects=True, trust_env=False) as browser:
        page = browser.get(address).raise_for_status().text
        assert 'lang="fr"' in page and "/static/ui/screen/main.js" in page
        party = browser.post("/ui/c/fleche", json={"request": {"ask": "screen"}}).raise_for_status().text
        assert "Cédric" in party and "Poison de l’exemple" in party
        # Type declarations are for `tsc` alone.
        wanted = ("ui", "games/*.js", ":!*.d.ts")
        assets = output("git", "ls-files", *wanted, cwd=ROOT / "src/chevet").splitlines()
        assert {".css", ".js"} <= {Path(asset).suffix for asset in assets}
        for asset in assets:
            assert browser.get(f"/static/{asset}").raise_for_status().content


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_chevet_plays_a_scene_in_french_and_serves_the_screen(tmp_path, source):
    venv.create(tmp_path / "venv")
    python, chevet = (tmp_path / "venv" / SCRIPTS / name for name in ("python", "chevet"))
    pip = (sys.executable, "-m", "pip", "--python", python.parent.parent)
    output(*pip, "install", "--no-compile", source(tmp_path / "dist"))
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    variables |= {"LC_ALL": "fr_FR.UTF-8", "PYTHONUTF8": "1", "XDG_DATA_HOME": str(tmp_path / "data")}
    away = {"cwd": tmp_path, "env": variables}
    assert Path(output(python, "-c", "import chevet; print(chevet.__file__)", **away)).is_relative_to(
        tmp_path
    )

    story = output(chevet, "run", "fleche-empoisonnee", "--campaign", "fleche.chevet", **away)
    assert "2d10 (7) + 5 Robustesse = 12, il fallait plus de 13" in story
    assert "Peste bubonique" in output(chevet, "rules", "peste-bubonique", **away)
    assert "Cédric" in output(chevet, "export", "fleche.chevet", "--format", "html", **away)

    serve = [chevet, "serve", "fleche.chevet", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8", **away) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\S+", line) for line in server.stdout)
            check_screen(next(filter(None, found))[0])
        finally:
            server.terminate()
