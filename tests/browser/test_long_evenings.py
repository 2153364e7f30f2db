"""Weeks of play in a few taps: a siege, with no command typed."""

import re

from playwright.sync_api import expect
from tapping import PARTY, Table


def test_three_weeks_of_siege(server, gm):
    table = Table(server, gm, [*PARTY, "model Garde pv=1d6+40 END=40"])
    with table.moment("The garrison", 5):
        table.tap(gm, "Ajouter des PNJ")
        table.tap(table.drawer, "Garde")
        table.type("Combien", "36")
        table.type("Équipe (facultatif)", "Garnison")
        table.submit("Ajouter")
    garrison = table.card("Garnison")

    table.tap(table.toolbar, "Voyage")
    table.tap(table.drawer, "Réserves")
    table.tap(table.drawer, "Garnison")
    table.type("Rations de vivres", "900")
    expect(table.drawer.locator("footer")).to_contain_text("25 jours")
    table.submit("Enregistrer")

    with table.moment("One guard brings the fever", 7):
        table.tap(gm.locator(".coming"), "Agenda")
        table.tap(table.drawer, "Épidémie")
        table.tap(table.drawer, "Garnison")
        table.tap(table.drawer, "Grippe")
        table.tap(table.drawer, "3")
        table.submit("Lancer l’épidémie")
    assert table.state("Garde-1")["afflictions"] == ["grippe"]

    table.behind_the_scenes("advance 2days")
    sick = garrison.get_by_role("button", name=re.compile(r"\d+ malades")).inner_text().split()[0]
    with table.moment("The sick are isolated", 3):
        table.tap(gm.locator(".coming"), "Agenda")
        table.tap(table.drawer, "Bilan")
        expect(table.drawer.locator(".census")).to_contain_text(re.compile(rf"40 personnages{sick} malades"))
        table.submit("Isoler les malades")
    expect(garrison).to_contain_text(f"{sick} isolés")

    with table.moment("Three weeks pass", 2):
        table.tap(table.top, "Autre durée")
        table.send(table.drawer, "3 semaines")
    expect(table.top).to_contain_text("Jour 24")
    expect(table.story.get_by_role("table").first).to_contain_text(re.compile("malades", re.IGNORECASE))
    expect(gm.locator(".underway")).to_contain_text(re.compile(r"Vivres\s: 72, soit 2 jours"))


def test_a_stock_follows_the_meals_until_it_is_edited(server, gm):
    table = Table(server, gm, [*PARTY, "stock party food=20 water=20"])
    table.tap(gm.locator(".underway"), "Vivres")
    table.type("Rations d’eau", "")
    table.behind_the_scenes("advance 1day")
    expect(table.drawer.get_by_label("Rations de vivres")).to_have_value("16")
    table.submit("Enregistrer")
    assert table.state()["stocks"]["party"] == {"food": 16, "water": None}
