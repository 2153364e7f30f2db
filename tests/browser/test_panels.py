"""The panels of the GM's screen, reached and used through its buttons."""

import re
import tomllib

import msgspec
import pytest
from fingers import small_targets
from playwright.sync_api import expect

from chevet.core.model.state import Table
from chevet.core.notation.clock import parse_span
from chevet.core.notation.dice import parse_amount
from chevet.effects.model.definition import TOXINS
from chevet.effects.play.checking import read_definition
from chevet.games import load_game

SICK = ("add Aubin pv=14 END=45", "add Côme pv=9 END=30", "apply Côme grippe save=no")
# Draws an entry's form, and has every control write back what it shows.
TOUCH_EVERY_CONTROL = """async ({ built_in, vocabulary }) => {
  const { entryForm } = await import("/static/ui/panels/brew-form.js");
  const { element } = await import("/static/ui/kit/draw.js");
  return built_in.map(({ id, entry }) => {
    const form = element("div", {}, entryForm(entry, vocabulary, { changed() {}, places: [] }));
    for (const control of form.querySelectorAll("input, select:not(.pn-adder, [name=when])")) {
      control.dispatchEvent(new Event(control.type === "checkbox" ? "change" : "input"));
    }
    return [id, entry];
  });
}"""


def start(gm, server, *lines, game="brigandyne"):
    gm.goto(server.new_campaign(game, "Table", lines))
    expect(gm.get_by_role("button", name="Menu", exact=True)).to_be_visible()


def from_menu(gm, name):
    gm.get_by_role("button", name="Menu", exact=True).click()
    gm.locator(".drawer").get_by_role("button", name=re.compile(name)).click()
    return gm.locator(".pn")


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def homebrew(server):
    return {item["id"]: item["entry"] for item in server.ask("Table", "homebrew")["homebrew"]}


def mechanics(value, key=""):
    """An entry, without regard to how its durations and amounts are spelt, or to its English."""
    if isinstance(value, dict):
        return value.get("fr") or {name: mechanics(inner, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [mechanics(inner) for inner in value]
    if key in ("duration", "every", "delay"):
        return parse_span(value)
    return parse_amount(value) if key == "amount" else value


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


@pytest.mark.parametrize("game", ["brigandyne", "guerre-astrale"])
def test_the_form_keeps_the_mechanics_of_every_built_in_entry(gm, server, game):
    start(gm, server, game=game)
    rules, touched = load_game(game), dict(gm.evaluate(TOUCH_EVERY_CONTROL, server.ask("Table", "homebrew")))
    assert touched.keys() == rules.catalogue(Table(), *TOXINS).keys()
    for id, entry in touched.items():
        copy = read_definition(id, entry | {"book": rules.built_in[id].value.book}, rules, Table())
        assert mechanics(msgspec.to_builtins(copy)) == mechanics(
            msgspec.to_builtins(rules.built_in[id].value)
        )


def test_a_poison_is_written_weighed_saved_and_removed(gm, server):
    start(gm, server, *SICK)
    panel = from_menu(gm, "créations")
    press(panel, "Nouveau poison")
    press(panel, "Enregistrer")
    name = panel.get_by_label("Nom", exact=True)
    expect(name).to_have_accessible_description("Remplissez ce champ.")
    name.fill("<b>Noir</b>")
    interval = panel.get_by_role("textbox", name="Intervalle")
    interval.fill("0")
    expect(interval).to_have_accessible_description(re.compile("ne peut pas être nulle"))
    interval.fill("2")
    panel.get_by_label("PV perdus").fill("20")
    panel.get_by_role("combobox", name="États infligés").select_option(label="Confus")
    expect(panel.get_by_role("region", name="En toutes lettres")).to_contain_text(
        re.compile(r"Confus.*20\sPV")
    )
    # Two failed saves in a row, at END 45.
    expect(panel.get_by_role("button", name=re.compile(r"Danger\s: 30\s% \(END 45"))).to_be_visible()

    symptoms = panel.get_by_label("Symptômes (ce que")
    symptoms.fill("sueurs fr")
    server.do("Table", "damage Aubin 3")
    expect(gm.locator("main")).to_contain_text("11")
    expect(symptoms).to_be_focused()
    gm.keyboard.press("Escape")
    from_menu(gm, "créations")
    expect(symptoms).to_have_value("sueurs fr")

    press(panel, "Enregistrer")
    expect(panel.get_by_role("listitem")).to_contain_text("<b>Noir</b>")
    [phase] = homebrew(server)["b-noir-b"]["phases"]
    assert (phase["conditions"], phase["triggers"][0]["every"]) == (["confus"], "2 hours")
    with gm.expect_download() as download:
        panel.get_by_role("button", name="Exporter en recueil").click()
    assert (
        tomllib.loads(download.value.path().read_text(encoding="utf-8"))["b-noir-b"]["symptoms"]
        == "sueurs fr"
    )
    panel.get_by_role("button", name="Retirer").click()
    expect(panel).to_contain_text("Rien pour l’instant")


def test_a_variant_never_replaces_its_model_unannounced(gm, server):
    start(gm, server)
    panel = from_menu(gm, "créations")
    panel.get_by_label("partir d’une entrée").select_option(label="Boiteuse")
    panel.get_by_role("button", name=re.compile(r"Retirer\s: Stade 2")).click()
    press(panel, "Enregistrer")
    expect(panel.get_by_label("Aller au")).to_have_accessible_description(re.compile("n’existe plus"))
    panel.get_by_role("button", name=re.compile(r"Retirer\s: Changer de stade")).click()
    panel.get_by_label("Nom", exact=True).fill("Boiteuse")
    panel.get_by_role("button", name=re.compile(r"Remplacer «\sBoiteuse")).click()
    expect(panel.get_by_role("listitem")).to_contain_text("Boiteuse")
    assert len(homebrew(server)["boiteuse"]["phases"]) == 1


def test_pasted_stat_blocks_are_checked_in_place(gm, server):
    start(gm, server, game="guerre-astrale")
    panel = from_menu(gm, "créations")
    panel.get_by_text("Coller un profil").click()
    text = panel.get_by_label("Texte à lire")
    text.fill("Venin : Immédiat: force(12), effet(-1d4 PW)")
    press(panel, "Lire")
    expect(panel.get_by_role("alert").filter(has_text="PW")).to_be_visible()
    text.fill(text.get_attribute("placeholder"))
    press(panel, "Lire")
    expect(panel.get_by_label("Nom", exact=True)).to_have_value("Venin noir")
    press(panel, "Enregistrer")
    text.fill("Un : Immédiat: force(9), effet(-1 PV)\nDeux : Immédiat: force(9), effet(-2 PV)")
    press(panel, "Lire")
    press(panel, "Importer (2)")
    expect(panel).to_contain_text("Import terminé")
    assert homebrew(server).keys() == {"venin-noir", "un", "deux"}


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


def test_a_homebrew_draft_survives_a_reload_until_it_is_saved(gm, server):
    start(gm, server)
    panel = from_menu(gm, "créations")
    press(panel, "Nouveau poison")
    panel.get_by_label("Nom", exact=True).fill("Fiel de vouivre")
    gm.reload()
    panel = from_menu(gm, "créations")
    expect(panel.get_by_label("Nom", exact=True)).to_have_value("Fiel de vouivre")
    press(panel, "Enregistrer")
    expect(gm.locator(".toast")).to_be_visible()
    gm.reload()
    expect(from_menu(gm, "créations").get_by_role("button", name="Nouveau poison")).to_be_visible()


def test_a_stage_may_carry_a_modifier_and_a_weakness(gm, server):
    start(gm, server, "add Aubin pv=14 COM=50")
    panel = from_menu(gm, "créations")
    press(panel, "Nouveau poison")
    panel.get_by_label("Nom", exact=True).fill("Huile noire")
    press(panel, "Ajouter un modificateur")
    bonus = panel.get_by_role("group", name="Modificateur sur")
    bonus.get_by_role("combobox").select_option("COM")
    bonus.get_by_role("textbox").fill("-10")
    panel.locator("[data-path='phases[1]'] > details > summary").click()
    panel.get_by_role("combobox", name="Rend vulnérable à").select_option("feu")
    expect(panel.locator(".pn-lines")).to_contain_text(re.compile(r"−10\.Vulnérabilités\s: Feu"))
    press(panel, "Enregistrer")
    expect(gm.locator(".toast")).to_be_visible()
    server.do("Table", "apply Aubin huile-noire save=no", "damage Aubin 3 feu")
    assert server.state("Table")["characters"]["Aubin"]["pv"] == 8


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
