"""Weeks of play in a few taps: a desert and a siege, with no command typed."""

import re

from playwright.sync_api import expect
from tapping import PARTY, Table

CARAVAN = (
    "add Ilyas,Oreste pv=34 robustesse=5 move=10",
    "add Maëlle,Sève,Nour pv=24 robustesse=3 move=10",
)
FORECAST_MS = 60_000


def test_twenty_days_of_desert(server, gm):
    table = Table(server, gm, CARAVAN, "guerre-astrale")
    summary, underway = table.drawer.locator("footer .preview"), gm.locator(".underway")
    verdicts = table.drawer.locator(".odds-verdict")

    def fill_in_the_desert():
        table.type("Degrés le jour", "50")
        table.type("Degrés la nuit", "5")

    with table.moment("Setting out", 14):  # and one to leave, after the forecast
        table.tap(table.toolbar, "Voyage")
        table.type("Distance (km)", "576")
        fill_in_the_desert()
        table.type("Jours d’eau", "12")
    expect(summary).to_contain_text(
        re.compile(r"28,8 km par jour\s: 576 km en 20 jours.*L’eau tient 12 jours")
    )
    expect(verdicts).to_have_count(1, timeout=FORECAST_MS)

    with table.moment("By day or by night?", 6):
        table.tap(table.drawer, "De jour ou de nuit")
        table.type("Marche de nuit : degrés au camp, le jour", "40")
    expect(verdicts).to_have_text([re.compile("^De jour"), re.compile("^De nuit")], timeout=FORECAST_MS)
    expect(table.drawer.get_by_role("table")).to_contain_text("%")
    expect(table.drawer.get_by_role("table")).to_contain_text(re.compile("Jour 20, 16:00.*Jour 21, 02:00"))
    expect(verdicts.last).to_be_in_viewport()
    table.submit("Se mettre en route")
    assert table.state()["stocks"]["party"]["water"] == 60
    expect(underway.get_by_role("listitem")).to_have_text(re.compile("groupe — 0 m sur 576 km"))

    with table.moment("The days pass", 1):
        table.send(underway, "Avancer")
    expect(table.top).to_contain_text("Jour 13, 12:00")
    expect(underway).to_contain_text(re.compile(r"360 km sur 576 km.*Eau\s: plus rien"))
    assert table.story.locator(".line").count() < 25

    table.tap(underway, "Eau")
    table.drawer.get_by_role("button", name="+ 1 semaine").last.click()
    expect(summary).to_contain_text("35, soit 7 jours")
    table.submit("Enregistrer")

    with table.moment("The scouts leave", 8):
        for scout in ("Ilyas", "Maëlle"):
            table.tap(table.card(scout), scout)
        table.tap(table.toolbar, "Voyage")
        table.type("ou jours de route", "3")
        table.type("Heures de marche", "10")
        fill_in_the_desert()
        table.submit("Se mettre en route")
    expect(underway.get_by_role("listitem").last).to_contain_text(re.compile("Ilyas, Maëlle.*jour 1 sur 3"))

    table.send(underway, "Avancer")
    expect(table.story).to_contain_text("Arrivée pour Ilyas, Maëlle")
    table.send(underway, "Avancer")
    expect(table.story).to_contain_text(re.compile(r"Arrivée.*576 km en 20 jours"))
    expect(underway.get_by_role("listitem")).to_have_count(0)
    assert table.state()["remainder"] == 0


def test_a_journey_says_what_stops_it_and_is_given_up_in_one_tap(server, gm):
    table = Table(server, gm, CARAVAN, "guerre-astrale")
    table.tap(table.toolbar, "Voyage")
    table.tap(table.drawer, "Se mettre en route")
    expect(table.drawer.get_by_role("alert")).to_contain_text("une distance ou un nombre de jours")
    table.type("ou jours de route", "2")
    table.type("Heures de marche", "20")
    expect(table.drawer.locator("footer .warn")).to_contain_text("sommeil")
    table.type("Heures de marche", "7,5")
    expect(table.drawer.locator("footer .preview")).to_contain_text("27 km par jour")
    table.submit("Se mettre en route")
    table.send(gm.locator(".underway"), "Abandonner")
    expect(gm.locator(".underway")).to_be_hidden()
    assert table.state()["agenda"] == []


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


def test_a_journey_takes_units_and_a_missing_move_and_ends_with_no_time_left_over(server, gm):
    table = Table(server, gm, [*CARAVAN, "add Ysolde pv=30"], "guerre-astrale")
    summary = table.drawer.locator("footer .preview")
    table.tap(table.toolbar, "Voyage")
    table.type("Distance (km)", "65 km")
    table.type("Jours d’eau", "1 jour")
    expect(summary).to_contain_text("Le Mouvement d’Ysolde est à 0")
    table.type("Mouvement manquant", "10 m")
    expect(summary).to_contain_text(re.compile("65 km en 3 jours.*ignore la faim et la soif"))
    table.type("Degrés le jour", "trente")
    expect(summary).to_contain_text(re.compile(r"Degrés le jour\s» attend un nombre"))
    table.type("Degrés le jour", "30 °C")
    table.submit("Se mettre en route")

    table.send(gm.locator(".underway"), "Avancer")
    expect(table.story).to_contain_text("Plus d’eau")
    table.send(gm, "Reprendre")
    expect(table.story).to_contain_text(re.compile(r"Arrivée.*65 km en 3 jours"))
    assert table.state()["remainder"] == 0


def test_scouts_are_told_that_they_would_not_drink_their_own_water(server, gm):
    table = Table(server, gm, [*CARAVAN, "stock party water=2"], "guerre-astrale")
    table.tap(table.card("Ilyas"), "Ilyas")
    table.tap(table.toolbar, "Voyage")
    table.type("ou jours de route", "3")
    table.type("Jours d’eau", "3")
    expect(table.drawer.locator("footer .warn")).to_contain_text(["pas un jour d’eau", "ne servira pas"])


def test_the_keyboard_reaches_a_preview_only_when_it_scrolls(server, gm):
    table = Table(server, gm, CARAVAN, "guerre-astrale")
    preview = table.drawer.locator("footer .preview")
    table.tap(table.toolbar, "Voyage")
    table.type("ou jours de route", "3")
    expect(preview).to_contain_text("km par jour")
    expect(preview).to_have_attribute("tabindex", "-1")
    table.tap(table.toolbar, "Déplacement")
    expect(preview).to_have_attribute("tabindex", "0")
