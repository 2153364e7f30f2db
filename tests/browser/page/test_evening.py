"""An evening in the page, from file://: each part of the GM's screen, once."""

import re

import openpyxl
from calling import write_campaign
from one_file import START_MS, Tab
from playwright.sync_api import expect

from chevet import Campaign


def open_shared_screen(tab):
    tab.menu("Téléphones")
    expect(tab.drawer).to_contain_text("il faut la version installée")
    with tab.page.context.expect_page() as opened:
        tab.drawer.get_by_role("link", name="écran partagé").click()
    tv = Tab(opened.value).started()
    tab.page.bring_to_front()
    tab.page.keyboard.press("Escape")
    return tv


def test_an_ambush_with_real_dice_and_a_shared_screen(context, address, tmp_path):
    tab = Tab.open(context, address).demo("Brigandyne")
    tv = open_shared_screen(tab)
    shown = tv.screen.locator("main")
    tv.press("Thème sombre")
    expect(tv.reload().screen.locator("html")).to_have_attribute("data-theme", "dark")

    tab.press("Coup", tab.card("Côme"))
    tab.drawer.get_by_label("Dégâts", exact=True).fill("6")
    tab.press("Infliger", tab.drawer.locator("footer"))
    tab.shows("Côme", 3)
    expect(shown).to_contain_text(re.compile(r"Côme perd 6\sPV"))
    tab.press("Annuler", tab.screen.locator(".top"))
    tab.shows("Côme", 9)
    expect(shown).not_to_contain_text("Côme perd")

    tab.do("set Aubin rolls=manual", "test Aubin END")
    expect(tab.reload().screen.locator("html")).to_have_attribute("data-theme", "light")
    tab.screen.locator(".question").get_by_role("textbox").fill("38")
    tab.page.keyboard.press("Enter")
    expect(shown).to_contain_text(re.compile("Aubin.*réussite"))
    expect(tab.card("Dagna")).to_contain_text("serpent")
    assert not re.search("serpent|grippe", shown.inner_html(), re.IGNORECASE)

    tab.menu("Vos créations")
    tab.drawer.get_by_role("button", name=re.compile("^Poison ")).click()
    tab.drawer.get_by_label("Nom", exact=True).fill("Fiel")
    expect(tab.drawer.get_by_role("button", name=re.compile(r"Danger\s: .*%"))).to_be_visible(
        timeout=START_MS
    )
    tab.press("Enregistrer", tab.drawer)
    assert "Fiel" in tab.download("Exporter en recueil")[1].read_text(encoding="utf-8")

    (tmp_path / "Éloi.csv").write_bytes("Nom;PV\r\nÉloi;11\r\n".encode("cp1252"))
    workbook = openpyxl.Workbook()
    workbook.active.append(["Nom", "PV"])
    workbook.active.append(["Fanchon", 12])
    workbook.save(tmp_path / "Fanchon.xlsx")
    for added, suffix in (("Éloi", "csv"), ("Fanchon", "xlsx")):
        tab.menu("Import")
        tab.drawer.locator("input[type=file]").first.set_input_files(tmp_path / f"{added}.{suffix}")
        tab.press(r"Importer \(", tab.drawer)
        expect(tab.card(added)).to_be_visible()
    assert "Éloi" in tab.download("Les personnages")[1].read_text(encoding="utf-8")
    with context.expect_page() as recap:
        tab.press("Imprimer", tab.drawer)
    expect(recap.value.locator("body")).to_contain_text("Éloi")

    Tab.open(context, address)
    expect(tab.notice).to_contain_text("ouvert dans un autre onglet")
    expect(shown).to_contain_text("Éloi")


def test_a_prognosis_in_the_cold_and_then_in_english(context, address):
    tab = Tab.open(context, address).demo("Guerre Astrale")
    tab.press("Pronostic", tab.screen.get_by_role("article").first)
    expect(tab.drawer).to_contain_text(re.compile(r"\d\s%"), timeout=START_MS)

    tab.press("Menu")
    tab.drawer.get_by_role("link", name="English").click()
    expect(tab.screen.get_by_role("button", name="Undo").first).to_be_visible()
    expect(tab.bar).to_contain_text("Everything is stored in this browser")
    tab.page.go_back()
    tab.page.go_back()
    expect(tab.screen.get_by_role("heading", name="New campaign")).to_be_visible()


def test_long_questions_are_exact_let_a_hit_through_and_can_be_stopped(context, address, tmp_path):
    # A year of this is long enough to need NumPy.
    ills = ("add Ys pv=30 END=30", "apply Ys grippe save=no", "apply Ys verdasse save=no", "apply Ys faim")
    barracks = ("add Garde pv=9 count=8", "apply Garde-1 grippe save=no")
    write_campaign(tmp_path / "Caserne.chevet", "brigandyne", ("rule toxic-rest=always", *ills, *barracks))
    tab = Tab.open(context, address)
    tab.restore(tmp_path / "Caserne.chevet")
    tab.enter("Caserne")

    tab.send("pronostic Ys 365jours")
    with Campaign.open(tmp_path / "Caserne.chevet") as installed:
        risk = f"{100 * installed.do('odds Ys 365days').result['down']:.1f}".replace(".", ",")
    expect(tab.drawer).to_contain_text(re.compile(rf"À terre\s*{risk}\s%"), timeout=START_MS)

    tab.page.keyboard.press("Escape")
    tab.do("epidemic grippe among=Garde-1,Garde-2,Garde-3,Garde-4,Garde-5,Garde-6,Garde-7,Garde-8 contacts=1")
    tab.send("pronostic Garde-2 1an effort=5")
    progress = tab.drawer.get_by_role("progressbar")
    expect(progress).not_to_have_attribute("value", "0", timeout=START_MS)
    tab.do("damage Garde-2 4")
    tab.shows("Garde-2", 5)
    expect(tab.drawer).to_contain_text("Première estimation", timeout=START_MS)
    tab.press("Arrêter", tab.drawer)
    expect(progress).to_have_count(0)
    expect(tab.drawer).to_contain_text(re.compile("provisoires.*≈"))


def test_a_field_a_search_and_a_printed_sheet(context, address):
    tab = Tab.open(context, address).demo("Guerre Astrale")
    tab.do("add Ysé pv=20", "field Crédits number default=12", 'note "Née à l’Écluse" about=Ysé public')
    tab.press("Plus", tab.card("Ysé"))
    tab.press("Fiche complète", tab.drawer)
    expect(tab.drawer).to_contain_text("Crédits 12")
    with context.expect_page() as opened:
        tab.press("Imprimer avec les secrets", tab.drawer)
    expect(opened.value.locator("article")).to_contain_text(re.compile("Ysé.*Crédits 12.*Écluse", re.DOTALL))
    tab.page.bring_to_front()
    tab.press("Son journal", tab.drawer)
    tab.drawer.get_by_label("Mots à chercher").fill("ecluse")
    expect(tab.drawer.locator(".line")).to_have_count(1)
