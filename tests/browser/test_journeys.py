"""Journeys in a few taps, in both games: a desert, a pass and the sea."""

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
        re.compile(
            r"28,8 km par jour\s: 576 km en 20 jours.*Eau\s: 60, soit 12 jours. Il en manque pour 8 jours"
        )
    )
    expect(verdicts).to_have_count(1, timeout=FORECAST_MS)

    with table.moment("By day or by night?", 6):
        table.tap(table.drawer, "De jour ou de nuit")
        table.type("Marche de nuit : degrés au camp, le jour", "40")
    expect(verdicts).to_have_text([re.compile("^De jour"), re.compile("^De nuit")], timeout=FORECAST_MS)
    expect(table.drawer.get_by_role("table")).to_contain_text("%")
    expect(table.drawer.get_by_role("table")).to_contain_text(re.compile("Jour 20, 16:00.*Jour 21, 02:00"))
    tired = table.drawer.get_by_role("row").filter(has_text="De jour")
    expect(tired).to_contain_text("Fatigue")
    expect(tired.get_by_role("cell").last).not_to_contain_text("100")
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
        table.type("Heures de route", "10")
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
    table.type("Heures de route", "20")
    expect(table.drawer.locator("footer .warn")).to_contain_text("sommeil")
    table.type("Heures de route", "7,5")
    expect(table.drawer.locator("footer .preview")).to_contain_text("27 km par jour")
    table.submit("Se mettre en route")
    table.send(gm.locator(".underway"), "Abandonner")
    expect(gm.locator(".underway")).to_be_hidden()
    assert table.state()["agenda"] == []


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
    table.type("Degrés la nuit", "−10")
    expect(table.drawer).to_contain_text("Des vêtements chauds")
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
    expect(table.drawer.locator("footer .warn")).to_contain_text(["Il en manque", "ne servira pas"])


def test_the_keyboard_reaches_a_preview_only_when_it_scrolls(server, gm):
    table = Table(server, gm, CARAVAN, "guerre-astrale")
    preview = table.drawer.locator("footer .preview")
    table.tap(table.toolbar, "Voyage")
    table.type("ou jours de route", "3")
    expect(preview).to_contain_text("km par jour")
    expect(preview).to_have_attribute("tabindex", "-1")
    table.tap(table.toolbar, "Déplacement")
    expect(preview).to_have_attribute("tabindex", "0")


def test_the_plan_is_changed_from_its_row_and_keeps_the_distance_done(server, gm):
    lines = "journey party distance=100km hours=7h30 day=40+1d6 night=5 sleep=8h", "advance 1day"
    table = Table(server, gm, [*CARAVAN, *lines], "guerre-astrale")
    underway, summary = gm.locator(".underway"), table.drawer.locator("footer .preview")
    table.tap(underway, "Modifier")
    for label, value in {
        "Heures de route": "7,5",
        "Heures de sommeil": "8",
        "Degrés le jour": "40+1d6",
    }.items():
        expect(table.drawer.get_by_label(label, exact=True)).to_have_value(value)
    expect(summary).to_contain_text(re.compile(r"27 km par jour\. .*Jour 4"))
    table.type("Heures de route", "12")
    table.type("Degrés le jour", "")
    expect(summary).to_contain_text(re.compile(r"43,2 km par jour\. .*Jour 3"))
    plans = table.drawer.get_by_role("table")
    expect(plans).to_contain_text(
        re.compile("Comme prévu.*Jour 4.*Nouveau plan.*Jour 3"), timeout=FORECAST_MS
    )
    table.submit("Changer de plan")
    expect(underway).to_contain_text(re.compile("27 km sur 100 km.*Jour 3"))
    assert table.state("Nour")["temperature"] == 20

    table.tap(underway, "Modifier")
    table.drawer.get_by_text("Autres options").click()
    table.type("Autre but : à combien de km d’ici", "10")
    table.submit("Changer de plan")
    expect(underway.get_by_role("listitem")).to_have_text(re.compile("groupe — 0 m sur 10 km"))

    table.tap(underway, "Modifier")
    table.behind_the_scenes("advance 1day")
    table.tap(table.drawer, "Changer de plan")
    expect(table.drawer.get_by_role("alert")).to_contain_text("Ce voyage est terminé")


def test_the_row_halts_shelters_leaves_someone_and_departs(server, gm):
    table = Table(server, gm, [*CARAVAN, "journey party days=3 day=50"], "guerre-astrale")
    underway = gm.locator(".underway")
    for button, status, degrees in (
        ("Halte", "à l’arrêt", 50),
        ("Tous à l’abri", "à l’abri", 20),
        ("Repartir", "en route", 50),
    ):
        table.send(underway, button)
        expect(underway.locator(".how-far")).to_contain_text(status)
        assert table.state("Nour")["temperature"] == degrees
    table.tap(underway, "Laisser")
    table.tap(table.drawer, "Nour")
    table.submit("Faire halte")
    expect(underway).to_contain_text("en route, sans Nour")
    table.send(underway, "Reprendre avec Nour")
    expect(underway).not_to_contain_text("Nour")


def test_over_the_pass(server, gm):
    table = Table(server, gm, [line.replace("pv=", "pv=1") for line in PARTY])
    summary = table.drawer.locator("footer .preview")
    table.tap(table.card("Côme"), "Côme")
    table.tap(table.toolbar, "Effet")
    table.type("Nom", "Fourrures")
    table.choose("Ce qui change", "Rend insensible")
    table.choose("Lequel", "Grand froid")
    table.submit("Donner")

    with table.moment("Over the pass", 12):
        table.tap(table.toolbar, "Voyage")
        table.tap(table.drawer, "Départ")
        table.type("Distance (km)", "45")
        expect(summary).to_contain_text("Indiquez les kilomètres par jour")
        table.type("Kilomètres par jour", "15")
        table.choose("Dangers en route", "Grand froid")
        table.choose("Dangers jour et nuit", "Soif")
        table.type("Jours de vivres", "2,5")
        expect(table.drawer).to_contain_text("Des vêtements chauds")
        expect(summary).to_contain_text(
            re.compile("45 km en 3 jours.*Jour 3, 16:00.*10, soit 2 jours.*1 jour")
        )
        table.submit("Se mettre en route")

    table.behind_the_scenes("advance 9h")
    assert table.state("Aubin")["hazards"] == ["soif"]
    assert (table.state("Aubin")["pv"], table.state("Côme")["pv"]) == (114 - 8, 19)


def test_someone_is_exhausted_on_the_way(server, gm):
    lines = "journey party distance=90km", "later 14:00 set Oreste fatigue=30"
    table = Table(server, gm, [*CARAVAN, *lines], "guerre-astrale")
    table.send(gm.locator(".underway"), "Avancer")
    stop = gm.locator(".notice.stop")
    expect(stop).to_contain_text(re.compile("Oreste.*Tous à l’abri.*Continuer sans Oreste.*Forcer Oreste"))
    with table.moment("Brann is exhausted at 14:00", 1):
        table.send(stop, "Continuer sans Oreste")
    expect(gm.locator(".underway")).to_contain_text("en route, sans Oreste")


def test_ten_weeks_at_sea(server, gm):
    crew = "add Marin pv=12 END=40 count=19", "team Équipage all", "supply Citrons lack=faim"
    table = Table(server, gm, [*PARTY, *crew, "stock Équipage Citrons=644"])
    summary, underway = table.drawer.locator("footer .preview"), gm.locator(".underway")
    with table.moment("Ten weeks at sea", 15):
        table.tap(table.toolbar, "Voyage")
        table.tap(table.drawer, "Départ")
        table.choose("Autre groupe", "Équipage")
        table.choose("Comment", "En bateau")
        table.type("ou jours de route", "70")
        table.type("Kilomètres par jour", "150")
        expect(summary).to_contain_text(
            re.compile(r"10\s500 km en 70 jours.*Citrons.*28 jours.*pour 42 jours")
        )
        expect(table.drawer.locator(".odds-verdict")).to_contain_text(
            "sur 23 personnages", timeout=FORECAST_MS
        )
        table.submit("Se mettre en route")
        table.send(underway, "Avancer")
    expect(table.top).to_contain_text("Jour 29, 12:00")
    expect(gm.locator(".notice.stop")).to_contain_text("Citrons")
    expect(underway.get_by_role("listitem")).to_contain_text(re.compile("4225 km, jour 29 sur 70.*Citrons"))
