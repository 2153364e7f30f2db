"""« Vos créations »: the GM writes his own rules with no TOML."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from chevet.core.notation.clock import parse_span
from chevet.core.notation.dice import parse_amount
from chevet.games import load_game

# Draws an entry's form, and has every control write back what it shows.
TOUCH_EVERY_CONTROL = """async ({ built_in, forms }) => {
  const { draftForm } = await import("/static/ui/panels/brew-form.js");
  const { element } = await import("/static/ui/kit/draw.js");
  return built_in.map(({ id, entry }) => {
    const form = element("div", {}, draftForm(entry, forms, { changed() {}, places: [] }));
    for (const control of form.querySelectorAll("input, select:not(.pn-adder, [name=when])")) {
      control.dispatchEvent(new Event(control.type === "checkbox" ? "change" : "input"));
    }
    return [id, entry];
  });
}"""


def start(gm, server, *lines, game="brigandyne"):
    gm.goto(server.new_campaign(game, "Table", lines))


def open_panel(gm):
    gm.get_by_role("button", name="Menu", exact=True).click()
    gm.locator(".drawer").get_by_role("button", name="Vos créations").click()
    return gm.locator(".pn")


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def create(panel, kind, name=None):
    panel.get_by_role("button", name=re.compile(f"^{kind} ")).click()
    if name:
        panel.get_by_label("Nom", exact=True).fill(name)


def add_step(place, label):
    """At the end of the list of steps that `place` holds."""
    place.get_by_role("combobox", name="Ajouter un effet").last.select_option(label=label)
    return place.get_by_role("group", name=label, exact=True).last


def reads(panel, pattern):
    expect(panel.locator(".pn-lines")).to_contain_text(re.compile(pattern.replace(" ", r"\s")))


def save(panel, name):
    press(panel, "Enregistrer")
    expect(panel.get_by_role("listitem").filter(has_text=name)).to_be_visible()


def homebrew(server):
    return {item["id"]: item["entry"] for item in server.ask("Table", "homebrew")["homebrew"]}


def mechanics(value, key=""):
    """An entry, without regard to how its durations and amounts are spelt, or to its English."""
    if isinstance(value, dict):
        return value.get("fr") or {name: mechanics(inner, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [mechanics(inner) for inner in value]
    if key in ("duration", "every", "delay", "ordeal"):
        return parse_span(value)
    return parse_amount(value) if key == "amount" else value


@pytest.mark.parametrize("game", ["brigandyne", "guerre-astrale"])
def test_the_form_keeps_the_mechanics_of_every_built_in_entry(gm, server, game):
    start(gm, server, game=game)
    catalogue = server.ask("Table", "homebrew")
    touched = dict(gm.evaluate(TOUCH_EVERY_CONTROL, catalogue))
    assert touched.keys() == load_game(game).built_in.keys()
    for item in catalogue["built_in"]:
        assert mechanics(touched[item["id"]]) == mechanics(item["entry"]), item["id"]


def test_a_poison_is_written_weighed_saved_and_removed(gm, server):
    start(gm, server, "add Aubin pv=14")
    panel = open_panel(gm)
    create(panel, "Poison")
    press(panel, "Enregistrer")
    name = panel.get_by_label("Nom", exact=True)
    expect(name).to_have_accessible_description("Remplissez ce champ.")
    name.fill("<b>Noir</b>")
    interval = panel.get_by_role("textbox", name="Intervalle")
    interval.fill("0")
    expect(interval).to_have_accessible_description(re.compile("ne peut pas être nulle"))
    interval.fill("2")
    panel.get_by_label("PV perdus").fill("20")
    panel.get_by_text("États, modificateurs").click()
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
    open_panel(gm)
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
    panel = open_panel(gm)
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
    panel = open_panel(gm)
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


def test_a_homebrew_draft_survives_a_reload_until_it_is_saved(gm, server):
    start(gm, server)
    panel = open_panel(gm)
    create(panel, "Poison")
    panel.get_by_label("Nom", exact=True).fill("Fiel de vouivre")
    gm.reload()
    panel = open_panel(gm)
    expect(panel.get_by_label("Nom", exact=True)).to_have_value("Fiel de vouivre")
    press(panel, "Enregistrer")
    expect(gm.locator(".toast")).to_be_visible()
    gm.reload()
    expect(open_panel(gm).get_by_role("button", name="Charger les exemples")).to_be_visible()


def test_a_stage_may_carry_a_modifier_and_a_weakness(gm, server):
    start(gm, server, "add Aubin pv=14 COM=50")
    panel = open_panel(gm)
    create(panel, "Poison")
    panel.get_by_label("Nom", exact=True).fill("Huile noire")
    panel.get_by_text("États, modificateurs").click()
    press(panel, "Ajouter un modificateur")
    bonus = panel.get_by_role("group", name="Modificateur")
    bonus.get_by_role("combobox").select_option("COM")
    bonus.get_by_role("textbox").fill("-10")
    panel.get_by_role("combobox", name="Rend vulnérable à").select_option("feu")
    expect(panel.locator(".pn-lines")).to_contain_text(re.compile(r"−10\.Vulnérabilités\s: Feu"))
    press(panel, "Enregistrer")
    expect(gm.locator(".toast")).to_be_visible()
    server.do("Table", "apply Aubin huile-noire save=no", "damage Aubin 3 feu")
    assert server.state("Table")["characters"]["Aubin"]["pv"] == 8


def test_mountain_sickness_starts_from_a_hazard_of_the_book_with_its_danger_in_view(gm, server):
    start(gm, server, "add Brann pv=14 END=40")
    panel = open_panel(gm)
    panel.get_by_label("partir d’une entrée").select_option(label="Asphyxie")
    panel.get_by_label("Nom", exact=True).fill("Mal des montagnes")
    panel.get_by_role("textbox", name="Intervalle").fill("6")
    panel.get_by_label(re.compile(r"Unité\s: Intervalle")).select_option("hours")
    difficulty = panel.get_by_label("Difficulté", exact=True)
    difficulty.fill("−10 x tiks")
    expect(difficulty).to_have_accessible_description(re.compile("tiks"))
    difficulty.fill("−10 x ticks")
    step = add_step(panel.get_by_role("group", name="En cas d’échec"), "Infliger un état ou un mal")
    step.get_by_label("Lequel").select_option(label="Essoufflé")
    step.get_by_role("textbox", name="Pendant").fill("6")
    step.get_by_label("Unité").select_option("hours")
    reads(panel, "Le repos ne rend aucun PV.Toutes les 6 h : .*−10 × nombre de fois.*Essoufflé pendant 6 h")
    press(panel, "1 jour")
    danger = panel.get_by_role("table")
    expect(danger).to_contain_text(re.compile(r"en 1\sjour"))
    # With END 25 and 8 PV, it takes four failures out of four: 75, 85, 95 and 100 in 100.
    expect(danger.get_by_role("cell").first).to_have_text(re.compile(r"61\s%"))
    expect(danger).to_be_in_viewport(ratio=1)
    expect(panel).to_contain_text("Suppose une vie ordinaire")
    save(panel, "Mal des montagnes")
    assert homebrew(server)["mal-des-montagnes"]["ordeal"] == "1 days"

    gm.get_by_role("article", name="Brann").get_by_role("button", name="État").click()
    gm.locator(".picker").get_by_role("button", name="Mal des montagnes").click()
    gm.locator(".form > footer .primary").click()
    expect(gm.get_by_role("article", name="Brann")).to_contain_text("Mal des montagnes")
    server.do("Table", "dice 99", "advance 6h")
    brann = server.state("Table")["characters"]["Brann"]
    assert (brann["pv"], list(brann["hazards"]), list(brann["conditions"])) == (
        12,
        ["mal-des-montagnes"],
        ["essouffle"],
    )


def test_an_aim_sets_the_virulence_or_says_what_can_be_reached(gm, server):
    start(gm, server)
    panel = open_panel(gm)
    create(panel, "Maladie", "Peste grise")
    virulence = panel.get_by_label("Virulence")
    press(panel, "7 jours")
    press(panel, "1 sur 3")
    expect(panel).to_contain_text("Quelle que soit la virulence")
    expect(virulence).to_have_value("0")
    panel.get_by_label("PV perdus").fill("4")
    reads(panel, "4 PV")
    press(panel, "1 sur 3")
    # The first save and three more must fail: 0.76 ** 4 is the nearest to a third.
    expect(virulence).to_have_value("-21")
    expect(panel.get_by_role("button", name=re.compile(r"Danger\s: 33\s%"))).to_be_visible()


@pytest.mark.parametrize("game", ["brigandyne", "guerre-astrale"])
def test_a_condition_is_held_by_the_level_of_a_gauge(gm, server, game):
    start(gm, server, "add Aubin pv=14", game=game)
    panel = open_panel(gm)
    create(panel, "État", "Marqué")
    panel.get_by_label("Empêche d’agir").check()
    press(panel, "Ajouter un événement")
    panel.get_by_label("Quand").select_option("hurt")
    draw = add_step(panel.get_by_role("group", name="Événement"), "Tirer au sort")
    draw.get_by_label("À", exact=True).fill("0")
    expect(draw.get_by_label("À", exact=True)).to_have_accessible_description(re.compile("plus petit"))
    draw.get_by_label("À", exact=True).fill("2")
    add_step(draw.get_by_role("group", name="Résultat"), "Mort")
    reads(panel, "on lance 1d6 ; sur 1–2, perte de 1 PV, la mort")
    save(panel, "Marqué")

    create(panel, "Champ", "Corruption")
    press(panel, "Ajouter un palier")
    panel.get_by_label("À partir de").fill("trois")
    expect(panel.get_by_label("À partir de")).to_have_accessible_description(re.compile("nombre entier"))
    panel.get_by_label("À partir de").fill("3")
    panel.get_by_role("combobox", name="États infligés").select_option(label="Marqué")
    reads(panel, "Corruption à 3 ou plus : État : Marqué")
    save(panel, "Corruption")
    server.do("Table", "set Aubin Corruption+=3")
    expect(gm.get_by_role("article", name="Aubin")).to_contain_text("Marqué")


def test_a_supply_is_declared_and_stocked_for_the_selection(gm, server):
    start(gm, server, "add Aubin pv=14", "add Berthe pv=12")
    panel = open_panel(gm)
    create(panel, "Denrée", "Citrons")
    panel.get_by_label("Qui en manque subit").select_option(label="Faim")
    reads(panel, "Qui en manque subit Faim")
    save(panel, "Citrons")
    gm.get_by_role("article", name="Berthe").get_by_role("heading").click()
    gm.evaluate("async () => (await import('/static/ui/screen/kit/form.js')).openForm('stock')")
    gm.get_by_label("Nom de l’équipe").fill("Vigie")
    gm.get_by_label(re.compile(r"Rations\s: Citrons")).fill("4")
    press(gm.locator(".form"), "Enregistrer")
    expect(gm.locator(".stocks")).to_contain_text(re.compile(r"Citrons.*4"))
    assert server.state("Table")["stocks"]["Vigie"]["Citrons"] == 4


def test_a_table_is_written_edited_and_played(gm, server):
    start(gm, server, "add Aubin pv=14")
    create(open_panel(gm), "Table")
    form = gm.locator(".form")
    form.get_by_label("Nom de la table").fill("Météo")
    form.get_by_label("Dés", exact=True).fill("un dé")
    expect(form.locator(".fields").get_by_role("alert")).to_contain_text("un dé")
    form.get_by_label("Dés", exact=True).fill("1d6")
    first, second = (form.get_by_role("group", name=f"Ligne {number}") for number in (1, 2))
    first.get_by_label("Sur un total de").fill("1 à 3")
    press(first, "État, toxine")
    first.get_by_role("button", name="Grand froid").click()
    press(form, "Garder la table")

    expect(gm.get_by_role("button", name="Jouer la scène")).to_be_visible()
    open_panel(gm).get_by_role("button", name="Météo Table").click()
    expect(first).to_contain_text("Grand froid")
    press(form, "Ajouter une ligne")
    second.get_by_label("Sur un total de").fill("3")
    expect(second).to_contain_text("recoupent")
    second.get_by_label("Sur un total de").fill("4+")
    press(form, "Garder la table")
    expect(form.get_by_role("alert").last).to_contain_text("Ligne 2")
    press(second, "État, toxine")
    second.get_by_role("button", name="Aveuglé").click()
    press(form, "Garder la table")
    expect(gm.get_by_role("button", name="Jouer la scène")).to_be_visible()
    server.do("Table", "dice 6 2", "play Météo party", "play Météo party")
    aubin = server.state("Table")["characters"]["Aubin"]
    assert (list(aubin["conditions"]), list(aubin["hazards"])) == (["aveugle"], ["grand-froid"])


def test_the_samples_load_in_one_tap(gm, server):
    start(gm, server, game="guerre-astrale")
    panel = open_panel(gm)
    press(panel, "Charger les exemples")
    for name in ("Mal des montagnes", "Jambe cassée", "Folie", "Citrons", "Météo"):
        expect(panel.get_by_role("listitem").filter(has_text=name)).to_be_visible()
    press(panel, "Charger les exemples")
    expect(gm.locator(".toast")).to_contain_text("déjà")
    [before] = server.ask("Table", "preparation")["scenes"][0]["steps"]
    press(panel, "Météo Table")
    press(gm.locator(".form"), "Garder la table")
    expect(gm.get_by_role("button", name="Jouer la scène")).to_be_visible()
    [after] = server.ask("Table", "preparation")["scenes"][0]["steps"]
    assert (after["command"], after["text"]) == (before["command"], before["text"])


def test_the_usual_score_of_a_save_is_listed_once(gm, server):
    start(gm, server, game="guerre-astrale")
    create(panel := open_panel(gm), "Danger")
    scores = panel.get_by_role("combobox", name="Jet de", exact=True).locator("option")
    expect(scores).to_have_text(["Robustesse", "Vitesse"])


def test_a_field_starts_as_its_kind_does_until_the_gm_says_otherwise(gm, server):
    start(gm, server)
    panel = open_panel(gm)
    create(panel, "Champ", "Or")
    kind, default = panel.get_by_label("Sorte"), panel.get_by_label("Au départ")
    for label, shown in (("Nombre", ""), ("Jauge", "0/10")):
        kind.select_option(label=label)
        expect(default).to_have_value(shown)
    default.fill("12")
    kind.select_option(label="Nombre")
    expect(default).to_have_value("12")
