"""The screen does what the GM meant, and tells him what it did."""

import re

import pytest
from playwright.sync_api import expect
from serving import is_play
from tapping import NAME, PARTY, Seat, Table

FIGHT = [
    *PARTY,
    "add Goule npc pv=20 venom=serpent-d-ombre",
    "effect Goule Rage damage+2",
    "combat start Goule,party",
]


def run(table, line):
    with table.command():
        bar(table).fill(line)
        table.page.keyboard.press("Enter")


def bar(table):
    return table.page.locator(".command-bar input")


def hit(table, first, *others, points="3"):
    table.tap(table.card(first), "Coup")
    for name in others:
        table.tap(table.card(name), name)
    table.type("Dégâts", points)


@pytest.mark.parametrize("targets", [["Côme"], ["Goule"], ["Côme", "Goule"]])
def test_the_bar_and_the_form_deal_the_same_hit(server, gm, targets):
    table = Table(server, gm, FIGHT)
    hit(table, *targets)
    table.submit("Infliger")
    by_form = server.ask(NAME, "screen")["undo_line"], table.state()["characters"]
    assert ("par=Goule" in by_form[0]) == (targets != ["Goule"])
    table.send(table.top, "Annuler")
    expect(gm.locator(".toast")).to_contain_text(re.compile(r"Annulé.*coup de 3"))

    run(table, f"degats {','.join(targets)} 3 normal")
    assert (server.ask(NAME, "screen")["undo_line"], table.state()["characters"]) == by_form


def test_the_bar_shows_the_sum_first_and_each_line_is_its_own(server, gm):
    table = Table(server, gm, FIGHT)
    bar(table).fill("coup Côme 3")
    expect(gm.locator(".foreseen")).to_contain_text(re.compile(r"perd 5\sPV.*3 \+ 2 Rage"))

    held = []
    bar(table).fill("")
    gm.route(
        "**/ui/**", lambda route: route.continue_() if held or not is_line(route) else held.append(route)
    )
    gm.keyboard.type("degats Dagna 5 par=aucun\ndegats Personne 1\ndegats Berthe 2 par=aucun\nsoi")
    held[0].continue_()
    expect(table.card("Berthe")).to_contain_text("10/11")
    assert table.state("Dagna")["pv"] == 13
    expect(bar(table)).to_have_value("soi")
    expect(gm.locator(".command-bar")).to_contain_text("degats Personne 1")


def is_line(route):
    return '"ask":"play"' in (route.request.post_data or "")


@pytest.mark.parametrize(
    ("taps", "is_ticked", "is_poisoned"),
    [
        ([], True, True),
        (["Venin"], False, False),
        (["Acide"], False, False),
        (["Acide", "Venin"], True, True),
    ],
)
def test_a_venom_is_a_switch_of_the_hit(server, gm, taps, is_ticked, is_poisoned):
    table = Table(server, gm, [*FIGHT, "dice 99"])
    hit(table, "Côme")
    for label in taps:
        table.tap(table.drawer, label)
    switch = table.drawer.get_by_role("button", name="Venin du serpent")
    expect(switch).to_have_attribute("aria-pressed", str(is_ticked).lower())
    table.submit("Infliger")
    assert bool(table.state("Côme")["afflictions"]) == is_poisoned


def test_ticked_cards_are_all_hit_and_a_toxin_to_choose_warns_of_nothing(server, gm):
    table = Table(server, gm, [f"add {name} pv=30" for name in ("Kael", "Lise", "Orn")], "guerre-astrale")
    for name in ("Kael", "Lise"):
        table.tap(table.card(name), name)
    hit(table, "Lise")
    expect(table.drawer.locator(".preview")).to_contain_text("Kael")
    table.tap(table.drawer, "Coup empoisonné")
    expect(table.drawer.locator(".preview")).to_be_empty()
    table.tap(table.drawer, "Coup empoisonné")
    table.submit("Infliger")
    assert [one["pv"] for one in table.state()["characters"].values()] == [27, 27, 30]


def test_who_is_added_and_who_fights(server, gm):
    table = Table(server, gm, [*PARTY, "add Aubergiste npc pv=8", "model Garde pv=8 armour=2"])
    table.tap(gm, "Ajouter des PNJ")
    table.tap(table.drawer, "Garde")
    table.type("Armure", "")
    table.submit("Ajouter et combattre")
    assert table.state("Garde-1")["armour"] == 0
    expect(gm.locator(".turns li")).to_have_text(["Aubin", "Berthe", "Côme", "Dagna", "Garde-1"])

    table.tap(gm, "Ajouter un PJ")
    table.type("Nom", "Jean, Duc de Berry")
    table.type("PV", "9")
    table.tap(table.drawer, "Ajouter et combattre")
    expect(table.drawer.get_by_role("alert")).to_contain_text("virgule")
    table.type("Nom", "Jean")
    table.submit("Ajouter et combattre")
    expect(gm.locator(".turns li").last).to_have_text("Jean")


def test_an_ambush_is_rehearsed_with_its_monsters_and_its_order(server, gm):
    table = Table(server, gm, [*PARTY, "model Loup pv=8"])
    drawer, banner = table.drawer, gm.locator(".recording")
    table.tap(table.toolbar, "Préparation")
    table.tap(drawer, "Préparer une scène")
    table.type("Nom de la scène", "Meute")
    drawer.get_by_text("Ou taper ses commandes").click()
    drawer.locator("textarea").fill("ajoute Loup nombre=2")
    table.tap(drawer, "La jouer à blanc")
    expect(table.card("Loup-2")).to_be_visible()

    hit(table, "Côme", "Berthe")
    table.tap(drawer, "Infliger")
    expect(table.card("Côme")).to_contain_text("6/9")
    gm.keyboard.press("c")
    for _ in range(5):
        drawer.get_by_role("button", name=re.compile("^(Monter|Avancer).*Loup-2")).click()
    table.tap(drawer, "Commencer le combat")
    expect(gm.locator(".turns li").first).to_have_text("Loup-2")
    gm.reload()
    table.tap(banner, "Terminer")
    table.choose("Qui l’étape 2 atteint", "Dagna")
    expect(drawer.locator(".steps summary").nth(1)).to_contain_text("Dagna")
    table.send(drawer, "Garder la scène")
    expect(table.card("Loup-2")).to_be_hidden()

    table.submit("Jouer la scène")
    assert (table.state()["turn"], table.state("Côme")["pv"], table.state("Dagna")["pv"]) == ("Loup-2", 9, 15)
    expect(gm.locator(".turns li")).to_have_count(6)


def test_time_waits_for_a_hero_who_burns(server, gm):
    table = Table(server, gm, [*PARTY, "apply Côme enflamme"])
    banner = gm.locator(".stop")
    table.send(table.top, "+1 h")
    expect(banner).to_contain_text("Côme risque de tomber")
    assert table.state()["elapsed"] == 0
    with gm.expect_response(lambda reply: is_play(reply) and "advance" in reply.request.post_data):
        table.tap(banner, "Côme — Mettre fin")
    assert (table.state()["elapsed"], table.state("Côme")["pv"]) == (3600, 9)

    table.behind_the_scenes("apply Côme enflamme")
    table.send(table.top, "+1 h")
    table.send(banner, "Continuer quand même")
    expect(banner).to_contain_text("Côme à terre")


def test_a_reminder_shows_in_a_fight_and_beside_a_panel(server, gm):
    table = Table(server, gm, [*PARTY, "combat start", "remind 1turn La herse tombe"])
    gm.keyboard.press("r")
    table.behind_the_scenes("next round")
    expect(gm.locator(".stop")).to_contain_text("La herse tombe")
    expect(gm.locator(".stop")).to_be_in_viewport()


def test_an_undo_takes_back_the_correction_alone(server, gm, phone):
    table = Table(server, gm, [*PARTY, "dice 6", "damage Côme 1d6"])
    seat = Seat(table, phone, "Côme")
    for act, lost in (("correct 2", 2), ("undo", 6), ("redo", 2)):
        table.behind_the_scenes(act)
        for story in (table.story.locator(".chapters"), seat.body):
            expect(story).to_contain_text(re.compile(rf"perd {lost}\sPV"))
            expect(story).not_to_contain_text(re.compile(rf"perd {8 - lost}\sPV"))


def test_a_player_is_told_that_the_gm_gave_his_die(server, gm, phone):
    table = Table(server, gm, [*PARTY, "set Côme rolls=manual", "test Côme END"])
    seat = Seat(table, phone, "Côme")
    seat.roll(12)
    table.behind_the_scenes("test Côme FOR")
    expect(phone.get_by_label("Votre dé")).to_be_visible()
    expect(phone.locator(".toasts")).not_to_contain_text("plus attendu")
    table.behind_the_scenes("answer 40")
    expect(phone.locator(".toast")).to_contain_text("plus attendu")


def test_a_rehearsal_adds_points_with_the_same_button_as_play(server, gm):
    table = Table(server, gm, [*PARTY, "field Corruption gauge default=0/10", "display cards=Corruption"])
    for place, name in (
        (table.top, "Préparation"),
        (table.drawer, "Préparer"),
        (table.drawer, "La jouer à blanc"),
    ):
        table.tap(place, name)
    expect(gm.locator(".recording")).to_be_visible()
    table.card("Côme").get_by_role("button", name="Corruption").click()
    table.tap(table.drawer, "+ Ajouter")
    expect(table.card("Côme")).to_contain_text("1/10")
