"""What every form must do: keep the keyboard, follow the campaign, and fit a finger."""

import re

import pytest
from fingers import small_targets
from playwright.sync_api import expect
from tapping import NAME, PARTY, Table


def test_after_tapping_a_name_the_keys_still_go_to_the_hit(server, gm):
    table, chosen = Table(server, gm), gm.locator(".character.selected")
    table.tap(table.toolbar, "Coup")
    table.tap(table.card("Côme"), "Côme")
    with table.command():
        gm.keyboard.type("2\n")
    assert [one["pv"] for one in table.state()["characters"].values()] == [14, 11, 7, 16]

    table.tap(table.card("Aubin"), "Aubin")
    table.tap(table.toolbar, "Coup")
    table.drawer.get_by_role("heading").first.click()
    gm.keyboard.type("4")
    expect(table.drawer.get_by_label("Dégâts", exact=True)).to_have_value("4")
    expect(chosen).to_have_count(1)
    table.tap(table.drawer, "Fermer")
    expect(chosen).to_have_count(0)


def test_a_hit_is_dealt_by_whoever_has_the_turn_and_says_when_it_takes_his_dice(server, gm):
    lines = [*PARTY, "combat start Aubin,Berthe,Côme", "apply Berthe demoralise", "set party rolls=manual"]
    table = Table(server, gm, lines)
    by = table.drawer.get_by_role("combobox", name="Porté par")
    table.tap(table.card("Côme"), "Coup")
    table.type("Dégâts", "5")
    expect(by).to_have_value("Aubin")
    table.behind_the_scenes("next")
    expect(by).to_have_value("Berthe")
    expect(table.drawer.locator(".preview")).to_contain_text("Démoralisé")

    warning = table.drawer.get_by_text("sans les vrais dés des joueurs (Côme)")
    table.tap(table.drawer, "Coup empoisonné")
    table.tap(table.drawer, "Venin du serpent d’ombre")
    expect(warning).to_be_visible()
    table.tap(table.drawer, "Secret pour les joueurs")
    expect(warning).to_be_hidden()
    table.tap(table.card("Dagna"), "Dagna")
    table.submit("Infliger")

    question = gm.locator(".question")
    table.type("Résultat du dé", "91", question)
    table.send(question, "Valider")
    expect(question).to_contain_text(re.compile(r"Jet précédent.*test d’END.*91, échec.*Dagna", re.S))
    expect(gm.locator(".correction")).to_contain_text(re.compile("Jour 1, 08:00.*Côme — test d’END"))


def test_open_forms_follow_the_campaign_and_write_only_what_was_edited(server, gm):
    table = Table(server, gm)
    table.tap(table.card("Aubin"), "Aubin")
    table.tap(table.toolbar, "Fiche")
    table.type("Volonté", "60")
    table.behind_the_scenes("set Aubin pv=9 VOL=20")
    expect(table.drawer.get_by_label("PV", exact=True)).to_have_value("9/14")
    table.submit("Enregistrer")
    assert (table.state("Aubin")["pv"], table.state("Aubin")["stats"]["VOL"]) == (9, 60)

    table.tap(table.toolbar, "Voyage")
    hunger = table.drawer.get_by_role("group", name="Faim")
    table.tap(hunger, "Berthe")
    table.behind_the_scenes("apply Dagna faim")
    expect(hunger.get_by_role("button", pressed=True)).to_have_text(["Berthe", "Dagna"])
    table.submit("Enregistrer")
    assert [one["hazards"] for one in table.state()["characters"].values()] == [[], ["faim"], [], ["faim"]]

    notice = gm.locator(".notice")
    table.behind_the_scenes("drink Aubin cidre", "drink Berthe vin", "undo", "rename Aubin Albin")
    expect(notice).to_contain_text("Cidre (+20) pour Albin")
    table.behind_the_scenes("scene")
    expect(notice).to_have_count(0)


def test_a_new_fight_that_is_rearranged_begins_with_its_first_fighter(server, gm):
    table = Table(server, gm, [*PARTY, "apply Aubin ensanglante"])
    table.tap(gm, "Ajouter des PNJ")
    table.type("Nom", "Loup")
    table.submit("Ajouter et combattre")
    table.tap(table.top, "Ordre du tour")
    table.drawer.get_by_text("Saisir les initiatives").click()
    for name, score in {"Aubin": "9", "Loup": "17", "Dagna": "12"}.items():
        table.type(name, score)
    table.tap(table.drawer, "Enregistrer l’ordre")
    expect(gm.locator(".turns li")).to_have_text(["Loup", "Dagna", "Aubin", "Berthe", "Côme"])
    table.settle()
    assert (table.state()["turn"], table.state("Aubin")["pv"]) == ("Loup", 14)
    table.send(table.top, "Passer au tour")
    assert (table.state()["turn"], table.state("Aubin")["pv"]) == ("Loup", 13)


def test_the_command_bar_leads_to_help(server, gm):
    table = Table(server, gm)
    bar = gm.get_by_role("combobox", name="Ligne de commande")
    for asked, shown in (
        ("aide", "Touchez un verbe"),
        ("? soigne", "soigne (heal)"),
        ("?", "Touchez un verbe"),
    ):
        bar.fill(asked)
        table.press("Enter")
        expect(table.drawer).to_contain_text(shown)
    table.press("Escape")
    bar.fill("cogne Aubin")
    table.press("Enter")
    table.tap(gm.locator(".command-bar"), "Aide")
    table.tap(table.drawer, "degats")
    table.drawer.locator(".example").first.click()
    expect(bar).to_have_value(re.compile("^degats "))


def test_a_refusal_in_a_form_gives_no_line_to_type(server, gm):
    table = Table(server, gm)
    table.tap(table.card("Aubin"), "Aubin")
    table.tap(table.toolbar, "Fiche")
    table.type("PV", "20")
    table.tap(table.drawer, "Enregistrer")
    expect(table.drawer.get_by_role("alert")).to_have_text(
        re.compile("^Cette valeur dépasse le maximum[^=]*$")
    )


def test_five_bandits_stay_in_view_in_the_thick_of_a_fight(server, gm):
    gm.set_viewport_size({"width": 1280, "height": 800})
    fight = [
        "add Bandit pv=8 armour=1 npc count=5",
        "combat start",
        "damage Berthe 7 feu",
        "damage Bandit-1 12",
    ]
    woes = ["fear party Noyé turns=2", "apply party ensanglante", "apply Bandit-3,Bandit-5 sonne"]
    table = Table(server, gm, [*PARTY, *fight, *woes, "set Berthe rolls=manual", "next"])
    expect(gm.locator(".question")).to_be_visible()
    for number in range(1, 6):
        expect(table.card(f"Bandit-{number}")).to_be_in_viewport(ratio=0.99)
    expect(table.card("Bandit-2").get_by_role("img", name="Armure 1")).to_be_visible()


OPEN_FORM = """([id, preset]) => import("/static/ui/screen/kit/form.js")
    .then((kit) => kit.openForm(id, preset))"""
SIDEWAYS = """[...document.querySelectorAll("html, .table, .fields, .scroll, .coming, .drawer-body, .tabs")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


@pytest.mark.parametrize(("game", "language"), [("brigandyne", "fr"), ("guerre-astrale", "en")])
def test_every_form_opens_on_a_phone_and_fits_a_finger(server, gm, game, language):
    gm.set_viewport_size({"width": 360, "height": 740})
    lines = [
        "add Aubin pv=14 rolls=manual",
        "add Garde pv=8 npc count=9",
        "team Garnison npcs",
        "model Rat pv=2",
    ]
    lines += ["effect Aubin Chance tests+1", "damage all 3", "remind 2h Torche", "prepare Piège damage @ 1"]
    table = Table(server, gm, [*lines, "dice 3", "roll 1d6"], game)
    gm.goto(f"{table.path}?lang={language}")
    table.settle()
    assert (small_targets(gm.locator("#screen")), gm.evaluate(SIDEWAYS)) == ([], [])
    for form in server.ask(NAME, "options")["forms"]:
        gm.evaluate(OPEN_FORM, [form["id"], {"who": ["Aubin"], "from": "Aubin"}])
        expect(table.drawer.locator("footer .primary")).to_be_visible()
        table.drawer.locator("details").evaluate_all("folds => folds.forEach((fold) => fold.open = true)")
        assert (form["id"], small_targets(table.drawer), gm.evaluate(SIDEWAYS)) == (form["id"], [], [])
