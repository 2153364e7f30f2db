"""A month in town, with one sheet: the GM's own fields, a hero's journal, and sheets on paper."""

import re

from playwright.sync_api import expect
from tapping import NAME, PARTY, Seat, Table

SPREADSHEET = """Nom;PV;END;Carrière;Arme;Or;Destin;XP
Aubin;14;45;Garde;<b>Rapière</b>;30;3/3;120
Berthe;11;35;Voleuse;Dague;3;2/2;100
Côme;9;30;Médecin;Bâton;12;1/3;140
Dagna;16;55;Forgeronne;Marteau;8;2/2;90
"""
FIELDS = (
    "field Arme text",
    "field Or number default=3",
    "field Destin gauge default=3",
    "field Dette number secret",
    'set Aubin Arme="<b>Rapière</b>" Or=30 Dette=77',
)


def open_from(table, who, label):
    table.tap(table.card(who), "Plus")
    table.tap(table.drawer, label)


def tick(table, label):
    table.taps += 1
    with table.command():
        table.drawer.get_by_label(re.compile(label)).check()


def printed(table, label):
    with table.page.expect_popup() as opened:
        table.tap(table.drawer, label)
    expect(opened.value.locator("article").first).to_be_visible()
    return opened.value


def test_a_month_in_town(server, gm):
    table = Table(server, gm, [])
    drawer = table.drawer

    table.tap(gm, "Importer des fiches")
    with table.moment("The party comes from his spreadsheet", 3):
        drawer.get_by_role("textbox").fill(SPREADSHEET)
        table.taps += 2
        for offer in ("Carrière (texte)", "Arme (texte)", "Or (nombre)", "Destin (jauge)", "XP (nombre)"):
            expect(drawer.get_by_role("button", name=offer)).to_be_visible()
        drawer.get_by_role("group").filter(has_text="Or (nombre)").get_by_role("checkbox").check()
        expect(drawer.locator("[aria-busy]")).to_have_count(0)
        table.tap(drawer, "Importer")
    expect(table.card("Dagna")).to_be_visible()
    table.tap(drawer, "Fermer")
    table.behind_the_scenes(
        "field Dette number secret", "set Aubin Dette=77", "add Guet pv=8 COM=41 npc count=3"
    )

    with table.moment("Corruption, 0 to 10, Marqué from 3", 10):
        open_from(table, "Côme", "Fiche complète")
        table.tap(drawer, "Ajouter ou modifier un champ")
        table.type("Nom", "Corruption")
        table.tap(drawer, "Jauge")
        table.type("Maximum", "10")
        table.type("À partir de (facultatif)", "3")
        table.type("Impose l’état", "Marqué")
        table.submit("Garder le champ")
    table.behind_the_scenes("set Côme Corruption=3", "set Aubin Corruption=2")
    expect(table.card("Côme")).to_contain_text("Marqué")
    expect(table.card("Aubin")).not_to_contain_text("Marqué")

    with table.moment("Destin on the cards, COM on the rows", 4):
        table.tap(table.top, "Menu")
        table.tap(drawer, "Nombres affichés")
        tick(table, r"Cartes\s: Destin")
        tick(table, r"Lignes des PNJ\s: Combat")
    table.tap(drawer, "Fermer")
    expect(table.card("Guet-1")).to_contain_text("COM 41")
    expect(table.card("Aubin")).not_to_contain_text("41")

    with table.moment("A point of Destin", 2):
        table.tap(table.card("Aubin"), "Destin")
        table.submit("− Retirer")
    expect(table.card("Aubin")).to_contain_text("Destin 2/3")

    with table.moment("The inn", 8):
        table.tap(table.card("Aubin"), "Destin")
        table.tap(drawer, "Or")
        table.tap(drawer, "Tout le groupe")
        table.tap(drawer, "2")
        table.tap(drawer, "Chaque soir")
        table.submit("− Retirer")
    table.behind_the_scenes("advance 1day", "advance 1day")
    assert [table.state(name)["fields"]["Or"] for name in ("Aubin", "Berthe", "Guet-1")] == [26, 1, 0]
    expect(table.story.locator(".chapter").first).to_contain_text(re.compile("Sans effet sur Berthe.*Or"))

    table.behind_the_scenes(
        "damage Côme 2",
        'note "Vendu à l’Écluse" about=Côme',
        'note "Doit une tournée" about=Côme public',
        "apply Côme lepre save=no secret",
        "effect Côme Ivresse COM-10",
        "damage Berthe 1",
    )
    with table.moment("What has Côme been through?", 2):
        open_from(table, "Côme", "Son journal")
    lines = drawer.locator(".line")
    expect(drawer.locator(".chapter").last).to_contain_text("Côme entre en scène")
    expect(lines.filter(has_text=re.compile("^(Aubin|Berthe)"))).to_have_count(0)
    table.type("Mots à chercher", "ECLUSE")
    expect(lines).to_have_count(1)
    expect(lines).to_contain_text("Vendu à l’Écluse")
    table.behind_the_scenes("undo 5")
    expect(drawer).to_contain_text("Le journal n’en dit rien.")
    table.behind_the_scenes("redo 5")

    with table.moment("Paper", 2):
        table.tap(table.top, "Menu")
        paper = printed(table, "Imprimer les fiches")
    secrets = ("Lèpre", "Écluse", "Dette")
    for text in ("Doit une tournée", "Ivresse", "Corruption", "<b>Rapière</b>"):
        expect(paper.locator("main")).to_contain_text(text)
    assert not [secret for secret in secrets if secret in paper.content()]
    assert len(re.findall(rb"/Type /Page\b", paper.pdf())) == len(PARTY)
    assert all(secret in printed(table, "Fiches du MJ").content() for secret in secrets)


def test_a_field_is_emptied_renamed_and_forgotten_and_a_phone_follows(server, gm, phone):
    table = Table(server, gm, [*PARTY, *FIELDS])
    seat, drawer = Seat(table, phone, "Aubin"), table.drawer
    expect(seat.body.locator(".own")).to_contain_text(re.compile("Or30.*Destin3 / 3.*<b>Rapière</b>"))

    open_from(table, "Aubin", "Fiche complète")
    table.tap(drawer, "Arme")
    table.type("Arme", "")
    table.submit("Enregistrer")
    assert table.state("Aubin")["fields"]["Arme"] == ""

    def edit(name):
        open_from(table, "Aubin", "Fiche complète")
        table.tap(drawer, "Ajouter ou modifier un champ")
        table.choose("Champ", name)

    edit("Or")
    table.type("Nom", "Écus")
    table.submit("Garder le champ")
    expect(seat.body.locator(".own")).to_contain_text("Écus30")
    edit("Dette")
    table.type("Au départ", "5")
    table.submit("Garder le champ")
    edit("Destin")
    table.send(drawer, "Oublier")
    assert table.state("Aubin")["fields"] == {"Arme": "", "Écus": 30, "Dette": 77}
    seat.has_never_heard("dette")

    open_from(table, "Aubin", "Test")
    table.tap(drawer, "Écus")
    table.submit("Lancer")
    expect(table.story).to_contain_text("Écus")


def test_temporary_pv_a_maximum_a_typed_loss_and_a_trolls_regeneration(server, gm):
    table = Table(server, gm)
    drawer = table.drawer

    open_from(table, "Aubin", "Effet")
    table.type("Nom", "Armure ardente")
    table.choose("Ce qui change", "PV temporaires")
    table.tap(drawer, "8")
    for what, amount in (("PV maximum", "+5"), ("PV, au fil du temps", "-1")):
        table.tap(drawer, "Autre changement")
        table.choose("Et aussi", what)
        drawer.get_by_label("De combien").last.fill(amount)
    table.choose("Type", "Feu")
    table.submit("Donner l’effet")
    expect(table.card("Aubin")).to_contain_text(re.compile(r"19/19\sPV \+8"))
    expect(table.card("Aubin")).to_contain_text(re.compile(r"−1\sPV par tour \(feu\)"))

    table.tap(gm, "Préparation")
    table.tap(drawer, "Bestiaire")
    table.type("Nom", "Troll")
    table.type("PV", "30")
    table.tap(drawer, "Effet")
    effect = drawer.locator(".inset").first
    table.type("Nom", "Régénération", effect)
    table.choose("Ce qui change", "PV, au fil du temps")
    table.tap(effect, "+2")
    table.tap(drawer, "Note")
    table.type("Texte", "Craint le feu")
    with table.command():
        drawer.locator("footer .primary").click()
    table.behind_the_scenes("add Brok from=Troll")
    assert (table.state("Brok")["effects"], table.state("Brok")["notes"]) == (
        ["Régénération"],
        ["Craint le feu"],
    )

    table.tap(drawer, "Troll")
    for left in (1, 0):
        table.send(drawer, "Retirer")
        assert len(server.ask(NAME, "preparation")["models"][0]["traits"]) == left
