import re

from one_file import START_MS, Tab
from playwright.sync_api import expect


def test_a_long_prognosis_is_exact_and_a_slow_one_lets_a_hit_through_and_stops(context, address):
    tab = Tab.open(context, address).demo("Guerre Astrale")
    tab.do("add Ys pv=30 robustesse=5 temperature=-22", "pronostic Ys 30j")
    expect(tab.drawer).to_contain_text(re.compile(r"Fatigue dans 30.jours.: 677,9"), timeout=START_MS)

    tab.do("pronostic Ys 100ans")
    expect(tab.drawer.get_by_role("progressbar")).to_be_visible()
    tab.do("degats Ys 4")
    tab.shows("Ys", 26)
    tab.press("Arrêter", tab.drawer)
    expect(tab.drawer).to_contain_text("Calcul arrêté")
