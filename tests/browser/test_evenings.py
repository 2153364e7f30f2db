"""Four evenings, played through the buttons alone with a phone connected, each moment within its taps."""

import re

from playwright.sync_api import expect
from tapping import PARTY, Seat, Table


def test_the_fight_at_the_lock(server, gm, phone):
    table = Table(server, gm)
    seat, drawer = Seat(table, phone, "Dagna"), table.drawer

    with table.moment("Five bandits appear", 6):
        table.tap(gm, "Ajouter des PNJ")
        for label, text in (("Nom", "Bandit"), ("PV", "8"), ("Armure", "1"), ("Combien", "5")):
            table.type(label, text)
        table.submit("Ajouter et combattre")
    bandits = [f"Bandit-{number}" for number in range(1, 6)]
    expect(gm.locator(".turns li")).to_have_text(["Aubin", "Berthe", "Côme", "Dagna", *bandits])
    table.tap(table.top, "Ordre du tour")
    table.tap(drawer, "Monter Dagna")
    table.submit("Enregistrer l’ordre")
    expect(gm.locator(".turns li")).to_have_text(["Aubin", "Berthe", "Dagna", "Côme", *bandits])

    with table.moment("Acid 6 on Aubin", 4):
        table.tap(table.card("Aubin"), "Coup")
        table.type("Dégâts", "6")
        table.tap(drawer, "Acide")
        expect(drawer.locator(".preview")).to_contain_text(
            re.compile(r"perd 3\sPV.*6 − 3.*3\xa0→\xa02", re.S)
        )
        assert table.state("Aubin")["pv"] == 14
        table.submit("Infliger")
    assert (table.state("Aubin")["pv"], table.state("Aubin")["metal"]) == (11, 2)

    with table.moment("Fire 7 on Berthe", 4):
        table.tap(table.card("Berthe"), "Coup")
        table.type("Dégâts", "7")
        table.tap(drawer, "Feu")
        table.submit("Infliger")
    expect(table.card("Berthe")).to_contain_text("Enflammé")
    with table.moment("Each turn", 1):
        table.send(table.top, "Tour suivant")
    expect(table.story).to_contain_text("Berthe perd 1 PV")
    with table.moment("Berthe puts out her flames", 1):
        table.send(table.card("Berthe"), "Éteindre ses flammes")
    assert table.state("Berthe")["conditions"] == []

    table.luck(90, 3)
    with table.moment("A poisoned arrow hits Dagna", 7):
        table.tap(table.card("Dagna"), "Coup")
        table.type("Dégâts", "5")
        table.tap(drawer, "Coup empoisonné")
        table.type("Poison ou maladie", "ombre")
        expect(drawer.locator(".option")).to_contain_text("%")
        table.tap(drawer, "Venin du serpent d’ombre")
        table.submit("Infliger")
    expect(table.card("Dagna")).to_contain_text(re.compile("serpent d’ombre secret, encore 3.tours"))
    expect(seat.body).to_contain_text("une brûlure qui court dans les veines")
    table.pass_turns_to("Dagna")
    expect(seat.body.locator(".own")).to_contain_text("12")
    seat.has_never_heard("serpent", "venin")

    seat = Seat(table, phone, "Aubin")
    table.luck(6)
    with table.moment("Aubin is pushed into the water", 11):
        table.tap(table.card("Aubin"), "Plus")
        table.send(drawer, "Lance ses vrais dés")
        expect(drawer).to_be_hidden()
        table.tap(table.card("Aubin"), "Plus")
        table.tap(drawer, "Chute")
        table.type("Hauteur, en mètres", "4")
        table.tap(drawer, "Sol mou ou eau")
        table.tap(drawer, "Puis se noie")
        table.submit("Faire chuter")
    seat.roll(70)
    expect(table.card("Aubin")).to_contain_text("Asphyxie")
    assert table.state("Aubin")["pv"] == 8

    table.pass_turns_to("Aubin")
    expect(gm.locator(".question")).to_contain_text("de chances")
    seat.roll(88)
    expect(table.story).to_contain_text("88")
    assert table.state("Aubin")["pv"] < 8 or table.state()["question"]
    with table.moment("88 was typed for 38", 2):
        table.type("Bonne valeur du dé", "38", table.story)
        table.send(table.story, "Corriger")
    expect(table.story.locator(".chapter").first).to_contain_text(re.compile("38.*réussite"))
    assert (table.state("Aubin")["pv"], table.state()["question"]) == (8, None)
    table.tap(table.card("Aubin"), "Asphyxie")
    table.send(drawer, "Y mettre fin")

    with table.moment("A monster with PEUR 2", 4):
        table.tap(table.toolbar, "Peur")
        table.type("Créature", "Le Noyé")
        table.tap(drawer, "2")
        table.submit("Effrayer")
    frightened = [name for name, one in table.state()["characters"].items() if "apeure" in one["conditions"]]
    assert frightened == ["Aubin", "Berthe", "Côme", "Dagna"]
    table.luck(95)
    table.send(table.top, "Tour suivant")
    before = table.state("Berthe")["sf"]
    with table.moment("Berthe spends 2 Sang-froid", 1):
        table.send(table.card("Berthe"), "Ignorer l’état Apeuré")
    assert (table.state("Berthe")["sf"], table.state("Berthe")["can_act"]) == (before - 2, True)

    table.send(table.top, "Fin du combat")
    table.luck(30)
    with table.moment("First aid", 4):
        table.tap(table.card("Berthe"), "Secourir")
        expect(drawer).to_contain_text(re.compile(r"Combat n°.1.: 7\sPV"))
        table.choose("Qui soigne", "Côme (HAB 35)")
        table.submit("Soigner")
    assert table.state("Berthe")["pv"] > 4
    table.tap(table.card("Berthe"), "Berthe")
    table.tap(table.toolbar, "Premiers soins")
    expect(drawer.get_by_role("button", name="soins déjà tentés")).to_be_disabled()
    seat.has_never_heard("serpent", "venin")


def test_twelve_days_of_winter(server, gm, phone):
    table = Table(server, gm)
    seat, drawer = Seat(table, phone, "Côme"), table.drawer

    with table.moment("Setting out", 6):
        table.tap(table.toolbar, "Voyage")
        table.tap(drawer, "Pauvre")
        table.tap(drawer.get_by_role("group", name="Faim"), "Tous")
        table.tap(drawer.get_by_role("group", name="Faim"), "Côme")
        table.tap(drawer.get_by_role("group", name="Grand froid"), "Dagna")
        table.submit("Enregistrer")
    hazards = [one["hazards"] for one in table.state()["characters"].values()]
    assert hazards == [["faim"], ["faim"], [], ["faim", "grand-froid"]]
    table.send(table.top, "+1 h")
    table.tap(table.toolbar, "Voyage")
    for hazard, who in (("Faim", "Tous"), ("Faim", "Tous"), ("Grand froid", "Dagna")):
        table.tap(drawer.get_by_role("group", name=hazard), who)
    table.submit("Enregistrer")
    assert not any(one["hazards"] for one in table.state()["characters"].values())

    table.luck(10, 10, 90, 10)
    with table.moment("A plague village", 4):
        table.tap(table.toolbar, "État, toxine")
        table.type("État, danger, poison ou maladie", "peste")
        table.tap(drawer, "Peste bubonique")
        table.submit("Appliquer")
    ill = [name for name, one in table.state()["characters"].items() if one["afflictions"]]
    assert ill == ["Côme"]

    offer = table.card("Côme").get_by_role("button", name="Lutter contre le mal")
    for _ in range(4):
        if not offer.count():
            with table.moment("The days pass", 1):
                table.send(table.top, "Jusqu’à un événement")
    expect(offer).to_contain_text(re.compile(r"5 Sang-froid.*10.% de chances"))
    expect(seat.body).to_contain_text("bubons")
    assert table.state("Côme")["sf"] == 10
    table.luck(80)
    with table.moment("Côme fights the plague", 2):
        table.send(table.card("Côme"), "Lutter contre le mal")
    assert table.state("Côme")["sf"] == 5

    with table.moment("Will he reach the town?", 2):
        table.tap(table.card("Côme"), "Pronostic")
        expect(drawer).to_contain_text("Dans un bon lit")
        expect(drawer).to_contain_text("Avec un médecin")
    expect(table.card("Dagna")).to_be_in_viewport()
    table.press("Escape")

    with table.moment("A long skip", 2):
        table.tap(table.top, "Autre durée")
        table.send(drawer, "2 semaines")
    stopped = table.state()
    assert stopped["characters"]["Côme"]["down"]
    expect(gm.locator(".notice")).to_contain_text(re.compile(r"Côme à terre"))
    with table.moment("Côme reaches 0", 2):
        table.send(table.card("Côme"), "Déclarer la mort")
        table.send(gm.locator(".notice"), "Reprendre")
    assert table.state("Côme")["dead"]
    assert table.state()["elapsed"] > stopped["elapsed"]
    expect(seat.body).to_contain_text(table.top.get_by_role("timer").inner_text())
    seat.has_never_heard("peste", "bubonique")


def test_the_tavern_then_a_week_in_bed(server, gm, phone):
    table = Table(server, gm, [*PARTY, "damage Berthe 5", "apply Berthe pneumonie save=no"])
    seat, drawer = Seat(table, phone, "Berthe"), table.drawer

    table.tap(table.toolbar, "Tournée")
    for sober in ("Berthe", "Côme"):
        table.tap(drawer, sober)
    table.tap(drawer, "Eau-de-vie")
    table.tap(drawer, "En mangeant")
    table.submit("Servir")
    expect(gm.locator(".notice")).to_contain_text("Eau-de-vie (−20), en mangeant, pour Aubin, Dagna")
    expect(table.card("Aubin")).to_contain_text("1 dose")
    for _ in range(20):
        if "ivre-mort" not in table.state("Aubin")["conditions"]:
            with table.moment("A round for the table", 1):
                table.send(gm.locator(".notice"), "Même tournée")
    expect(table.card("Aubin")).to_contain_text(re.compile("Ivre mort.*Alcool"))
    expect(gm.locator(".coming")).to_contain_text(re.compile(r"Aubin[\w, ]* — réveil, puis gueule de bois"))

    table.luck(7)
    with table.moment("Berthe's remedy is a fake", 3):
        table.tap(table.card("Berthe"), "Pneumonie")
        table.tap(drawer, "Remède")
        table.submit("Acheter et prendre")
    expect(table.story).to_contain_text("faux")
    expect(seat.body).to_contain_text("remède")
    assert table.state("Berthe")["afflictions"] == ["pneumonie"]
    seat.has_never_heard("faux", "fake")

    table.tap(table.card("Berthe"), "Pneumonie")
    table.send(drawer, "Y mettre fin")
    with table.moment("When is everyone fit?", 1):
        table.tap(gm, "Tous rétablis quand")
        expect(drawer).to_contain_text(re.compile(r"Berthe.*\d.jours", re.S))
    table.press("Escape")
    table.tap(table.top, "Autre durée")
    table.send(drawer, "1 semaine")
    assert table.state("Berthe")["pv"] == 11

    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with table.moment("Until next month, in the group's chat", 1):
        table.tap(table.story, "Copier")
        expect(gm.locator(".toast")).to_contain_text("copié")
    copied = gm.evaluate("navigator.clipboard.readText()")
    assert ("remède" in copied, "faux" in copied) == (True, False)
    with table.moment("Until next month, on paper", 1), gm.expect_popup() as opened:
        table.tap(table.story, "Imprimer")
    expect(opened.value.locator("body")).to_contain_text("remède")
    expect(opened.value.locator("body")).not_to_contain_text("faux")


def test_a_frozen_pass_in_guerre_astrale(server, gm, phone):
    table = Table(server, gm, ["add Maëlle pv=60 robustesse=6 vitesse=3 move=6"], "guerre-astrale")
    seat, drawer = Seat(table, phone, "Maëlle"), table.drawer

    table.tap(gm, "Ajouter un PJ")
    for label, text in (("Nom", "Oreste"), ("PV", "70"), ("Robustesse", "7")):
        table.type(label, text)
    drawer.get_by_text("Reste de la fiche").click()
    drawer.locator("summary", has_text="Résistances").click()
    table.tap(drawer, "Feu")
    table.submit("Ajouter")

    with table.moment("A typed hit", 4):
        table.tap(table.card("Oreste"), "Coup")
        table.type("Dégâts", "10")
        table.tap(drawer, "Feu")
        expect(drawer.locator(".preview")).to_contain_text("résistance")
        table.submit("Infliger")
    assert table.state("Oreste")["pv"] == 65

    with table.moment("Setting out", 6):
        table.tap(table.toolbar, "Voyage")
        table.tap(drawer, "Conditions")
        table.type("Température", "-25")
        table.submit("Enregistrer")
    with table.moment("Eight hours in the cold", 1):
        table.send(table.top, "+8 h")
    table.story.get_by_role("button", name=re.compile("^Maëlle.*8 jets")).click()
    expect(table.story.locator(".details > .line", has_text="Robustesse")).to_have_count(8)

    table.luck(2)
    table.tap(table.card("Maëlle"), "État")
    table.type("État, danger, poison ou maladie", "toux")
    table.press("Enter")
    table.submit("Appliquer")
    expect(table.card("Maëlle")).to_contain_text("Toux des relais secret, latent")

    table.tap(table.toolbar, "Voyage")
    table.tap(drawer, "Conditions")
    table.type("Température", "15")
    table.submit("Enregistrer")
    table.tap(table.toolbar, "Repos")
    table.tap(drawer.locator(".field", has_text="Sommeil").first, "8 h")
    table.submit("Se reposer")
    assert (table.state("Oreste")["pv"] > 65, table.state()["elapsed"]) == (True, 16 * 3600)

    fatigue = table.state("Oreste")["fatigue"]
    table.luck(2)
    table.tap(table.card("Oreste"), "Oreste")
    table.tap(table.toolbar, "Jet de Fatigue")
    table.tap(drawer, "20")
    table.submit("Lancer")
    assert table.state("Oreste")["fatigue"] > fatigue
    table.tap(table.card("Maëlle"), "Maëlle")
    table.tap(table.toolbar, "Déplacement")
    table.tap(drawer, "Mouvement hâté")
    table.submit("Se déplacer")

    expect(seat.body).to_contain_text(table.top.get_by_role("timer").inner_text())
    seat.has_never_heard("toux", "relais")
    table.tap(table.card("Maëlle"), "Toux des relais")
    table.send(drawer, "Révéler aux joueurs")
    expect(seat.body).to_contain_text("Toux des relais")
