"""A player's phone, the TV and the GM's panel of seats, in Chromium."""

import re

import pytest
from fingers import small_targets
from playwright.sync_api import expect
from serving import is_play

from chevet.server import network

PARTY = ["add Aubin,Berthe pv=14 END=45 rolls=manual", "add Ogre pv=777 npc"]
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def aubin(phone, server):
    server.new_campaign("brigandyne", "c", PARTY)
    phone.goto(server.seat_url("c", "Aubin"))
    expect_pv(phone, 14)
    return phone


def expect_pv(phone, pv):
    expect(phone.locator(".own .pv strong")).to_have_text(str(pv))


def open_seats(gm):
    gm.goto("/c/c")
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Téléphones et TV").click()


def test_it_follows_the_table_and_shows_no_secret(aubin, server):
    server.do("c", "apply Aubin serpent-d-ombre save=no secret", "damage Ogre 5", "damage Aubin 3")
    expect_pv(aubin, 11)
    expect(aubin.locator(".symptom")).to_contain_text("brûlure")
    expect(aubin.locator("#story")).to_contain_text("Aubin perd 3 PV")
    shown = aubin.locator("body").inner_text()
    assert "Ogre" in shown and "serpent" not in shown and "772" not in shown
    server.do("c", "reveal Aubin serpent-d-ombre")
    expect(aubin.locator(".own")).to_contain_text("serpent")


def test_it_takes_its_own_dice_and_choices(aubin, server):
    server.do("c", "test Aubin,Berthe END")
    die = aubin.get_by_label("Votre dé")
    expect(die).to_be_visible()
    assert not small_targets(aubin.locator("main"))
    die.fill("140")
    die.press("Enter")
    expect(aubin.get_by_role("alert")).to_contain_text("de 1 à 100")
    die.fill("38")
    die.press("Enter")
    expect(aubin.locator("#story")).to_contain_text("38")
    expect(die).to_be_hidden()
    assert server.state("c")["question"]["who"] == "Berthe"

    server.do("c", "answer 50", "test Aubin FOR")
    aubin.get_by_role("button", name="Lancer pour moi").tap()
    expect(die).to_be_hidden()

    server.do("c", "apply Aubin enflamme for=ever")
    aubin.get_by_role("button", name="Éteindre").tap()
    expect(aubin.get_by_role("button", name="Éteindre")).to_be_hidden()
    assert server.state("c")["characters"]["Aubin"]["conditions"] == []


def test_it_recovers_from_sleep_and_from_a_restart_and_keeps_what_was_typed(aubin, server):
    aubin.expected_errors.append("net::ERR_CONNECTION_(REFUSED|RESET)|net::ERR_EMPTY_RESPONSE")
    aubin.evaluate(SET_HIDDEN, True)
    server.do("c", "damage Aubin 2", "test Aubin END")
    aubin.evaluate(SET_HIDDEN, False)
    expect_pv(aubin, 12)
    aubin.get_by_label("Votre dé").fill("3")

    server.stop()
    expect(aubin.get_by_text("Connexion perdue")).to_be_visible()
    server.start()
    expect(aubin.get_by_text("Connexion perdue")).to_be_hidden()
    aubin.keyboard.type("8\n")
    expect(aubin.locator("#story")).to_contain_text("38")


def test_the_gm_gives_a_seat_and_takes_it_back(gm, phone, server, monkeypatch):
    server.new_campaign("brigandyne", "c", ["add Aubin pv=14"])
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])
    # The test must not open the real network.
    monkeypatch.setattr(server.server, "let_phones_in", lambda on: setattr(server.server, "phones", on))
    open_seats(gm)
    switch = gm.get_by_role("switch", name="Accès des téléphones")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(switch).to_be_checked()
    gm.locator(".seats").get_by_role("button", name="Aubin").click()
    gm.get_by_role("button", name="en cachant mon écran").click()
    assert gm.get_by_role("dialog").bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    expect(gm.get_by_role("dialog").get_by_alt_text("Code QR")).not_to_have_js_property("naturalWidth", 0)
    gm.keyboard.press("Escape")
    assert not small_targets(gm.locator(".seats"))
    phone.goto(gm.locator(".seats code").inner_text())
    expect_pv(phone, 14)

    with gm.expect_response(is_play):
        gm.locator(".seats").get_by_label("Lance ses vrais dés").check()
    server.do("c", "test Aubin END")
    expect(phone.get_by_label("Votre dé")).to_be_visible()

    gm.get_by_role("button", name="Retirer la place").click()
    expect(phone.get_by_text("Cette place a été retirée")).to_be_visible()
    expect(phone.get_by_text("PV")).to_have_count(0)
    switch.click()
    expect(switch).not_to_be_checked()
    assert not server.server.phones


def test_names_stay_text_and_never_widen_the_page(phone, server):
    name = "<b>Éloi</b>" + "W" * 45
    server.new_campaign(
        "guerre-astrale", "c", [f'add "{name}" pv=9', f"add {'M' * 60} pv=9 npc", "combat start all"]
    )
    for who in [name, ""]:
        phone.goto(server.seat_url("c", who) + "?lang=en")
        expect(phone.get_by_role("heading", name=name)).to_be_visible()
        expect(phone.get_by_role("heading", name="Story")).to_be_visible()
        assert phone.locator("b").count() == 0
        assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_the_tv_shows_the_table_and_nothing_of_the_gms_even_in_his_browser(gm, server):
    server.new_campaign("brigandyne", "c", [*PARTY, "add Bandit pv=8 npc count=20"])
    gm.goto(server.seat_url("c", ""))
    server.do("c", "apply Aubin serpent-d-ombre save=no secret", "damage Berthe 3", "combat start Ogre,Aubin")
    expect(gm.locator(".turn")).to_contain_text("Au tour d’Ogre")
    expect(gm.get_by_role("heading", name="Bandit-20")).to_be_in_viewport()
    shown = gm.locator("body").inner_text()
    assert "11 / 14" in shown and not any(secret in shown for secret in ["serpent", "brûlure", "777"])


def test_a_choice_is_confirmed_and_its_outcome_told(aubin, server):
    server.do("c", "apply Aubin sang-des-diables save=no")
    aubin.get_by_role("button", name="Amputer").tap()
    aubin.get_by_role("button", name="Annuler").click()
    assert server.state("c")["characters"]["Aubin"]["afflictions"] == ["sang-des-diables"]

    server.do("c", "remove Aubin sang-des-diables", "set Aubin sf=9 rolls=auto")
    server.do("c", "apply Aubin peste-bubonique save=no", "advance 2days", "dice 77")
    aubin.get_by_role("button", name="Lutter").click()
    aubin.get_by_role("button", name="Je confirme").click()
    expect(aubin.locator(".toast")).to_contain_text(re.compile(r"choisit.*\(77\).*échec"))


def test_a_typed_die_is_not_carried_to_the_next_question_though_it_reads_the_same(aubin, server):
    server.do("c", "apply Aubin grippe save=no", "advance 2days")
    die = aubin.get_by_label("Votre dé")
    die.fill("44")
    server.do("c", "answer 95")
    expect(aubin.locator("#story")).to_contain_text("95")
    expect(die).to_have_value("")


def test_a_phone_and_the_tv_follow_new_names(aubin, gm, server):
    gm.goto(server.seat_url("c", ""))
    expect(gm.get_by_role("heading", name="Aubin")).to_be_visible()
    server.do("c", "rename Aubin Albin")
    server.ask(None, "rename-campaign", name="c", to="Printemps")
    expect(aubin.get_by_role("heading", level=1)).to_have_text("Albin")
    expect(aubin).to_have_title("Albin · Chevet")
    expect(gm.locator("header")).to_contain_text("Printemps")
    expect(gm).to_have_title("Printemps · Chevet")


def test_the_tv_folds_a_crowd_by_how_it_looks(gm, server):
    server.new_campaign(
        "brigandyne", "c", [*PARTY, "add Garde pv=8 npc count=200", "damage Garde-7,Garde-9 8"]
    )
    gm.goto(server.seat_url("c", ""))
    expect(gm.locator(".npcs li.figure")).to_have_text(["Ogre", "Garde × 198", "Garde × 2À terre"])


def test_players_see_public_effects_notes_and_gifts_and_nothing_prepared(aubin, gm, server):
    gm.goto(server.seat_url("c", ""))
    server.do(
        "c",
        "set all rolls=auto",
        "effect Aubin,Berthe Bénédiction COM+10 for=1h",
        "effect Aubin Malédiction FOR-5 secret",
        'note "Porte la clé" about=Aubin public',
        'note "Traître" about=Berthe',
        "add Spectre pv=5 npc offstage",
        "remind 1h Embuscade",
        "buy Berthe potion pv=1d6",
        "give Berthe potion to=Aubin",
    )
    own = aubin.locator(".own")
    expect(own).to_contain_text(re.compile("Bénédiction.*Porte la clé.*Potion", re.IGNORECASE))
    expect(gm.locator(".party")).to_contain_text(re.compile("Aubin.*Bénédiction.*Porte la clé.*Berthe"))
    for page in (aubin, gm):
        expect(page.locator("#story")).to_contain_text(re.compile("Berthe donne.*Aubin"))
        assert not re.search("Malédiction|−5|Traître|Spectre|Embuscade", page.content())


def test_two_dice_may_be_typed_as_their_faces(phone, server):
    server.new_campaign("guerre-astrale", "c", ["add Kael pv=20 rolls=manual", "test Kael robustesse"])
    phone.goto(server.seat_url("c", "Kael"))
    phone.get_by_label("Votre dé").fill("1 2")
    phone.keyboard.press("Enter")
    expect(phone.locator("#story")).to_contain_text("2d10 (3)")


def test_the_dead_keep_no_effect_on_show(aubin, server):
    server.do("c", "effect Aubin Pluie for=1h")
    expect(aubin.locator(".own .tags")).to_contain_text("Pluie")
    server.do("c", "set Aubin dead=yes")
    expect(aubin.locator(".own .tags")).to_have_text("Sans vie")
