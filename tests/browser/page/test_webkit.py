"""The page in a real WebKit."""

import os
import shutil

import pytest
from webkit import PROGRAMS, started_webkit


@pytest.fixture
def webkit(dist, tmp_path):
    if not all(map(shutil.which, PROGRAMS)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install webkit2gtk-driver, xvfb and xauth")
    with started_webkit(tmp_path) as started:
        yield started


def test_the_page_warns_of_the_seven_days_then_plays_and_survives_a_reload(webkit, address):
    webkit.ask("/url", url=f"{address}#language=fr")
    webkit.shows("efface vos campagnes après sept jours")
    webkit.press("Jouer ici quand même")
    webkit.press("Démo Brigandyne")
    webkit.shows("Côme")
    webkit.send("damage Côme 2")
    webkit.shows("Côme perd 2 PV")
    webkit.ask("/refresh")
    webkit.shows("Côme perd 2 PV")
    assert "%" not in webkit.text()
    webkit.send("pronostic Dagna 1jour")
    webkit.shows("%")
