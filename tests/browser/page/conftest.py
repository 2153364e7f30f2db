import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from one_file import watched

ROOT = Path(__file__).parents[3]
OPTIONS = {"locale": "fr-FR", "viewport": {"width": 1366, "height": 768}}


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """Built afresh, so that it is never behind the source."""
    if not ((ROOT / "build/page").exists() or os.environ.get("CI")):
        pytest.skip("The page's tools are absent: `python run.py --page` fetches them")
    folder = tmp_path_factory.mktemp("dist é")
    # Two test processes would fill the builder's cache at once.
    with FileLock(ROOT / "build/page.lock"):
        subprocess.run([sys.executable, "-m", "chevet.browser.builder", folder], check=True)
    return folder


@pytest.fixture
def address(dist):
    return (dist / "chevet.html").as_uri()


@pytest.fixture
def context(browser, dist):
    with watched(browser.new_context(**OPTIONS)) as context:
        yield context


@pytest.fixture
def launch(browser, chromium, tmp_path):
    """Each call starts the same browser anew, with its data on the disk."""
    kind = browser.browser_type
    return lambda: watched(
        kind.launch_persistent_context(tmp_path / "profile", executable_path=chromium, **OPTIONS)
    )
