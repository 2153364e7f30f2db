"""The panels of the GM's screen, reached and used through its buttons."""

import re

from fingers import small_targets
from playwright.sync_api import expect

SICK = ("add Aubin pv=14 END=45", "add Côme pv=9 END=30", "apply Côme grippe save=no")


def start(gm, server, *lines, game="brigandyne"):
    gm.goto(server.new_campaign(game, "Table", lines))
    expect(gm.get_by_role("button", name="Menu", exact=True)).to_be_visible()


def from_menu(gm, name):
    gm.get_by_role("button", name="Menu", exact=True).click()
    gm.locator(".drawer").get_by_role("button", name=re.compile(name)).click()
    return gm.locator(".pn")


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def test_rules_are_found_by_any_name_and_house_rules_change_in_one_tap(gm, server):
    start(gm, server, *SICK)
    gm.keyboard.press("r")
    panel = gm.locator(".pn")
    search = panel.get_by_role("searchbox")
    expect(search).to_be_focused()
    search.fill("NOYADE")
    search.press("Enter")
    expect(panel.get_by_role("heading", name="Asphyxie")).to_be_focused()
    expect(panel.get_by_role("table")).to_contain_text("en 2 min")
    press(panel, "1 h")
    expect(panel.get_by_role("table")).to_contain_text("en 1 h")
    search.fill("zzz")
    expect(panel).to_contain_text("Rien ne correspond")

    search.fill("arrondi des moities")
    search.press("Enter")
    press(panel, "Changer cette règle")
    expect(panel.get_by_role("button", name="À l’inférieur")).to_be_focused()
    press(panel, "Au supérieur")
    expect(panel.get_by_role("button", name="Au supérieur", pressed=True)).to_be_focused()
    server.do("Table", "undo")
    expect(panel.get_by_role("button", name="À l’inférieur", pressed=True)).to_be_visible()


def test_an_import_is_previewed_decided_and_undone(gm, server):
    start(gm, server, *SICK)
    before, panel = server.state("Table"), from_menu(gm, "Import")
    cells = panel.get_by_label("collez des cellules")
    cells.fill("Nom\tPV\nÉloi\tbeaucoup")
    expect(panel.get_by_role("alert").filter(has_text="beaucoup")).to_be_visible()
    content = "Nom;PV;Couleur\r\nAubin;20;bleu\r\nÉloi;11;vert\r\n".encode("cp1252")
    panel.locator("input[type=file]").set_input_files(
        {"name": "g.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(panel.get_by_role("listitem").filter(has_text="Couleur")).to_contain_text("Ignoré")
    expect(panel.get_by_role("button", name="Importer (")).to_be_disabled()
    press(panel, "Garder les deux")
    press(panel, "Importer (2)")
    expect(panel).to_contain_text("Import terminé")
    assert list(server.state("Table")["characters"]) == ["Aubin", "Côme", "Aubin-2", "Éloi"]
    press(panel, "Annuler l’import")
    expect(panel).to_contain_text("Import annulé")
    assert server.state("Table") == before


def test_unknown_columns_are_offered_as_fields(gm, server):
    start(gm, server, *SICK)
    panel = from_menu(gm, "Import")
    cells = f"Nom\tPV\tCarrière\tOr\tDestin\tHistoire\nÉloi\t11\tBatelier\t12\t2/3\t{'x' * 201}"
    panel.get_by_label("collez des cellules").fill(cells)
    panel.get_by_label("Ajouter ces champs aux fiches").first.get_by_role("checkbox").check()
    expect(panel.get_by_role("alert").filter(has_text="Histoire")).to_be_visible()
    press(panel, "Histoire (texte)")
    expect(panel.get_by_role("button", name="Importer (4)")).to_be_enabled()
    press(panel, "Importer (4)")
    expect(panel).to_contain_text("Import terminé")
    fields = server.state("Table")["characters"]["Éloi"]["fields"]
    assert fields == {"Carrière": "Batelier", "Or": 12, "Destin": 2}


def test_a_file_from_an_old_mac_is_read_by_tapping_the_right_spelling(gm, server):
    start(gm, server, *SICK)
    panel = from_menu(gm, "Import")
    content = "Nom;PV\rHélène;20\r".encode("mac-roman")
    panel.locator("input[type=file]").set_input_files(
        {"name": "g.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(panel.get_by_role("alert").filter(has_text="ligne 2")).to_be_visible()
    press(panel, "Hélène")
    press(panel, "Importer (1)")
    expect(panel).to_contain_text("Import terminé")
    assert "Hélène" in server.state("Table")["characters"]


def test_pasted_cells_fill_the_bestiary(gm, server):
    start(gm, server, *SICK)
    panel = from_menu(gm, "Import")
    panel.get_by_label("collez des cellules").fill("Nom\tGoule\tLoup\nVie\t2d6\t7/9\nForce\t45\t30")
    panel.get_by_label("En faire des modèles").check()
    expect(panel).to_contain_text("Modèle du bestiaire")
    press(panel, "Importer (2)")
    expect(panel).to_contain_text("Import terminé")
    assert server.state("Table")["models"] == ["Goule", "Loup"]


def test_the_recap_is_copied_and_printed_with_or_without_secrets(gm, server):
    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    start(gm, server, *SICK, "apply Aubin arsenic save=no secret")
    panel = from_menu(gm, "Import")
    press(panel, "Copier")
    expect(gm.get_by_text("Récit copié")).to_be_visible()
    copied = gm.evaluate("navigator.clipboard.readText()")
    assert "Grippe" in copied
    assert "Arsenic" not in copied
    press(panel, "Avec les secrets")
    with gm.expect_popup() as popup:
        panel.get_by_role("button", name="Imprimer").click()
    expect(popup.value.locator("body")).to_contain_text("Arsenic")
    with gm.expect_download() as download:
        panel.get_by_role("button", name="Les personnages").click()
    assert download.value.suggested_filename == "table-personnages.csv"


def test_every_panel_fits_a_phone_and_names_its_controls_in_english(gm, server):
    gm.set_viewport_size({"width": 360, "height": 740})
    gm.goto(server.new_campaign("brigandyne", "Table", SICK) + "?lang=en")
    expect(gm.locator("main")).to_contain_text("Aubin")
    for id, options, ready in [
        ("prognosis", {"who": ["Côme"]}, "likely to fall"),
        ("prognosis", {"goal": "fit"}, "All at full health"),
        ("rules", {"topic": "rhume"}, "Risk of falling"),
        ("house-rules", {}, "Rounding of halves"),
        ("homebrew", {"topic": "verdasse"}, "Risk of falling"),
        ("exchange", {}, "Choose files"),
    ]:
        gm.evaluate(
            "async ([id, o]) => (await import('/static/ui/screen/drawer.js')).openPanel(id, o)", [id, options]
        )
        panel = gm.locator(".pn")
        expect(panel).to_contain_text(ready)
        panel.evaluate(
            "panel => panel.querySelectorAll('details').forEach((details) => (details.open = true))"
        )
        assert panel.evaluate("({ parentElement: body }) => body.scrollWidth <= body.clientWidth"), id
        nameless = re.findall(
            r"- (?:button|textbox|combobox|checkbox|radio|link|img)(?! \")", panel.aria_snapshot()
        )
        assert not nameless, id
        assert not small_targets(panel), id


def test_the_menu_backs_up_and_the_story_opens_on_its_recap(gm, server):
    start(gm, server, *SICK)
    gm.get_by_role("button", name="Récit…").click()
    expect(gm.locator(".pn h3").first).to_have_text("Le récit de la campagne")
    with gm.expect_download() as saved:
        from_menu(gm, "Télécharger une sauvegarde")
    assert re.fullmatch(r"Table [\d-]+\.chevet", saved.value.suggested_filename)
    assert saved.value.path().read_bytes().startswith(b"SQLite")


def test_a_card_names_a_homebrew_venom_and_a_new_campaign_is_of_the_last_game(gm, server):
    venom = 'define "Dard de scorpion" Immédiat: force(12), effet(Fatigue +1)'
    start(gm, server, venom, "add Sélim pv=9 venom=dard-de-scorpion", game="guerre-astrale")
    expect(gm.get_by_role("article", name="Sélim")).to_contain_text(re.compile(r"Venin\s: Dard de scorpion"))
    gm.goto("/")
    expect(gm.get_by_role("radio", name="Guerre Astrale")).to_be_checked()
