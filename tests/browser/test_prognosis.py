import re

from playwright.sync_api import expect
from tapping import Table

SICK = ("add Aubin pv=14 END=45", "add Côme pv=9 END=30", "apply Côme grippe save=no")
BARRACKS = ("add Garde pv=9 count=8", "apply Garde-1 grippe save=no", "epidemic grippe among=all contacts=1")


def start(gm, server, *lines, game="brigandyne"):
    gm.goto(server.new_campaign(game, "Table", lines))
    expect(gm.get_by_role("button", name="Menu", exact=True)).to_be_visible()
    return gm.locator(".pn")


def type_line(gm, line):
    gm.get_by_label("Ligne de commande").fill(line)
    gm.get_by_label("Ligne de commande").press("Enter")


def test_a_prognosis_compares_what_ifs_and_follows_the_table(gm, server):
    panel = start(gm, server, *SICK)
    gm.keyboard.press("p")
    panel.get_by_label("Qui").select_option("Côme")
    expect(panel.locator(".pn-headline")).to_have_text(re.compile(r"Côme a 17\s% de risque de tomber"))
    expect(panel.get_by_role("img", name=re.compile(r"À terre\s: 0\s% maintenant, 17\s%"))).to_be_visible()
    panel.get_by_role("radio", name="Avec un remède").check()
    expect(panel.get_by_role("heading", name="Avec un remède")).to_be_visible()
    panel.get_by_text("Voir les chiffres").first.click()
    expect(panel.get_by_role("row", name=re.compile(r"^Maintenant 0\s%"))).to_be_visible()

    panel.get_by_text("Et si…").click()
    panel.get_by_label("Ajouter une hypothèse").select_option(label="Sans\xa0: Grippe")
    expect(panel.get_by_role("row", name=re.compile(r"Sans\s: Grippe.* 0\s% 100\s%"))).to_be_visible()
    line = panel.get_by_label("Ou des commandes")
    line.fill("soigne Personne 3")
    line.press("Enter")
    expect(panel.locator(".warn")).to_contain_text(re.compile("Personne.*Personne"))
    panel.get_by_role("button", name=re.compile("Retirer.*Personne")).click()
    expect(panel.locator(".warn")).to_have_count(0)

    line.fill("soigne Cô")
    server.do("Table", "set Côme END=100")
    expect(panel.locator(".pn-headline")).not_to_contain_text("17")
    expect(line).to_have_value("soigne Cô")
    expect(line).to_be_focused()


def test_the_gm_picks_any_horizon_and_sees_the_means_that_set_plans_apart(gm, server):
    panel = start(gm, server, "add Ys pv=30 temperature=-40 sleep=8h", game="guerre-astrale")
    gm.get_by_role("article", name="Ys").get_by_role("button", name="Pronostic").click()
    expect(panel.locator(".odds-table th small")).to_have_text(
        ["Fatigue 72 en moyenne", "Fatigue 0 en moyenne"]
    )
    panel.get_by_label("Sur", exact=True).fill("5")
    expect(panel.locator(".pn-headline")).to_have_text(re.compile(r"5.jours, Ys va à coup sûr s’écrouler"))
    panel.get_by_label("Unité de temps").select_option(label="heures")
    expect(panel.locator(".pn-headline")).to_have_text(re.compile(r"5.h, Ys ne court aucun danger"))
    panel.get_by_label("Sur", exact=True).fill("0")
    expect(panel.get_by_role("alert")).to_contain_text("plus grande que zéro")


def test_when_is_everyone_fit_takes_one_tap(gm, server):
    panel = start(gm, server, "add Aubin,Berthe pv=14", "damage Aubin 5")
    gm.get_by_role("button", name="Tous rétablis").click()
    expect(panel.locator(".pn-headline")).to_contain_text(re.compile("d’ici 5.jours"))
    expect(panel.get_by_role("radio", name="Dans un bon lit")).to_be_visible()
    panel.get_by_role("button", name="Aubin", exact=True).click()
    expect(panel.locator(".pn-headline")).to_contain_text("Aubin sera en pleine forme")


def test_a_slow_question_shows_its_progress_lets_a_hit_through_and_can_be_stopped(gm, server):
    panel = start(gm, server, *BARRACKS)
    type_line(gm, "pronostic tous 1an effort=5")
    expect(panel.get_by_role("progressbar")).not_to_have_attribute("value", "0", timeout=30_000)
    server.do("Table", "damage Garde-2 4")
    expect(gm.get_by_role("article", name="Garde-2")).to_contain_text("5")
    panel.get_by_role("button", name="Arrêter").click()
    expect(panel.get_by_role("button", name="Relancer")).to_be_visible()
    server.do("Table", "damage Garde-2 2")
    expect(gm.get_by_role("article", name="Garde-2")).to_contain_text("3/9")
    expect(panel.get_by_role("button", name="Relancer")).to_be_visible()
    expect(panel.get_by_role("progressbar")).to_have_count(0)


def test_a_sampled_prognosis_says_so(gm, server):
    panel = start(gm, server, "add Ys pv=200")
    type_line(gm, 'pronostic Ys 1h si="degats Ys 1d100+1d100+1d100+1d100"')
    expect(panel.locator(".pn-headline")).to_contain_text("Ys a environ", timeout=30_000)
    expect(panel.get_by_role("row", name=re.compile(r"1d100.* ≈ .+% à .+%"))).to_be_visible()
    expect(panel).to_contain_text("1000 parties")


def test_amid_a_large_epidemic_a_hero_is_given_his_odds(gm, server):
    town = ("add Garde npc pv=9 count=20", "apply Garde-1 grippe save=no")
    panel = start(gm, server, *SICK, *town, "epidemic grippe among=all contacts=3")
    type_line(gm, "pronostic Côme 10jours")
    expect(panel.locator(".pn-headline")).to_contain_text(
        re.compile(r"Côme a environ 1\d\s%"), timeout=30_000
    )
    expect(panel.get_by_role("radio", name="En isolant les malades")).to_be_visible()


SIEGE = (
    "add Aubin,Berthe pv=14 END=45",
    "add Garde npc pv=9 END=35 count=38",
    "team Garnison all",
    "stock Garnison food=400",
    "apply Garde-1 grippe save=no",
    "epidemic grippe among=all contacts=3",
)


def test_a_first_estimate_has_its_interval_and_stays_when_stopped(gm, server):
    panel = start(gm, server, *SIEGE)
    type_line(gm, "pronostic Aubin 1an effort=5")
    expect(panel.locator(".odds-status")).to_contain_text("Première estimation", timeout=30_000)
    estimate = panel.get_by_role("row", name=re.compile(r"En l’état.* ≈ .+% à .+%"))
    expect(estimate).to_be_visible()
    expect(panel.locator("[aria-busy]")).to_have_count(0)
    panel.get_by_role("button", name="Arrêter").click()
    expect(panel.get_by_role("alert").first).to_contain_text("provisoires")
    expect(estimate).to_be_visible()
    expect(panel.get_by_role("button", name="Affiner")).to_have_count(0)


def test_a_crowd_is_counted_day_by_day_beside_what_could_be_done(gm, server):
    panel = start(gm, server, *SIEGE)
    gm.keyboard.press("p")
    panel.get_by_label("Qui").select_option(label="Garnison")
    panel.get_by_label("Sur", exact=True).fill("3")
    panel.get_by_label("Unité de temps").select_option(label="semaines")
    expect(panel.locator(".pn-headline")).to_contain_text(re.compile("21.jours, sur 40"), timeout=60_000)
    expect(panel).to_contain_text("1000 parties", timeout=60_000)
    expect(panel.get_by_role("progressbar")).to_have_count(0, timeout=60_000)
    plans = panel.get_by_role("table").first
    expect(plans.get_by_role("columnheader")).to_have_text(
        ["Hypothèse", "À terre à la fin", "Malades au plus fort"]
    )
    expect(plans.get_by_role("rowheader")).to_contain_text(["En l’état", "isolant", "440 rations de plus"])
    left, isolated = (int(plans.locator("td:last-child b").nth(row).inner_text()) for row in (0, 1))
    assert isolated < left
    expect(panel.get_by_role("img", name=re.compile("^Malades")).locator(".odds-band")).to_have_count(3)
    expect(panel.get_by_role("button", name="Aubin", exact=True)).to_be_visible()
    expect(panel.get_by_role("button", name="Garde-2", exact=True)).to_have_count(0)


def test_the_chance_of_death_has_its_column_and_its_curve(gm, server):
    panel = start(gm, server, "add Ys pv=9", "later 1h set Ys dead=yes")
    type_line(gm, "pronostic Ys 2h")
    expect(panel.get_by_role("columnheader", name="Mort")).to_be_visible()
    expect(panel.get_by_role("img", name=re.compile(r"Mort\s: 0\s% maintenant, 100\s%"))).to_be_visible()


def test_a_question_that_is_too_long_offers_one_that_fits(gm, server):
    panel = start(gm, server, *SIEGE)
    type_line(gm, "pronostic tous 100ans")
    offer = panel.get_by_role("button", name="Calculer sur")
    within = offer.inner_text(timeout=60_000).removeprefix("Calculer sur ")
    offer.click()
    expect(panel.locator(".pn-headline")).to_contain_text(f"D’ici {within}", timeout=60_000)


def test_each_scene_gives_its_danger_in_one_tap_and_follows_the_party(gm, server):
    scenes = "prepare Dalle damage @ 1d10", "prepare Ronces damage @ 1"
    table = Table(server, gm, ["add Ys pv=9", *scenes])
    table.tap(table.toolbar, "Préparation")
    with table.moment("Is my trap too hard?", 1):
        table.tap(table.drawer, "Quel risque")
    verdicts = table.drawer.locator(".odds-verdict")
    expect(verdicts).to_have_text([re.compile(r"Dalle — 20\s%"), re.compile("Ronces — Ne fait tomber aucun")])
    table.behind_the_scenes("damage Ys 4")
    expect(verdicts.first).to_contain_text(re.compile(r"60\s%"))
    table.behind_the_scenes("add Zoé pv=10")
    table.tap(table.drawer, "Zoé")
    expect(verdicts.first).to_contain_text(re.compile(r"10\s%"))
    table.behind_the_scenes("damage Ys,Zoé 10")
    expect(verdicts.first).to_contain_text("Aucun héros n’est debout")


def test_a_hit_from_a_card_leaves_the_question_as_it_was(gm, server):
    panel = start(gm, server, *SICK)
    gm.keyboard.press("p")
    panel.get_by_label("Qui").select_option("Côme")
    panel.get_by_label("Sur", exact=True).fill("3")
    gm.get_by_role("article", name="Côme").get_by_role("button", name="Coup").click()
    gm.get_by_label("Dégâts", exact=True).fill("2")
    gm.get_by_role("button", name="Infliger").click()
    expect(panel.get_by_label("Qui")).to_have_value("Côme")
    expect(panel.locator(".pn-headline")).to_contain_text(re.compile(r"3.jours, Côme"))
    gm.keyboard.press("Escape")
    expect(gm.locator(".drawer")).to_be_hidden()


def test_a_crowd_in_which_nobody_falls_has_no_flat_chart(gm, server):
    lines = ("add Garde pv=90 count=12", "apply Garde-1 rhume save=no", "epidemic rhume among=all contacts=1")
    panel = start(gm, server, *lines)
    type_line(gm, "pronostic tous 5j")
    expect(panel.locator(".odds-figure figcaption")).to_have_text(["Malades"], timeout=60_000)
