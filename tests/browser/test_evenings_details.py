"""The rest of the GM's screen: every other form, the keyboard, live updates and small screens."""

import re

import pytest
from playwright.sync_api import expect
from tapping import PARTY, Table


def open_form(table, who, label):
    table.tap(table.card(who), "Plus")
    table.tap(table.drawer, label)


def test_every_other_brigandyne_command_has_its_buttons(server, gm):
    table = Table(server, gm, [*PARTY, "damage Aubin 9", "apply Berthe confus"])
    drawer = table.drawer

    table.tap(table.toolbar, "Plus")
    table.tap(drawer, "Dés")
    table.tap(drawer, "Dés lancés d’avance")
    table.type("Résultats, dans l’ordre", "41, 30 99 99")
    table.submit("Mettre en attente")
    open_form(table, "Aubin", "Test")
    table.tap(drawer, "FOR")
    table.tap(drawer, "−10")
    expect(drawer.locator(".preview")).to_contain_text("32 ou moins")
    table.submit("Lancer")
    expect(table.story).to_contain_text(re.compile(r"\(41\).*échec"))

    open_form(table, "Aubin", "Médecin")
    expect(drawer.get_by_role("combobox", name="Qui est le médecin")).to_have_value("Côme")
    table.submit("Consulter")
    expect(table.card("Aubin")).to_contain_text("Suivi médical")
    open_form(table, "Aubin", "Acheter un remède")
    table.tap(drawer, "Potion")
    table.type("PV rendus", "2")
    table.submit("Acheter")
    table.send(gm.locator(".notice"), "Vider")
    open_form(table, "Aubin", "Prendre un remède")
    table.tap(drawer, "Potion")
    table.submit("Prendre")
    open_form(table, "Aubin", "Guérison")
    table.type("PV rendus", "1")
    table.submit("Guérir")
    assert (table.state("Aubin")["pv"], table.state()["dice_left"]) == (11, 0)

    open_form(table, "Berthe", "Ignorer un handicap")
    table.submit("Dépenser")
    expect(table.card("Berthe")).to_contain_text("Ignore l’état Confus")
    table.tap(table.card("Berthe"), "Confus")
    table.tap(drawer, "Changer la durée")
    table.tap(drawer, "3 tours")
    table.submit("Changer")
    expect(table.card("Berthe")).to_contain_text("Confus encore 3 tours")

    open_form(table, "Dagna", "Enduire une arme")
    table.tap(drawer, "Venin du serpent d’ombre")
    table.submit("Enduire")
    table.tap(table.top, "Combat")
    drawer.locator(".grip").last.drag_to(drawer.get_by_role("listitem").first)
    table.tap(drawer, "Côme")
    table.submit("Commencer")
    table.luck(99, 4)
    table.tap(table.card("Berthe"), "Coup")
    table.type("Dégâts", "3")
    table.submit("Infliger")
    assert table.state("Berthe")["afflictions"] == ["serpent-d-ombre"]
    table.tap(table.top, "Ordre du tour")
    for name in ("Côme", "Aubin"):
        table.tap(drawer, name)
    table.tap(drawer, "Monter Côme")
    table.submit("Enregistrer")
    expect(gm.locator(".turns li")).to_have_text(["Dagna", "Côme", "Berthe"])
    table.tap(gm, "Ajouter des PNJ")
    table.type("Nom", "Rat")
    table.type("Combien", "2")
    table.submit("Ajouter et combattre")
    expect(gm.locator(".turns li")).to_have_text(["Dagna", "Côme", "Berthe", "Rat-1", "Rat-2"])

    for name in ("Aubin", "Côme"):
        table.tap(table.card(name), name)
    table.tap(table.toolbar, "Fiche")
    table.type("Volonté", "60")
    table.submit("Enregistrer")
    sheets = [(one["stats"]["VOL"], one["pv_max"]) for one in table.state()["characters"].values()]
    assert sheets[:4] == [(60, 14), (35, 11), (60, 9), (35, 16)]
    open_form(table, "Aubin", "Retirer de la table")
    table.submit("Retirer")
    expect(table.card("Aubin")).to_have_count(0)
    table.tap(table.toolbar, "Plus")
    table.tap(drawer, "Nouvelle scène")
    table.submit("Changer de scène")


def test_guerre_astrale_tests_and_stat_blocks_in_english(server, gm):
    table = Table(server, gm, ["add Kael pv=30 vitesse=3", "dice 9"], "guerre-astrale")
    gm.goto(f"{table.path}?lang=en")
    table.tap(table.card("Kael"), "More")
    table.tap(table.drawer, "Test")
    table.tap(table.drawer, "Vitesse")
    table.submit("Roll")
    expect(table.story).to_contain_text(re.compile("12.*success"))
    table.tap(table.toolbar, "More")
    table.tap(table.drawer, "Paste a toxin")
    table.type("Name", "ciguë")
    table.type("Stat block, as the book writes it", "Immédiat: force(40), effet(-4 PV)")
    table.submit("Define")
    table.tap(table.card("Kael"), "Afflict")
    table.type("Condition, hazard, poison or disease", "cigue")
    table.press("Enter")
    table.submit("Apply")
    table.send(table.top, "+1 h")
    assert (table.state("Kael")["pv"], table.state()["elapsed"]) == (26, 3600)


def test_the_keyboard_alone_plays(server, gm):
    table, keys = Table(server, gm, [*PARTY, "set Dagna rolls=manual"]), gm.keyboard
    with table.command():
        keys.type("2d5\n")
    assert table.state("Berthe")["pv"] == 7
    expect(table.drawer).to_be_hidden()
    with table.command():
        keys.press("Control+z")
    assert table.state("Berthe")["pv"] == 11
    expect(table.story).not_to_contain_text("perd")
    with table.command():
        keys.press("Control+y")
    expect(table.story).to_contain_text("Berthe perd 4 PV")

    keys.type("/test Da")
    expect(gm.get_by_role("option", name="Dagna")).to_be_visible()
    keys.press("Tab")
    with table.command():
        keys.type("FOR\n")
    expect(gm.locator(".question")).to_contain_text(re.compile("48 ou moins.*48.%"))
    keys.type("101\n")
    expect(gm.locator(".question").get_by_role("alert")).to_contain_text("100")
    with table.command():
        keys.type("47\n")
    expect(table.story.locator(".chapter").first).to_contain_text("réussite")

    keys.type("degats Personne 3\n")
    expect(gm.locator(".command-bar").get_by_role("alert")).to_contain_text("Personne")
    bar = gm.get_by_label("Ligne de commande")
    expect(bar).to_have_value("degats Personne 3")
    bar.fill("pronostic Berthe 2j")
    keys.press("Enter")
    expect(table.drawer).to_contain_text(re.compile(r"D’ici 2.jours, Berthe ne court aucun danger"))


def test_live_updates_keep_typing_and_focus_and_a_double_tap_counts_once(server, gm):
    table = Table(server, gm, [*PARTY, 'add "<b>Éloi</b>" pv=5', "combat start Aubin,Berthe,Côme"])
    expect(table.card("<b>Éloi</b>")).to_contain_text("<b>Éloi</b>")
    table.tap(table.card("Berthe"), "Coup")
    gm.keyboard.type("1")
    table.behind_the_scenes("damage Berthe 3")
    gm.keyboard.type("0")
    expect(table.drawer.get_by_label("Dégâts", exact=True)).to_have_value("10")
    expect(table.drawer.locator(".preview")).to_contain_text("0/11")
    table.press("Escape")
    hit = table.card("Berthe").get_by_role("button", name="Coup")
    table.behind_the_scenes("heal Berthe 1", "heal Berthe 1")
    expect(hit).to_be_focused()
    expect(table.story).to_contain_text("Berthe perd 2 PV")

    with table.command():
        table.top.get_by_role("button", name="Tour suivant").dblclick(delay=100)
    assert table.state()["turn"] == "Berthe"

    table.tap(table.card("Aubin"), "Coup")
    table.type("Dégâts", "beaucoup")
    table.tap(table.drawer, "Infliger")
    expect(table.drawer.get_by_role("alert")).to_contain_text("beaucoup")
    table.press("Escape")
    table.tap(table.story, "Lire la règle")
    expect(table.drawer.get_by_role("heading", name=re.compile("combat", re.I))).to_be_visible()


def test_a_hit_never_inherits_the_party_from_another_form(server, gm):
    table = Table(server, gm)
    table.tap(table.toolbar, "Peur")
    expect(gm.locator(".character.selected")).to_have_count(4)
    table.tap(table.toolbar, "Coup")
    expect(gm.locator(".character.selected")).to_have_count(0)
    table.type("Dégâts", "3")
    table.tap(table.drawer, "Infliger")
    expect(table.drawer.get_by_role("alert")).to_contain_text("au moins un personnage")


def test_twenty_bandits_fit_beside_the_party(server, gm):
    table = Table(server, gm, [*PARTY, "add Bandit pv=12 npc count=20", "combat start"])
    for name in ("Aubin", "Dagna", "Bandit-1", "Bandit-20"):
        expect(table.card(name)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [360, 900])
def test_nothing_scrolls_sideways(server, gm, width):
    gm.set_viewport_size({"width": width, "height": 740})
    long = "W" * 60
    lines = [*PARTY, f"add {long} pv=1000 rolls=manual", "add Bandit pv=8 npc count=3", "combat start"]
    table = Table(server, gm, [*lines, "apply tous peste save=no secret", f"test {long} FOR"])
    overflowing = """[...document.querySelectorAll("html, .table, .fields, .scroll, .coming")]
        .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""
    assert gm.evaluate(overflowing) == []
    for form in ("Coup", "État, toxine", "Fiche", "Voyage"):
        open_form(table, long, form)
        expect(table.drawer.locator(".fields")).to_be_visible()
        assert gm.evaluate(overflowing) == []
        table.press("Escape")
