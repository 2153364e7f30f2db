"""An afternoon of preparation, then the crypt: buttons alone, each moment within its taps."""

import re

from playwright.sync_api import expect
from tapping import PARTY, Seat, Table

HEROES = ["Aubin", "Berthe", "Côme", "Dagna"]
GHOULS = [f"Goule-{number}" for number in range(1, 5)]


def prepare(table):
    drawer = table.drawer
    table.tap(table.toolbar, "Préparation")
    table.tap(drawer, "Bestiaire")
    for name, fields in {"Goule": {"PV": "2d6+4", "Peur": "1"}, "Troll": {"PV": "30"}, "Rat": {}}.items():
        table.type("Nom", name)
        for label, value in fields.items():
            table.type(label, value)
        if name == "Goule":
            table.choose("Venin", "Venin du serpent d’ombre")
        table.send(drawer, "Garder le modèle")
        expect(drawer.get_by_role("button", name=name)).to_be_visible()

    table.tap(drawer, "Préparer")
    table.type("Nom de la scène", "Fosse")
    table.tap(drawer, "La jouer à blanc")
    table.tap(table.card("Aubin"), "Coup")
    table.type("Dégâts", "4")
    table.tap(drawer, "Infliger")
    rehearsal = table.page.locator(".recording")
    expect(rehearsal).to_contain_text("La cible : coup de 4")
    expect(table.card("Aubin")).to_contain_text("13/14")
    table.tap(table.top, "+1 h")
    expect(table.page.locator(".toast")).to_contain_text("scène")
    table.tap(table.card("Aubin"), "Plus")
    table.tap(drawer, "État, toxine")
    table.tap(drawer, "Ralenti")
    table.tap(drawer, "Appliquer")
    expect(rehearsal).to_contain_text(re.compile(r"La cible.*Ralenti"))
    table.tap(rehearsal, "Terminer")
    table.send(drawer, "Garder la scène")
    expect(drawer.locator(".steps summary")).to_have_text([re.compile("4"), re.compile("Ralenti")])
    expect(drawer.locator(".steps code").first).to_be_hidden()
    expect(drawer.locator(".steps code")).to_have_text([re.compile("degats @ 4"), "applique @ ralenti"])
    table.press("Escape")

    table.tap(table.page, "Ajouter des PNJ")
    table.tap(drawer, "Troll")
    table.tap(drawer, "En coulisses")
    table.submit("Ajouter")
    table.tap(table.card("Troll-1"), "Plus")
    table.tap(drawer, "Effet")
    table.type("Nom", "Régénération")
    table.choose("Ce qui change", "PV, au fil du temps")
    table.tap(drawer, "+2")
    table.tap(drawer, "Feu")
    table.submit("Donner l’effet")


def test_an_afternoon_of_preparation_and_the_crypt(server, gm, phone):
    table = Table(server, gm, [*PARTY, "dice 50", "buy Berthe potion pv=5"])
    seat, drawer = Seat(table, phone, "Dagna"), table.drawer
    before = seat.body.inner_html()
    prepare(table)
    assert (table.state()["models"], table.state()["prepared"]) == (["Goule", "Rat", "Troll"], ["Fosse"])
    assert (table.state("Aubin")["pv"], table.state()["elapsed"]) == (14, 0)
    assert seat.body.inner_html() == before
    seat.has_never_heard("goule", "troll", "fosse")

    table.tap(table.toolbar, "Préparation")
    table.tap(drawer, "Côme")
    table.submit("Jouer la scène")
    assert (table.state("Côme")["pv"], table.state("Côme")["conditions"]) == (5, ["ralenti"])

    with table.moment("The torch has an hour left", 4):
        table.tap(gm.locator(".coming"), "Agenda")
        table.type("Me rappeler", "La torche s’éteint")
        table.tap(drawer, "1 h")
        table.submit("Noter le rappel")
    expect(gm.locator(".coming li", has_text="La torche s’éteint")).to_contain_text(re.compile(r"dans 1\sh"))

    table.luck(2, 5, 8, 12, 1)
    with table.moment("Four ghouls spring from the dark", 4):
        table.tap(gm, "Ajouter des PNJ")
        table.tap(drawer, "Goule")
        table.type("Combien", "4")
        table.submit("Ajouter et combattre")
    assert [table.state(name)["pv"] for name in GHOULS] == [6, 9, 12, 16]
    expect(gm.locator(".turns li")).to_have_text([*HEROES, *GHOULS])
    assert all("apeure" in table.state(name)["conditions"] for name in HEROES)

    with table.moment("The priest blesses the party", 8):
        table.tap(table.toolbar, "Effet")
        table.type("Nom", "Bénédiction")
        table.tap(drawer, "+10")
        table.tap(drawer, "1 min")
        table.submit("Donner l’effet")
    table.send(table.top, "Annuler")
    table.send(table.top, "Rétablir")
    with table.moment("The priest blesses the party again", 3):
        table.tap(table.toolbar, "Effet")
        table.tap(drawer, "Bénédiction")
        table.submit("Donner l’effet")
    for name in HEROES:
        expect(table.card(name)).to_contain_text(re.compile(r"Bénédiction encore 1\smin.*\+10"))

    table.luck(50, 90, 10, 10)
    with table.moment("A ghoul's breath", 7):
        table.tap(table.toolbar, "Test")
        table.tap(drawer, "END")
        table.tap(drawer, "État, toxine")
        table.tap(drawer, "Sonné")
        table.tap(drawer, "1 tour")
        table.submit("Lancer")
    assert [name for name in HEROES if "sonne" in table.state(name)["conditions"]] == ["Berthe"]
    expect(table.card("Aubin").locator(".tested")).to_contain_text("Réussite")
    expect(table.card("Berthe").locator(".tested")).to_contain_text("Échec")
    expect(table.story.locator(".chapter").first).to_contain_text("10 Bénédiction")

    table.luck(90, 90, 10)
    with table.moment("A fireball on three", 8):
        table.tap(table.card("Goule-1"), "Coup")
        for name in ("Goule-2", "Goule-3"):
            table.tap(table.card(name), name)
        table.type("Dégâts", "10")
        table.tap(drawer, "Feu")
        table.tap(drawer, "Test pour moitié")
        table.submit("Infliger")
    assert [table.state(name)["pv"] for name in GHOULS] == [0, 0, 7, 16]

    with table.moment("A spell costs 3 Sang-froid", 3):
        table.tap(table.card("Côme"), "Sang-froid")
        table.tap(drawer, "3")
        table.submit("− Retirer")
    assert table.state("Côme")["sf"] == 7

    table.send(table.card("Troll-1"), "Entrer")
    table.behind_the_scenes("set Troll-1 pv=20")
    table.pass_turns_to("Dagna")
    with table.moment("Two ghouls have fallen, and their turns go by", 1):
        table.send(table.top, "Tour suivant")
    assert table.state()["turn"] == "Goule-3"

    table.luck(90, 9)
    table.tap(table.card("Dagna"), "Coup")
    table.type("Dégâts", "18")
    table.submit("Infliger")
    assert (table.state("Dagna")["down"], table.state("Dagna")["afflictions"]) == (True, ["serpent-d-ombre"])
    table.pass_turns_to("Troll-1")
    assert table.state("Troll-1")["pv"] == 22
    table.send(table.card("Troll-1"), "Retirer")
    assert table.state("Troll-1")["effects"] == []

    with table.moment("Dagna is down, and Berthe has the potion", 2), table.command():
        table.taps += 1
        table.card("Dagna").get_by_role("button", name=re.compile("Berthe.*potion|[Pp]otion.*Berthe")).click()
    assert table.state("Dagna")["pv"] == 5
    seat.has_never_heard("fosse", "torche")
