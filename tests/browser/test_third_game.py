"""A game that the screen has never heard of is played on it, after one registering line."""

from playwright.sync_api import expect
from tapping import Table

from chevet import games


def test_a_third_game_has_forms_for_its_own_verbs(monkeypatch, server, gm):
    monkeypatch.setitem(games.MODULES, "pocket", "pocket_game.game")
    table = Table(server, gm, [], "pocket")
    table.tap(gm, "Créer un personnage")
    for label, text in {"Nom": "Pim", "PV": "9", "Cran": "4"}.items():
        table.type(label, text)
    table.submit("Ajouter")

    table.tap(table.toolbar, "Pinçon")
    table.tap(table.drawer, "Pim")
    table.type("Combien", "2")
    table.tap(table.drawer, "Des deux mains")
    expect(table.drawer.locator(".preview")).to_contain_text("5/9")
    table.submit("Pincer")

    table.tap(table.card("Pim"), "Plus")
    table.send(table.drawer, "Lance ses vrais dés")
    table.tap(table.card("Pim"), "Plus")
    table.tap(table.drawer, "Defie")
    table.type("Malus", "2")
    table.submit("Defie")
    expect(gm.locator(".question")).to_contain_text("2 ou moins")
    table.send(gm.locator(".question"), "Échec")
    assert table.state("Pim")["pv"] == 4

    table.tap(table.card("Pim"), "État")
    table.tap(table.drawer, "Piqûre")
    table.tap(table.drawer, "Jet de résistance")
    table.submit("Appliquer")
    expect(table.card("Pim")).to_contain_text("Piqûre")
    gm.goto("/")
    expect(gm.get_by_label("Jeu de poche")).to_be_attached()
